//! The cell that each edit came from, by which an error in the edited catalogs is traced to a row.

use std::collections::HashMap;

use super::error::{RowError, SheetError, SheetPlace};
use super::subject::Subject;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;

#[derive(Default)]
pub(super) struct EditOrigins {
    places: HashMap<Subject, HashMap<FieldPath, SheetPlace>>,
}

impl EditOrigins {
    /// The first cell that changes anything in a row, a list or a definition stands for that as a whole.
    pub fn record(&mut self, subject: &Subject, path: &FieldPath, place: &SheetPlace) {
        let in_any_phase = self.places.entry(subject.in_any_phase()).or_default();
        in_any_phase.entry(FieldPath::root()).or_insert_with(|| place.clone());

        let places = self.places.entry(subject.clone()).or_default();
        places.insert(path.clone(), place.clone());
        let mut around = path.clone();
        while !around.is_root() {
            around = around.parent();
            places.entry(around.clone()).or_insert_with(|| place.clone());
        }
    }

    /// The cell that set this field, or else the nearest thing around it.
    fn place_of(&self, subject: &Subject, path: &FieldPath) -> Option<&SheetPlace> {
        let places = self.places.get(subject)?;
        let mut path = path.clone();
        while !path.is_root() && !places.contains_key(&path) {
            path = path.parent();
        }
        places.get(&path)
    }

    /// The first of the new `errors` of `edited` that a row has caused.
    pub fn trace(&self, errors: &[Issue], edited: &Snapshot) -> Option<SheetError> {
        let own = errors.iter().find_map(|issue| self.trace_to_own_row(issue, edited));
        own.or_else(|| errors.iter().find_map(|issue| self.trace_to_another_row(issue, edited)))
    }

    fn trace_to_own_row(&self, issue: &Issue, edited: &Snapshot) -> Option<SheetError> {
        let subject = Subject::of(edited.definition(issue.subject?));
        let place = self.place_of(&subject, issue.path())?;
        Some(place.clone().error(RowError::BreaksRule(Box::new(issue.clone()))))
    }

    /// The cause may be a definition that this one clashes with, another of its phases, or one that it uses.
    fn trace_to_another_row(&self, issue: &Issue, edited: &Snapshot) -> Option<SheetError> {
        let broken = edited.definition(issue.subject?);
        let mut suspects = Vec::from_iter(related_definition(issue, broken, edited).map(Subject::of));
        suspects.push(Subject::of(broken).in_any_phase());
        suspects.extend(used_by(broken, issue.path()));

        let place = suspects.iter().find_map(|suspect| self.place_of(suspect, issue.path()))?;
        let key = broken.key().to_owned();
        Some(place.clone().error(RowError::BreaksAnother { kind: broken.at.kind, key, issue: Box::new(issue.clone()) }))
    }
}

fn related_definition<'a>(issue: &Issue, broken: Definition<'_>, edited: &'a Snapshot) -> Option<Definition<'a>> {
    let (place, _) = issue.related()?;
    let mut in_file = edited.definitions(broken.at.kind).in_file(&place.file);
    in_file.find(|other| other.span.start <= place.span.start && place.span.start < other.span.end)
}

/// What a definition refers to. Whatever is named in the value at fault comes first.
fn used_by(definition: Definition<'_>, at_fault: &FieldPath) -> Vec<Subject> {
    let value = definition.value();
    let blamed_key = value.at(at_fault).to_plain();
    let mut used = Vec::new();
    for reference in definition.references() {
        let subject = Subject { kind: reference.kind, key: reference.key.to_string(), phase: reference.phase };
        let in_any_phase = subject.in_any_phase();
        used.extend([subject, in_any_phase]);
    }
    used.sort_by_key(|subject| subject.key != blamed_key);
    used
}
