//! What is taken from a catalog folder, and what is skipped.

use super::{catalogs, game, import, starter_game, try_plan};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::catalogs::images::{ImageCopy, Occupant};
use crate::core::exchange::catalogs::plan::CatalogImport;
use crate::core::exchange::catalogs::report::{IdChoice, NotTaken};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted, rules_broken, starter_with, text_of};
use crate::tests::twins::copy_of;

/// Two substances, a block that holds both, and an item that places it.
fn with_puddle(first: &str, second: &str, substances: &str) -> Snapshot {
    let block = format!(
        r#"[Block(id: 1, key: "puddle", name: "Puddle", composition: [
            (substance: "{first}", phase: Liquid, moles: 1, role: Fixed),
            (substance: "{second}", phase: Liquid, moles: 2, role: Fixed)])]"#
    );
    let item = r#"[Item(id: 700, key: "bucket", name: "Bucket", max_stack: 1, places: "puddle")]"#;
    catalogs(&[("substances.ron", &format!("[{substances}]")), ("blocks.ron", &block), ("items.ron", item)])
}

#[test]
fn a_choice_brings_what_it_uses_and_the_rest_is_listed() {
    let done = import(&starter_game(), &catalogs(&[]), &["block:malachite_ore"]);
    assert_eq!(done.taken()[..2], ["block malachite_ore", "substance malachite"]);
    assert_eq!(done.after.phases("quartz").unwrap().len(), STARTER.phases("quartz").unwrap().len());
    let ore = done.after.block("malachite_ore").unwrap();
    let original = STARTER.block("malachite_ore").unwrap();
    assert_eq!(ore.composition(), original.composition());
    assert_eq!(ore.custom().get("hardness"), original.custom().get("hardness"));
    assert_eq!(done.plan.copies.len(), 1);
    assert_eq!(done.plan.warnings, []);
    assert!(done.passed_over().contains(&format!("{} scenarios not chosen", STARTER.count(Kind::Scenario))));
    assert!(done.passed_over().contains(&"the file `workshop.ron`".to_owned()));
}

#[test]
fn a_bare_key_means_every_kind_and_an_unknown_one_is_refused() {
    assert_eq!(import(&starter_game(), &catalogs(&[]), &["stone"]).taken(), ["block stone", "item stone"]);
    let refusal = try_plan(&starter_game(), &catalogs(&[]), &["substance:quarz"]).unwrap_err();
    assert_eq!(refusal.to_string(), "the other game has no substance `quarz`; did you mean `quartz`?");
}

#[test]
fn all_of_a_game_comes_whole_and_is_then_here_already() {
    let done = import(&starter_game(), &catalogs(&[]), &[]);
    assert_eq!(Kind::ALL.map(|kind| done.after.count(kind)), Kind::ALL.map(|kind| STARTER.count(kind)));
    let again = import(&starter_game(), &STARTER, &[]);
    assert!(again.plan.change.is_empty());
    assert!(again.plan.skipped.iter().all(|skipped| skipped.reason == NotTaken::AlreadyHere));
}

