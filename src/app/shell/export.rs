//! The dialog that exports what the window shows, or sets up an export that follows each save.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Ui;

use super::export_form::ExportForm;
use super::export_status::{describe_left_out, describe_replaced};
use super::kept_exports;
use super::loose_ends::LooseEndRemarks;
use crate::app::command::Command;
use crate::app::kit::{self, DialogAnswer, DialogState, Job, Tone};
use crate::app::project::export_on_save::KeptExport;
use crate::app::view::View;
use crate::core::text::phrase::{counted, sentence};
use crate::core::workspace::export::ExportWriteError;
use crate::core::workspace::export_images::ImageReport;
use crate::core::workspace::exporter::{ExportRequest, Exporter, NotExported};
use crate::core::workspace::shown_path::shown;

const DIALOG_WIDTH: f32 = 560.0;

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
    form: ExportForm,
    loose_ends: LooseEndRemarks,
    /// Why the export on save that was last asked for could not be set up.
    refusal: Option<ExportWriteError>,
    /// The frame in which the export was asked for. A new one starts the job again.
    asked_in_frame: Option<u64>,
    job: Job<u64, Result<Written, Arc<NotExported>>>,
}

impl ExportDialog {
    pub fn new(catalog_folder: Option<&Path>, kept_exports: &[KeptExport]) -> Self {
        Self {
            form: ExportForm::new(catalog_folder, kept_exports),
            loose_ends: LooseEndRemarks::default(),
            refusal: None,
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
        let earlier_request = self.form.request();
        let inputs = kit::with_id(ui, "export form", |ui| self.form.show(ui, view));
        self.loose_ends.show(ui, view);

        let request = self.form.request();
        if request != earlier_request {
            self.forget_failure();
        }
        if let Some(refusal) = &self.refusal {
            kit::remark(ui, Tone::Error, &sentence(&refusal.to_string()));
        }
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
        match kit::confirm(ui, verb, self.form.obstacle(view), &inputs) {
            Some(DialogAnswer::Confirmed) if self.form.follows_saves => self.start_export_on_save(view, request),
            Some(DialogAnswer::Confirmed) => {
                self.refusal = None;
                self.asked_in_frame = Some(ui.ctx().cumulative_pass_nr());
                ui.ctx().request_repaint();
                DialogState::Open
            }
            Some(DialogAnswer::Cancelled) => DialogState::Closed,
            None => DialogState::Open,
        }
    }

    fn forget_failure(&mut self) {
        self.refusal = None;
        // A write that is under way must still be awaited.
        if !self.job.is_running() {
            self.asked_in_frame = None;
        }
    }

    fn start_export_on_save(&mut self, view: &mut View<'_>, request: ExportRequest) -> DialogState {
        let Some(folder) = view.folder else { return DialogState::Open };
        self.forget_failure();
        if let Err(refusal) = request.set_up(view.snapshot, folder) {
            self.refusal = Some(refusal);
            return DialogState::Open;
        }
        view.send(Command::StartExportOnSave(request));
        DialogState::Closed
    }

    fn verb(&self, request: &ExportRequest) -> &'static str {
        match (self.form.follows_saves, request.out.exists()) {
            (false, false) => "Export there",
            (false, true) => "Export and replace",
            (true, false) => "Export on save",
            (true, true) => "Replace on save",
        }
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
        let mut warnings = Vec::new();
        if !self.images.replaced.is_empty() {
            warnings.push(describe_replaced(&self.images.replaced));
        }
        if !self.images.left_out.is_empty() {
            warnings.push(describe_left_out(&self.images.left_out));
        }
        if warnings.is_empty() {
            return Command::Tell(Tone::Good, exported);
        }
        Command::Tell(Tone::Warning, format!("{exported} {}", warnings.join(" ")))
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
        let trial = Trial {
            dialog: ExportDialog::new(None, &[]),
            state: DialogState::Open,
            project: None,
            commands: Vec::new(),
        };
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
