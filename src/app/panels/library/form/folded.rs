//! A table that is too wide for its card. Each row is folded into several lines, and each input has its own caption.

use eframe::egui::{Align, Align2, Layout, Rect, Sense, Ui, UiBuilder, Vec2, vec2};

use super::DefinitionForm;
use super::cells::{Cell, cells_of};
use super::tables::{ROW_BUTTONS_WIDTH, Rows};
use crate::app::kit;
use crate::app::kit::theme::{CONTROL_HEIGHT, SMALL_GAP, small_font};
use crate::app::view::View;

const GUTTER: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 18.0;
const LINE_HEIGHT: f32 = CAPTION_HEIGHT + CONTROL_HEIGHT + SMALL_GAP;

/// How the cells of a row are dealt into lines.
struct Fold {
    cells_in_a_line: usize,
    line_count: usize,
    cell_width: f32,
}

impl Fold {
    fn new(cell_count: usize, least_width: f32, room: f32) -> Self {
        let most_that_fit = ((room + GUTTER) / (least_width + GUTTER)) as usize;
        let line_count = cell_count.div_ceil(most_that_fit.max(1)).max(1);
        // The lines are made as even as they can be.
        let cells_in_a_line = cell_count.div_ceil(line_count).max(1);
        Self { cells_in_a_line, line_count, cell_width: (room + GUTTER) / cells_in_a_line as f32 - GUTTER }
    }

    /// From the row's corner to a cell's.
    fn offset(&self, cell: usize) -> Vec2 {
        let line = cell / self.cells_in_a_line;
        let place = cell % self.cells_in_a_line;
        vec2(place as f32 * (self.cell_width + GUTTER), line as f32 * LINE_HEIGHT)
    }
}

impl DefinitionForm<'_> {
    /// Says what is wrong with text that makes no value yet.
    pub(super) fn folded_rows(&self, ui: &mut Ui, view: &mut View<'_>, rows: &Rows<'_>) -> Option<String> {
        let mut least_width = rows.widths.iter().copied().fold(0.0, f32::max);
        for cell in cells_of(&rows.list.at_row(0), rows.schema) {
            least_width = least_width.max(kit::text_width(ui, &cell.heading(), small_font()).ceil());
        }
        let fold = Fold::new(rows.widths.len(), least_width, ui.available_width() - ROW_BUTTONS_WIDTH - GUTTER);
        let height = fold.line_count as f32 * LINE_HEIGHT;
        // A row just out of sight is laid out too, so that Tab can reach it.
        let in_reach = ui.clip_rect().expand(height);

        let mut problem = None;
        for index in 0..rows.count {
            ui.separator();
            let (_, row) = ui.allocate_space(vec2(ui.available_width(), height));
            let mut row_ui = ui.new_child(UiBuilder::new().id_salt(index).max_rect(row));
            if !in_reach.intersects(row) {
                continue;
            }
            for (place, cell) in cells_of(&rows.list.at_row(index), rows.schema).iter().enumerate() {
                let caption = Rect::from_min_size(row.min + fold.offset(place), vec2(fold.cell_width, CAPTION_HEIGHT));
                show_caption(&mut row_ui, cell, caption);
                let input = Rect::from_min_size(caption.left_bottom(), vec2(fold.cell_width, CONTROL_HEIGHT));
                problem = self.cell(&mut line_in(&mut row_ui, input), view, cell).or(problem);
            }
            let corner = row.right_top() + vec2(-ROW_BUTTONS_WIDTH, CAPTION_HEIGHT);
            let buttons = Rect::from_min_size(corner, vec2(ROW_BUTTONS_WIDTH, CONTROL_HEIGHT));
            self.row_buttons(&mut line_in(&mut row_ui, buttons), view, rows, index);
        }
        problem
    }
}

fn line_in(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
}

fn show_caption(ui: &mut Ui, cell: &Cell<'_>, rect: Rect) {
    kit::paint_line(ui, rect, Align2::LEFT_TOP, &cell.heading(), small_font(), kit::palette(ui).weak);
    let response = ui.allocate_rect(rect, Sense::hover());
    kit::describe(&response, &cell.heading());
    response.on_hover_text(cell.help());
}