#[test]
fn an_id_is_kept_unless_it_is_in_use_or_released() {
    let block = |id: u32, key: &str| format!(r#"Block(id: {id}, key: "{key}", name: "N"),"#);
    let theirs = format!("[{}{}{}]", block(1, "a"), block(2, "b"), block(3, "c"));
    let here = catalogs(&[("blocks.ron", &format!("[{}]", block(1, "ours"))), ("ids.lock", "block 2 gone\n")]);
    let done = import(&game(catalogs(&[("blocks.ron", &theirs)])), &here, &[]);
    let ids: Vec<_> = done.plan.taken.iter().map(|taken| taken.id).collect();
    let moved = |theirs, ours| IdChoice::NextFree { theirs, ours };
    assert_eq!(ids, [moved(1, 4), moved(2, 5), IdChoice::Kept(3)]);
    assert_eq!(done.after.block("b").unwrap().id().0, 5);
}

#[test]
fn a_twin_is_skipped_and_its_users_name_ours() {
    let substances = copy_of("water", "h2o", 1, "") + &copy_of("tin", "stannum", 2, "");
    let done = import(&game(with_puddle("h2o", "stannum", &substances)), &STARTER, &["bucket"]);
    assert_eq!(done.taken(), ["block puddle", "item bucket"]);
    assert_eq!(done.reason_for("h2o"), "it is the twin of `water` here, which is used in its place");
    assert_eq!(done.after.block("puddle").unwrap().composition().components()[0].substance.key(), "water");
}

#[test]
fn a_twin_gives_ours_the_phases_that_it_lacks() {
    let steam = copy_of("water", "steam", 7, "").replace("molar_mass: 18.0", "molar_mass: 18.00");
    let here = catalogs(&[("substances.ron", &format!("[{}]", &steam[steam.rfind("Substance(").unwrap()..]))]);
    let done = import(&starter_game(), &here, &["substance:water"]);
    assert_eq!(done.plan.taken[0].id, IdChoice::OfOurSubstance(7));
    assert!(done.after.substance("steam", Some(Phase::Liquid)).is_ok());
}

#[test]
fn a_declared_isomer_is_no_twin() {
    let isomer = copy_of("carbon_dioxide", "co2", 900, r#"allow: ["duplicate-substance"],"#);
    let done = import(&game(catalogs(&[("substances.ron", &format!("[{isomer}]"))])), &STARTER, &[]);
    assert_eq!(done.taken(), ["substance co2"; 2]);
}

#[test]
fn a_key_with_other_content_is_named_and_nothing_is_bound_to_it() {
    let theirs = copy_of("water", "h2o", 1, "") + &copy_of("tin", "lead", 2, "");
    let here = catalogs(&[("substances.ron", &format!("[{}]", copy_of("lead", "lead", 1, "")))]);
    let done = import(&game(with_puddle("h2o", "lead", &theirs)), &here, &["bucket"]);
    assert!(done.plan.change.is_empty());
    assert!(done.reason_for("lead").contains("`formula`"));
    assert_eq!(done.reason_for("puddle"), "it uses the substance `lead`, which is not taken");
    assert_eq!(done.reason_for("bucket"), "it uses the block `puddle`, which is not taken");
}

#[test]
fn an_error_there_blocks_only_its_definition_and_its_users() {
    let other = game(planted("substances.ron", r#""Cu2CO3(OH)2""#, r#""Cu2CO3(OH""#));
    let done = import(&other, &catalogs(&[]), &["malachite_ore", "galena_ore"]);
    assert!(done.reason_for("malachite").starts_with("it has an error at substances.ron:"));
    assert!(done.after.block("galena_ore").is_ok());
    assert!(done.after.block("malachite_ore").is_err());
}

#[test]
fn text_that_has_no_key_is_listed() {
    let other = game(catalogs(&[("blocks.ron", r#"[Block(id: 1, name: "A"), Block(id: 2, key: "b", name: "B")]"#)]));
    let done = import(&other, &catalogs(&[]), &[]);
    assert_eq!(done.taken(), ["block b"]);
    assert!(done.passed_over()[0].starts_with("what cannot be read at blocks.ron:1:"));
}

#[test]
fn what_would_add_an_error_or_double_a_rate_is_left_out() {
    let items = text_of(&STARTER, "items.ron").replacen(r#"key: "stone""#, r#"key: "rock""#, 1);
    let done = import(&game(starter_with("items.ron", &items)), &STARTER, &["rock"]);
    assert!(done.reason_for("rock").starts_with("it would add an error: `rock` places the block `stone`"));

    let done = import(&game(planted("reactions.ron", r#""lime_burning""#, r#""kiln""#)), &STARTER, &["kiln"]);
    assert_eq!(done.reason_for("kiln"), "it has the terms of `lime_burning` here, and would add to its rate");
    assert_eq!(rules_broken(&done.after), [""; 0]);
}

#[test]
fn a_scenario_that_would_fail_here_is_left_out() {
    let scenario = r#"[Scenario(key: "kiln", name: "Kiln", add: [(substance: "calcite", moles: 10)], at: 1190,
        expect: [(substance: "lime", at_least_kg: 0.5)])]"#;
    let other = game(starter_with("scenarios.ron", scenario));
    assert!(import(&other, &catalogs(&[]), &["kiln"]).reason_for("kiln").starts_with("it would add an error"));
    assert!(import(&other, &catalogs(&[]), &["kiln", "lime_burning"]).taken().contains(&"scenario kiln".to_owned()));
}

#[test]
fn an_image_whose_name_is_taken_gets_another() {
    let look = |copy: &ImageCopy| match copy.to.as_str() {
        "textures/stone.png" => Occupant::SomethingElse,
        _ => Occupant::Nothing,
    };
    let here = catalogs(&[]);
    let wishes = ["block:stone".parse().unwrap()];
    let import = CatalogImport { other: &starter_game(), here: &here, wishes: &wishes, look: Some(&look) };
    let plan = import.plan(NEVER_CANCELLED).unwrap();
    let copy = ImageCopy { from: "theirs/textures/stone.png".into(), to: "textures/stone_2.png".to_owned() };
    assert_eq!(Vec::from_iter(plan.copies), [copy]);
    assert!(text_of(&plan.change.preview(&here).unwrap(), "blocks.ron").contains("textures/stone_2.png"));
}

#[test]
fn a_recipe_brings_what_it_names_and_turns_progression_on() {
    let after = import(&starter_game(), &catalogs(&[]), &["recipe:saw_planks"]).after;
    let makes = after.recipes().unwrap().by_key("saw_planks").unwrap().makes();
    assert_eq!(after.items().unwrap().get(makes.item).unwrap().key(), "oak_planks");
    assert!(after.progression().unwrap().is_some());
}
