//! The life of a draft. It settles here when it is left, saved or closed, whether or not its input is drawn again.

use eframe::egui::{Key, Ui};

use super::Workshop;
use crate::app::draft::{Draft, DraftError, Target, waits_until_left};
use crate::app::kit::Tone;
use crate::app::refusal;
use crate::app::shell::rescue::RescueDialog;
use crate::core::edit::gesture::Gesture;
use crate::core::kinds::settings;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::capitalised;
use crate::core::words;

/// Refused text that is longer than this is handed back in a dialog.
const MOST_BYTES_TO_RETYPE: usize = 80;

/// What became of a draft.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DraftOutcome {
    /// It is in the working copy, or there was none.
    Kept,
    /// It made no edit, and the user is being told why.
    Refused,
}

impl Workshop {
    /// Takes the text of an input after a keystroke. Most text takes effect at once.
    pub(super) fn take_typing(&mut self, target: Target, text: String) {
        if self.project.draft.as_ref().is_some_and(|draft| draft.target != target) {
            self.settle_draft();
        }
        let Some(mut draft) = self.project.take_draft().or_else(|| self.new_draft(target)) else { return };
        draft.text = text;
        draft.is_applied = false;
        if let Ok(intent) = draft.intent(&self.project.current)
            && !waits_until_left(&intent)
        {
            // If this fails, it fails again when the draft settles, and is told then.
            draft.is_applied = self.project.apply_intent(&intent, draft.gesture).is_ok();
        }
        self.project.keep_draft(draft);
    }

    fn new_draft(&self, target: Target) -> Option<Draft> {
        let mut original_source = None;
        let place = match &target {
            Target::Setting(path) => format!("Game › {}", capitalised(&settings::SCHEMA.field_at(path)?.label)),
            Target::Spot(spot) => {
                let (at, path) = self.project.current.handles.locate(spot)?;
                let snapshot = &self.project.current.snapshot;
                let definition = snapshot.definition(at);
                let input = if path.is_root() {
                    original_source = Some(definition.text().to_owned());
                    "Source".to_owned()
                } else {
                    words::place(snapshot, definition.schema(), &definition.value(), &path)
                };
                format!("{} › {input}", definition.title())
            }
        };
        Some(Draft {
            target,
            text: String::new(),
            gesture: Gesture::begin(),
            place,
            original_source,
            is_applied: false,
        })
    }

    /// Ends the draft if its input has lost the focus. Escape takes back what was typed in a field.
    pub(super) fn settle_draft_if_left(&mut self, ui: &Ui) {
        let Some(draft) = &self.project.draft else { return };
        if ui.memory(|memory| memory.has_focus(draft.target.input_id())) {
            return;
        }
        if draft.is_of_field() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.drop_draft();
        } else {
            self.settle_draft();
        }
        ui.ctx().request_repaint();
    }

    /// Ends the draft: its text goes into the working copy, or the user is told why it cannot.
    pub(super) fn settle_draft(&mut self) -> DraftOutcome {
        let Some(draft) = self.project.draft.clone() else { return DraftOutcome::Kept };
        if !draft.is_applied
            && let Err(error) = self.apply_draft(&draft)
        {
            self.drop_draft();
            // The input shows its old text again, and the next keys must not land in the middle of that.
            self.context.memory_mut(|memory| memory.surrender_focus(draft.target.input_id()));
            self.tell_of_refusal(draft, &error);
            return DraftOutcome::Refused;
        }
        self.project.take_draft();
        DraftOutcome::Kept
    }

    fn apply_draft(&mut self, draft: &Draft) -> Result<(), DraftError> {
        let intent = draft.intent(&self.project.current)?;
        Ok(self.project.apply_intent(&intent, draft.gesture)?)
    }

    fn tell_of_refusal(&mut self, draft: Draft, error: &DraftError) {
        let is_refused_value = matches!(error, DraftError::Value(_) | DraftError::Number(_) | DraftError::Edit(_));
        let is_easily_retyped = draft.is_of_field() && draft.text.len() <= MOST_BYTES_TO_RETYPE;
        let reason = refusal::of_draft(&self.project.current.snapshot, error);
        if is_refused_value && is_easily_retyped {
            self.tell(Tone::Error, format!("Nothing was changed in {}. {reason}", draft.place));
        } else {
            self.rescues.push_back(RescueDialog { place: draft.place, reason, text: draft.text });
        }
    }

    /// Forgets the draft, and takes back what its keystrokes have done so far.
    fn drop_draft(&mut self) {
        let Some(draft) = self.project.take_draft() else { return };
        if let Err(error) = self.project.edit(|session| session.abandon(draft.gesture)) {
            self.refuse(&error);
        }
    }

    /// Puts a draft into the working copy if `disk` has changed what it is typed in. The merge then guards it
    /// like any other edit.
    pub(super) fn secure_draft_against(&mut self, disk: &Snapshot) {
        let Some(draft) = &self.project.draft else { return };
        // A number that is still being typed, such as `20*`, has no value to guard yet.
        let is_unfinished = matches!(draft.intent(&self.project.current), Err(DraftError::Number(_)));
        if draft.is_applied || is_unfinished {
            return;
        }
        let session = &self.project.session;
        let is_changed = match &draft.target {
            Target::Spot(spot) => {
                let Some((at, path)) = self.project.current.handles.locate(spot) else { return };
                disk.is_unread() || session.is_changed_on(disk, at, path.top_field())
            }
            Target::Setting(path) => disk.settings.value.at(path) != session.saved().settings.value.at(path),
        };
        if is_changed {
            self.settle_draft();
        }
    }

    /// A draft that has had its effect gives way when its value is then changed from outside.
    pub(super) fn forget_outdated_draft(&mut self) {
        let Some(draft) = &self.project.draft else { return };
        if !draft.is_applied {
            return;
        }
        let still_holds = draft.change(&self.project.current).is_ok_and(|change| change.is_empty());
        if !still_holds {
            self.project.take_draft();
        }
    }
}
