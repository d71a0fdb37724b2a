//! What a charge becomes in water, given all the time in the world. This poses the problem, and `solver` solves it.

mod members;
pub(crate) mod solution;
mod solver;
#[cfg(all(test, feature = "authoring"))]
mod tests;

use self::members::{Members, Role, is_water};
use self::solver::problem::VatProblem;
use self::solver::{Ending, minimise};
use super::charge::Amount;
use super::checks::{check_conserved, check_neutral, check_not_empty, main_solute};
use super::elements::{ElementAmount, elements_of};
use super::energy::reduced_energy;
use super::equilibrium::{UNREPORTED, conserved_in};
use super::error::{SolveError, VatError};
use super::potentials::problem::{Cancelling, Problem, Unsolved};
use super::schedule::Bar;
use super::settling::{CarriedRecord, Equilibrium, Settling};
use super::twins::CountedTwin;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
#[cfg(feature = "gui")]
use crate::core::chemistry::units::TemperatureRange;
use crate::core::chemistry::units::{Kelvin, Moles};

/// A charge and the records that can form from it in water, ready to be solved at any temperature.
pub(crate) struct Vat {
    /// The part of the charge that can react.
    charge: Vec<Amount>,
    /// The part that passes through.
    inert: Vec<Amount>,
    /// Of the part that can react.
    elements: Vec<ElementAmount>,
    /// Its moles of atoms. The problem is solved for one mole, which keeps any size within an f64's range.
    size: f64,
    members: Members,
}

/// The members that have data at one temperature, in the order of their roles.
#[derive(Default)]
struct Species<'a> {
    records: Vec<&'a Substance>,
    /// G/RT of each.
    energies: Vec<f64>,
    gas_count: usize,
    solute_count: usize,
    left_out: Vec<Substance>,
}

impl Vat {
    pub fn new(table: &SubstanceTable, whole_charge: &[Amount]) -> Result<Self, SolveError> {
        check_not_empty(whole_charge)?;
        check_neutral(whole_charge)?;
        let present = whole_charge.iter().filter(|amount| amount.is_present()).cloned();
        let (inert, charge): (Vec<_>, Vec<_>) = present.partition(|amount| amount.substance.is_vat_inert());
        let elements = elements_of(&charge);
        let size = elements.iter().map(|total| total.moles).sum();
        let members = Members::new(table, &elements)?;
        Ok(Self { charge, inert, elements, size, members })
    }

