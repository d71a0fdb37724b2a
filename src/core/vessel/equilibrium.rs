//! What a charge becomes, given all the time in the world. This poses the problem, and `potentials` solves it.

use std::sync::Arc;

use super::charge::Amount;
use super::checks::{check_conserved, check_not_empty, main_solute};
use super::elements::{ElementAmount, elements_of, is_made_of};
use super::energy::reduced_energy;
use super::error::{LeftOver, SolveError};
use super::potentials::minimise;
use super::potentials::problem::{Cancelling, Problem, Unsolved};
use super::schedule::Bar;
use super::settling::{CarriedRecord, Equilibrium, Settling};
use super::twins::{CountedSubstances, CountedTwin};
use crate::core::chemistry::phases::bridged_state;
use crate::core::chemistry::shomate::State;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
use crate::core::chemistry::units::{Kelvin, Moles};

/// An amount below this share of the rarest element is not reported.
pub(super) const UNREPORTED: f64 = 1e-20;

/// The ions of a liquor seldom make exact salts, and there may be no record that could hold the little that is over.
const LOOSELY: Cancelling = Cancelling::Within(1e-10);

/// A charge and the records that are made of its elements, ready to be solved at any temperature.
pub(crate) struct System {
    charge: Vec<Amount>,
    elements: Vec<ElementAmount>,
    /// The gases come first.
    possible: Vec<PossibleProduct>,
    twins: Vec<CountedTwin>,
}

pub(super) struct PossibleProduct {
    pub record: Substance,
    /// All the records of its substance, which may bridge a small gap in its data.
    pub phases: Arc<[Substance]>,
}

impl PossibleProduct {
    pub fn state_at(&self, temperature: Kelvin, carried: &[CarriedRecord]) -> Option<State> {
        let carried_state = || carried.iter().find(|one| one.record.slot() == self.record.slot()).map(|one| one.state);
        bridged_state(&self.record, &self.phases, temperature).or_else(carried_state)
    }
}

impl System {
    /// Solutes in the charge, which must be those of a whole liquor, count by their elements alone.
    pub fn new(table: &SubstanceTable, charge: &[Amount]) -> Result<Self, SolveError> {
        check_not_empty(charge)?;
        let elements = elements_of(charge);
        let counted = CountedSubstances::new(table, &elements);
        let mut possible = Vec::new();
        for phases in counted.substances() {
            if !is_made_of(&phases[0], &elements) {
                continue;
            }
            let phases = Arc::<[Substance]>::from(phases);
            for record in phases.iter() {
                if record.phase() != Phase::Aqueous && !record.is_deprecated() {
                    possible.push(PossibleProduct { record: record.clone(), phases: phases.clone() });
                }
            }
        }
        possible.sort_by_key(|product| product.record.phase() != Phase::Gas);
        let charge = charge.iter().filter(|amount| amount.is_present()).cloned().collect();
        Ok(Self { charge, elements, possible, twins: counted.twins })
    }

    /// The amounts of `species` that hold the charge's atoms with the least G.
    fn least_energy(
        &self,
        species: &[&Substance],
        energies: &[f64],
        cancelling: Cancelling,
    ) -> Result<Vec<Amount>, Unsolved> {
        for (row, total) in self.elements.iter().enumerate() {
            if species.iter().all(|record| record.formula().count(total.element) == 0.0) {
                return Err(Unsolved::Infeasible { row });
            }
        }
        // The problem is solved for one mole of atoms, which keeps any size of charge within an f64's range.
        let size: f64 = self.elements.iter().map(|total| total.moles).sum();
        let rarest_element = self.elements.iter().map(|total| total.moles / size).fold(1.0, f64::min);
        let charge: Vec<_> = self.charge.iter().map(|amount| amount.moles.get() / size).collect();
        let problem = Problem {
            matrix: self.matrix(species),
            gas_count: species.iter().take_while(|record| record.phase() == Phase::Gas).count(),
            energies,
            charge: &charge,
            rarest_element,
            all_elements: 1.0,
            cancelling,
        };
        let mut amounts = Vec::new();
        for (record, moles) in species.iter().zip(minimise(&problem)?) {
            if moles > UNREPORTED * rarest_element {
                amounts.push(Amount::new(record, Moles(moles * size)));
            }
        }
        Ok(amounts)
    }

    fn matrix(&self, species: &[&Substance]) -> Vec<f64> {
        let charged = self.charge.iter().map(|amount| &amount.substance);
        let columns = species.iter().copied().chain(charged);
        let width = species.len() + self.charge.len();
        let height = self.elements.len() + 1;
        let mut matrix = Vec::with_capacity(width * height);
        for total in &self.elements {
            matrix.extend(columns.clone().map(|record| record.formula().count(total.element)));
        }
        // The charges of a liquor's solutes cancel, though only to rounding.
        let undissolved_charge =
            |record: &Substance| if record.phase() == Phase::Aqueous { 0 } else { record.charge() };
        matrix.extend(columns.map(|record| f64::from(undissolved_charge(record))));
        matrix
    }
}

/// What a row of a matrix counts.
pub(super) fn conserved_in(elements: &[ElementAmount], row: usize) -> LeftOver {
    match elements.get(row) {
        Some(total) => LeftOver::Element(total.element),
        None => LeftOver::ElectricCharge,
    }
}

impl Settling for System {
    fn records(&self) -> Vec<&Substance> {
        self.possible.iter().map(|product| &product.record).collect()
    }

    fn twins(&self) -> &[CountedTwin] {
        &self.twins
    }

    fn solve_with(
        &self,
        carried: &[CarriedRecord],
        temperature: Kelvin,
        pressure: Bar,
    ) -> Result<Equilibrium, SolveError> {
        let mut species = Vec::with_capacity(self.possible.len());
        let mut energies = Vec::with_capacity(self.possible.len());
        let mut left_out = Vec::new();
        for product in &self.possible {
            let record = &product.record;
            match product.state_at(temperature, carried) {
                Some(state) => {
                    species.push(record);
                    energies.push(reduced_energy(&state, record.phase(), temperature, pressure));
                }
                None => left_out.push(record.clone()),
            }
        }
        let products = |cancelling| match self.least_energy(&species, &energies, cancelling) {
            Ok(amounts) => check_conserved(&self.charge, &amounts).map(|()| amounts),
            Err(Unsolved::NoConvergence) => Err(SolveError::NoConvergence),
            Err(Unsolved::Infeasible { row }) => {
                Err(SolveError::NoHome { left_over: conserved_in(&self.elements, row), at: temperature })
            }
        };
        let mut amounts = if main_solute(&self.charge).is_some() {
            products(Cancelling::Exactly).or_else(|error| products(LOOSELY).map_err(|_| error))?
        } else {
            products(Cancelling::USUAL)?
        };
        amounts.sort_by_key(|amount| amount.substance.slot());
        left_out.sort_by_key(Substance::slot);
        Ok(Equilibrium { amounts, left_out, solution: None })
    }
}
