//! The commands that change the working copy, and what the user is told of each.

use std::collections::BTreeSet;

use super::Workshop;
use crate::app::kit::Tone;
use crate::app::module::Module;
use crate::app::refusal;
use crate::core::diff::conflict_in_words::WordedConflict;
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::discard::Edited;
use crate::core::edit::gesture::Gesture;
use crate::core::edit::identity::handles::Spot;
use crate::core::edit::intent::Intent;
use crate::core::edit::merge::Choices;
use crate::core::edit::session::{Direction, Session, Stepped};
use crate::core::exchange::catalogs::images::ImageCopy;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted, listed, listed_up_to, quoted};
use crate::core::workspace::image_copies::CopiedImages;
use crate::core::workspace::image_intake::ImageIntake;

/// More new ids than this are counted, and not listed.
const MOST_NEW_IDS_LISTED: usize = 3;

impl Workshop {
    /// Applies an edit, and shows the definition that it made, if any.
    pub(super) fn edit(&mut self, intent: &Intent, gesture: Gesture) {
        if let Err(error) = self.project.apply_intent(intent, gesture) {
            return self.refuse(&error);
        }
        if let Some(made) = intent.made(&self.project.current.snapshot) {
            self.go_to(Module::Library, made);
        }
    }

    pub(super) fn edit_and_stay(&mut self, intent: &Intent) {
        if let Err(error) = self.project.apply_intent(intent, Gesture::begin()) {
            self.refuse(&error);
        }
    }

    /// Says why an edit was not made.
    pub(super) fn refuse(&mut self, error: &EditError) {
        self.tell(Tone::Error, refusal::of_edit(&self.project.current.snapshot, error));
    }

    /// Copies an image into the folder, and then writes its path at `spot`.
    pub(super) fn take_image(&mut self, spot: &Spot, intake: &ImageIntake) {
        let Some(folder) = &self.project.folder else { return };
        let Some((at, path)) = self.project.current.handles.locate(spot) else {
            return self.tell(Tone::Error, "The definition has been removed, so the image was not copied.");
        };
        let copied = match intake.carry_out(folder) {
            Ok(copied) => copied,
            Err(error) => return self.tell(Tone::Error, format!("{error}.")),
        };
        let intent = Intent::Set { at, path, value: Value::text(intake.path()) };
        if let Err(error) = self.project.apply_intent(&intent, Gesture::begin()) {
            return self.refuse(&error);
        }
        copied.keep();
        if let ImageIntake::Copy(copy) = intake {
            self.tell(Tone::Good, format!("Copied the image to {}. Undo leaves that file there.", quoted(&copy.to)));
        }
    }

    pub(super) fn duplicate_selected(&mut self) {
        let Some(selected) = self.selected_definition() else { return };
        let intent = Intent::Duplicate(selected.at);
        self.edit(&intent, Gesture::begin());
    }

    pub(super) fn deprecate_or_revive_selected(&mut self) {
        let Some(selected) = self.selected_definition() else { return };
        let intent = Intent::deprecation(selected.at, !selected.is_deprecated);
        self.edit(&intent, Gesture::begin());
    }

    pub(super) fn fix_all(&mut self) {
        match self.project.edit(Session::fix_all) {
            Ok(mended) => self.tell(Tone::Good, format!("Fixed {}.", counted(mended.len(), "issue"))),
            Err(error) => self.refuse(&error),
        }
    }

