use crate::core::custom::CustomValue;
use crate::core::matter::tool::ToolKind;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{put, rules_broken, studio, text_of};

const DECLARATIONS: &str = r#"tool_kinds: ["Shears"],
    fields: [
        (on: Block, name: "hardness", type: Real, min: 0, max: 100, default: 1, unit: "s"),
        (on: Block, name: "sound", type: Choice, choices: ["Stone", "Wood"]),
        (on: Block, name: "drops", type: Rows, columns: [
            (name: "item", type: Item, default: "pot"), (name: "count", type: Whole, min: 1, default: 1),
        ]),
        (on: Item, name: "tags", type: Text, list: true),
    ]"#;
const BLOCKS: &str = r#"(id: 1, key: "plain", name: "Plain"),
    (id: 2, key: "wool", name: "Wool", tool: (kind: Shears),
        custom: (hardness: 3.5, sound: Wood, drops: [(item: "yarn", count: 2), ()])),"#;

fn with_declarations_changed(old: &str, new: &str) -> Snapshot {
    assert!(DECLARATIONS.contains(old), "{old}");
    studio(&DECLARATIONS.replacen(old, new, 1), BLOCKS)
}

#[test]
fn a_game_gets_values_with_defaults_filled_in_and_references_as_ids() {
    let snapshot = studio(DECLARATIONS, BLOCKS);
    assert_eq!(snapshot.issues(), []);
    let plain = snapshot.block("plain").unwrap();
    let expected = [("hardness", &CustomValue::Real(1.0)), ("drops", &CustomValue::List(Box::default()))];
    assert_eq!(plain.custom().iter().collect::<Vec<_>>(), expected);

    let wool = snapshot.block("wool").unwrap();
    assert_eq!(wool.custom().get("sound").unwrap().as_text(), Some("Wood"));
    let mut drops = Vec::new();
    for row in wool.custom().get("drops").unwrap().as_list().unwrap() {
        let row = row.as_row().unwrap();
        drops.push((row.get("item").unwrap().as_id().unwrap(), row.get("count").unwrap().as_whole().unwrap()));
    }
    assert_eq!(drops, [(5, 2), (4, 1)]);
    assert_eq!((wool.tool().unwrap().kind, wool.tool_name()), (ToolKind::Custom, Some("Shears")));
}

