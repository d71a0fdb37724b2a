//! The Library as tables: one of each kind's definitions, and one of each of their lists of rows.

mod choices;
mod content;
mod controls;
mod editor;
mod events;
mod frame;
mod page;
mod toolbar;

use std::collections::HashMap;

use eframe::egui::{Frame, Margin, Panel, Ui};

use self::page::TablePage;
use crate::app::actions::Action;
use crate::app::kit::{self, Icon, Region};
use crate::app::view::View;
use crate::app::widgets::first_definition;
use crate::app::widgets::search_box::SearchBox;
use crate::core::edit::identity::handles::{Handle, Handles};
use crate::core::schema::kind::Kind;
use crate::core::table::sequel::Sequel;
use crate::core::table::state::TableInputs;
use crate::core::table::subject::Subject;
use crate::core::table::targets::Targets;

const TOOLBAR_MARGIN: Margin = Margin::symmetric(10, 8);
const FOOTER_MARGIN: Margin = Margin::symmetric(10, 3);

/// The tables of one kind. They share a filter, so that it picks the same definitions in all of them.
pub(in crate::app) struct Tables {
    pub subject: Subject,
    search: SearchBox,
    pages: HashMap<Subject, TablePage>,
    /// The definition that the cursor is still to be put in.
    pub wanted: Option<Handle>,
}

impl Tables {
    pub fn new(kind: Kind) -> Self {
        Self { subject: Subject::definitions(kind), search: SearchBox::default(), pages: HashMap::new(), wanted: None }
    }

    fn page(&self) -> Option<&TablePage> {
        self.pages.get(&self.subject)
    }

    /// The definition that the cursor is in.
    pub fn definition(&self) -> Option<Handle> {
        let table = &self.page()?.table;
        Some(table.layout().rows()[table.cursor()?.row].spot.definition)
    }

    pub fn targets(&self) -> Option<Targets> {
        self.page()?.table.targets()
    }

    /// Call it when an edit of the table on show has been applied.
    pub fn expect(&mut self, sequel: &Sequel, handles: &Handles) {
        if let Some(page) = self.pages.get_mut(&self.subject) {
            page.table.expect(sequel, handles);
        }
    }

    /// Why an action on the selection is not possible now.
    pub fn obstacle(&self, action: Action) -> Option<&'static str> {
        match self.page() {
            Some(page) => page.summary.obstacle(action),
            None => Some(controls::NOTHING_SELECTED),
        }
    }

    /// A table that is out of sight must not keep an old snapshot in memory.
    pub fn rest_those_behind(&mut self, view: &View<'_>) {
        for page in self.pages.values_mut() {
            page.table.rest_if_behind(view.snapshot);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let kind = self.subject.kind;
        let subjects = Subject::all_of(view.snapshot, kind);
        let mut chosen = self.subject.clone();
        let page = self.pages.entry(chosen.clone()).or_insert_with(|| TablePage::new(chosen.clone(), view.snapshot));
        let fill = kit::palette(ui).panel;
        let bar = |margin| Frame::new().fill(fill).inner_margin(margin);

        kit::begin_region(ui, Region::List);
        Panel::top("table's toolbar").frame(bar(TOOLBAR_MARGIN)).resizable(false).show(ui, |ui| {
            toolbar::show(ui, view, &subjects, &mut chosen, &mut self.search, &mut page.table);
            let filter_text = self.search.text.clone();
            let ignores_a_word = self.search.ignores_a_word(view, kind);
            page.update(TableInputs {
                snapshot: view.snapshot,
                handles: view.handles,
                filter: self.search.filter(view, kind),
                filter_text: &filter_text,
                ignores_a_word,
                is_typing: view.draft.is_some(),
            });
            self.search.note_in_its_own_line(ui);
            if let Some(definition) = self.wanted.take() {
                page.go_to(definition);
            }
            ui.horizontal_wrapped(|ui| controls::buttons(ui, view, page));
        });
        Panel::bottom("table's footer").frame(bar(FOOTER_MARGIN)).resizable(false).show(ui, |ui| {
            ui.horizontal(|ui| controls::footer(ui, view, page));
        });
        if !page.table.is_declared() {
            kit::page(ui, &self.subject, no_list);
        } else if page.table.layout().rows().is_empty() {
            kit::page(ui, &self.subject, |ui| no_rows(ui, view, &self.subject, &mut self.search));
        } else {
            kit::filled_page(ui, |ui| page.show(ui, view));
        }
        if chosen != self.subject {
            self.wanted = self.definition();
            self.subject = chosen;
            ui.ctx().request_repaint();
        }
    }
}

fn no_list(ui: &mut Ui) {
    let advice = "It has been renamed or removed, or its declaration cannot be read. The table returns when it does.";
    kit::empty_state(ui, Icon::LINES, "This list is gone", advice, |_| {});
}

fn no_rows(ui: &mut Ui, view: &mut View<'_>, subject: &Subject, search: &mut SearchBox) {
    let kind = subject.kind;
    if first_definition::is_needed(view, kind) {
        first_definition::offer(ui, view, Icon::CUBE, kind);
    } else if search.text.trim().is_empty() {
        let advice = format!("No {kind} has a row in this list yet. Add one with the button below.");
        kit::empty_state(ui, Icon::LINES, "No rows", &advice, |_| {});
    } else {
        kit::empty_state(ui, Icon::TAG, "No match", "The filter hides every row.", |ui| {
            if ui.button("Clear the filter").clicked() {
                search.text.clear();
            }
        });
    }
}
