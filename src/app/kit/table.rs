//! Tables with fixed row heights. Only the rows in view are laid out.

use eframe::egui::{
    Align, Align2, Color32, Label, Layout, Rect, Response, RichText, Sense, Stroke, Ui, UiBuilder, WidgetText, vec2,
};

use super::theme::{ROW_HEIGHT, palette, small_font};
use super::{Icon, describe, paint_choice, paint_line, square};

pub(crate) struct Column {
    heading: String,
    share: f32,
    is_numeric: bool,
}

/// `share` is the column's part of the width, against the others' shares.
pub(crate) fn text_column(heading: impl Into<String>, share: f32) -> Column {
    Column { heading: heading.into(), share, is_numeric: false }
}

pub(crate) fn number_column(heading: impl Into<String>, share: f32) -> Column {
    Column { heading: heading.into(), share, is_numeric: true }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Sort {
    pub column: usize,
    pub is_descending: bool,
}

/// One row, filled cell by cell from the left.
pub(crate) struct Row<'a> {
    pub ui: &'a mut Ui,
    pub index: usize,
    rect: Rect,
    cells: std::slice::Iter<'a, (f32, f32, bool)>,
}

impl Row<'_> {
    pub fn cell<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        let &(left, right, is_numeric) = self.cells.next().unwrap_or(&(0.0, 0.0, false));
        let rect = Rect::from_x_y_ranges(left..=right, self.rect.y_range());
        let layout =
            if is_numeric { Layout::right_to_left(Align::Center) } else { Layout::left_to_right(Align::Center) };
        let mut ui =
            self.ui.new_child(UiBuilder::new().id_salt((self.index, self.cells.len())).max_rect(rect).layout(layout));
        ui.set_clip_rect(rect.expand(2.0).intersect(ui.clip_rect()));
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
        content(&mut ui)
    }

    pub fn text(&mut self, text: impl Into<WidgetText>) -> Response {
        self.cell(|ui| ui.add(Label::new(text)))
    }

    pub fn weak(&mut self, text: impl Into<String>) -> Response {
        self.text(RichText::new(text).weak())
    }

    /// Call it before the cells.
    pub fn fill(&self, colour: Color32) {
        self.ui.painter().rect_filled(self.rect.expand2(vec2(4.0, 0.0)), 4, colour);
    }
}

pub(crate) fn table(ui: &mut Ui, columns: &[Column], rows: usize, row: impl FnMut(&mut Row<'_>)) {
    sortable_table(ui, columns, None, rows, row);
}

/// A click on a heading changes `sort`, and the caller orders the rows by it.
pub(crate) fn sortable_table(
    ui: &mut Ui,
    columns: &[Column],
    mut sort: Option<&mut Sort>,
    rows: usize,
    mut row: impl FnMut(&mut Row<'_>),
) {
    const GUTTER: f32 = 8.0;
    let (whole, own) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT * (rows + 1) as f32), Sense::hover());
    let unit = (whole.width() + GUTTER) / columns.iter().map(|column| column.share).sum::<f32>();
    let mut left = whole.left();
    let cells: Vec<_> = columns
        .iter()
        .map(|column| {
            (
                left,
                {
                    left += column.share * unit;
                    left - GUTTER
                },
                column.is_numeric,
            )
        })
        .collect();
    let row_rect = |index: usize| {
        Rect::from_min_size(whole.min + vec2(0.0, ROW_HEIGHT * index as f32), vec2(whole.width(), ROW_HEIGHT))
    };
    let colours = palette(ui);
    for (index, (column, &(left, right, is_numeric))) in columns.iter().zip(&cells).enumerate() {
        let rect = Rect::from_x_y_ranges(left..=right, row_rect(0).y_range());
        let response =
            ui.interact(rect, own.id.with(index), if sort.is_some() { Sense::click() } else { Sense::hover() });
        match sort.as_deref_mut() {
            Some(sort) if response.clicked() => {
                *sort = Sort {
                    column: index,
                    is_descending: if sort.column == index { !sort.is_descending } else { is_numeric },
                }
            }
            Some(_) => paint_choice(ui, &response, false, &format!("Sort by {}", column.heading)),
            None => describe(&response, &column.heading),
        }
        let align = if is_numeric { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
        let taken = paint_line(ui, rect, align, &column.heading, small_font(), colours.weak);
        if let Some(sort) = sort.as_deref().filter(|sort| sort.column == index) {
            let beside =
                if is_numeric { taken.left_center() - vec2(8.0, 0.0) } else { taken.right_center() + vec2(8.0, 0.0) };
            (if sort.is_descending { Icon::DOWN } else { Icon::UP }).paint(
                ui.painter(),
                square(beside, 13.0),
                colours.accent,
            );
        }
    }
    let row_at = |y: f32| ((y - whole.top()) / ROW_HEIGHT) as usize;
    let mut body = ui.new_child(UiBuilder::new().id_salt(own.id).max_rect(whole));
    // A row beyond each edge is laid out too, so that Tab can reach it and scroll to it.
    for index in row_at(ui.clip_rect().top()).saturating_sub(2)..rows.min(row_at(ui.clip_rect().bottom()) + 1) {
        let rect = row_rect(index + 1);
        ui.painter().hline(
            rect.x_range(),
            rect.top(),
            Stroke::new(1.0, if index == 0 { colours.hover } else { colours.line.gamma_multiply(0.6) }),
        );
        row(&mut Row { ui: &mut body, index, rect, cells: cells.iter() });
    }
}
