//! The three methods side by side, to tell whether the balance is worth buying. Every figure is counted from readings
//! that the game's own instruments give, with sample ids from 1 up.

pub(crate) mod ores;
pub(crate) mod ranking;
mod sampler;
pub(crate) mod spread;
#[cfg(test)]
mod tests;
pub(crate) mod verdict;

use serde::Serialize;

use self::ores::OrePair;
use self::spread::{MethodSpread, SpreadRequest};
use self::verdict::{VerdictRequest, VerdictResult};
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

/// The spread is given at every tenth of the grade.
const SPREAD_STEPS: u32 = 10;

/// The window asks for its two parts one by one, since the spread does not depend on the ores.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct InstrumentsRequest {
    pub ores: OrePair,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct InstrumentsResult {
    #[serde(flatten)]
    pub verdict: VerdictResult,
    pub spreads: [MethodSpread; 3],
}

impl InstrumentsRequest {
    pub fn answer(&self, snapshot: &Snapshot) -> Result<InstrumentsResult, Blocked> {
        let instruments = snapshot.instruments()?;
        Ok(InstrumentsResult {
            verdict: VerdictRequest { ores: self.ores }.answer_for(&instruments),
            spreads: SpreadRequest { steps: SPREAD_STEPS }.answer_for(&instruments),
        })
    }
}
