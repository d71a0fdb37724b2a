//! The dialog that shows what is unsaved, and asks about it before the folder is left.

use eframe::egui::{ScrollArea, Ui};

use crate::app::actions::Action;
use crate::app::command::{Command, Departure};
use crate::app::kit::{self, DialogState, Memo};
use crate::app::view::View;
use crate::app::widgets::change_list::{ChangeList, ChangeView};
use crate::core::diff::difference::OldAndNew;
use crate::core::diff::differences;
use crate::core::edit::discard::Edited;
use crate::core::words;

const ROW_HEIGHT: f32 = 24.0;
/// The share of the window's height that the list of edited definitions may take.
const LIST_HEIGHT_SHARE: f32 = 0.2;

/// It shows what is unsaved in each frame, so it closes by itself when nothing is.
pub(in crate::app) struct UnsavedDialog {
    /// Where the user is going, if that is why it is shown.
    departure: Option<Departure>,
    changes: Memo<u64, ChangeList>,
    shown: ChangeView,
    edited: Memo<u64, Vec<Edited>>,
}

impl UnsavedDialog {
    pub fn new(departure: Option<Departure>) -> Self {
        Self { departure, changes: Memo::default(), shown: ChangeView::default(), edited: Memo::default() }
    }

    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        let session = view.session;
        if !session.has_unsaved() {
            if let Some(departure) = self.departure.take() {
                view.send(Command::Depart(departure));
            }
            return DialogState::Closed;
        }
        let heading = if self.departure.is_some() { "Save your changes first?" } else { "Unsaved changes" };
        kit::ask(ui, heading, 780.0, |ui| {
            if self.departure.is_none() {
                let edited = self.edited.get(view.revision, || session.edited());
                edited_list(ui, view, edited);
            }
            let snapshots = OldAndNew { old: &**session.saved(), new: &**view.snapshot };
            let list = || ChangeList::new(&differences(snapshots.old, snapshots.new), snapshots);
            self.changes.get(view.revision, list).show(ui, &mut self.shown);
            kit::dialog_buttons(ui, |ui| self.buttons(ui, view))
        })
    }

    fn buttons(&self, ui: &mut Ui, view: &mut View<'_>) -> DialogState {
        let can_save_in_place = view.session.out_of_reach_because().is_none();
        let is_departing = self.departure.is_some();
        let save_button = kit::primary_button(ui, if can_save_in_place { "Save all" } else { "Save as…" });
        kit::focus_first(&save_button);
        let discard_button = ui.button(if is_departing { "Discard them" } else { "Discard all" });
        let close_button = ui.button(if is_departing { "Cancel" } else { "Close" });

        if save_button.clicked() {
            if can_save_in_place {
                view.send(Command::Save(self.departure.clone()));
            } else {
                view.send(Command::Do(Action::SaveAs));
            }
        } else if discard_button.clicked() {
            match &self.departure {
                Some(departure) => view.send(Command::Depart(departure.clone())),
                None => view.send(Command::Do(Action::DiscardAll)),
            }
        }
        DialogState::closed_by(&[save_button, discard_button, close_button])
    }
}

fn edited_list(ui: &mut Ui, view: &mut View<'_>, all_edited: &[Edited]) {
    let height = ui.ctx().content_rect().height() * LIST_HEIGHT_SHARE;
    let area = ScrollArea::vertical().id_salt("edited").max_height(height);
    area.show_rows(ui, ROW_HEIGHT, all_edited.len(), |ui, rows| {
        for &edited in &all_edited[rows] {
            ui.horizontal(|ui| edited_row(ui, view, edited));
        }
    });
    ui.add_space(4.0);
}

/// An edited definition, with a way to put it back.
fn edited_row(ui: &mut Ui, view: &mut View<'_>, edited: Edited) {
    let (definition, what_happened) = match edited {
        Edited::Added { working } => (view.snapshot.definition(working), "New"),
        Edited::Changed { working, .. } => (view.snapshot.definition(working), "Changed"),
        Edited::Removed { saved } => (view.session.saved().definition(saved), "Deleted"),
    };
    let name = words::with_phase(definition.title(), definition.identity.phase);
    ui.set_height(ROW_HEIGHT);
    ui.label(&name);
    kit::chip(ui, format!("{what_happened} {}", definition.at.kind));
    // An id of its own keeps the focus from passing to the next row's button.
    let id = ("discard", definition.at.kind, &definition.identity);
    let button = kit::from_right(ui, |ui| kit::with_id(ui, id, |ui| ui.button("Discard")));
    if button.accessible_name(format!("Discard {name}")).clicked() {
        view.send(Command::Discard(edited));
    }
}
