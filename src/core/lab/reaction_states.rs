//! The standard changes and the rate constant of one reaction.

use serde::Serialize;

use super::states::StatesRequestError;
use crate::core::chemistry::json::kelvin_as_number;
use crate::core::chemistry::reaction::ReactionState;
use crate::core::chemistry::substance::StateError;
use crate::core::chemistry::transitions::Followed;
use crate::core::chemistry::units::Kelvin;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::LookupError;

/// Which phase each term is taken to be in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TermPhases {
    AsWritten,
    /// A solid or a liquid is in whichever of the two is stable.
    ThroughMelting,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ReactionStatesRequest {
    pub key: String,
    pub term_phases: TermPhases,
    pub temperatures: Vec<Kelvin>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct ReactionStatesResult {
    /// The key.
    reaction: String,
    #[serde(skip)]
    pub name: String,
    pub equation: String,
    /// `None` while the rate law has an error, which no figure here depends on.
    pub rate_constant_unit: Option<String>,
    /// One for each temperature of the request.
    pub states: Vec<ReactionStateRow>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct ReactionStateRow {
    #[serde(rename = "temperature_k", serialize_with = "kelvin_as_number")]
    pub temperature: Kelvin,
    #[serde(flatten, with = "ReactionStateJson")]
    pub state: ReactionState,
    /// Whether the reaction as written has no state here, so that the figures are those of another phase.
    #[serde(skip)]
    #[cfg_attr(
        not(any(feature = "gui", test)),
        expect(dead_code, reason = "only the window follows a term into another phase")
    )]
    pub is_in_other_phase: bool,
}

/// How a [`ReactionState`] is written. It is public, and so derives nothing of serde's itself.
#[derive(Serialize)]
#[serde(remote = "ReactionState")]
pub(super) struct ReactionStateJson {
    dh: f64,
    ds: f64,
    dg: f64,
    ln_k: f64,
    rate_constant: f64,
}

impl ReactionStatesRequest {
    /// One temperature outside the data refuses the whole request.
    pub fn answer(&self, snapshot: &Snapshot) -> Result<ReactionStatesResult, StatesRequestError> {
        let reaction = snapshot.reaction(&self.key)?;
        let substances = snapshot.substances().map_err(LookupError::Blocked)?;
        let mut states = Vec::new();
        for &temperature in &self.temperatures {
            states.push(self.row_at(Followed { reaction, substances }, temperature)?);
        }
        let law = snapshot.rate_law().ok();
        Ok(ReactionStatesResult {
            reaction: reaction.key().to_owned(),
            name: reaction.name().to_owned(),
            equation: reaction.equation(),
            rate_constant_unit: law.map(|law| law.unit_of_constant(reaction.total_order())),
            states,
        })
    }

    fn row_at(&self, followed: Followed<'_>, temperature: Kelvin) -> Result<ReactionStateRow, StateError> {
        let as_written = followed.reaction.state_at(temperature);
        if self.term_phases == TermPhases::ThroughMelting
            && let Some(state) = followed.state_at(temperature)
        {
            return Ok(ReactionStateRow { temperature, state, is_in_other_phase: as_written.is_err() });
        }
        Ok(ReactionStateRow { temperature, state: as_written?, is_in_other_phase: false })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::{STARTER, kelvin};

    #[test]
    fn a_term_is_followed_past_its_melting_point_only_on_request() {
        let mut request = ReactionStatesRequest {
            key: "copper_reduction".into(),
            term_phases: TermPhases::AsWritten,
            temperatures: vec![kelvin(1380.0)],
        };
        assert!(matches!(request.answer(&STARTER), Err(StatesRequestError::State(_))));
        request.term_phases = TermPhases::ThroughMelting;
        assert!(request.answer(&STARTER).unwrap().states[0].is_in_other_phase);
    }
}
