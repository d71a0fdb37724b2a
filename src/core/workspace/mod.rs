//! The only code in the core that touches files, the watcher or a clock.

pub(crate) mod folder;
mod listing;
#[cfg(feature = "authoring")]
pub(crate) mod starter;
#[cfg(feature = "authoring")]
pub(crate) mod watch;