    fn species_at(&self, carried: &[CarriedRecord], at: Kelvin, pressure: Bar) -> Result<Species<'_>, VatError> {
        let mut species = Species::default();
        for member in &self.members.all {
            let record = &member.product.record;
            let Some(state) = member.product.state_at(at, carried) else {
                if matches!(member.role, Role::Solvent | Role::HydrogenIon) {
                    return Err(VatError::NoData { record: record.clone(), at });
                }
                species.left_out.push(record.clone());
                continue;
            };
            species.records.push(record);
            species.energies.push(reduced_energy(&state, record.phase(), at, pressure));
            match member.role {
                Role::Gas => species.gas_count += 1,
                Role::HydrogenIon | Role::Solute => species.solute_count += 1,
                Role::Solvent | Role::PurePhase => {}
            }
        }
        Ok(species)
    }

    fn least_energy(&self, species: &Species<'_>, at: Kelvin) -> Result<Ending, Unsolved> {
        let charge: Vec<_> = self.charge.iter().map(|amount| amount.moles.get() / self.size).collect();
        let inert_gases = self.inert.iter().filter(|amount| amount.substance.phase() == Phase::Gas);
        let mut energies = species.energies.clone();
        energies.push(solver::energy_of_loan(energies[species.gas_count]));
        let problem = Problem {
            matrix: self.matrix(species),
            gas_count: species.gas_count,
            energies: &energies,
            charge: &charge,
            rarest_element: self.rarest_element() / self.size,
            all_elements: 1.0,
            cancelling: if main_solute(&self.charge).is_some() { Cancelling::Exactly } else { Cancelling::USUAL },
        };
        minimise(&VatProblem {
            problem: &problem,
            solute_count: species.solute_count,
            hydrogen_row: self.row_of(Element::HYDROGEN),
            oxygen_row: self.row_of(Element::OXYGEN),
            inert_gas: inert_gases.map(|amount| amount.moles.get() / self.size).sum(),
            temperature: at,
        })
    }

    fn matrix(&self, species: &Species<'_>) -> Vec<f64> {
        let water = species.records[species.gas_count];
        let width = species.records.len() + 1 + self.charge.len();
        let mut matrix = Vec::with_capacity(width * (self.elements.len() + 1));
        let mut add_row = |count: &dyn Fn(&Substance) -> f64| {
            matrix.extend(species.records.iter().map(|record| count(record)));
            // The loan is a phase of negative water.
            matrix.push(-count(water));
            matrix.extend(self.charge.iter().map(|amount| count(&amount.substance)));
        };
        for total in &self.elements {
            add_row(&|record| record.formula().count(total.element));
        }
        add_row(&|record| f64::from(record.charge()));
        matrix
    }

    fn row_of(&self, element: Element) -> usize {
        self.elements.partition_point(|total| total.element < element)
    }

    /// In moles.
    fn rarest_element(&self) -> f64 {
        self.elements.iter().map(|total| total.moles).fold(self.size, f64::min)
    }

    fn amounts(&self, species: &Species<'_>, shares: &[f64]) -> Vec<Amount> {
        let least = UNREPORTED * self.rarest_element();
        let mut amounts = Vec::with_capacity(shares.len() + self.inert.len());
        for (record, share) in species.records.iter().zip(shares) {
            let moles = share * self.size;
            if moles > least {
                amounts.push(Amount::new(record, Moles(moles)));
            }
        }
        amounts
    }

    /// Why there is no liquor, going by where the water is in `products`.
    fn cause_of_dryness(&self, products: &[Amount], at: Kelvin, pressure: Bar) -> VatError {
        let is_steam = |amount: &&Amount| amount.substance.phase() == Phase::Gas && is_water(&amount.substance);
        let steam: f64 = products.iter().filter(is_steam).map(|amount| amount.moles.get()).sum();
        let charged_water = self.charge.iter().filter(|amount| is_water(&amount.substance));
        let charged: f64 = charged_water.map(|amount| amount.moles.get()).sum();
        if charged == 0.0 {
            VatError::NoWaterCharged
        } else if steam > charged / 2.0 {
            VatError::BoilsDry { at, pressure }
        } else {
            VatError::WaterTakenUp
        }
    }
}

/// The part of `wanted` in which both water and the hydrogen ion have data.
#[cfg(feature = "gui")]
pub(crate) fn range_of_liquor(table: &SubstanceTable, wanted: TemperatureRange) -> Option<TemperatureRange> {
    let of_water = members::solvent_in(table).ok()?.valid_range();
    let of_hydrogen_ion = members::hydrogen_ion_in(table).ok()?.valid_range();
    wanted.intersection(of_water)?.intersection(of_hydrogen_ion)
}

/// Whether a product of a vat is its water or a solute.
pub(crate) fn is_part_of_liquor(record: &Substance) -> bool {
    record.phase() == Phase::Aqueous || (record.phase() == Phase::Liquid && is_water(record))
}

impl Settling for Vat {
    fn records(&self) -> Vec<&Substance> {
        self.members.all.iter().map(|member| &member.product.record).collect()
    }

    fn twins(&self) -> &[CountedTwin] {
        &self.members.twins
    }

    fn solve_with(&self, carried: &[CarriedRecord], at: Kelvin, pressure: Bar) -> Result<Equilibrium, SolveError> {
        let species = self.species_at(carried, at, pressure)?;
        match self.least_energy(&species, at) {
            Ok(Ending::Wet { moles, mut solution }) => {
                let mut amounts = self.amounts(&species, &moles);
                check_conserved(&self.charge, &amounts)?;
                amounts.extend_from_slice(&self.inert);
                amounts.sort_by_key(|amount| amount.substance.slot());
                let mut left_out = species.left_out;
                left_out.sort_by_key(Substance::slot);
                solution.water_kilograms *= self.size;
                Ok(Equilibrium { amounts, left_out, solution: Some(solution) })
            }
            Ok(Ending::Dry { moles }) => {
                Err(self.cause_of_dryness(&self.amounts(&species, &moles), at, pressure).into())
            }
            Err(Unsolved::NoConvergence) => Err(SolveError::NoConvergence),
            Err(Unsolved::Infeasible { row }) => {
                Err(SolveError::NoHome { left_over: conserved_in(&self.elements, row), at })
            }
        }
    }
}
