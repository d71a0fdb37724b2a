//! Every spelling that ron reads, against ron itself.

use proptest::prelude::*;
use proptest::sample::select;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::folder_of;
use crate::core::check::references::UNKNOWN_REFERENCE;
use crate::core::query::read::value_at;
use crate::core::schema::common::{NAME, PHASE};
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value_rules::{SYNTAX_ERROR, WRONG_TYPE};
use crate::tests::fixture::{rules_broken, seeded};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename = "Scenario")]
struct RonScenario {
    key: String,
    name: String,
    blocks: Vec<RonMined>,
    at: f64,
    expect: Vec<RonExpectation>,
    notes: Option<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename = "Mined")]
struct RonMined {
    block: String,
    grade: f64,
    count: u8,
}

#[derive(Debug, PartialEq, Deserialize)]
struct RonExpectation {
    substance: String,
    phase: Option<RonPhase>,
    at_least_kg: Option<f64>,
}

#[derive(Debug, PartialEq, Deserialize)]
enum RonPhase {
    Liquid,
}

fn one_of(spellings: &'static [&'static str]) -> impl Strategy<Value = String> + Clone {
    select(spellings).prop_map(str::to_owned)
}

fn trivia() -> impl Strategy<Value = String> {
    one_of(&[
        "",
        "",
        " ",
        "\n",
        "\r\n\t",
        "\u{B}\u{C}",
        "\u{85}",
        "\u{200E}",
        "\u{2028}",
        "/* ] /* \" */ ) */",
        "// ]\"\n",
    ])
}

/// `template` with trivia at each `~`, and with or without `r#` at each `@`.
fn spelled(template: String) -> impl Strategy<Value = String> {
    let mut pieces = Vec::new();
    for piece in template.split_inclusive(['~', '@']) {
        pieces.push(Just(piece.trim_end_matches(['~', '@']).to_owned()).boxed());
        if piece.ends_with('~') {
            pieces.push(trivia().boxed());
        } else if piece.ends_with('@') {
            pieces.push(one_of(&["", "r#"]).boxed());
        }
    }
    pieces.prop_map(|pieces| pieces.concat())
}

fn attributes() -> impl Strategy<Value = String> {
    let attribute = one_of(&[
        "#~!~[~enable~(~@implicit_some~,~unwrap_newtypes~,~)~]~",
        "#~!~[~type~=~\"Vec<[Block; 2]>\"~]~",
        "#~!~[~schema~=~r#\"./\"a\"].ron\"#~]~",
    ]);
    prop::collection::vec(attribute, 0..3).prop_map(|attributes| attributes.concat())
}

fn string() -> impl Strategy<Value = String> {
    let piece = one_of(&[
        "a",
        " ",
        "é孔“",
        "\n",
        "),(id: 1, key: ",
        "Scenario(key: ",
        "// /*",
        r#"\"\'\\\n\r\t\0"#,
        r"\x41",
        r"\xc3\xA9",
        r"\xe5\xad\x94",
        r"\xf0\x9f\x92\x8e",
        r"\u{e9}\u{01F48E}",
        "\\\n   ",
        "\\\r\n\t\n",
    ]);
    let content = prop::collection::vec(piece, 0..5).prop_map(|pieces| pieces.concat());
    prop_oneof![
        3 => content.clone().prop_map(|content| format!("\"{content}\"")),
        1 => content.prop_map(|content| format!("r##\"{content}\"#\"##")),
    ]
}

fn whole_number() -> impl Strategy<Value = String> {
    one_of(&[
        "7", "+7", "007", "1_0_", "0x1F", "0o17", "0b1_01", "7u8", "0xffu8", "b'a'", "b','", "b'''", r"b'\xff'",
        r"b'\n'",
    ])
}

fn real_number() -> impl Strategy<Value = String> {
    one_of(&[
        "5",
        "+5.",
        ".5",
        "1_0.2_5",
        "5e2",
        "5.E+2",
        "5e-_1_",
        "5f64",
        "2.5e1f64",
        "1_000_000_000_000_000_000_000_000_000_000_000_000_000_000",
    ])
}

fn scenario_file() -> impl Strategy<Value = String> {
    let parts = (attributes(), one_of(&["", "@Scenario"]), whole_number(), real_number(), string());
    let template = parts.prop_map(|(attributes, name, count, at, notes)| {
        let blocks = format!("@blocks~:~[~@Mined~(~block:\"b\"~,~grade:1,@count~:~{count}~)~]");
        let expect = "expect:[(substance:\"s\",phase:Some~(~@Liquid~,~),at_least_kg:Some(1))]";
        let fields = format!("@key~:\"a\",~name:r\"A\"~,{blocks},at:~{at}~,{expect},notes:Some(~{notes}~)");
        format!("~{attributes}[~{name}~(~{fields}~)~,~]~")
    });
    template.prop_flat_map(spelled)
}

