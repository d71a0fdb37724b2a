//! What every new definition is asked for: its name, and the key and the file that follow unless they are typed.

use eframe::egui::{Response, Ui};

use super::answers::Answers;
use crate::app::kit;
use crate::core::edit::append::default_file;
use crate::core::schema::common::{KEY, NAME};
use crate::core::schema::identity::key_from;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// The list of existing files lays out every entry in each frame, so it is kept to this many.
const MOST_FILES_LISTED: usize = 200;
const LEAST_INPUT_WIDTH: f32 = 160.0;

#[derive(Default)]
pub(super) struct Naming {
    name: String,
    /// `None` while the key follows the name.
    typed_key: Option<String>,
    /// `None` until the first frame suggests one.
    file: Option<String>,
}

impl Naming {
    pub fn name_input(&mut self, ui: &mut Ui) -> Response {
        let width = ui.available_width();
        let input = kit::captioned(ui, "Name", width, |ui| kit::input(ui, "New name", width, &mut self.name));
        kit::focus_first(&input);
        input
    }

    pub fn ask_key_and_file(&mut self, ui: &mut Ui, snapshot: &Snapshot, kind: Kind, answers: &mut Answers) {
        ui.separator();
        kit::grid(ui, 2, LEAST_INPUT_WIDTH, |ui, cell| {
            answers.inputs.push(if cell == 0 { self.key_input(ui) } else { self.file_input(ui, snapshot, kind) });
        });
        ui.add_space(kit::theme::SMALL_GAP);
        answers.value.put(KEY, Value::text(&self.key()));
        answers.value.put(NAME, Value::text(self.name.trim()));
        if self.name.trim().is_empty() {
            answers.missing = Some("Give it a name.");
        }
    }

    fn key_input(&mut self, ui: &mut Ui) -> Response {
        let width = ui.available_width();
        let mut key = self.key();
        let caption = "Key, by which the files name it";
        let input = kit::captioned(ui, caption, width, |ui| kit::input(ui, "New key", width, &mut key));
        if input.changed() {
            self.typed_key = Some(key);
        }
        input
    }

    fn file_input(&mut self, ui: &mut Ui, snapshot: &Snapshot, kind: Kind) -> Response {
        let width = ui.available_width();
        let file = self.file.get_or_insert_with(|| default_file(snapshot, kind).to_string());
        let caption = "File, which is made if it is new";
        let input = kit::captioned(ui, caption, width, |ui| kit::input(ui, "New file", width, file));
        let existing = &snapshot.definitions(kind).files;
        if existing.len() > 1 {
            let paths = existing.iter().take(MOST_FILES_LISTED).map(|existing| &*existing.path);
            let choices: Vec<_> = paths.map(|path| (path.to_owned(), path)).collect();
            kit::dropdown(ui, "Existing files", width, file, &choices);
        }
        input
    }

    fn key(&self) -> String {
        match &self.typed_key {
            Some(key) => key.clone(),
            None if self.name.is_empty() => String::new(),
            None => key_from(&self.name),
        }
    }

    pub fn file(&self) -> String {
        self.file.as_deref().unwrap_or_default().trim().replace('\\', "/")
    }
}
