//! One fault makes one issue, at the fault, and costs no other definition.

mod after_edits;
mod twins;

use super::duplicates::DUPLICATE_ID;
use super::references::UNKNOWN_REFERENCE;
use crate::core::schema::kind::Kind;
use crate::core::schema::rule::RuleInfo;
use crate::core::schema::text_rules::IMAGE_OUTSIDE_FOLDER;
use crate::core::schema::value_rules::{
    DECIMAL_COMMA, MERGE_CONFLICT, OVER_LIMIT, SYNTAX_ERROR, TYPOGRAPHIC_CHARACTER, UNKNOWN_FIELD, WRONG_TYPE,
};
use crate::tests::fixture::{STARTER, planted, rules_broken, starter_with};

const BLOCK_BEFORE: &str = r#"Block(id: 901, key: "a", name: "A"),"#;
const BLOCK_AFTER: &str = r#"(id: 903, key: "c", name: "C")"#;

/// `‸` stands before the character that the one issue must point at. Two sound blocks surround the text.
#[track_caller]
fn assert_fault(marked: &str, rule: &RuleInfo, words: &str) {
    for separator in ["\n", " "] {
        let text = ["[", BLOCK_BEFORE, marked, BLOCK_AFTER, "]"].join(separator);
        let snapshot = starter_with("blocks/more.ron", &text.replace('‸', ""));
        let issue_lines: Vec<_> = snapshot.issues().iter().map(ToString::to_string).collect();
        let [issue] = snapshot.issues() else { panic!("{text}\n{issue_lines:#?}") };
        assert!(issue.rule_info() == rule, "{issue}");
        assert_eq!(issue.place.span.start(), text.find('‸').unwrap(), "{issue}");
        let wording = format!("{} {}", issue.message(), issue.help().unwrap_or_default());
        assert!(wording.contains(words), "{issue}");
        assert!(snapshot.block("a").is_ok(), "{text}");
        assert!(snapshot.block("c").is_ok(), "{text}");
    }
}

#[test]
fn syntax_faults_name_their_cause() {
    assert_fault(r#"Block(id: 902, key: "b", name: ‸"B),"#, &SYNTAX_ERROR, "closing quote");
    assert_fault(r#"Block‸(id: 902, key: "b", name: "B","#, &SYNTAX_ERROR, "never closed");
    assert_fault(r#"Block(id: 902, key: "b", name: "B", allow: ‸["x"),"#, &SYNTAX_ERROR, "never closed");
    assert_fault(r#"Block(id: 902, tool: (kind: Axe)‸), key: "b", name: "B"),"#, &SYNTAX_ERROR, "more of it follows");
    assert_fault(r#"Block(id: 902‸ key: "b", name: "B"),"#, &SYNTAX_ERROR, "comma");
    assert_fault(r#"Block(id: 902, key: "b", name: "B")‸"#, &SYNTAX_ERROR, "comma");
    assert_fault(r#"Block(id: 902, ‸key "b", name: "B"),"#, &SYNTAX_ERROR, "`:`");
    assert_fault(r#"Block(id: 902, key: "b", name: ‸"B”),"#, &TYPOGRAPHIC_CHARACTER, "curly");
    assert_fault("Block(id:‸\u{A0}902, key: \"b\", name: \"B\"),", &TYPOGRAPHIC_CHARACTER, "no-break");
    assert_fault(r#"‸Item(id: 902, key: "b", name: "B", max_stack: 1),"#, &WRONG_TYPE, "items.ron");
}

#[test]
fn field_faults_point_at_the_value_and_suggest() {
    assert_fault(r#"Block(id: 902, key: "b", ‸nmae: "B"),"#, &UNKNOWN_FIELD, "did you mean `name`");
    assert_fault(r#"Block(id: 902, key: "b", name: "B", render: ‸Cutot),"#, &WRONG_TYPE, "did you mean `Cutout`");
    assert_fault(r#"Block(id: ‸901, key: "b", name: "B"),"#, &DUPLICATE_ID, "`b` has id 901, which `a`");
    assert_fault(
        r#"Block(id: 902, key: "b", name: "B", textures: (top: ‸"C:\\a.png")),"#,
        &IMAGE_OUTSIDE_FOLDER,
        "outside",
    );
    assert_fault(
        r#"(id: 902, key: "b", name: "B", composition: [(substance: ‸"Quartz", moles: 1, role: Fixed)]),"#,
        &UNKNOWN_REFERENCE,
        "`quartz`",
    );
    assert_fault(
        r#"(id: 902, key: "b", name: "B", composition: [(substance: "lime", moles: ‸1,200, role: Fixed)]),"#,
        &DECIMAL_COMMA,
        "thousands",
    );
}

#[track_caller]
fn assert_users_have_no_issue(old: &str, new: &str) {
    let snapshot = planted("substances.ron", old, new);
    assert_eq!(snapshot.issues().len(), 1, "{new}: {:#?}", snapshot.issues());
    assert_eq!(snapshot.count(Kind::Substance), STARTER.count(Kind::Substance));
}

#[test]
fn a_broken_definition_gives_its_users_no_issue() {
    assert_users_have_no_issue("key: \"quartz\"", "key: \"quartz");
    assert_users_have_no_issue("key: \"quartz\"", "key: \"Quartz\"");
    assert_users_have_no_issue("key: \"quartz\"", "key: quartz");
    assert_users_have_no_issue("formula: \"CaCO3\",", "formula: \"CaCO3\", /* ");
    assert_users_have_no_issue("formula: \"CaCO3\"", "formula: \"CaCO4\"");
    assert_users_have_no_issue("formula: \"CaCO3\",\n        phase: Solid", "formula: \"CaCO3\",\n        phase: Sold");
    assert_users_have_no_issue("molar_mass: 63.546", "molar_mass: 36.546");
    assert_users_have_no_issue("f: -191.7108", "f: -181.7108");
}

#[test]
fn a_merge_conflict_is_one_issue_and_both_sides_count_as_existing() {
    let conflict = "<<<<<<< HEAD\n        id: 11,\n=======\n        id: 33,\n>>>>>>> ores\n";
    let snapshot = planted("blocks.ron", "        id: 11,\n", conflict);
    assert_eq!(rules_broken(&snapshot), [MERGE_CONFLICT.name]);
    assert!(snapshot.block("galena_ore").is_err());
    assert!(snapshot.block("malachite_ore").is_ok());
    assert_eq!(snapshot.next_id(Kind::Block), Ok(34));
}

#[test]
fn nesting_stops_at_the_limit() {
    let snapshot = starter_with("blocks/deep.ron", &"[".repeat(100_000));
    assert_eq!(rules_broken(&snapshot), [OVER_LIMIT.name]);
    assert!(snapshot.issues()[0].message().contains("64"));
}
