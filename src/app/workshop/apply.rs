//! The end of each frame: what each command does.

use eframe::egui::Ui;

use super::Workshop;
use super::typing::DraftOutcome;
use crate::app::command::Command;
use crate::app::draft::Target;
use crate::app::module::Module;
use crate::app::shell::copy_image::CopyImageDialog;
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::notice::Notice;
use crate::core::workspace::journal;

impl Workshop {
    /// Keystrokes come first, and the draft settles before any other command can move what it was typed in.
    pub(super) fn apply_all(&mut self, ui: &Ui, commands: Vec<Command>) {
        let seen = self.project.current.clone();
        if !commands.is_empty() {
            ui.ctx().request_repaint();
        }
        let (keystrokes, others): (Vec<_>, Vec<_>) = commands.into_iter().partition(Command::is_keystroke);
        for keystroke in keystrokes {
            self.apply(keystroke);
        }
        if others.is_empty() {
            self.settle_draft_if_left(ui);
        }
        for command in others {
            let outcome = self.settle_draft();
            if outcome == DraftOutcome::Refused && command.is_stopped_by_refused_draft() {
                continue;
            }
            self.project.refresh_unsaved();
            if let Some(command) = command.carried_over(&seen, &self.project.current) {
                self.apply(command);
            }
        }
        self.project.refresh_unsaved();
        if self.project.draft.is_none() {
            self.project.last_good.note_settings(&self.project.current.snapshot);
        }
        self.tell_of_new_ids();
    }

    pub(super) fn apply(&mut self, command: Command) {
        // A notice is about the last thing that the user did.
        let moves_on = command.is_keystroke()
            || matches!(command, Command::Edit { .. } | Command::EditAndStay(_) | Command::Show(..) | Command::Do(_));
        if moves_on && self.notice.as_ref().is_some_and(Notice::has_been_read) {
            self.notice = None;
        }
        match command {
            Command::Do(action) => self.act(action),
            Command::Show(module, at) => self.go_to(module, at),
            Command::OpenFolder(folder) => self.ask_to_open(folder),
            Command::CopyStarterTo(folder) => self.copy_starter(&folder),
            Command::StartEmptyGame(folder) => self.start_empty_game(&folder),
            Command::SaveAs(folder) => self.save_as(&folder),
            Command::OpenInEditor(place) => self.open_in_editor(&place),
            Command::ReadManual(address) => self.manual.open_at(address),
            Command::SetScale(scale) => self.preferences.scale = scale,
            Command::Tell(tone, message) => self.tell(tone, message),
            Command::Edit { intent, gesture } => self.edit(&intent, gesture),
            Command::EditAndStay(intent) => self.edit_and_stay(&intent),
            Command::EditTable { label, change, sequel, revision } => {
                self.edit_table(&label, &change, &sequel, revision)
            }
            Command::Type(spot, text) => self.take_typing(Target::Spot(spot), text),
            Command::TypeSetting(path, text) => self.take_typing(Target::Setting(path), text),
            Command::FindSubstance(search) => self.interrupt_with(Dialog::for_substance_like(search)),
            Command::AskForImage { spot, home } => {
                self.dialog = Some(Dialog::CopyImage(Box::new(CopyImageDialog::new(spot, home))));
            }
            Command::TakeImage(spot, intake) => self.take_image(&spot, &intake),
            Command::Declare(declaring) => {
                self.dialog = Dialog::for_declaring(declaring, &self.project.current.snapshot)
            }
            Command::Discard(edited) => self.discard(edited),
            Command::Import { change, copies, revision, substance } => {
                self.import(&change, &copies, revision, substance.as_deref())
            }
            Command::ImportFile(path) => {
                self.show_module(Module::Import);
                self.panels.import.take_file(path, self.frame_number());
            }
            Command::SendToVessel(charge) => {
                self.show_module(Module::Vessel);
                self.panels.vessel.take(charge);
            }
            Command::TryInVessel(process) => {
                self.show_module(Module::Vessel);
                self.panels.vessel.take_process(&process);
            }
            Command::StartExportOnSave(request) => self.start_export_on_save(&request),
            Command::ExportNow(request) => self.export_now(&request),
            Command::StopExportOnSave(out) => self.stop_export_on_save(&out),
            Command::Save(departure) => self.save(departure),
            Command::Depart(departure) => self.depart(departure),
            Command::LeaveLabWork(departure) => self.ask_about_unsaved(departure),
            Command::Resolve(choices) => self.resolve(&choices),
            Command::RestoreLeftBehind(work) => {
                self.project.restore(work.files);
                journal::discard(&work.journal);
            }
            Command::DiscardLeftBehind(work) => journal::discard(&work.journal),
        }
    }
}
