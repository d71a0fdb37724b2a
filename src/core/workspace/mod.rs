//! The only code in the core that touches files, the watcher or a clock.
//!
//! When an editor saves a file, `events` wakes the thread in `watch_thread`. That has [`folder`] read the files that differ,
//! which [`listing`] finds and [`bytes`] decodes, and `watch` passes on a `DiskState` with a snapshot of them.
//!
//! When the Workshop saves, `save` follows the protocol in [`commit`], under the folder's [`lock`].

pub(crate) mod bytes;
mod commit;
#[cfg(feature = "cli")]
pub(crate) mod discovery;
#[cfg(feature = "authoring")]
mod disk;
#[cfg(feature = "authoring")]
pub(crate) mod empty_game;
#[cfg(feature = "authoring")]
mod events;
#[cfg(feature = "authoring")]
pub(crate) mod export;
#[cfg(feature = "authoring")]
pub(crate) mod export_images;
#[cfg(feature = "gui")]
pub(crate) mod export_thread;
#[cfg(feature = "gui")]
mod exported_file;
#[cfg(feature = "authoring")]
pub(crate) mod exporter;
mod file_content;
#[cfg(feature = "cli")]
pub(crate) mod file_home;
pub(crate) mod folder;
#[cfg(feature = "authoring")]
pub(crate) mod git;
mod image;
#[cfg(feature = "authoring")]
pub(crate) mod image_copies;
#[cfg(feature = "gui")]
pub(crate) mod image_intake;
#[cfg(feature = "authoring")]
pub(crate) mod import;
mod interrupted;
#[cfg(feature = "gui")]
pub(crate) mod journal;
#[cfg(feature = "gui")]
mod journal_format;
mod lfs;
mod listing;
mod lock;
#[cfg(feature = "authoring")]
pub(crate) mod map_file;
#[cfg(feature = "authoring")]
pub(crate) mod merge_driver;
#[cfg(feature = "authoring")]
pub(crate) mod new_folder;
#[cfg(feature = "authoring")]
mod reach;
#[cfg(feature = "authoring")]
pub(crate) mod save;
#[cfg(feature = "gui")]
pub(crate) mod save_as;
pub(crate) mod shown_path;
#[cfg(feature = "authoring")]
pub(crate) mod starter;
#[cfg(any(feature = "gui", all(test, feature = "authoring")))]
pub(crate) mod starter_in_memory;
#[cfg(all(test, feature = "authoring"))]
mod tests;
#[cfg(feature = "authoring")]
mod undo;
#[cfg(feature = "authoring")]
pub(crate) mod watch;
#[cfg(feature = "authoring")]
pub(crate) mod watch_thread;
