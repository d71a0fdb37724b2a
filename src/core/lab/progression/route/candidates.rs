//! The moves that could be part of a route, and what each costs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::{MOST_MOVES, RouteError};
use crate::core::lab::progression::moves::{Deed, Move};
use crate::core::matter::composition::{Grade, Role};
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::occurrence::Occurrence;
use crate::core::progression::graph::{GameGraph, NodeIndex};
use crate::core::progression::reach::Reach;
use crate::core::schema::kind::Kind;

// Costs are in blocks to dig. These small ones only keep needless steps out.
const COST_OF_A_MOLE: f64 = 1e-5;
const COST_OF_A_WHOLE_MOVE: f64 = 1e-3;
/// A player cannot get more of a starting item, so one is used up only if there is no other way.
const COST_OF_A_STARTING_ITEM: f64 = 1e6;

pub(super) struct Candidates {
    pub moves: Vec<Move>,
    /// Of making each move once.
    pub costs: Vec<f64>,
    /// For each block with a part that follows the grade, the middle of its grade field.
    pub grades: FxHashMap<NodeIndex, Grade>,
}

impl Candidates {
    /// None of them uses up the target.
    pub fn leading_to(target: NodeIndex, reach: &Reach, of_game: GradeField) -> Result<Self, RouteError> {
        let graph = &reach.graph;
        let mut candidates = Self { moves: Vec::new(), costs: Vec::new(), grades: FxHashMap::default() };
        let mut seen = FxHashSet::from_iter([target]);
        let mut wanted = vec![target];
        while let Some(thing) = wanted.pop() {
            if graph.is_given(thing) {
                candidates.moves.push(Move::taking(thing));
            }
            if is_ambient(graph, thing) {
                continue;
            }
            for step in graph.before(thing).map(|tied| tied.node) {
                if !reach.has_reached(step) || !seen.insert(step) {
                    continue;
                }
                let mut moves = candidates.moves_of(graph, step, of_game);
                moves.retain(|made| made.takes.iter().all(|flow| flow.thing != target));
                for mut made in moves {
                    made.gives.retain(|flow| !is_ambient(graph, flow.thing));
                    wanted.extend(made.takes.iter().map(|flow| flow.thing).filter(|&taken| seen.insert(taken)));
                    candidates.moves.push(made);
                }
                if candidates.moves.len() > MOST_MOVES {
                    return Err(RouteError::TooLarge);
                }
            }
        }
        candidates.moves.sort_by_key(|made| reach.arrival(made.node).map(|arrival| arrival.order));
        candidates.costs = candidates.moves.iter().map(|made| cost_of(graph, made)).collect();
        Ok(candidates)
    }

    pub fn is_starting_item(&self, index: usize) -> bool {
        self.moves[index].deed == Deed::Take && self.costs[index] == COST_OF_A_STARTING_ITEM
    }

    /// A block of the world may also be made, placed and mined.
    fn moves_of(&mut self, graph: &GameGraph, step: NodeIndex, of_game: GradeField) -> Vec<Move> {
        let Some(block) = graph.definition(step).and_then(|definition| definition.entry.as_block()) else {
            return Vec::from_iter(Move::making(graph, step));
        };
        let field = block.occurrence.as_ref().map_or(of_game, |occurrence| occurrence.own_field.over(of_game));
        let grade = field.typical_grade();
        if block.has_role(Role::PrimaryOre) || block.has_role(Role::Gangue) {
            self.grades.insert(step, grade);
        }
        let share_of = |role: Role| role.share_at(grade);
        let mining = if graph.occurs(step) { Move::mining(graph, step, share_of) } else { None };
        mining.into_iter().chain(Move::unpacking(graph, step, share_of)).collect()
    }
}

fn is_ambient(graph: &GameGraph, thing: NodeIndex) -> bool {
    graph.is_given(thing) && graph.kind(thing) == Some(Kind::Substance)
}

fn cost_of(graph: &GameGraph, made: &Move) -> f64 {
    let occurrence = graph.definition(made.node).and_then(|block| block.entry.as_block()?.occurrence.as_deref());
    match made.deed {
        Deed::Mine => occurrence.map_or(1.0, Occurrence::rarity),
        Deed::Unpack | Deed::Craft => COST_OF_A_WHOLE_MOVE,
        Deed::Take if !is_ambient(graph, made.node) => COST_OF_A_STARTING_ITEM,
        Deed::Take | Deed::React => COST_OF_A_MOLE,
    }
}
