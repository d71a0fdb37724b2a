//! A skimmed value is the one that the decoder gives. `index/tests/grammar.rs` holds that for every spelling.

use crate::core::index::definition::Definition;
use crate::core::query::read::value_at;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::tests::fixture::{STARTER, starter_with};

#[track_caller]
fn assert_skims_as_it_decodes(definition: Definition<'_>, value: &Value, path: &FieldPath) {
    assert_eq!(value_at(definition, path), *value, "{path} of {}", definition.text());
    for name in value.schema().iter().flat_map(|schema| schema.names()) {
        assert_skims_as_it_decodes(definition, value.get(name), &path.join(name));
    }
    for (index, row) in value.rows().iter().enumerate() {
        assert_skims_as_it_decodes(definition, row, &path.at_row(index));
    }
}

#[test]
fn every_value_of_every_definition_is_skimmed_as_it_is_decoded() {
    let odd_blocks = r##"#![enable(unwrap_variant_newtypes)] [
        (notes: "a \"), tool: (", id: 900, key: "a", name: r"A\", tool: Some(kind: Axe), textures: None, composition: []),
        Block ( r#id : 901 , /* tool: ( */ key: "b", name: "B", // ]
            textures: Some(), allow: Some(["ore-without-gangue",]), tool: Some(Tool(kind: hoe, tier: b',')), ),
        (id: 902, key: "c", nmae: "C", solid: "false", tool: (kind: Saw)),
        (id: 903, key: "d" ?),
    ]"##;
    let snapshot = starter_with("blocks/odd.ron", odd_blocks);
    assert_eq!(snapshot.count(Kind::Block), STARTER.count(Kind::Block) + 4);
    for definition in Kind::ALL.into_iter().flat_map(|kind| snapshot.definitions(kind).iter()) {
        assert_skims_as_it_decodes(definition, &definition.value(), &FieldPath::root());
    }
}
