//! The start of each frame: takes in what other threads have finished. Each disk state enters the window here.

use super::Workshop;

impl Workshop {
    pub(super) fn receive_from_other_threads(&mut self) {
        self.receive_disk_state();
        self.project.images.receive();
        self.project.receive_scenario_failures();
        self.project.receive_bake_refusals();
        self.receive_export_news();
    }

    /// Merges the watcher's latest disk state into the project, without losing what is being typed.
    fn receive_disk_state(&mut self) {
        let Some(watcher) = &mut self.project.watcher else { return };
        let Some(disk_state) = watcher.take_disk_state() else { return };
        self.secure_draft_against(&disk_state.snapshot);
        self.project.merge_disk_state(&disk_state.snapshot);
        self.forget_outdated_draft();
    }
}
