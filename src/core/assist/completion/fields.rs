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
    let place = Place::of(cursor, schema, record)?;
    let mut written: Vec<_> = record.items.iter().filter_map(|item| item.label_in(text)).collect();
    match place {
        Place::NewField(_) => {}
        Place::BeforeField { next, .. } => written.push(next),
        Place::InName(label) => written.retain(|name| *name != label.of(text)),
    }
    let mut unwritten: Vec<_> = schema.fields.iter().filter(|field| !written.contains(&&*field.name)).collect();
    unwritten.sort_by_key(|field| !needs_a_value(field));

    let word = match place {
        Place::NewField(word) | Place::BeforeField { word, .. } => word,
        Place::InName(label) => {
            let offers = unwritten.into_iter().map(|field| offer(field, Template::of_text(&*field.name)));
            return Some(Completions::new(label, offers.collect()));
        }
    };
    let starts = new_row(schema, &[]);
    let layout = if record.inside.of(text).contains('\n') { cursor.layout } else { Layout::OneLine };
    let mut offers = Vec::new();
    for field in unwritten {
        let leads_to_offers = has_offers(field);
        let start = if leads_to_offers { &Value::Absent } else { starts.get(&field.name) };
        let mut writer = cursor.writer(layout);
        writer.field(field, path, start);
        writer.template.push(cursor.separator_after(word.end()));
        offers.push(Offer { leads_to_offers, ..offer(field, writer.template) });
    }
    Completions::new(word, offers).among(cursor, &record.items)
}

/// Where a cursor is among the fields of a record.
#[derive(Clone, Copy)]
enum Place<'a> {
    /// With the name that is being typed, which may be empty.
    NewField(Span),
    /// The same, straight before the name of the `next` field, which it has run into.
    BeforeField { word: Span, next: &'a str },
    /// In the name of a field that has its colon, and keeps its value.
    InName(Span),
}

impl<'a> Place<'a> {
    /// `None` where no field can start.
    fn of(cursor: &Cursor<'a>, schema: &Schema, record: &Brackets) -> Option<Self> {
        let offset = cursor.offset;
        if let Some(label) = record.items.iter().filter_map(|item| item.label).find(|label| label.touches(offset)) {
            let next = &cursor.passage.text[offset..label.end()];
            if offset == label.start() || schema.field(next).is_some() {
                return Some(Self::BeforeField { word: Span::new(label.start(), offset), next });
            }
            return Some(Self::InName(label));
        }
        let holds_cursor =
            |item: &&LooseValue| (item.label.unwrap_or(item.span).start()..=item.span.end()).contains(&offset);
        match record.items.iter().find(holds_cursor) {
            None => Some(Self::NewField(Span::empty(offset))),
            Some(LooseValue { label: None, span, form: Form::Word }) => Some(Self::NewField(*span)),
            Some(_) => None,
        }
    }
}

fn offer(field: &Field, template: Template) -> Offer {
    let need = if needs_a_value(field) { ", required" } else { "" };
    Offer {
        detail: Some(format!("{}{need}", heading(field))),
        help: Some(field.help.clone()),
        ..Offer::new(OfferKind::Field, &field.name, template)
    }
}
