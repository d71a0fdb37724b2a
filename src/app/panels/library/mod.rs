//! Every definition as its file has it now, broken ones included.
//!
//! The tabs follow from [`Kind::ALL`] and the form from the kind's schema, so a new kind or field needs nothing here.

mod declarations;
mod form;
mod game;
mod image_picker;
mod input;
mod list_input;
mod phases;
mod relations;
mod source;
mod summary;
mod table;

use eframe::egui::{Frame, Margin, Panel, Ui};

use self::form::DefinitionForm;
use self::summary::Presentation;
pub(in crate::app) use self::table::Tables;
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Memo};
use crate::app::view::View;
use crate::app::widgets::browser::Browser;
use crate::app::widgets::{cube, first_definition, fixes, meaning};
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::kinds::has_phases;
use crate::core::lab::meaning::Meaning;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::error::NextIdError;
use crate::core::table::subject::Subject;
use crate::core::text::phrase::capitalised;

const FOOTER_MARGIN: Margin = Margin::symmetric(0, 5);
const MOST_ISSUES_ON_THE_CARD: usize = 24;

pub(in crate::app) struct Library {
    /// The catalog that is on show, or that last was.
    pub kind: Kind,
    is_on_game: bool,
    /// Whether a catalog is shown as a table, and not as a list with a form.
    shows_tables: bool,
    tables: [Tables; Kind::ALL.len()],
    presentation: Presentation,
    /// One for each kind, so that each keeps its search and its selection.
    browsers: [Browser; Kind::ALL.len()],
    value: Memo<DefinitionInRevision, Value>,
    meaning: Memo<DefinitionInRevision, Option<Meaning>>,
    cube_angle: cube::Angle,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Catalog(Kind),
    Game,
}

#[derive(Clone, Copy, PartialEq)]
struct DefinitionInRevision {
    revision: u64,
    at: DefinitionRef,
}

impl Default for Library {
    fn default() -> Self {
        Self {
            kind: Kind::Block,
            is_on_game: false,
            shows_tables: false,
            tables: Kind::ALL.map(Tables::new),
            presentation: Presentation::Form,
            browsers: Kind::ALL.map(Browser::for_library),
            value: Memo::default(),
            meaning: Memo::default(),
            cube_angle: cube::Angle::USUAL,
        }
    }
}

impl Library {
    fn browser(&mut self) -> &mut Browser {
        &mut self.browsers[self.kind as usize]
    }

