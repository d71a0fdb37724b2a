use super::Typing;
use crate::core::assist::completion::completions;
use crate::core::assist::matching::MOST_OFFERED;
use crate::core::assist::template::Layout;
use crate::core::edit::splicing::spliced;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::span::Splice;
use crate::tests::fixture::{STARTER, put, rules_broken, starter_with};

const BLOCKS: &str = "blocks/more.ron";

impl Typing {
    fn labels(&self) -> Vec<String> {
        let found = completions(&self.snapshot, self.path, self.offset, Layout::Spread);
        found.into_iter().flat_map(|found| found.offers).map(|offer| offer.label).collect()
    }

    #[track_caller]
    fn accepting(&self, label: &str) -> String {
        let found = completions(&self.snapshot, self.path, self.offset, Layout::Spread).unwrap();
        let offer = found.offers.into_iter().find(|offer| offer.label == label).expect(label);
        let mut splices = Vec::from_iter(found.missing_comma);
        splices.push(Splice::new(found.replaces, offer.template.to_plain()));
        spliced(self.text(), &splices).unwrap().text
    }
}

fn in_block(fields: &str) -> Typing {
    Typing::new(BLOCKS, &format!("[Block({fields})]"))
}

#[track_caller]
fn assert_completes(fields: &str, label: &str, expected: &str) {
    assert_eq!(in_block(fields).accepting(label), format!("[Block({expected})]"));
}

#[test]
fn the_fields_that_are_not_written_are_offered_with_the_required_first() {
    let labels = in_block("id: 900, ‸ solid: true").labels();
    assert_eq!(labels[..3], ["key", "name", "render"]);
    assert!(!labels.contains(&"solid".to_owned()));
    assert_eq!(in_block("tool: (‸)").labels(), ["kind", "tier"]);
    assert!(in_block("custom: (ha‸)").labels().contains(&"hardness".to_owned()));
    assert!(
        Typing::new("workshop.ron", "#![enable(implicit_some)]\n(gra‸)").labels().contains(&"grade_field".to_owned())
    );
}

