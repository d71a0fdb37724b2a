//! What can be done with a table's selection: its buttons, its context menu, and the line that counts it.

use eframe::egui::{Label, Ui};

use super::page::TablePage;
use crate::app::actions::{Action, CellAction};
use crate::app::command::Command;
use crate::app::kit::{self, Tone};
use crate::app::view::View;
use crate::app::widgets::definition_actions::closes_its_menu;
use crate::app::widgets::picker;
use crate::core::table::clipboard::Headings;
use crate::core::table::state::Table;
use crate::core::text::phrase::counted;

pub(super) const NOTHING_SELECTED: &str = "Select some cells first";
const CURSOR_IS_GONE: &str = "The cursor's cell is gone, so typing changes nothing. Click a cell to go on.";

/// What the controls must know of the selection. It is worked out only when that changes.
#[derive(Default)]
pub(super) struct Summary {
    row_count: usize,
    cell_count: usize,
    field_column_count: usize,
    has_numbers: bool,
    pub are_whole_rows: bool,
    is_of_list: bool,
    are_all_deprecated: bool,
    are_in_doubt: bool,
}

impl Summary {
    pub fn of(table: &Table) -> Self {
        let is_of_list = table.subject.list.is_some();
        let Some(targets) = table.targets() else { return Self { is_of_list, ..Self::default() } };
        let columns = targets.columns();
        Self {
            row_count: targets.row_count(),
            cell_count: targets.cell_count(),
            field_column_count: columns.iter().filter(|column| column.field.is_some()).count(),
            has_numbers: columns.iter().any(|column| column.can_be_scaled()),
            are_whole_rows: targets.are_whole_rows,
            is_of_list,
            are_all_deprecated: targets.are_all_deprecated,
            are_in_doubt: targets.are_in_doubt,
        }
    }

    pub fn obstacle(&self, action: Action) -> Option<&'static str> {
        match action {
            _ if self.row_count == 0 => Some(NOTHING_SELECTED),
            _ if self.are_in_doubt => Some("A word of the filter is ignored. Mend it before you change several rows"),
            Action::OnCells(_) if self.field_column_count == 0 => Some("The selected cells are read-only"),
            Action::OnCells(CellAction::Set) if self.field_column_count > 1 => Some("Select cells of one column"),
            Action::OnCells(CellAction::Scale | CellAction::Add) if !self.has_numbers => {
                Some("Select cells that hold numbers")
            }
            Action::Deprecate if self.is_of_list => Some("That is done to whole definitions, in their own table"),
            _ => None,
        }
    }
}

const ON_CELLS: [(CellAction, &str, &str); 4] = [
    (CellAction::FillDown, "Fill down…", "Gives the selected cells the value of the topmost"),
    (CellAction::Set, "Set…", "Gives the selected cells one value"),
    (CellAction::Scale, "Scale…", "Multiplies the selected numbers"),
    (CellAction::Add, "Add…", "Adds an amount to the selected numbers, or takes one off"),
];

fn is_chosen(ui: &mut Ui, text: &str, help: &str, obstacle: Option<&str>) -> bool {
    let button = kit::button_unless(ui, text, obstacle).on_hover_text(help);
    closes_its_menu(ui, &button)
}

/// They stand in the toolbar and in the context menu.
pub(super) fn buttons(ui: &mut Ui, view: &mut View<'_>, page: &mut TablePage) {
    let summary = &page.summary;
    let mut offer = |ui: &mut Ui, action: Action, text: &str, help: &str| {
        if is_chosen(ui, text, help, summary.obstacle(action)) {
            view.send(Command::Do(action));
        }
    };
    for (action, text, help) in ON_CELLS {
        offer(ui, Action::OnCells(action), text, help);
    }
    ui.separator();
    if summary.is_of_list {
        offer(ui, Action::Duplicate, "Duplicate…", "Copies the selected rows to the ends of their lists");
    } else {
        offer(ui, Action::Duplicate, "Duplicate…", "Copies the definitions in the selected rows");
        let text = if summary.are_all_deprecated { "Revive…" } else { "Deprecate…" };
        offer(ui, Action::Deprecate, text, "A deprecated definition is kept only so that old saves load");
    }
    offer(ui, Action::Delete, "Delete rows…", "Deletes every row in which a cell is selected");
    let obstacle = if summary.row_count == 0 { Some(NOTHING_SELECTED) } else { None };
    if summary.is_of_list && is_chosen(ui, "Add a row", "Adds a row to the list that the cursor is in", obstacle) {
        page.add_row_at_cursor(view);
    }
    ui.separator();
    if is_chosen(ui, "Open in form", "Shows the definition that the cursor is in", obstacle) {
        page.open_in_form(view);
    }
}

pub(super) fn context_menu(ui: &mut Ui, view: &mut View<'_>, page: &mut TablePage) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let obstacle = page.summary.obstacle(Action::OnCells(CellAction::FillDown));
    if is_chosen(ui, "Cut", "Copies the selection, and then clears it", obstacle) {
        page.cut(ui, view);
    }
    if is_chosen(ui, "Copy", "Copies the selection for a spreadsheet", None) {
        page.copy(ui, view, Headings::Without);
    }
    if is_chosen(ui, "Copy with headings", "Copies the selection under its headings", None) {
        page.copy(ui, view, Headings::With);
    }
    if is_chosen(ui, "Paste", "Pastes cells from a spreadsheet", None) {
        page.ask_for_paste(ui);
    }
    if is_chosen(ui, "Clear", "Empties the cells, so that they take their defaults", obstacle) {
        page.clear(view);
    }
    ui.separator();
    buttons(ui, view, page);
}

pub(super) fn footer(ui: &mut Ui, view: &mut View<'_>, page: &mut TablePage) {
    let subject = page.table.subject.clone();
    if ui.button(format!("New {}…", subject.kind)).clicked() {
        view.send(Command::Do(Action::New(None)));
    }
    if subject.list.is_some() && page.table.is_declared() {
        let button =
            ui.button("Add a row to…").on_hover_text(format!("Adds a row to the list of any {}", subject.kind));
        if let Some(owner) = picker::definition(&button, view, subject.kind, |_| true) {
            page.add_row_to(view, owner.at);
        }
    }
    let shown_count = page.table.layout().rows().len();
    let whole_count = view.snapshot.count(subject.kind);
    if subject.list.is_none() && shown_count < whole_count {
        kit::caption(ui, format!("{shown_count} of {}", counted(whole_count, subject.noun())));
    } else {
        kit::caption(ui, counted(shown_count, subject.noun()));
    }
    if page.table.is_out_of_order() {
        let help = "Rows stay where they are while you edit them, although some no longer fit the filter or the order";
        if kit::link(ui, "Filter and sort again").on_hover_text(help).clicked() {
            page.table.arrange_again();
            ui.ctx().request_repaint();
        }
    }
    if shown_count > 0 && page.table.cursor().is_none() {
        kit::tone_mark(ui, Tone::Warning);
        ui.add(Label::new(CURSOR_IS_GONE).truncate());
        return;
    }
    let summary = &page.summary;
    kit::from_right(ui, |ui| {
        let rows = counted(summary.row_count, "row");
        if summary.are_whole_rows {
            kit::caption(ui, format!("{rows} selected"));
        } else if summary.cell_count > 1 {
            kit::caption(ui, format!("{} selected in {rows}", counted(summary.cell_count, "cell")));
        }
    });
}
