//! The least Gibbs energy, by ascent in the element potentials.
//!
//! The potentials are held as the log activities of a basis: as many species as there are independent elements. For
//! a fixed amount of gas the dual problem is concave, with one bound for each solid or liquid (activity ≤ 1). It is
//! climbed one basis species at a time, and a phase that blocks a step enters the basis, as in the simplex method.
//! The basis is kept on the most abundant species, so each step balances amounts of one size, and a trace is as exact
//! as a bulk phase. An outer search finds the amount of gas at which the mole fractions add up to 1.

/// A coefficient smaller than this is rounding noise for 0.
const NOISE: f64 = 1e-9;
/// How closely the two sides of each balance must agree, and the mole fractions add up.
const BALANCED: f64 = 1e-13;
const FRACTIONS: f64 = 1e-11;
/// Below this share of the rarest element, an amount does not count.
const NEGLIGIBLE: f64 = 1e-14;
const MOST_SWEEPS: usize = 4000;
const MOST_GAS_GUESSES: usize = 200;

pub(super) enum Failure {
    /// No amounts of the species add up to the charge. This row of the matrix is left over.
    Infeasible(usize),
    NoConvergence,
}

pub(super) struct Problem<'a> {
    /// Row by row, one for each conserved quantity. The columns are the gases, the other species, and the charge.
    pub matrix: Vec<f64>,
    pub gases: usize,
    /// G/RT of each species, for a gas at the vessel's pressure.
    pub energies: &'a [f64],
    pub charge: &'a [f64],
    /// The total of the rarest element, and of all atoms.
    pub totals: (f64, f64),
}

struct Tableau<'a> {
    problem: &'a Problem<'a>,
    /// Each column as a combination of the basis. The unit vectors follow the problem's columns.
    rows: Vec<Vec<f64>>,
    basis: Vec<usize>,
    /// The charge as a combination of the basis.
    stock: Vec<f64>,
    log_activities: Vec<f64>,
    log_gas: f64,
    gas_moles: Vec<f64>,
}

impl<'a> Tableau<'a> {
    fn new(problem: &'a Problem<'a>) -> Result<Self, Failure> {
        let (species, width) = (problem.energies.len(), problem.energies.len() + problem.charge.len());
        let height = problem.matrix.len() / width;
        let rows: Vec<Vec<f64>> = problem
            .matrix
            .chunks(width)
            .enumerate()
            .map(|(index, row)| row.iter().copied().chain((0..height).map(|unit| f64::from(unit == index))).collect())
            .collect();
        // One potential for all elements, low enough that no activity is above 1. A row of charges gets none.
        let atoms: Vec<f64> =
            (0..species).map(|column| rows[..height - 1].iter().map(|row| row[column]).sum()).collect();
        let potential =
            problem.energies.iter().zip(&atoms).map(|(energy, atoms)| energy / atoms).fold(f64::INFINITY, f64::min)
                - 1.0;
        let log_activities =
            problem.energies.iter().zip(&atoms).map(|(energy, atoms)| atoms * potential - energy).collect();
        let mut tableau = Self {
            problem,
            rows,
            basis: vec![usize::MAX; height],
            stock: vec![0.0; height],
            log_activities,
            log_gas: 0.0,
            gas_moles: vec![0.0; problem.gases],
        };
        for row in (0..height).rev() {
            let usable = (0..species).filter(|&column| tableau.rows[row][column] != 0.0);
            match usable.max_by(|&a, &b| tableau.log_activities[a].total_cmp(&tableau.log_activities[b])) {
                Some(column) => tableau.pivot(row, column),
                None if tableau.stock_of(row) != 0.0 => return Err(tableau.infeasible(row)),
                None => _ = (tableau.rows.remove(row), tableau.basis.remove(row), tableau.stock.remove(row)),
            }
        }
        Ok(tableau)
    }

    /// It is summed afresh from the charge's own columns, so that an exactly stoichiometric charge gives exactly 0.
    fn stock_of(&self, row: usize) -> f64 {
        let terms = self.rows[row][self.problem.energies.len()..]
            .iter()
            .zip(self.problem.charge)
            .map(|(share, moles)| share * moles);
        let (sum, size) = terms.fold((0.0, 0.0), |(sum, size), term: f64| (sum + term, size + term.abs()));
        if f64::abs(sum) <= NEGLIGIBLE * size { 0.0 } else { sum }
    }

