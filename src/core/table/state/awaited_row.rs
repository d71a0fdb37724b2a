//! A new row of a list, between the asking for it and the snapshot that has it.

use super::Table;
use crate::core::edit::identity::handles::{Handles, Spot};
use crate::core::edit::intent::Intent;
use crate::core::edit::templates::new_row;
use crate::core::query::read::value_at;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;
use crate::core::table::layout::Row;
use crate::core::table::subject::{RowPlace, Subject};

pub(super) struct AwaitedRow {
    owner: Spot,
    rows_before: usize,
}

impl Table {
    /// The edit that adds a row to a definition's list. The row is shown and selected when it comes, whatever the filter.
    pub fn add_row_to(&mut self, handles: &Handles, at: DefinitionRef) -> Option<Intent> {
        let (intent, awaited) = AwaitedRow::ask(&self.snapshot, handles, &self.subject, at)?;
        self.awaited_row = Some(awaited);
        Some(intent)
    }

    pub(super) fn take_in_awaited_row(&mut self, handles: &Handles) -> Option<Spot> {
        let place = self.awaited_row.take()?.place(&self.snapshot, handles, &self.subject)?;
        let spot = self.subject.spot(handles, place);
        self.layout.add_beside_its_fellows(Row { spot: spot.clone(), place });
        Some(spot)
    }
}

impl AwaitedRow {
    /// The row starts out as in the form. `None` unless the table is of a list.
    fn ask(snapshot: &Snapshot, handles: &Handles, subject: &Subject, at: DefinitionRef) -> Option<(Intent, Self)> {
        let list = subject.list.clone()?;
        let row_schema = snapshot.schema(subject.kind).field_at(&list)?.ty.row_schema()?;
        let before = value_at(snapshot.definition(at), &list);
        let intent = Intent::AddRow { at, list, row: new_row(row_schema, before.rows()) };
        Some((intent, Self { owner: handles.spot(at, &FieldPath::root()), rows_before: before.rows().len() }))
    }

    /// `None` unless the list has grown by one row in `snapshot`.
    fn place(&self, snapshot: &Snapshot, handles: &Handles, subject: &Subject) -> Option<RowPlace> {
        let at = subject.locator(handles)(&self.owner)?.at;
        let row_count = value_at(snapshot.definition(at), subject.list.as_ref()?).rows().len();
        if row_count == self.rows_before + 1 { Some(RowPlace { at, list_row: Some(self.rows_before) }) } else { None }
    }
}