#[test]
fn a_fault_in_a_declaration_is_one_issue_at_its_place_and_stops_the_bake() {
    // What is replaced, by what, the text that the issue points at, and a part of its message.
    let cases = [
        ("type: Real", "type: Reel", "Reel", "must be Real"),
        ("on: Block", "on: Scenario", "Scenario", "must be Block"),
        ("on: Block, ", "", "(", "has no `on`"),
        (r#""hardness""#, r#""Hardness""#, r#""Hardness""#, "not a field's name"),
        (r#"name: "hardness", "#, "", "(", "has no `name`"),
        ("min: 0", "min: 101", "101", "must not be above"),
        ("min: 0", "mni: 0", "mni", "not a field of this declaration"),
        ("default: 1,", "default: 101,", "101", "from 0 to 100"),
        ("default: 1,", r#"default: "1","#, r#""1""#, "must be a number"),
        ("default: 1,", "default: 1, required: true,", "true", "never missing"),
        (r#", choices: ["Stone", "Wood"]"#, "", "Choice", "needs `choices`"),
        (r#""Stone""#, r#""Wet sand""#, r#""Wet sand""#, "must be one word"),
        (r#""Stone""#, r#""None""#, r#""None""#, "a meaning of its own"),
        (r#""Stone""#, r#""wood""#, r#""Wood""#, "too like `wood`"),
        ("type: Choice", "type: Choice, min: 1", "1", "take `min`"),
        ("type: Rows", "type: Rows, default: []", "default", "take no default"),
        ("type: Whole, min: 1", "type: Whole, min: 0.5", "0.5", "must be whole"),
        ("type: Whole", "type: Rows", "Rows", "must be Real"),
        (r#"default: "pot""#, r#"default: "pto""#, r#""pto""#, "no item `pto`"),
        (r#"on: Item, name: "tags""#, r#"on: Block, name: "sound""#, r#""sound""#, "already"),
        (r#"on: Item, name: "tags""#, r#"on: Block, name: "hard_ness""#, r#""hard_ness""#, "too like"),
        (r#"["Shears"]"#, r#"["Shears", "axe"]"#, r#""axe""#, "too like `Axe`"),
        (r#"["Shears"]"#, r#""Shears""#, r#""Shears""#, "must be a list"),
    ];
    for (old, new, marked, message) in cases {
        let snapshot = with_declarations_changed(old, new);
        let [issue] = snapshot.issues() else { panic!("{new}: {:#?}", snapshot.issues()) };
        assert_eq!(issue.place.span.of(text_of(&snapshot, "workshop.ron")), marked, "{new}");
        assert!(issue.message().contains(message), "{new}: {}", issue.message());
        assert_eq!(snapshot.blocks().unwrap_err().errors(), snapshot.issues(), "{new}");
        assert!(snapshot.block("wool").is_err() && !snapshot.is_clean(&[Kind::Block]), "{new}");
    }
}

#[test]
fn settings_that_do_not_parse_are_one_issue_and_stop_only_a_game_with_declarations() {
    let snapshot = with_declarations_changed(r#""hardness""#, r#""hardness"#);
    assert_eq!(rules_broken(&snapshot), ["syntax-error"]);
    assert!(snapshot.blocks().is_err());

    let with_none = studio(r#"name: "Unclosed"#, r#"(id: 1, key: "plain", name: "Plain")"#);
    assert_eq!(rules_broken(&with_none), ["syntax-error"]);
    assert!(with_none.blocks().is_ok());
}

#[test]
fn a_faulty_declaration_stops_no_other_kind() {
    let snapshot = with_declarations_changed("type: Text", "type: Txet");
    assert!(snapshot.blocks().is_ok());
    assert!(snapshot.items().is_err());
}

#[test]
fn a_required_field_is_missed_once_with_or_without_custom() {
    let declaration = r#"fields: [(on: Block, name: "glow", type: Bool, required: true)]"#;
    for custom in ["", ", custom: ()", ", custom: None"] {
        let snapshot = studio(declaration, &format!(r#"(id: 1, key: "a", name: "A"{custom})"#));
        let messages: Vec<_> = snapshot.issues().iter().map(|issue| issue.message()).collect();
        assert_eq!(messages, ["this block has no `glow`"], "{custom}");
    }
}

#[test]
fn a_required_value_outside_custom_is_one_issue() {
    let declaration = r#"fields: [(on: Block, name: "glow", type: Bool, required: true)]"#;
    for custom in ["", ", custom: ()"] {
        let snapshot = studio(declaration, &format!(r#"(id: 1, key: "a", name: "A", glow: true{custom})"#));
        assert_eq!(rules_broken(&snapshot), ["unknown-field"], "{custom}");
    }
}

#[test]
fn a_default_that_names_a_deprecated_definition_is_warned_of() {
    let declaration = r#"fields: [(on: Item, name: "from", type: Block, default: "a")]"#;
    let snapshot = studio(declaration, r#"(id: 1, key: "a", name: "A", deprecated: true)"#);
    assert_eq!(rules_broken(&snapshot), ["uses-deprecated"]);
    assert!(snapshot.items().is_ok());
}

#[test]
fn a_limit_that_is_open_at_one_end_is_told_so() {
    let snapshot = studio(DECLARATIONS, &BLOCKS.replace("count: 2", "count: 0"));
    assert_eq!(snapshot.issues()[0].message(), "`count` must be 1 or more, not `0`");
}

#[test]
fn a_changed_declaration_is_applied_to_definitions_whose_text_is_unchanged() {
    let before = studio(DECLARATIONS, BLOCKS);
    let mut sources = before.sources.clone();
    put(&mut sources, "workshop.ron", &text_of(&before, "workshop.ron").replace("max: 100", "max: 3"));
    assert_eq!(rules_broken(&Snapshot::new(sources, Some(&before))), ["out-of-range"]);
}

#[test]
fn too_many_fields_are_one_issue() {
    let declaration = |number| format!(r#"(on: Block, name: "field{number}", type: Bool),"#);
    let declarations: String = (0..5000).map(declaration).collect();
    let block = r#"(id: 1, key: "a", name: "A", custom: (field4000: true))"#;
    assert_eq!(rules_broken(&studio(&format!("fields: [{declarations}]"), block)), ["bad-declaration"]);
}
