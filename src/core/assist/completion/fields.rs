//! The fields that a record does not have yet.

use std::sync::Arc;

use super::offer::{Completions, Cursor, Offer, OfferKind};
use super::values::has_offers;
use crate::core::assist::template::{Layout, Template, needs_a_value};
use crate::core::edit::templates::new_row;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Schema;
use crate::core::schema::value::Value;
use crate::core::text::loose::{Brackets, Form, LooseValue};
use crate::core::text::span::Span;
use crate::core::words::heading;

pub(super) fn offers(
    cursor: &Cursor<'_>,
    schema: &Arc<Schema>,
    record: &Brackets,
    path: &FieldPath,
) -> Option<Completions> {
    let text = cursor.passage.text;
    let label_at_cursor = |item: &LooseValue| item.label.filter(|label| label.touches(cursor.offset));
    let others = record.items.iter().filter(|item| label_at_cursor(item).is_none());
    let written: Vec<_> = others.filter_map(|item| item.label_in(text)).collect();
    let mut unwritten: Vec<_> = schema.fields.iter().filter(|field| !written.contains(&&*field.name)).collect();
    unwritten.sort_by_key(|field| !needs_a_value(field));

    // A name that has its colon keeps its value.
    if let Some(label) = record.items.iter().find_map(label_at_cursor) {
        let offers = unwritten.into_iter().map(|field| offer(field, Template::of_text(&*field.name)));
        return Some(Completions::new(label, offers.collect()));
    }
    let word = word_at(cursor, record)?;
    let starts = new_row(schema, &[]);
    let layout = if record.inside.of(text).contains('\n') { cursor.layout } else { Layout::OneLine };
    let mut offers = Vec::new();
    for field in unwritten {
        let leads_to_offers = has_offers(field);
        let start = if leads_to_offers { &Value::Absent } else { starts.get(&field.name) };
        let mut writer = cursor.writer(layout);
        writer.field(field, path, start);
        writer.template.push(cursor.comma_after(word.end()));
        offers.push(Offer { leads_to_offers, ..offer(field, writer.template) });
    }
    Completions::new(word, offers).among(cursor, &record.items)
}

/// The name that is being typed, which may be empty. `None` where no field can start.
fn word_at(cursor: &Cursor<'_>, record: &Brackets) -> Option<Span> {
    let start_of = |item: &LooseValue| item.label.unwrap_or(item.span).start();
    let Some(item) = record.items.iter().find(|item| (start_of(item)..=item.span.end()).contains(&cursor.offset))
    else {
        return Some(Span::empty(cursor.offset));
    };
    let is_bare_word = item.label.is_none() && matches!(item.form, Form::Word);
    if is_bare_word { Some(item.span) } else { None }
}

fn offer(field: &Field, template: Template) -> Offer {
    let need = if needs_a_value(field) { ", required" } else { "" };
    Offer {
        detail: Some(format!("{}{need}", heading(field))),
        help: Some(field.help.clone()),
        ..Offer::new(OfferKind::Field, &field.name, template)
    }
}
