//! Where the liquor of a vat goes.

use super::{process, solved};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::Phase;
use crate::core::lab::process::stage::StageResult;
use crate::tests::fixture::{STARTER, assert_near};

/// It dissolves 0.2 mol of copper, and leaves the quartz.
const LEACH: &str = r#"vat: true, at: 298.15, add: [
    (substance: "water", phase: Liquid, moles: 55.5), (substance: "malachite", moles: 0.1),
    (substance: "quartz", moles: 0.16), (substance: "sulfuric_acid", phase: Liquid, moles: 0.25)]"#;

fn moles(stage: &StageResult, key: &str) -> f64 {
    stage.amounts().iter().filter(|amount| amount.substance.key() == key).map(|amount| amount.moles.get()).sum()
}

#[test]
fn water_and_its_solutes_are_kept_together() {
    for phase in ["Liquid", "Aqueous"] {
        let cementing = format!(r#"keep: [{phase}], vat: true, at: 298.15, add: [(substance: "iron", moles: 0.22)]"#);
        let done = solved(&format!("{LEACH}, then: [({cementing})]"));
        assert_near(moles(&done.last, "copper"), 0.2, 1e-6);
        let left_behind: Vec<_> = done.earlier[0].left_behind.iter().map(|amount| amount.substance.key()).collect();
        assert_eq!(left_behind, ["quartz"]);
    }
}

#[test]
fn a_stage_that_keeps_solids_leaves_the_whole_liquor() {
    let done = solved(&format!("{LEACH}, then: [(keep: [Solid], at: 400)]"));
    assert!(done.last.kept.iter().all(|inflow| inflow.amount.substance.key() == "quartz"));
    assert!(done.earlier[0].left_behind.iter().any(|amount| amount.substance.phase() == Phase::Aqueous));
}

#[test]
fn a_dry_equilibrium_boils_a_liquor_down_to_its_salts() {
    let done = solved(&format!("{LEACH}, then: [(at: 500)]"));
    assert_near(moles(&done.last, "copper_sulfate"), 0.2, 1e-6);
    assert_eq!(done.last.solution(), None);
    assert!(done.last.duty().as_ref().unwrap().get() > 0.0);
}

#[test]
fn a_run_refuses_a_liquor() {
    let refusal = process(&format!("{LEACH}, then: [(at: 500, seconds: 60)]")).answer(&STARTER, NEVER_CANCELLED);
    let message = refusal.unwrap_err().to_string();
    assert!(message.starts_with("in stage 2, ") && message.contains("a run cannot hold a solution"), "{message}");
}

#[test]
fn a_solute_that_is_added_to_a_dry_stage_is_refused() {
    let dry = process(r#"at: 300, add: [(substance: "sulfate_ion", phase: Aqueous, moles: 1)]"#);
    let refusal = dry.answer(&STARTER, NEVER_CANCELLED).unwrap_err();
    assert_eq!(refusal.to_string(), "`sulfate_ion` is aqueous, and only a vat can be charged with what is dissolved");
}

#[test]
fn only_a_vat_has_a_ph_in_its_json() {
    let done = solved(&format!("{LEACH}, then: [(at: 500)]"));
    let vat = serde_json::to_value(&done.earlier[0]).unwrap();
    assert_near(vat["ph"].as_f64().unwrap(), 1.62, 0.01);
    assert_eq!(vat["indicative"], false);
    assert_eq!(serde_json::to_value(&done.last).unwrap().get("ph"), None);
}
