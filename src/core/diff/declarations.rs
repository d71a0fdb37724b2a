//! What differs in the own fields and the kinds of tool that two snapshots declare.

use super::difference::{ChangeKind, Difference, OldAndNew, SubjectKind};
use super::fields::FieldComparer;
use crate::core::edit::own::reach::count_taking_new_default;
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::syntax::{DECLARATION, FIELDS, TOOL_KINDS};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted, in_words};

pub(super) fn differences(snapshots: OldAndNew<&Snapshot>, comparer: &FieldComparer<'_>) -> Vec<Difference> {
    let mut differences = tool_kind_differences(snapshots);
    for kind in Kind::WITH_IDS {
        let declared = snapshots.map(|snapshot| &snapshot.settings.declarations);
        let removed = declared.old.of(kind).iter().filter(|old| declared.new.find(kind, &old.own.name).is_none());
        for name in declared.new.of(kind).iter().chain(removed).map(|either| &either.own.name) {
            let versions = declared.map(|side| side.find(kind, name).map(|found| found.own.normalised()));
            differences.extend(field_difference(kind, &versions, snapshots.new, comparer));
        }
    }
    differences
}

fn tool_kind_differences(snapshots: OldAndNew<&Snapshot>) -> Vec<Difference> {
    let kinds = snapshots.map(|snapshot| &snapshot.settings.declarations.tool_kinds);
    let mut differences = Vec::new();
    for (change, these, others) in
        [(ChangeKind::Added, kinds.new, kinds.old), (ChangeKind::Removed, kinds.old, kinds.new)]
    {
        for name in these.iter().filter(|name| !others.contains(name)) {
            let title = format!("{}, a kind of tool", capitalised(&in_words(name)));
            differences.push(difference(format!("{TOOL_KINDS}.{name}"), title, change));
        }
    }
    differences
}

fn field_difference(
    kind: Kind,
    versions: &OldAndNew<Option<OwnField>>,
    new_snapshot: &Snapshot,
    comparer: &FieldComparer<'_>,
) -> Option<Difference> {
    let latest = versions.new.as_ref().or(versions.old.as_ref())?;
    let key = format!("{FIELDS}.{kind}.{}", latest.name);
    let title = format!("{}, a field of {}", capitalised(&in_words(&latest.name)), kind.plural());
    let OldAndNew { old: Some(old), new: Some(new) } = versions else {
        let change = if versions.new.is_some() { ChangeKind::Added } else { ChangeKind::Removed };
        return Some(difference(key, title, change));
    };
    let records = OldAndNew { old: &old.to_declaration(kind), new: &new.to_declaration(kind) };
    let fields = comparer.records(&DECLARATION, records);
    if fields.is_empty() {
        return None;
    }
    let old_column = |name: &str| old.columns.iter().find(|column| *column.name == *name);
    let mut consequences = Vec::new();
    match count_taking_new_default(new_snapshot.definitions(kind), new, old, old_column) {
        0 => {}
        count => consequences.push(format!("It changes for the {} with no value written", counted(count, kind.name()))),
    }
    Some(Difference { fields, consequences, ..difference(key, title, ChangeKind::Changed) })
}

fn difference(key: String, name: String, change: ChangeKind) -> Difference {
    Difference::bare(SubjectKind::Declaration, key, name, change)
}
