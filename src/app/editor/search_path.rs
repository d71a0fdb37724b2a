//! The folders in which an editor is looked for.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

/// A program that the Finder starts has only the system's own folders on its `PATH`.
const USUAL_ON_MACOS: [&str; 4] = [
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/Applications/Visual Studio Code.app/Contents/Resources/app/bin",
    "/Applications/Sublime Text.app/Contents/SharedSupport/bin",
];

pub(super) fn of_this_process() -> Option<OsString> {
    let path = env::var_os("PATH")?;
    if cfg!(target_os = "macos") { Some(followed_by(path, &USUAL_ON_MACOS)) } else { Some(path) }
}

fn followed_by(path: OsString, more: &[&str]) -> OsString {
    let mut folders: Vec<_> = env::split_paths(&path).collect();
    folders.extend(more.iter().map(PathBuf::from));
    env::join_paths(folders).unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_own_folders_come_first() {
        let own = env::join_paths(["/own", "/bin"]).unwrap();
        assert_eq!(followed_by(own, &["/usual"]), env::join_paths(["/own", "/bin", "/usual"]).unwrap());
    }
}
