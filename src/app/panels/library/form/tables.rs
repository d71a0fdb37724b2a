//! The lists of records in a form, each with a row of inputs for every record.

use eframe::egui::Ui;

use super::cells::cells_of;
use super::{DefinitionForm, is_table};
use crate::app::kit::{self, Icon, Tone};
use crate::app::view::View;
use crate::app::widgets::field;
use crate::core::edit::intent::Intent;
use crate::core::edit::templates::new_row;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Leaf, Schema};
use crate::core::schema::value::Value;

const ROW_BUTTON_SPACING: f32 = 2.0;
pub(super) const ROW_BUTTONS_WIDTH: f32 = 3.0 * (kit::ICON_BUTTON_SIDE + ROW_BUTTON_SPACING);
/// The buttons take nothing of the width that is to spare.
const ROW_BUTTONS_SHARE: f32 = 0.1;

/// The rows of one table.
pub(super) struct Rows<'a> {
    pub list: &'a FieldPath,
    pub schema: &'a Schema,
    pub count: usize,
    /// The least that each column needs.
    pub widths: Vec<f32>,
}

/// The lists of records at any depth below `record`. Each comes before the lists that its own rows hold.
pub(super) fn tables_below<'a>(record: &FieldPath, schema: &'a Schema, definition: &Value) -> Vec<Leaf<'a>> {
    let mut tables = Vec::new();
    for leaf in schema.leaves_below(record) {
        let Some(row_schema) = leaf.field.ty.row_schema() else { continue };
        tables.push(leaf.clone());
        if !row_schema.leaves().iter().any(|cell| is_table(cell.field)) {
            continue;
        }
        for row in 0..definition.at(&leaf.path).rows().len() {
            tables.extend(tables_below(&leaf.path.at_row(row), row_schema, definition));
        }
    }
    tables
}

impl DefinitionForm<'_> {
    pub(super) fn table(&self, ui: &mut Ui, view: &mut View<'_>, list: &Leaf<'_>) {
        let Some(row_schema) = list.field.ty.row_schema() else { return };
        let rows = self.value.at(&list.path).rows();
        if let Some(problem) = self.rows(ui, view, &list.path, row_schema) {
            kit::remark(ui, Tone::Error, &problem);
        }
        // The issues of a table inside a row are shown with the table that holds it.
        let is_in_a_row = list.path.innermost_row().is_some();
        self.issues_where(ui, view, |path| !is_in_a_row && path.starts_with(&list.path));
        // An id of its own keeps the keyboard's focus on the button when the new row's issues appear above it.
        let spot = view.handles.spot(self.definition.at, &list.path);
        let add = kit::with_id(ui, ("add a row", spot), |ui| ui.button("Add a row"));
        let name = if is_in_a_row { self.name_of(&list.path) } else { list.field.label.clone() };
        if add.accessible_name(format!("Add a row to {name}")).clicked() {
            view.edit(Intent::AddRow {
                at: self.definition.at,
                list: list.path.clone(),
                row: new_row(row_schema, rows),
            });
        }
    }

    /// Says what is wrong with text that makes no value yet.
    fn rows(&self, ui: &mut Ui, view: &mut View<'_>, list: &FieldPath, schema: &Schema) -> Option<String> {
        let count = self.value.at(list).rows().len();
        if count == 0 {
            return None;
        }
        let rows = Rows { list, schema, count, widths: self.column_widths(ui, view, list, schema) };
        let mut columns = Vec::new();
        for (cell, width) in cells_of(&list.at_row(0), schema).iter().zip(&rows.widths) {
            columns.push(cell.column().at_least(*width));
        }
        columns.push(kit::text_column("", ROW_BUTTONS_SHARE).at_least(ROW_BUTTONS_WIDTH));
        if !kit::form_table_fits(ui, &columns) {
            return self.folded_rows(ui, view, &rows);
        }
        let mut problem = None;
        kit::form_table(ui, &columns, count, |row| {
            let index = row.index;
            for cell in cells_of(&list.at_row(index), schema) {
                problem = row.cell(|ui| self.cell(ui, view, &cell)).or(problem.take());
            }
            row.cell(|ui| self.row_buttons(ui, view, &rows, index));
        });
        problem
    }

    /// As it stands inside a button's label: `composition 2`.
    fn name_of(&self, path: &FieldPath) -> String {
        field::label(self.definition.schema(), path).to_lowercase()
    }

    pub(super) fn row_buttons(&self, ui: &mut Ui, view: &mut View<'_>, rows: &Rows<'_>, row: usize) {
        let list = rows.list;
        let at = self.definition.at;
        let path = list.at_row(row);
        let spot = view.handles.spot(at, &path);
        let name = self.name_of(&path);
        let is_clicked = |ui: &mut Ui, purpose: &str, icon: Icon, label: String| {
            kit::with_id(ui, (purpose, &spot), |ui| kit::icon_button(ui, icon, &label)).clicked()
        };
        ui.spacing_mut().item_spacing.x = ROW_BUTTON_SPACING;
        let above = row.checked_sub(1);
        let below = if row + 1 < rows.count { Some(row + 1) } else { None };
        for (icon, way, neighbour) in [(Icon::UP, "up", above), (Icon::DOWN, "down", below)] {
            let Some(neighbour) = neighbour else {
                ui.add_space(kit::ICON_BUTTON_SIDE + ROW_BUTTON_SPACING);
                continue;
            };
            if is_clicked(ui, way, icon, format!("Move {name} {way}")) {
                view.edit(Intent::SwapRows { at, list: list.clone(), rows: [row, neighbour] });
            }
        }
        if is_clicked(ui, "remove", Icon::CLOSE, format!("Remove {name}")) {
            view.edit(Intent::Set { at, path, value: Value::Absent });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::schema::field::Field;
    use crate::core::schema::types::Type;

    #[test]
    fn a_list_in_a_row_gets_a_table_of_its_own_and_no_column() {
        let extra = Schema::new("Extra", vec![Field::optional("is_rare", Type::Bool, "")]);
        let extras = Field::optional("extras", Type::table(extra), "");
        let pool = Schema::new("Pool", vec![Field::optional("is_shared", Type::Bool, ""), extras]);
        let chest = Schema::new("Chest", vec![Field::optional("pools", Type::table(pool.clone()), "")]);
        let value = Value::record(&chest, [("pools", Value::List(vec![new_row(&pool, &[]); 2]))]);

        let paths = |leaves: Vec<Leaf<'_>>| leaves.iter().map(|leaf| leaf.path.to_string()).collect::<Vec<_>>();
        let root = FieldPath::root();
        assert_eq!(paths(tables_below(&root, &chest, &value)), ["pools", "pools.0.extras", "pools.1.extras"]);
        let cells = cells_of(&root, &pool).into_iter().map(|cell| cell.leaf);
        assert_eq!(paths(cells.collect()), ["is_shared"]);
    }
}
