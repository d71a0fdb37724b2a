//! A typed path, with the system's file dialog beside it.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use eframe::egui::{Response, Ui};

use super::kit::{self, Tone};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pick {
    Folder,
    File,
    NewFile,
}

#[derive(Default)]
pub(super) struct PathField {
    pub text: String,
    browsing: Option<(Instant, Receiver<Option<PathBuf>>)>,
    has_no_dialog: bool,
    /// Whether the dialog gave its answer in this frame.
    pub was_just_picked: bool,
}

impl PathField {
    pub fn starting_at(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Starts at `name` in the working directory.
    pub fn for_new_file(name: &str) -> Self {
        Self::starting_at(std::path::absolute(name).unwrap_or_default().display().to_string())
    }

    /// The path as it is meant: without the quotes that "copy as path" adds, and with `~` for the home folder.
    pub fn path(&self) -> Option<PathBuf> {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let from_home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        from_home.or_else(|| (!text.is_empty()).then(|| text.into()))
    }

    pub fn show(&mut self, ui: &mut Ui, label: &str, pick: Pick) -> Response {
        self.was_just_picked = false;
        if let Some((started, picked)) =
            self.browsing.as_ref().and_then(|(started, answer)| Some((*started, answer.try_recv().ok()?)))
        {
            // Without a dialog the answer is the same as for Cancel, but it comes faster than anyone can click.
            self.has_no_dialog = picked.is_none() && started.elapsed() < Duration::from_millis(500);
            self.was_just_picked = picked.is_some();
            self.text = picked.map_or(std::mem::take(&mut self.text), |path| path.display().to_string());
            self.browsing = None;
        }
        let row = ui.horizontal(|ui| {
            let response = kit::input(ui, label, ui.available_width() - 92.0, &mut self.text);
            if kit::button_unless(ui, "Browse…", self.browsing.is_some().then_some("The file dialog is open")).clicked()
            {
                let ((sender, answer), context) = (mpsc::channel(), ui.ctx().clone());
                self.browsing = Some((Instant::now(), answer));
                let name = self
                    .path()
                    .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
                    .unwrap_or_default();
                std::thread::spawn(move || {
                    let dialog = rfd::FileDialog::new();
                    let _ = sender.send(match pick {
                        Pick::Folder => dialog.pick_folder(),
                        Pick::File => dialog.pick_file(),
                        Pick::NewFile => dialog.set_file_name(name).save_file(),
                    });
                    context.request_repaint();
                });
            }
            response
        });
        if self.has_no_dialog {
            kit::remark(ui, Tone::Note, "This system has no file dialog. Type the path instead.");
        }
        row.inner
    }
}
