//! Names for definitions and rows that last from one snapshot to the next.
//!
//! An id, a key or a row's substance can be edited, and an index changes when text moves. A handle never changes,
//! and is never given to anything else. So whatever outlives a snapshot holds a handle.

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::definitions::{Lineage, Rewritten};
use super::renames::Renames;
use super::rows::pair_rows;
use crate::core::index::definition::Definition;
use crate::core::schema::identity::{DefinitionRef, Identity};
use crate::core::schema::kind::Kind;
use crate::core::schema::path::{FieldPath, Step};
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Handle {
    pub kind: Kind,
    serial: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum RowHandle {
    /// The row that had this index when its definition was first seen.
    Original(usize),
    Added(u64),
}

/// A [`Step`] that stays true when rows move.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum LastingStep {
    Field(Arc<str>),
    Row(RowHandle),
}

/// A definition, or a value in it, wherever its text goes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub definition: Handle,
    steps: Vec<LastingStep>,
}

impl Spot {
    fn whole(definition: Handle) -> Self {
        Self { definition, steps: Vec::new() }
    }

    fn below(&self, step: LastingStep) -> Self {
        let mut spot = self.clone();
        spot.steps.push(step);
        spot
    }
}

/// Who changed the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Author {
    Workshop,
    Outside,
}

fn new_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The handles of one snapshot. The default is that of a snapshot with no definitions.
#[derive(Debug, Clone, Default)]
pub(crate) struct Handles {
    /// For each kind, the handle of each definition by its index.
    definitions: [Arc<Vec<Handle>>; Kind::ALL.len()],
    /// The rows of each list in a definition that has been edited.
    rows: FxHashMap<Spot, Arc<[RowHandle]>>,
    /// Definitions that are gone. One that comes back, as by cut and paste or by undo, is itself again.
    departed: Arc<FxHashMap<(Kind, Identity), Handle>>,
}

impl Handles {
    pub fn of(&self, at: DefinitionRef) -> Handle {
        self.definitions[at.kind as usize][at.index as usize]
    }

    pub fn find(&self, handle: Handle) -> Option<DefinitionRef> {
        let index = self.definitions[handle.kind as usize].iter().position(|own| *own == handle)?;
        Some(DefinitionRef { kind: handle.kind, index: index as u32 })
    }

    pub fn spot(&self, at: DefinitionRef, path: &FieldPath) -> Spot {
        let mut spot = Spot::whole(self.of(at));
        for step in path.steps() {
            let lasting = match step {
                Step::Field(name) => LastingStep::Field(name.clone()),
                Step::Row(index) => LastingStep::Row(self.row(&spot, *index)),
            };
            spot.steps.push(lasting);
        }
        spot
    }

    /// Where a spot is now, unless its definition or its row is gone.
    pub fn locate(&self, spot: &Spot) -> Option<(DefinitionRef, FieldPath)> {
        Some((self.find(spot.definition)?, self.path_of(spot)?))
    }

    /// [`Self::locate`] for any number of spots in one catalog, with one pass over it.
    pub fn locator(&self, kind: Kind) -> impl Fn(&Spot) -> Option<(DefinitionRef, FieldPath)> {
        let indices: FxHashMap<Handle, u32> = self.definitions[kind as usize].iter().copied().zip(0..).collect();
        move |spot| Some((DefinitionRef { kind, index: *indices.get(&spot.definition)? }, self.path_of(spot)?))
    }

    fn path_of(&self, spot: &Spot) -> Option<FieldPath> {
        let mut passed = Spot::whole(spot.definition);
        let mut steps = Vec::new();
        for lasting in &spot.steps {
            steps.push(match lasting {
                LastingStep::Field(name) => Step::Field(name.clone()),
                LastingStep::Row(row) => Step::Row(self.index_of_row(&passed, *row)?),
            });
            passed.steps.push(lasting.clone());
        }
        Some(steps.into_iter().collect())
    }

    fn row(&self, list: &Spot, index: usize) -> RowHandle {
        match self.rows.get(list) {
            Some(rows) => rows.get(index).copied().unwrap_or_else(|| RowHandle::Added(new_serial())),
            None => RowHandle::Original(index),
        }
    }

