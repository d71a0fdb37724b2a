//! Catalogs, thermochemistry and assays for a voxel game with real chemistry.
//!
//! With `default-features = false` this is the core alone, with no window or command line in its build. A game loads
//! an export from memory into [`GameTables`], and works out what happens in a vessel with their [`Solver`]. [`load`]
//! reads a catalog folder itself into a [`Snapshot`], which holds the same tables and the folder's issues.
//!
//! ```
//! use std::num::NonZeroU32;
//! use voxel_workshop::{Batch, Grams, Inventory, Method, Origin, Phase, SampleId, Vessel, WorldPosition};
//!
//! let catalogs = voxel_workshop::load("catalogs")?;
//! let ore = catalogs.block("malachite_ore")?;
//! let grade = catalogs.grade_field()?.grade_at(WorldPosition::new(120.0, -40.0, 35.0)?);
//!
//! let mut hands = Inventory::new(36);
//! hands.pick_up(&Batch::mined(ore.composition(), grade, NonZeroU32::MIN, Origin(7))?)?;
//! assert!(hands.describe().is_some_and(|told| told.title.starts_with("Granular material")));
//!
//! let malachite = catalogs.substance("malachite", None)?;
//! let instruments = catalogs.instruments()?;
//! hands.assay_with(&instruments, malachite, Method::FireAssay, Grams::new(20.0)?, SampleId(1))?;
//! assert!(hands.describe().is_some_and(|told| told.title.starts_with("Granular Malachite Mix")));
//!
//! let mut crucible = Vessel::new(8);
//! hands.charge(catalogs.substances()?, Phase::Solid, &mut crucible)?;
//! assert!(hands.bulk().is_empty() && crucible.moles(malachite.id(), Phase::Solid).get() > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(
    all(feature = "authoring", not(feature = "cli")),
    allow(dead_code, unused_imports, reason = "most of `authoring` is reached only through the command line")
)]

#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "cli")]
mod cli;
mod core;
#[doc(hidden)]
#[cfg(feature = "cli")]
pub mod internals;
#[cfg(feature = "cli")]
mod lsp;
#[cfg(all(test, feature = "authoring"))]
mod tests;

#[cfg(feature = "cli")]
pub use crate::cli::run_command_line;
pub use crate::core::chemistry::element::Element;
pub use crate::core::chemistry::formula::{Formula, FormulaError};
pub use crate::core::chemistry::rate_law::RateLaw;
pub use crate::core::chemistry::reaction::{Arrhenius, Reaction, ReactionState, Term};
pub use crate::core::chemistry::shomate::State;
pub use crate::core::chemistry::substance::{
    Phase, StateError, Substance, SubstanceError, SubstanceId, SubstanceTable,
};
pub use crate::core::chemistry::units::{Grams, Kelvin, Moles, QuantityError, TemperatureRange};
pub use crate::core::custom::{CustomFields, CustomValue};
#[cfg(feature = "authoring")]
pub use crate::core::edit::text_edits::TextEdit;
pub use crate::core::game::error::LoadError;
pub use crate::core::game::tables::GameTables;
pub use crate::core::index::issue::Issue;
pub use crate::core::matter::assay::{Band, Measurement, Method, Reading, SampleId};
pub use crate::core::matter::batch::{Assayed, Batch, BatchError, Origin};
pub use crate::core::matter::block::{Block, Face, Render};
pub use crate::core::matter::catalog::{Catalog, DuplicateError};
pub use crate::core::matter::composition::{Component, Composition, Grade, MassFraction, Role};
pub use crate::core::matter::grade_field::{GradeField, WorldPosition};
pub use crate::core::matter::instruments::Instruments;
pub use crate::core::matter::inventory::{Inventory, StackError};
pub use crate::core::matter::item::Item;
pub use crate::core::matter::narrator::{Description, Knowledge};
pub use crate::core::matter::occurrence::Occurrence;
pub use crate::core::matter::progression::Progression;
pub use crate::core::matter::recipe::{ItemCount, Portion, Recipe, RecipeId};
pub use crate::core::matter::stacks::{BlockId, ItemId, StackRules};
pub use crate::core::matter::tool::{Tool, ToolKind};
pub use crate::core::schema::diagnostic::Fix;
pub use crate::core::schema::kind::Kind;
pub use crate::core::schema::rule::Severity;
pub use crate::core::snapshot::Snapshot;
pub use crate::core::snapshot::error::{Blocked, LookupError};
pub use crate::core::snapshot::error::{NextIdError, UnknownKey};
pub use crate::core::vessel::charge::{Amount, ChargeError, Vessel};
pub use crate::core::vessel::heat::Kilojoules;
pub use crate::core::vessel::saved::SavedVessel;
pub use crate::core::vessel::schedule::{Bar, KelvinPerSecond, Seconds};
pub use crate::core::vessel::solver::{Outcome, Solver, SolverError};
pub use crate::core::workspace::folder::{FolderError, load};
