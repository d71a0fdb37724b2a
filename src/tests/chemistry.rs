use super::fixture::{STARTER, assert_near, kelvin, record};
use crate::core::chemistry::reaction::{Reaction, ReactionError, ReactionParts};
use crate::{Phase, StateError, SubstanceError, SubstanceTable};

#[test]
fn every_shipped_record_obeys_the_laws() {
    for range in STARTER.substances().unwrap().records().iter().flat_map(|record| record.shomate().ranges()) {
        let t = range.t_min.midpoint(range.t_max);
        let (state, below, above) = (range.evaluate(t), range.evaluate(t - 0.01), range.evaluate(t + 0.01));
        assert_near(1000.0 * (above.h - below.h) / 0.02, state.cp, 1e-4);
        assert_near(t * (above.s - below.s) / 0.02, state.cp, 1e-4);
    }
}

#[test]
fn quartz_matches_its_published_table() {
    // Chase (1998), NIST-JANAF table O-037, at 1000 K.
    let state = record("quartz", Phase::Solid).state_at(kelvin(1000.0)).unwrap();
    for (got, want) in
        [(state.cp, 68.952), (state.s, 116.018), (state.h_above_298, 45.357), (state.h, -910.857 + 45.357)]
    {
        assert_near(got, want, 0.01);
    }
}

#[test]
fn nothing_is_extrapolated() {
    let malachite = record("malachite", Phase::Solid);
    assert!(malachite.state_at(kelvin(780.0)).is_ok());
    let error = malachite.state_at(kelvin(780.1)).unwrap_err();
    assert!(matches!(error, StateError::OutOfRange { .. }) && error.to_string().contains("298.15 to 780 K"));
}

#[test]
fn a_reaction_gives_its_changes_and_its_rate() {
    let lime = STARTER.reaction("lime_burning").unwrap();
    assert_eq!(lime.equation(), "CaCO₃(s) → CaO(s) + CO₂(g)");
    let state = lime.state_at(kelvin(1000.0)).unwrap();
    assert_near(state.dg, state.dh - state.ds, 1e-9);
    assert_near(state.ln_k, -state.dg / 8.314_462_618, 1e-9);
    assert_near(state.rate_constant.ln(), 1e6f64.ln() - 180.0 / 8.314_462_618, 1e-9);
}

#[test]
fn baked_types_check_again() {
    let quartz = record("quartz", Phase::Solid);
    assert_eq!(
        SubstanceTable::new(vec![quartz.clone(); 2]).unwrap_err(),
        SubstanceError::Duplicate("quartz".into(), Phase::Solid)
    );
    let lime = STARTER.reaction("lime_burning").unwrap();
    let terms = lime.terms()[..2].to_vec();
    let parts = ReactionParts {
        id: 1,
        key: "x".into(),
        name: "X".into(),
        terms,
        arrhenius: lime.arrhenius(),
        source: None,
        deprecated: false,
    };
    assert_eq!(Reaction::new(parts), Err(ReactionError::Unbalanced));
}
