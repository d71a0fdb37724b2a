//! The rates of a run at one temperature, and one implicit step of them.
//!
//! The state is each substance's total. How that divides between gas and condensed phase follows from it at once.

use crate::core::chemistry::GAS_CONSTANT;
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::transitions::least_gibbs;
use crate::core::chemistry::units::Kelvin;

const MOST_SWEEPS: usize = 12;
const MOST_ROOT_STEPS: usize = 60;

pub(super) struct Term {
    pub substance: usize,
    pub is_gas: bool,
    pub coefficient: f64,
    pub order: f64,
}

/// The substances that can ever be present, and the reactions among them.
pub(super) struct Network<'a> {
    pub substances: Vec<&'a [Substance]>,
    pub reactions: Vec<(&'a Reaction, Vec<Term>)>,
    /// The most that there could be of each substance, which sets the scale of its errors.
    pub scales: Vec<f64>,
    pub pressure: f64,
}

/// One substance at one temperature.
#[derive(Clone, Copy)]
pub(super) struct Forms<'a> {
    /// The condensed record of least G, with its G/RT.
    pub condensed: Option<(&'a Substance, f64)>,
    /// G/RT of the gas at the vessel's pressure.
    pub gas: Option<f64>,
    /// The most of the gas phase that it can make up.
    saturation: f64,
    /// For a substance with no data: the moles of it that were gas, and stay so.
    frozen_gas: f64,
}

impl Forms<'_> {
    pub fn energy(&self, is_gas: bool) -> Option<f64> {
        if is_gas { self.gas } else { self.condensed.map(|(_, energy)| energy) }
    }

    pub fn is_frozen(&self) -> bool {
        self.gas.is_none() && self.condensed.is_none()
    }

    /// How much of `total` is gas, when the gas phase holds `gas` moles in all.
    pub fn gas_part(&self, total: f64, gas: f64) -> f64 {
        match (self.gas, self.condensed) {
            (None, _) => self.frozen_gas,
            (Some(_), None) => total,
            (Some(_), Some(_)) => total.min(self.saturation * gas),
        }
    }
}

pub(super) struct Conditions<'a> {
    network: &'a Network<'a>,
    pub forms: Vec<Forms<'a>>,
    /// Each reaction's k and ΔG/RT, or `None` while a term has no data.
    constants: Vec<Option<(f64, f64)>>,
    pub evaluations: std::cell::Cell<u64>,
}

impl<'a> Conditions<'a> {
    /// `gas_so_far` is each substance's gas, which one that has no data keeps.
    pub fn new(network: &'a Network<'a>, temperature: Kelvin, gas_so_far: &[f64]) -> Self {
        let reduced = |gibbs: f64| 1000.0 * gibbs / (GAS_CONSTANT * temperature.get());
        let forms = network.substances.iter().zip(gas_so_far).map(|(phases, &was_gas)| {
            let condensed =
                least_gibbs(phases, temperature, Phase::is_condensed).map(|(record, state)| (record, reduced(state.g)));
            let gas = least_gibbs(phases, temperature, |phase| phase == Phase::Gas)
                .map(|(_, state)| reduced(state.g) + network.pressure.ln());
            let saturation =
                condensed.zip(gas).map_or(1e300, |((_, condensed), gas)| (condensed - gas).min(600.0).exp());
            Forms { condensed, gas, saturation, frozen_gas: if condensed.is_none() { was_gas } else { 0.0 } }
        });
        let forms: Vec<_> = forms.collect();
        let constants = network.reactions.iter().map(|(reaction, terms)| {
            let change = terms
                .iter()
                .map(|term| Some(term.coefficient * forms[term.substance].energy(term.is_gas)?))
                .sum::<Option<f64>>()?;
            Some((reaction.arrhenius().rate_constant(temperature), change))
        });
        Self { network, constants: constants.collect(), forms, evaluations: 0.into() }
    }

    /// The moles of gas. It starts from all that could evaporate, and condenses what is above saturation.
    pub fn gas_total(&self, totals: &[f64]) -> f64 {
        let mut gas = f64::INFINITY;
        loop {
            let (mut whole, mut saturated) = (0.0, 0.0);
            for (forms, &total) in self.forms.iter().zip(totals) {
                match forms.gas {
                    None => whole += forms.frozen_gas,
                    Some(_) if forms.saturation < 1.0 && total > forms.saturation * gas => {
                        saturated += forms.saturation
                    }
                    Some(_) => whole += total,
                }
            }
            let next = if whole > 0.0 { whole / (1.0 - saturated) } else { 0.0 };
            if !(0.0..gas).contains(&next) {
                return gas;
            }
            gas = next;
        }
    }

    /// The total G/RT of all that has data.
    pub fn energy(&self, totals: &[f64]) -> f64 {
        let gas = self.gas_total(totals);
        let of_substance = |(forms, &total): (&Forms<'_>, &f64)| {
            let part = forms.gas_part(total, gas);
            forms.gas.filter(|_| part > 0.0).map_or(0.0, |energy| part * (energy + (part / gas).ln()))
                + forms.energy(false).map_or(0.0, |energy| (total - part) * energy)
        };
        self.forms.iter().zip(totals).map(of_substance).sum()
    }

