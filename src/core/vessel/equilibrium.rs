//! What a charge becomes, given all the time in the world.

use super::charge::{Amount, ElementAmount, elements_of};
use super::potentials::{Failure, Problem, minimise};
use super::{Bar, SolveError, check_charge, check_conserved};
use crate::core::chemistry::GAS_CONSTANT;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
use crate::core::chemistry::transitions::bridged_state;
use crate::core::chemistry::units::{Kelvin, Moles};

/// An amount below this share of the rarest element is not reported.
const UNREPORTED: f64 = 1e-20;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Equilibrium {
    /// Sorted by id and phase.
    pub amounts: Vec<Amount>,
    /// The records that could have formed, but have no data at this temperature.
    pub left_out: Vec<Substance>,
}

/// A charge and the records that are made of its elements, ready to be solved at any temperature.
pub(crate) struct System<'a> {
    charge: Vec<Amount>,
    elements: Vec<ElementAmount>,
    /// Each record with all the phases of its substance. The gases come first.
    records: Vec<(&'a Substance, &'a [Substance])>,
}

impl<'a> System<'a> {
    pub fn new(table: &'a SubstanceTable, charge: &[Amount]) -> Result<Self, SolveError> {
        check_charge(charge)?;
        let elements = elements_of(charge);
        let is_possible = |phases: &&[Substance]| {
            phases[0]
                .formula()
                .atoms()
                .iter()
                .all(|(element, _)| elements.iter().any(|total| total.element == *element))
        };
        let all =
            table.substances().filter(is_possible).flat_map(|phases| phases.iter().map(move |record| (record, phases)));
        let mut records: Vec<_> = all.filter(|(record, _)| record.phase() != Phase::Aqueous).collect();
        records.sort_by_key(|(record, _)| record.phase() != Phase::Gas);
        Ok(Self {
            charge: charge.iter().filter(|amount| amount.moles > Moles::ZERO).cloned().collect(),
            elements,
            records,
        })
    }

    pub fn solve(&self, temperature: Kelvin, pressure: Bar) -> Result<Equilibrium, SolveError> {
        let (mut species, mut energies, mut left_out) =
            (Vec::with_capacity(self.records.len()), Vec::with_capacity(self.records.len()), Vec::new());
        for &(record, phases) in &self.records {
            let Some(state) = bridged_state(record, phases, temperature) else {
                left_out.push(record.clone());
                continue;
            };
            species.push(record);
            energies.push(
                1000.0 * state.g / (GAS_CONSTANT * temperature.get())
                    + if record.phase() == Phase::Gas { pressure.get().ln() } else { 0.0 },
            );
        }
        let no_home = |row: usize| {
            let what = self
                .elements
                .get(row)
                .map_or("electric charge".to_owned(), |total| format!("{} ({})", total.element.name(), total.element));
            SolveError::NoHome(what, temperature.get())
        };
        if let Some(row) = self
            .elements
            .iter()
            .position(|total| species.iter().all(|record| record.formula().count(total.element) == 0.0))
        {
            return Err(no_home(row));
        }
        let columns = || species.iter().copied().chain(self.charge.iter().map(|amount| &amount.substance));
        let atoms =
            self.elements.iter().flat_map(|total| columns().map(|record| record.formula().count(total.element)));
        // The problem is solved for one mole of atoms, which keeps any size of charge within an f64's range.
        let size: f64 = self.elements.iter().map(|total| total.moles).sum();
        let rarest = self.elements.iter().map(|total| total.moles / size).fold(1.0, f64::min);
        let charge: Vec<_> = self.charge.iter().map(|amount| amount.moles.get() / size).collect();
        let matrix = atoms.chain(columns().map(|record| f64::from(record.charge()))).collect();
        let gases = species.iter().take_while(|record| record.phase() == Phase::Gas).count();
        let moles = minimise(&Problem { matrix, gases, energies: &energies, charge: &charge, totals: (rarest, 1.0) });
        let moles = moles.map_err(|failure| {
            if let Failure::Infeasible(row) = failure { no_home(row) } else { SolveError::NoConvergence }
        })?;
        let present = species.iter().zip(moles).filter(|(_, moles)| *moles > UNREPORTED * rarest);
        let mut amounts: Vec<_> = present.map(|(record, moles)| Amount::new(record, Moles(moles * size))).collect();
        check_conserved(&self.charge, &amounts)?;
        amounts.sort_by_key(|amount| amount.substance.slot());
        left_out.sort_by_key(Substance::slot);
        Ok(Equilibrium { amounts, left_out })
    }
}
