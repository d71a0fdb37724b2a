//! Offers to declare what a definition uses and the game does not have yet.

use super::rules::is_field_name;
use crate::core::kinds::tool;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics, Fix, FixAction};
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value_rules::{UNKNOWN_FIELD, WRONG_TYPE};
use crate::core::text::phrase::quoted;
use crate::core::text::tree::Node;
use crate::core::text::word::is_variant_name;

/// `diagnostics` are what the decoder said of the definition `root`.
pub(crate) fn add_offers(root: Node<'_>, schema: &Schema, diagnostics: &mut Diagnostics) {
    let Some(Type::Record(own_fields)) = schema.field(CUSTOM).map(|field| &field.ty) else { return };
    for diagnostic in &mut diagnostics.list {
        if *diagnostic.rule == UNKNOWN_FIELD {
            offer_field(root, own_fields, diagnostic);
        } else if *diagnostic.rule == WRONG_TYPE {
            offer_choice(root, schema, diagnostic);
        }
    }
}

fn offer_field(root: Node<'_>, own_fields: &Schema, diagnostic: &mut Diagnostic) {
    if !diagnostic.path.is_root() && !diagnostic.path.is(CUSTOM) {
        return;
    }
    let Some(record) = diagnostic.path.find(root) else { return };
    let mut fields = record.without_some().children();
    let Some(name) = fields.find(|field| field.label_span() == diagnostic.span).and_then(Node::label) else { return };
    if own_fields.field(name).is_some() {
        diagnostic.help("it is one of the game's own fields, which stand under `custom`");
        diagnostic.fixes = vec![Fix::guess("Move it under `custom`", FixAction::Declare(name.into()))];
    } else if is_field_name(name) {
        let is_no_slip = diagnostic.fixes.is_empty();
        if is_no_slip && diagnostic.path.is_root() {
            let built_in = diagnostic.help.take().unwrap_or_default();
            diagnostic.help(format!("{built_in}; declare others in `workshop.ron`, and write them under `custom`"));
        }
        diagnostic.fix(Fix::guess("Declare it", FixAction::Declare(name.into())));
    }
}

fn offer_choice(root: Node<'_>, schema: &Schema, diagnostic: &mut Diagnostic) {
    let path = &diagnostic.path;
    let Some(word) = path.find(root).and_then(|node| node.without_some().word()) else { return };
    if !is_variant_name(word) || !matches!(schema.type_at(path), Some(Type::Variant(_))) {
        return;
    }
    let title = if *path == tool::kind_path() {
        format!("Declare {} as a kind of tool", quoted(word))
    } else if path.starts_with(&FieldPath::of(CUSTOM)) {
        format!("Add {} to the choices", quoted(word))
    } else {
        return;
    };
    diagnostic.fix(Fix::guess(&title, FixAction::AddChoice(word.into())));
}
