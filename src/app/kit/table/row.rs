//! One row of a table, as its owner fills it: for the screen, or for the clipboard.

use eframe::egui::epaint::TextShape;
use eframe::egui::{
    Align, Color32, Label, Layout, Rangef, Rect, Response, RichText, Sense, TextWrapMode, Ui, UiBuilder, Vec2,
    WidgetText, vec2,
};

use super::column::TableColumn;
use super::painted::PaintMark;
use crate::app::kit::theme::SMALL_RADIUS;

/// How far a cell may paint beyond its edges, as a focus ring does.
const CELL_OVERHANG: f32 = 2.0;
/// How far a row's tint reaches beyond the table's sides.
const TINT_OVERHANG: Vec2 = vec2(4.0, 0.0);

/// What the table wants to learn from the cells.
pub(super) enum CellRecord<'a> {
    /// The widest cell of each column so far.
    Widths(&'a mut [f32]),
    /// The text of each cell of this row.
    Texts(&'a mut Vec<String>),
}

/// One row, filled cell by cell from the left.
pub(crate) struct TableRow<'a> {
    pub ui: &'a mut Ui,
    pub index: usize,
    rect: Rect,
    columns: &'a [TableColumn],
    x_ranges: &'a [Option<Rangef>],
    next_column: usize,
    record: CellRecord<'a>,
}

impl<'a> TableRow<'a> {
    pub(super) fn new(
        ui: &'a mut Ui,
        index: usize,
        rect: Rect,
        columns: &'a [TableColumn],
        x_ranges: &'a [Option<Rangef>],
        record: CellRecord<'a>,
    ) -> Self {
        Self { ui, index, rect, columns, x_ranges, next_column: 0, record }
    }

    /// A cell of any widgets. It is copied as the text that they show.
    pub fn cell<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        let column = self.next_column;
        self.next_column += 1;
        let is_numeric = self.columns.get(column).is_some_and(|column| column.is_numeric);
        let mut ui = self.cell_ui(column, is_numeric);
        let mark = PaintMark::now(&ui);
        let outcome = content(&mut ui);
        let texts = mark.texts_since(&ui);

        match &mut self.record {
            CellRecord::Widths(widest_cells) => {
                if let Some(widest) = widest_cells.get_mut(column) {
                    let indent = if is_numeric { 0.0 } else { indent_of(&texts, &ui) };
                    *widest = widest.max((indent + uncut_width(&texts, &ui)).ceil());
                }
            }
            CellRecord::Texts(copied) => {
                let pieces: Vec<_> = texts.iter().map(|text| text.galley.text()).collect();
                copied.push(pieces.join(" "));
            }
        }
        outcome
    }

    /// A cell that is copied as `text`, whatever it shows. In a long table it is also much quicker to copy.
    pub fn cell_copied_as(&mut self, text: &str, content: impl FnOnce(&mut Ui)) {
        if !self.copy(text) {
            self.cell(content);
        }
    }

    pub fn text(&mut self, text: impl Into<WidgetText>) -> Response {
        let text = text.into();
        if self.copy(text.text()) || self.skip_if_out_of_sight() {
            // A response with no area, which is never hovered or clicked.
            return self.ui.interact(
                Rect::ZERO,
                self.ui.scope_id().with((self.index, self.next_column)),
                Sense::hover(),
            );
        }
        self.cell(|ui| ui.add(Label::new(text)))
    }

    pub fn weak(&mut self, text: impl Into<String>) -> Response {
        self.text(RichText::new(text).weak())
    }

    /// Call it before the cells, or it will paint over them.
    pub fn fill(&self, colour: Color32) {
        self.ui.painter().rect_filled(self.rect.expand2(TINT_OVERHANG), SMALL_RADIUS, colour);
    }

    /// Takes `text` for the next cell if the row is being copied, and says whether it is.
    fn copy(&mut self, text: &str) -> bool {
        let CellRecord::Texts(copied) = &mut self.record else { return false };
        copied.push(text.to_owned());
        self.next_column += 1;
        true
    }

    /// Passes over the next cell if its column is paged out of sight, and says whether it is.
    fn skip_if_out_of_sight(&mut self) -> bool {
        let is_out_of_sight = self.x_ranges.get(self.next_column) == Some(&None);
        if is_out_of_sight {
            self.next_column += 1;
        }
        is_out_of_sight
    }

    /// A cell that is paged out of sight, or is beyond the last column, is invisible.
    fn cell_ui(&mut self, column: usize, is_numeric: bool) -> Ui {
        let x_range = self.x_ranges.get(column).copied().flatten();
        let rect = Rect::from_x_y_ranges(x_range.unwrap_or(self.rect.x_range()), self.rect.y_range());
        let layout =
            if is_numeric { Layout::right_to_left(Align::Center) } else { Layout::left_to_right(Align::Center) };
        let mut builder = UiBuilder::new().id_salt((self.index, column)).max_rect(rect).layout(layout);
        if x_range.is_none() {
            builder = builder.invisible();
        }
        let mut ui = self.ui.new_child(builder);
        ui.set_clip_rect(rect.expand(CELL_OVERHANG).intersect(ui.clip_rect()));
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        ui
    }
}

/// The room that a swatch or a check box takes before a cell's text.
fn indent_of(texts: &[TextShape], cell: &Ui) -> f32 {
    texts.first().map_or(0.0, |first| first.pos.x - cell.max_rect().left())
}

/// The width of `texts` side by side, were none cut short.
fn uncut_width(texts: &[TextShape], cell: &Ui) -> f32 {
    let gaps = texts.len().saturating_sub(1) as f32 * cell.spacing().item_spacing.x;
    let widths: f32 = texts.iter().map(|text| text.galley.intrinsic_size().x).sum();
    widths + gaps
}
