//! A list of plain values as people type it: `1, 2.5` or `soft, "warm, dry"`.

use super::error::TypedError;
use crate::core::schema::decode::decode;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::text::parser::parse_value;
use crate::core::text::tree::{Node, Shape};

/// `ty` is a list of `single_type`, and `read_single` reads one value of that.
pub(super) fn plain_list(
    ty: &Type,
    single_type: &Type,
    text: &str,
    read_single: impl Fn(&str) -> Result<Value, TypedError>,
) -> Result<Value, TypedError> {
    if let Some(list) = list_as_in_a_file(ty, text) {
        return Ok(list);
    }
    let pieces: Vec<_> = match single_type {
        Type::Text(TextKind::Prose | TextKind::Name | TextKind::Image) => return list_of_texts(text),
        // `1,5` and `1 200` may each be one number, so they are left whole, to be refused.
        Type::Whole(_) | Type::Real(_) => {
            text.trim_end_matches(',').split([';', '\n']).flat_map(|part| part.split(", ")).collect()
        }
        Type::Text(TextKind::RuleName) => text.split([',', ';', ' ', '\n']).collect(),
        _ => text.split([',', ';', '\n']).collect(),
    };
    let singles = pieces.into_iter().map(str::trim).filter(|piece| !piece.is_empty()).map(read_single);
    Ok(Value::List(singles.collect::<Result<_, _>>()?))
}

/// A list with a fault is shown as its file has it, brackets and all, and is mended in that form.
fn list_as_in_a_file(ty: &Type, word: &str) -> Option<Value> {
    let (tree, slips) = parse_value(word).ok()?;
    let root = tree.root(word).filter(|root| root.shape() == Shape::List && slips.is_empty())?;
    let mut diagnostics = Diagnostics::default();
    let list = decode(root, ty, &FieldPath::root(), &mut diagnostics);
    if diagnostics.list.is_empty() { Some(list) } else { None }
}

/// Commas, semicolons and line breaks part the texts. One that holds any of those stands in double quotes.
fn list_of_texts(text: &str) -> Result<Value, TypedError> {
    const SEPARATORS: [char; 3] = [',', ';', '\n'];
    let mut texts = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|next: char| next.is_whitespace() || SEPARATORS.contains(&next));
        if rest.is_empty() {
            return Ok(Value::List(texts));
        }
        let length = if rest.starts_with('"') { quotation_length(rest) } else { rest.find(SEPARATORS) };
        let (piece, after) = rest.split_at(length.unwrap_or(rest.len()));
        texts.push(if piece.starts_with('"') { quoted_text(piece)? } else { Value::text(piece.trim_end()) });
        rest = after;
    }
}

/// The length of the string that `text` starts with, quotes and all.
fn quotation_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    for (offset, character) in text.char_indices().skip(1) {
        if character == '"' && !is_escaped {
            return Some(offset + 1);
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    None
}

fn quoted_text(piece: &str) -> Result<Value, TypedError> {
    let unreadable = || TypedError::BadQuotation { word: piece.to_owned() };
    let (tree, _) = parse_value(piece).map_err(|_| unreadable())?;
    let text = tree.root(piece).and_then(Node::text).ok_or_else(unreadable)?;
    Ok(Value::text(&text))
}
