//! The values that a field, or a row of a list, can have.

use std::sync::Arc;

use super::offer::{Completions, Cursor, Offer, OfferKind};
use crate::core::assist::matching::{Matches, matches};
use crate::core::assist::passage::Part;
use crate::core::assist::template::{Layout, Template};
use crate::core::check::topics::all_rules;
use crate::core::edit::templates::new_row;
use crate::core::index::definition::Definition;
use crate::core::kinds::has_phases;
use crate::core::schema::common::{ID, KEY, PHASE};
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, Severity};
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::text::literal::string_literal;
use crate::core::text::loose::{Form, LooseText};
use crate::core::text::phrase::capitalised;
use crate::core::text::span::Span;

/// Whether a cursor in the first blank of the field's template gets any.
pub(super) fn has_offers(field: &Field) -> bool {
    *field.name == *ID || field.derivation.is_some() || is_chosen_from_a_list(&field.ty)
}

fn is_chosen_from_a_list(ty: &Type) -> bool {
    match ty {
        Type::Bool | Type::Variant(_) => true,
        Type::Text(kind) => matches!(kind, TextKind::Reference(_) | TextKind::Image | TextKind::RuleName),
        Type::List(row_type) => is_chosen_from_a_list(row_type),
        Type::Record(schema) => schema.fields.iter().find(|field| field.is_required()).is_none_or(has_offers),
        Type::Whole(_) | Type::Real(_) | Type::Unchecked => false,
    }
}

/// The place that a value is to go to.
struct Slot<'a> {
    ty: &'a Type,
    path: FieldPath,
    replaces: Span,
    around: Around,
}

/// What is written around a value already.
#[derive(Clone, Copy, PartialEq)]
enum Around {
    Nothing,
    /// Its `Some(…)`.
    SomeBrackets,
    OpeningQuote,
    BothQuotes,
}

pub(super) fn offers(cursor: &Cursor<'_>, part: &Part<'_>) -> Option<Completions> {
    let slot = Slot::at(cursor, part)?;
    let snapshot = cursor.passage.snapshot;
    let typed = cursor.typed(slot.replaces);
    let mut completions = Completions::new(slot.replaces, Vec::new());
    let mut offer_texts = |found: Matches<'_>, offer: &dyn Fn(&str) -> Offer| {
        completions.offers = found.words.into_iter().map(offer).collect();
        completions.are_partial = found.are_partial;
    };
    match slot.ty {
        &Type::Text(TextKind::Reference(kind)) => {
            let catalog = snapshot.definitions(kind);
            let offer = |key: &str| key_offer(slot.text_offer(cursor, OfferKind::Key, key), catalog.find(key, None));
            offer_texts(matches(catalog.keys().iter().map(Arc::as_ref), &typed.to_ascii_lowercase()), &offer);
        }
        Type::Text(TextKind::Image) => {
            let paths = snapshot.index.images.headers.keys().map(Arc::as_ref);
            offer_texts(matches(paths, typed), &|path| slot.text_offer(cursor, OfferKind::Image, path));
            let usual_folder = part.owner.map_or("", |owner| owner.field.image_folder);
            completions.offers.sort_by_key(|offer| !offer.label.starts_with(usual_folder));
        }
        Type::Text(TextKind::RuleName) => completions.offers = rule_offers(cursor, &slot),
        _ if matches!(slot.around, Around::OpeningQuote | Around::BothQuotes) => return None,
        Type::Bool => completions.offers = slot.variant_offers(cursor, ["true", "false"]),
        Type::Variant(names) => {
            let names = phases_beside(cursor, part).unwrap_or_else(|| names.iter().map(Arc::as_ref).collect());
            completions.offers = slot.variant_offers(cursor, names);
        }
        Type::Whole(_) | Type::Real(_) => completions.offers.extend(number_offer(cursor, part, &slot)),
        Type::Record(schema) if slot.path.is_row() => completions.offers.push(row_offer(cursor, schema, &slot)),
        _ => return None,
    }
    if let Form::List(list) = &part.value.form {
        completions = completions.among(cursor, &list.items)?;
    }
    completions.offers.sort_by_key(|offer| offer.is_deprecated);
    Some(completions)
}

impl<'a> Slot<'a> {
    fn at(cursor: &Cursor<'_>, part: &Part<'a>) -> Option<Self> {
        let around = if part.is_in_some { Around::SomeBrackets } else { Around::Nothing };
        let empty = Self { ty: part.ty, path: part.path.clone(), replaces: Span::empty(cursor.offset), around };
        match (&part.value.form, part.ty) {
            (Form::Missing, _) => Some(empty),
            (Form::Record(some), _) if part.is_in_some && some.items.is_empty() => Some(empty),
            (Form::Word | Form::Number, _) => Some(Self { replaces: part.value.span, ..empty }),
            (Form::Text(string), _) => empty.in_string(cursor, string),
            (Form::List(list), Type::List(row_type)) => {
                let row = list.items.iter().filter(|item| item.span.start() < cursor.offset).count();
                Some(Self { ty: row_type, path: part.path.at_row(row), around: Around::Nothing, ..empty })
            }
            _ => None,
        }
    }

