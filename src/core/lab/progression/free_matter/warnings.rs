//! Which recipe gets the warning for a round, and in what words.

use crate::core::check::progression_rules::{FREE_MATTER, FREE_MATTER_UNCHECKED};
use crate::core::index::issue::Issue;
use crate::core::lab::progression::moves::{Deed, Flow, Move};
use crate::core::lab::progression::named::{Quantity, shown};
use crate::core::progression::graph::GameGraph;
use crate::core::progression::reasons::by_key;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::text::phrase::{listed_up_to, quoted};

const MOST_NAMED: usize = 6;

#[derive(Debug, thiserror::Error)]
pub(super) enum GaveUp {
    #[error("it has met its bound on work, with {0} recipes and blocks that lead to each other here")]
    TooMuchWork(usize),
    #[error("the amounts of the recipes and blocks that lead to each other here are too unlike in size")]
    Unsolved,
}

#[derive(Clone, Copy)]
pub(super) struct Repeated {
    /// Of a move.
    pub index: usize,
    pub times: f64,
}

pub(super) struct Round {
    /// The rarest is made once.
    pub moves: Vec<Repeated>,
    pub gains: Vec<Flow>,
}

pub(super) struct Warnings<'a> {
    pub graph: &'a GameGraph,
    pub moves: &'a [Move],
    pub issues: Vec<Issue>,
}

impl Warnings<'_> {
    /// The recipe that turns matter into an item is the likeliest to be at fault, and of several the last.
    fn most_suspect(&self, indices: impl Iterator<Item = usize>) -> usize {
        let is_substance = |flow: &Flow| self.graph.kind(flow.thing) == Some(Kind::Substance);
        let suspicion = |&index: &usize| {
            let suspect = &self.moves[index];
            (suspect.deed == Deed::Craft, suspect.takes.iter().any(is_substance), index)
        };
        indices.max_by_key(suspicion).unwrap_or_default()
    }

    /// Gives the move that gets the issue.
    pub fn report(&mut self, round: &Round) -> usize {
        let blamed = self.most_suspect(round.moves.iter().map(|made| made.index));
        let gain_in_words = |gain: &Flow| match self.graph.definition(gain.thing) {
            Some(thing) => Quantity::of(thing, gain.units).in_words_as(&by_key(thing)),
            None => String::new(),
        };
        let gains = listed_up_to(MOST_NAMED, round.gains.iter().map(gain_in_words));
        let mut in_order = round.moves.clone();
        in_order.sort_by_key(|made| made.index != blamed);
        let moves = listed_up_to(MOST_NAMED, in_order.iter().map(|&made| self.move_in_words(made)));
        let help = match in_order[..] {
            [_] => "make it take more, or allow this warning",
            _ => "make a recipe of this round take more, or a block of it hold less",
        };
        let mut diagnostics = Diagnostics::default();
        let message = format!("a player gets {gains} for nothing, by {moves}");
        diagnostics.add(&FREE_MATTER, FieldPath::root(), message).help(help);
        self.add_issues(blamed, diagnostics);
        blamed
    }

    fn move_in_words(&self, Repeated { index, times }: Repeated) -> String {
        let made = &self.moves[index];
        let name = self.graph.definition(made.node).map(by_key).unwrap_or_default();
        let verb = if made.deed == Deed::Craft { "following" } else { "placing and mining" };
        match shown(times).as_str() {
            "1" => format!("{verb} {name}"),
            times => format!("{verb} {name} {times} times"),
        }
    }

    pub fn report_giving_up(&mut self, tangle: &[usize], reason: &GaveUp) {
        let blamed = self.most_suspect(tangle.iter().copied());
        let key = self.graph.definition(self.moves[blamed].node).map(|blamed| quoted(blamed.key())).unwrap_or_default();
        let mut diagnostics = Diagnostics::default();
        let message = format!("the search for free matter gave up at {key}: {reason}");
        diagnostics.add(&FREE_MATTER_UNCHECKED, FieldPath::root(), message);
        self.add_issues(blamed, diagnostics);
    }

    fn add_issues(&mut self, index: usize, diagnostics: Diagnostics) {
        if let Some(definition) = self.graph.definition(self.moves[index].node) {
            self.issues.extend(Issue::all_in(diagnostics, definition));
        }
    }
}
