//! The dialog that declares an own field, or changes one.

use eframe::egui::{Response, ScrollArea, Ui};

use super::outlook::Outlook;
use super::parts::PartsForm;
use crate::app::kit::{self, DialogAnswer, DialogState, Icon};
use crate::app::view::View;
use crate::core::edit::intent::Intent;
use crate::core::edit::own::draft::{DraftFault, FieldDraft};
use crate::core::edit::own::proposal::Proposal;
use crate::core::edit::own::redeclare::FieldChange;
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::syntax::COLUMNS;
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::text::phrase::{in_words, sentence};

const WIDTH: f32 = 620.0;
/// The share of the window's height that lies below the dialog's top, less a margin.
const SHARE_OF_WINDOW: f32 = 0.82;
const ROOM_FOR_HEADING_AND_BUTTONS: f32 = 120.0;
const LEAST_FORM_HEIGHT: f32 = 120.0;

pub(in crate::app) struct FieldDialog {
    kind: Kind,
    draft: FieldDraft,
    outlook: Outlook,
    /// As it was in the last frame.
    outlook_height: f32,
    has_had_focus: bool,
}

enum Readiness {
    Ready(Proposal),
    /// With the sentence that says why.
    Blocked(String),
}

impl FieldDialog {
    pub fn for_new(kind: Kind) -> Self {
        let kind = if Kind::WITH_IDS.contains(&kind) { kind } else { Kind::Block };
        Self::with_draft(kind, FieldDraft::default())
    }

    pub fn of(kind: Kind, own: &OwnField) -> Self {
        Self::with_draft(kind, FieldDraft::of(own))
    }

    fn with_draft(kind: Kind, draft: FieldDraft) -> Self {
        Self { kind, draft, outlook: Outlook::default(), outlook_height: 0.0, has_had_focus: false }
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        let (heading, verb) = match &self.draft.old {
            Some(old) => (format!("Change “{}”, a field of {}", in_words(&old.name), self.kind.plural()), "Change it"),
            None => ("Declare a field".to_owned(), "Declare"),
        };
        kit::ask_with_tabs(ui, &heading, WIDTH, |ui| {
            let shortcut = kit::ConfirmShortcut::take(ui);
            // What would be lost stays in sight, however long the form is.
            let room = ui.ctx().content_rect().height() * SHARE_OF_WINDOW - ROOM_FOR_HEADING_AND_BUTTONS;
            let height = (room - self.outlook_height).max(LEAST_FORM_HEIGHT);
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            let mut inputs = Vec::new();
            kit::following_focus(ui, area, |ui| self.form(ui, view, &mut inputs));
            let foreseen = ui.scope(|ui| self.foresee(ui, view));
            self.outlook_height = foreseen.response.rect.height();

            let obstacle = if let Readiness::Blocked(reason) = &foreseen.inner { Some(reason.as_str()) } else { None };
            let answer = shortcut.confirm(ui, verb, obstacle, &inputs);
            if answer == Some(DialogAnswer::Confirmed)
                && let Readiness::Ready(proposal) = foreseen.inner
            {
                view.edit(Intent::Redeclare(proposal));
            }
            DialogState::after(answer)
        })
    }

    fn form(&mut self, ui: &mut Ui, view: &mut View<'_>, inputs: &mut Vec<Response>) {
        if self.draft.old.is_none() {
            let names = Kind::WITH_IDS.map(|kind| format!("Of {}", kind.plural()));
            let choices: Vec<_> = Kind::WITH_IDS.into_iter().zip(names.iter().map(String::as_str)).collect();
            kit::segmented(ui, &mut self.kind, &choices);
            ui.add_space(kit::theme::SMALL_GAP);
        }
        let fault = self.draft.revised(view.snapshot, self.kind).err();
        let path = FieldPath::root();
        let earlier_type = self.draft.ty;
        PartsForm { draft: &mut self.draft, subject: "Field", path, fault: fault.as_ref(), inputs }.show(ui, view);
        // Only at first, or what is typed after a choice from a list would land in the name.
        if !self.has_had_focus
            && let Some(name) = inputs.first()
        {
            kit::focus_first(name);
            self.has_had_focus = name.has_focus();
        }
        match self.draft.ty {
            OwnType::Rows => self.columns(ui, view, fault.as_ref(), inputs),
            OwnType::Choice if earlier_type != OwnType::Choice => self.draft.suggest_choices(view.snapshot, self.kind),
            _ => {}
        }
    }

    fn columns(&mut self, ui: &mut Ui, view: &mut View<'_>, fault: Option<&DraftFault>, inputs: &mut Vec<Response>) {
        let mut removed = None;
        for (row, draft) in self.draft.columns.iter_mut().enumerate() {
            let subject = &format!("Column {}", row + 1);
            ui.separator();
            ui.push_id(row, |ui| {
                let remove = |ui: &mut Ui| kit::icon_button(ui, Icon::CLOSE, &format!("Remove column {}", row + 1));
                if kit::heading_row(ui, subject, remove).clicked() {
                    removed = Some(row);
                }
                PartsForm { draft, subject, path: FieldPath::of(COLUMNS).at_row(row), fault, inputs }.show(ui, view);
            });
        }
        if let Some(row) = removed {
            self.draft.columns.remove(row);
        }
        if ui.button("Add a column").clicked() {
            self.draft.columns.push(FieldDraft::default());
        }
    }

    /// Shows what the change would do.
    fn foresee(&mut self, ui: &mut Ui, view: &View<'_>) -> Readiness {
        let revised = match self.draft.revised(view.snapshot, self.kind) {
            Ok(revised) => revised,
            Err(fault) => return Readiness::Blocked(sentence(&fault.message)),
        };
        let change = FieldChange { kind: self.kind, old: self.draft.old.clone(), new: Some(revised) };
        let proposal = Proposal::Field(Box::new(change));
        ui.add_space(kit::theme::SMALL_GAP);
        match self.outlook.show(ui, view, &proposal) {
            Some(obstacle) => Readiness::Blocked(obstacle),
            None => Readiness::Ready(proposal),
        }
    }
}
