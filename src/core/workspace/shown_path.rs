//! Spells a path for a person to read.

use std::path::Path;

/// Windows puts this before a real path, to lift the limit on its length.
const VERBATIM: &str = r"\\?\";
const VERBATIM_SHARE: &str = r"\\?\UNC\";

/// The path as its system's file manager would show it. Use this wherever `Path::display` would reach a user.
pub(crate) fn shown(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { as_in_explorer(&text) } else { text.into_owned() }
}

/// A path within a catalog folder has `/` on every system, so joining it to the folder mixes the two separators.
fn as_in_explorer(path: &str) -> String {
    let path = path.replace('/', r"\");
    if let Some(from_host) = path.strip_prefix(VERBATIM_SHARE) {
        return format!(r"\\{from_host}");
    }
    match path.strip_prefix(VERBATIM) {
        Some(from_drive) if starts_with_drive(from_drive) => from_drive.to_owned(),
        _ => path,
    }
}

fn starts_with_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_has_one_separator_and_no_verbatim_prefix() {
        assert_eq!(as_in_explorer(r"game\blocks/ores.ron"), r"game\blocks\ores.ron");
        assert_eq!(as_in_explorer(r"\\?\C:\My Game\ids.lock"), r"C:\My Game\ids.lock");
        assert_eq!(as_in_explorer(r"\\?\UNC\studio\share\game"), r"\\studio\share\game");
    }

    #[test]
    fn a_volume_without_a_drive_keeps_the_only_spelling_that_it_has() {
        assert_eq!(as_in_explorer(r"\\?\Volume{1}\game"), r"\\?\Volume{1}\game");
    }

    #[test]
    #[cfg(unix)]
    fn elsewhere_a_backslash_is_part_of_a_name() {
        assert_eq!(shown(Path::new(r"game/a\b.ron")), r"game/a\b.ron");
    }
}
