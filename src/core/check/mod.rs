//! The rules that cross entries, and the list of all rules.

mod allow;
mod balance;
pub(crate) mod copied_reactions;
pub(crate) mod defaults;
mod disturbance;
mod duplicates;
mod findings;
pub(crate) mod folder;
mod images;
#[cfg(feature = "cli")]
pub(crate) mod manual;
mod own_grades;
pub(crate) mod pass;
mod phases;
mod placement;
pub(crate) mod progression_rules;
pub(crate) mod references;
pub(crate) mod released;
mod repeats;
#[cfg(all(test, feature = "authoring"))]
mod tests;
pub(crate) mod topics;
pub(crate) mod twins;
