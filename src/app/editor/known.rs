//! The editors and terminals whose arguments are known.

use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    OwnWindow,
    Terminal,
}

/// Editors that are told a position in the same way.
pub(super) struct EditorFamily {
    pub programs: &'static [&'static str],
    pub arguments: &'static str,
    pub home: Home,
}

const fn windowed(programs: &'static [&'static str], arguments: &'static str) -> EditorFamily {
    EditorFamily { programs, arguments, home: Home::OwnWindow }
}

const fn in_terminal(programs: &'static [&'static str], arguments: &'static str) -> EditorFamily {
    EditorFamily { programs, arguments, home: Home::Terminal }
}

/// Those with a window of their own are looked for in this order, when the user has named no editor.
pub(super) const EDITORS: [EditorFamily; 13] = [
    windowed(&["code", "code-insiders", "codium", "cursor"], "--goto {file}:{line}:{column}"),
    windowed(&["zed", "zeditor", "subl", "sublime_text"], "{file}:{line}:{column}"),
    windowed(&["rustrover", "idea", "rider", "clion", "kate", "kwrite"], "--line {line} --column {column} {file}"),
    windowed(&["rustrover.sh", "idea.sh", "rider.sh", "clion.sh"], "--line {line} --column {column} {file}"),
    windowed(&["gedit", "gnome-text-editor", "emacs", "emacsclient"], "+{line}:{column} {file}"),
    windowed(&["gvim", "mvim", "geany", "xed", "pluma"], "+{line} {file}"),
    windowed(&["notepad++"], "-n{line} -c{column} {file}"),
    windowed(&["mate"], "-l {line}:{column} {file}"),
    in_terminal(&["vi", "vim", "nvim", "pico", "joe", "mg", "mcedit"], "+{line} {file}"),
    in_terminal(&["nano"], "+{line},{column} {file}"),
    in_terminal(&["micro", "kak"], "+{line}:{column} {file}"),
    in_terminal(&["hx", "helix"], "{file}:{line}:{column}"),
    in_terminal(&["ed", "editor", "sensible-editor"], "{file}"),
];

/// With one of these, Emacs runs in a terminal.
const EMACS_TERMINAL_FLAGS: [&str; 4] = ["-nw", "--no-window-system", "-t", "--tty"];

pub(super) struct Terminal {
    pub program: &'static str,
    /// What comes before the command that it is to run.
    pub arguments: &'static [&'static str],
}

/// What most terminals take before a command, and so an unknown one is given.
pub(super) const USUAL_TERMINAL_ARGUMENTS: &[&str] = &["-e"];

/// In the order in which they are looked for. The first two start the one that the user has chosen for the system.
pub(super) const TERMINALS: [Terminal; 11] = [
    Terminal { program: "xdg-terminal-exec", arguments: &[] },
    Terminal { program: "x-terminal-emulator", arguments: &["-e"] },
    Terminal { program: "gnome-terminal", arguments: &["--"] },
    Terminal { program: "konsole", arguments: &["-e"] },
    Terminal { program: "xfce4-terminal", arguments: &["-x"] },
    Terminal { program: "alacritty", arguments: &["-e"] },
    Terminal { program: "kitty", arguments: &[] },
    Terminal { program: "foot", arguments: &[] },
    Terminal { program: "wezterm", arguments: &["start", "--"] },
    Terminal { program: "xterm", arguments: &["-e"] },
    Terminal { program: "conhost", arguments: &[] },
];

/// `Code.exe` and `/usr/bin/code` are both `code`. A script such as `ed.sh` is not the program that it is named after.
fn plain_name(program: &str) -> String {
    let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    match name.rsplit_once('.') {
        Some((stem, "exe" | "cmd" | "bat")) => stem.to_owned(),
        _ => name,
    }
}

pub(super) fn editor(program: &str) -> Option<&'static EditorFamily> {
    let name = plain_name(program);
    EDITORS.iter().find(|family| family.programs.contains(&name.as_str()))
}

pub(super) fn terminal(program: &str) -> Option<&'static Terminal> {
    let name = plain_name(program);
    TERMINALS.iter().find(|terminal| terminal.program == name)
}

/// An unknown editor is taken to have a window of its own.
pub(super) fn home_of(program: &str, arguments: &[String]) -> Home {
    let has_terminal_flag = arguments.iter().any(|argument| EMACS_TERMINAL_FLAGS.contains(&argument.as_str()));
    if has_terminal_flag && plain_name(program).starts_with("emacs") {
        return Home::Terminal;
    }
    editor(program).map_or(Home::OwnWindow, |family| family.home)
}
