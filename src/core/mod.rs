//! Everything that the Workshop knows, with no window or terminal in it.
//!
//! Each module uses only those above it here. `docs/architecture.md` has the map.

pub(crate) mod cancellation;

pub(crate) mod text;

pub(crate) mod custom;

pub(crate) mod chemistry;

#[cfg_attr(not(feature = "authoring"), expect(dead_code, reason = "only the lab counts elements and names twins"))]
pub(crate) mod vessel;

pub(crate) mod matter;

pub(crate) mod schema;

pub(crate) mod kinds;

pub(crate) mod index;

pub(crate) mod check;

#[cfg(feature = "authoring")]
pub(crate) mod progression;

pub(crate) mod snapshot;

pub(crate) mod game;

#[cfg(feature = "cli")]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window names places and phases"))]
pub(crate) mod words;

#[cfg(feature = "authoring")]
pub(crate) mod query;

#[cfg(feature = "authoring")]
pub(crate) mod lab;

#[cfg(feature = "authoring")]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window undoes, discards and adds definitions"))]
pub(crate) mod edit;

#[cfg(feature = "cli")]
pub(crate) mod assist;

#[cfg(feature = "authoring")]
pub(crate) mod diff;

#[cfg(feature = "authoring")]
pub(crate) mod exchange;

#[cfg(feature = "gui")]
pub(crate) mod table;

pub(crate) mod workspace;
