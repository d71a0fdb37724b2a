//! The starter is a game that can be played: each of its ores has a route, and each route works.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::fixture::{STARTER, kelvin, record};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Moles;
use crate::core::kinds::scenario::typed::Scenario;
use crate::core::lab::scenario::{ScenarioResult, live_scenarios};
use crate::core::matter::composition::Role;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::run::run;
use crate::core::vessel::schedule::{Bar, Schedule, Seconds};

static RESULTS: LazyLock<BTreeMap<String, ScenarioResult>> = LazyLock::new(|| {
    let mut results = BTreeMap::new();
    for definition in live_scenarios(&STARTER) {
        results.insert(definition.key().to_owned(), ScenarioResult::of(definition, &STARTER, NEVER_CANCELLED).unwrap());
    }
    results
});

#[test]
fn every_scenario_passes_within_its_data() {
    for (key, result) in RESULTS.iter() {
        assert!(result.has_passed(), "{key}: {:?}", result.verdicts);
        for stage in result.process.stages() {
            assert_eq!(stage.warnings(), Vec::<String>::new(), "{key}");
        }
    }
}

#[test]
fn every_ore_is_charged_by_a_scenario() {
    let mut charged = Vec::new();
    for definition in live_scenarios(&STARTER) {
        let first_stage = Scenario::read(&definition.value()).unwrap().process.first;
        charged.extend(first_stage.charge.blocks.into_iter().map(|mined| mined.key));
    }
    for block in STARTER.blocks().unwrap().iter() {
        let is_ore = block.composition().has_role(Role::PrimaryOre);
        assert!(!is_ore || charged.iter().any(|key| key == block.key()), "no scenario charges {}", block.key());
    }
}

#[test]
fn lime_raises_the_bloomery_s_iron() {
    let iron_of = |key: &str| RESULTS[key].verdicts[0].kilograms;
    assert!(iron_of("iron_with_lime_flux") > 1.25 * iron_of("iron_in_a_bloomery"));
}

#[test]
fn hot_tenorite_and_charcoal_give_copper_within_the_hour() {
    let charge = ["tenorite", "graphite"].map(|key| Amount::new(record(key, Phase::Solid), Moles::new(1.0).unwrap()));
    let seconds = Seconds::new(3600.0).unwrap();
    let schedule = Schedule { at: kelvin(1100.0), ramp: None, seconds, pressure: Bar::new(1.0).unwrap() };
    let table = STARTER.substances().unwrap();
    let law = STARTER.rate_law().unwrap();
    let done = run(table, STARTER.reactions().unwrap(), law, &charge, schedule, NEVER_CANCELLED).unwrap();
    let copper = done.amounts.iter().find(|amount| amount.substance.key() == "copper").unwrap();
    assert!(copper.moles.get() > 0.99);
}

#[test]
fn what_is_too_slow_in_cold_water_is_inert_in_a_vat() {
    for record in STARTER.substances().unwrap().records() {
        let count = |symbol| record.formula().count(Element::from_symbol(symbol).unwrap());
        let is_slow = count("Si") > 0.0 || count("O") < 3.0 * count("S") || count("O") < 2.0 * count("C");
        assert_eq!(record.is_vat_inert(), is_slow, "{}", record.key());
    }
}