    pub fn selected<'a>(&mut self, view: &View<'a>) -> Option<Definition<'a>> {
        if self.is_on_game || self.shows_tables { None } else { self.browser().selected(view) }
    }

    pub fn select(&mut self, definition: Definition<'_>, handle: Handle) {
        self.kind = definition.at.kind;
        self.is_on_game = false;
        self.shows_tables = false;
        self.browser().select(handle);
    }

    /// `None` unless a table is on show.
    pub fn table(&self) -> Option<&Tables> {
        if self.shows_tables && !self.is_on_game { Some(&self.tables[self.kind as usize]) } else { None }
    }

    /// Those of the catalog that is on show, or that last was.
    pub fn tables_mut(&mut self) -> &mut Tables {
        &mut self.tables[self.kind as usize]
    }

    pub fn show_table(&mut self, subject: Subject) {
        self.kind = subject.kind;
        self.is_on_game = false;
        self.shows_tables = true;
        self.tables[self.kind as usize].subject = subject;
    }

    /// The view that comes shows the definition that the other one was at.
    pub fn switch_view(&mut self, shows_tables: bool) {
        let tables = &mut self.tables[self.kind as usize];
        let browser = &mut self.browsers[self.kind as usize];
        if shows_tables && browser.selection != tables.definition() {
            tables.wanted = browser.selection;
        } else if !shows_tables && let Some(definition) = tables.definition() {
            browser.select(definition);
        }
        self.shows_tables = shows_tables;
        self.is_on_game = false;
    }

    pub fn rest_hidden_tables(&mut self, view: &View<'_>) {
        for tables in &mut self.tables {
            tables.rest_those_behind(view);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        self.tabs(ui);
        if self.is_on_game {
            return kit::page(ui, "game", |ui| game::show(ui, view));
        }
        if self.shows_tables {
            return self.tables[self.kind as usize].show(ui, view);
        }
        kit::sidebar(ui, |ui| {
            footer(ui, view, self.kind);
            self.browser().show(ui, view);
        });
        let selected = self.selected(view);
        let subject = (self.kind, self.browser().selection);
        kit::page(ui, subject, |ui| match selected {
            Some(definition) => self.definition_page(ui, view, definition),
            None => nothing_selected(ui, view, self.kind),
        });
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let names = Kind::AS_LISTED.map(|kind| capitalised(kind.plural()));
        let mut tabs: Vec<_> =
            Kind::AS_LISTED.map(Tab::Catalog).into_iter().zip(names.iter().map(String::as_str)).collect();
        tabs.push((Tab::Game, "Game"));
        let mut tab = if self.is_on_game { Tab::Game } else { Tab::Catalog(self.kind) };
        let mut shows_tables = self.shows_tables;
        kit::tab_bar_with(ui, &mut tab, &tabs, |ui| {
            if !self.is_on_game {
                kit::segmented(ui, &mut shows_tables, &[(false, "List"), (true, "Table")]);
            }
        });
        if shows_tables != self.shows_tables {
            self.switch_view(shows_tables);
        }
        self.is_on_game = tab == Tab::Game;
        if let Tab::Catalog(kind) = tab {
            self.kind = kind;
        }
    }

    fn definition_page<'a>(&mut self, ui: &mut Ui, view: &mut View<'a>, definition: Definition<'a>) {
        summary::show(ui, view, definition, &mut self.cube_angle, &mut self.presentation);
        if has_phases(definition.at.kind)
            && let Some(other_phase) = phases::show(ui, view, definition)
        {
            self.browser().selection = Some(view.handles.of(other_phase.at));
            ui.ctx().request_repaint();
        }
        let wanted = DefinitionInRevision { revision: view.revision, at: definition.at };
        if let Some(meaning) = self.meaning.get(wanted, || Meaning::of(view.snapshot, definition.at)) {
            kit::card(ui, "", |ui| meaning::show(ui, view.scale, meaning));
        }
        // What comes and goes above the form must not change the ids within it.
        kit::with_id(ui, "fields of the page", |ui| self.fields(ui, view, definition));
        relations::show(ui, view, definition);
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
        let issues = view.snapshot.issues_of(definition.at);
        if self.presentation == Presentation::Source || definition.is_broken() {
            issues_card(ui, view, issues.iter());
            source::show(ui, view, definition);
        } else {
            // The form shows the other issues beside their fields.
            issues_card(ui, view, issues.iter().filter(|issue| issue.path().top_field().is_none()));
            let wanted = DefinitionInRevision { revision: view.revision, at: definition.at };
            let value = self.value.get(wanted, || definition.value());
            let form = DefinitionForm { definition, value, issues };
            ui.push_id(view.handles.of(definition.at), |ui| form.show(ui, view));
        }
    }
}

fn footer(ui: &mut Ui, view: &mut View<'_>, kind: Kind) {
    Panel::bottom("next id").frame(Frame::new().inner_margin(FOOTER_MARGIN)).show(ui, |ui| {
        ui.horizontal(|ui| {
            if ui.button(format!("New {kind}…")).clicked() {
                view.send(Command::Do(Action::New(None)));
            }
            kit::from_right(ui, |ui| next_id(ui, view, kind));
        });
    });
}

fn next_id(ui: &mut Ui, view: &View<'_>, kind: Kind) {
    match view.snapshot.next_id(kind) {
        Ok(id) => kit::caption(ui, format!("Next free id: {id}")),
        Err(NextIdError::NoIds(_)) => kit::caption(ui, "No ids"),
        Err(error) => kit::caption(ui, "No free id").on_hover_text(capitalised(&error.to_string())),
    };
}

fn nothing_selected(ui: &mut Ui, view: &mut View<'_>, kind: Kind) {
    if first_definition::is_needed(view, kind) {
        return first_definition::offer(ui, view, Icon::CUBE, kind);
    }
    let heading = format!("No {kind} selected");
    kit::empty_state(ui, Icon::CUBE, &heading, "Pick one from the list, or make one.", |ui| {
        if kit::primary_button(ui, &format!("Make a new {kind}")).clicked() {
            view.send(Command::Do(Action::New(None)));
        }
    });
}

fn issues_card<'a>(ui: &mut Ui, view: &mut View<'_>, issues: impl Iterator<Item = &'a Issue>) {
    let listed: Vec<_> = issues.take(MOST_ISSUES_ON_THE_CARD).collect();
    if listed.is_empty() {
        return;
    }
    kit::card(ui, "Its issues", |ui| {
        for issue in listed {
            fixes::inline(ui, view, issue);
        }
    });
}
