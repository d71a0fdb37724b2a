//! Filters and adjustments on a studio's own fields.

use super::found;
use crate::core::edit::adjust::Rounding;
use crate::core::edit::adjust_request::{AdjustRequest, AskedAdjustment};
use crate::core::index::sources::Sources;
use crate::core::query::filter::Filter;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, put, text_of};

const SETTINGS: &str = r#"(format: 1, tool_kinds: ["Shears"], fields: [
    (on: Block, name: "hardness", type: Real, default: 1),
    (on: Block, name: "sound", type: Choice, choices: ["Stone", "Wood"]),
    (on: Block, name: "tags", type: Text, list: true),
    (on: Block, name: "weights", type: Whole, list: true),
    (on: Block, name: "drops", type: Rows, columns: [(name: "item", type: Item), (name: "count", type: Whole, default: 1)]),
])"#;
const BLOCKS: &str = r#"[
    (id: 1, key: "rock", name: "Rock"),
    (id: 2, key: "wool", name: "Wool", tool: (kind: Shears), custom: (
        hardness: 3.5, sound: Wood, tags: ["Soft", "rare"], weights: [1, 2], drops: [(item: "yarn"), (item: "lint", count: 4)],
    )),
]"#;
const ITEMS: &str =
    r#"[(id: 1, key: "yarn", name: "Yarn", max_stack: 8), (id: 2, key: "lint", name: "Lint", max_stack: 8)]"#;

fn studio(settings: &str) -> Snapshot {
    let mut sources = Sources::default();
    put(&mut sources, "workshop.ron", settings);
    put(&mut sources, "blocks.ron", BLOCKS);
    put(&mut sources, "items.ron", ITEMS);
    Snapshot::new(sources, None)
}

#[test]
fn own_fields_and_tools_are_filtered_like_any() {
    let snapshot = studio(SETTINGS);
    assert_eq!(snapshot.issues(), []);
    for text in ["shears", "custom.sound=wood", "custom.tags=soft", "custom.weights>1", "custom.drops.item=Lint"] {
        assert_eq!(found(&snapshot, Kind::Block, text), ["wool"], "{text}");
    }
    for text in ["custom.hardness=1", "custom.sound=none", "custom.tags!=rare", "custom.drops=none"] {
        assert_eq!(found(&snapshot, Kind::Block, text), ["rock"], "{text}");
    }
    let error = Filter::parse(&snapshot, Kind::Block, "hardness>1").unwrap_err();
    assert!(error.to_string().ends_with("did you mean `custom.hardness`?"));
}

#[test]
fn a_field_whose_declaration_is_at_fault_is_refused() {
    let snapshot = studio(&SETTINGS.replace("type: Real", "type: Reel"));
    let error = Filter::parse(&snapshot, Kind::Block, "custom.hardness!=1").unwrap_err();
    assert_eq!(error.to_string(), "the declaration of `custom.hardness` has an error: mend that first");
}

#[test]
fn own_fields_are_adjusted_from_their_defaults_in_records_rows_and_lists() {
    let snapshot = studio(SETTINGS);
    let doubled = |field: &str, filter: &str| {
        let operation = AskedAdjustment::Times(2.0);
        let request = AdjustRequest { kind: Kind::Block, field, filter, operation, rounding: Rounding::Refuse };
        let after = request.plan(&snapshot).unwrap().change.apply(&snapshot.sources).unwrap();
        after.document("blocks.ron").unwrap().text().to_owned()
    };
    let harder = BLOCKS.replace("3.5", "7").replace("\"Rock\"", "\"Rock\", custom: (hardness: 2)");
    assert_eq!(doubled("custom.hardness", ""), harder);
    assert_eq!(doubled("custom.drops.count", "custom.drops.count<4"), BLOCKS.replace("\"yarn\"", "\"yarn\", count: 2"));
    assert_eq!(doubled("custom.weights", "custom.weights=2"), BLOCKS.replace("[1, 2]", "[1, 4]"));
}

#[test]
fn a_substance_in_an_own_field_is_not_held() {
    let mut sources = Sources::default();
    put(&mut sources, "workshop.ron", r#"(format: 1, fields: [(on: Block, name: "melts_in", type: Substance)])"#);
    put(&mut sources, "substances.ron", text_of(&STARTER, "substances.ron"));
    let blocks = r#"[
        (id: 1, key: "dirt", name: "Dirt", custom: (melts_in: "hematite")),
        (id: 2, key: "red", name: "Red", custom: (melts_in: "hematite"), composition: [
            (substance: "hematite", moles: 1, role: Fixed),
        ]),
    ]"#;
    put(&mut sources, "blocks.ron", blocks);
    let snapshot = Snapshot::new(sources, None);
    for text in ["element=Fe", "iron", "hematite"] {
        assert_eq!(found(&snapshot, Kind::Block, text), ["red"], "{text}");
    }
    assert_eq!(found(&snapshot, Kind::Block, "element!=Fe"), ["dirt"]);
    assert_eq!(found(&snapshot, Kind::Block, "custom.melts_in=hematite"), ["dirt", "red"]);
}

#[test]
fn a_name_stands_for_all_that_bear_it_and_a_key_for_one() {
    let mut sources = studio(SETTINGS).sources.clone();
    put(&mut sources, "items.ron", &ITEMS.replace("\"Lint\"", "\"Yarn\""));
    let snapshot = Snapshot::new(sources, None);
    assert_eq!(found(&snapshot, Kind::Block, "custom.drops.0.item=Yarn custom.drops.1.item=Yarn"), ["wool"]);
    assert_eq!(found(&snapshot, Kind::Block, "custom.drops.1.item!=Yarn"), ["rock"]);
    assert_eq!(found(&snapshot, Kind::Block, "custom.drops.1.item=yarn"), [""; 0]);
}
