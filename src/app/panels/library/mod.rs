//! Every definition as its file has it now, broken ones included.
//!
//! The tabs follow from [`Kind::ALL`] and the form from the kind's schema, so a new kind or field needs nothing here.

mod form;
mod image_picker;
mod input;
mod relations;
mod source;
mod summary;

use eframe::egui::{Frame, Margin, Panel, Ui};

use self::form::DefinitionForm;
use self::summary::Presentation;
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Memo};
use crate::app::view::View;
use crate::app::widgets::browser::Browser;
use crate::app::widgets::{cube, first_definition, fixes};
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::error::NextIdError;
use crate::core::text::phrase::capitalised;

const FOOTER_MARGIN: Margin = Margin::symmetric(0, 5);
const MOST_ISSUES_ON_THE_CARD: usize = 24;

pub(super) struct Library {
    pub kind: Kind,
    presentation: Presentation,
    /// One for each kind, so that each keeps its search and its selection.
    browsers: [Browser; Kind::ALL.len()],
    value: Memo<DefinitionInRevision, Value>,
    cube_angle: cube::Angle,
}

#[derive(PartialEq)]
struct DefinitionInRevision {
    revision: u64,
    at: DefinitionRef,
}

impl Default for Library {
    fn default() -> Self {
        Self {
            kind: Kind::Block,
            presentation: Presentation::Form,
            browsers: Kind::ALL.map(|kind| Browser::new(kind, |_| true)),
            value: Memo::default(),
            cube_angle: cube::Angle::USUAL,
        }
    }
}

impl Library {
    pub fn browser(&mut self) -> &mut Browser {
        &mut self.browsers[self.kind as usize]
    }

    pub fn select(&mut self, definition: Definition<'_>, handle: Handle) {
        self.kind = definition.at.kind;
        self.browser().select(definition, handle);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        self.kind_tabs(ui);
        kit::sidebar(ui, |ui| {
            footer(ui, view, self.kind);
            self.browser().show(ui, view);
        });
        let subject = (self.kind, self.browser().selection);
        kit::page(ui, subject, |ui| match self.browser().selected(view) {
            Some(definition) => self.definition_page(ui, view, definition),
            None => nothing_selected(ui, view, self.kind),
        });
    }

    fn kind_tabs(&mut self, ui: &mut Ui) {
        let names = Kind::ALL.map(|kind| capitalised(kind.plural()));
        let tabs: Vec<_> = Kind::ALL.into_iter().zip(names.iter().map(String::as_str)).collect();
        kit::tab_bar(ui, &mut self.kind, &tabs);
    }

    fn definition_page(&mut self, ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
        summary::show(ui, view, definition, &mut self.cube_angle, &mut self.presentation);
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
        relations::show(ui, view, definition);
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
