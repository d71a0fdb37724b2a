//! A typed request and a serializable result for each calculation. The command line, the panels and scenarios all
//! ask here.
//!
//! A request has `answer`, which takes a snapshot, or `answer_for`, which takes something that is baked already, such
//! as the last good form of a block.

#[cfg(feature = "cli")]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window has whole rows to weigh"))]
pub(crate) mod amounts;
pub(crate) mod assay;
pub(crate) mod balancing;
#[cfg(feature = "gui")]
pub(crate) mod deposit;
#[cfg(feature = "gui")]
pub(crate) mod ellingham;
#[cfg(feature = "gui")]
pub(crate) mod first_scenario;
pub(crate) mod grade;
pub(crate) mod instruments;
pub(crate) mod loose_ends;
#[cfg(feature = "cli")]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "a hover shows only a part of it"))]
pub(crate) mod meaning;
pub(crate) mod ore_share;
#[cfg(feature = "cli")]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window compares ores"))]
pub(crate) mod ores;
pub(crate) mod process;
pub(crate) mod progression;
#[cfg(feature = "gui")]
pub(crate) mod reaction_curve;
pub(crate) mod reaction_states;
pub(crate) mod reading;
pub(crate) mod sample;
pub(crate) mod scenario;
pub(crate) mod slow_checks;
pub(crate) mod states;
#[cfg(feature = "gui")]
pub(crate) mod step_log;
#[cfg(feature = "gui")]
pub(crate) mod substance_curves;
pub(crate) mod substance_states;
pub(crate) mod vessel;
#[cfg(feature = "gui")]
pub(crate) mod yield_lines;
