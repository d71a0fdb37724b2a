//! Why an edit was not made.

use std::sync::Arc;

use crate::core::index::issue::Issue;
use crate::core::schema::diagnostic::Diagnostic;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::error::{Blocked, NextIdError};
use crate::core::text::phrase::{counted, quoted};

/// A change can add an error to every definition, and the first few are enough to show why.
const MOST_LISTED_ERRORS: usize = 10;

/// Keys and paths are kept as they are written. The messages quote them.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum EditError {
    #[error("{} has a syntax error: mend that first", quoted(.key))]
    BrokenDefinition { key: Arc<str> },
    #[error("{} has a syntax error: mend that first", quoted(.file))]
    BrokenFile { file: Arc<str> },
    #[error("{} in {} has the key in a field whose name is misspelt: mend that first", quoted(.key), quoted(.file))]
    MisspeltField { key: Arc<str>, file: Arc<str> },
    #[error("{} cannot be read, so it is left alone", quoted(.file))]
    Unreadable { file: Arc<str> },
    #[error("{} is not UTF-8, and its encoding cannot hold the new text: convert it first", quoted(.file))]
    Unencodable { file: Arc<str> },
    #[error("there is no `{path}` in this definition")]
    NoSuchPlace { path: FieldPath },
    #[error("the issue offers no such fix")]
    NoSuchFix,
    #[error(
        "{} is not a file of the {catalog} catalog: use `{catalog}.ron`, or a `.ron` file below `{catalog}/`",
        quoted(.file),
        catalog = .kind.plural()
    )]
    WrongFile { file: Arc<str>, kind: Kind },
    #[error(
        "{} is not read as recipes, since `workshop.ron` has no `progression`: add that first, or move the file away",
        quoted(.file)
    )]
    UnreadRecipes { file: Arc<str> },
    #[error("{} is not a key: it takes a to z, then also digits and underscores", quoted(.key))]
    MalformedKey { key: Arc<str> },
    #[error("the key {} is taken", quoted(.key))]
    KeyTaken { key: Arc<str> },
    #[error("{} has been released, so it can be deprecated but not deleted", quoted(.key))]
    Released { key: Arc<str> },
    #[error("its only change is a key that was renamed elsewhere: discard that rename instead")]
    FollowsRename,
    #[error("`{path}` of {} is what others know it by, so it is changed in one definition at a time", quoted(.key))]
    IdentityAmongMany { key: Arc<str>, path: FieldPath },
    #[error("`{path}` of {} is given two values, and a substance's phases may have to share it", quoted(.key))]
    TwoValues { key: Arc<str>, path: FieldPath },
    #[error("a declaration in `workshop.ron` has a fault, so some values cannot be read: mend that first")]
    FaultyDeclaration,
    #[error(transparent)]
    Declaration(#[from] DeclarationError),
    #[error("two changes to {} overlap", quoted(.file))]
    Overlap { file: Arc<str> },
    #[error("that would add {}, so nothing was changed:\n{}", counted(.0.errors().len(), "error"), placed_errors(.0))]
    AddsErrors(Blocked),
    #[error(transparent)]
    Blocked(#[from] Blocked),
    #[error(transparent)]
    NoId(#[from] NextIdError),
}

/// Why a declaration was not made or changed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum DeclarationError {
    #[error("{}", .0.message)]
    Unusable(Box<Diagnostic>),
    #[error("the declaration of {} has changed in the meantime: cancel this, and begin again from the new one", quoted(.name))]
    Overtaken { name: Arc<str> },
    #[error("{} already has a value for {}", quoted(.key), quoted(.name))]
    ValueInTheWay { key: Arc<str>, name: Arc<str> },
    #[error("no type of own field holds what {} has for {}: declare it by hand", quoted(.key), quoted(.name))]
    NoFittingType { key: Arc<str>, name: Arc<str> },
}

fn placed_errors(blocked: &Blocked) -> String {
    let errors = blocked.errors();
    let mut lines: Vec<_> = errors.iter().take(MOST_LISTED_ERRORS).map(placed_error).collect();
    if errors.len() > MOST_LISTED_ERRORS {
        lines.push(format!("and {} more", errors.len() - MOST_LISTED_ERRORS));
    }
    lines.join("\n")
}

/// Among many definitions, a line's number alone does not tell a person which one is meant.
fn placed_error(error: &Issue) -> String {
    let Some(key) = error.definition() else { return error.to_string() };
    let field = if error.path().is_root() { String::new() } else { format!("`{}` of ", error.path()) };
    format!("{}: {field}{}: {}", error.place, quoted(key), error.message())
}

#[cfg(test)]
mod tests {
    use super::EditError;
    use crate::core::schema::kind::Kind;

    #[test]
    fn keys_and_files_are_quoted_once() {
        let taken = EditError::KeyTaken { key: "tin".into() };
        assert_eq!(taken.to_string(), "the key `tin` is taken");
        let wrong_file = EditError::WrongFile { file: "a.ron".into(), kind: Kind::Item };
        assert_eq!(
            wrong_file.to_string(),
            "`a.ron` is not a file of the items catalog: use `items.ron`, or a `.ron` file below `items/`"
        );
    }
}
