//! What the generated text says. `tests/csharp` compiles it and runs it.

use std::path::Path;

use proptest::prelude::*;

use super::enums::number_of;
use super::files;
use super::spelling::{constant_name, enum_member, string_literal};
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted, seeded, studio};

fn code_of(snapshot: &Snapshot) -> String {
    let files = files(snapshot, Path::new("")).unwrap();
    files.into_iter().map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect()
}

fn with_sounds(choices: &str) -> String {
    code_of(&studio(&format!(r#"fields: [(on: Block, name: "sound", type: Choice, choices: [{choices}])]"#), ""))
}

#[test]
fn ids_own_fields_and_recipes_are_there() {
    let code = code_of(&STARTER);
    assert!(code.contains("public const ushort MalachiteOre = 10;"));
    assert_eq!(code.matches("public const uint Water = ").count(), 1, "the phases of a substance share a constant");
    assert!(code.contains("public BlockDropsRowData[] drops = { };"));
    assert!(code.contains("public ItemCountData makes = new ItemCountData();"));
}

#[test]
fn a_new_object_has_every_default_and_no_choice_that_nobody_made() {
    let declarations = r#"fields: [
        (on: Block, name: "tags", type: Text, list: true, default: ["common", "dry"]),
        (on: Block, name: "fuel", type: Item, default: "yarn"),
        (on: Block, name: "rarity", type: Choice, choices: ["Legendary"], required: true),
    ]"#;
    let code = code_of(&studio(declarations, ""));
    assert!(code.contains(r#"public string[] tags = { "common", "dry" };"#));
    assert!(code.contains("public uint fuel = 5;"));
    assert!(code.contains(r#"public string rarity = "";"#));
    assert!(code.contains(r#"public string render = "Opaque";"#));
}

#[test]
fn a_change_of_a_name_or_a_value_changes_no_code() {
    assert_eq!(code_of(&planted("blocks.ron", "\"Malachite Ore\"", "\"Green Ore\"")), code_of(&STARTER));
    assert_eq!(code_of(&planted("blocks.ron", "moles: 120", "moles: 121")), code_of(&STARTER));
}

#[test]
fn a_choice_keeps_its_number_when_others_are_put_before_it() {
    let wood = format!("Wood = {},", number_of("Wood"));
    assert!(with_sounds(r#""Wood""#).contains(&wood));
    assert!(with_sounds(r#""Glass", "Stone", "Wood""#).contains(&wood));
}

/// Scenes store these numbers, so no release may change them.
#[test]
fn the_numbers_of_words_are_permanent() {
    assert_eq!(["Opaque", "Pickaxe"].map(number_of), [759_838_351, 96_375_701]);
}

#[test]
fn a_user_s_description_stays_inside_its_comment() {
    let declaration = r#"fields: [(on: Block, name: "glow", type: Real, doc: "a </summary> &\u{2028}b\rc\nd")]"#;
    let code = code_of(&studio(declaration, ""));
    assert!(code.contains("/// a &lt;/summary&gt; &amp; b c\n        /// d"));
}

#[test]
fn awkward_keys_and_words_get_names_that_compile() {
    let constants = ["class", "a_1", "a1", "item_ids", "a__b_"].map(|key| constant_name(key, 7, "ItemIds"));
    assert_eq!(constants, ["Class", "A_1", "A1", "_ItemIds", "A_B_"]);
    assert!(constant_name(&"a".repeat(600), 7, "ItemIds").ends_with("a_7"));

    let members = ["default", "value__", "Камень", "l·l", "𠮷"].map(enum_member);
    assert_eq!(members, ["@default", "_value_5F__5F_", "Камень", "_l_B7_l", "__20BB7_"]);
    assert_eq!(string_literal("é\"\\𠮷"), r#""\u00E9\u0022\u005C\uD842\uDFB7""#);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_two_keys_get_one_constant(one in "[ab][ab1_]{0,3}", other in "[ab][ab1_]{0,3}") {
        prop_assert_eq!(constant_name(&one, 1, "AB") == constant_name(&other, 2, "AB"), one == other);
    }
}
