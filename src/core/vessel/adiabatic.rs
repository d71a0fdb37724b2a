//! The temperature that a charge finds by itself: where the enthalpy of its equilibrium is that which went in.
//!
//! That enthalpy rises with the temperature, and jumps where something melts, boils or decomposes. Where a record's data
//! end it can jump either way.
//!
//! 1. Start at room temperature, and walk towards the balance. Stop on both sides of each edge of a record's data.
//! 2. When the balance lies between two stops, narrow that bracket.
//! 3. A bracket that gets narrow without a root holds a jump. Mix its two sides by the lever rule, unless the jump is
//!    only the end of a record's data.

use super::charge::{Amount, Vessel};
use super::elements::elements_of;
use super::error::{SolveError, VatError};
use super::heat::{HeatError, Kilojoules, enthalpy_at};
use super::root::{Probe, RootBracket, find_root};
use super::schedule::Bar;
use super::settling::{Equilibrium, Settling};
use crate::core::chemistry::phases::least_gibbs;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
use crate::core::chemistry::units::{Kelvin, Moles};

/// A bracket this narrow, in K, holds a jump. The equilibrium on top of one is not unique, so it is not looked for.
const NARROWEST_BRACKET: f64 = 0.002;
/// How far beyond the edge of a record's data its other side is looked at, in K.
const BEYOND_AN_EDGE: f64 = 0.001;
/// The heat that may be left unbalanced, in kJ for each mole of atoms. It would warm them by less than 1e-4 K.
const UNBALANCED_PER_ATOM: f64 = 1e-6;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum AdiabaticError {
    #[error(
        "the heat takes the charge past the data of `{}` ({}), which run from {}, so its temperature is not known",
        .record.key(), .record.phase(), .record.valid_range()
    )]
    PastTheData { record: Substance },
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error("there is no heat balance, since {0}")]
    Heat(#[from] HeatError),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Adiabatic {
    pub at: Kelvin,
    pub equilibrium: Equilibrium,
}

/// The equilibrium at one temperature.
#[derive(Clone)]
struct Trial {
    at: Kelvin,
    equilibrium: Equilibrium,
    /// The kJ that are still to be taken up. It is positive where the balance is hotter.
    spare_heat: f64,
    is_balanced: bool,
}

impl Trial {
    fn probe(&self) -> Probe {
        Probe { at: self.at.get(), value: self.spare_heat }
    }

    /// Whether both are colder than the balance, or both hotter.
    fn is_on_the_side_of(&self, other: &Self) -> bool {
        (self.spare_heat > 0.0) == (other.spare_heat > 0.0)
    }

    fn into_result(self) -> Adiabatic {
        Adiabatic { at: self.at, equilibrium: self.equilibrium }
    }
}

/// A charge that is to end with this enthalpy.
pub(crate) struct HeatBalance<'a> {
    pub table: &'a SubstanceTable,
    pub system: &'a dyn Settling,
    pub enthalpy: Kilojoules,
    pub pressure: Bar,
}

