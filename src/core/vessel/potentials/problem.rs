//! An equilibrium as bare numbers.

use std::ops::Range;

/// An amount does not count below this share of what it is set against. That is some tens of an `f64`'s roundings.
pub(in crate::core::vessel) const NEGLIGIBLE: f64 = 1e-14;

pub(in crate::core::vessel) enum Unsolved {
    /// No amounts of the species add up to the charge. This row of the matrix is left over.
    Infeasible {
        row: usize,
    },
    NoConvergence,
}

/// Species are known by their columns: the gases first, and then the solids and liquids.
pub(in crate::core::vessel) struct Problem<'a> {
    /// Row by row: one for each element, and a last one for electric charge. The columns are the species, and then
    /// the parts of the charge.
    pub matrix: Vec<f64>,
    pub gas_count: usize,
    /// G/RT of each species, for a gas at the vessel's pressure.
    pub energies: &'a [f64],
    /// The moles of each part of the charge.
    pub charge: &'a [f64],
    /// In moles of atoms.
    pub rarest_element: f64,
    /// In moles of atoms.
    pub all_elements: f64,
    pub cancelling: Cancelling,
}

/// What is made of parts of the charge that nearly cancel in terms of a basis.
#[derive(Clone, Copy)]
pub(in crate::core::vessel) enum Cancelling {
    /// A rest below this share of the parts is rounding, and counts as nothing.
    Within(f64),
    /// Any rest counts, since it may be all that there is of a trace element.
    Exactly,
}

impl Cancelling {
    /// An exactly stoichiometric charge leaves nothing.
    pub const USUAL: Self = Self::Within(NEGLIGIBLE);
}

impl Problem<'_> {
    pub fn species_count(&self) -> usize {
        self.energies.len()
    }

    pub fn column_count(&self) -> usize {
        self.species_count() + self.charge.len()
    }

    /// What the charge holds of one row's element.
    pub fn total(&self, row: usize) -> f64 {
        let counts = &self.matrix[row * self.column_count() + self.species_count()..];
        counts.iter().zip(self.charge).map(|(count, moles)| count * moles).sum()
    }

    pub fn species(&self) -> Range<usize> {
        0..self.species_count()
    }

    pub fn gases(&self) -> Range<usize> {
        0..self.gas_count
    }

    pub fn condensed(&self) -> Range<usize> {
        self.gas_count..self.species_count()
    }

    pub fn is_gas(&self, species: usize) -> bool {
        species < self.gas_count
    }
}
