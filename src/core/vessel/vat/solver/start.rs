//! The first potentials: those of pure water, with so little of all else that no pure phase is present.

use super::problem::VatProblem;

/// In RT. At room temperature it is about midway between water that gives off hydrogen and water that gives off oxygen.
const HYDROGEN_POTENTIAL: f64 = -28.0;
/// About that of pH 7.
const LOG_HYDROGEN_ION: f64 = -16.0;
/// The greatest log activity of a species with any other element.
const LOG_TRACE: f64 = -8.0;
/// How far below 0 the log activity is kept of a pure phase of hydrogen and oxygen, such as ice.
const MARGIN: f64 = 1e-3;

pub(super) fn starting_log_activities(vat: &VatProblem<'_>) -> Vec<f64> {
    let problem = vat.problem;
    let rows: Vec<_> = problem.matrix.chunks(problem.column_count()).collect();
    let charge_row = rows.len() - 1;
    let mut logs: Vec<_> = problem.energies.iter().map(|energy| -energy).collect();
    add_potential(&mut logs, rows[vat.hydrogen_row], HYDROGEN_POTENTIAL);
    let of_charge = LOG_HYDROGEN_ION - logs[vat.hydrogen_ion()];
    add_potential(&mut logs, rows[charge_row], of_charge);

    let is_other = |&row: &usize| row != vat.hydrogen_row && row != vat.oxygen_row;
    let others: Vec<_> = (0..charge_row).filter(is_other).map(|row| rows[row]).collect();
    let is_without = |elements: &[&[f64]], species: usize| elements.iter().all(|counts| counts[species] == 0.0);

    let oxygen = rows[vat.oxygen_row];
    let mut of_oxygen = -logs[vat.water()];
    for phase in vat.pure_phases() {
        if oxygen[phase] > 0.0 && is_without(&others, phase) {
            of_oxygen = of_oxygen.min((-MARGIN - logs[phase]) / oxygen[phase]);
        }
    }
    add_potential(&mut logs, oxygen, of_oxygen);

    // Each element is bounded by the species in which it is the last to get a potential.
    for (position, counts) in others.iter().enumerate() {
        let later = &others[position + 1..];
        let bounding = problem.species().filter(|&species| counts[species] > 0.0 && is_without(later, species));
        let potential = bounding.map(|species| (LOG_TRACE - logs[species]) / counts[species]).reduce(f64::min);
        add_potential(&mut logs, counts, potential.unwrap_or(0.0));
    }
    logs
}

fn add_potential(log_activities: &mut [f64], counts: &[f64], potential: f64) {
    for (log_activity, count) in log_activities.iter_mut().zip(counts) {
        *log_activity += count * potential;
    }
}
