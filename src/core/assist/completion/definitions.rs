//! A whole new definition, between two others.

use super::offer::{Completions, Cursor, Offer, OfferKind};
use crate::core::assist::template::{Layout, Piece, Template};
use crate::core::edit::templates::new_row;
use crate::core::index::definition::Definition;
use crate::core::index::file::CatalogFile;
use crate::core::schema::common::ID;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::loose::{Form, LooseValue};
use crate::core::text::span::Span;

pub(super) fn offers(cursor: &Cursor<'_>) -> Option<Completions> {
    let passage = cursor.passage;
    let (kind, file) = passage.catalog?;
    let is_before_list = file.list_start.is_some_and(|bracket| cursor.offset <= bracket);
    let is_after_list = file.list_end.is_some_and(|bracket| cursor.offset > bracket);
    if is_before_list || is_after_list {
        return None;
    }
    let word = match passage.outer_values().iter().find(|value| value.span.touches(cursor.offset)) {
        None => Span::empty(cursor.offset),
        Some(LooseValue { form: Form::Word, span, .. }) => *span,
        // The word has run into the next definition, which has no name of its own.
        Some(LooseValue { form: Form::Record(record), .. }) => {
            record.name.filter(|name| name.touches(cursor.offset) && name.end() + 1 < record.inside.start())?
        }
        Some(_) => return None,
    };

    let next_id = next_id(cursor, kind, file);
    let mut starts = new_row(&file.schema, &[]);
    if let Some(id) = next_id {
        starts.put(ID, Value::Whole(id.into()));
    }
    let neighbour = sound_neighbour(cursor);
    let is_on_one_line = neighbour.is_some_and(|neighbour| !neighbour.text().contains('\n'));
    let mut writer = cursor.writer(if is_on_one_line { Layout::OneLine } else { cursor.layout });
    if !neighbour.is_some_and(|neighbour| neighbour.text().starts_with('(')) {
        writer.template.push(&file.schema.name);
    }
    writer.definition(&file.schema, &starts);
    let mut template = writer.template;
    settle_id(&mut template, next_id);
    if file.list_start.is_none() && neighbour.is_none() {
        template = in_new_list(template, cursor.layout);
    } else {
        template.push(if passage.text[word.end()..].starts_with(',') { "" } else { "," });
    }

    let offer = Offer {
        detail: Some(next_id.map_or(format!("A new {kind}"), |id| format!("A new {kind}, with id {id}"))),
        ..Offer::new(OfferKind::Definition, &file.schema.name, template)
    };
    let earlier = neighbour.filter(|neighbour| neighbour.span.end <= word.start);
    let missing_comma = earlier.and_then(|earlier| cursor.missing_comma_at(earlier.span.end()));
    Some(Completions { missing_comma, ..Completions::new(word, vec![offer]) })
}

fn next_id(cursor: &Cursor<'_>, kind: Kind, file: &CatalogFile) -> Option<u32> {
    let snapshot = cursor.passage.snapshot;
    // A file that holds only the word being typed counts as unread, but it can hide no id.
    if file.is_incomplete && matches!(cursor.passage.outer_values(), [LooseValue { form: Form::Word, .. }]) {
        let mut sources = snapshot.sources.clone();
        sources.set(&file.path, None);
        return Snapshot::unchecked(sources, Some(snapshot)).next_id(kind).ok();
    }
    snapshot.next_id(kind).ok()
}

/// The nearest definition of the file that parses, whose manner a new one follows.
fn sound_neighbour<'a>(cursor: &Cursor<'a>) -> Option<Definition<'a>> {
    let (kind, file) = cursor.passage.catalog?;
    let catalog = cursor.passage.snapshot.definitions(kind);
    let own = cursor.passage.definition;
    let before = own.and_then(|own| catalog.last_from(&file.path, own.span.start().checked_sub(1)?));
    [own, before, catalog.next_in_file(&file.path, own)].into_iter().flatten().find(|found| !found.is_broken())
}

/// The id is right as it is, so the cursor starts at the key.
fn settle_id(template: &mut Template, next_id: Option<u32>) {
    if let Some(id) = next_id
        && let Some(first_blank) = template.pieces.iter_mut().find(|piece| matches!(piece, Piece::Blank(_)))
    {
        *first_blank = Piece::Text(id.to_string());
    }
}

fn in_new_list(definition: Template, layout: Layout) -> Template {
    let is_spread = layout == Layout::Spread;
    let mut list = Template::of_text(if is_spread { "[\n\t" } else { "[" });
    for piece in definition.pieces {
        list.pieces.push(match piece {
            Piece::Text(text) => Piece::Text(text.replace('\n', "\n\t")),
            blank => blank,
        });
    }
    list.push(if is_spread { ",\n]" } else { "]" });
    list
}
