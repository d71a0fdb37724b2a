//! What a table is of: the definitions of one kind, or the rows of one list across them.

use crate::core::edit::identity::handles::{Handles, Spot};
use crate::core::kinds::has_phases;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Schema;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::capitalised;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Subject {
    pub kind: Kind,
    /// `None` in the table of the definitions themselves.
    pub list: Option<FieldPath>,
}

/// What one row of a table stands for, in one snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RowPlace {
    pub at: DefinitionRef,
    /// Its index in the subject's list, if that is a list.
    pub list_row: Option<usize>,
}

impl Subject {
    pub fn definitions(kind: Kind) -> Self {
        Self { kind, list: None }
    }

    /// The kind's definitions, and then each of its lists of rows.
    pub fn all_of(snapshot: &Snapshot, kind: Kind) -> Vec<Self> {
        let mut subjects = vec![Self::definitions(kind)];
        for leaf in snapshot.schema(kind).leaves() {
            if leaf.field.ty.row_schema().is_some() {
                subjects.push(Self { kind, list: Some(leaf.path) });
            }
        }
        subjects
    }

    /// `All blocks`, `Composition`.
    pub fn title(&self, snapshot: &Snapshot) -> String {
        match self.list.as_ref().and_then(|list| snapshot.schema(self.kind).field_at(list)) {
            Some(field) => capitalised(&field.label),
            None => format!("All {}", self.kind.plural()),
        }
    }

    /// What one row is called where rows are counted.
    pub fn noun(&self) -> &'static str {
        match self.list {
            Some(_) => "row",
            // A substance has one for each phase.
            None if has_phases(self.kind) => "record",
            None => self.kind.name(),
        }
    }

    /// The fields of one row. `None` if the list is no longer declared.
    pub(super) fn schema<'a>(&self, snapshot: &'a Snapshot) -> Option<&'a Schema> {
        let of_kind = snapshot.schema(self.kind);
        match &self.list {
            Some(list) => Some(of_kind.field_at(list)?.ty.row_schema()?),
            None => Some(of_kind),
        }
    }

    /// The way from a definition to one of its rows. For the definition itself it is the root.
    pub fn path_of_row(&self, place: RowPlace) -> FieldPath {
        match (&self.list, place.list_row) {
            (Some(list), Some(row)) => list.at_row(row),
            _ => FieldPath::root(),
        }
    }

    /// The way from a definition to a `field` of one of its rows.
    pub fn path_of_cell(&self, place: RowPlace, field: &FieldPath) -> FieldPath {
        self.path_of_row(place).steps().iter().chain(field.steps()).cloned().collect()
    }

    pub(super) fn spot(&self, handles: &Handles, place: RowPlace) -> Spot {
        handles.spot(place.at, &self.path_of_row(place))
    }

    /// Finds rows again by their spots, each in constant time.
    pub(super) fn locator(&self, handles: &Handles) -> impl Fn(&Spot) -> Option<RowPlace> {
        let locate = handles.locator(self.kind);
        move |spot| {
            let (at, path) = locate(spot)?;
            Some(RowPlace { at, list_row: path.row() })
        }
    }
}
