//! The window. Panels read a snapshot, keep their own view state and queue commands; `workshop` applies them.
//!
//! A save in a text editor reaches the Issues panel in these steps:
//!
//! 1. The thread in `core::workspace::watch` reads the folder, and makes a `DiskState` with a snapshot of it.
//! 2. Still on that thread, `project::watcher` runs the rules unless there are unsaved edits. It sends the disk state
//!    to the UI thread, and asks for a frame.
//! 3. At the start of that frame, `workshop::receiving` hands its snapshot to `Project::merge_disk_state`.
//! 4. If there are unsaved edits, the session merges it with them and runs the rules on the result, on the UI thread.
//!    The session's snapshot becomes the project's current `Revision`.
//! 5. `Project::view` puts that revision in the `View`, and `panels::issues` lists its snapshot's issues.

mod actions;
mod command;
#[cfg(windows)]
mod console;
pub(crate) mod desktop;
mod draft;
mod editor;
mod file_picker;
pub(crate) mod headless;
mod images;
#[cfg(test)]
mod journeys;
mod kit;
mod manual;
mod menus;
mod module;
mod nav_history;
mod panels;
mod preferences;
mod project;
mod refusal;
mod revision;
mod shell;
mod stored_exports;
mod typed_values;
mod view;
mod widgets;
mod workshop;

use std::path::{Path, PathBuf};

use eframe::egui::{Ui, Vec2, ViewportBuilder, vec2};

use self::preferences::Preferences;
use self::workshop::Workshop;
use crate::core::workspace::folder::require_catalogs;

const APP_ID: &str = "voxel-workshop";
const FIRST_WINDOW_SIZE: Vec2 = vec2(1440.0, 900.0);
const SMALLEST_WINDOW_SIZE: Vec2 = vec2(900.0, 560.0);

#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("there is no display to open the window on")]
    NoDisplay,
    #[error("the window cannot be opened on this display: {0}")]
    Failed(#[from] eframe::Error),
}

pub(crate) fn run(folder: Option<PathBuf>) -> Result<(), WindowError> {
    if !has_display() {
        return Err(WindowError::NoDisplay);
    }
    #[cfg(windows)]
    console::close_if_ours();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("icon.png")).unwrap_or_default();
    let viewport = ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon)
        .with_inner_size(FIRST_WINDOW_SIZE)
        .with_min_inner_size(SMALLEST_WINDOW_SIZE);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Voxel Workshop", options, Box::new(|creation| Ok(Box::new(create(creation, folder)))))?;
    Ok(())
}

/// Only X11 and Wayland systems can be without one.
fn has_display() -> bool {
    if cfg!(any(not(unix), target_os = "macos")) {
        return true;
    }
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

fn create(creation: &eframe::CreationContext<'_>, folder: Option<PathBuf>) -> Workshop {
    let stored = creation.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
    let preferences: Preferences = stored.unwrap_or_default();
    let folder = folder.or_else(|| default_folder(&preferences));
    let journal_store = eframe::storage_dir(APP_ID).map(|data| data.join("unsaved"));
    Workshop::new(&creation.egui_ctx, preferences, folder, journal_store)
}

/// What to open when no folder is named. `None` stands for the built-in starter.
fn default_folder(preferences: &Preferences) -> Option<PathBuf> {
    let nearby = Path::new("catalogs");
    if require_catalogs(nearby).is_ok() {
        return Some(nearby.to_owned());
    }
    let latest = preferences.recent_folders.first()?;
    if require_catalogs(latest).is_ok() { Some(latest.clone()) } else { None }
}

impl eframe::App for Workshop {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }
}
