//! A scratch folder with catalogs in it, where the program and git are run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const DONE: i32 = 0;
/// The request was refused, or the catalogs have errors.
pub const REFUSED: i32 = 1;
/// Bad usage, or no such folder or file.
pub const BAD_USAGE: i32 = 2;

/// The frozen folder that uses every file and field of format 1.
pub const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

/// What a process printed.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

/// A working directory whose `catalogs` is the catalog folder. Files are named from that catalog folder.
pub struct Folder {
    working_directory: TempDir,
}

impl Folder {
    pub fn empty() -> Self {
        Self { working_directory: tempfile::tempdir().unwrap() }
    }

    pub fn starter() -> Self {
        let folder = Self::empty();
        folder.run("new catalogs", DONE);
        folder
    }

    pub fn format_1() -> Self {
        let folder = Self::empty();
        copy_tree(Path::new(FORMAT_1), &folder.path(""));
        folder
    }

    /// The format-1 folder, with a lower edge for lean ore and a better balance.
    pub fn with_tuned_assays() -> Self {
        let folder = Self::format_1();
        folder.write("workshop.ron", "(assays: (lean_below: 0.1, density: 0.08))");
        folder
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.working_directory.path().join("catalogs").join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(file), content).unwrap();
    }

    /// Replaces the first `old` in a file.
    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} has no {old:?}");
        self.write(file, text.replacen(old, new, 1));
    }

    /// The program with these arguments, and with no display. Single quotes keep words together, as in a shell.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(program());
        command.args(arguments(line));
        for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(display);
        }
        self.confine(&mut command);
        command
    }

    /// Runs the program, which must exit with `status`.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> Printed {
        finish(self.command(line), line, status)
    }

    #[track_caller]
    pub fn json(&self, line: &str, status: i32) -> Value {
        let printed = self.run(&format!("{line} --format json"), status);
        serde_json::from_str(&printed.stdout).unwrap()
    }

    /// Runs git, which must exit with `status`.
    #[track_caller]
    pub fn git(&self, line: &str, status: i32) -> Printed {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
        git.args(arguments(line));
        self.confine(&mut git);
        finish(git, line, status)
    }

    #[track_caller]
    pub fn commit_all(&self) {
        self.git("add -A", DONE);
        self.git("commit -m change", DONE);
    }

    fn confine(&self, command: &mut Command) {
        command.current_dir(self.working_directory.path());
        // A hook that runs the tests has these set for its own repository.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            command.env_remove(name);
        }
        // The computer's own settings must not count. Git for Windows, for one, is set to convert line ends.
        command.env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("GIT_CONFIG_GLOBAL", self.working_directory.path().join("no-settings"));
    }
}

/// The program that was just built, unless `WORKSHOP_PROGRAM` names another, such as an earlier release.
fn program() -> OsString {
    env::var_os("WORKSHOP_PROGRAM").unwrap_or_else(|| env!("CARGO_BIN_EXE_voxel-workshop").into())
}

fn arguments(line: &str) -> Vec<&str> {
    let mut arguments = Vec::new();
    let mut is_quoted = false;
    for part in line.split('\'') {
        if is_quoted {
            arguments.push(part);
        } else {
            arguments.extend(part.split_whitespace());
        }
        is_quoted = !is_quoted;
    }
    arguments
}

#[track_caller]
fn finish(mut command: Command, line: &str, expected_status: i32) -> Printed {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stdout = String::from_utf8(stdout).unwrap();
    let stderr = String::from_utf8(stderr).unwrap();
    assert_eq!(status.code(), Some(expected_status), "{line}\n{stdout}\n{stderr}");
    Printed { stdout, stderr }
}

pub fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_tree(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}
