//! Catalogs, thermochemistry and assays for a voxel game with real chemistry.
//!
//! With `default-features = false` this is the core alone, with no window or command line in its build. [`load`]
//! reads a catalog folder into a [`Snapshot`], which holds its issues and its baked tables.

// Much of the core's inner API serves only the window or the command line.
#![cfg_attr(not(feature = "gui"), allow(dead_code))]

#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "cli")]
mod cli;
mod core;
#[doc(hidden)]
#[cfg(feature = "authoring")]
pub mod internals;
#[cfg(all(test, feature = "authoring"))]
mod tests;

#[cfg(feature = "cli")]
pub use crate::cli::run_command_line;
pub use crate::core::catalog::bake::{Blocked, LookupError};
pub use crate::core::catalog::issue::Issue;
pub use crate::core::catalog::kind::Kind;
pub use crate::core::catalog::rules::Severity;
pub use crate::core::catalog::snapshot::{NextIdError, Snapshot, UnknownKey};
pub use crate::core::catalog::tables::{Block, Catalog, DuplicateError, Face, Item, Render, Tool, ToolKind};
pub use crate::core::chemistry::element::Element;
pub use crate::core::chemistry::formula::{Formula, FormulaError};
pub use crate::core::chemistry::reaction::{Arrhenius, Reaction, ReactionState, Term};
pub use crate::core::chemistry::shomate::State;
pub use crate::core::chemistry::substance::{
    Phase, StateError, Substance, SubstanceError, SubstanceId, SubstanceTable,
};
pub use crate::core::chemistry::units::{Grams, Kelvin, Moles, QuantityError, TemperatureRange};
pub use crate::core::matter::assay::{Band, Measurement, Method, Reading, SampleId};
pub use crate::core::matter::composition::{Component, Composition, Grade, MassFraction, Role};
pub use crate::core::matter::stacks::{BlockId, ItemId, StackRules};
pub use crate::core::vessel::charge::{Amount, ChargeError, Vessel};
pub use crate::core::workspace::folder::{FolderError, load};
