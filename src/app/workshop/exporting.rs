//! Turning export on save on and off. The preferences hold the choice, and the project follows them.

use std::path::Path;

use super::Workshop;
use crate::app::kit::Tone;
use crate::app::project::export_on_save::Turn;
use crate::core::workspace::exporter::ExportRequest;
use crate::core::workspace::shown_path::shown;

impl Workshop {
    pub(super) fn start_export_on_save(&mut self, request: &ExportRequest) {
        let Some(exports) = &self.project.export_on_save else { return };
        self.preferences.remember_export(&exports.real_folder, request);
        self.resume_exports_on_save();
    }

    pub(super) fn stop_export_on_save(&mut self, out: &Path) {
        let Some(exports) = &self.project.export_on_save else { return };
        self.preferences.forget_export(&exports.real_folder, out);
        self.resume_exports_on_save();
        self.tell(Tone::Good, format!("Saves no longer go to {}. The last export stays there.", shown(out)));
    }

    pub(super) fn resume_exports_on_save(&mut self) {
        let Some(exports) = &mut self.project.export_on_save else { return };
        exports.keep(self.preferences.exports_of(&exports.real_folder));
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
