//! The only code in the core that touches files, the watcher or a clock.

mod commit;
pub(crate) mod folder;
#[cfg(feature = "authoring")]
pub(crate) mod git;
#[cfg(feature = "authoring")]
pub(crate) mod journal;
mod listing;
#[cfg(feature = "authoring")]
pub(crate) mod save;
#[cfg(feature = "authoring")]
pub(crate) mod starter;
#[cfg(feature = "authoring")]
pub(crate) mod watch;
