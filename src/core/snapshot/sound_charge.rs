//! Which errors matter to a charge in the vessel. Nothing can form or react that has an element which the charge lacks.

use std::collections::BTreeSet;

use super::Snapshot;
use super::error::Blocked;
use crate::core::chemistry::element::Element;
use crate::core::index::definition::Definition;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;

impl Snapshot {
    /// Refuses if a block or a substance of the charge is not sound.
    pub(crate) fn require_sound_contents(&self, charge: &ChargeSpec) -> Result<(), Blocked> {
        for mined in &charge.blocks {
            self.require_sound_key(Kind::Block, &mined.key)?;
        }
        for addition in &charge.substances {
            self.require_sound_key(Kind::Substance, &addition.key)?;
        }
        Ok(())
    }

    /// Refuses also if a reaction that could run in the charge is not sound, or the rate law is not.
    pub(crate) fn require_sound_charge(&self, charge: &ChargeSpec) -> Result<(), Blocked> {
        self.require_sound_contents(charge)?;
        self.rate_law()?;
        if self.is_clean(&[Kind::Substance, Kind::Reaction]) {
            return Ok(());
        }
        self.require_none_lost(Kind::Substance)?;
        self.require_none_lost(Kind::Reaction)?;
        let elements = self.elements_in(charge);
        for reaction in self.definitions(Kind::Reaction).iter() {
            if self.may_run(reaction, &elements) {
                self.require_sound(reaction.at)?;
            }
        }
        Ok(())
    }

    /// The substance records that have errors, and that might form from the charge if they had none.
    pub(crate) fn unsound_products(&self, charge: &ChargeSpec) -> Vec<DefinitionRef> {
        if self.is_clean(&[Kind::Substance]) {
            return Vec::new();
        }
        let elements = self.elements_in(charge);
        let mut unsound = Vec::new();
        for record in self.definitions(Kind::Substance).iter() {
            if !record.is_deprecated && !self.is_in_sound_part(record) && may_consist_of(record, &elements) {
                unsound.push(record.at);
            }
        }
        unsound
    }

    fn elements_in(&self, charge: &ChargeSpec) -> BTreeSet<Element> {
        let mut records = Vec::new();
        for mined in &charge.blocks {
            if let Some(block) = self.definitions(Kind::Block).find(&mined.key, None) {
                records.extend(self.records_read_by(block));
            }
        }
        for addition in &charge.substances {
            records.extend(self.definitions(Kind::Substance).find(&addition.key, None));
        }
        records.into_iter().flat_map(known_elements).collect()
    }

    /// A reaction that cannot be read may be any.
    fn may_run(&self, reaction: Definition<'_>, elements: &BTreeSet<Element>) -> bool {
        if reaction.is_broken() {
            return true;
        }
        let records = self.records_read_by(reaction);
        let has_its_elements = records.iter().all(|&record| may_consist_of(record, elements));
        !reaction.is_deprecated && !records.is_empty() && has_its_elements
    }
}

fn may_consist_of(record: Definition<'_>, elements: &BTreeSet<Element>) -> bool {
    known_elements(record).iter().all(|element| elements.contains(element))
}

/// None are known of a formula that cannot be read.
fn known_elements(record: Definition<'_>) -> Vec<Element> {
    match record.as_substance().and_then(|substance| substance.formula.as_ref()) {
        Some(formula) => formula.atoms().iter().map(|&(element, _)| element).collect(),
        None => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::kinds::scenario::typed::Scenario;
    use crate::tests::fixture::{STARTER, planted};

    fn copper_charge() -> ChargeSpec {
        let scenario = STARTER.find(Kind::Scenario, "copper_from_malachite").unwrap();
        Scenario::read(&scenario.value()).unwrap().process.first.charge
    }

    fn with_broken(file: &str, key: &str) -> Snapshot {
        planted(file, &format!("key: \"{key}\","), &format!("key: \"{key}\", colour: 1,"))
    }

    #[test]
    fn only_a_reaction_that_could_run_stands_in_the_way() {
        let charge = copper_charge();
        assert_eq!(with_broken("reactions.ron", "lime_burning").require_sound_charge(&charge), Ok(()));
        assert_eq!(with_broken("substances.ron", "cassiterite").require_sound_charge(&charge), Ok(()));
        assert!(with_broken("reactions.ron", "copper_reduction").require_sound_charge(&charge).is_err());
        assert!(with_broken("substances.ron", "tenorite").require_sound_charge(&charge).is_err());
    }

    #[test]
    fn a_broken_substance_that_might_form_is_named() {
        let snapshot = with_broken("substances.ron", "methane");
        let methane = snapshot.find(Kind::Substance, "methane").unwrap();
        assert_eq!(snapshot.require_sound_charge(&copper_charge()), Ok(()));
        assert_eq!(snapshot.unsound_products(&copper_charge()), [methane.at]);
        assert_eq!(with_broken("substances.ron", "cassiterite").unsound_products(&copper_charge()), []);
    }
}
