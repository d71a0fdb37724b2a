//! Why a file was not opened, and what to do about it.

use std::process::ExitStatus;
use std::{fmt, io};

use crate::core::text::phrase::quoted;

/// Where an editor's command comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Origin {
    Preferences,
    Visual,
    Editor,
    Installed,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Preferences => "named in your preferences",
            Self::Visual => "named by your system's VISUAL setting",
            Self::Editor => "named by your system's EDITOR setting",
            Self::Installed => "found on this computer",
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub(in crate::app) enum EditorError {
    #[error("The editor command {}, {origin}, has a quote that is never closed.", quoted(.command))]
    UnclosedQuote { command: String, origin: Origin },
    #[error("The editor {}, {origin}, was not found.", quoted(.program))]
    NotFound { program: String, origin: Origin },
    #[error("The editor {}, {origin}, could not be started: {error}.", quoted(.program))]
    NotStarted { program: String, origin: Origin, error: io::Error },
    #[error("The editor {}, {origin}, {}.", quoted(.program), how_it_ended(*.status))]
    Failed { program: String, origin: Origin, status: ExitStatus },
    #[error(
        "The editor {}, {origin}, runs in a terminal, and no terminal was found. Put your terminal before it in the \
         command, as in `xterm -e vim +{{line}} {{file}}`, or choose an editor that has a window.",
        quoted(.program)
    )]
    NoTerminal { program: String, origin: Origin },
    #[error("No text editor was found, and the system has no program for this file.")]
    NoEditor(#[source] io::Error),
    #[error("The editor could not be started: {0}.")]
    NoThread(io::Error),
}

fn how_it_ended(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("ended with an error (code {code})"),
        None => "was stopped by the system".to_owned(),
    }
}
