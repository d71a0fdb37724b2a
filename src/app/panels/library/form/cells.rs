//! The cells of a row in a form's table, and the width that each column needs to show all of its numbers.

use std::cmp::Reverse;

use eframe::egui::Ui;

use super::{DefinitionForm, heading, is_table};
use crate::app::kit;
use crate::app::view::View;
use crate::app::widgets::field;
use crate::core::lab::amounts::kilograms;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Leaf, Schema, Type};
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, in_words};

const LEAST_INPUT_WIDTH: f32 = 68.0;
const LEAST_TEXT_WIDTH: f32 = 140.0;
const LEAST_MASS_WIDTH: f32 = 48.0;
/// A column's widest text is among this many of its longest.
const MOST_MEASURED: usize = 32;
const MASS_DECIMALS: usize = 2;
// The widths of a table's columns, against each other.
const MASS_SHARE: f32 = 0.7;
const NUMBER_SHARE: f32 = 1.0;
const TEXT_SHARE: f32 = 2.0;
const OTHER_SHARE: f32 = 1.2;

const MASS_HELP: &str = "What these moles weigh. To give a mass, type it among the moles, as in 25 kg.";

pub(super) struct Cell<'a> {
    pub leaf: Leaf<'a>,
    content: Content,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Input,
    /// What the leaf's moles weigh.
    Mass,
}

/// The fields of a row that fit in a cell. A list of records in it gets a table of its own.
pub(super) fn cells_of<'a>(row: &FieldPath, schema: &'a Schema) -> Vec<Cell<'a>> {
    let mut cells = Vec::new();
    for leaf in schema.leaves_below(row).into_iter().filter(|leaf| !is_table(leaf.field)) {
        cells.push(Cell { leaf: leaf.clone(), content: Content::Input });
        if leaf.field.amount_of.is_some() {
            cells.push(Cell { leaf, content: Content::Mass });
        }
    }
    cells
}

impl Cell<'_> {
    pub fn heading(&self) -> String {
        match self.content {
            Content::Input => heading(self.leaf.field),
            Content::Mass => "Mass (kg)".to_owned(),
        }
    }

    pub fn help(&self) -> &str {
        match self.content {
            Content::Input => &self.leaf.field.help,
            Content::Mass => MASS_HELP,
        }
    }

    pub fn column(&self) -> kit::TableColumn {
        let column = match self.leaf.field.ty {
            _ if self.content == Content::Mass => kit::number_column(self.heading(), MASS_SHARE),
            Type::Whole(_) | Type::Real(_) => kit::number_column(self.heading(), NUMBER_SHARE),
            Type::Text(_) => kit::text_column(self.heading(), TEXT_SHARE),
            _ => kit::text_column(self.heading(), OTHER_SHARE),
        };
        column.explained(self.help())
    }

    /// The width at which the cell shows all of `text`. Only a name may be cut short.
    fn width_for(&self, ui: &Ui, text: &str) -> f32 {
        let field = self.leaf.field;
        match field.ty {
            _ if self.content == Content::Mass => {
                kit::text_width(ui, text, kit::theme::body_font()).ceil().max(LEAST_MASS_WIDTH)
            }
            Type::Text(_) => LEAST_TEXT_WIDTH,
            Type::Variant(_) if text.is_empty() => kit::dropdown_width(ui, &capitalised(&field.absence)),
            Type::Variant(_) => kit::dropdown_width(ui, &capitalised(&in_words(text))),
            _ if text.is_empty() => kit::text_box_width(ui, &field::hint(field)).max(LEAST_INPUT_WIDTH),
            _ => kit::text_box_width(ui, text).max(LEAST_INPUT_WIDTH),
        }
    }
}

#[derive(Clone)]
struct Measured {
    revision: u64,
    widths: Vec<f32>,
}

impl DefinitionForm<'_> {
    /// Says what is wrong with text that makes no value yet.
    pub(super) fn cell(&self, ui: &mut Ui, view: &mut View<'_>, cell: &Cell<'_>) -> Option<String> {
        if cell.content == Content::Input {
            return self.input(&cell.leaf, ui.available_width()).show(ui, view);
        }
        kit::weak(ui, self.text_in(view.snapshot, cell)).on_hover_text(MASS_HELP);
        None
    }

    fn text_in(&self, snapshot: &Snapshot, cell: &Cell<'_>) -> String {
        if cell.content == Content::Input {
            return self.input(&cell.leaf, 0.0).shown();
        }
        match kilograms(snapshot, cell.leaf.field, self.value.at(&cell.leaf.path.parent())) {
            Some(mass) => kit::amount(mass, MASS_DECIMALS),
            None => kit::NO_NUMBER.to_owned(),
        }
    }

    /// The least width of each column. The widths stand still while the user types.
    pub(super) fn column_widths(&self, ui: &Ui, view: &View<'_>, list: &FieldPath, schema: &Schema) -> Vec<f32> {
        let slot = ui.make_persistent_id("column widths");
        if let Some(measured) = ui.data(|data| data.get_temp::<Measured>(slot))
            && (measured.revision == view.revision || view.draft.is_some())
        {
            return measured.widths;
        }
        let row_count = self.value.at(list).rows().len();
        let rows: Vec<_> = (0..row_count).map(|row| cells_of(&list.at_row(row), schema)).collect();
        let mut widths = Vec::new();
        for (column, first) in cells_of(&list.at_row(0), schema).iter().enumerate() {
            let mut texts: Vec<_> = rows.iter().map(|cells| self.text_in(view.snapshot, &cells[column])).collect();
            // An empty input shows a hint, which may be longer than any value.
            texts.sort_by_key(|text| (!text.is_empty(), Reverse(text.len())));
            texts.dedup();
            let needed = texts.iter().take(MOST_MEASURED).map(|text| first.width_for(ui, text));
            widths.push(needed.fold(0.0, f32::max));
        }
        ui.data_mut(|data| data.insert_temp(slot, Measured { revision: view.revision, widths: widths.clone() }));
        widths
    }
}
