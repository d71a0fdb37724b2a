//! The dialog that adds a definition of any kind.

use eframe::egui::{Response, Ui};

use crate::app::kit::{self, DialogAnswer, DialogState, Tone};
use crate::app::view::View;
use crate::core::edit::EditError;
use crate::core::edit::append::default_file;
use crate::core::edit::intent::Intent;
use crate::core::edit::keys::check_new_key;
use crate::core::edit::templates::new_definition;
use crate::core::schema::identity::key_from;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::capitalised;

/// The list of existing files lays out every entry in each frame, so it is kept to this many.
const MOST_FILES_LISTED: usize = 200;

pub(in crate::app) struct NewDefinitionDialog {
    kind: Kind,
    name: String,
    /// `None` while the key follows the name.
    typed_key: Option<String>,
    /// `None` until the first frame suggests one.
    file: Option<String>,
}

impl NewDefinitionDialog {
    pub fn new(kind: Kind) -> Self {
        Self { kind, name: String::new(), typed_key: None, file: None }
    }

    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        kit::ask(ui, &format!("New {}", self.kind), 420.0, |ui| self.form(ui, view))
    }

    pub(super) fn form(&mut self, ui: &mut Ui, view: &mut View<'_>) -> DialogState {
        let snapshot = view.snapshot;
        let width = ui.available_width();
        let inputs = [self.name_input(ui, width), self.key_input(ui, width), self.file_input(ui, width, snapshot)];

        let intent = self.intent(snapshot);
        let refusal = self.check(&intent, snapshot).err().map(|error| capitalised(&error.to_string()));
        self.show_outlook(ui, snapshot, refusal.as_deref());

        let obstacle = if self.name.trim().is_empty() { Some("Give it a name first") } else { refusal.as_deref() };
        let answer = kit::confirm(ui, "Create", obstacle, &inputs);
        if answer == Some(DialogAnswer::Confirmed) {
            view.edit(intent);
        }
        DialogState::after(answer)
    }

    fn name_input(&mut self, ui: &mut Ui, width: f32) -> Response {
        let input = kit::captioned(ui, "Name", width, |ui| kit::input(ui, "New name", width, &mut self.name));
        kit::focus_first(&input);
        input
    }

    fn key_input(&mut self, ui: &mut Ui, width: f32) -> Response {
        let mut key = self.key();
        let input = kit::captioned(ui, "Key", width, |ui| kit::input(ui, "New key", width, &mut key));
        if input.changed() {
            self.typed_key = Some(key);
        }
        input
    }

    fn file_input(&mut self, ui: &mut Ui, width: f32, snapshot: &Snapshot) -> Response {
        let file = self.file.get_or_insert_with(|| default_file(snapshot, self.kind).to_string());
        let existing = snapshot.definitions(self.kind).files.iter().take(MOST_FILES_LISTED);
        let choices: Vec<_> = existing.map(|existing| (Some(&*existing.path), &*existing.path)).collect();
        kit::captioned(ui, "File, which is made if it is new", width, |ui| {
            let input = kit::input(ui, "New file", width - 110.0, file);
            let mut chosen = None;
            kit::dropdown(ui, "Existing files", 100.0, &mut chosen, &choices);
            if let Some(path) = chosen {
                *file = path.to_owned();
            }
            input
        })
    }

    /// Says why the definition cannot be made, or else which id it will get.
    fn show_outlook(&self, ui: &mut Ui, snapshot: &Snapshot, refusal: Option<&str>) {
        if let Some(refusal) = refusal
            && !self.name.is_empty()
        {
            kit::remark(ui, Tone::Error, refusal);
        } else if Kind::WITH_IDS.contains(&self.kind)
            && let Ok(id) = snapshot.next_id(self.kind)
        {
            kit::weak(ui, format!("It gets id {id}."));
        }
    }

    fn key(&self) -> String {
        match &self.typed_key {
            Some(key) => key.clone(),
            None if self.name.is_empty() => String::new(),
            None => key_from(&self.name),
        }
    }

    fn intent(&self, snapshot: &Snapshot) -> Intent {
        let file = self.file.as_deref().unwrap_or_default().trim().replace('\\', "/");
        let value = new_definition(snapshot.schema(self.kind), &self.key(), self.name.trim());
        Intent::Create { kind: self.kind, file: file.into(), value }
    }

    fn check(&self, intent: &Intent, snapshot: &Snapshot) -> Result<(), EditError> {
        check_new_key(snapshot, self.kind, &self.key())?;
        intent.plan(snapshot)?;
        Ok(())
    }
}
