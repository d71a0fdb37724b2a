//! What the user says in place of a data file, or in addition to it.

use crate::core::chemistry::substance::Phase;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum EnergyUnit {
    Joules,
    Calories,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct DataOptions {
    pub key: Option<String>,
    pub name: Option<String>,
    pub formula: Option<String>,
    pub phase: Option<Phase>,
    pub source: Option<String>,
    /// For a WebBook table. `None` goes by its legend, and else means joules.
    pub energy_unit: Option<EnergyUnit>,
    /// For a file of species; none means all.
    pub species: Vec<String>,
    /// For a file of species.
    pub skips_ions: bool,
    /// For a WebBook table, from 1; none means all.
    pub columns: Vec<usize>,
}
