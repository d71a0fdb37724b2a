//! One fault makes one issue, at the fault, and costs no other definition.

use super::fixture::{STARTER, planted, rules_broken, starter_with};
use crate::Kind;

/// `‸` stands before the character that the one issue must point at. Two sound blocks surround the text.
#[track_caller]
fn assert_fault(marked: &str, rule: &str, words: &str) {
    for separator in ["\n", " "] {
        let text = ["[", r#"Block(id: 901, key: "a", name: "A"),"#, marked, r#"(id: 903, key: "c", name: "C")"#, "]"]
            .join(separator);
        let snapshot = starter_with("blocks/more.ron", &text.replace('‸', ""));
        let [issue] = snapshot.issues() else {
            panic!("{text}\n{:#?}", snapshot.issues().iter().map(ToString::to_string).collect::<Vec<_>>())
        };
        assert_eq!((issue.rule(), issue.place.span.start()), (rule, text.find('‸').unwrap()), "{issue}");
        assert!(format!("{} {}", issue.message(), issue.help().unwrap_or_default()).contains(words), "{issue}");
        assert!(snapshot.block("a").is_ok() && snapshot.block("c").is_ok(), "{text}");
    }
}

#[test]
fn syntax_faults_name_their_cause() {
    assert_fault(r#"Block(id: 902, key: "b", name: ‸"B),"#, "syntax-error", "closing quote");
    assert_fault(r#"Block‸(id: 902, key: "b", name: "B","#, "syntax-error", "never closed");
    assert_fault(r#"Block(id: 902, key: "b", name: "B", allow: ‸["x"),"#, "syntax-error", "never closed");
    assert_fault(r#"Block(id: 902, tool: (kind: Axe)‸), key: "b", name: "B"),"#, "syntax-error", "more of it follows");
    assert_fault(r#"Block(id: 902‸ key: "b", name: "B"),"#, "syntax-error", "comma");
    assert_fault(r#"Block(id: 902, key: "b", name: "B")‸"#, "syntax-error", "comma");
    assert_fault(r#"Block(id: 902, ‸key "b", name: "B"),"#, "syntax-error", "`:`");
    assert_fault(r#"Block(id: 902, key: "b", name: ‸"B”),"#, "typographic-character", "curly");
    assert_fault("Block(id:‸\u{A0}902, key: \"b\", name: \"B\"),", "typographic-character", "no-break");
    assert_fault(r#"‸Item(id: 902, key: "b", name: "B", max_stack: 1),"#, "wrong-type", "items.ron");
}

#[test]
fn field_faults_point_at_the_value_and_suggest() {
    assert_fault(r#"Block(id: 902, key: "b", ‸nmae: "B"),"#, "unknown-field", "did you mean `name`");
    assert_fault(r#"Block(id: 902, key: "b", name: "B", render: ‸Cutot),"#, "wrong-type", "did you mean `Cutout`");
    assert_fault(r#"Block(id: ‸901, key: "b", name: "B"),"#, "duplicate-id", "`b` has id 901, which `a`");
    assert_fault(
        r#"Block(id: 902, key: "b", name: "B", textures: (top: ‸"C:\\a.png")),"#,
        "image-outside-folder",
        "outside",
    );
    assert_fault(
        r#"(id: 902, key: "b", name: "B", composition: [(substance: ‸"Quartz", moles: 1, role: Fixed)]),"#,
        "unknown-reference",
        "`quartz`",
    );
    assert_fault(
        r#"(id: 902, key: "b", name: "B", composition: [(substance: "lime", moles: ‸1,200, role: Fixed)]),"#,
        "decimal-comma",
        "thousands",
    );
}

#[test]
fn a_broken_definition_gives_its_users_no_issue() {
    for (old, new) in [
        ("key: \"quartz\"", "key: \"quartz"),
        ("key: \"quartz\"", "key: \"Quartz\""),
        ("key: \"quartz\"", "key: quartz"),
        ("formula: \"CaCO3\",", "formula: \"CaCO3\", /* "),
        ("formula: \"CaCO3\"", "formula: \"CaCO4\""),
        ("formula: \"CaCO3\",\n        phase: Solid", "formula: \"CaCO3\",\n        phase: Sold"),
        ("molar_mass: 63.546", "molar_mass: 36.546"),
        ("f: -191.7108", "f: -181.7108"),
    ] {
        let snapshot = planted("substances.ron", old, new);
        assert_eq!(snapshot.issues().len(), 1, "{new}: {:#?}", snapshot.issues());
        assert_eq!(snapshot.count(Kind::Substance), STARTER.count(Kind::Substance));
    }
}

#[test]
fn a_merge_conflict_is_one_issue_and_both_sides_count_as_existing() {
    let conflict = "<<<<<<< HEAD\n        id: 11,\n=======\n        id: 29,\n>>>>>>> ores\n";
    let snapshot = planted("blocks.ron", "        id: 11,\n", conflict);
    assert_eq!(rules_broken(&snapshot), ["merge-conflict"]);
    assert!(snapshot.block("galena_ore").is_err() && snapshot.block("malachite_ore").is_ok());
    assert_eq!(snapshot.next_id(Kind::Block), Ok(30));
}

#[test]
fn nesting_stops_at_the_limit() {
    let snapshot = starter_with("blocks/deep.ron", &"[".repeat(100_000));
    assert_eq!(rules_broken(&snapshot), ["over-limit"]);
    assert!(snapshot.issues()[0].message().contains("64"));
}
