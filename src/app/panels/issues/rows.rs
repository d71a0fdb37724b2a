//! The issues that pass the filter, one to a row.

use eframe::egui::{Rect, Ui, vec2};

use super::line::IssueLine;
use crate::app::kit::theme::{ROW_HEIGHT, TEXT_INSET};
use crate::app::kit::{self, List, ListResponse};
use crate::app::widgets::links::tone_of;
use crate::core::index::issue::Issue;
use crate::core::snapshot::Snapshot;

/// The list's share of the drawer.
pub(super) const SHARE_OF_WIDTH: f32 = 0.5;
/// The severity's mark stands in the middle of a column of this width.
const MARK_COLUMN_WIDTH: f32 = 28.0;

pub(super) struct IssueRows<'a> {
    pub snapshot: &'a Snapshot,
    /// For each row, its issue's index in the snapshot. There is at least one.
    pub indices: &'a [usize],
}

impl<'a> IssueRows<'a> {
    pub fn issue_in(&self, row: usize) -> &'a Issue {
        &self.snapshot.issues()[self.indices[row]]
    }

    /// After the last row comes the first.
    pub fn row_after(&self, row: usize) -> usize {
        (row + 1) % self.indices.len()
    }

    /// Finds an issue of an earlier snapshot again, though a save may have moved it to another line. When it has been
    /// mended, the one after it takes its place.
    pub fn row_for(&self, earlier: &Issue) -> usize {
        let issues = self.snapshot.issues();
        let rows_before = self.indices.partition_point(|&index| issues[index].in_order(earlier).is_lt());
        let row_at_its_place = rows_before.min(self.indices.len() - 1);

        let same_rows = (0..self.indices.len()).filter(|&row| is_same(earlier, self.issue_in(row)));
        let nearest = same_rows.min_by_key(|row| row.abs_diff(row_at_its_place));
        nearest.unwrap_or(row_at_its_place)
    }

    pub fn show(&self, ui: &mut Ui, selected_row: usize, reveal: bool) -> ListResponse {
        let list = List {
            label: "Issue list",
            rows: self.indices.len(),
            row_height: ROW_HEIGHT,
            selected: Some(selected_row),
            reveal,
            takes_arrows: false,
        };
        list.show(ui, |row| self.line_in(row).label(), |ui, row, rect| self.paint_row(ui, row, rect))
    }

    fn line_in(&self, row: usize) -> IssueLine {
        IssueLine::of(self.snapshot, self.issue_in(row))
    }

    fn paint_row(&self, ui: &Ui, row: usize, rect: Rect) {
        kit::paint_tone(ui, rect.left_center() + vec2(MARK_COLUMN_WIDTH / 2.0, 0.0), tone_of(self.issue_in(row)));
        let text = rect.with_min_x(rect.left() + MARK_COLUMN_WIDTH).with_max_x(rect.right() - TEXT_INSET);
        self.line_in(row).paint(ui, text);
    }
}

/// Whether two issues, perhaps of different snapshots, say the same of the same definition.
pub(super) fn is_same(one: &Issue, other: &Issue) -> bool {
    one.key == other.key && one.diagnostic.says_the_same_as(&other.diagnostic)
}