impl HeatBalance<'_> {
    pub fn solve(&self) -> Result<Adiabatic, AdiabaticError> {
        let mut stops = data_edges(self.system);
        let behind = self.first_trial(&stops)?;
        if behind.is_balanced {
            return Ok(behind.into_result());
        }
        let is_warming = behind.spare_heat > 0.0;
        stops.retain(|&stop| if is_warming { stop > behind.at } else { stop < behind.at });
        if !is_warming {
            stops.reverse();
        }

        self.walk(behind, &stops)
    }

    /// Goes from `behind` through the stops, until the balance lies between two that have an equilibrium.
    fn walk(&self, mut behind: Trial, stops: &[Kelvin]) -> Result<Adiabatic, AdiabaticError> {
        // The first stop since `behind` that has no equilibrium.
        let mut gap = None;
        for &stop in stops {
            match self.try_at(stop)? {
                Err(_) if gap.is_some() => {}
                Err(new_gap) => {
                    if let Some(found) = self.approach(&mut behind, stop)? {
                        return Ok(found);
                    }
                    gap = Some(new_gap);
                }
                Ok(ahead) if ahead.is_balanced => return Ok(ahead.into_result()),
                Ok(ahead) if ahead.is_on_the_side_of(&behind) => {
                    behind = ahead;
                    gap = None;
                }
                Ok(_) if gap.is_some() => break,
                Ok(ahead) => return self.narrow_between(behind, ahead),
            }
        }
        Err(self.refusal_beyond(&behind, gap))
    }

    /// A trial, or the gap in the data that it falls into.
    fn try_at(&self, at: Kelvin) -> Result<Result<Trial, Gap>, AdiabaticError> {
        match self.trial(at) {
            Ok(trial) => Ok(Ok(trial)),
            Err(AdiabaticError::Solve(error)) if error.is_of_the_temperature() => Ok(Err(Gap { at, error })),
            Err(error) => Err(error),
        }
    }

    /// The two lie on either side of the balance.
    fn narrow_between(&self, one: Trial, other: Trial) -> Result<Adiabatic, AdiabaticError> {
        if one.spare_heat > 0.0 { self.narrow(one, other) } else { self.narrow(other, one) }
    }

    /// Looks for the balance on the way to a stop that has no equilibrium. A vat may boil dry anywhere on that way.
    fn approach(&self, behind: &mut Trial, mut beyond: Kelvin) -> Result<Option<Adiabatic>, AdiabaticError> {
        while (beyond.get() - behind.at.get()).abs() > NARROWEST_BRACKET {
            let halfway = Kelvin(behind.at.get().midpoint(beyond.get()));
            match self.try_at(halfway)? {
                Err(_) => beyond = halfway,
                Ok(ahead) if ahead.is_balanced => return Ok(Some(ahead.into_result())),
                Ok(ahead) if ahead.is_on_the_side_of(behind) => *behind = ahead,
                Ok(ahead) => return self.narrow_between(behind.clone(), ahead).map(Some),
            }
        }
        Ok(None)
    }

    /// At room temperature, or else at the first stop above it that has an equilibrium.
    fn first_trial(&self, stops: &[Kelvin]) -> Result<Trial, AdiabaticError> {
        self.trial(Kelvin::STANDARD).or_else(|cold_error| {
            let mut hotter = stops.iter().filter(|&&stop| stop > Kelvin::STANDARD);
            hotter.find_map(|&stop| self.trial(stop).ok()).ok_or(cold_error)
        })
    }

    fn trial(&self, at: Kelvin) -> Result<Trial, AdiabaticError> {
        let equilibrium = self.system.solve(at, self.pressure)?;
        let spare_heat = self.enthalpy.get() - enthalpy_at(self.table, &equilibrium.amounts, at)?.get();
        let atoms: f64 = equilibrium.amounts.iter().map(Amount::moles_of_atoms).sum();
        let is_balanced = spare_heat.abs() <= UNBALANCED_PER_ATOM * atoms;
        Ok(Trial { at, equilibrium, spare_heat, is_balanced })
    }

    fn narrow(&self, mut cold: Trial, mut hot: Trial) -> Result<Adiabatic, AdiabaticError> {
        let is_narrow = |bracket: &RootBracket| bracket.high.at - bracket.low.at <= NARROWEST_BRACKET;
        loop {
            let bracket = RootBracket { low: cold.probe(), high: hot.probe() };
            if is_narrow(&bracket) {
                return self.on_a_jump(cold, hot);
            }
            // A value of 0 ends the search, whether for a balance or for a failure.
            let mut ending = None;
            let spare_heat = |kelvin| match self.trial(Kelvin(kelvin)) {
                Ok(trial) if !trial.is_balanced => {
                    let side = if trial.spare_heat > 0.0 { &mut cold } else { &mut hot };
                    *side = trial;
                    side.spare_heat
                }
                balance_or_failure => {
                    ending = Some(balance_or_failure);
                    0.0
                }
            };
            find_root(bracket, spare_heat, is_narrow, |probe| probe.value == 0.0);
            if let Some(ending) = ending {
                return Ok(ending?.into_result());
            }
        }
    }

    fn on_a_jump(&self, cold: Trial, hot: Trial) -> Result<Adiabatic, AdiabaticError> {
        if let Some(record) = self.lost_record(&cold, hot.at).or_else(|| self.lost_record(&hot, cold.at)) {
            return Err(AdiabaticError::PastTheData { record });
        }
        let hot_share = cold.spare_heat / (cold.spare_heat - hot.spare_heat);
        let mut mixture = Vessel::new(usize::MAX);
        for (side, share) in [(&cold, 1.0 - hot_share), (&hot, hot_share)] {
            let scaled = |amount: &Amount| Amount::new(&amount.substance, Moles(share * amount.moles.get()));
            mixture.add(side.equilibrium.amounts.iter().map(scaled)).map_err(|_| HeatError::Overflow)?;
        }
        let mut equilibrium = cold.equilibrium;
        equilibrium.amounts = mixture.contents().cloned().collect();
        equilibrium.left_out.retain(|record| hot.equilibrium.left_out.contains(record));
        Ok(Adiabatic { at: Kelvin(cold.at.get().midpoint(hot.at.get())), equilibrium })
    }

    /// Why there is no balance, when it lies past `last` and the next stop has no equilibrium.
    fn refusal_beyond(&self, last: &Trial, gap: Option<Gap>) -> AdiabaticError {
        let Some(gap) = gap else { return SolveError::NoConvergence.into() };
        if let SolveError::Vat(cause) = gap.error {
            return match cause {
                VatError::NoData { record, .. } => AdiabaticError::PastTheData { record },
                VatError::BoilsDry { pressure, .. } => {
                    let at = Kelvin(last.at.get().round());
                    SolveError::from(VatError::BoilsDry { at, pressure }).into()
                }
                other => SolveError::from(other).into(),
            };
        }
        let ends_there = |record: &Substance| !record.valid_range().contains(gap.at);
        match self.lost_record(last, gap.at).or_else(|| main_product_that(last, ends_there)) {
            Some(record) => AdiabaticError::PastTheData { record },
            None => gap.error.into(),
        }
    }

    /// A product of `trial` whose substance has no data in any phase at the temperature `beyond`.
    fn lost_record(&self, trial: &Trial, beyond: Kelvin) -> Option<Substance> {
        main_product_that(trial, |record| {
            let has_data = least_gibbs(self.table.phases(record.id()), beyond, |_| true).is_some();
            !has_data && !record.valid_range().contains(beyond)
        })
    }
}

