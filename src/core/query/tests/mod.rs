//! Filters on the starter catalogs, and the helpers that the tests of this folder share.

mod errors;
#[cfg(feature = "cli")]
mod own_fields;
mod reading;
#[cfg(feature = "gui")]
mod typing;

use super::filter::Filter;
use super::pattern::FieldPattern;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted, starter_with};

const COPPER_ORES: [&str; 4] = ["malachite_ore", "azurite_ore", "cuprite_ore", "chalcopyrite_ore"];

fn keys_of<'a>(snapshot: &'a Snapshot, filter: &Filter) -> Vec<&'a str> {
    let mut keys: Vec<_> = filter.definitions(snapshot).iter().map(|&at| snapshot.definition(at).entry.key()).collect();
    keys.dedup();
    keys
}

#[track_caller]
fn found<'a>(snapshot: &'a Snapshot, kind: Kind, text: &str) -> Vec<&'a str> {
    keys_of(snapshot, &Filter::parse(snapshot, kind, text).unwrap())
}

#[track_caller]
fn blocks(text: &str) -> Vec<&'static str> {
    found(&STARTER, Kind::Block, text)
}

#[track_caller]
fn cells(field: &str, text: &str) -> Vec<String> {
    let field = FieldPattern::parse(STARTER.schema(Kind::Block), field).unwrap();
    let picked = Filter::parse(&STARTER, Kind::Block, text).unwrap().cells(&STARTER, &field);
    picked.iter().map(|(at, path)| format!("{} {path}", STARTER.definition(*at).key())).collect()
}

#[test]
fn no_words_pick_everything() {
    assert_eq!(blocks("  ").len(), STARTER.count(Kind::Block));
}

#[test]
fn an_element_s_name_finds_what_holds_the_element() {
    assert_eq!(blocks("copper ore"), COPPER_ORES);
    assert_eq!(blocks("COPPER"), blocks("element=Cu"));
    assert_eq!(blocks("sulphur"), blocks("element=sulfur"));
    assert!(!blocks("coppe").contains(&"malachite_ore"));
    assert!(found(&STARTER, Kind::Substance, "copper").contains(&"malachite"));
}

#[test]
fn a_word_finds_a_substance_that_is_held_by_its_name_or_its_formula() {
    assert_eq!(blocks("silver"), ["galena_ore"]);
    assert_eq!(blocks("dolom"), ["sphalerite_ore"]);
    assert_eq!(blocks("SnO2"), ["cassiterite_ore"]);
}

#[test]
fn an_item_holds_what_its_block_does() {
    assert_eq!(found(&STARTER, Kind::Item, "element=cu"), ["copper_block"]);
}

#[test]
fn a_word_finds_a_tool_by_its_start() {
    assert_eq!(blocks("pick"), blocks("tool.kind=Pickaxe"));
    assert_eq!(blocks("axe"), ["oak_log", "oak_planks", "leaching_vat"]);
}

