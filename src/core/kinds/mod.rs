//! One file for each kind: its fields, its typed definition, the rules that need nothing else, and its bake.
//!
//! The matches below tie each kind to its file. Rules that look at other definitions are in `check`.

pub(crate) mod assays;
pub(crate) mod baking;
pub(crate) mod block;
pub(crate) mod grade_field;
pub(crate) mod heat;
pub(crate) mod item;
pub(crate) mod occurs;
pub(crate) mod own;
pub(crate) mod progression;
pub(crate) mod reaction;
pub(crate) mod recipe;
pub(crate) mod rows;
pub(crate) mod scenario;
pub(crate) mod settings;
pub(crate) mod shomate;
pub(crate) mod substance;
mod textures;
pub(crate) mod tool;
#[cfg(feature = "authoring")]
pub(crate) mod tuning;

use std::sync::Arc;

use self::block::BlockDef;
use self::item::ItemDef;
use self::reaction::ReactionDef;
use self::recipe::RecipeDef;
use self::substance::SubstanceDef;
use crate::core::schema::common::{ID, PHASE};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind;
use crate::core::schema::rule::RuleInfo;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;

/// What the bake and the rules across entries need of a definition. In it, `None` in place of a required value
/// stands for a fault that has been reported.
#[derive(Debug, Clone)]
pub(crate) enum Body {
    /// Text that does not parse. It still counts as existing.
    Broken,
    Block(BlockDef),
    Item(ItemDef),
    Substance(SubstanceDef),
    Reaction(ReactionDef),
    Recipe(RecipeDef),
    /// A scenario is read when it runs.
    Scenario,
}

impl Body {
    /// Reads a decoded definition, and applies the rules of its kind.
    pub fn read(kind: Kind, value: &Value, diagnostics: &mut Diagnostics) -> Self {
        match kind {
            Kind::Block => Self::Block(block::read(value, diagnostics)),
            Kind::Item => Self::Item(item::read(value, diagnostics)),
            Kind::Substance => Self::Substance(substance::read(value, diagnostics)),
            Kind::Reaction => Self::Reaction(reaction::read(value, diagnostics)),
            Kind::Recipe => Self::Recipe(recipe::read(value, diagnostics)),
            Kind::Scenario => {
                scenario::check(value, diagnostics);
                Self::Scenario
            }
        }
    }
}

/// The built-in fields of a kind. A snapshot and a definition have the schema with the studio's own fields in it.
pub(crate) fn schema_of(kind: Kind) -> &'static Arc<Schema> {
    match kind {
        Kind::Block => &block::SCHEMA,
        Kind::Item => &item::SCHEMA,
        Kind::Substance => &substance::SCHEMA,
        Kind::Reaction => &reaction::SCHEMA,
        Kind::Recipe => &recipe::SCHEMA,
        Kind::Scenario => &scenario::SCHEMA,
    }
}

/// The rules that stand in a kind's own files.
pub(crate) fn rules_of(kind: Kind) -> Vec<&'static RuleInfo> {
    match kind {
        Kind::Block => block::RULES.to_vec(),
        Kind::Item => item::RULES.to_vec(),
        Kind::Substance => [substance::RULES, shomate::RULES].concat(),
        Kind::Reaction => reaction::RULES.to_vec(),
        Kind::Recipe => recipe::RULES.to_vec(),
        Kind::Scenario => scenario::RULES.to_vec(),
    }
}

/// Of the ways to write a definition that mean the same, takes the shortest. Defaults are the schema's concern.
#[cfg(feature = "authoring")]
pub(crate) fn simplify(kind: Kind, definition: &mut Value) {
    match kind {
        Kind::Block => block::simplify(definition),
        Kind::Reaction => reaction::simplify(definition),
        Kind::Item | Kind::Substance | Kind::Recipe | Kind::Scenario => {}
    }
}

/// The highest id of a kind, or 0 if it has no ids.
pub(crate) fn max_id(kind: Kind) -> u32 {
    match schema_of(kind).field(ID).map(|field| &field.ty) {
        Some(Type::Whole(range)) => range.max as u32,
        _ => 0,
    }
}

/// Whether several definitions of a kind may share an id and a key, as solid and liquid copper do.
pub(crate) fn has_phases(kind: Kind) -> bool {
    schema_of(kind).field(PHASE).is_some()
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use super::*;
    use crate::core::schema::common;
    use crate::core::schema::field::Field;

    fn all_fields(schema: &Schema) -> Vec<&Field> {
        let inner = schema.fields.iter().filter_map(|field| field.ty.inner_schema());
        schema.fields.iter().chain(inner.flat_map(|inner| all_fields(inner))).collect()
    }

    #[test]
    fn every_field_has_a_sentence_of_help() {
        for schema in Kind::ALL.map(schema_of).into_iter().chain([&*settings::SCHEMA]) {
            for field in all_fields(schema) {
                let is_sentence = field.help.starts_with(char::is_uppercase) && field.help.ends_with('.');
                assert!(is_sentence, "{} in {}", field.name, schema.name);
            }
        }
    }

    /// The window lists, renames and deprecates the definitions of any kind.
    #[test]
    fn every_kind_has_the_common_fields() {
        for kind in Kind::ALL {
            for field in [common::key(), common::name(), common::deprecated(), common::notes(), common::allow()] {
                assert!(schema_of(kind).field(&field.name).is_some(), "a {kind} needs `common::{}()`", field.name);
            }
        }
    }

    /// Merges and diffs tell rows apart by those fields, and never by their position.
    #[test]
    fn the_rows_of_every_table_have_an_identifying_field() {
        for schema in Kind::ALL.map(schema_of) {
            for row in all_fields(schema).into_iter().filter_map(|field| field.ty.row_schema()) {
                let is_identified = row.fields.iter().any(|field| field.is_identifying);
                assert!(
                    is_identified || row.first_step_number.is_some(),
                    "a field of {} needs `.identifying()`",
                    row.name
                );
            }
        }
    }

    #[test]
    fn the_kinds_that_go_to_the_game_are_those_with_ids() {
        let with_ids: Vec<_> = Kind::ALL.into_iter().filter(|&kind| max_id(kind) > 0).collect();
        assert_eq!(with_ids, Kind::WITH_IDS);
        for kind in with_ids {
            assert!(schema_of(kind).field(common::CUSTOM).is_some(), "a {kind} needs `common::custom`");
        }
    }
}
