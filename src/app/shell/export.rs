//! The dialog that exports what the window shows.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Ui;
use strum::VariantArray;

use crate::app::command::Command;
use crate::app::file_picker::{PathField, Pick};
use crate::app::kit::{self, DialogAnswer, DialogState, Job, Tone};
use crate::app::view::View;
use crate::core::exchange::export::{ExportError, ExportTarget};
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::sentence;
use crate::core::workspace::export::{ExportWriteError, write_exports};

const DIALOG_WIDTH: f32 = 520.0;

#[derive(Debug, thiserror::Error)]
enum NotExported {
    #[error(transparent)]
    Making(#[from] ExportError),
    #[error(transparent)]
    Writing(#[from] ExportWriteError),
}

enum ExportState {
    NotAsked,
    Writing,
    Written(PathBuf),
    Failed(Arc<NotExported>),
}

pub(in crate::app) struct ExportDialog {
    target: ExportTarget,
    path: PathField,
    /// The frame in which the export was asked for. A new one starts the job again.
    asked_in_frame: Option<u64>,
    /// It gives the path that it wrote, since the input may have been changed in the meantime.
    job: Job<u64, Result<PathBuf, Arc<NotExported>>>,
}

impl ExportDialog {
    pub fn new() -> Self {
        let target = ExportTarget::Json;
        let path = PathField::for_new_file(target.usual_file_name());
        Self { target, path, asked_in_frame: None, job: Job::default() }
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        let state = kit::ask(ui, "Export", DIALOG_WIDTH, |ui| self.content(ui, view));
        // A write cannot be stopped, and only this dialog tells how it ended. So Escape does not close it either.
        if self.job.is_running() { DialogState::Open } else { state }
    }

    fn content(&mut self, ui: &mut Ui, view: &mut View<'_>) -> DialogState {
        self.choose_target(ui);
        let pick = if self.target == ExportTarget::Csv { Pick::Folder } else { Pick::NewFile };
        let typed = self.path.show(ui, "Export path", pick);
        kit::focus_first(&typed);
        kit::weak(ui, "The export has what the window shows, unsaved changes included.");

        let path = self.path.path().unwrap_or_default();
        let verb = if path.exists() { "Export and replace" } else { "Export there" };
        match self.poll(ui, view, path) {
            ExportState::NotAsked => {}
            ExportState::Writing => {
                ui.spinner();
                disabled_buttons(ui, verb);
                return DialogState::Open;
            }
            ExportState::Written(written) => {
                view.send(Command::Tell(Tone::Good, format!("Exported to {}.", written.display())));
                return DialogState::Closed;
            }
            ExportState::Failed(error) => {
                kit::remark(ui, Tone::Error, &format!("Nothing was written. {}", sentence(&error.to_string())));
            }
        }
        let obstacle = if self.path.path().is_none() { Some("Give a path first") } else { None };
        match kit::confirm(ui, verb, obstacle, &[typed]) {
            Some(DialogAnswer::Confirmed) => {
                self.asked_in_frame = Some(ui.ctx().cumulative_pass_nr());
                ui.ctx().request_repaint();
                DialogState::Open
            }
            Some(DialogAnswer::Cancelled) => DialogState::Closed,
            None => DialogState::Open,
        }
    }

    fn choose_target(&mut self, ui: &mut Ui) {
        let choices: Vec<_> = ExportTarget::VARIANTS.iter().map(|&target| (target, target.description())).collect();
        if kit::dropdown(ui, "Export as", ui.available_width(), &mut self.target, &choices) {
            let path = self.path.path().unwrap_or_default().with_file_name(self.target.usual_file_name());
            self.path.text = path.display().to_string();
            // A failure was about the other target, but a write that is under way must still be awaited.
            if !self.job.is_running() {
                self.asked_in_frame = None;
            }
        }
    }

    /// Starts the export if it has just been asked for, and says how far it is.
    fn poll(&mut self, ui: &Ui, view: &View<'_>, path: PathBuf) -> ExportState {
        let Some(frame) = self.asked_in_frame else { return ExportState::NotAsked };
        let target = self.target;
        let snapshot = Arc::clone(view.snapshot);
        let folder = view.folder.map(Path::to_owned);
        let latest = self
            .job
            .get(ui.ctx(), frame, move |_, _| export(target, &snapshot, path, folder.as_deref()).map_err(Arc::new));
        match latest.cloned() {
            // The result is then that of an earlier try.
            _ if self.job.is_running() => ExportState::Writing,
            // The job has panicked, which a notice tells. The export can be asked for again.
            None => ExportState::NotAsked,
            Some(Ok(written)) => ExportState::Written(written),
            Some(Err(error)) => ExportState::Failed(error),
        }
    }
}

/// The buttons while the export is being written.
fn disabled_buttons(ui: &mut Ui, verb: &str) {
    let obstacle = Some("It is being written");
    kit::dialog_buttons(ui, |ui| {
        kit::button_unless(ui, verb, obstacle);
        kit::button_unless(ui, "Cancel", obstacle);
    });
}

fn export(
    target: ExportTarget,
    snapshot: &Snapshot,
    path: PathBuf,
    catalog_folder: Option<&Path>,
) -> Result<PathBuf, NotExported> {
    let files = target.files(snapshot, &path)?;
    write_exports(catalog_folder, &files)?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::{Duration, Instant};

    use eframe::egui::Key;
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::app::preferences::TemperatureScale;
    use crate::app::project::Project;

    const PATIENCE: Duration = Duration::from_secs(60);

    /// The dialog alone in a window.
    struct Trial {
        dialog: ExportDialog,
        state: DialogState,
        project: Option<Project>,
        commands: Vec<Command>,
    }

    fn show(ui: &mut Ui, trial: &mut Trial) {
        let Some(project) = &mut trial.project else {
            kit::theme::install(ui.ctx());
            trial.project = Some(Project::starter(ui.ctx(), None));
            return;
        };
        if trial.state == DialogState::Closed || !kit::theme::is_installed(ui.ctx()) {
            return;
        }
        let mut view = project.view(TemperatureScale::Kelvin, &mut trial.commands);
        trial.state = trial.dialog.show(ui, &mut view);
    }

    #[test]
    fn the_dialog_stays_until_the_write_has_ended_and_then_names_the_path_that_was_written() {
        let trial =
            Trial { dialog: ExportDialog::new(), state: DialogState::Open, project: None, commands: Vec::new() };
        let mut window = Harness::new_ui_state(show, trial);
        let context = window.ctx.clone();
        let (end_write, write_may_end) = mpsc::channel();
        let dialog = &mut window.state_mut().dialog;
        dialog.asked_in_frame = Some(0);
        dialog.job.get(&context, 0, move |_, _| {
            write_may_end.recv().unwrap();
            Ok(PathBuf::from("written.json"))
        });
        window.run_steps(3);

        window.get_by_label("Cancel").click();
        window.run_steps(3);
        window.key_press(Key::Escape);
        window.run_steps(3);
        assert_eq!(window.state().state, DialogState::Open);

        end_write.send(()).unwrap();
        let start = Instant::now();
        while window.state().state == DialogState::Open {
            assert!(start.elapsed() < PATIENCE);
            window.step();
        }
        let told = &window.state().commands[..];
        assert!(matches!(told, [Command::Tell(Tone::Good, words)] if words == "Exported to written.json."), "{told:?}");
    }
}
