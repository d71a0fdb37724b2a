//! The authored reactions through time, by backward Euler steps of adaptive length.
//!
//! 1. `network` holds the substances and reactions that the charge can `reach`, and `stock` keeps the deprecated apart.
//! 2. This file chooses how long each step is, from the error of the one before, and keeps the history.
//! 3. `runner` takes a step whole and in halves, which gives its error and a result of second order.
//! 4. `euler` solves each of those steps, with the rates of `kinetics` and the root finder of `vessel/root`.
//! 5. `contents` divides the result among phases by `partition`, and notes the reactions that lack data.

mod contents;
mod euler;
mod kinetics;
mod network;
mod partition;
mod reach;
mod runner;
mod stock;
#[cfg(all(test, feature = "authoring"))]
mod tests;

use std::collections::BTreeMap;

use self::contents::Pause;
use self::kinetics::Kinetics;
use self::network::Network;
use self::runner::Runner;
use self::stock::Barred;
use super::charge::Amount;
use super::checks::{check_conserved, check_not_empty, main_solute};
use super::elements::elements_of;
use super::error::SolveError;
use super::schedule::Schedule;
use super::twins::{CountedSubstances, CountedTwin};
use crate::core::cancellation::IsCancelled;
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::{Substance, SubstanceTable};

/// The first step, as a share of the time in which the fastest reaction would use up a reactant.
const FIRST_STEP: f64 = 0.01;
/// A step is this share of the length at which its error is expected to be just allowed, so that few are refused.
const SAFETY_FACTOR: f64 = 0.85;
/// The bounds on a step as a multiple of the one before, since one error says little about a very different length.
const LEAST_GROWTH: f64 = 0.2;
const MOST_GROWTH: f64 = 3.0;
/// The shortest step, as a share of the time so far. A shorter one would be lost in the rounding of that time.
const SHORTEST_STEP: f64 = 1e-15;
/// The most that one step may climb a ramp, in K, so that it cannot pass over the start of a reaction.
const LONGEST_CLIMB: f64 = 5.0;
/// A run has at least this many steps, so that its history makes a smooth plot.
const LEAST_STEPS: f64 = 300.0;
/// The limit on work, as `Runner` counts it. It is no clock, so a run ends in the same way on every machine.
const MOST_WORK: u64 = 1_000_000_000;

/// The history keeps a moment once this share of the longest step has passed since the last,
const MOMENT_SHARE_OF_STEP: f64 = 0.5;
/// or sooner near the start, where things change fastest: once the time has grown by this share,
const MOMENT_SHARE_OF_TIME: f64 = 0.2;
/// but never before this share of the whole run has passed, which bounds the history's length.
const MOMENT_SHARE_OF_RUN: f64 = 1e-6;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Run {
    /// At the end, sorted by id and phase.
    pub amounts: Vec<Amount>,
    pub pauses: Vec<Pause>,
    pub barred: Vec<Barred>,
    /// What had no data at the end, and so kept its phase and amount.
    pub frozen: Vec<Substance>,
    pub history: Vec<Moment>,
    pub twins: Vec<CountedTwin>,
    /// The ids of the reactions that this charge can reach, each with its rate at the end in mol/s.
    pub final_rates: BTreeMap<u32, f64>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Moment {
    /// Since the start.
    pub seconds: f64,
    pub amounts: Vec<Amount>,
}

impl Run {
    /// A sentence for each place where the run lacked data, and for each reaction that was barred.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for pause in &self.pauses {
            let reaction = &pause.reaction;
            let kelvin = pause.at.get();
            let side = if pause.is_too_hot { "above" } else { "below" };
            let key = pause.record.key();
            notes.push(format!("`{reaction}` was paused at {kelvin:.0} K, which is {side} the data of `{key}`"));
        }
        for record in &self.frozen {
            let key = record.key();
            notes.push(format!("`{key}` has no data at the final temperature, so it keeps its phase and amount"));
        }
        for Barred { reaction, product } in &self.barred {
            let key = product.key();
            notes.push(format!("`{reaction}` does not run, since it makes `{key}`, which is deprecated"));
        }
        notes
    }

    #[cfg(feature = "gui")]
    pub fn was_too_hot_for_data(&self) -> bool {
        self.pauses.iter().any(|pause| pause.is_too_hot)
    }
}