#[test]
fn a_word_finds_an_id_and_a_name_in_any_script() {
    let snapshot = planted("blocks.ron", "name: \"Glass\"", "name: \"Стекло \\\"A=B\\\"\"");
    assert_eq!(found(&snapshot, Kind::Block, "СТЕК"), ["glass"]);
    assert_eq!(found(&snapshot, Kind::Block, r#""\"a=b""#), ["glass"]);
    assert_eq!(blocks("10"), ["malachite_ore"]);
}

#[test]
fn quotes_keep_words_together() {
    assert_eq!(blocks("\"oak l\""), ["oak_log", "oak_leaves"]);
    assert_eq!(blocks("“log oak”"), [""; 0]);
    assert_eq!(blocks("name=\"oak log\""), ["oak_log"]);
}

#[test]
fn numbers_take_every_sign_with_or_without_spaces() {
    assert_eq!(blocks("tool.tier>2"), ["magnetite_ore", "gold_quartz"]);
    assert_eq!(blocks("Tool.Tier >= 3"), blocks("tool.tier==3.0"));
    assert_eq!(blocks("hammer tool.tier<1"), ["firebrick"]);
    assert_eq!(blocks("hammer tool.tier<=1 tool.tier!=0"), ["furnace", "copper_block", "bloomery"]);
}

#[test]
fn a_default_counts_as_a_value() {
    let snapshot = starter_with("blocks/more.ron", r#"[(id: 900, key: "wool", name: "Wool", tool: (kind: Hoe))]"#);
    assert_eq!(found(&snapshot, Kind::Block, "wool tool.tier=0 render=opaque solid=yes deprecated=false"), ["wool"]);
}

#[test]
fn a_value_is_found_however_it_is_spelled() {
    let snapshot = planted("blocks.ron", "(kind: Axe, tier: 0)", "Some((kind: AXE /* felling */, tier: 0x1_0u8))");
    assert_eq!(found(&snapshot, Kind::Block, "tool.kind=Axe tool.tier=16"), ["oak_log"]);
}

#[test]
fn none_asks_for_what_is_not_set() {
    assert_eq!(blocks("tool=none"), ["water", "mine_water", "glass"]);
    assert_eq!(blocks("tool.tier=None"), ["water", "mine_water", "glass"]);
    assert_eq!(blocks("axe composition=none"), ["oak_log", "oak_planks", "leaching_vat"]);
    assert_eq!(blocks("hammer composition!=none"), ["copper_block"]);
    assert_eq!(blocks("notes=\"none\""), [""; 0]);
}

#[test]
fn unequal_picks_all_that_equal_does_not() {
    for (field, value) in [("tool.kind", "Axe"), ("composition.role", "Gangue"), ("element", "Cu"), ("name", "Stone")] {
        let equal = blocks(&format!("{field}={value}"));
        let mut others = blocks("");
        others.retain(|key| !equal.contains(key));
        assert!(!equal.is_empty());
        assert_eq!(blocks(&format!("{field}!={value}")), others);
    }
}

#[test]
fn text_is_equal_in_any_case_but_a_formula_keeps_its_own() {
    assert_eq!(blocks("key~LOG"), ["oak_log"]);
    assert_eq!(found(&STARTER, Kind::Substance, "formula=cuo"), ["tenorite"]);
    assert_eq!(found(&STARTER, Kind::Substance, "formula=CO"), ["carbon_monoxide"]);
    assert_eq!(found(&STARTER, Kind::Substance, "formula=Co"), [""; 0]);
}

#[test]
fn a_reference_is_asked_for_by_key_or_by_name_even_if_it_is_broken() {
    assert_eq!(found(&STARTER, Kind::Item, "places=\"Oak Log\""), ["oak_log"]);
    let snapshot = planted("blocks.ron", "substance: \"silver\"", "substance: \"sliver\"");
    assert_eq!(found(&snapshot, Kind::Block, "composition.substance=sliver"), ["galena_ore"]);
}

#[test]
fn comparisons_find_a_row_each_for_a_definition_and_one_and_the_same_for_a_row() {
    let text = "composition.role=Gangue composition.moles<50";
    assert_eq!(blocks(text), ["galena_ore", "chalcopyrite_ore", "sphalerite_ore", "gold_quartz"]);
    assert_eq!(
        cells("composition.moles", text),
        ["chalcopyrite_ore composition.2.moles", "gold_quartz composition.1.moles"]
    );
}

#[cfg(feature = "gui")]
#[test]
fn a_row_is_given_by_its_number() {
    use crate::core::schema::path::FieldPath;

    let text = "composition.role=Gangue composition.moles<50";
    let rows = Filter::parse(&STARTER, Kind::Block, text).unwrap().rows(&STARTER, &FieldPath::of("composition"));
    let at = |key: &str| STARTER.find(Kind::Block, key).unwrap().at;
    assert_eq!(rows, [(at("chalcopyrite_ore"), 2), (at("gold_quartz"), 1)]);
}

#[test]
fn all_other_words_pick_the_definition_of_a_row() {
    let picked = cells("composition.moles", "copper tool.tier=1 composition.0.moles=75 composition.role!=PrimaryOre");
    assert_eq!(picked, ["azurite_ore composition.1.moles"]);
    assert_eq!(
        cells("composition.2.role", "element=Pb"),
        ["galena_ore composition.2.role", "sphalerite_ore composition.2.role"]
    );
}

#[test]
fn no_comparison_holds_of_what_cannot_be_read() {
    let more = r#"[(id: 900, key: "wool", name: "Wool" ?), (id: 901, key: "woollen", name: "W", solid: 3)]"#;
    let snapshot = starter_with("blocks/more.ron", more);
    assert_eq!(found(&snapshot, Kind::Block, "wool"), ["wool", "woollen"]);
    assert_eq!(found(&snapshot, Kind::Block, "wool tool=none element!=Cu"), ["woollen"]);
    assert_eq!(found(&snapshot, Kind::Block, "wool solid!=true"), [""; 0]);
}
