//! The server as an editor meets it. `tests/cli/lsp.rs` has the bytes on the wire.

mod editor;
mod edits;
mod folders;
mod random_edits;
mod requests;
