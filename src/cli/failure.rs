//! How a command ends when it does not do what was asked.

use std::io::Write;
use std::process::ExitCode;

use crate::core::chemistry::balance::BalanceError;
use crate::core::chemistry::substance::StateError;
use crate::core::chemistry::units::QuantityError;
use crate::core::edit::EditError;
use crate::core::edit::set_request::SetError;
use crate::core::exchange::error::ImportError;
use crate::core::lab::states::StatesRequestError;
use crate::core::matter::batch::BatchError;
use crate::core::snapshot::error::{Blocked, LookupError, NextIdError, UnknownKey};
use crate::core::text::phrase::printable;
use crate::core::vessel::charge::ChargeError;
use crate::core::workspace::export::ExportWriteError;
use crate::core::workspace::exporter::NotExported;
use crate::core::workspace::file_home::FileHomeError;
use crate::core::workspace::folder::FolderError;
use crate::core::workspace::new_folder::NewFolderError;
use crate::core::workspace::save::SaveError;

pub(super) type Outcome = Result<ExitCode, Failure>;

/// The most errors that a refusal lists. `check` shows them all.
const LISTED_ERRORS: usize = 10;

/// The exit status when the catalogs have errors, or the request was refused.
const REFUSED: u8 = 1;
/// The exit status for bad usage, and when there is no such folder or file.
const BAD_USAGE: u8 = 2;

#[derive(Debug)]
pub(super) struct Failure {
    status: u8,
    message: String,
}

impl Failure {
    pub fn refused(reason: impl ToString) -> Self {
        Self { status: REFUSED, message: reason.to_string() }
    }

    pub fn usage(reason: impl ToString) -> Self {
        Self { status: BAD_USAGE, message: reason.to_string() }
    }

    /// Puts `introduction` and a colon before the message.
    pub fn introduced_by(self, introduction: &str) -> Self {
        Self { message: format!("{introduction}: {}", self.message), ..self }
    }

    #[cfg(feature = "gui")]
    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn report(&self) -> ExitCode {
        tell(MessageLevel::Error, &self.message);
        ExitCode::from(self.status)
    }
}

/// The word that a message on standard error opens with.
#[derive(Debug, Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum MessageLevel {
    Note,
    Warning,
    Conflict,
    Error,
}

/// Writes to standard error. If that is closed, there is no one left to tell.
pub(super) fn tell(level: MessageLevel, message: &str) {
    let lines: Vec<_> = message.lines().map(printable).collect();
    let _ = writeln!(std::io::stderr(), "{level}: {}", lines.join("\n  "));
}

impl From<FolderError> for Failure {
    fn from(error: FolderError) -> Self {
        match error {
            FolderError::Busy(_) => Self::refused(error),
            _ => Self::usage(error),
        }
    }
}

impl From<StatesRequestError> for Failure {
    fn from(error: StatesRequestError) -> Self {
        match error {
            StatesRequestError::Lookup(error) => error.into(),
            StatesRequestError::State(error) => Self::refused(error),
        }
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError::FolderGone(_) => Self::usage(error),
            _ => Self::refused(error),
        }
    }
}

impl From<Blocked> for Failure {
    fn from(blocked: Blocked) -> Self {
        let mut lines = vec![blocked.to_string()];
        lines.extend(described_errors(&blocked));
        Self::refused(lines.join("\n"))
    }
}

/// A line for each of the first errors, and one that counts the rest.
pub(super) fn described_errors(blocked: &Blocked) -> Vec<String> {
    let errors = blocked.errors();
    let mut lines: Vec<_> = errors.iter().take(LISTED_ERRORS).map(ToString::to_string).collect();
    if errors.len() > LISTED_ERRORS {
        lines.push(format!("and {} more", errors.len() - LISTED_ERRORS));
    }
    lines
}

impl From<NotExported> for Failure {
    fn from(reason: NotExported) -> Self {
        match reason {
            NotExported::Blocked(blocked) => blocked.into(),
            _ => Self::refused(reason),
        }
    }
}

impl From<EditError> for Failure {
    fn from(error: EditError) -> Self {
        match error {
            EditError::Blocked(blocked) => blocked.into(),
            _ => Self::refused(error),
        }
    }
}

impl From<SetError> for Failure {
    fn from(error: SetError) -> Self {
        match error {
            SetError::HasNoPhases => Self::usage("only a substance takes --phase"),
            SetError::Typed(error) => Self::refused(error),
            SetError::Lookup(error) => error.into(),
            SetError::Edit(error) => error.into(),
        }
    }
}

impl From<FileHomeError> for Failure {
    fn from(error: FileHomeError) -> Self {
        match error {
            FileHomeError::NoCatalogPath { .. } => Self::refused(error),
            FileHomeError::UnknownContent => Self::usage(format!("{error}: give the file's name with --path")),
        }
    }
}

impl From<LookupError> for Failure {
    fn from(error: LookupError) -> Self {
        match error {
            LookupError::Blocked(blocked) => blocked.into(),
            LookupError::Phase { asked: None, .. } => Self::refused(format!("{error}, with --phase")),
            _ => Self::refused(error),
        }
    }
}

/// Errors that are plain refusals, with nothing to add to their message.
macro_rules! refusals {
    ($($error:ty),+ $(,)?) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::refused(error)
            }
        }
    )+};
}

refusals!(
    BalanceError,
    BatchError,
    ChargeError,
    ExportWriteError,
    ImportError,
    NewFolderError,
    NextIdError,
    QuantityError,
    StateError,
    UnknownKey,
);
