//! One difference between two snapshots. The fields that are serialized are the JSON of `diff`.

use serde::{Serialize, Serializer};
use strum::IntoStaticStr;

use crate::core::chemistry::json::phase_as_name_if_any;
use crate::core::chemistry::substance::Phase;
use crate::core::kinds::tuning::Tuning;
use crate::core::lab::progression::named::Named;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::text::phrase::capitalised;

/// One thing, as it was and as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct OldAndNew<T> {
    pub old: T,
    pub new: T,
}

impl<T> OldAndNew<T> {
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> OldAndNew<U> {
        OldAndNew { old: convert(self.old), new: convert(self.new) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ChangeKind {
    Added,
    Removed,
    Renamed,
    Changed,
    /// Only something that the definition reads has changed.
    Affected,
}

impl ChangeKind {
    /// The word that starts a heading: `Added`.
    pub fn label(self) -> &'static str {
        self.into()
    }
}

/// What sort of thing differs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SubjectKind {
    Definition(Kind),
    Setting,
    /// An own field or a kind of tool. To a script it is a setting like any other.
    Declaration,
}

impl SubjectKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Definition(kind) => kind.name(),
            Self::Setting | Self::Declaration => "setting",
        }
    }
}

impl Serialize for SubjectKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct FieldChange {
    pub field: String,
    /// RON, or `None` where there is no value.
    pub old: Option<String>,
    pub new: Option<String>,
    /// Where the value is in each version. A row that was added or removed is in only one.
    #[serde(skip)]
    pub paths: OldAndNew<Option<FieldPath>>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Difference {
    pub kind: SubjectKind,
    pub key: String,
    pub name: String,
    #[serde(serialize_with = "phase_as_name_if_any")]
    pub phase: Option<Phase>,
    pub change: ChangeKind,
    pub fields: Vec<FieldChange>,
    pub consequences: Vec<String>,
    pub breaks_saves: Option<String>,
    /// Only the setting `progression` has any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reach: Vec<ReachChange>,
    /// The definition in each snapshot that has it.
    #[serde(skip)]
    pub places: OldAndNew<Option<DefinitionRef>>,
}

impl Difference {
    pub(super) fn of_setting(tuning: Tuning, change: ChangeKind) -> Self {
        Self::bare(SubjectKind::Setting, tuning.field().to_owned(), capitalised(tuning.noun()), change)
    }

    /// Of something that is no definition. It has no fields and no consequences yet.
    pub(super) fn bare(kind: SubjectKind, key: String, name: String, change: ChangeKind) -> Self {
        Self {
            kind,
            key,
            name,
            phase: None,
            change,
            fields: Vec::new(),
            consequences: Vec::new(),
            breaks_saves: None,
            reach: Vec::new(),
            places: OldAndNew::default(),
        }
    }
}

/// A definition that is in both versions, and is reached in another age or in only one of them.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct ReachChange {
    #[serde(flatten)]
    pub named: Named,
    /// `None` where it cannot be reached.
    pub old_age: Option<u32>,
    pub new_age: Option<u32>,
}