    fn infeasible(&self, row: usize) -> Failure {
        let units = &self.rows[row][self.problem.energies.len() + self.problem.charge.len()..];
        Failure::Infeasible(units.iter().rposition(|unit| unit * self.stock_of(row) > 0.0).unwrap_or(0))
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let mut own = std::mem::take(&mut self.rows[row]);
        let scale = 1.0 / own[column];
        own.iter_mut().for_each(|value| *value *= scale);
        for other in self.rows.iter_mut().filter(|other| other.get(column).is_some_and(|factor| *factor != 0.0)) {
            let factor = other[column];
            for (value, own) in other.iter_mut().zip(&own) {
                let reduced = *value - factor * own;
                *value = if reduced.abs() < NOISE { 0.0 } else { reduced };
            }
        }
        (self.rows[row], self.basis[row]) = (own, column);
        (0..self.rows.len()).for_each(|row| self.stock[row] = self.stock_of(row));
    }

    fn set_gas(&mut self, log_gas: f64) {
        self.log_gas = log_gas;
        (0..self.problem.gases).for_each(|gas| self.refresh(gas));
    }

    fn refresh(&mut self, gas: usize) {
        self.gas_moles[gas] = (self.log_activities[gas] + self.log_gas).clamp(-700.0, 600.0).exp();
    }

    fn is_present_phase(&self, column: usize) -> bool {
        column >= self.problem.gases && self.log_activities[column] >= 0.0
    }

    /// Gives a row to the most abundant gas that could stand in it, unless a present phase has it.
    fn rebase(&mut self, row: usize) {
        let own = self.basis[row];
        let floor = if own < self.problem.gases { self.log_activities[own] + 0.5 } else { f64::NEG_INFINITY };
        let rivals =
            (0..self.problem.gases).filter(|&gas| self.rows[row][gas] != 0.0 && self.log_activities[gas] > floor);
        if let Some(gas) = rivals.max_by(|&a, &b| self.log_activities[a].total_cmp(&self.log_activities[b])) {
            self.pivot(row, gas);
        }
    }

    /// What the gas takes of a basis species and what there is of it, and how fast the log of their ratio rises.
    fn balance(&self, row: usize, is_cautious: bool) -> (f64, f64, f64) {
        let (mut sides, mut slopes, mut steepest) =
            ([(-self.stock[row]).max(0.0), self.stock[row].max(0.0)], [0.0; 2], [0.0f64; 2]);
        for (&share, moles) in self.rows[row].iter().zip(&self.gas_moles).filter(|(share, _)| **share != 0.0) {
            let side = usize::from(share < 0.0);
            sides[side] += share.abs() * moles;
            slopes[side] += share * share * moles;
            steepest[side] = steepest[side].max(share.abs());
        }
        (
            sides[0],
            sides[1],
            if is_cautious { steepest[0] + steepest[1] } else { slopes[0] / sides[0] + slopes[1] / sides[1] },
        )
    }

    /// Moves one basis species towards its balance, and gives how far from it it was.
    fn step(&mut self, row: usize, is_cautious: bool) -> Result<f64, Failure> {
        if !self.is_present_phase(self.basis[row]) {
            self.rebase(row);
        }
        let (taken, available, slope) = self.balance(row, is_cautious);
        let is_negligible = taken + available <= NEGLIGIBLE * 1e-2 * self.problem.totals.0.min(self.log_gas.exp());
        let error = (taken - available).abs() / (taken + available);
        if is_negligible || error <= BALANCED || (available > taken && self.is_present_phase(self.basis[row])) {
            return Ok(0.0);
        }
        let direction = (available - taken).signum();
        let mut length = match (taken.min(available), self.stock[row]) {
            (0.0, 0.0) => 60.0,
            (0.0, _) => f64::INFINITY,
            _ => ((available.ln() - taken.ln()) / slope).abs().min(200.0),
        };
        let mut blocker = None;
        for column in self.problem.gases..self.problem.energies.len() {
            let rise = self.rows[row][column] * direction;
            if rise > 0.0 && -self.log_activities[column] < length * rise {
                (length, blocker) = ((-self.log_activities[column] / rise).max(0.0), Some(column));
            }
        }
        if length.is_infinite() {
            return Err(self.infeasible(row));
        }
        for column in 0..self.problem.energies.len() {
            if self.rows[row][column] != 0.0 {
                self.log_activities[column] += self.rows[row][column] * direction * length;
                (column < self.problem.gases).then(|| self.refresh(column));
            }
        }
        let Some(phase) = blocker else { return Ok(if length < 1e-13 { 0.0 } else { error }) };
        self.log_activities[phase] = 0.0;
        self.pivot(row, phase);
        Ok(1.0)
    }

