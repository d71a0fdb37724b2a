//! Shares a table's width among its columns.

use std::ops::Range;

use eframe::egui::Rangef;

use super::column::TableColumn;

/// The space between columns.
const GUTTER: f32 = 10.0;
/// Text is never cut to less than this, so that a name can still be told from its neighbours.
const LEAST_CUT_TEXT: f32 = 110.0;
/// What a cell gets beyond the width of its text, so that rounding never cuts it.
const SLACK: f32 = 1.0;
/// Enough to find a width to well under a pixel.
const HALVINGS: usize = 24;

/// The width that something can do with, and the one at which none of it is cut or folded.
#[derive(Debug, Clone, Copy)]
pub(super) struct Need {
    pub least: f32,
    pub full: f32,
}

pub(super) struct ColumnNeeds {
    need: Need,
    share: f32,
}

impl ColumnNeeds {
    pub fn of_all(columns: &[TableColumn], headings: &[Need], widest_cells: &[f32]) -> Vec<Self> {
        let mut all = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let cell = widest_cells[index] + SLACK;
            let least_cell = if column.is_numeric { cell } else { cell.min(LEAST_CUT_TEXT) };
            let least = least_cell.max(headings[index].least).max(column.least_width);
            let full = cell.max(headings[index].full).max(least);
            all.push(Self { need: Need { least, full }, share: column.share });
        }
        all
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Placement {
    /// For each column. One that is paged out of sight has none.
    widths: Vec<Option<f32>>,
    /// The columns that are in sight beside the first.
    pub page: Range<usize>,
}

impl Placement {
    /// All the columns, even if they need more than `room`.
    pub fn whole(columns: &[ColumnNeeds], room: f32) -> Self {
        Self::of_page(columns, room, 1..columns.len())
    }

    /// The first column, and as many as fit beside it from `first_paged` on.
    pub fn paged(columns: &[ColumnNeeds], room: f32, first_paged: usize) -> Self {
        if columns.len() <= 2 {
            return Self::whole(columns, room);
        }
        let fits = |page: Range<usize>| {
            let beside: f32 = columns[page].iter().map(|column| GUTTER + column.need.least).sum();
            columns[0].need.least + beside <= room
        };
        let mut start = first_paged.clamp(1, columns.len() - 1);
        let mut end = start + 1;
        while end < columns.len() && fits(start..end + 1) {
            end += 1;
        }
        // The last page is filled up from those before it.
        while end == columns.len() && start > 1 && fits(start - 1..end) {
            start -= 1;
        }
        Self::of_page(columns, room, start..end)
    }

    fn of_page(columns: &[ColumnNeeds], room: f32, page: Range<usize>) -> Self {
        let in_sight: Vec<_> = (0..columns.len()).filter(|index| *index == 0 || page.contains(index)).collect();
        let sharing: Vec<_> = in_sight.iter().map(|&index| &columns[index]).collect();
        let mut widths = vec![None; columns.len()];
        for (&index, width) in in_sight.iter().zip(share_out(&sharing, room - GUTTER * page.len() as f32)) {
            widths[index] = Some(width);
        }
        Self { widths, page }
    }

    pub fn column_count(&self) -> usize {
        self.widths.len()
    }

    pub fn width(&self) -> f32 {
        let with_gutters: f32 = self.widths.iter().flatten().map(|width| width + GUTTER).sum();
        with_gutters - GUTTER
    }

    pub fn x_ranges(&self, table_left: f32) -> Vec<Option<Rangef>> {
        let mut ranges = Vec::new();
        let mut left = table_left;
        for width in &self.widths {
            ranges.push(width.map(|width| Rangef::new(left, left + width)));
            if let Some(width) = width {
                left += width + GUTTER;
            }
        }
        ranges
    }
}

/// Widths that add up to `room`, and follow the shares as far as the needs allow.
fn share_out(columns: &[&ColumnNeeds], room: f32) -> Vec<f32> {
    let all_in_full: f32 = columns.iter().map(|column| column.need.full).sum();
    let width_of = |column: &ColumnNeeds, per_share: f32| {
        let by_share = column.share * per_share;
        let Need { least, full } = column.need;
        if all_in_full <= room { by_share.max(full) } else { by_share.clamp(least, full) }
    };
    let least_share = columns.iter().map(|column| column.share).fold(1.0, f32::min);
    let mut fitting = 0.0;
    let mut too_wide = room.max(0.0) / least_share.max(f32::EPSILON);
    for _ in 0..HALVINGS {
        let middle = f32::midpoint(fitting, too_wide);
        let total: f32 = columns.iter().map(|column| width_of(column, middle)).sum();
        if total <= room {
            fitting = middle;
        } else {
            too_wide = middle;
        }
    }
    columns.iter().map(|column| width_of(column, fitting).floor().max(column.need.least)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(full: f32) -> ColumnNeeds {
        ColumnNeeds { need: Need { least: LEAST_CUT_TEXT, full }, share: 3.0 }
    }

    fn number(width: f32) -> ColumnNeeds {
        ColumnNeeds { need: Need { least: width, full: width }, share: 1.0 }
    }

    #[test]
    fn a_number_takes_its_width_from_the_text_beside_it() {
        let placement = Placement::paged(&[name(500.0), number(150.0), number(40.0)], 400.5, 0);
        assert_eq!(placement.widths, [Some(190.0), Some(150.0), Some(40.0)]);
    }

    #[test]
    fn with_room_to_spare_the_shares_decide() {
        let placement = Placement::paged(&[name(120.0), number(40.0)], 411.0, 0);
        assert_eq!(placement.widths, [Some(300.0), Some(100.0)]);
    }

    #[test]
    fn columns_with_no_room_are_paged_whole_and_the_first_stays() {
        let columns = [name(110.0), number(90.0), number(90.0), number(90.0), number(90.0)];
        assert_eq!(Placement::paged(&columns, 320.0, 0).page, 1..3);
        let last_page = Placement::paged(&columns, 320.0, 4);
        assert_eq!(last_page.page, 3..5);
        assert!(last_page.widths[0].is_some() && last_page.width() <= 320.0);
        assert_eq!(Placement::paged(&columns, 600.0, 4).page, 1..5);
    }
}
