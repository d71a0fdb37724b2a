//! Between the `file:` addresses of the protocol, and paths.

use std::path::PathBuf;

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const SCHEME: &str = "file:";
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Clone, Copy, PartialEq)]
enum System {
    Windows,
    Other,
}

/// `None` for an address that names no file, such as that of an old version in git.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    path_on(if cfg!(windows) { System::Windows } else { System::Other }, &uri.0).map(PathBuf::from)
}

fn path_on(system: System, uri: &str) -> Option<String> {
    let (scheme, rest) = uri.split_at_checked(SCHEME.len())?;
    if !scheme.eq_ignore_ascii_case(SCHEME) {
        return None;
    }
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(from_host) => from_host.split_at(from_host.find('/')?),
        None => ("", &*rest),
    };
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    if system == System::Other {
        return if is_local && path.starts_with('/') { Some(path.to_owned()) } else { None };
    }
    let path = path.replace('/', "\\");
    if !is_local {
        return Some(format!("\\\\{host}{path}"));
    }
    // Editors differ in the case of the drive's letter, and one editor may use both.
    match path.as_bytes() {
        [b'\\', drive, b':', ..] if drive.is_ascii_alphabetic() => {
            Some(format!("{}{}", char::from(drive.to_ascii_uppercase()), &path[2..]))
        }
        _ => None,
    }
}

/// A folder's address as the editor spells it. Some editors take another spelling for another file.
#[derive(Debug, Clone)]
pub(super) struct FolderUri(String);

impl FolderUri {
    pub fn of(folder: &Uri) -> Self {
        Self(folder.0.strip_suffix('/').unwrap_or(&folder.0).to_owned())
    }

    /// The folder in which `file` has this `path`.
    pub fn holding(file: &Uri, path: &str) -> Self {
        let depth = path.split('/').count();
        Self(file.0.rsplitn(depth + 1, '/').last().unwrap_or_default().to_owned())
    }

    /// `path` has `/` between its parts.
    pub fn join(&self, path: &str) -> Uri {
        Uri(format!("{}/{}", self.0, utf8_percent_encode(path, ESCAPED_IN_PATHS)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_and_accents_are_read_escaped_or_not() {
        for uri in ["file:///a%20b/%C3%A9.ron", "file:///a b/é.ron", "file://localhost/a%20b/é.ron", "FILE:/a b/é.ron"]
        {
            assert_eq!(path_on(System::Other, uri).unwrap(), "/a b/é.ron");
        }
        for uri in ["git:/a.ron", "untitled:1", "file://host/a.ron", "file:///%FF.ron", "file:a.ron", "é", ""] {
            assert_eq!(path_on(System::Other, uri), None, "{uri}");
        }
    }

    #[test]
    fn a_drive_has_one_path_however_it_is_spelled() {
        for uri in ["file:///c%3A/My%20Game/a.ron", "file:///C:/My Game/a.ron", "file:///c%3a/My%20Game/a.ron"] {
            assert_eq!(path_on(System::Windows, uri).unwrap(), r"C:\My Game\a.ron");
        }
        assert_eq!(path_on(System::Windows, "file://studio/share/a.ron").unwrap(), r"\\studio\share\a.ron");
    }

    #[test]
    fn the_files_of_a_folder_are_spelled_as_the_editor_spelled_one() {
        let folder = FolderUri::holding(&"file:///c%3A/My%20Game/blocks/ores.ron".into(), "blocks/ores.ron");
        assert_eq!(folder.join("items/clé #1.ron").0, "file:///c%3A/My%20Game/items/cl%C3%A9%20%231.ron");
    }
}