    fn in_string(self, cursor: &Cursor<'_>, string: &LooseText) -> Option<Self> {
        let text = cursor.passage.text;
        if !string.content.touches(cursor.offset) || string.content.of(text).contains('\n') {
            return None;
        }
        if string.is_closed {
            return Some(Self { replaces: string.content, around: Around::BothQuotes, ..self });
        }
        // The rest of the word is replaced too, unless it is the name of the next field.
        let after_cursor = &text[cursor.offset..string.content.end()];
        let rest_of_word = after_cursor.split(char::is_whitespace).next().unwrap_or_default();
        let end = if rest_of_word.contains([':', '"']) { cursor.offset } else { cursor.offset + rest_of_word.len() };
        Some(Self { replaces: Span::new(string.content.start(), end), around: Around::OpeningQuote, ..self })
    }

    /// `written` is the value's RON.
    fn offer(&self, cursor: &Cursor<'_>, kind: OfferKind, label: &str, written: &str) -> Offer {
        let follows_colon = cursor.passage.text[..self.replaces.start()].ends_with(':');
        let space = if follows_colon { " " } else { "" };
        let text = match self.around {
            Around::Nothing if cursor.options().wraps(&self.path) => format!("{space}Some({written})"),
            Around::Nothing | Around::SomeBrackets => format!("{space}{written}"),
            Around::OpeningQuote => written[1..].to_owned(),
            Around::BothQuotes => written[1..written.len() - 1].to_owned(),
        };
        Offer::new(kind, label, Template::of_text(text))
    }

    fn text_offer(&self, cursor: &Cursor<'_>, kind: OfferKind, text: &str) -> Offer {
        self.offer(cursor, kind, text, &string_literal(text))
    }

    fn variant_offers<'b>(&self, cursor: &Cursor<'_>, names: impl IntoIterator<Item = &'b str>) -> Vec<Offer> {
        names.into_iter().map(|name| self.offer(cursor, OfferKind::Variant, name, name)).collect()
    }
}

fn key_offer(offer: Offer, definition: Option<Definition<'_>>) -> Offer {
    let Some(definition) = definition else { return offer };
    let substance = definition.as_substance();
    let formula = substance.and_then(|substance| Some(substance.formula.as_ref()?.typeset(substance.charge?)));
    let detail = match formula {
        Some(formula) => format!("{}, {formula}", definition.title()),
        None => definition.title().to_owned(),
    };
    Offer { detail: Some(detail), is_deprecated: definition.is_deprecated, ..offer }
}

fn rule_offers(cursor: &Cursor<'_>, slot: &Slot<'_>) -> Vec<Offer> {
    let offer = |rule: &RuleInfo| Offer {
        help: Some(rule.explanation.to_owned()),
        ..slot.text_offer(cursor, OfferKind::Rule, rule.name)
    };
    let mut warnings: Vec<_> = all_rules().filter(|rule| rule.severity == Severity::Warning).collect();
    warnings.sort_by_key(|rule| rule.name);
    warnings.into_iter().map(offer).collect()
}

/// If `part` is the phase beside a substance that exists, the phases which that has.
fn phases_beside(cursor: &Cursor<'_>, part: &Part<'_>) -> Option<Vec<&'static str>> {
    let owner = part.owner.filter(|owner| *owner.field.name == *PHASE)?;
    let reference = owner.schema.fields.iter().find(|field| field.has_phase_beside)?;
    let key = part.text_beside(&reference.name)?;
    let records = cursor.passage.snapshot.definitions(Kind::Substance).first_with_key(&key);
    let mut phases: Vec<_> = records.filter_map(|record| record.identity.phase).collect();
    phases.sort_unstable();
    phases.dedup();
    if phases.is_empty() { None } else { Some(phases.into_iter().map(|phase| phase.name()).collect()) }
}

/// The next free id, or a number that follows from the other fields.
fn number_offer(cursor: &Cursor<'_>, part: &Part<'_>, slot: &Slot<'_>) -> Option<Offer> {
    let owner = part.owner?;
    let offer = |number: String, detail: String| Offer {
        detail: Some(detail),
        ..slot.offer(cursor, OfferKind::Number, &number, &number)
    };
    if part.path.is(ID) {
        let (kind, _) = cursor.passage.catalog?;
        // An id that is being typed counts as taken, and offering the next one would only be in the way.
        if !slot.replaces.is_empty() {
            return None;
        }
        let catalog = cursor.passage.snapshot.definitions(kind);
        if has_phases(kind)
            && let Some(key) = part.text_beside(KEY)
            && let Some(id) = catalog.first_with_key(&key).find_map(|record| record.identity.id)
        {
            return Some(offer(id.to_string(), "The id of its other phases".to_owned()));
        }
        let id = cursor.passage.snapshot.next_id(kind).ok()?;
        return Some(offer(id.to_string(), "The next free id".to_owned()));
    }
    let derivation = owner.field.derivation?;
    let texts = owner.schema.names().filter_map(|name| Some((name, Value::text(&part.text_beside(name)?))));
    let derived = (derivation.derive)(&Value::record(owner.schema, texts))?;
    Some(offer(derived.to_ron(), capitalised(derivation.source)))
}

fn row_offer(cursor: &Cursor<'_>, schema: &Arc<Schema>, slot: &Slot<'_>) -> Offer {
    // What a row starts with may depend on whether it is the first.
    let rows_above = vec![Value::Faulty; slot.path.row().unwrap_or_default()];
    let mut writer = cursor.writer(Layout::OneLine);
    writer.record(schema, &slot.path, &new_row(schema, &rows_above));
    writer.template.push(cursor.separator_after(slot.replaces.end()));
    Offer {
        detail: Some("A new row".to_owned()),
        leads_to_offers: is_chosen_from_a_list(slot.ty),
        ..Offer::new(OfferKind::Row, &schema.noun(), writer.template)
    }
}
