//! The editors here are small scripts. Those that run are given to `sh`, since a file that was only just written
//! cannot always be started while other tests start programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;

use super::*;

const POSITION: Position = Position { line: 3, column: 7 };
const FILE: &str = "/a b/$(x); {line}.ron";
/// Writes its arguments beside itself, one to a line.
const RECORDER: &str = r#"printf '%s\n' "$@" > "$0.arguments""#;

/// A computer on which only these programs are installed.
struct Computer(TempDir);

impl Computer {
    fn with(programs: &[&str]) -> Self {
        let computer = Self(tempfile::tempdir().unwrap());
        for program in programs {
            computer.install(program, "");
        }
        computer
    }

    fn install(&self, name: &str, script: &str) -> String {
        let path = self.0.path().join(name);
        fs::write(&path, script).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path.display().to_string()
    }

    fn with_visual(&self, command: &str) -> EditorSettings {
        EditorSettings { visual: command.to_owned(), search_path: Some(self.0.path().into()), ..Default::default() }
    }

    /// The words of what would be started, with the programs' folder left out.
    fn command_line(&self, settings: &EditorSettings) -> Vec<String> {
        let launch = settings.choose(Path::new(FILE), POSITION).unwrap().unwrap();
        let folder = format!("{}/", self.0.path().display());
        let words = [launch.program.into_os_string()].into_iter().chain(launch.arguments);
        words.map(|word| word.to_str().unwrap().replace(&folder, "")).collect()
    }
}

fn failure(settings: &EditorSettings) -> String {
    edit(settings, Path::new(FILE), POSITION).unwrap_err().to_string()
}

fn recorded_by(script: &str) -> Vec<String> {
    fs::read_to_string(format!("{script}.arguments")).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn a_known_editor_keeps_its_arguments_and_is_told_the_line() {
    let computer = Computer::with(&["code"]);
    let words = computer.command_line(&computer.with_visual("code --wait"));
    assert_eq!(words, ["code", "--wait", "--goto", "/a b/$(x); {line}.ron:3:7"]);
}

#[test]
fn an_unknown_editor_is_run_with_its_quoted_arguments_and_the_file() {
    let computer = Computer::with(&["code"]);
    let script = computer.install("my editor", RECORDER);
    let settings = computer.with_visual(&format!("/bin/sh '{script}' --profile \"my game\""));
    edit(&settings, Path::new(FILE), POSITION).unwrap();
    assert_eq!(recorded_by(&script), ["--profile", "my game", FILE]);
}

#[test]
fn a_script_is_not_taken_for_the_terminal_editor_that_it_is_named_after() {
    let computer = Computer::with(&["ed.sh"]);
    assert_eq!(computer.command_line(&computer.with_visual("ed.sh")), ["ed.sh", FILE]);
}

#[test]
fn the_whole_path_of_a_program_needs_no_quotes() {
    let computer = Computer::with(&[]);
    let path = computer.install("my editor", "");
    assert_eq!(computer.command_line(&computer.with_visual(&path)), ["my editor", FILE]);
}

#[test]
fn the_preferences_come_before_visual_and_may_place_the_file_and_the_line() {
    let computer = Computer::with(&["code", "pad"]);
    let settings = EditorSettings { preferred: "pad {file} -l{line}".to_owned(), ..computer.with_visual("code") };
    assert_eq!(computer.command_line(&settings), ["pad", FILE, "-l3"]);
}

#[test]
fn a_terminal_editor_is_given_a_terminal() {
    let computer = Computer::with(&["nano", "emacs", "gnome-terminal"]);
    assert_eq!(computer.command_line(&computer.with_visual("nano")), ["gnome-terminal", "--", "nano", "+3,7", FILE]);
    let emacs = computer.command_line(&computer.with_visual("emacs -nw"));
    assert_eq!(emacs, ["gnome-terminal", "--", "emacs", "-nw", "+3:7", FILE]);
}

#[test]
fn the_terminal_that_the_user_has_named_runs_the_editor() {
    let computer = Computer::with(&["xterm"]);
    let vim = computer.install("vim", "");
    let terminal = computer.install("my terminal", RECORDER);
    let settings = EditorSettings { terminal: format!("/bin/sh '{terminal}'"), ..computer.with_visual("vim") };
    edit(&settings, Path::new(FILE), POSITION).unwrap();
    assert_eq!(recorded_by(&terminal), ["-e", &vim, "+3", FILE]);
}

#[test]
fn a_visual_that_fails_says_why_and_is_not_passed_over() {
    let computer = Computer::with(&["code", "vim"]);
    let missing = failure(&computer.with_visual("pad"));
    assert_eq!(missing, "The editor `pad`, named by your system's VISUAL setting, was not found.");
    assert!(failure(&computer.with_visual("'my editor")).ends_with("has a quote that is never closed."));
    assert!(failure(&computer.with_visual("vim")).contains("runs in a terminal, and no terminal was found. Put"));
    let script = computer.install("broken", "exit 3");
    assert!(failure(&computer.with_visual(&format!("/bin/sh {script}"))).ends_with("ended with an error (code 3)."));
}

#[test]
fn an_editor_setting_that_cannot_run_gives_way_to_an_installed_editor() {
    let computer = Computer::with(&["vi"]);
    let settings = EditorSettings { editor: "vi".to_owned(), ..computer.with_visual(" ") };
    assert!(failure(&settings).contains("no terminal was found"));
    computer.install("geany", "");
    assert_eq!(computer.command_line(&settings), ["geany", "+3", FILE]);
}
