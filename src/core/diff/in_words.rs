//! Differences as the window tells them: by names and labels, with one short value to a line.

use super::difference::{Difference, FieldChange, OldAndNew, SubjectKind};
use super::fields::FieldComparer;
use crate::core::kinds::tuning::Tuning;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Schema;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, printable};
use crate::core::words;

/// What stands for the values of a row on the side that does not have it.
const NO_ROW: &str = "not there";

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct WordedChange {
    /// `Quartz, gangue: moles`.
    pub place: String,
    pub values: OldAndNew<String>,
}

impl WordedChange {
    fn new(place: &str, values: OldAndNew<String>) -> Self {
        let as_a_cell = |words: String| capitalised(&printable(&words.replace('\n', " ")));
        Self { place: printable(place).into_owned(), values: values.map(as_a_cell) }
    }
}

/// A line in a list of the changes to several definitions.
pub(crate) struct DefinitionChange {
    pub definition: String,
    pub change: WordedChange,
}

/// One version of a record, with the snapshot that has the names for its references.
#[derive(Clone, Copy)]
pub(crate) struct Version<'a> {
    pub snapshot: &'a Snapshot,
    pub record: &'a Value,
}

impl Difference {
    /// `Malachite Ore`, or `Water (gas)`.
    pub fn title(&self) -> String {
        words::with_phase(&self.name, self.phase)
    }

    /// `Changed block`.
    pub fn what_happened(&self) -> String {
        format!("{} {}", self.change.label(), self.kind.name())
    }

    /// A line for each changed value, or else one that says what happened.
    pub fn lines_in_words(&self, snapshots: OldAndNew<&Snapshot>) -> Vec<DefinitionChange> {
        let mut changes = self.fields_in_words(snapshots);
        if changes.is_empty() {
            changes.push(WordedChange { place: self.what_happened(), values: OldAndNew::default() });
        }
        changes.into_iter().map(|change| DefinitionChange { definition: self.title(), change }).collect()
    }

    /// `snapshots` are those that were compared.
    pub fn fields_in_words(&self, snapshots: OldAndNew<&Snapshot>) -> Vec<WordedChange> {
        let records = match (self.kind, self.places) {
            (SubjectKind::Declaration, _) => return self.fields.iter().map(part_of_declaration).collect(),
            (SubjectKind::Setting, _) => {
                let Some(tuning) = Tuning::named(&self.key) else { return Vec::new() };
                snapshots.map(|snapshot| tuning.value_in(&snapshot.settings.value))
            }
            (_, OldAndNew { old: Some(old), new: Some(new) }) => {
                OldAndNew { old: snapshots.old.definition(old).value(), new: snapshots.new.definition(new).value() }
            }
            _ => return Vec::new(),
        };
        let versions = OldAndNew {
            old: Version { snapshot: snapshots.old, record: &records.old },
            new: Version { snapshot: snapshots.new, record: &records.new },
        };
        worded(&self.fields, versions)
    }
}

/// A declaration is worded as it is written, since that is how its author knows it.
fn part_of_declaration(change: &FieldChange) -> WordedChange {
    let words = |ron: &Option<String>| ron.as_deref().unwrap_or(NO_ROW).trim_matches('"').to_owned();
    let path = change.paths.new.as_ref().or(change.paths.old.as_ref());
    let labels: Vec<_> = path.into_iter().flat_map(FieldPath::fields).collect();
    WordedChange::new(&capitalised(&labels.join(": ")), OldAndNew { old: words(&change.old), new: words(&change.new) })
}

/// What differs between two versions of any record.
pub(crate) fn changes_between(schema: &Schema, versions: OldAndNew<Version<'_>>) -> Vec<WordedChange> {
    let changes = FieldComparer::new(&[]).records(schema, versions.map(|version| version.record));
    worded(&changes, versions)
}

fn worded(changes: &[FieldChange], versions: OldAndNew<Version<'_>>) -> Vec<WordedChange> {
    let (Some(old_schema), Some(new_schema)) = (versions.old.record.schema(), versions.new.record.schema()) else {
        let state = |version: Version<'_>| if version.record.is_faulty() { "unreadable" } else { "readable" };
        return vec![WordedChange::new("Its source", versions.map(|version| state(version).to_owned()))];
    };
    let mut lines = Vec::new();
    for change in changes {
        match &change.paths {
            OldAndNew { old: Some(old), new: Some(new) } => {
                // An own field may be in only one version, or have another type in each.
                let Some(old_field) = old_schema.field_at(old).or(new_schema.field_at(new)) else { continue };
                let new_field = new_schema.field_at(new).unwrap_or(old_field);
                let values = OldAndNew {
                    old: words::value(versions.old.snapshot, old_field, versions.old.record.at(old)),
                    new: words::value(versions.new.snapshot, new_field, versions.new.record.at(new)),
                };
                lines.push(WordedChange::new(&versions.old.place(old_schema, old), values));
            }
            OldAndNew { old: Some(removed), new: None } => {
                for (place, old) in versions.old.values_of_row(old_schema, removed) {
                    lines.push(WordedChange::new(&place, OldAndNew { old, new: NO_ROW.to_owned() }));
                }
            }
            OldAndNew { old: None, new: Some(added) } => {
                for (place, new) in versions.new.values_of_row(new_schema, added) {
                    lines.push(WordedChange::new(&place, OldAndNew { old: NO_ROW.to_owned(), new }));
                }
            }
            OldAndNew { old: None, new: None } => {}
        }
    }
    lines
}

impl Version<'_> {
    fn place(self, schema: &Schema, path: &FieldPath) -> String {
        words::place(self.snapshot, schema, self.record, path)
    }

    /// The place and the words of each value of a row that its name does not give already. There is at least one.
    fn values_of_row(self, schema: &Schema, path: &FieldPath) -> Vec<(String, String)> {
        let row = self.record.at(path);
        let fields = row.schema().map(|row_schema| row_schema.fields.as_slice()).unwrap_or_default();
        let mut values = Vec::new();
        for field in fields.iter().filter(|field| !field.is_identifying) {
            let value = row.get(&field.name);
            if !value.is_absent() {
                values.push((self.place(schema, &path.join(&field.name)), words::value(self.snapshot, field, value)));
            }
        }
        if values.is_empty()
            && let Some(list) = schema.field_at(path)
        {
            values.push((self.place(schema, &path.parent()), words::value(self.snapshot, list, row)));
        }
        values
    }
}
