//! The dialog that exports what the window shows, or sets up an export that follows each save.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Response, Ui};
use strum::VariantArray;

use super::export_status::describe_left_out;
use super::kept_exports;
use super::loose_ends::LooseEndRemarks;
use crate::app::command::Command;
use crate::app::file_picker::{PathField, Pick};
use crate::app::kit::{self, DialogAnswer, DialogState, Job, Tone};
use crate::app::project::export_on_save::KeptExport;
use crate::app::view::View;
use crate::core::exchange::export::ExportTarget;
use crate::core::text::phrase::{counted, sentence};
use crate::core::workspace::export_images::ImageReport;
use crate::core::workspace::exporter::{ExportRequest, Exporter, NotExported};
use crate::core::workspace::shown_path::shown;

const DIALOG_WIDTH: f32 = 560.0;
const NO_FOLDER: &str = "The built-in starter is not on disk. Save it as a folder first.";

/// It has the path that was written, since the input may have been changed in the meantime.
#[derive(Clone)]
struct Written {
    out: PathBuf,
    images: ImageReport,
}

enum ExportState {
    NotAsked,
    Writing,
    Written(Written),
    Failed(Arc<NotExported>),
}

pub(in crate::app) struct ExportDialog {
    target: ExportTarget,
    path: PathField,
    copies_images: bool,
    image_folder: PathField,
    follows_saves: bool,
    loose_ends: LooseEndRemarks,
    /// The frame in which the export was asked for. A new one starts the job again.
    asked_in_frame: Option<u64>,
    job: Job<u64, Result<Written, Arc<NotExported>>>,
}

impl ExportDialog {
    /// Where there are exports on save, it suggests a target that they lack, in the same folder.
    pub fn new(kept_exports: &[KeptExport]) -> Self {
        let is_kept = |target| kept_exports.iter().any(|kept| kept.request.target == target);
        let target =
            ExportTarget::VARIANTS.iter().copied().find(|&target| !is_kept(target)).unwrap_or(ExportTarget::Json);
        let name = target.usual_file_name();
        let path = match kept_exports.last() {
            Some(kept) => PathField::starting_at(shown(&kept.request.out.with_file_name(name))),
            None => PathField::for_new_file(name),
        };
        Self {
            target,
            path,
            copies_images: false,
            image_folder: PathField::default(),
            follows_saves: false,
            loose_ends: LooseEndRemarks::default(),
            asked_in_frame: None,
            job: Job::default(),
        }
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        let state = kit::ask(ui, "Export", DIALOG_WIDTH, |ui| self.content(ui, view));
        // A write cannot be stopped, and only this dialog tells how it ended. So Escape does not close it either.
        if self.job.is_running() { DialogState::Open } else { state }
    }

    fn content(&mut self, ui: &mut Ui, view: &mut View<'_>) -> DialogState {
        kept_exports::show(ui, view);
        let inputs = kit::with_id(ui, "export form", |ui| self.form(ui, view));
        self.loose_ends.show(ui, view);

        let request = self.request();
        let verb = self.verb(&request);
        match self.poll(ui, view, &request) {
            ExportState::NotAsked => {}
            ExportState::Writing => {
                ui.spinner();
                disabled_buttons(ui, verb);
                return DialogState::Open;
            }
            ExportState::Written(written) => {
                view.send(written.notice());
                return DialogState::Closed;
            }
            ExportState::Failed(error) => {
                kit::remark(ui, Tone::Error, &format!("The export was not written. {}", sentence(&error.to_string())));
            }
        }
        match kit::confirm(ui, verb, self.obstacle(view), &inputs) {
            Some(DialogAnswer::Confirmed) if self.follows_saves => {
                view.send(Command::StartExportOnSave(with_absolute_paths(request)));
                DialogState::Closed
            }
            Some(DialogAnswer::Confirmed) => {
                self.asked_in_frame = Some(ui.ctx().cumulative_pass_nr());
                ui.ctx().request_repaint();
                DialogState::Open
            }
            Some(DialogAnswer::Cancelled) => DialogState::Closed,
            None => DialogState::Open,
        }
    }

    /// Gives its text inputs.
    fn form(&mut self, ui: &mut Ui, view: &View<'_>) -> Vec<Response> {
        self.choose_target(ui);
        let pick = if writes_a_folder(self.target) { Pick::Folder } else { Pick::NewFile };
        let typed_path = self.path.show(ui, "Export path", pick);
        kit::focus_first(&typed_path);
        let mut inputs = vec![typed_path];

        if choice_for_a_folder(ui, view, &mut self.copies_images, "Copy the images in use").changed() {
            self.suggest_image_folder();
        }
        if self.copies_images {
            inputs.push(self.image_folder.show(ui, "Folder for the images", Pick::Folder));
            kit::weak(ui, "A file there that has the path of one of your images is replaced.");
        }
        choice_for_a_folder(ui, view, &mut self.follows_saves, "Export again after each save");
        if self.follows_saves {
            kit::weak(ui, "The export has what is saved, by the window or by any other program.");
        } else {
            kit::weak(ui, "The export has what the window shows, unsaved changes included.");
        }
        inputs
    }

