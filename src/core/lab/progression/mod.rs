//! Questions about a whole game: what can be reached, what a thing costs, and what it is for.

pub(crate) mod free_matter;
pub(crate) mod map;
mod moves;
pub(crate) mod named;
#[cfg(feature = "gui")]
pub(crate) mod purpose;
pub(crate) mod report;
pub(crate) mod route;
#[cfg(test)]
mod tests;
