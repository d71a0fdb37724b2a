//! Opens a file at a line in the user's own editor. Arguments go as a list, never through a shell.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::core::text::document::Position;

/// Editors with a window of their own, and how each is told a position.
const KNOWN: [(&[&str], &str); 7] = [
    (&["code", "codium", "cursor"], "--goto {file}:{line}:{column}"),
    (&["zed", "subl"], "{file}:{line}:{column}"),
    (&["rustrover", "idea", "rider", "kate"], "--line {line} --column {column} {file}"),
    (&["gedit", "gnome-text-editor", "emacs", "emacsclient"], "+{line}:{column} {file}"),
    (&["gvim", "mvim", "geany"], "+{line} {file}"),
    (&["notepad++"], "-n{line} -c{column} {file}"),
    (&["mate"], "-l {line}:{column} {file}"),
];

fn known_arguments(program: &str) -> Option<&'static str> {
    let name = Path::new(program).file_stem()?.to_str()?.to_lowercase();
    KNOWN.iter().find(|(names, _)| names.contains(&name.as_str())).map(|(_, arguments)| *arguments)
}

fn words(command: &str) -> Vec<String> {
    // Backslashes separate the parts of a Windows path, and escape nothing there.
    shlex::split(&if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() }).unwrap_or_default()
}

/// The command is split into words before the file goes in, so no file name can add an argument.
fn command_line(command: &str, file: &Path, position: Position) -> Vec<OsString> {
    let mut words = words(command);
    if let Some(program) = words.first().filter(|_| !command.contains("{file}")) {
        words.extend(known_arguments(program).unwrap_or("{file}").split(' ').map(str::to_owned));
    }
    let filled = words.iter().map(|word| {
        word.replace("{line}", &position.line.to_string()).replace("{column}", &position.column.to_string())
    });
    filled.map(|word| word.split("{file}").map(OsString::from).collect::<Vec<_>>().join(file.as_os_str())).collect()
}

/// Tries the `preferred` command; without one, `VISUAL`, `EDITOR`, the known editors and the system's default.
pub(super) fn open(preferred: &str, file: &Path, position: Position) -> io::Result<()> {
    let start = |command: &str| {
        let line = command_line(command, file, position);
        let (program, arguments) =
            line.split_first().ok_or_else(|| io::Error::other("the editor command has an unclosed quote"))?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        std::thread::Builder::new().spawn(move || child.wait()).map(drop)
    };
    if !preferred.trim().is_empty() {
        return start(preferred);
    }
    // An editor that runs in a terminal would have none here, so only known ones are taken from the environment.
    let is_known = |command: &String| words(command).first().is_some_and(|program| known_arguments(program).is_some());
    let named = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| std::env::var(name).ok()).filter(is_known);
    let installed = KNOWN.iter().flat_map(|(names, _)| names.iter().map(|name| (*name).to_owned()));
    let scripts = cfg!(windows).then(|| "code.cmd".to_owned());
    if named.chain(scripts).chain(installed).any(|command| start(&command).is_ok()) {
        Ok(())
    } else {
        open::that_detached(file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_stays_one_argument() {
        let (file, position) = (Path::new("/a b/$(x); {line}.ron"), Position { line: 3, column: 7 });
        assert_eq!(command_line("code", file, position), ["code", "--goto", "/a b/$(x); {line}.ron:3:7"]);
        assert_eq!(
            command_line("'my editor' +{line} {file}", file, position),
            ["my editor", "+3", "/a b/$(x); {line}.ron"]
        );
    }
}
