//! The authored reactions through time.
//!
//! Each step is taken whole and in two halves. Their difference measures the error, and extrapolating from the two
//! gives second order.

use std::collections::{BTreeMap, BTreeSet};

use super::charge::{Amount, elements_of};
use super::kinetics::{Conditions, Network, Term};
use super::{Bar, IsCancelled, Seconds, SolveError, check_charge, check_conserved};
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId, SubstanceTable};
use crate::core::chemistry::transitions::span_of;
use crate::core::chemistry::units::{Kelvin, Moles, quantity};

/// A step's error may be this share of a substance's amount, plus that share of the most there could be of it.
const RELATIVE_ERROR: f64 = 2e-4;
const ABSOLUTE_ERROR: f64 = 1e-7;
/// The most that one step may climb a ramp, in K.
const LONGEST_CLIMB: f64 = 5.0;
/// The limit on work: evaluations of a rate, each weighted by the size of the network.
const MOST_WORK: u64 = 1_000_000_000;
const HISTORY_POINTS: f64 = 300.0;

quantity!(
    /// How fast a ramp moves, up or down.
    KelvinPerSecond, "a ramp", "a finite number above 0 K/s", |rate| rate > 0.0
);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Schedule {
    /// Where the temperature ends up and holds.
    pub at: Kelvin,
    pub ramp: Option<(Kelvin, KelvinPerSecond)>,
    pub seconds: Seconds,
    pub pressure: Bar,
}

impl Schedule {
    pub fn temperature(&self, time: f64) -> Kelvin {
        let Some((from, rate)) = self.ramp.filter(|(from, rate)| rate.0 * time < (self.at.0 - from.0).abs()) else {
            return self.at;
        };
        // Rounding lands a step that ends at a record's edge on that edge.
        Kelvin(((from.0 + (rate.0 * time).copysign(self.at.0 - from.0)) * 1e8).round() / 1e8)
    }

    /// When the ramp passes `kelvin`, if it does.
    fn time_of(&self, kelvin: f64) -> Option<f64> {
        self.ramp
            .filter(|(from, _)| (kelvin - from.0) * (self.at.0 - kelvin) >= 0.0)
            .map(|(from, rate)| (kelvin - from.0).abs() / rate.0)
    }
}

/// A reaction that had its reactants, while one of its terms had no data.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Pause {
    pub reaction: String,
    pub record: Substance,
    /// The first temperature at which it was paused.
    pub at: Kelvin,
    pub is_too_hot: bool,
    pub lasts_to_end: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Run {
    pub amounts: Vec<Amount>,
    pub pauses: Vec<Pause>,
    /// What had no data at the end, and so kept its phase and amount.
    pub frozen: Vec<Substance>,
    /// The time in seconds, and the amounts then.
    pub history: Vec<(f64, Vec<Amount>)>,
    /// The ids of the reactions that this charge can reach, each with its rate at the end in mol/s.
    pub final_rates: BTreeMap<u32, f64>,
}

impl Run {
    pub fn notes(&self) -> Vec<String> {
        let paused = self.pauses.iter().map(|pause| {
            let side = if pause.is_too_hot { "above" } else { "below" };
            format!(
                "`{}` was paused at {:.0} K, which is {side} the data of `{}`",
                pause.reaction,
                pause.at.0,
                pause.record.key()
            )
        });
        paused
            .chain(self.frozen.iter().map(|record| {
                format!("`{}` has no data at the final temperature, so it keeps its phase and amount", record.key())
            }))
            .collect()
    }
}

fn network<'a>(table: &'a SubstanceTable, reactions: &'a [Reaction], charge: &[Amount], pressure: Bar) -> Network<'a> {
    let mut present: BTreeSet<SubstanceId> =
        charge.iter().filter(|amount| amount.moles > Moles::ZERO).map(|amount| amount.substance.id()).collect();
    // A change of phase is no reaction here, since phases settle by themselves.
    let can_run = |reaction: &&Reaction| {
        let changes_substance =
            reaction.terms().iter().any(|term| term.substance.id() != reaction.terms()[0].substance.id());
        changes_substance
            && !reaction.is_deprecated()
            && reaction.terms().iter().all(|term| term.substance.phase() != Phase::Aqueous)
    };
    let (mut waiting, mut reached): (Vec<_>, Vec<&Reaction>) = (reactions.iter().filter(can_run).collect(), Vec::new());
    loop {
        let ready: Vec<_> = waiting
            .extract_if(.., |reaction| {
                reaction.terms().iter().all(|term| term.coefficient > 0.0 || present.contains(&term.substance.id()))
            })
            .collect();
        if ready.is_empty() {
            break;
        }
        present.extend(ready.iter().flat_map(|reaction| reaction.terms()).map(|term| term.substance.id()));
        reached.extend(ready);
    }
    reached.sort_by_key(|reaction| reaction.id());
    let (ids, elements) = (Vec::from_iter(present), elements_of(charge));
    let term = |term: &crate::core::chemistry::reaction::Term| Term {
        substance: ids.partition_point(|id| *id < term.substance.id()),
        is_gas: term.substance.phase() == Phase::Gas,
        coefficient: term.coefficient,
        order: term.order,
    };
    let substances: Vec<_> = ids.iter().map(|&id| table.phases(id)).collect();
    let most = |phases: &&[Substance]| {
        elements
            .iter()
            .map(|total| total.moles / phases[0].formula().count(total.element))
            .fold(f64::INFINITY, f64::min)
    };
    let reactions =
        reached.into_iter().map(|reaction| (reaction, reaction.terms().iter().map(term).collect())).collect();
    Network { scales: substances.iter().map(most).collect(), substances, reactions, pressure: pressure.get() }
}

