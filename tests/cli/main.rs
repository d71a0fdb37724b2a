//! The product from outside: the program as a script sees it, and the library as a game sees it.
//!
//! These tests are one binary, because each further one would be linked against the whole crate again.

mod api;
mod checking;
mod editing;
mod empty_game;
mod exporting;
mod folder;
mod game;
mod hooks;
mod lsp;
mod merging;
mod other_game;
mod pin;
mod pinned;
mod revisions;
mod saving;
mod sheets;
mod usage;
#[cfg(windows)]
mod windows;
