//! On Windows the command of an editor is often a batch file.

use std::fs;

use tempfile::TempDir;

use super::*;

const POSITION: Position = Position { line: 3, column: 7 };
const FILE: &str = r"C:\My Game\ores.ron";
/// Writes its arguments beside itself.
const RECORDER: &str = "@echo %*> \"%~dp0arguments.txt\"\r\n";

/// As VS Code installs itself: a batch file, beside a shell script that Windows cannot start.
fn folder_with_code() -> TempDir {
    let folder = tempfile::Builder::new().prefix("VS Code").tempdir().unwrap();
    fs::write(folder.path().join("code"), "#!/usr/bin/env sh\n").unwrap();
    fs::write(folder.path().join("code.cmd"), RECORDER).unwrap();
    folder
}

fn arguments_given_by(preferred: &str, folder: &TempDir) -> String {
    let search_path = Some(folder.path().into());
    let settings = EditorSettings { preferred: preferred.to_owned(), search_path, ..Default::default() };
    edit(&settings, Path::new(FILE), POSITION).unwrap();
    fs::read_to_string(folder.path().join("arguments.txt")).unwrap().trim().to_owned()
}

#[test]
fn code_is_found_as_a_batch_file_whether_or_not_it_is_named() {
    for preferred in ["code", "Code.CMD", "code --goto {file}:{line}:{column}", ""] {
        assert_eq!(arguments_given_by(preferred, &folder_with_code()), r#"--goto "C:\My Game\ores.ron:3:7""#);
    }
}

#[test]
fn a_whole_path_keeps_its_backslashes_and_needs_no_ending() {
    let folder = folder_with_code();
    let preferred = format!("\"{}\" {{file}}", folder.path().join("code").display());
    assert_eq!(arguments_given_by(&preferred, &folder), r#""C:\My Game\ores.ron""#);
}
