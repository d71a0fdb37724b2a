//! Why a snapshot has no answer.

use std::sync::Arc;

use crate::core::chemistry::substance::Phase;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{counted, did_you_mean, listed, quoted};

/// A key that no definition has.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} {}{}", quoted(.key), did_you_mean(.nearest.as_deref()))]
pub struct UnknownKey {
    pub(super) kind: Kind,
    pub(super) key: String,
    pub(super) nearest: Option<String>,
}

/// Why there is no id to hand out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NextIdError {
    /// Every id of this catalog is in use or released.
    #[error("every {0} id is taken")]
    Exhausted(Kind),
    /// A file that may hold ids of this catalog cannot be read.
    #[error("a file with {0} ids cannot be read, so no id is known to be free")]
    Unreadable(Kind),
    /// The definitions of this kind have no ids.
    #[error("a {0} has no id")]
    NoIds(Kind),
}

/// The errors that keep something from being baked.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("the catalogs that this reads have {}", counted(.errors.len(), "error"))]
pub struct Blocked {
    errors: Arc<[Issue]>,
}

impl Blocked {
    /// The errors, in order of file and position.
    pub fn errors(&self) -> &[Issue] {
        &self.errors
    }

    pub(crate) fn unless_clean<'a>(issues: impl IntoIterator<Item = &'a Issue>) -> Result<(), Self> {
        let mut errors: Vec<_> = issues.into_iter().filter(|issue| issue.is_error()).cloned().collect();
        if errors.is_empty() {
            return Ok(());
        }
        errors.sort_by(Issue::in_order);
        Err(Self { errors: errors.into() })
    }

    pub(super) fn by(error: Issue) -> Self {
        Self { errors: Arc::new([error]) }
    }
}

/// Why a definition cannot be had.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// No definition has the key.
    #[error(transparent)]
    Unknown(#[from] UnknownKey),
    /// The definition, or something that it reads, has errors.
    #[error(transparent)]
    Blocked(#[from] Blocked),
    /// The substance lacks the phase, or has several and none was chosen.
    #[error("{} {}: choose {}", quoted(.key), phase_trouble(*.asked), listed(.phases, "or"))]
    #[non_exhaustive]
    Phase {
        /// The substance.
        key: String,
        /// The phase that was asked for.
        asked: Option<Phase>,
        /// The phases that it has.
        phases: Vec<Phase>,
    },
}

fn phase_trouble(asked: Option<Phase>) -> String {
    match asked {
        Some(phase) => format!("has no {phase} phase"),
        None => "has several phases".to_owned(),
    }
}
