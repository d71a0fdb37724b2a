//! A start by a double click, which has no terminal to print in and no working directory that the user chose.

use std::env;
use std::path::{Path, PathBuf};

use rfd::{MessageDialog, MessageLevel};

use crate::core::workspace::discovery::USUAL_FOLDER;

/// Ask before the window opens, since that closes the console.
#[cfg(windows)]
pub(crate) fn has_started_this_process() -> bool {
    use std::io::{IsTerminal, stderr};

    // A program that takes our output through a pipe may also give us a console, and would wait on a dialog.
    super::console::is_ours() && stderr().is_terminal()
}

/// The Finder and the Dock have `launchd` start a program.
#[cfg(target_os = "macos")]
pub(crate) fn has_started_this_process() -> bool {
    const LAUNCHD: u32 = 1;
    std::os::unix::process::parent_id() == LAUNCHD
}

/// Other desktops leave no sign, and keep what a program prints in their log.
#[cfg(not(any(windows, target_os = "macos")))]
pub(crate) fn has_started_this_process() -> bool {
    false
}

/// Returns when the user has closed the message.
pub(crate) fn show_error(message: &str) {
    MessageDialog::new().set_level(MessageLevel::Error).set_title("Voxel Workshop").set_description(message).show();
}

/// The folder to suggest for a new game or an export.
pub(super) fn folder_for_new_files() -> PathBuf {
    let working_directory = env::current_dir().unwrap_or_default();
    let program = env::current_exe().unwrap_or_default();
    if is_place_for_work(&working_directory, &program) {
        return working_directory;
    }
    env::home_dir().unwrap_or(working_directory)
}

/// The Finder starts a program in the root, which is read-only. Explorer starts it in its own folder, which the next
/// download replaces.
fn is_place_for_work(working_directory: &Path, program: &Path) -> bool {
    if working_directory.join(USUAL_FOLDER).is_dir() {
        return true;
    }
    let is_root = working_directory.parent().is_none();
    let holds_program = program.parent() == Some(working_directory);
    !is_root && !holds_program
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn new_files_go_neither_in_the_root_nor_beside_the_program() {
        let program = Path::new("/tools/voxel-workshop");
        assert!(is_place_for_work(Path::new("/games/mine"), program));
        assert!(!is_place_for_work(Path::new("/"), program));
        assert!(!is_place_for_work(Path::new("/tools"), program));
    }

    #[test]
    fn a_game_may_keep_the_program_beside_its_catalogs() {
        let game = tempfile::tempdir().unwrap();
        fs::create_dir(game.path().join(USUAL_FOLDER)).unwrap();
        assert!(is_place_for_work(game.path(), &game.path().join("voxel-workshop")));
    }
}
