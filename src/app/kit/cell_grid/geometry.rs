//! Where the cells are in one frame.

use std::ops::Range;

use eframe::egui::{Pos2, Rangef, Rect, Vec2, vec2};

use super::model::{GridPlace, GridTarget};

pub(super) const CELL_HEIGHT: f32 = 26.0;
pub(super) const HEADING_HEIGHT: f32 = 28.0;
/// After the last row and the last column, so that a scroll bar need not lie over them.
const ROOM_FOR_SCROLL_BAR: f32 = 14.0;

#[derive(Clone)]
pub(super) struct Geometry {
    pub whole: Rect,
    /// The width of the row numbers.
    pub gutter: f32,
    /// Each column's left edge and then the last one's right edge, from the grid's left and before any scrolling.
    edges: Vec<f32>,
    row_count: usize,
    pub scroll: Vec2,
}

impl Geometry {
    pub fn new(whole: Rect, gutter: f32, widths: impl Iterator<Item = f32>, row_count: usize) -> Self {
        let mut edges = vec![gutter];
        let mut edge = gutter;
        for width in widths {
            edge += width;
            edges.push(edge);
        }
        Self { whole, gutter, edges, row_count, scroll: Vec2::ZERO }
    }

    pub fn column_count(&self) -> usize {
        self.edges.len() - 1
    }

    pub fn headings(&self) -> Rect {
        self.whole.with_max_y(self.whole.top() + HEADING_HEIGHT)
    }

    pub fn body(&self) -> Rect {
        self.whole.with_min_y(self.whole.top() + HEADING_HEIGHT)
    }

    pub fn content_size(&self) -> Vec2 {
        vec2(self.edges[self.column_count()], self.row_count as f32 * CELL_HEIGHT) + Vec2::splat(ROOM_FOR_SCROLL_BAR)
    }

    fn frozen_width(&self) -> f32 {
        self.edges[self.column_count().min(1)]
    }

    pub fn frozen_edge(&self) -> f32 {
        self.whole.left() + self.frozen_width()
    }

    pub fn gutter_range(&self) -> Rangef {
        Rangef::new(self.whole.left(), self.whole.left() + self.gutter)
    }

    pub fn x_range(&self, column: usize) -> Rangef {
        let left = if column == 0 { self.whole.left() } else { self.whole.left() - self.scroll.x };
        Rangef::new(left + self.edges[column], left + self.edges[column + 1])
    }

    /// The part of a column that is in sight.
    pub fn x_range_in_sight(&self, column: usize) -> Option<Rangef> {
        let least = if column == 0 { self.whole.left() } else { self.frozen_edge() };
        let range = self.x_range(column);
        let in_sight = Rangef::new(range.min.max(least), range.max.min(self.whole.right()));
        if in_sight.span() > 0.0 { Some(in_sight) } else { None }
    }

    pub fn columns_in_sight(&self) -> impl Iterator<Item = (usize, Rangef)> {
        (0..self.column_count()).filter_map(|column| Some((column, self.x_range_in_sight(column)?)))
    }

    pub fn y_range(&self, row: usize) -> Rangef {
        // Far down a long table, an `f32` no longer holds a row's place to the pixel.
        let below_top = row as f64 * f64::from(CELL_HEIGHT) - f64::from(self.scroll.y);
        let top = self.body().top() + below_top as f32;
        Rangef::new(top, top + CELL_HEIGHT)
    }

    pub fn rows_in_sight(&self) -> Range<usize> {
        let first = (self.scroll.y / CELL_HEIGHT) as usize;
        let last = ((self.scroll.y + self.body().height()) / CELL_HEIGHT) as usize;
        first.min(self.row_count)..self.row_count.min(last + 1)
    }

    pub fn rows_in_a_page(&self) -> usize {
        ((self.body().height() / CELL_HEIGHT) as usize).saturating_sub(1).max(1)
    }

    pub fn cell_rect(&self, place: GridPlace) -> Rect {
        Rect::from_x_y_ranges(self.x_range(place.column), self.y_range(place.row))
    }

    /// The cell at `point`, or the nearest to it. There must be one.
    pub fn nearest_cell(&self, point: Pos2) -> GridPlace {
        let row = ((point.y - self.body().top() + self.scroll.y) / CELL_HEIGHT) as usize;
        let scrolled = if point.x < self.frozen_edge() { 0.0 } else { self.scroll.x };
        let from_left = point.x - self.whole.left() + scrolled;
        let column = self.edges[1..].partition_point(|&edge| edge <= from_left);
        GridPlace { row: row.min(self.row_count - 1), column: column.min(self.column_count() - 1) }
    }

    /// `None` in the corner, and past the last row or column.
    pub fn target_at(&self, point: Pos2) -> Option<GridTarget> {
        let place = self.nearest_cell(point);
        let is_in_row = self.body().contains(point) && self.y_range(place.row).contains(point.y);
        let is_in_column = self.x_range(place.column).contains(point.x);
        if is_in_row && is_in_column {
            Some(GridTarget::Cell(place))
        } else if is_in_row && self.gutter_range().contains(point.x) {
            Some(GridTarget::Row(place.row))
        } else if is_in_column && self.headings().contains(point) {
            Some(GridTarget::Column(place.column))
        } else {
            None
        }
    }

    /// Scrolls by the least that brings a cell wholly into sight.
    pub fn reveal(&mut self, place: GridPlace) {
        let room = self.body().size() - Vec2::splat(ROOM_FOR_SCROLL_BAR);
        let top = place.row as f32 * CELL_HEIGHT;
        self.scroll.y = self.scroll.y.max(top + CELL_HEIGHT - room.y).min(top);
        if (1..self.column_count()).contains(&place.column) {
            let for_right_edge = self.edges[place.column + 1] - room.x;
            let for_left_edge = self.edges[place.column] - self.frozen_width();
            self.scroll.x = self.scroll.x.max(for_right_edge).min(for_left_edge);
        }
    }

    pub fn keep_scroll_within_content(&mut self) {
        let most = (self.content_size() - self.body().size()).max(Vec2::ZERO);
        self.scroll = self.scroll.clamp(Vec2::ZERO, most);
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;

    use super::*;

    fn long_and_wide() -> Geometry {
        let whole = Rect::from_min_size(pos2(60.0, 100.0), vec2(500.0, 400.0));
        Geometry::new(whole, 40.0, [150.0; 30].into_iter(), 250_000)
    }

    #[test]
    fn a_revealed_cell_is_wholly_in_sight_and_is_found_under_the_pointer() {
        let mut geometry = long_and_wide();
        for (row, column) in [(249_999, 29), (0, 1), (1234, 0), (1230, 7), (100_000, 6)] {
            let place = GridPlace { row, column };
            geometry.reveal(place);
            geometry.keep_scroll_within_content();
            let rect = geometry.cell_rect(place);
            assert!(geometry.body().contains_rect(rect), "{place:?}");
            assert_eq!(geometry.x_range_in_sight(column), Some(rect.x_range()));
            assert_eq!(geometry.target_at(rect.center()), Some(GridTarget::Cell(place)));
        }
    }

    #[test]
    fn only_what_is_in_sight_is_laid_out_and_the_first_column_always_is() {
        let mut geometry = long_and_wide();
        geometry.reveal(GridPlace { row: 100_000, column: 20 });
        let columns: Vec<_> = geometry.columns_in_sight().map(|(column, _)| column).collect();
        assert_eq!(columns, [0, 19, 20, 21]);
        assert!(geometry.rows_in_sight().contains(&100_000) && geometry.rows_in_sight().len() <= 16);
    }
}
