//! The species and the charge in terms of a basis, kept so by Gauss–Jordan elimination.

use super::problem::{Cancelling, Problem, Unsolved};

/// A coefficient smaller than this is rounding noise for 0. True ones are ratios of atom counts, and far larger.
const NOISE: f64 = 1e-9;
/// The share of an element that the stock may lose to rounding.
const HARMLESS_LOSS: f64 = 1e-13;
/// The species of a row that has none yet.
const UNCHOSEN: usize = usize::MAX;

pub(in crate::core::vessel) struct Basis<'a> {
    problem: &'a Problem<'a>,
    /// Each column as a combination of the basis. After the problem's columns come those of a unit matrix, which
    /// tell which of the problem's rows each row was made from.
    pub rows: Vec<Vec<f64>>,
    /// The species that each row stands for.
    pub species: Vec<usize>,
    /// The charge as a combination of the basis.
    pub stock: Vec<f64>,
}

impl<'a> Basis<'a> {
    pub fn new(problem: &'a Problem<'a>, log_activities: &[f64]) -> Result<Self, Unsolved> {
        let rows = rows_with_unit_matrix(problem);
        let height = rows.len();
        let mut basis = Self { problem, rows, species: vec![UNCHOSEN; height], stock: vec![0.0; height] };
        for row in (0..height).rev() {
            basis.choose_first_species(row, log_activities)?;
        }
        Ok(basis)
    }

    /// Gives a row to the most active species that could stand in it. A row with none says nothing new, and goes.
    fn choose_first_species(&mut self, row: usize, log_activities: &[f64]) -> Result<(), Unsolved> {
        let usable = self.problem.species().filter(|&species| self.rows[row][species] != 0.0);
        if let Some(species) = most_active(usable, log_activities) {
            self.pivot(row, species);
            return Ok(());
        }
        if self.stock_of(row) != 0.0 {
            return Err(self.infeasible(row));
        }
        self.rows.remove(row);
        self.species.remove(row);
        self.stock.remove(row);
        Ok(())
    }

    /// It is summed afresh from the charge's own columns, so that an exactly stoichiometric charge gives exactly 0.
    fn stock_of(&self, row: usize) -> f64 {
        let shares = &self.rows[row][self.problem.species_count()..];
        let Cancelling::Within(rounding) = self.problem.cancelling else {
            return exact_sum(shares, self.problem.charge);
        };
        let mut sum = 0.0;
        let mut size = 0.0;
        for (share, moles) in shares.iter().zip(self.problem.charge) {
            let term = share * moles;
            sum += term;
            size += term.abs();
        }
        if sum.abs() <= rounding * size { 0.0 } else { sum }
    }

    /// Traces a row whose stock nothing can take back to a row of the problem.
    pub fn infeasible(&self, row: usize) -> Unsolved {
        let stock = self.stock_of(row);
        let origins = &self.rows[row][self.problem.column_count()..];
        let left_over = origins.iter().rposition(|share| share * stock > 0.0);
        Unsolved::Infeasible { row: left_over.unwrap_or(0) }
    }

    /// Puts `species` into the basis, in place of the one that `row` stood for.
    pub fn pivot(&mut self, row: usize, species: usize) {
        let mut pivot_row = std::mem::take(&mut self.rows[row]);
        let scale = 1.0 / pivot_row[species];
        for value in &mut pivot_row {
            *value *= scale;
        }
        for (index, other) in self.rows.iter_mut().enumerate() {
            if index == row || other[species] == 0.0 {
                continue;
            }
            let factor = other[species];
            for (value, pivot_value) in other.iter_mut().zip(&pivot_row) {
                let reduced = *value - factor * pivot_value;
                *value = if reduced.abs() < NOISE { 0.0 } else { reduced };
            }
        }
        self.rows[row] = pivot_row;
        self.species[row] = species;
        for index in 0..self.rows.len() {
            self.stock[index] = self.stock_of(index);
        }
        if matches!(self.problem.cancelling, Cancelling::Exactly) && !self.species.contains(&UNCHOSEN) {
            self.restore_traces();
        }
    }

    /// The shares are rounded too, so large parts that cancel can cost a trace element much of itself. This gives back
    /// to each element what the stock has lost of it.
    fn restore_traces(&mut self) {
        let width = self.problem.column_count();
        let element_rows = &self.problem.matrix[..self.problem.matrix.len() - width];
        for (element, counts) in element_rows.chunks(width).enumerate() {
            let total = self.problem.total(element);
            let in_stock: f64 =
                self.species.iter().zip(&self.stock).map(|(&species, stock)| counts[species] * stock).sum();
            let lost = total - in_stock;
            if lost.abs() <= HARMLESS_LOSS * total {
                continue;
            }
            for (stock, row) in self.stock.iter_mut().zip(&self.rows) {
                *stock += row[width + element] * lost;
            }
        }
    }

    /// The log activity of a species, worked out from those of the basis alone.
    pub fn fresh_log_activity(&self, species: usize, log_activities: &[f64]) -> f64 {
        let energies = self.problem.energies;
        let mut potential = 0.0;
        for (row, &basis_species) in self.rows.iter().zip(&self.species) {
            potential += row[species] * (log_activities[basis_species] + energies[basis_species]);
        }
        potential - energies[species]
    }
}

/// The sum of products, with what rounding takes from each product and each addition given back at the end.
fn exact_sum(shares: &[f64], amounts: &[f64]) -> f64 {
    let mut sum = 0.0;
    let mut lost = 0.0;
    for (share, &moles) in shares.iter().zip(amounts) {
        let term = share * moles;
        let next = sum + term;
        let term_as_added = next - sum;
        lost += share.mul_add(moles, -term);
        lost += (sum - (next - term_as_added)) + (term - term_as_added);
        sum = next;
    }
    sum + lost
}

pub(super) fn most_active(species: impl Iterator<Item = usize>, log_activities: &[f64]) -> Option<usize> {
    species.max_by(|&one, &other| log_activities[one].total_cmp(&log_activities[other]))
}

fn rows_with_unit_matrix(problem: &Problem<'_>) -> Vec<Vec<f64>> {
    let width = problem.column_count();
    let height = problem.matrix.len() / width;
    let mut rows = Vec::with_capacity(height);
    for (index, given) in problem.matrix.chunks(width).enumerate() {
        let mut row = vec![0.0; width + height];
        row[..width].copy_from_slice(given);
        row[width + index] = 1.0;
        rows.push(row);
    }
    rows
}