struct Runner<'a> {
    network: &'a Network<'a>,
    schedule: Schedule,
    totals: Vec<f64>,
    /// What is in each phase of each substance.
    phases: Vec<[f64; 3]>,
    pauses: BTreeMap<usize, Pause>,
    work: u64,
}

impl<'a> Runner<'a> {
    fn conditions(&self, time: f64) -> Conditions<'a> {
        Conditions::new(
            self.network,
            self.schedule.temperature(time),
            &self.phases.iter().map(|phases| phases[Phase::Gas as usize]).collect::<Vec<_>>(),
        )
    }

    /// Divides each total among its phases, and notes what is paused.
    fn settle(&mut self, conditions: &Conditions<'_>, temperature: Kelvin) {
        let gas = conditions.gas_total(&self.totals);
        for ((phases, forms), &total) in
            self.phases.iter_mut().zip(&conditions.forms).zip(&self.totals).filter(|((_, forms), _)| !forms.is_frozen())
        {
            *phases = [0.0, 0.0, forms.gas_part(total, gas)];
            forms
                .condensed
                .inspect(|(record, _)| phases[record.phase() as usize] = total - phases[Phase::Gas as usize]);
        }
        for (index, (reaction, terms)) in self.network.reactions.iter().enumerate() {
            let has_reactant = |term: &Term| {
                term.coefficient > 0.0
                    || self.totals[term.substance] > ABSOLUTE_ERROR * self.network.scales[term.substance]
            };
            let lacking = terms
                .iter()
                .position(|term| conditions.forms[term.substance].energy(term.is_gas).is_none())
                .filter(|_| terms.iter().all(has_reactant));
            if let Some(term) = lacking {
                let span = span_of(
                    self.network.substances[terms[term].substance],
                    if terms[term].is_gas { |phase| phase == Phase::Gas } else { Phase::is_condensed },
                );
                let (record, is_too_hot) =
                    (reaction.terms()[term].substance.clone(), span.is_some_and(|span| temperature > span.low()));
                self.pauses.entry(index).or_insert(Pause {
                    reaction: reaction.key().to_owned(),
                    record,
                    at: temperature,
                    is_too_hot,
                    lasts_to_end: true,
                });
            }
            self.pauses.entry(index).and_modify(|pause| pause.lasts_to_end = lacking.is_some());
        }
    }

    fn amounts(&self) -> Vec<Amount> {
        let records = self.network.substances.iter().zip(&self.phases).flat_map(|(records, phases)| {
            records.iter().filter_map(|record| Some((record, *phases.get(record.phase() as usize)?)))
        });
        records.filter(|(_, moles)| *moles > 0.0).map(|(record, moles)| Amount::new(record, Moles(moles))).collect()
    }

    /// Tries a step, takes it if its error is small enough, and gives that error as a share of what is allowed.
    fn attempt(&mut self, from: f64, to: f64) -> f64 {
        let (middle, end, seconds) = (self.conditions(from.midpoint(to)), self.conditions(to), to - from);
        let (mut whole, mut halves) = (self.totals.clone(), self.totals.clone());
        let extents = end.step(&mut whole, seconds).and_then(|whole| {
            Some([whole, middle.step(&mut halves, seconds / 2.0)?, end.step(&mut halves, seconds / 2.0)?])
        });
        self.work += (middle.evaluations.get() + end.evaluations.get() + 50) * (self.totals.len() as u64 + 20);
        let Some([in_whole, in_first, in_second]) = extents else { return 16.0 };
        let errors = (0..whole.len()).map(|one| {
            (whole[one] - halves[one]).abs()
                / (RELATIVE_ERROR * halves[one].max(self.totals[one]) + ABSOLUTE_ERROR * self.network.scales[one])
        });
        let error = errors.fold(0.0, f64::max);
        if error > 1.0 {
            return error;
        }
        let mut extrapolated = halves.clone();
        for reaction in 0..in_whole.len() {
            let done = in_first[reaction] + in_second[reaction];
            let extra = (done - in_whole[reaction]).max(-done);
            let room = end.room(reaction, &extrapolated, extra.signum());
            end.advance(reaction, &mut extrapolated, extra.abs().min(room).copysign(extra));
        }
        // Extrapolation may overshoot an equilibrium, and a reaction that only goes forward could not come back.
        let overshoots = |reaction: usize| in_second[reaction] > 0.0 && end.signed_rate(reaction, &extrapolated) < 0.0;
        let (before, is_past) = (end.energy(&self.totals), (0..in_whole.len()).any(overshoots));
        let is_downhill = |totals: &Vec<f64>| {
            self.schedule.temperature(from) != self.schedule.temperature(to)
                || end.energy(totals) <= before + 1e-13 * before.abs()
        };
        let Some(totals) = (!is_past).then_some(extrapolated).into_iter().chain([halves]).find(is_downhill) else {
            return 16.0;
        };
        self.totals = totals;
        self.settle(&end, self.schedule.temperature(to));
        error
    }
}

