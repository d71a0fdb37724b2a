//! The two rate laws, and deprecated records.

use super::{Run, run};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::chemistry::substance::Phase::{self, Gas, Liquid, Solid};
use crate::core::chemistry::units::Moles;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::schedule::{Bar, Schedule, Seconds};
use crate::tests::fixture::{STARTER, assert_near, kelvin, starter_with, text_of};

type Part = (&'static str, Phase, f64);

fn ran(snapshot: &Snapshot, law: RateLaw, parts: &[Part], at: f64, seconds: f64) -> Run {
    let amount_of =
        |&(key, phase, moles): &Part| Amount::new(snapshot.substance(key, Some(phase)).unwrap(), Moles(moles));
    let charge: Vec<_> = parts.iter().map(amount_of).collect();
    let seconds = Seconds::new(seconds).unwrap();
    let schedule = Schedule { at: kelvin(at), ramp: None, seconds, pressure: Bar::new(1.0).unwrap() };
    run(snapshot.substances().unwrap(), snapshot.reactions().unwrap(), law, &charge, schedule, NEVER_CANCELLED).unwrap()
}

fn moles(done: &Run, key: &str, phase: Phase) -> f64 {
    let is_it = |amount: &&Amount| amount.substance.key() == key && amount.substance.phase() == phase;
    done.amounts.iter().find(is_it).map_or(0.0, |amount| amount.moles.get())
}

/// One reaction, which is far from its equilibrium, with k = 0.01 at any temperature.
fn burning(order_of_oxygen: f64) -> Snapshot {
    let terms = format!(
        r#"(substance: "carbon_monoxide", phase: Gas, coefficient: -2),
        (substance: "oxygen", phase: Gas, coefficient: -1, order: {order_of_oxygen}),
        (substance: "carbon_dioxide", phase: Gas, coefficient: 2)"#
    );
    let rate = "arrhenius: (a: 0.01, ea_kj_per_mol: 0)";
    starter_with("reactions.ron", &format!(r#"[(id: 1, key: "burning", name: "Burning", {rate}, terms: [{terms}])]"#))
}

#[test]
fn by_fractions_a_run_matches_its_closed_form_at_any_size() {
    let snapshot = burning(1.0);
    for size in [1e-6, 1.0, 1e6] {
        let charge = [("carbon_monoxide", Gas, 2.0 * size), ("oxygen", Gas, size), ("nitrogen", Gas, 5.0 * size)];
        let done = ran(&snapshot, RateLaw::Fractions, &charge, 600.0, 1200.0);
        // The share y of the oxygen that is left falls at dy/dt = −k × 2y × y / 8.
        assert_near(moles(&done, "oxygen", Gas) / size, 1.0 / (1.0 + 0.01 * 1200.0 / 4.0), 1e-4);
    }
}

#[cfg(feature = "gui")]
#[test]
fn a_run_is_half_done_in_its_half_time_under_either_law() {
    use crate::core::chemistry::half_time::Pace;

    for law in [RateLaw::Moles, RateLaw::Fractions] {
        for order in [0.0, 0.5, 1.0, 2.0] {
            let snapshot = burning(order);
            let half_time = Pace::of(snapshot.reaction("burning").unwrap(), law).half_time(kelvin(600.0));
            let done = ran(&snapshot, law, &[("carbon_monoxide", Gas, 2.0), ("oxygen", Gas, 1.0)], 600.0, half_time);
            assert_near(moles(&done, "oxygen", Gas), 0.5, 2e-4);
        }
    }
}

fn with_deprecated(key: &str, phases: &[Phase]) -> Snapshot {
    let mut entries: Vec<_> = text_of(&STARTER, "substances.ron").split("Substance(").map(str::to_owned).collect();
    for entry in &mut entries {
        let has_phase = phases.iter().any(|phase| entry.contains(&format!("phase: {phase:?},")));
        if has_phase && entry.contains(&format!("key: \"{key}\",")) {
            entry.insert_str(0, "deprecated: true,");
        }
    }
    starter_with("substances.ron", &entries.join("Substance("))
}

fn after_a_day(snapshot: &Snapshot, parts: &[Part], at: f64) -> Run {
    ran(snapshot, RateLaw::Fractions, parts, at, 86_400.0)
}

#[test]
fn no_reaction_makes_a_deprecated_record_and_the_run_says_so() {
    let done =
        after_a_day(&with_deprecated("lime", &[Solid]), &[("calcite", Solid, 1.0), ("lime", Solid, 2.0)], 1300.0);
    assert_eq!(moles(&done, "lime", Solid), 2.0);
    assert_eq!(done.notes(), ["`lime_burning` does not run, since it makes `lime`, which is deprecated"]);
}

#[test]
fn nothing_melts_boils_or_freezes_into_a_deprecated_record() {
    let unmelted = after_a_day(&with_deprecated("copper", &[Liquid]), &[("copper", Solid, 1.0)], 1400.0);
    assert_eq!(moles(&unmelted, "copper", Liquid), 0.0);

    let wet = [("water", Liquid, 1.0), ("water", Gas, 0.01), ("nitrogen", Gas, 1.0)];
    assert_eq!(moles(&after_a_day(&with_deprecated("water", &[Gas]), &wet, 400.0), "water", Gas), 0.01);

    let both = [("copper", Solid, 1.0), ("copper", Liquid, 5.0)];
    for phases in [&[Solid][..], &[Solid, Liquid]] {
        assert_eq!(moles(&after_a_day(&with_deprecated("copper", phases), &both, 1000.0), "copper", Solid), 1.0);
    }
}

#[test]
fn a_deprecated_record_that_is_charged_reacts() {
    let burnt = after_a_day(&with_deprecated("calcite", &[Solid]), &[("calcite", Solid, 1.0)], 1300.0);
    assert_near(moles(&burnt, "lime", Solid), 1.0, 1e-6);

    // The reaction names the solid.
    let molten = [("cuprite", Liquid, 1.0), ("graphite", Solid, 2.0)];
    for phases in [&[Solid][..], &[Solid, Liquid]] {
        let smelted = after_a_day(&with_deprecated("cuprite", phases), &molten, 1600.0);
        assert_near(moles(&smelted, "copper", Liquid), 2.0, 1e-3);
    }
}
