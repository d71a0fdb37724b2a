//! Each route is played with an inventory, which must never run short.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::generated::games;
use super::route_to;
use crate::core::lab::progression::moves::Deed;
use crate::core::lab::progression::named::Quantity;
use crate::core::lab::progression::report::ProgressionReport;
use crate::core::lab::progression::route::RouteError;
use crate::core::lab::progression::route::result::{Route, RouteStep};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, seeded};

/// A share of an amount that the solver may be out by.
const ROUNDING: f64 = 1e-6;
const ROUNDS: usize = 200;

#[derive(Default)]
struct Inventory(BTreeMap<(Kind, String), f64>);

impl Inventory {
    fn slot(&mut self, of: &Quantity) -> &mut f64 {
        self.0.entry((of.thing.kind, of.thing.key.clone())).or_default()
    }

    /// The share of a step that there is enough for.
    fn share_at_hand(&mut self, step: &RouteStep) -> f64 {
        step.takes.iter().map(|taken| self.slot(taken).max(0.0) / taken.amount).fold(1.0, f64::min)
    }

    fn make(&mut self, step: &RouteStep, share: f64) {
        step.takes.iter().for_each(|taken| *self.slot(taken) -= share * taken.amount);
        step.gives.iter().for_each(|given| *self.slot(given) += share * given.amount);
    }

    /// A first pass leaves a little of everything. Each round then does as much of what is left as there is enough for.
    fn play_loop(&mut self, steps: &[RouteStep]) {
        let mut left = Vec::new();
        for step in steps {
            let share = self.share_at_hand(step) / 2.0;
            self.make(step, share);
            left.push(1.0 - share);
        }
        for _ in 0..ROUNDS {
            let part = self.part_at_hand(steps, &left);
            assert!(part > 0.0, "the loop is stuck with {left:?} left of {steps:#?}");
            for (step, left) in steps.iter().zip(&mut left) {
                self.make(step, *left * part);
                *left *= 1.0 - part;
            }
        }
        // Further rounds would move the inventory on along a straight line, so it is enough that its end is not short.
        steps.iter().zip(left).for_each(|(step, left)| self.make(step, left));
        for taken in steps.iter().flat_map(|step| &step.takes) {
            assert!(*self.slot(taken) > -10.0 * ROUNDING * taken.amount, "{taken:?} runs short in {steps:#?}");
        }
    }

    /// The greatest part of these shares that can be made in their order, and never run short.
    fn part_at_hand(&mut self, steps: &[RouteStep], shares: &[f64]) -> f64 {
        let mut change = Self::default();
        let mut part = 1.0_f64;
        for (step, &share) in steps.iter().zip(shares) {
            for taken in &step.takes {
                let lack = share * taken.amount - *change.slot(taken);
                if lack > ROUNDING * taken.amount {
                    part = part.min(self.slot(taken).max(0.0) / lack);
                }
            }
            change.make(step, share);
        }
        part
    }
}

fn play(route: &Route, target: &Quantity) {
    let mut inventory = Inventory::default();
    for given in &route.given {
        *inventory.slot(given) = if given.thing.kind == Kind::Item { 1.0 } else { given.amount };
    }
    for group in route.steps.chunk_by(|one, next| one.loop_number.is_some() && one.loop_number == next.loop_number) {
        if group[0].loop_number.is_some() {
            inventory.play_loop(group);
        } else {
            assert!(inventory.share_at_hand(&group[0]) > 1.0 - ROUNDING, "{group:#?} runs short in {route:#?}");
            inventory.make(&group[0], 1.0);
        }
    }
    assert!(*inventory.slot(target) > target.amount * (1.0 - ROUNDING), "{route:#?} does not give {target:?}");
}

/// A step's amounts are those of its definition, and its tools and heat are those that the route names.
fn assert_true_to_the_catalogs(route: &Route, snapshot: &Snapshot) {
    let tools: Vec<_> = route.tools.iter().map(|tool| snapshot.items().unwrap().by_key(&tool.key).unwrap()).collect();
    let hottest = tools.iter().filter_map(|item| item.heat()).map(|heat| heat.get()).fold(300.0, f64::max);
    let total = |quantities: &[Quantity]| quantities.iter().map(|quantity| quantity.amount).sum::<f64>();
    for step in &route.steps {
        assert!(step.heat_k.is_none_or(|needed| needed <= hottest), "{step:#?}");
        match step.deed {
            Deed::Mine | Deed::Unpack => {
                let Some(needed) = snapshot.block(&step.step.key).unwrap().tool() else { continue };
                let mut had = tools.iter().filter_map(|item| item.tool());
                assert!(had.any(|had| had.kind == needed.kind && had.tier >= needed.tier), "{step:#?}");
            }
            Deed::Craft => {
                let recipe = snapshot.recipes().unwrap().by_key(&step.step.key).unwrap();
                let items = recipe.items().iter().map(|row| f64::from(row.count.get())).sum::<f64>();
                let matter = recipe.matter().iter().map(|row| row.kilograms).sum::<f64>();
                assert_eq!(step.times.fract(), 0.0);
                assert!((total(&step.takes) / step.times - items - matter).abs() < ROUNDING, "{step:#?}");
                assert_eq!(total(&step.gives), step.times * f64::from(recipe.makes().count.get()));
            }
            // What is ambient is left out of what a reaction gives.
            Deed::React => assert!(total(&step.gives) < total(&step.takes) * 1.001, "{step:#?}"),
            Deed::Take => panic!("{step:#?} is no step"),
        }
    }
}

/// It gives the count of things that have a route.
fn play_every_route(snapshot: &Snapshot, amount: f64) -> usize {
    let mut count = 0;
    for had in ProgressionReport::of(snapshot.reach().unwrap()).reached {
        match route_to(snapshot, had.named.kind, &had.named.key, amount) {
            Ok(routes) => {
                for route in [&routes.first].into_iter().chain(&routes.others) {
                    play(route, &routes.target);
                    assert_true_to_the_catalogs(route, snapshot);
                }
                count += 1;
            }
            Err(RouteError::WrongKind(_) | RouteError::NoYield | RouteError::NoItemOf { .. }) => {}
            Err(RouteError::TooFewAtTheStart { count, .. }) => assert!(count > 1.0),
            Err(error) => panic!("{}: {error}", had.named.key),
        }
    }
    count
}

#[test]
fn every_thing_that_the_starter_reaches_has_routes_that_can_be_played() {
    let reached = ProgressionReport::of(STARTER.reach().unwrap()).reached;
    let things = reached.iter().filter(|had| matches!(had.named.kind, Kind::Item | Kind::Substance));
    assert_eq!(play_every_route(&STARTER, 3.0), things.count());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_route_of_a_generated_game_runs_short(game in games(), amount in 1..40u32) {
        play_every_route(&game.snapshot(), amount.into());
    }
}