/// Values that `max_stack` does not take.
fn other_value() -> impl Strategy<Value = String> {
    let scalar = one_of(&[
        "'a'",
        "'\"'",
        "'''",
        "')'",
        "'孔'",
        r"'\''",
        r"'\\'",
        r"'\x41'",
        r"'\u{1F48E}'",
        r#"b"\xff\"\u{e9}""#,
        "b\"a\\\n b\"",
        "br\"\\\"",
        "br#\"\")\"#",
        "1..5",
        "-1.5..=2e3",
        "1..",
        "..5",
        "..=5",
        "..",
        "b'a'..=b','",
        "inf..NaN",
        "-inff32",
        "0.5",
        "true",
        "()",
        "r#a.b+c-d",
        "r#0",
        "e\u{301}·℘",
        "_",
        "@Item",
    ]);
    let leaf = prop_oneof![4 => scalar, 1 => string()];
    leaf.prop_recursive(3, 12, 2, |inner| {
        (0..7, inner.clone(), inner).prop_map(|(form, a, b)| match form {
            0 => format!("[~{a}~,~{b}~]"),
            1 => format!("{{~{a}~:~{b}~,~1:2,3:4}}"),
            2 => format!("(~{a}~,~{b}~,~)"),
            3 => format!("@Item~(~@id~:~{a}~,key:{b})"),
            4 => format!("(~r#x.y~:~{a}~,~é:{b})"),
            5 => format!("@Item({a})"),
            _ => format!("Some~(~{a}~)"),
        })
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_spelling_of_a_value_reads_as_it_does_in_ron(text in scenario_file()) {
        let by_ron: Vec<RonScenario> = ron::from_str(&text).unwrap();
        let snapshot = folder_of("scenarios.ron", &text);
        prop_assert_eq!(rules_broken(&snapshot), [UNKNOWN_REFERENCE.name; 2]);
        let value = snapshot.definitions(Kind::Scenario).get(0).value();
        prop_assert_eq!(value.get(NAME).to_plain(), by_ron[0].name.clone());
        prop_assert_eq!(value.get("at").as_real(), Some(by_ron[0].at));
        prop_assert_eq!(value.get("blocks").rows()[0].get("count").as_whole(), Some(by_ron[0].blocks[0].count));
        prop_assert_eq!(value.get("expect").rows()[0].get(PHASE).to_plain(), "Liquid");
        prop_assert_eq!(Some(value.get("notes").to_plain()), by_ron[0].notes.clone());

        let paths = [FieldPath::of("at"), FieldPath::cell("blocks", 0, "count"), FieldPath::cell("expect", 0, PHASE)];
        for path in paths.iter().chain([&FieldPath::of("notes"), &FieldPath::of("pressure")]) {
            prop_assert_eq!(&value_at(snapshot.definitions(Kind::Scenario).get(0), path), value.at(path));
        }
    }

    #[test]
    fn a_value_of_another_type_is_one_issue_with_no_fix(value in other_value().prop_flat_map(spelled)) {
        let faulty = format!(r#"Item(id: 1, key: "a", max_stack: {value}, name: "A")"#);
        let sound = r#"(id: 2, key: "b", name: "B", max_stack: 1)"#;
        let text = format!("[{faulty}, {sound}]");
        prop_assume!(ron::from_str::<IgnoredAny>(&text).is_ok());
        let snapshot = folder_of("items.ron", &text);
        prop_assert_eq!(rules_broken(&snapshot), [WRONG_TYPE.name]);
        prop_assert_eq!(snapshot.issues()[0].safe_fix(), None);
        prop_assert_eq!(snapshot.count(Kind::Item), 2);
    }

    #[test]
    fn no_ron_is_a_syntax_error_wherever_it_stands(value in other_value().prop_flat_map(spelled)) {
        prop_assume!(ron::from_str::<IgnoredAny>(&value).is_ok());
        let among_items = format!("[(id: 1, key: \"a\", name: \"A\", max_stack: 1), {value}, {value}]");
        assert_no_syntax_error("items.ron", &among_items);
        assert_no_syntax_error("items.ron", &value);
        assert_no_syntax_error("workshop.ron", &value);
    }
}

#[track_caller]
fn assert_no_syntax_error(path: &str, text: &str) {
    let snapshot = folder_of(path, text);
    assert!(!rules_broken(&snapshot).contains(&SYNTAX_ERROR.name), "{text}: {:?}", snapshot.issues());
}

#[test]
fn bytes_that_are_no_character_are_a_stray_backslash() {
    for notes in [r"\xc3", r"\xc3a", r"\xff", r"\x", r"\xé", "\\\r"] {
        let snapshot = folder_of("blocks.ron", &format!("[(id: 1, key: \"a\", name: \"A\", notes: \"{notes}\")]"));
        assert_eq!(rules_broken(&snapshot), [SYNTAX_ERROR.name], "{notes}");
    }
}

#[test]
fn attributes_that_only_format_1_takes_still_read() {
    for attribute in ["#![studio(a, b)]", "#![enable(implicit_some]", "#![it's \"odd]", "#![a\nb]"] {
        let snapshot = folder_of("blocks.ron", &format!("{attribute}\n[(id: 1, key: \"a\", name: \"A\")]"));
        assert_eq!(snapshot.issues(), [], "{attribute}");
        assert_eq!(snapshot.count(Kind::Block), 1);
    }
}
