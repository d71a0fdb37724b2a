//! Everything that the Workshop knows, with no window or terminal in it. `docs/architecture.md` has the map.

pub(crate) mod catalog;
pub(crate) mod chemistry;
#[cfg(feature = "authoring")]
pub(crate) mod edit;
#[cfg(feature = "authoring")]
pub(crate) mod exchange;
pub(crate) mod matter;
pub(crate) mod text;
pub(crate) mod vessel;
pub(crate) mod workspace;