    fn choose_target(&mut self, ui: &mut Ui) {
        let choices: Vec<_> = ExportTarget::VARIANTS.iter().map(|&target| (target, target.description())).collect();
        if kit::dropdown(ui, "Export as", ui.available_width(), &mut self.target, &choices) {
            let path = self.path.path().unwrap_or_default().with_file_name(self.target.usual_file_name());
            self.path.text = shown(&path);
            // A failure was about the other target, but a write that is under way must still be awaited.
            if !self.job.is_running() {
                self.asked_in_frame = None;
            }
        }
    }

    /// Beside the export, the images are where its relative paths lead.
    fn suggest_image_folder(&mut self) {
        if self.image_folder.path().is_none()
            && let Some(out) = self.path.path()
            && let Some(folder) = out.parent()
        {
            self.image_folder.text = shown(folder);
        }
    }

    fn request(&self) -> ExportRequest {
        let images = if self.copies_images { self.image_folder.path() } else { None };
        ExportRequest { target: self.target, out: self.path.path().unwrap_or_default(), images }
    }

    fn verb(&self, request: &ExportRequest) -> &'static str {
        match (self.follows_saves, request.out.exists()) {
            (false, false) => "Export there",
            (false, true) => "Export and replace",
            (true, false) => "Export on save",
            (true, true) => "Replace on save",
        }
    }

    fn obstacle(&self, view: &View<'_>) -> Option<&'static str> {
        let Some(out) = self.path.path() else { return Some("Give a path first") };
        // A single export would put unsaved edits where the status bar promises what is saved.
        let out = absolute(out);
        if !self.follows_saves && view.kept_exports.iter().any(|kept| kept.request.out == out) {
            return Some("This path is exported after each save. Choose another, or stop that export first");
        }
        if self.copies_images && self.image_folder.path().is_none() {
            return Some("Give a folder for the images first");
        }
        None
    }

    /// Starts the export if it has just been asked for, and says how far it is.
    fn poll(&mut self, ui: &Ui, view: &View<'_>, request: &ExportRequest) -> ExportState {
        let Some(frame) = self.asked_in_frame else { return ExportState::NotAsked };
        let snapshot = Arc::clone(view.snapshot);
        let out = request.out.clone();
        let exporter = Exporter::new(request.clone(), view.folder);
        let latest = self.job.get(ui.ctx(), frame, move |_, _| {
            let report = exporter.export_once(&snapshot)?;
            Ok(Written { out, images: report.images })
        });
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

impl Written {
    fn notice(&self) -> Command {
        let out = shown(&self.out);
        let exported = match self.images.copied.len() {
            0 => format!("Exported to {out}."),
            count => format!("Exported to {out}, and copied {}.", counted(count, "image")),
        };
        if self.images.left_out.is_empty() {
            return Command::Tell(Tone::Good, exported);
        }
        Command::Tell(Tone::Warning, format!("{exported} {}", describe_left_out(&self.images.left_out)))
    }
}

fn writes_a_folder(target: ExportTarget) -> bool {
    Path::new(target.usual_file_name()).extension().is_none()
}

/// A checkbox that the built-in starter has no use for.
fn choice_for_a_folder(ui: &mut Ui, view: &View<'_>, flag: &mut bool, text: &str) -> Response {
    let shown = ui.add_enabled_ui(view.folder.is_some(), |ui| kit::checkbox(ui, flag, text));
    shown.inner.on_disabled_hover_text(NO_FOLDER)
}

/// The next run may start in another working directory.
fn with_absolute_paths(request: ExportRequest) -> ExportRequest {
    ExportRequest { target: request.target, out: absolute(request.out), images: request.images.map(absolute) }
}

fn absolute(typed: PathBuf) -> PathBuf {
    path::absolute(&typed).unwrap_or(typed)
}

/// The buttons while the export is being written.
fn disabled_buttons(ui: &mut Ui, verb: &str) {
    let obstacle = Some("It is being written");
    kit::dialog_buttons(ui, |ui| {
        kit::button_unless(ui, verb, obstacle);
        kit::button_unless(ui, "Cancel", obstacle);
    });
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
            Trial { dialog: ExportDialog::new(&[]), state: DialogState::Open, project: None, commands: Vec::new() };
        let mut window = Harness::new_ui_state(show, trial);
        let context = window.ctx.clone();
        let (end_write, write_may_end) = mpsc::channel();
        let dialog = &mut window.state_mut().dialog;
        dialog.asked_in_frame = Some(0);
        dialog.job.get(&context, 0, move |_, _| {
            write_may_end.recv().unwrap();
            Ok(Written { out: PathBuf::from("written.json"), images: ImageReport::default() })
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
