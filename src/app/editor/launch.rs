//! Chooses the editor, and works out its command line. Arguments go as a list, never through a shell.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::error::{EditorError, Origin};
use super::known::{self, EDITORS, Home, TERMINALS, USUAL_TERMINAL_ARGUMENTS};
use super::search_path;
use crate::core::text::document::Position;

/// All that has a say in which editor is started. A blank command stands for none.
#[derive(Default)]
pub(super) struct EditorSettings {
    pub preferred: String,
    pub visual: String,
    pub editor: String,
    pub terminal: String,
    /// The folders in which programs are looked for.
    pub search_path: Option<OsString>,
}

/// An editor that is ready to be started.
#[derive(Debug)]
pub(super) struct Launch {
    /// The editor as the user named it.
    name: String,
    origin: Origin,
    /// The editor, or the terminal that it runs in.
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    home: Home,
}

impl EditorSettings {
    pub fn of_this_process(preferred: &str) -> Self {
        let variable = |name: &str| env::var(name).unwrap_or_default();
        Self {
            preferred: preferred.to_owned(),
            visual: variable("VISUAL"),
            editor: variable("EDITOR"),
            terminal: variable("TERMINAL"),
            search_path: search_path::of_this_process(),
        }
    }

    /// `None` if no editor is named or installed. An editor that the user has chosen is never passed over in silence.
    pub fn choose(&self, file: &Path, position: Position) -> Result<Option<Launch>, EditorError> {
        let prepare = |command: &str, origin| self.prepare(command, origin, file, position);
        if !self.preferred.trim().is_empty() {
            return prepare(&self.preferred, Origin::Preferences).map(Some);
        }
        if !self.visual.trim().is_empty() {
            return prepare(&self.visual, Origin::Visual).map(Some);
        }
        let windowed = EDITORS.iter().filter(|family| family.home == Home::OwnWindow);
        let mut programs = windowed.flat_map(|family| family.programs);
        let mut first_installed = || programs.find_map(|program| prepare(program, Origin::Installed).ok());
        if self.editor.trim().is_empty() {
            return Ok(first_installed());
        }
        // Many systems set `EDITOR` unasked, so one that cannot run gives way to any that can.
        match prepare(&self.editor, Origin::Editor) {
            Ok(launch) => Ok(Some(launch)),
            Err(error) => first_installed().map(Some).ok_or(error),
        }
    }

    /// The command is split into words before the file goes in, so no file name can add an argument.
    fn prepare(&self, command: &str, origin: Origin, file: &Path, position: Position) -> Result<Launch, EditorError> {
        let words = split_into_words(command);
        let Some((name, given)) = words.split_first() else {
            return Err(EditorError::UnclosedQuote { command: command.to_owned(), origin });
        };
        let name = name.clone();
        let Some(editor) = self.find(&name) else { return Err(EditorError::NotFound { program: name, origin }) };

        let mut templates: Vec<&str> = given.iter().map(String::as_str).collect();
        if !command.contains("{file}") {
            templates.extend(known::editor(&name).map_or("{file}", |family| family.arguments).split(' '));
        }
        let for_editor = templates.iter().map(|word| fill_in(word, file, position));

        let home = known::home_of(&name, given);
        if home == Home::OwnWindow {
            return Ok(Launch { name, origin, program: editor, arguments: for_editor.collect(), home });
        }
        let Some((terminal, mut arguments)) = self.find_terminal() else {
            return Err(EditorError::NoTerminal { program: name, origin });
        };
        arguments.push(editor.into());
        arguments.extend(for_editor);
        Ok(Launch { name, origin, program: terminal, arguments, home })
    }

    /// A terminal, and the arguments that go before the command that it is to run.
    fn find_terminal(&self) -> Option<(PathBuf, Vec<OsString>)> {
        let words = split_into_words(&self.terminal);
        if let Some((name, given)) = words.split_first()
            && let Some(program) = self.find(name)
        {
            let before_command = known::terminal(name).map_or(USUAL_TERMINAL_ARGUMENTS, |known| known.arguments);
            let mut arguments: Vec<_> = given.iter().map(OsString::from).collect();
            arguments.extend(before_command.iter().map(OsString::from));
            return Some((program, arguments));
        }
        TERMINALS.iter().find_map(|terminal| {
            let program = self.find(terminal.program)?;
            Some((program, terminal.arguments.iter().map(OsString::from).collect()))
        })
    }

    /// On Windows this also finds scripts such as `code.cmd`.
    fn find(&self, program: &str) -> Option<PathBuf> {
        let program = match (program.strip_prefix("~/"), env::home_dir()) {
            (Some(below_home), Some(home)) => home.join(below_home),
            _ => PathBuf::from(program),
        };
        which::which_in(program, self.search_path.as_ref(), env::current_dir().unwrap_or_default()).ok()
    }
}

impl Launch {
    /// Returns when the editor ends, which may be hours later.
    pub fn run(self) -> Result<(), EditorError> {
        let mut command = Command::new(&self.program);
        // A pipe would break when the Workshop quits, and could take the editor and its unsaved text along.
        command.args(&self.arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        if self.home == Home::OwnWindow {
            hide_console(&mut command);
        }
        match command.status() {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(EditorError::Failed { program: self.name, origin: self.origin, status }),
            Err(error) => Err(EditorError::NotStarted { program: self.name, origin: self.origin, error }),
        }
    }
}

/// A script such as `code.cmd` would flash a console.
#[cfg(windows)]
fn hide_console(command: &mut Command) {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
}

#[cfg(not(windows))]
fn hide_console(_: &mut Command) {}

/// The file goes in last, so that a `{line}` in its name stays as it is.
fn fill_in(word: &str, file: &Path, position: Position) -> OsString {
    let word = word.replace("{line}", &position.line.to_string());
    let word = word.replace("{column}", &position.column.to_string());
    let around_file: Vec<_> = word.split("{file}").map(OsString::from).collect();
    around_file.join(file.as_os_str())
}

/// A command with an unclosed quote has no words. The whole path of a program needs no quotes around its spaces.
fn split_into_words(command: &str) -> Vec<String> {
    let whole = Path::new(command.trim());
    if whole.is_absolute() && whole.is_file() {
        return vec![command.trim().to_owned()];
    }
    // Backslashes separate the parts of a Windows path, and escape nothing there.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    shlex::split(&command).unwrap_or_default()
}
