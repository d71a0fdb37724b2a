//! What the word under the pointer means.

use super::card::Card;
use super::definition_card::definition_card;
use super::navigation::Mention;
use super::passage::{Part, Passage};
use crate::core::check::topics::all_rules;
use crate::core::index::issue::Issue;
use crate::core::schema::common::NAME;
use crate::core::schema::field::Field;
use crate::core::schema::range::{LARGEST_WHOLE, Limit};
use crate::core::schema::rule::RuleInfo;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::loose::Form;
use crate::core::text::phrase::listed;
use crate::core::text::span::Span;
use crate::core::words::heading;

#[derive(Debug)]
pub(crate) struct Hover {
    /// What it is about.
    pub span: Span,
    pub cards: Vec<Card>,
}

/// `issues` are those of the file. The rule of each that is at `offset` is explained too.
pub(crate) fn hover(snapshot: &Snapshot, path: &str, offset: usize, issues: &[Issue]) -> Option<Hover> {
    let mut hover = about_the_word(snapshot, path, offset);
    let mut explained = Vec::new();
    for issue in issues.iter().filter(|issue| issue.place.span.touches(offset)) {
        if !explained.contains(&issue.rule()) {
            explained.push(issue.rule());
            let hover = hover.get_or_insert(Hover { span: issue.place.span, cards: Vec::new() });
            hover.cards.push(rule_card(issue.rule_info()));
        }
    }
    hover
}

fn about_the_word(snapshot: &Snapshot, path: &str, offset: usize) -> Option<Hover> {
    let one_card = |span: Span, card: Card| Some(Hover { span, cards: vec![card] });
    if let Some(mention) = Mention::at(snapshot, path, offset) {
        return one_card(mention.place.span, definition_card(snapshot, mention.definition(snapshot)?));
    }
    let passage = Passage::at(snapshot, path, offset)?;
    if let Some(owner) = passage.field_at(offset).and_then(|part| part.owner) {
        return one_card(owner.label, field_card(owner.field));
    }
    if let Some(definition) = passage.definition
        && let Some(title) = titles(&passage).into_iter().find(|title| title.touches(offset))
    {
        return one_card(title, definition_card(snapshot, definition));
    }
    let part = passage.part_at(offset)?;
    match (part.ty, &part.value.form) {
        (Type::Text(TextKind::RuleName), _) => {
            let (name, span) = part.as_text()?;
            one_card(span, rule_card(all_rules().find(|rule| rule.name == name)?))
        }
        (_, Form::Word | Form::Number | Form::Text(_)) => one_card(part.value.span, field_card(part.owner?.field)),
        _ => None,
    }
}

/// The words beside its key that stand for a definition as a whole: the name of its struct, and its own name.
fn titles(passage: &Passage<'_>) -> Vec<Span> {
    let title_of = |part: Part<'_>| match &part.value.form {
        Form::Record(record) if part.path.is_root() => record.name,
        Form::Text(_) if part.path.is(NAME) => Some(part.value.span),
        _ => None,
    };
    passage.parts().into_iter().filter_map(title_of).collect()
}

fn rule_card(rule: &RuleInfo) -> Card {
    let mut card = Card::new(format!("{} ({})", rule.name, rule.severity));
    card.say(rule.explanation);
    card
}

fn field_card(field: &Field) -> Card {
    let mut card = Card::new(heading(field));
    card.say(&field.help);
    let presence = match field.default() {
        _ if field.is_required() => "It is required.".to_owned(),
        None | Some(Value::Record(..)) => "It may be left out.".to_owned(),
        Some(default) => format!("If it is left out, it is {}.", default.to_ron()),
    };
    card.say(format!("It takes {}. {presence}", what_it_takes(&field.ty)));
    card
}

fn what_it_takes(ty: &Type) -> String {
    match ty {
        Type::Whole(range) => match (range.min <= -LARGEST_WHOLE, range.max >= LARGEST_WHOLE) {
            (true, true) => "a whole number".to_owned(),
            (true, false) => format!("a whole number, {} or less", range.max),
            (false, true) => format!("a whole number, {} or more", range.min),
            (false, false) => format!("a whole number from {} to {}", range.min, range.max),
        },
        Type::Real(range) if matches!(range.limit, Limit::Unlimited) => "a number".to_owned(),
        Type::Real(range) => format!("a number that is {}", range.limit),
        Type::Bool => "true or false".to_owned(),
        Type::Text(TextKind::Reference(kind)) => format!("the key of one of the {}", kind.plural()),
        Type::Text(TextKind::Image) => "the path of an image, from the catalog folder".to_owned(),
        Type::Text(TextKind::RuleName) => "the name of a warning".to_owned(),
        Type::Text(_) => "text".to_owned(),
        Type::Variant(names) => listed(names, "or"),
        Type::Record(schema) if schema.fields.is_empty() => "the fields that workshop.ron declares".to_owned(),
        Type::Record(schema) => format!("the fields {}", listed(schema.names(), "and")),
        Type::List(row_type) => format!("a list, in which each row takes {}", what_it_takes(row_type)),
        Type::Unchecked => "a value of the type that is declared".to_owned(),
    }
}
