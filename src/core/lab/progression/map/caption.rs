//! The small print of a card.

use crate::core::chemistry::working::ROOM_HEAT;
use crate::core::lab::progression::named::shown;
use crate::core::matter::tool::NamedTool;
use crate::core::progression::graph::{NodeIndex, Tie};
use crate::core::progression::reach::Reach;
use crate::core::progression::reasons::{Reasons, by_name};
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{capitalised, exact, in_words, listed_up_to};

const MOST_NAMED: usize = 3;

fn joined(parts: Vec<String>) -> String {
    capitalised(&parts.join(" · "))
}

/// The no-break spaces keep a number with its word.
fn tool_in_words(tool: &NamedTool) -> String {
    format!("{}\u{A0}{}", in_words(&tool.kind), tool.tier)
}

fn kelvin_in_words(kelvin: f64) -> String {
    format!("{}\u{A0}K", exact(kelvin))
}

pub(super) fn caption_of_echo(reach: &Reach, thing: NodeIndex) -> String {
    match reach.age(thing) {
        Some(age) => format!("From age {age}"),
        None => "Out of reach".to_owned(),
    }
}

pub(super) fn caption_of_thing(reach: &Reach, thing: NodeIndex) -> String {
    let Some(definition) = reach.graph.definition(thing) else { return String::new() };
    let mut parts = Vec::new();
    if let Some(substance) = definition.as_substance() {
        parts.extend(substance.formula.as_ref().map(|formula| formula.typeset(substance.charge.unwrap_or_default())));
    }
    if let Some(item) = definition.as_item() {
        parts.extend(item.tool.as_ref().map(tool_in_words));
        parts.extend(item.heat.map(|heat| kelvin_in_words(heat.get())));
    }
    if reach.graph.is_given(thing) {
        parts.push(if definition.at.kind == Kind::Item { "given" } else { "free" }.to_owned());
    }
    parts.extend(reach.age_opened_by(thing).map(|age| format!("opens\u{A0}age\u{A0}{age}")));
    joined(parts)
}

/// `undrawn` are what it takes with no line, and `given_back` what it gives with none.
pub(super) fn caption_of_step(
    reach: &Reach,
    step: NodeIndex,
    undrawn: &[NodeIndex],
    given_back: &[NodeIndex],
) -> String {
    let graph = &reach.graph;
    let reasons = Reasons { reach, naming: by_name };
    let names = |things: &[NodeIndex]| listed_up_to(MOST_NAMED, things.iter().map(|&thing| reasons.name(thing)));
    let mut parts = Vec::new();
    if let Some(block) = graph.definition(step).and_then(|definition| definition.entry.as_block()) {
        parts.extend(block.tool.as_ref().map(tool_in_words));
        parts.push(match &block.occurrence {
            Some(occurrence) => format!("1\u{A0}in\u{A0}{}", shown(occurrence.rarity())),
            None => "placed".to_owned(),
        });
    }
    if let Some(heat) = graph.heat_of_step(step)
        && heat > ROOM_HEAT
    {
        parts.push(kelvin_in_words(heat.get()));
    }
    let mut with = undrawn.to_vec();
    with.extend(graph.before(step).filter(|need| need.tie == Tie::Keeps).map(|need| need.node));
    if !with.is_empty() {
        parts.push(format!("with {}", names(&with)));
    }
    if !given_back.is_empty() {
        parts.push(format!("gives {}", names(given_back)));
    }
    joined(parts)
}
