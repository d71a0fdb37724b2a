//! A merge conflict as the window tells it: its place, and what each side made of it.

use super::difference::OldAndNew;
use super::in_words::{Version, changes_between};
use crate::core::chemistry::substance::Phase;
use crate::core::edit::merge::{Conflict, Versions};
use crate::core::index::definition::Definition;
use crate::core::schema::decode::{decode, decode_root};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::parser::parse_value;
use crate::core::text::phrase::{capitalised, printable};
use crate::core::words;

pub(crate) struct WordedConflict {
    /// `Malachite Ore › Quartz, gangue: moles`.
    pub heading: String,
    /// A single value, or else one line for each way in which a side differs from the base. `None` where only the
    /// text can tell.
    pub versions: Versions<Option<String>>,
}

impl WordedConflict {
    /// The place is looked for in each of `snapshots` in turn, since one side may have removed it.
    pub fn new(conflict: &Conflict, snapshots: &[&Snapshot]) -> Self {
        match snapshots.iter().find_map(|snapshot| FoundSite::in_snapshot(snapshot, conflict)) {
            Some(site) => {
                let base = conflict.texts.base.as_deref().and_then(|text| site.read(text));
                let in_words =
                    |text: &Option<String>| site.version_in_words(&site.read(text.as_ref()?)?, base.as_ref());
                Self { heading: site.heading(), versions: conflict.texts.as_ref().map(in_words) }
            }
            None => Self { heading: conflict.site.with_labels(), versions: conflict.texts.as_ref().map(|_| None) },
        }
    }
}

struct FoundSite<'a> {
    snapshot: &'a Snapshot,
    definition: Definition<'a>,
    record: Value,
    path: FieldPath,
}

impl<'a> FoundSite<'a> {
    fn in_snapshot(snapshot: &'a Snapshot, conflict: &Conflict) -> Option<Self> {
        let subject = conflict.site.subject.as_ref()?;
        let phase = subject.phase.and_then(Phase::from_name);
        let definition = snapshot.definitions(subject.kind).find(&subject.key, phase)?;
        let record = definition.value();
        let path = conflict.site.path_in(&record)?;
        Some(Self { snapshot, definition, record, path })
    }

    fn heading(&self) -> String {
        let mut heading = words::with_phase(self.definition.title(), self.definition.identity.phase);
        if !self.path.is_root() {
            heading += " › ";
            heading += &words::place(self.snapshot, self.definition.schema(), &self.record, &self.path);
        }
        printable(&heading).into_owned()
    }

    /// `None` unless all of the text is sound.
    fn read(&self, text: &str) -> Option<Value> {
        let (tree, slips) = parse_value(text).ok()?;
        let node = tree.root(text)?;
        let schema = self.definition.schema();
        let mut diagnostics = Diagnostics::default();
        let value = if self.path.is_root() {
            decode_root(node, schema, &mut diagnostics)
        } else {
            decode(node, schema.type_at(&self.path)?, &self.path, &mut diagnostics)
        };
        if slips.is_empty() && diagnostics.list.is_empty() { Some(value) } else { None }
    }

    fn version_in_words(&self, value: &Value, base: Option<&Value>) -> Option<String> {
        let schema = self.definition.schema();
        if let Some(field) = schema.field_at(&self.path) {
            return Some(capitalised(&words::value(self.snapshot, field, value)));
        }
        let records = OldAndNew { old: base?, new: value };
        let versions = records.map(|record| Version { snapshot: self.snapshot, record });
        let mut lines = Vec::new();
        for change in changes_between(schema, versions) {
            lines.push(format!("{}: {} → {}", change.place, change.values.old, change.values.new));
        }
        if lines.is_empty() { None } else { Some(lines.join("\n")) }
    }
}