    /// The log of the sum of the mole fractions.
    fn excess(&self) -> f64 {
        self.gas_moles.iter().sum::<f64>().ln() - self.log_gas
    }

    /// Balances every row for the present amount of gas: roughly while that is still far off, and else in full.
    fn settle(&mut self, is_final: bool) -> Result<f64, Failure> {
        for sweep in 0..MOST_SWEEPS {
            let worst = (0..self.rows.len())
                .try_fold(0.0, |worst, row| self.step(row, sweep > 200).map(|error| error.max(worst)))?;
            if worst == 0.0 || (!is_final && worst < 1e-2 * self.excess().abs().min(1.0)) {
                return Ok(self.excess());
            }
        }
        Err(Failure::NoConvergence)
    }

    /// Finds the amount of gas, and says whether there is any. The excess falls with its log, at a slope of 1 at most.
    fn find_gas(&mut self) -> Result<bool, Failure> {
        let least = (self.problem.totals.0 * NEGLIGIBLE).ln();
        let (mut low, mut high, mut last) = (f64::NEG_INFINITY, f64::INFINITY, None::<(f64, f64)>);
        self.set_gas((self.problem.totals.1 / 8.0).ln());
        for guess in 0..MOST_GAS_GUESSES {
            let (at, excess) = (self.log_gas, self.settle(false)?);
            if excess.abs() <= FRACTIONS || high - low <= 1e-13 {
                return self.settle(true).map(|_| true);
            }
            if excess < 0.0 && (at <= least || self.problem.gases == 0) {
                return self.settle(true).map(|_| false);
            }
            *(if excess > 0.0 { &mut low } else { &mut high }) = at;
            let (reach, slope) = last.map_or((f64::INFINITY, 1.0), |(was_at, was)| {
                (8.0 * (at - was_at).abs() + 2.0, ((was - excess) / (at - was_at)).clamp(1e-12, 1.0))
            });
            let next = (at + (excess / slope).clamp(-reach, reach)).clamp(least, self.problem.totals.1.ln() + 5.0);
            let is_bracketed = (high - low).is_finite();
            last = Some((at, excess));
            self.set_gas(if is_bracketed && (next <= low || next >= high || guess > 12 && guess % 2 == 0) {
                low.midpoint(high)
            } else {
                next
            });
        }
        Err(Failure::NoConvergence)
    }

    /// Whether no absent phase could lower G, going by potentials worked out afresh from the basis alone.
    fn is_optimal(&self, has_gas: bool) -> bool {
        let energies = self.problem.energies;
        let potential = |column: usize| {
            self.rows
                .iter()
                .zip(&self.basis)
                .map(|(row, &own)| row[column] * (self.log_activities[own] + energies[own]))
                .sum::<f64>()
        };
        let log_activity = |column: usize| potential(column) - energies[column];
        let fractions: f64 = (0..self.problem.gases).map(|gas| log_activity(gas).exp()).sum();
        (self.problem.gases..energies.len()).all(|column| log_activity(column) < 1e-7)
            && fractions < 1.0 + 1e-7
            && (!has_gas || fractions > 1.0 - 1e-7)
    }
}

/// The moles of each species.
pub(super) fn minimise(problem: &Problem<'_>) -> Result<Vec<f64>, Failure> {
    let mut tableau = Tableau::new(problem)?;
    let has_gas = tableau.find_gas()?;
    if !tableau.is_optimal(has_gas) {
        return Err(Failure::NoConvergence);
    }
    if !has_gas {
        tableau.gas_moles.fill(0.0);
    }
    let mut moles = tableau.gas_moles.clone();
    moles.resize(problem.energies.len(), 0.0);
    for (row, &own) in tableau.basis.iter().enumerate().filter(|(_, own)| tableau.is_present_phase(**own)) {
        let (taken, available, _) = tableau.balance(row, true);
        moles[own] = (available - taken).max(0.0);
    }
    Ok(moles)
}
