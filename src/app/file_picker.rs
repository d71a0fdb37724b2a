//! A typed path, with the system's file dialog beside it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::{Context, Response, Ui};

use super::desktop;
use super::kit::{self, Job, Tone};
use crate::core::index::images::IMAGE_EXTENSIONS;
use crate::core::workspace::shown_path::shown;

/// A system with no dialog gives the same answer as Cancel, but sooner than anyone could click.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);
const BROWSE_BUTTON_ROOM: f32 = 92.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pick {
    Folder,
    File,
    Image,
    NewFile,
}

#[derive(Default)]
pub(super) struct PathField {
    pub text: String,
    /// Whether the dialog gave a path in this frame.
    pub was_just_picked: bool,
    /// The dialog that is open.
    request: Option<DialogRequest>,
    /// The dialog blocks until it is answered, so it has a thread of its own.
    dialog: Job<DialogRequest, DialogAnswer>,
    has_no_dialog: bool,
}

impl PathField {
    pub fn starting_at(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Starts at `name` in the working directory, or at home after a double click.
    pub fn for_new_file(name: &str) -> Self {
        let path = desktop::folder_for_new_files().join(name);
        Self::starting_at(shown(&path))
    }

    /// The path as it is meant: without the quotes that "copy as path" adds, and with `~` for the home folder.
    pub fn path(&self) -> Option<PathBuf> {
        let text = self.text.trim().trim_matches(['"', '\'']);
        if text.is_empty() {
            return None;
        }
        if let Some(below_home) = text.strip_prefix("~/")
            && let Some(home) = std::env::home_dir()
        {
            return Some(home.join(below_home));
        }
        Some(PathBuf::from(text))
    }

    /// Gives the response of the text input.
    pub fn show(&mut self, ui: &mut Ui, label: &str, pick: Pick) -> Response {
        self.was_just_picked = false;
        self.follow_dialog(ui.ctx());
        let row = ui.horizontal(|ui| {
            let input = kit::input(ui, label, ui.available_width() - BROWSE_BUTTON_ROOM, &mut self.text);
            self.dialog_button(ui, "Browse…", pick);
            input
        });
        if self.has_no_dialog {
            kit::remark(ui, Tone::Note, "This system has no file dialog. Type the path instead.");
        }
        row.inner
    }

    /// A dialog picks either files or folders, so a field that takes both needs a second button.
    pub fn dialog_button(&mut self, ui: &mut Ui, label: &str, pick: Pick) {
        let obstacle = if self.request.is_some() { Some("The file dialog is open") } else { None };
        if kit::button_unless(ui, label, obstacle).clicked() {
            self.open_dialog(ui.ctx(), pick);
        }
    }

    fn open_dialog(&mut self, context: &Context, pick: Pick) {
        let path = self.path().unwrap_or_default();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.request = Some(DialogRequest { pick, file_name, made_at: Instant::now() });
        self.follow_dialog(context);
    }

    /// Starts the dialog that was asked for, or takes its answer.
    fn follow_dialog(&mut self, context: &Context) {
        let Some(request) = self.request.clone() else { return };
        let answer = self.dialog.get(context, request, |request, _| request.ask_the_system()).cloned();
        if self.dialog.is_running() {
            return;
        }
        self.request = None;
        self.has_no_dialog = answer == Some(DialogAnswer::NoDialog);
        if let Some(DialogAnswer::Picked(path)) = answer {
            self.text = shown(&path);
            self.was_just_picked = true;
        }
    }
}

#[derive(Clone, PartialEq)]
struct DialogRequest {
    pick: Pick,
    /// The name to suggest for a new file.
    file_name: String,
    made_at: Instant,
}

#[derive(Clone, PartialEq)]
enum DialogAnswer {
    Picked(PathBuf),
    Cancelled,
    NoDialog,
}

impl DialogRequest {
    fn ask_the_system(self) -> DialogAnswer {
        let dialog = rfd::FileDialog::new();
        let picked = match self.pick {
            Pick::Folder => dialog.pick_folder(),
            Pick::File => dialog.pick_file(),
            Pick::Image => dialog.add_filter("Images", &IMAGE_EXTENSIONS).pick_file(),
            Pick::NewFile => dialog.set_file_name(self.file_name).save_file(),
        };
        match picked {
            Some(path) => DialogAnswer::Picked(path),
            None if self.made_at.elapsed() < QUICKEST_CANCEL => DialogAnswer::NoDialog,
            None => DialogAnswer::Cancelled,
        }
    }
}
