//! What an import from another game takes, skips and passes over.

use std::sync::Arc;

use super::choice::Named;
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::chemistry::substance::Phase;
use crate::core::index::issue::Issue;
use crate::core::kinds::tuning::Tuning;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{counted, listed, printable, quoted};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Taken {
    pub kind: Kind,
    /// The key that it has here.
    pub key: Arc<str>,
    pub phase: Option<Phase>,
    pub name: String,
    pub id: IdChoice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum IdChoice {
    /// Its kind has no ids.
    None,
    Kept(u32),
    /// Its own is in use or released here.
    NextFree {
        theirs: u32,
        ours: u32,
    },
    /// It is a new phase of the substance here that has this id.
    OfOurSubstance(u32),
}

impl std::fmt::Display for IdChoice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::None => write!(f, "new"),
            Self::Kept(id) => write!(f, "new, with its own id {id}"),
            Self::NextFree { theirs, ours } => write!(f, "new, with id {ours}, since {theirs} is taken here"),
            Self::OfOurSubstance(id) => write!(f, "a new phase of id {id}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SkippedDefinition {
    pub named: Named,
    pub reason: NotTaken,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum NotTaken {
    #[error("it is here already")]
    AlreadyHere,
    #[error("it is the twin of {} here, which is used in its place", quoted(.ours))]
    Twin { ours: Arc<str> },
    #[error(
        "its key is in use here, by a definition that differs in {}: rename one of the two to have both",
        listed(.fields.iter().map(|field| quoted(field)), "and")
    )]
    Differs { fields: Vec<String> },
    #[error("its key is released here, or may be in text that cannot be read")]
    KeyUnavailable,
    /// The place is `None` for an export, whose lines the rules have not seen.
    #[error("it has an error{}: {message}", at_place(.place.as_deref()))]
    Faulty { place: Option<String>, message: String },
    #[error("it uses {0}, which is not taken")]
    Needs(Named),
    #[error("it would add an error: {0}")]
    AddsError(String),
    #[error("it has the terms of {} here, and would add to its rate", quoted(.ours))]
    CopiedReaction { ours: String },
}

fn at_place(place: Option<&str>) -> String {
    match place {
        Some(place) => format!(" at {place}"),
        None => String::new(),
    }
}

impl NotTaken {
    /// Whether something here stands in for the definition, so that nothing is missing.
    pub fn has_stand_in(&self) -> bool {
        matches!(self, Self::AlreadyHere | Self::Twin { .. } | Self::CopiedReaction { .. })
    }
}

/// A part of the other game that is neither taken nor skipped for a reason of its own.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PassedOverInGame {
    NotChosen {
        kind: Kind,
        count: usize,
    },
    /// Settings, released ids, or a file that belongs to no catalog.
    File(Arc<str>),
    /// An error that belongs to no definition with a key.
    Unreadable(Box<Issue>),
    Setting(Tuning),
    UnknownField(String),
    UnusedImages(usize),
    Image {
        path: Arc<str>,
        reason: NoImage,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoImage {
    #[error("an export holds no images")]
    NotInExport,
    #[error("it is missing or damaged in the other folder")]
    Unusable,
    #[error("the catalogs here have no folder yet")]
    NoFolder,
}

impl std::fmt::Display for PassedOverInGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NotChosen { kind, count } => write!(f, "{} not chosen", counted(*count, kind.name())),
            Self::File(path) => write!(f, "the file {}", quoted(path)),
            Self::Unreadable(issue) => write!(f, "what cannot be read at {}: {}", issue.place, issue.message()),
            Self::Setting(tuning) => write!(f, "the {}, which only a game with nothing in it takes", tuning.noun()),
            Self::UnknownField(path) => write!(f, "the unknown field {}", quoted(path)),
            Self::UnusedImages(count) => write!(f, "{} that nothing new uses", counted(*count, "image")),
            Self::Image { path, reason } => write!(f, "the image `{}`, since {reason}", printable(path)),
        }
    }
}

/// Something that is done otherwise than a designer might think.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum GameNote {
    ImageRenamed { theirs: Arc<str>, ours: String },
    SettingTaken(Tuning),
    ProgressionBegun,
    OtherRateLaw { theirs: RateLaw, ours: RateLaw },
    FieldDeclared { kind: Kind, name: Arc<str> },
    DefaultLeft { name: Arc<str> },
    ToolKindDeclared(Arc<str>),
}

impl std::fmt::Display for GameNote {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::ImageRenamed { theirs, ours } => {
                let theirs = printable(theirs);
                write!(f, "the image `{theirs}` is `{}` here, so that no other is replaced", printable(ours))
            }
            Self::SettingTaken(tuning) => {
                write!(f, "this game had nothing in it, so it takes the other's {} too", tuning.noun())
            }
            Self::ProgressionBegun => write!(
                f,
                "recipes are read only with `progression`, so `workshop.ron` gains that, with nothing to start with yet"
            ),
            Self::OtherRateLaw { theirs, ours } => write!(
                f,
                "the other game's rates go by {} and this one's by {}, so a reaction changes its speed here unless its \
                 orders add up to 1",
                theirs.name(),
                ours.name()
            ),
            Self::FieldDeclared { kind, name } => {
                write!(f, "the own field {} of {} is declared here too", quoted(name), kind.plural())
            }
            Self::DefaultLeft { name } => {
                write!(f, "a default of the own field {} is left out, since what it names is not here", quoted(name))
            }
            Self::ToolKindDeclared(name) => write!(f, "the kind of tool {} is declared here too", quoted(name)),
        }
    }
}