#[test]
fn a_field_comes_with_the_shape_of_its_value_and_its_comma() {
    assert_completes("na‸", "name", r#"name: """#);
    assert_completes("na‸\n id: 1", "name", "name: \"\",\n id: 1");
    assert_completes("to‸, id: 1", "tool", "tool: (kind: ), id: 1");
    assert_completes("na‸e: \"A\"", "name", "name: \"A\"");
    assert_completes(
        "comp‸\n",
        "composition",
        "composition: [\n    (substance: \"\", moles: 100, role: PrimaryOre),\n],\n",
    );
}

#[test]
fn a_key_is_completed_whatever_there_is_of_its_string() {
    for written in ["\"silv‸\"", "\"si‸x\"", "\"silv‸", "\"‸", "silv‸", "‸"] {
        let row = |substance: &str| format!("composition: [(substance: {substance}, moles: 1), (substance: \"tin\")]");
        assert_completes(&row(written), "silver", &row("\"silver\""));
    }
    assert_completes("composition: [\n(substance: \"si‸\n]", "silver", "composition: [\n(substance: \"silver\"\n]");
    assert!(Typing::new("workshop.ron", "(progression: (ambient: [\"ox‸]))").labels().contains(&"oxygen".to_owned()));
}

#[test]
fn what_stands_around_the_cursor_is_kept_and_gets_its_comma() {
    assert_completes("‸tool: (kind: Axe)", "name", "name: \"\", tool: (kind: Axe)");
    assert_completes("id: 1, na‸tool: (kind: Axe)", "name", "id: 1, name: \"\", tool: (kind: Axe)");
    assert_completes("id: 1 ‸", "solid", "id: 1, solid: ");
    assert_completes("allow: [\"a\" ‸]", "unreachable", "allow: [\"a\", \"unreachable\"]");
    assert_completes("allow: [\"‸notes: \"A\"", "unreachable", "allow: [\"unreachable\"notes: \"A\"");
}

#[test]
fn a_row_is_offered_the_phases_that_its_substance_has() {
    assert_eq!(in_block("composition: [(phase: ‸, substance: \"malachite\")]").labels(), ["Solid"]);
    assert_eq!(in_block("composition: [(substance: \"water\", phase: G‸)]").labels(), ["Liquid", "Gas"]);
    assert_eq!(in_block("composition: [(substance: \"nothing\", phase: ‸)]").labels().len(), 4);
}

#[test]
fn variants_images_rules_and_numbers_are_offered() {
    assert_completes("render:‸", "Cutout", "render: Cutout");
    assert_completes("solid: t‸", "true", "solid: true");
    assert_completes(
        "textures: (all: \"textures/sto‸\")",
        "textures/stone.png",
        "textures: (all: \"textures/stone.png\")",
    );
    assert_completes("allow: [‸]", "dead-end-ore", "allow: [\"dead-end-ore\"]");
    assert!(!in_block("allow: [\"‸\"]").labels().contains(&"duplicate-id".to_owned()));
    let tin = STARTER.phases("tin").unwrap()[0].id().0.to_string();
    assert_eq!(Typing::new("substances/more.ron", "[(id: ‸, key: \"tin\")]").labels(), [tin]);
    assert_eq!(in_block("id: ‸").labels(), [STARTER.next_id(Kind::Block).unwrap().to_string()]);
    assert_eq!(Typing::new("substances/more.ron", "[(formula: \"C2\", molar_mass: ‸)]").labels(), ["24.022"]);
}

#[test]
fn an_option_is_written_as_its_file_writes_it() {
    let typing =
        |fields: &str| Typing::new("items/more.ron", &format!("[(places: Some(\"sand\")),\n(id: 1, {fields})]"));
    assert!(typing("places: ‸").accepting("dirt").ends_with("places: Some(\"dirt\"))]"));
    assert!(typing("places: Some(‸)").accepting("dirt").ends_with("places: Some(\"dirt\"))]"));
    assert!(typing("places: Some(\"d‸\")").accepting("dirt").ends_with("places: Some(\"dirt\"))]"));
    assert!(typing("pla‸").accepting("places").ends_with("places: Some(\"\"))]"));
}

#[test]
fn a_new_definition_has_the_next_free_id_and_the_manner_of_its_neighbour() {
    let id = STARTER.next_id(Kind::Block).unwrap();
    let after = |earlier: &str| Typing::new(BLOCKS, &format!("[\n{earlier}\nBl‸\n]")).accepting("Block");
    assert_eq!(after("(id: 900)"), format!("[\n(id: 900),\n(id: {id}, key: \"\", name: \"\"),\n]"));
    assert_eq!(
        after("Block(\nid: 900),"),
        format!("[\nBlock(\nid: 900),\nBlock(\n    id: {id},\n    key: \"\",\n    name: \"\",\n),\n]")
    );
}

#[test]
fn a_new_definition_of_any_kind_parses_even_in_a_blank_file() {
    let paths =
        ["blocks/a.ron", "items/a.ron", "substances/a.ron", "reactions/a.ron", "recipes/a.ron", "scenarios/a.ron"];
    for (kind, path) in Kind::AS_LISTED.into_iter().zip(paths) {
        for marked in ["‸", "B‸", "#![enable(implicit_some)]\nB‸", "[‸]"] {
            let filled =
                Typing::new(path, marked).accepting(&kind.struct_name()).replace(": ,", ": 1,").replace(": )", ": 1)");
            assert!(!filled.contains("id: 1,"), "{filled}");
            let rules = rules_broken(&starter_with(path, &filled));
            assert!(!rules.contains(&"syntax-error") && !rules.contains(&"missing-field"), "{filled}\n{rules:?}");
        }
    }
}

#[test]
fn nothing_is_offered_in_a_comment_in_prose_or_outside_the_list() {
    for marked in ["[Block(// na‸\n)]", "[/* ‸ */]", "[Block(name: \"‸\")]", "‸ []", "[] ‸", "[Block(nmae: \"‸\")]"]
    {
        assert_eq!(Typing::new(BLOCKS, marked).labels(), [""; 0], "{marked}");
    }
}

#[test]
fn of_very_many_keys_those_that_fit_are_offered() {
    let many: String = (1000..2000).map(|id| format!("(id: {id}, key: \"rock_{id}\", name: \"R\"),\n")).collect();
    let with_many = starter_with(BLOCKS, &format!("[{many}]"));
    let offers_for = |typed: &str| {
        let before_cursor = format!("[(places: \"{typed}");
        let mut sources = with_many.sources.clone();
        put(&mut sources, "items/more.ron", &format!("{before_cursor}\")]"));
        let snapshot = Snapshot::unchecked(sources, Some(&with_many));
        completions(&snapshot, "items/more.ron", before_cursor.len(), Layout::Spread).unwrap()
    };
    let all = offers_for("rock");
    assert!(all.are_partial);
    assert_eq!(all.offers.len(), MOST_OFFERED);
    assert_eq!(offers_for("1999").offers[0].label, "rock_1999");
}
