//! The public API, named as a game would name it. If this stops compiling, so may a game.
//!
//! Each `const _` gives a function, a field, a variant or a constant its exact type, or a type its traits. Add a line
//! when the API grows, and never change or remove one.

#![allow(clippy::type_complexity, reason = "each signature is written out, so that it can be read in place")]

mod answers;
mod bounds;
mod catalogs;
mod chemistry;
mod custom;
mod game;
mod matter;
mod progression;
mod snapshot;
mod vessel;
