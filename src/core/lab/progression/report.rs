//! All that a player can reach, and all that they cannot. It is the JSON of `progression`.

use serde::Serialize;

use super::named::Named;
use crate::core::chemistry::units::Kelvin;
use crate::core::progression::reach::Reach;
use crate::core::progression::reasons::{Reasons, by_key};
use crate::core::schema::kind::Kind;

#[derive(Debug, Serialize)]
pub(crate) struct ProgressionReport {
    pub ages: Vec<AgeReport>,
    /// In an order in which a player can get them.
    pub reached: Vec<Reached>,
    pub unreachable: Vec<Unreached>,
    pub reactions: Vec<WorkingReaction>,
}

#[derive(Debug, Serialize)]
pub(crate) struct AgeReport {
    pub age: u32,
    pub opened_by: Vec<Named>,
    pub heat_k: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Reached {
    #[serde(flatten)]
    pub named: Named,
    pub age: u32,
}

#[derive(Debug, Serialize)]
pub(crate) struct Unreached {
    #[serde(flatten)]
    pub named: Named,
    pub reason: String,
    pub is_cause: bool,
    /// Whether it is a substance that no block, reaction or recipe names.
    pub is_unused: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct WorkingReaction {
    pub key: String,
    /// `None` if it works at no temperature.
    pub working_k: Option<f64>,
}

impl ProgressionReport {
    pub fn of(reach: &Reach) -> Self {
        let graph = &reach.graph;
        let reasons = Reasons { reach, naming: by_key };
        let mut report = Self { ages: Vec::new(), reached: Vec::new(), unreachable: Vec::new(), reactions: Vec::new() };
        for (number, age) in (1..).zip(&reach.ages) {
            let opened_by = Named::all(graph, age.opened_by.iter().copied());
            report.ages.push(AgeReport { age: number, opened_by, heat_k: age.heat.get() });
        }
        let mut in_order: Vec<_> = graph.definitions().collect();
        in_order.sort_by_key(|&(node, _)| reach.arrival(node).map(|arrival| arrival.order));
        for (node, definition) in in_order {
            let named = Named::of(definition);
            match reach.age(node) {
                Some(age) => report.reached.push(Reached { named, age }),
                None => report.unreachable.push(Unreached {
                    named,
                    reason: reasons.why_not(node),
                    is_cause: reach.is_cause(node),
                    is_unused: graph.is_unused_substance(node),
                }),
            }
        }
        for (node, reaction) in graph.definitions_of(Kind::Reaction) {
            let working_k = graph.heat_of_step(node).map(Kelvin::get);
            report.reactions.push(WorkingReaction { key: reaction.key().to_owned(), working_k });
        }
        report
    }
}
