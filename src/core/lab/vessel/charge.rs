//! From a charge by its keys to the amounts in the vessel.

use super::error::VesselError;
use crate::core::chemistry::units::Kelvin;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::{Amount, Vessel};
use crate::core::vessel::heat::Inflow;

/// All that goes into a vessel.
pub(in crate::core::lab) struct Feed {
    /// Sorted by id and phase.
    pub amounts: Vec<Amount>,
    /// The same matter, part by part as it comes in.
    pub inflows: Vec<Inflow>,
    /// The part that comes as blocks.
    pub mined: Vec<Amount>,
    /// The part that comes as substances, and was not kept.
    pub weighed_out: Vec<Amount>,
}

impl Feed {
    /// `kept` is what the stage before has left in the vessel.
    pub fn new(spec: &ChargeSpec, kept: &[Inflow], snapshot: &Snapshot) -> Result<Self, VesselError> {
        let mut vessel = Vessel::new(usize::MAX);
        for mined in &spec.blocks {
            let block = snapshot.block(&mined.key)?;
            block.composition().charge(mined.grade, mined.count, &mut vessel)?;
        }
        let mined: Vec<_> = vessel.contents().cloned().collect();

        let mut inflows = kept.to_vec();
        let mut weighed_out = Vec::new();
        for addition in &spec.substances {
            let amount = Amount::new(snapshot.substance(&addition.key, addition.phase)?, addition.moles);
            weighed_out.push(amount.clone());
            inflows.push(Inflow { amount, inlet: addition.inlet.unwrap_or(Kelvin::STANDARD) });
        }
        vessel.add(inflows.iter().map(|inflow| inflow.amount.clone()))?;
        inflows.extend(Inflow::all_at(&mined, Kelvin::STANDARD));
        Ok(Self { amounts: vessel.contents().cloned().collect(), inflows, mined, weighed_out })
    }
}