pub(crate) fn run(
    table: &SubstanceTable,
    reactions: &[Reaction],
    law: RateLaw,
    charge: &[Amount],
    schedule: Schedule,
    is_cancelled: IsCancelled<'_>,
) -> Result<Run, SolveError> {
    check_not_empty(charge)?;
    if let Some(solute) = main_solute(charge) {
        return Err(SolveError::SoluteInARun { key: solute.key().to_owned() });
    }
    let counted = CountedSubstances::new(table, &elements_of(charge));
    let network = Network::new(&counted, reactions, law, charge);
    let mut runner = Runner::new(&network, charge, schedule);
    let history = step_to_end(&mut runner, &network, &schedule, is_cancelled)?;
    let amounts = runner.contents.amounts();
    check_conserved(charge, &amounts)?;

    let at_end = runner.kinetics_at(schedule.seconds.get());
    let mut final_rates = BTreeMap::new();
    for (index, reaction) in network.reactions.iter().enumerate() {
        let rate = at_end.signed_rate(index, &runner.contents.totals).max(0.0);
        final_rates.insert(reaction.authored.id(), rate);
    }
    let frozen = runner.contents.frozen(&at_end.partition);
    let pauses = runner.contents.into_pauses();
    let barred = network.barred;
    Ok(Run { amounts, pauses, barred, frozen, history, twins: counted.twins, final_rates })
}

/// Takes all the steps, and gives the history.
fn step_to_end(
    runner: &mut Runner<'_>,
    network: &Network<'_>,
    schedule: &Schedule,
    is_cancelled: IsCancelled<'_>,
) -> Result<Vec<Moment>, SolveError> {
    let end = schedule.seconds.get();
    let at_start = runner.kinetics_at(0.0);
    runner.contents.settle(&at_start);
    let mut history = vec![Moment { seconds: 0.0, amounts: runner.contents.amounts() }];
    let mut last_kept = 0.0;
    let mut time = 0.0;
    let mut wanted_step = FIRST_STEP * shortest_lifetime(&at_start, &runner.contents.totals).min(end);
    for stop in stops(network, schedule) {
        while time < stop {
            if is_cancelled() {
                return Err(SolveError::Cancelled);
            }
            if runner.work > MOST_WORK {
                return Err(SolveError::TooMuchWork { seconds_reached: time });
            }
            let until = (time + bounded_step(wanted_step, time, schedule)).min(stop);
            let outcome = runner.attempt(time, until);
            // A step that a stop has cut short says nothing about how long the next may be.
            let has_reached_stop = outcome.is_taken && until == stop;
            if !has_reached_stop {
                wanted_step = (until - time) * growth_after(outcome.error);
            }
            if !outcome.is_taken {
                continue;
            }
            time = until;
            if time == end || time - last_kept >= gap_between_moments(last_kept, end) {
                history.push(Moment { seconds: time, amounts: runner.contents.amounts() });
                last_kept = time;
            }
        }
    }
    Ok(history)
}

/// The seconds in which the first reactant would run out, if every rate stayed as it is.
fn shortest_lifetime(kinetics: &Kinetics<'_>, totals: &[f64]) -> f64 {
    let mut shortest = f64::INFINITY;
    for reaction in 0..kinetics.network.reactions.len() {
        let lifetime = kinetics.network.room(reaction, totals, 1.0) / kinetics.signed_rate(reaction, totals);
        if lifetime > 0.0 {
            shortest = shortest.min(lifetime);
        }
    }
    shortest
}

/// The times at which a step must end, in order. They include those at which the ramp passes an end of a record's
/// data, so that no stretch in which a reaction runs is stepped over.
fn stops(network: &Network<'_>, schedule: &Schedule) -> Vec<f64> {
    let end = schedule.seconds.get();
    let mut edges = vec![schedule.at];
    for record in network.substances.iter().flatten() {
        edges.push(record.valid_range().low());
        edges.push(record.valid_range().high());
    }
    let mut stops = vec![end];
    for edge in edges {
        if let Some(time) = schedule.time_of(edge)
            && time < end
        {
            stops.push(time);
        }
    }
    stops.sort_by(f64::total_cmp);
    stops
}

fn bounded_step(wanted: f64, time: f64, schedule: &Schedule) -> f64 {
    let mut longest = schedule.seconds.get() / LEAST_STEPS;
    if let Some(ramp) = schedule.ramp
        && schedule.temperature(time) != schedule.at
    {
        longest = longest.min(LONGEST_CLIMB / ramp.rate.get());
    }
    let shortest = (time * SHORTEST_STEP).max(f64::MIN_POSITIVE);
    wanted.min(longest).max(shortest)
}

/// The next step as a multiple of the last. The error of a backward Euler step goes as the square of its length.
fn growth_after(error: f64) -> f64 {
    (SAFETY_FACTOR / error.sqrt()).clamp(LEAST_GROWTH, MOST_GROWTH)
}

fn gap_between_moments(last_kept: f64, end: f64) -> f64 {
    let usual = MOMENT_SHARE_OF_STEP * end / LEAST_STEPS;
    usual.min(MOMENT_SHARE_OF_TIME * last_kept).max(end * MOMENT_SHARE_OF_RUN)
}
