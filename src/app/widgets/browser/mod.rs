//! A searchable, sortable list of one catalog's definitions.

mod rows;

use std::mem;

use eframe::egui::{Response, Ui};

use self::rows::{Home, Listing, Order, Rows, RowsInputs};
use super::search_box::SearchBox;
use super::{definition_actions, definition_row};
use crate::app::kit::{self, ContextMenu, Icon, List, Memo};
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;
use crate::core::matter::composition::Role;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::counted;

const SORT_WIDTH: f32 = 82.0;
/// What the search box leaves free for the choice of order.
const ROOM_FOR_SORT: f32 = 90.0;
/// How far down the list an ore is looked for, to be selected at first.
const ROWS_SEARCHED_FOR_AN_ORE: usize = 64;

/// Says which definitions belong in a list.
pub(in crate::app) type Admits = fn(&Definition<'_>) -> bool;

pub(in crate::app) fn has_composition(definition: &Definition<'_>) -> bool {
    definition.as_block().is_some_and(|block| !block.composition.is_empty())
}

pub(in crate::app) struct Browser {
    listing: Listing,
    pub selection: Option<Handle>,
    search: SearchBox,
    order: Order,
    rows: Memo<RowsInputs, Rows>,
    /// Whether the selected row is still to be brought into view.
    wants_reveal: bool,
    /// Whether the selection was made from outside, and the search may still hide it.
    is_led_here: bool,
    has_chosen_since_typing: bool,
    menu: ContextMenu,
}

impl Browser {
    /// A lab's list, of the definitions that it `admits`.
    pub fn new(kind: Kind, admits: Admits) -> Self {
        Self::of(Listing { kind, admits, home: Home::Lab })
    }

    /// The list of a whole catalog.
    pub fn for_library(kind: Kind) -> Self {
        Self::of(Listing { kind, admits: |_| true, home: Home::Library })
    }

    fn of(listing: Listing) -> Self {
        Self {
            listing,
            selection: None,
            search: SearchBox::default(),
            order: Order::Id,
            rows: Memo::default(),
            // egui still has the scroll of the folder that was open before.
            wants_reveal: true,
            is_led_here: false,
            has_chosen_since_typing: false,
            menu: ContextMenu::default(),
        }
    }

    /// Selects from outside the list, and brings the row into view.
    pub fn select(&mut self, handle: Handle) {
        self.selection = Some(handle);
        self.wants_reveal = true;
        self.is_led_here = true;
    }

    pub fn selected<'a>(&self, view: &View<'a>) -> Option<Definition<'a>> {
        view.definition(self.selection?)
    }

    /// Gives the definition that the user chose in this frame.
    pub fn show<'a>(&mut self, ui: &mut Ui, view: &mut View<'a>) -> Option<Definition<'a>> {
        if mem::take(&mut self.is_led_here) {
            self.clear_search_that_hides_selection(view);
        }
        let search_box = ui.horizontal(|ui| self.search_and_sort(ui)).inner;
        if view.wants_search {
            search_box.request_focus();
        }

        let snapshot = view.snapshot;
        let query = self.search.text.clone();
        let ignores_a_word = self.search.ignores_a_word(view, self.listing.kind);
        let inputs = RowsInputs { revision: view.revision, query, ignores_a_word, order: self.order };
        let listing = self.listing;
        let filter = self.search.filter(view, listing.kind);
        let rows = self.rows.get(inputs.clone(), || Rows::arrange(snapshot, listing, filter, inputs.order));
        // There is one line or another under the box while it has text, so the list does not jump at each key.
        if !self.search.note(ui) && !inputs.query.is_empty() {
            kit::caption_line(ui, &format!("{} of {}", rows.len(), counted(rows.unfiltered_len, listing.kind.name())));
        }
        if rows.is_empty() {
            self.empty_state(ui, &inputs.query);
            return None;
        }
        let records_in = |row: usize| listing.records_with(snapshot, rows.definition_in(snapshot, row));

        let selection = *self.selection.get_or_insert_with(|| {
            let searched = (0..rows.len()).take(ROWS_SEARCHED_FOR_AN_ORE);
            let ore = searched.map(|row| rows.definition_in(snapshot, row)).find(is_ore);
            view.handles.of(ore.unwrap_or(rows.definition_in(snapshot, 0)).at)
        });
        let selected = view.definition(selection);
        let selected_row = selected.and_then(|selected| rows.row_of(selected));

        let is_entered = kit::submitted(&search_box);
        let list = List {
            label: listing.kind.plural(),
            rows: rows.len(),
            row_height: definition_row::HEIGHT,
            selected: selected_row,
            reveal: mem::take(&mut self.wants_reveal) || search_box.changed(),
            takes_arrows: search_box.has_focus(),
        };
        let response = list.show(
            ui,
            |row| definition_row::label(&records_in(row)),
            |ui, row, rect| definition_row::paint_row_of_phases(ui, view, &records_in(row), rect),
        );

        if let Some(selected) = selected {
            self.menu.show(ui, |ui| match listing.home {
                Home::Library => definition_actions::library_menu(ui, view, selected),
                Home::Lab => definition_actions::lab_menu(ui, view, selected),
            });
        }
        if let Some(corner) = response.menu_at {
            self.menu.open_at(ui, corner);
        }

        if search_box.changed() || response.chosen.is_some() {
            self.has_chosen_since_typing = response.chosen.is_some();
        }
        let chosen_row = match response.chosen {
            Some(row) => row,
            None if is_entered => {
                let filter = self.search.filter(view, listing.kind);
                let is_named = |row: &usize| records_in(*row).into_iter().any(|record| filter.names(record));
                // What bears the name comes before what only holds it, unless the arrows have chosen since.
                let first_named = || (0..rows.len()).find(is_named);
                let kept = selected_row.filter(|row| self.has_chosen_since_typing || is_named(row));
                kept.or_else(first_named).or(selected_row).unwrap_or(0)
            }
            None => return None,
        };
        // The row that is selected already keeps its phase.
        let chosen = match selected {
            Some(selected) if selected_row == Some(chosen_row) => selected,
            _ => rows.definition_in(snapshot, chosen_row),
        };
        self.selection = Some(view.handles.of(chosen.at));
        Some(chosen)
    }

    fn clear_search_that_hides_selection(&mut self, view: &View<'_>) {
        let Some(selected) = self.selected(view) else { return };
        let filter = self.search.filter(view, self.listing.kind);
        let records = self.listing.records_with(view.snapshot, selected);
        if !records.into_iter().any(|record| filter.matches(view.snapshot, record)) {
            self.search.text.clear();
        }
    }

    /// Gives the search box.
    fn search_and_sort(&mut self, ui: &mut Ui) -> Response {
        let label = format!("Search {}", self.listing.kind.plural());
        let usual_width = ui.available_width() - ROOM_FOR_SORT;
        // A long filter takes the room of the order while it is being typed.
        let is_wide = self.search.needs_more_than(ui, usual_width);
        let search_box = self.search.input(ui, &label, if is_wide { ui.available_width() } else { usual_width });
        kit::make_entrance(&search_box);
        if is_wide {
            return search_box;
        }
        let orders = [(Order::Id, "Id"), (Order::Name, "Name"), (Order::Key, "Key"), (Order::Issues, "Issues")];
        if kit::dropdown(ui, "Sort by", SORT_WIDTH, &mut self.order, &orders) {
            self.wants_reveal = true;
        }
        search_box
    }

    fn empty_state(&mut self, ui: &mut Ui, query: &str) {
        if query.trim().is_empty() {
            kit::empty_state(ui, Icon::TAG, &format!("No {}", self.listing.kind.plural()), "", |_| {});
            return;
        }
        kit::empty_state(
            ui,
            Icon::TAG,
            "No match",
            "Try a name, an element or a tool. The ? in the box shows more.",
            |ui| {
                if ui.button("Clear the search").clicked() {
                    self.search.text.clear();
                }
            },
        );
    }
}

/// An ore shows more of what the window can do than the plain blocks that a catalog starts with.
fn is_ore(definition: &Definition<'_>) -> bool {
    definition.as_block().is_some_and(|block| block.has_role(Role::PrimaryOre))
}
