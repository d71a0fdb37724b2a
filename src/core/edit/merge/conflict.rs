//! What a merge cannot decide by itself.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::versions::{Side, Versions};
use crate::core::index::definition::Definition;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::in_words;
use crate::core::text::phrase::{capitalised, printable, quoted};
#[cfg(feature = "gui")]
use crate::core::{edit::identity::rows::row_identity, schema::path::FieldPath, schema::value::Value};

/// The definition that a conflict is in.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Subject {
    pub kind: Kind,
    pub name: String,
    pub key: String,
    pub phase: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum SiteStep {
    Field {
        name: String,
        label: String,
    },
    /// With what the row is known by.
    Row(String),
    /// A row that is known by all that it holds, and is called by its number, as a stage is.
    NumberedRow {
        name: String,
        identity: String,
    },
}

#[derive(Clone, Copy)]
enum FieldWording {
    /// As the files write it.
    Name,
    /// As a form shows it.
    Label,
}

/// Where in the folder a merge is at work.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub file: Arc<str>,
    /// `None` for the settings, and for a file as a whole.
    pub subject: Option<Subject>,
    /// The way down to the value: `composition`, `quartz, Solid, Gangue`, `moles`. Empty for the whole.
    steps: Vec<SiteStep>,
}

impl Site {
    pub(super) fn of_file(file: &Arc<str>) -> Self {
        Self { file: file.clone(), subject: None, steps: Vec::new() }
    }

    pub(super) fn of_definition(definition: Definition<'_>) -> Self {
        let subject = Subject {
            kind: definition.at.kind,
            name: definition.title().to_owned(),
            key: definition.key().to_owned(),
            phase: definition.identity.phase.map(|phase| phase.name()),
        };
        Self { subject: Some(subject), ..Self::of_file(&definition.file.path) }
    }

    pub(super) fn below(&self, step: SiteStep) -> Self {
        let mut site = self.clone();
        site.steps.push(step);
        site
    }

    /// The way to this site in one version of its definition. `None` if that lacks a row on the way.
    #[cfg(feature = "gui")]
    pub fn path_in(&self, definition: &Value) -> Option<FieldPath> {
        let schema = definition.schema()?;
        let mut path = FieldPath::root();
        for step in &self.steps {
            path = match step {
                SiteStep::Field { name, .. } => path.join(name),
                SiteStep::Row(identity) | SiteStep::NumberedRow { identity, .. } => {
                    let rows = definition.at(&path).rows();
                    path.at_row(rows.iter().position(|row| row_identity(row) == *identity)?)
                }
            };
            schema.field_at(&path)?;
        }
        Some(path)
    }

    /// With each field under its label: `Malachite Ore › Composition › quartz, solid, gangue › Moles`.
    pub fn with_labels(&self) -> String {
        self.in_words(FieldWording::Label)
    }

    /// The definition by its name, or else the file, and then the way down.
    fn in_words(&self, wording: FieldWording) -> String {
        let outermost = match &self.subject {
            Some(Subject { name, phase: Some(phase), .. }) => format!("{name} ({phase})"),
            Some(subject) => subject.name.clone(),
            None => self.file.to_string(),
        };
        let mut parts = vec![outermost];
        for step in &self.steps {
            match step {
                SiteStep::Field { name, label } => match wording {
                    FieldWording::Name => parts.push(name.clone()),
                    FieldWording::Label => {
                        let label = capitalised(label);
                        // The label `Tool tier` names its record, `Tool`, already.
                        if parts.len() > 1 {
                            parts.pop_if(|record| label.starts_with(&format!("{record} ")));
                        }
                        parts.push(label);
                    }
                },
                SiteStep::NumberedRow { name, .. } => parts.push(name.clone()),
                SiteStep::Row(identity) => match wording {
                    FieldWording::Name => parts.push(identity.clone()),
                    FieldWording::Label => {
                        parts.push(identity.split(", ").map(in_words).collect::<Vec<_>>().join(", "))
                    }
                },
            }
        }
        printable(&parts.join(" › ")).into_owned()
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(FieldWording::Name))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    ChangedInTwoWays,
    ChangedAndRemoved,
    /// One side removed a definition, and the other changed nothing but its id.
    RenumberedAndRemoved,
    /// Both changed it, and its fields cannot be read in some version.
    Unreadable,
}

impl Cause {
    pub fn words(self) -> &'static str {
        match self {
            Self::ChangedInTwoWays => "was changed in two ways",
            Self::ChangedAndRemoved => "was changed on one side and removed on the other",
            Self::RenumberedAndRemoved => "was renumbered on one side and removed on the other",
            Self::Unreadable => "was changed on both sides, and a syntax error keeps them from being merged",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Conflict {
    pub site: Site,
    pub cause: Cause,
    /// What each version has there, as it is written. `None` where it has nothing.
    pub texts: Versions<Option<String>>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(subject) = &self.site.subject {
            write!(f, "{} {}: ", subject.kind, quoted(&subject.key))?;
        }
        write!(f, "{} {}", self.site, self.cause.words())
    }
}

/// The side that was chosen in each conflict. A choice holds for as long as both sides stay as they were seen.
pub(crate) type Choices = HashMap<Conflict, Side>;

/// Asks for a side in each conflict, and keeps the list of them.
pub(super) struct Arbiter<'a> {
    pub choose: &'a dyn Fn(&Conflict) -> Side,
    pub conflicts: Vec<Conflict>,
}

impl Arbiter<'_> {
    pub fn decide(&mut self, site: Site, cause: Cause, texts: Versions<Option<&str>>) -> Side {
        let conflict = Conflict { site, cause, texts: texts.map_present(str::to_owned) };
        let side = (self.choose)(&conflict);
        self.conflicts.push(conflict);
        side
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_that_names_its_record_stands_for_it() {
        let field = |name: &str, label: &str| SiteStep::Field { name: name.to_owned(), label: label.to_owned() };
        let site = Site::of_file(&"a.ron".into()).below(field("tool", "tool")).below(field("tier", "tool tier"));
        assert_eq!(site.with_labels(), "a.ron › Tool tier");
        assert_eq!(site.to_string(), "a.ron › tool › tier");
    }
}
