//! The few figures that say what a definition comes to. They read only it and the substances that it names.

use std::num::NonZeroU32;

use super::ores::{MetalYield, OreYieldRequest};
use crate::core::chemistry::equation::{WrittenTerm, typeset_equation};
use crate::core::chemistry::reaction::ReactionState;
use crate::core::chemistry::transitions::{Favourability, Followed};
use crate::core::chemistry::units::Kelvin;
use crate::core::chemistry::working::Hindrance;
use crate::core::kinds::Body;
use crate::core::kinds::heat::GREATEST_HEAT;
use crate::core::kinds::progression::{USUAL_PATIENCE, patience_seconds};
use crate::core::kinds::reaction::{ReactionDef, TermDef};
use crate::core::matter::composition::{Grade, Role};
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::analysis::kilograms_of;

/// A room and a furnace, in K: 25 °C and 1000 °C.
const SAMPLED_TEMPERATURES: [f64; 2] = [298.15, 1273.15];

#[derive(Debug, Clone)]
pub(crate) enum Meaning {
    Block {
        /// The grade at which an ore is weighed. Any other block has none.
        grade: Option<Grade>,
        /// `None` while there are errors.
        masses: Option<BlockMasses>,
    },
    Reaction {
        /// As its terms are written, whether or not they balance.
        equation: String,
        /// `None` while there are errors.
        energies: Option<ReactionEnergies>,
    },
}

/// Of one block.
#[derive(Debug, Clone)]
pub(crate) struct BlockMasses {
    pub kilograms: f64,
    /// Those that it is mined for.
    pub metals: Vec<MetalYield>,
}

#[derive(Debug, Clone)]
pub(crate) struct ReactionEnergies {
    /// In a room and in a furnace, or as near to those as the data reaches.
    pub states: Vec<(Kelvin, ReactionState)>,
    pub favourability: Favourability,
}

impl Meaning {
    /// `None` for a definition whose fields say it all.
    pub fn of(snapshot: &Snapshot, at: DefinitionRef) -> Option<Self> {
        match &snapshot.definition(at).entry.body {
            Body::Block(block) if !block.composition.is_empty() => {
                let grade = if block.has_role(Role::PrimaryOre) { Some(Grade::HALF) } else { None };
                Some(Self::Block { grade, masses: masses(snapshot, at, Grade::HALF) })
            }
            Body::Reaction(reaction) if !reaction.terms.is_empty() => {
                Some(Self::Reaction { equation: equation(snapshot, reaction), energies: energies(snapshot, at) })
            }
            _ => None,
        }
    }
}

/// `None` for a block that has errors, or no composition.
pub(crate) fn masses(snapshot: &Snapshot, at: DefinitionRef, grade: Grade) -> Option<BlockMasses> {
    let block = snapshot.block_at(at).ok()?;
    let amounts = block.composition().yields(grade, NonZeroU32::MIN).ok()?;
    let as_ore = OreYieldRequest { grade, count: NonZeroU32::MIN }.answer_for(&block);
    let metals = as_ore.map(|ore| ore.metals).unwrap_or_default();
    Some(BlockMasses { kilograms: kilograms_of(&amounts, |_| true), metals })
}

/// `None` while the reaction, a substance of it or the player's patience has an error. A game with no progression has
/// the usual patience.
pub(crate) fn working_temperature(snapshot: &Snapshot, at: DefinitionRef) -> Option<Result<Kelvin, Hindrance>> {
    let substances = snapshot.substances_read_by(at).ok()?;
    let reaction = snapshot.reaction_at(at, &substances).ok()?;
    let settings = &snapshot.settings;
    let patience = if settings.asks_for_progression { patience_seconds(&settings.value)? } else { USUAL_PATIENCE };
    Some(Followed { reaction: &reaction, substances: &substances }.working_temperature(patience, GREATEST_HEAT))
}

/// A term with no coefficient is on neither side, and is left out.
fn equation(snapshot: &Snapshot, reaction: &ReactionDef) -> String {
    let mut written = Vec::new();
    for term in &reaction.terms {
        if let Some(coefficient) = term.coefficient {
            let symbol = symbol(snapshot, term).unwrap_or_else(|| "?".to_owned());
            written.push(WrittenTerm { coefficient, symbol });
        }
    }
    typeset_equation(written)
}

fn symbol(snapshot: &Snapshot, term: &TermDef) -> Option<String> {
    let (key, phase) = term.record.get()?;
    let record = snapshot.definitions(Kind::Substance).closest(key, Some(phase))?;
    let substance = record.as_substance()?;
    Some(substance.formula.as_ref()?.typeset(substance.charge?) + phase.tag())
}

fn energies(snapshot: &Snapshot, at: DefinitionRef) -> Option<ReactionEnergies> {
    let substances = snapshot.substances_read_by(at).ok()?;
    let reaction = snapshot.reaction_at(at, &substances).ok()?;
    let followed = Followed { reaction: &reaction, substances: &substances };
    let mut states = Vec::new();
    if let Some(span) = followed.span() {
        for wanted in SAMPLED_TEMPERATURES {
            let wanted = Kelvin::new(wanted).ok()?;
            let temperature = if span.contains(wanted) { wanted } else { span.nearest_end(wanted) };
            states.extend(followed.state_at(temperature).map(|state| (temperature, state)));
        }
    }
    states.dedup_by_key(|(temperature, _)| *temperature);
    Some(ReactionEnergies { states, favourability: followed.favourability() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::{STARTER, planted};

    fn meaning(snapshot: &Snapshot, kind: Kind, key: &str) -> Meaning {
        Meaning::of(snapshot, snapshot.find(kind, key).unwrap().at).unwrap()
    }

    #[test]
    fn a_reaction_means_what_its_baked_form_says() {
        let Meaning::Reaction { equation, energies } = meaning(&STARTER, Kind::Reaction, "lime_burning") else {
            panic!("it is a reaction")
        };
        let baked = STARTER.reaction("lime_burning").unwrap();
        assert_eq!(equation, baked.equation());
        let (temperature, state) = energies.unwrap().states[0];
        assert_eq!(Ok(state), baked.state_at(temperature));
    }

    #[test]
    fn an_unbalanced_reaction_has_an_equation_and_no_energies() {
        let term = r#"(substance: "malachite", phase: Solid, coefficient: -1)"#;
        let snapshot = planted("reactions.ron", term, &term.replace("-1", "-3"));
        let Meaning::Reaction { equation, energies } = meaning(&snapshot, Kind::Reaction, "malachite_calcination")
        else {
            panic!("it is a reaction")
        };
        assert!(equation.starts_with("3 Cu₂"), "{equation}");
        assert!(energies.is_none());
    }
}
