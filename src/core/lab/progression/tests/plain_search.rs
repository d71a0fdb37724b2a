//! The graph search against the rules as the manual words them: try everything, until nothing is added.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::generated::{Generated, Tool, games};
use crate::core::lab::progression::report::{ProgressionReport, WorkingReaction};
use crate::tests::fixture::{STARTER, seeded};

/// A player, who knows nothing of graphs. No key of a generated game belongs to two kinds.
struct Player<'a> {
    game: &'a Generated,
    reactions: &'a [WorkingReaction],
    /// The age in which each key was first had.
    had: BTreeMap<String, u32>,
    /// The tools and the heat as they were when the age began.
    tools: Vec<Tool>,
    heat: f64,
}

impl Player<'_> {
    fn has(&self, key: &str) -> bool {
        self.had.contains_key(key)
    }

    fn has_item(&self, number: usize) -> bool {
        self.has(&format!("item{number}"))
    }

    fn take_up_the_best(&mut self) {
        let items: Vec<_> = (0..self.game.items.len()).filter(|&number| self.has_item(number)).collect();
        self.tools = items.iter().filter_map(|&number| self.game.items[number].tool).collect();
        self.heat = items.iter().filter_map(|&number| self.game.items[number].heat).fold(300, u32::max).into();
    }

    fn mine(&self) -> Vec<String> {
        let mut got = Vec::new();
        for (number, block) in self.game.blocks.iter().enumerate() {
            let is_placed = self.game.items[number].places_its_block;
            let is_there = block.occurs || (is_placed && self.has_item(number));
            let suffices =
                |needed: Tool| self.tools.iter().any(|had| had.kind == needed.kind && had.tier >= needed.tier);
            if is_there && !block.is_deprecated && block.tool.is_none_or(suffices) {
                got.push(format!("block{number}"));
                got.extend(block.holds.map(str::to_owned));
                if is_placed {
                    got.push(format!("item{number}"));
                }
            }
        }
        got
    }

    fn react(&self) -> Vec<String> {
        let mut got = Vec::new();
        for WorkingReaction { key, working_k } in self.reactions {
            let terms = STARTER.reaction(key).unwrap().terms();
            let has_reactants = terms.iter().all(|term| !term.is_reactant() || self.has(term.substance.key()));
            if has_reactants && working_k.is_some_and(|needed| needed <= self.heat) {
                got.push(key.clone());
                got.extend(terms.iter().map(|term| term.substance.key().to_owned()));
            }
        }
        got
    }

    fn craft(&self) -> Vec<String> {
        let mut got = Vec::new();
        for (number, recipe) in self.game.recipes.iter().enumerate() {
            let has_items = recipe.takes.iter().chain(&recipe.needs).all(|&item| self.has_item(item));
            let has_matter = recipe.matter.is_none_or(|key| self.has(key));
            let has_heat = recipe.heat.is_none_or(|needed| f64::from(needed) <= self.heat);
            if has_items && has_matter && has_heat && !recipe.is_deprecated {
                got.extend([format!("recipe{number}"), format!("item{}", recipe.makes)]);
            }
        }
        got
    }

    /// It says whether the age added anything.
    fn play_age(&mut self, age: u32) -> bool {
        self.take_up_the_best();
        let at_first = self.had.len();
        loop {
            let before = self.had.len();
            for key in [self.mine(), self.react(), self.craft()].concat() {
                self.had.entry(key).or_insert(age);
            }
            if self.had.len() == before {
                return before > at_first;
            }
        }
    }
}

fn ages_by_plain_search(game: &Generated, reactions: &[WorkingReaction]) -> BTreeMap<String, u32> {
    let mut player = Player { game, reactions, had: BTreeMap::new(), tools: Vec::new(), heat: 0.0 };
    for (number, _) in game.items.iter().enumerate().filter(|(_, item)| item.is_had_at_the_start) {
        player.had.insert(format!("item{number}"), 1);
    }
    if game.has_air {
        player.had.insert("oxygen".to_owned(), 1);
    }
    let mut age = 1;
    while player.play_age(age) {
        age += 1;
    }
    player.had
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn everything_is_reached_in_the_age_that_a_plain_search_finds(game in games()) {
        let snapshot = game.snapshot();
        let report = ProgressionReport::of(snapshot.reach().unwrap());
        let ages: BTreeMap<_, _> = report.reached.iter().map(|had| (had.named.key.clone(), had.age)).collect();
        prop_assert_eq!(ages, ages_by_plain_search(&game, &report.reactions));
    }

    #[test]
    fn whatever_is_out_of_reach_has_a_warning_or_stands_behind_one(game in games()) {
        let snapshot = game.snapshot();
        let reach = snapshot.reach().unwrap();
        let warnings = snapshot.issues().iter().filter(|issue| issue.rule() == "unreachable");
        let warned: BTreeSet<_> = warnings.map(|issue| issue.message().split('`').nth(1).unwrap()).collect();
        for (node, definition) in reach.graph.definitions() {
            let is_placed_block = definition.as_block().is_some_and(|block| block.occurrence.is_none());
            if reach.has_reached(node) {
                prop_assert!(!warned.contains(definition.key()));
            } else if definition.as_substance().is_none() && !is_placed_block {
                let cause = reach.blamed_for(node).and_then(|cause| reach.graph.definition(cause));
                prop_assert!(cause.is_some_and(|cause| warned.contains(cause.key())), "{}", definition.key());
            }
        }
    }
}
