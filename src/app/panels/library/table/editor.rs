//! The cell that is being edited. It is typed in with the form's input and the one draft, or picked from a list.

use eframe::egui::{Id, Popup, Ui};

use super::choices::{Choosing, Outcome};
use super::content::place_of;
use crate::app::command::Command;
use crate::app::draft::input_id;
use crate::app::kit::{self, CellGrid, CellTyping, Tone};
use crate::app::panels::library::input::FieldInput;
use crate::app::refusal;
use crate::app::view::View;
use crate::app::widgets::field;
use crate::core::edit::intent::Intent;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::table::column::{CellId, ColumnId};
use crate::core::table::layout::Position;
use crate::core::table::state::Table;

const LEAST_TEXT_WIDTH: f32 = 180.0;
const LEAST_IMAGE_WIDTH: f32 = 300.0;

pub(super) struct Editor {
    cell: CellId,
    way: Way,
}

enum Way {
    Typing { input: Id, typing: CellTyping },
    Choosing(Choosing),
}

impl Editor {
    /// `None` for a cell that needs no input: a tick box is turned at once, and a list of rows opens its form.
    pub fn open(ui: &Ui, view: &mut View<'_>, table: &Table, position: Position, typing: CellTyping) -> Option<Self> {
        let column = &table.layout().columns[position.column];
        let reader = table.reader(position.row);
        let at = reader.definition().at;
        let is_for_the_form = reader.definition().is_broken()
            || column.id == ColumnId::Owner
            || column.field.as_ref().is_some_and(|field| field.ty.row_schema().is_some());
        if is_for_the_form {
            match typing {
                CellTyping::Within => view.reveal(at),
                CellTyping::Over => tell(view, "This is edited in the form. Enter opens it."),
            }
            return None;
        }
        let (Some(field), Some(path)) = (&column.field, reader.path(&column.id)) else {
            tell(view, "This cell is worked out from the composition, so it cannot be typed in.");
            return None;
        };
        let way = match field.ty {
            Type::Bool => {
                if typing == CellTyping::Within {
                    view.edit(Intent::Set { at, path, value: Value::Bool(!reader.value(&column.id).is_true()) });
                }
                return None;
            }
            Type::Variant(_) | Type::Text(TextKind::Reference(_)) => Way::Choosing(Choosing::new(ui)),
            _ => {
                let input = input_id(&view.handles.spot(at, &path));
                kit::begin_typing(ui, input, typing);
                Way::Typing { input, typing }
            }
        };
        Some(Self { cell: table.layout().cell(position), way })
    }

    /// `None` unless the keyboard is in the cell's own input.
    pub fn typing(&self, ui: &Ui) -> Option<CellTyping> {
        match self.way {
            Way::Typing { input, typing } if ui.memory(|memory| memory.has_focus(input)) => Some(typing),
            _ => None,
        }
    }

    /// `None` if its cell has gone.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, table: &Table, grid: &CellGrid) -> Option<Outcome> {
        let position = table.layout().position(&self.cell)?;
        let column = &table.layout().columns[position.column];
        let field = column.field.as_ref()?;
        let reader = table.reader(position.row);
        if reader.definition().is_broken() {
            return None;
        }
        let least_width = match field.ty {
            Type::Text(TextKind::Image) => LEAST_IMAGE_WIDTH,
            Type::Text(_) | Type::List(_) => LEAST_TEXT_WIDTH,
            _ => 0.0,
        };
        let mut over = grid.over_cell(ui, place_of(position), least_width)?;
        let rect = over.max_rect();
        let input = FieldInput {
            definition: reader.definition(),
            definition_value: reader.whole(),
            field,
            path: &reader.path(&column.id)?,
            issue: reader.issues_in(&column.id).first().copied(),
            width: rect.width(),
        };
        if let Way::Choosing(choosing) = &mut self.way {
            return Some(choosing.show(ui, view, &input, grid.cell_rect(place_of(position))?));
        }
        // The buttons of an image take the focus from its input.
        let is_pressed =
            over.rect_contains_pointer(rect) && ui.input(|input| input.pointer.any_down() || input.pointer.any_click());
        let is_image = matches!(field.ty, Type::Text(TextKind::Image));
        let is_picking = is_image && Popup::is_any_open(ui.ctx());
        if self.typing(ui).is_none() && !is_pressed && !is_picking {
            return Some(Outcome::Closed);
        }
        over.painter().rect_filled(rect, 0.0, kit::palette(ui).card);
        let shown = over.horizontal_top(|ui| if is_image { input.show(ui, view) } else { as_text(ui, view, &input) });
        if let Some(problem) = shown.inner {
            kit::problem_bubble(&shown.response, &problem);
        }
        Some(Outcome::Open)
    }
}

/// A cell has room for one line, so a list is typed here even if the form would pick its values. It says what is
/// wrong with text that makes no value yet.
fn as_text(ui: &mut Ui, view: &mut View<'_>, input: &FieldInput<'_>) -> Option<String> {
    let problem = field::typed(ui, view, input.definition, input.path, input.shown(), input.width).problem?;
    Some(refusal::of_draft(view.snapshot, &problem))
}

fn tell(view: &mut View<'_>, note: &str) {
    view.send(Command::Tell(Tone::Note, note.to_owned()));
}