    fn index_of_row(&self, list: &Spot, row: RowHandle) -> Option<usize> {
        match (self.rows.get(list), row) {
            (Some(rows), _) => rows.iter().position(|own| *own == row),
            (None, RowHandle::Original(index)) => Some(index),
            (None, RowHandle::Added(_)) => None,
        }
    }

    /// The handles of `new`, given that these are the handles of `old`.
    pub fn carried_over(&self, old: &Snapshot, new: &Snapshot, author: Author) -> Self {
        let mut lineages: Vec<_> = Kind::ALL.into_iter().map(|kind| Lineage::between(old, new, kind)).collect();
        let mut renames = Renames::default();
        for lineage in lineages.iter_mut().flatten() {
            if author == Author::Workshop {
                lineage.pairing.join_those_left_in_place();
            }
            renames.add_those_in(lineage);
        }
        let mut next = self.clone();
        for (kind, lineage) in Kind::ALL.into_iter().zip(&lineages) {
            let Some(lineage) = lineage else { continue };
            next.carry_definitions(kind, lineage);
            for Rewritten { old: before, new: after } in lineage.rewritten() {
                let spot = Spot::whole(next.of(after.at));
                let new_value = renames.as_before(&after.value(), &Type::Record(after.schema().clone()));
                next.carry_rows_within(&spot, &before.value(), &new_value, author);
            }
        }
        next
    }

    fn carry_definitions(&mut self, kind: Kind, lineage: &Lineage<'_>) {
        let earlier = self.definitions[kind as usize].clone();
        let mut handles = Vec::with_capacity(lineage.new.len());
        for (index, &definition) in lineage.new.iter().enumerate() {
            handles.push(match lineage.pairing.predecessor(index) {
                Some(old) => earlier[old],
                None => self.handle_for_arrival(definition),
            });
        }
        for gone in lineage.removed() {
            // Without a key it could not be recognised if it came back.
            if gone.identity.key.is_some() {
                let handle = earlier[gone.at.index as usize];
                Arc::make_mut(&mut self.departed).insert((kind, gone.identity.clone()), handle);
            }
        }
        self.definitions[kind as usize] = Arc::new(handles);
    }

    fn handle_for_arrival(&mut self, definition: Definition<'_>) -> Handle {
        let kind = definition.at.kind;
        let known_as = (kind, definition.identity.clone());
        let Some(&handle) = self.departed.get(&known_as) else { return Handle { kind, serial: new_serial() } };
        Arc::make_mut(&mut self.departed).remove(&known_as);
        // What happened to its rows while it was away is not known, so they are all new.
        self.carry_rows_within(&Spot::whole(handle), &Value::Absent, &definition.value(), Author::Outside);
        handle
    }

    /// Carries the handles of the rows of every table in the record at `spot`.
    fn carry_rows_within(&mut self, spot: &Spot, old: &Value, new: &Value, author: Author) {
        let Some(schema) = new.schema().or(old.schema()) else { return };
        for field in &schema.fields {
            let old_value = old.get(&field.name);
            let new_value = new.get(&field.name);
            if field.ty.inner_schema().is_none() || old_value == new_value {
                continue;
            }
            let inner = spot.below(LastingStep::Field(field.name.clone()));
            match field.ty {
                Type::List(_) => self.carry_rows(inner, old_value.rows(), new_value.rows(), author),
                _ => self.carry_rows_within(&inner, old_value, new_value, author),
            }
        }
    }

    fn carry_rows(&mut self, list: Spot, old_rows: &[Value], new_rows: &[Value], author: Author) {
        let mut pairing = pair_rows(old_rows, new_rows);
        if author == Author::Workshop {
            pairing.join_those_left_in_place();
        }
        let mut handles = Vec::new();
        for (index, new_row) in new_rows.iter().enumerate() {
            let Some(old_index) = pairing.predecessor(index) else {
                handles.push(RowHandle::Added(new_serial()));
                continue;
            };
            let handle = self.row(&list, old_index);
            let row = list.below(LastingStep::Row(handle));
            let old_row = &old_rows[old_index];
            match new_row {
                Value::List(inner_rows) => self.carry_rows(row, old_row.rows(), inner_rows, author),
                _ => self.carry_rows_within(&row, old_row, new_row, author),
            }
            handles.push(handle);
        }
        self.rows.insert(list, handles.into());
    }
}