/// The first of some stops in a row that have no equilibrium.
struct Gap {
    at: Kelvin,
    error: SolveError,
}

/// Of the products that pass a test, the one that holds the most of an element.
fn main_product_that(trial: &Trial, passes: impl Fn(&Substance) -> bool) -> Option<Substance> {
    let products = &trial.equilibrium.amounts;
    let elements = elements_of(products);
    let passing = products.iter().filter(|amount| passes(&amount.substance));
    let main =
        passing.max_by(|one, other| one.largest_share_of(&elements).total_cmp(&other.largest_share_of(&elements)));
    main.map(|amount| amount.substance.clone())
}

/// Both sides of each edge of a record's data, from cold to hot. A melting point is left out, since H rises there.
fn data_edges(system: &dyn Settling) -> Vec<Kelvin> {
    let mut stops = Vec::new();
    for record in system.records() {
        let data = record.valid_range();
        let melts_into = if record.phase().is_condensed() { system.phases_of(record) } else { Vec::new() };
        for (edge, outwards) in [(data.low(), -BEYOND_AN_EDGE), (data.high(), BEYOND_AN_EDGE)] {
            let Ok(beyond) = Kelvin::new(edge.get() + outwards) else { continue };
            if least_gibbs(&melts_into, beyond, Phase::is_condensed).is_none() {
                stops.extend([edge, beyond]);
            }
        }
    }
    stops.sort_by(|one, other| one.get().total_cmp(&other.get()));
    stops.dedup();
    stops
}
