//! The fuel that a route burns for its heat.
//!
//! Each step warms what it takes from the room to its own temperature, and a reaction then takes in its ΔH. Neither the
//! gangue nor the apparatus is warmed, and the heat that one step gives off does not help another.

use serde::{Serialize, Serializer};

use super::result::RouteStep;
use crate::core::chemistry::phases::least_gibbs;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::transitions::Followed;
use crate::core::chemistry::units::{GRAMS_PER_KILOGRAM, Kelvin};
use crate::core::chemistry::working::ROOM_HEAT;
use crate::core::lab::progression::moves::Deed;
use crate::core::lab::progression::named::Quantity;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;
use crate::core::text::phrase::quoted;
use crate::core::vessel::fuel::{Burner, FuelError, charcoal};
use crate::core::vessel::heat::{HeatError, Kilojoules};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Fuel {
    pub key: String,
    pub name: String,
    pub kg: f64,
}

/// Why a route has no figure for its fuel.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum NoFuel {
    #[error("no step needs heat")]
    NotNeeded,
    #[error("the game has no solid of pure carbon to burn")]
    NoCharcoal,
    #[error("{} has no heat data at {:.0} K", quoted(.key), .at.get())]
    NoData { key: String, at: Kelvin },
    #[error(transparent)]
    Burning(#[from] FuelError),
    #[error(transparent)]
    Blocked(#[from] Blocked),
}

pub(super) fn as_fuel_or_null<S: Serializer>(fuel: &Result<Fuel, NoFuel>, serializer: S) -> Result<S::Ok, S::Error> {
    fuel.as_ref().ok().serialize(serializer)
}

pub(super) fn fuel_for(steps: &[RouteStep], snapshot: &Snapshot) -> Result<Fuel, NoFuel> {
    let heat_of = |step: &RouteStep| Kelvin::new(step.heat_k?).ok().filter(|&heat| heat > ROOM_HEAT);
    let heated: Vec<_> = steps.iter().filter_map(|step| Some((step, heat_of(step)?))).collect();
    if heated.is_empty() {
        return Err(NoFuel::NotNeeded);
    }
    let table = snapshot.substances()?;
    let carbon = charcoal(table).ok_or(NoFuel::NoCharcoal)?;
    let burner = Burner::new(table, table.phases(carbon.id()))?;
    let mut kg = 0.0;
    for (step, at) in heated {
        let duty = Kilojoules::new(duty_of(step, at, snapshot)?).map_err(|_| FuelError::Heat(HeatError::Overflow))?;
        kg += burner.fuel_for(duty, at)?.kilograms();
    }
    Ok(Fuel { key: carbon.key().to_owned(), name: carbon.name().to_owned(), kg })
}

/// In kJ.
fn duty_of(step: &RouteStep, at: Kelvin, snapshot: &Snapshot) -> Result<f64, NoFuel> {
    let substances = snapshot.substances()?;
    let no_data = |key: &str| NoFuel::NoData { key: key.to_owned(), at };
    let mut duty = 0.0;
    for Quantity { thing, amount } in step.takes.iter().filter(|taken| taken.thing.kind == Kind::Substance) {
        duty += amount * warming_of_a_kilogram(substances.phases_by_key(&thing.key), at).ok_or(no_data(&thing.key))?;
    }
    if step.deed == Deed::React {
        let reaction = snapshot.reaction(&step.step.key).ok();
        let state = reaction.and_then(|reaction| Followed { reaction, substances }.state_at(at));
        duty += step.times * state.ok_or(no_data(&step.step.key))?.dh;
    }
    Ok(duty)
}

/// In kJ, from the stable phase in the room to the stable phase at `at`.
fn warming_of_a_kilogram(phases: &[Substance], at: Kelvin) -> Option<f64> {
    let enthalpy_at = |temperature: Kelvin| {
        let pure = least_gibbs(phases, temperature, Phase::is_pure);
        pure.or_else(|| least_gibbs(phases, temperature, |_| true)).map(|(_, state)| state.h)
    };
    let moles = GRAMS_PER_KILOGRAM / phases.first()?.molar_mass();
    Some(moles * (enthalpy_at(at)? - enthalpy_at(ROOM_HEAT)?))
}
