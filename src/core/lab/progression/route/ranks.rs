//! The order in which a player with empty hands could first make each of some moves.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::core::lab::progression::moves::Move;
use crate::core::progression::graph::NodeIndex;

pub(super) struct Ranks {
    /// The indices of the moves that can be made. Each takes only what those before it give.
    pub in_order: Vec<usize>,
    /// For each thing that can be had, the position in that order of the move that gives it first.
    pub first_givers: FxHashMap<NodeIndex, usize>,
}

impl Ranks {
    pub fn of(moves: &[Move], chosen: &[usize]) -> Self {
        let mut open_needs: Vec<_> = moves.iter().map(|made| made.takes.len()).collect();
        let mut takers = FxHashMap::<_, Vec<_>>::default();
        for &index in chosen {
            for flow in &moves[index].takes {
                takers.entry(flow.thing).or_default().push(index);
            }
        }
        let mut ranks = Self { in_order: Vec::new(), first_givers: FxHashMap::default() };
        let mut ready: VecDeque<_> = chosen.iter().copied().filter(|&index| open_needs[index] == 0).collect();
        while let Some(index) = ready.pop_front() {
            for flow in &moves[index].gives {
                ranks.first_givers.entry(flow.thing).or_insert(ranks.in_order.len());
                for taker in takers.remove(&flow.thing).unwrap_or_default() {
                    open_needs[taker] -= 1;
                    if open_needs[taker] == 0 {
                        ready.push_back(taker);
                    }
                }
            }
            ranks.in_order.push(index);
        }
        ranks
    }

    pub fn can_have(&self, thing: NodeIndex) -> bool {
        self.first_givers.contains_key(&thing)
    }
}
