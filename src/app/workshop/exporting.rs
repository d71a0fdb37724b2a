//! Turning export on save on and off. The preferences hold the choice, and the project follows them.

use std::path::Path;

use super::Workshop;
use crate::app::kit::Tone;
use crate::app::project::export_on_save::Turn;
use crate::core::text::phrase::listed;
use crate::core::workspace::exporter::ExportRequest;
use crate::core::workspace::shown_path::shown;

pub(super) const HOW_TO_SET_UP: &str = "You can set that up again in File › Export.";

impl Workshop {
    /// The request has been set up.
    pub(super) fn start_export_on_save(&mut self, request: &ExportRequest) {
        let Some(exports) = &self.project.export_on_save else { return };
        self.preferences.exports_on_save.remember(&exports.folder, request);
        self.renew_exports_on_save();
    }

    pub(super) fn stop_export_on_save(&mut self, out: &Path) {
        let Some(exports) = &self.project.export_on_save else { return };
        self.preferences.exports_on_save.forget(&exports.folder, out);
        self.renew_exports_on_save();
        self.tell(Tone::Good, format!("Saves no longer go to {}. Nothing there was deleted.", shown(out)));
    }

    /// Does not wait for a save, and makes any folder that has gone.
    pub(super) fn export_now(&mut self, request: &ExportRequest) {
        let Some(folder) = &self.project.folder else { return };
        match request.set_up(&self.project.current.snapshot, folder) {
            Ok(()) => self.renew_exports_on_save(),
            Err(error) => self.tell(Tone::Error, error),
        }
    }

    /// Takes up the exports of a folder that has just been opened.
    pub(super) fn resume_exports_on_save(&mut self) {
        let Some(exports) = &self.project.export_on_save else { return };
        let given_up = self.preferences.exports_on_save.forget_predecessors(&exports.folder);
        self.renew_exports_on_save();
        if !given_up.is_empty() {
            let paths = listed(given_up.iter().map(|out| shown(out)), "and");
            let cause = "This is a new folder in the place of an earlier one";
            self.tell(Tone::Warning, format!("{cause}, so saves no longer go to {paths}. {HOW_TO_SET_UP}"));
        }
    }

    fn renew_exports_on_save(&mut self) {
        let Some(exports) = &mut self.project.export_on_save else { return };
        exports.keep(self.preferences.exports_on_save.of(&exports.folder));
    }

    pub(super) fn receive_export_news(&mut self) {
        let Some(exports) = &mut self.project.export_on_save else { return };
        match exports.receive() {
            Some(Turn::Failed { reason }) => {
                self.tell(Tone::Error, format!("The export on save has failed: {reason}."))
            }
            // It takes the place of the failure's notice, which would otherwise stay.
            Some(Turn::Recovered) => self.tell(Tone::Good, "The export on save works again."),
            None => {}
        }
    }
}