pub(crate) fn run(
    table: &SubstanceTable,
    reactions: &[Reaction],
    charge: &[Amount],
    schedule: Schedule,
    is_cancelled: IsCancelled<'_>,
) -> Result<Run, SolveError> {
    check_charge(charge)?;
    let (network, end) = (network(table, reactions, charge, schedule.pressure), schedule.seconds.get());
    let mut phases = vec![[0.0; 3]; network.substances.len()];
    for amount in charge.iter().filter(|amount| amount.moles > Moles::ZERO) {
        phases[network.substances.partition_point(|phases| phases[0].id() < amount.substance.id())]
            [amount.substance.phase() as usize] += amount.moles.get();
    }
    let mut runner = Runner {
        network: &network,
        schedule,
        totals: phases.iter().map(|phases| phases.iter().sum()).collect(),
        phases,
        pauses: BTreeMap::new(),
        work: 0,
    };
    let start = runner.conditions(0.0);
    runner.settle(&start, schedule.temperature(0.0));
    // Steps end where a record's data does, so that no stretch in which a reaction runs is stepped over.
    let edges = network
        .substances
        .iter()
        .copied()
        .flatten()
        .flat_map(|record| [record.valid_range().low, record.valid_range().high]);
    let mut stops: Vec<_> = edges
        .chain([schedule.at.0])
        .filter_map(|kelvin| schedule.time_of(kelvin))
        .filter(|&time| time < end)
        .chain([end])
        .collect();
    stops.sort_by(f64::total_cmp);
    let lifetimes = (0..network.reactions.len())
        .map(|reaction| start.room(reaction, &runner.totals, 1.0) / start.signed_rate(reaction, &runner.totals));
    let (mut time, mut step, mut history) =
        (0.0, 0.01 * lifetimes.filter(|&seconds| seconds > 0.0).fold(end, f64::min), vec![(0.0, runner.amounts())]);
    for stop in stops {
        while time < stop {
            if is_cancelled() || runner.work > MOST_WORK {
                return Err(if is_cancelled() { SolveError::Cancelled } else { SolveError::TooMuchWork(time) });
            }
            let climb = schedule
                .ramp
                .filter(|_| schedule.temperature(time) != schedule.at)
                .map_or(f64::INFINITY, |(_, rate)| LONGEST_CLIMB / rate.0);
            let until =
                (time + step.min(climb).min(end / HISTORY_POINTS).max(time * 1e-15).max(f64::MIN_POSITIVE)).min(stop);
            let error = runner.attempt(time, until);
            step = if until == stop && error <= 1.0 {
                step
            } else {
                (until - time) * (0.85 / error.sqrt()).clamp(0.2, 3.0)
            };
            if error <= 1.0 {
                time = until;
                let is_due = history.last().is_some_and(|(last, _)| {
                    time - last >= (0.5 * end / HISTORY_POINTS).min(0.2 * last).max(end * 1e-6)
                });
                history.extend((is_due || time == end).then(|| (time, runner.amounts())));
            }
        }
    }
    let (amounts, last) = (runner.amounts(), runner.conditions(end));
    check_conserved(charge, &amounts)?;
    let is_frozen = |amount: &&Amount| {
        network.substances.iter().zip(&last.forms).zip(&network.scales).any(|((phases, forms), scale)| {
            phases[0].id() == amount.substance.id() && forms.is_frozen() && amount.moles.get() > ABSOLUTE_ERROR * scale
        })
    };
    let final_rates = network
        .reactions
        .iter()
        .enumerate()
        .map(|(index, (reaction, _))| (reaction.id(), last.signed_rate(index, &runner.totals).max(0.0)))
        .collect();
    Ok(Run {
        frozen: amounts.iter().filter(is_frozen).map(|amount| amount.substance.clone()).collect(),
        amounts,
        pauses: runner.pauses.into_values().collect(),
        history,
        final_rates,
    })
}
