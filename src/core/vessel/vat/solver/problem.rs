//! A vat as bare numbers.

use std::ops::Range;

use crate::core::chemistry::units::Kelvin;
use crate::core::vessel::potentials::problem::Problem;

pub(in crate::core::vessel::vat) struct VatProblem<'a> {
    /// Its species are the gases, liquid water, H⁺, the other solutes, the pure phases and the loan, in that order.
    pub problem: &'a Problem<'a>,
    /// With H⁺.
    pub solute_count: usize,
    pub hydrogen_row: usize,
    pub oxygen_row: usize,
    /// The moles of gas that take no part, but dilute the rest.
    pub inert_gas: f64,
    pub temperature: Kelvin,
}

impl VatProblem<'_> {
    pub fn water(&self) -> usize {
        self.problem.gas_count
    }

    pub fn hydrogen_ion(&self) -> usize {
        self.water() + 1
    }

    pub fn solutes(&self) -> Range<usize> {
        self.hydrogen_ion()..self.mixed_count()
    }

    /// The gases, the water and the solutes.
    pub fn mixed_count(&self) -> usize {
        self.hydrogen_ion() + self.solute_count
    }

    pub fn pure_phases(&self) -> Range<usize> {
        self.mixed_count()..self.problem.species_count()
    }

    pub fn loan(&self) -> usize {
        self.problem.species_count() - 1
    }

    /// The electric charge of each column.
    pub fn charges(&self) -> &[f64] {
        let matrix = &self.problem.matrix;
        &matrix[matrix.len() - self.problem.column_count()..]
    }
}
