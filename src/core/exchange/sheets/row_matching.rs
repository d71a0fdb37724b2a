//! Which record of a list each row of a child table is about.
//!
//! The cells that identify a record decide, wherever it stands. A position decides only for a row whose cells name no
//! record, and only while nothing shows that the list has moved since the sheet was made.

use super::bound_sheet::BoundSheet;
use super::cross_sheet::CrossSheet;
use super::error::{RowError, SheetError};
use super::field_edits::edit_in;
use super::grid::SheetRow;
use super::renames::PendingRenames;
use super::subject::Subject;
use super::table::{ColumnRole, SheetColumn};
use crate::core::edit::identity::rows::row_identity;
use crate::core::schema::value::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Existing(usize),
    New,
    /// The row deletes a record that is not there.
    Gone,
}

pub(super) struct MatchedRow<'a> {
    pub row: &'a SheetRow,
    pub target: Target,
    /// Whether the row's position is not where its cells lead.
    pub is_displaced: bool,
}

/// A row whose cells name no record, and the index that its position gives.
#[derive(Clone, Copy)]
struct PlacedRow<'a> {
    row: &'a SheetRow,
    index: usize,
}

pub(super) struct RowMatcher<'a, 'row> {
    bound: &'a BoundSheet<'a>,
    owner_key: &'a str,
    records: &'a [Value],
    renames: &'a PendingRenames,
    /// The first of them is the one that names a record: its substance, or where its range starts.
    identifying: Vec<&'a SheetColumn>,
    /// Whether an earlier sheet, or a row that was matched by its cells, shows that positions are out of date.
    has_moved: bool,
    is_claimed: Vec<bool>,
    matched: Vec<MatchedRow<'row>>,
}

impl<'a, 'row> RowMatcher<'a, 'row> {
    pub fn new(
        bound: &'a BoundSheet<'a>,
        owner: &'a Subject,
        records: &'a [Value],
        cross_sheet: &'a CrossSheet,
    ) -> Self {
        Self {
            bound,
            owner_key: &owner.key,
            records,
            renames: &cross_sheet.renames,
            identifying: bound.table.identifying_columns().collect(),
            has_moved: cross_sheet.reshaped.contains(owner),
            is_claimed: vec![false; records.len()],
            matched: Vec::new(),
        }
    }

    /// The result is in the order of the sheet.
    pub fn match_rows(
        mut self,
        rows: &[&'row SheetRow],
        hidden: &[&SheetRow],
    ) -> Result<Vec<MatchedRow<'row>>, SheetError> {
        let mut placed = Vec::new();
        for row in rows {
            placed.extend(self.match_by_cells(row)?);
        }
        if self.matched.iter().any(|matched| matched.is_displaced) {
            self.has_moved = true;
        }
        let mut is_named = self.is_claimed.clone();
        for row in hidden.iter().filter(|row| self.has_name(row)) {
            for index in self.records_named_by(row).unwrap_or_default() {
                is_named[index] = true;
            }
        }

        let mut replacing = Vec::new();
        for placed in placed {
            if self.keeps_name_of_its_record(placed) && !is_named[placed.index] {
                self.claim(placed.row, placed.index, Some(placed.index))?;
            } else {
                replacing.push(placed);
            }
        }
        for placed in replacing {
            let is_vacant = is_named.get(placed.index) == Some(&false);
            if is_vacant || !self.has_name(placed.row) {
                self.match_by_position(placed)?;
            } else {
                self.add(placed.row)?;
            }
        }
        self.matched.sort_by_key(|matched| matched.row.number);
        Ok(self.matched)
    }

