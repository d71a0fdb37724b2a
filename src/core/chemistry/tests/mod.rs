//! States and reactions, with the starter's records.

mod fuzz;

use super::reaction::{Reaction, ReactionError, ReactionParts};
use super::substance::{Phase, StateError, SubstanceError, SubstanceTable};
use crate::tests::fixture::{STARTER, assert_near, kelvin, record};

/// Cp = dH/dT = T·dS/dT, by central differences in the middle of each range.
#[test]
fn every_shipped_record_obeys_the_laws() {
    const STEP: f64 = 0.01;
    for record in STARTER.substances().unwrap().records() {
        for range in record.shomate().ranges() {
            let middle = range.t_min.midpoint(range.t_max);
            let cp = range.evaluate(middle).cp;
            let below = range.evaluate(middle - STEP);
            let above = range.evaluate(middle + STEP);
            assert_near(1000.0 * (above.h - below.h) / (2.0 * STEP), cp, 1e-4);
            assert_near(middle * (above.s - below.s) / (2.0 * STEP), cp, 1e-4);
        }
    }
}

#[test]
fn quartz_matches_its_published_table() {
    // Chase (1998), NIST-JANAF table O-037, at 1000 K.
    let state = record("quartz", Phase::Solid).state_at(kelvin(1000.0)).unwrap();
    assert_near(state.cp, 68.952, 0.01);
    assert_near(state.s, 116.018, 0.01);
    assert_near(state.h_above_298, 45.357, 0.01);
    assert_near(state.h, -910.857 + 45.357, 0.01);
}

#[test]
fn nothing_is_extrapolated() {
    let malachite = record("malachite", Phase::Solid);
    assert!(malachite.state_at(kelvin(780.0)).is_ok());
    let error = malachite.state_at(kelvin(780.1)).unwrap_err();
    assert!(matches!(error, StateError::OutOfRange { .. }));
    assert!(error.to_string().contains("298.15 to 780 K"));
}

#[test]
fn a_reaction_gives_its_changes_and_its_rate() {
    let lime = STARTER.reaction("lime_burning").unwrap();
    assert_eq!(lime.equation(), "CaCO₃(s) → CaO(s) + CO₂(g)");
    // At 1000 K the temperature cancels the factor between J and kJ.
    let state = lime.state_at(kelvin(1000.0)).unwrap();
    assert_near(state.dg, state.dh - state.ds, 1e-9);
    assert_near(state.ln_k, -state.dg / 8.314_462_618, 1e-9);
    assert_near(state.rate_constant.ln(), 1e6f64.ln() - 180.0 / 8.314_462_618, 1e-9);
}

#[test]
fn a_table_refuses_a_record_twice() {
    let quartz = record("quartz", Phase::Solid);
    let error = SubstanceTable::new(vec![quartz.clone(); 2]).unwrap_err();
    assert_eq!(error, SubstanceError::Duplicate("quartz".into(), Phase::Solid));
}

#[test]
fn an_unbalanced_reaction_cannot_be_built() {
    let lime = STARTER.reaction("lime_burning").unwrap();
    let parts = ReactionParts {
        id: 1,
        key: "x".into(),
        name: "X".into(),
        terms: lime.terms()[..2].to_vec(),
        arrhenius: lime.arrhenius(),
        source: None,
        custom: lime.custom().clone(),
        deprecated: false,
    };
    assert_eq!(Reaction::new(parts), Err(ReactionError::Unbalanced));
}