    pub(super) fn import(
        &mut self,
        change: &Change,
        copies: &BTreeSet<ImageCopy>,
        planned_for: u64,
        added_substance: Option<&str>,
    ) {
        if planned_for != self.project.current.number {
            return self.tell(Tone::Error, "The catalogs changed just then, so nothing was imported.");
        }
        let copied = match &self.project.folder {
            Some(folder) => CopiedImages::make(folder, copies),
            None => Ok(CopiedImages::default()),
        };
        let copied = match copied {
            Ok(copied) => copied,
            Err(error) => return self.tell(Tone::Error, error),
        };
        if let Err(error) = self.project.edit(|session| session.apply("the import", Gesture::begin(), change)) {
            return self.refuse(&error);
        }
        copied.keep();
        let mut what = "The import".to_owned();
        if let Some(key) = added_substance
            && let Ok(substance) = self.project.current.snapshot.find(Kind::Substance, key)
        {
            what = substance.title().to_owned();
            self.go_to(Module::Chemistry, substance.at);
        }
        if copies.is_empty() {
            self.tell(Tone::Good, format!("{what} is in the game now. One undo takes it back."));
        } else {
            self.tell(Tone::Good, format!("{what} is in the game now. One undo takes it back, and leaves its images."));
        }
    }

    pub(super) fn resolve(&mut self, choices: &Choices) {
        if let Err(error) = self.project.edit(|session| session.resolve(choices)) {
            self.refuse(&error);
        }
        // The dialog comes back if any conflict is left.
        self.project.has_new_conflict = true;
    }

    pub(super) fn discard_selected(&mut self) {
        let Some(selected) = self.selected_definition() else { return };
        let at = selected.at;
        self.discard_with(|session| session.discard_with_phases(at));
    }

    pub(super) fn discard(&mut self, edited: Edited) {
        self.discard_with(|session| session.discard(edited));
    }

    pub(super) fn discard_all(&mut self) {
        self.discard_with(Session::discard_all);
    }

    fn discard_with(&mut self, discard: impl FnOnce(&mut Session) -> Result<(), EditError>) {
        // A discard that ends a conflict lets in what was waiting on disk, and undo does not overwrite that.
        let can_be_undone = self.project.session.is_merged();
        match self.project.edit(discard) {
            Ok(()) if can_be_undone => self.tell(Tone::Good, "Discarded the changes. Undo brings them back."),
            Ok(()) => self.tell(Tone::Good, "Discarded the changes."),
            Err(error) => self.refuse(&error),
        }
    }

    /// Undoes or redoes one step.
    pub(super) fn step(&mut self, direction: Direction) {
        let label = self.project.session.next_step(direction).unwrap_or_default().to_owned();
        match self.project.edit(|session| session.step(direction)) {
            Ok(stepped) => {
                let tone = if stepped.left_alone.is_empty() { Tone::Good } else { Tone::Warning };
                self.tell(tone, step_message(&self.project.current.snapshot, direction, &label, &stepped));
            }
            Err(error) => self.refuse(&error),
        }
    }

    /// A merge gives a new definition another id when its own has been taken on disk.
    pub(super) fn tell_of_new_ids(&mut self) {
        let renumbered = self.project.session.take_renumbered();
        if renumbered.is_empty() {
            return;
        }
        let message = if renumbered.len() <= MOST_NEW_IDS_LISTED {
            format!("{}.", listed(renumbered, "and"))
        } else {
            let definitions = counted(renumbered.len(), "new definition");
            format!("{definitions} took the next free ids, because theirs are in use on disk.")
        };
        self.tell(Tone::Warning, message);
    }
}

fn step_message(snapshot: &Snapshot, direction: Direction, label: &str, stepped: &Stepped) -> String {
    let (did, done) = match direction {
        Direction::Undo => ("Undid", "undone"),
        Direction::Redo => ("Redid", "redone"),
    };
    if stepped.left_alone.is_empty() {
        return format!("{did} {label}.");
    }
    let headings = stepped.left_alone.iter().map(|conflict| WordedConflict::new(conflict, &[snapshot]).heading);
    let places = listed_up_to(1, headings);
    if stepped.has_changed_anything {
        format!("{did} {label}, except where the files have changed since: {places}.")
    } else {
        format!("{} cannot be {done}, because the files have changed there since: {places}.", capitalised(label))
    }
}