    /// In mol/s. Past equilibrium it is negative, which gives a root finder a slope where the true rate is 0.
    pub fn signed_rate(&self, reaction: usize, totals: &[f64]) -> f64 {
        self.evaluations.set(self.evaluations.get() + 1);
        let (Some((mut rate, mut log_ratio)), terms) = (self.constants[reaction], &self.network.reactions[reaction].1)
        else {
            return 0.0;
        };
        let gas = self.gas_total(totals);
        for term in terms {
            let (forms, total) = (&self.forms[term.substance], totals[term.substance]);
            let part = forms.gas_part(total, gas);
            match if term.is_gas { part } else { total - part } {
                _ if term.coefficient > 0.0 => {}
                ..=0.0 => return 0.0,
                moles => rate *= if term.order == 1.0 { moles } else { moles.powf(term.order) },
            }
            if term.is_gas {
                let own_gas = || terms.iter().filter(|other| other.is_gas).map(|other| other.coefficient).sum::<f64>();
                log_ratio += term.coefficient
                    * if gas > 0.0 { part / gas } else { (term.coefficient / own_gas()).min(forms.saturation) }.ln();
            }
        }
        rate * if log_ratio < 0.0 { -log_ratio.exp_m1() } else { -log_ratio.min(1e3) }
    }

    /// How far a reaction can go in `direction`, which is 1 or −1, before something runs out.
    pub fn room(&self, reaction: usize, totals: &[f64], direction: f64) -> f64 {
        let used = self.network.reactions[reaction].1.iter().filter(|term| term.coefficient * direction < 0.0);
        used.map(|term| totals[term.substance] / term.coefficient.abs()).fold(f64::INFINITY, f64::min)
    }

    pub fn advance(&self, reaction: usize, totals: &mut [f64], extent: f64) {
        for term in &self.network.reactions[reaction].1 {
            let (before, change) = (totals[term.substance], term.coefficient * extent);
            totals[term.substance] = if before + change <= 4.0 * f64::EPSILON * before { 0.0 } else { before + change };
        }
    }

    /// The correction to one reaction's `extent` that makes it `seconds` times its rate at the end of the step.
    fn correction(&self, reaction: usize, totals: &[f64], extent: f64, seconds: f64, scratch: &mut [f64]) -> f64 {
        let at_rest = seconds * self.signed_rate(reaction, totals) - extent;
        let direction = at_rest.signum();
        let room = self.room(reaction, totals, direction).min(if direction < 0.0 { extent } else { f64::INFINITY });
        if at_rest == 0.0 || room == 0.0 {
            return 0.0;
        }
        // Positive until the root.
        let mut shortfall = |distance: f64| {
            scratch.copy_from_slice(totals);
            self.advance(reaction, scratch, direction * distance);
            direction * (seconds * self.signed_rate(reaction, scratch) - extent) - distance
        };
        // The rate drops to 0 where a reactant runs out, so the far end is tried just short of that.
        let (far, mut low) = (room * (1.0 - 1e-12), (0.0, at_rest.abs()));
        let first = at_rest.abs().min(far);
        let mut high = (first, shortfall(first));
        if high.1 > 1e-6 * first && first < far {
            (low, high) = (high, (far, shortfall(far)));
        }
        if high.1 >= 0.0 {
            return direction * if high.0 == far { room } else { high.0 };
        }
        // The Illinois method, with a bisection at every third step once it is slow.
        let mut was_low = None;
        for step in 0..MOST_ROOT_STEPS {
            if high.0 - low.0 <= 1e-7 * (extent + high.0).min(room - low.0).max(1e-6 * room) {
                break;
            }
            let share =
                if step > 5 && step % 3 == 0 { 0.5 } else { (low.1 / (low.1 - high.1)).clamp(1e-4, 1.0 - 1e-4) };
            let middle = low.0 + share * (high.0 - low.0);
            let found = (middle, shortfall(middle));
            if found.1.abs() <= 1e-7 * middle.min(room - middle) {
                return direction * middle;
            }
            let (moved, kept) = if found.1 > 0.0 { (&mut low, &mut high) } else { (&mut high, &mut low) };
            *moved = found;
            kept.1 *= if was_low.replace(found.1 > 0.0) == Some(found.1 > 0.0) { 0.5 } else { 1.0 };
        }
        // Of the two ends, this is the one that is not past equilibrium.
        if direction > 0.0 { low.0 } else { -high.0 }
    }

    /// One backward Euler step, solved reaction by reaction until they agree. It gives each one's extent, or `None`
    /// if the step is too long for that.
    pub fn step(&self, totals: &mut [f64], seconds: f64) -> Option<Vec<f64>> {
        let (mut extents, mut scratch) = (vec![0.0; self.constants.len()], totals.to_vec());
        for sweep in 0..MOST_SWEEPS {
            let mut is_settled = true;
            for (reaction, (_, terms)) in self.network.reactions.iter().enumerate() {
                let correction = self.correction(reaction, totals, extents[reaction], seconds, &mut scratch);
                if !correction.is_finite() {
                    return None;
                }
                self.advance(reaction, totals, correction);
                extents[reaction] += correction;
                // Stopping at a correction that is small beside what is there leaves only an error that step doubling
                // sees. One that uses up an intermediate must go on, or the cycle that feeds it would stall unseen.
                let least = |of: &dyn Fn(usize) -> f64| {
                    terms.iter().map(|term| of(term.substance) / term.coefficient.abs()).fold(f64::INFINITY, f64::min)
                };
                let allowed = (1e-3 * extents[reaction])
                    .max(1e-11 * least(&|one| self.network.scales[one]))
                    .max(if sweep > 2 { 1e-2 * least(&|one| totals[one]) } else { 0.0 });
                is_settled &= correction.abs() <= allowed;
            }
            if is_settled || self.constants.len() == 1 {
                return Some(extents);
            }
        }
        None
    }
}