    /// Gives the row back if only its position can decide.
    fn match_by_cells(&mut self, row: &'row SheetRow) -> Result<Option<PlacedRow<'row>>, SheetError> {
        let position = self.position_of(row)?;
        if self.bound.is_deleted(row)? {
            self.match_deletion(row, position)?;
            return Ok(None);
        }
        if let Some(index) = position {
            if !self.has_name(row) && !self.is_further_own_row(position, &[]) {
                return Ok(Some(PlacedRow { row, index }));
            }
            if self.agrees(row, index, &self.identifying).unwrap_or(false) {
                self.claim(row, index, position)?;
                return Ok(None);
            }
        }
        let named = if self.has_name(row) || position.is_none() { self.records_named_by(row)? } else { Vec::new() };
        if self.is_further_own_row(position, &named) {
            self.matched.push(MatchedRow { row, target: Target::New, is_displaced: false });
            return Ok(None);
        }
        match (&named[..], position) {
            ([], Some(index)) => return Ok(Some(PlacedRow { row, index })),
            ([], None) => self.matched.push(MatchedRow { row, target: Target::New, is_displaced: false }),
            ([only], _) => self.claim(row, *only, position)?,
            _ => return Err(self.bound.error_at(row, &ColumnRole::Owner, RowError::SeveralMatches)),
        }
        Ok(None)
    }

    /// The rows of an own field may have no name or the same one, as two drops of one item do. So a position past the
    /// end adds a row, once the sheet has given every record of that name.
    fn is_further_own_row(&self, position: Option<usize>, named: &[usize]) -> bool {
        let is_own_field = self.bound.table.list.as_ref().is_some_and(|list| list.row_schema.is_declared);
        let is_past_the_end = position.is_some_and(|index| index >= self.records.len());
        is_own_field && is_past_the_end && named.iter().all(|&index| self.is_claimed[index])
    }

    fn match_deletion(&mut self, row: &'row SheetRow, position: Option<usize>) -> Result<(), SheetError> {
        if !self.has_name(row) {
            let column = self.identifying.first().map(|column| column.name.clone()).unwrap_or_default();
            return Err(self.bound.error_at(row, &ColumnRole::Delete, RowError::UnnamedDeletion { column }));
        }
        let named = self.records_named_by(row)?;
        match (&named[..], position) {
            ([], _) => {
                self.matched.push(MatchedRow { row, target: Target::Gone, is_displaced: position.is_some() });
                Ok(())
            }
            ([only], _) => self.claim(row, *only, position),
            // No cell can tell a record from its duplicate, which is a fault that the row may be there to mend.
            (_, Some(index)) if named.contains(&index) && self.are_duplicates(&named) => {
                self.claim(row, index, position)
            }
            _ => Err(self.bound.error_at(row, &ColumnRole::Owner, RowError::SeveralMatches)),
        }
    }

    /// Whether the row changes no more of what identifies its record than the phase or the role.
    fn keeps_name_of_its_record(&self, PlacedRow { row, index }: PlacedRow<'_>) -> bool {
        self.has_name(row) && self.is_claimed.get(index) == Some(&false) && self.resembles(row, index)
    }

    fn match_by_position(&mut self, PlacedRow { row, index }: PlacedRow<'row>) -> Result<(), SheetError> {
        if index >= self.records.len() {
            let cause = RowError::NoSuchPosition { key: self.owner_key.to_owned(), position: index.saturating_add(1) };
            return Err(self.bound.error_at(row, &ColumnRole::Position, cause));
        }
        if self.has_moved || (!self.resembles(row, index) && self.resembles_an_unclaimed_record(row)) {
            return Err(self.unsure_position(row));
        }
        self.claim(row, index, Some(index))
    }

    fn add(&mut self, row: &'row SheetRow) -> Result<(), SheetError> {
        if self.has_moved && self.resembles_an_unclaimed_record(row) {
            return Err(self.unsure_position(row));
        }
        self.matched.push(MatchedRow { row, target: Target::New, is_displaced: false });
        Ok(())
    }

    fn claim(&mut self, row: &'row SheetRow, index: usize, position: Option<usize>) -> Result<(), SheetError> {
        if self.is_claimed[index] {
            return Err(self.bound.error_at(row, &ColumnRole::Owner, RowError::RepeatedChildRow));
        }
        self.is_claimed[index] = true;
        let is_displaced = position.is_some_and(|position| position != index);
        self.matched.push(MatchedRow { row, target: Target::Existing(index), is_displaced });
        Ok(())
    }

    fn unsure_position(&self, row: &SheetRow) -> SheetError {
        self.bound.error_at(row, &ColumnRole::Position, RowError::UnsurePosition { key: self.owner_key.to_owned() })
    }

    /// The index, from 0, that the row's position gives.
    fn position_of(&self, row: &SheetRow) -> Result<Option<usize>, SheetError> {
        match self.bound.cell(row, &ColumnRole::Position) {
            Some(cell) if !cell.is_blank() => {
                let index = cell.row_index().map_err(|error| self.bound.error_at(row, &ColumnRole::Position, error))?;
                Ok(Some(index))
            }
            _ => Ok(None),
        }
    }

    fn has_name(&self, row: &SheetRow) -> bool {
        self.identifying.first().is_some_and(|column| self.bound.is_filled(row, &column.role))
    }

    fn records_named_by(&self, row: &SheetRow) -> Result<Vec<usize>, SheetError> {
        let mut named = Vec::new();
        // A cell can be an error against one record and not another, as an ambiguous number is.
        let mut last_error = None;
        for index in 0..self.records.len() {
            match self.agrees(row, index, &self.identifying) {
                Ok(true) => named.push(index),
                Ok(false) => {}
                Err(error) => last_error = Some(error),
            }
        }
        match last_error {
            Some(error) if named.is_empty() => Err(error),
            _ => Ok(named),
        }
    }

    /// Whether the row has the record's name, or if it gives no name, all else that identifies the record.
    fn resembles(&self, row: &SheetRow, index: usize) -> bool {
        let columns = if self.has_name(row) { &self.identifying[..1] } else { &self.identifying[..] };
        self.agrees(row, index, columns).unwrap_or(false)
    }

    fn resembles_an_unclaimed_record(&self, row: &SheetRow) -> bool {
        (0..self.records.len()).any(|index| !self.is_claimed[index] && self.resembles(row, index))
    }

    /// Whether there is a record at `index`, and the row's cells in `columns` say what it does.
    fn agrees(&self, row: &SheetRow, index: usize, columns: &[&SheetColumn]) -> Result<bool, SheetError> {
        let Some(record) = self.records.get(index) else { return Ok(false) };
        for column in columns {
            let has_default = column.field.as_ref().is_some_and(|field| field.default().is_some());
            let says_something = has_default || self.bound.is_filled(row, &column.role);
            if says_something && edit_in(column, self.bound, row, record, self.renames)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn are_duplicates(&self, indices: &[usize]) -> bool {
        let identity_at = |index: usize| row_identity(&self.records[index]);
        indices.array_windows().all(|&[one, next]| identity_at(one) == identity_at(next))
    }
}
