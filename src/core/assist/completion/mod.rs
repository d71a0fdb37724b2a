//! What may be typed at a cursor.

mod definitions;
mod fields;
pub(crate) mod offer;
mod values;

use self::offer::{Completions, Cursor};
use super::passage::Passage;
use super::template::Layout;
use crate::core::edit::layout::indent_unit;
use crate::core::schema::types::Type;
use crate::core::snapshot::Snapshot;
use crate::core::text::loose::Form;

/// `layout` is the most that the editor can take.
pub(crate) fn completions(snapshot: &Snapshot, path: &str, offset: usize, layout: Layout) -> Option<Completions> {
    let passage = Passage::at(snapshot, path, offset)?;
    if passage.is_in_comment(offset) {
        return None;
    }
    let cursor = Cursor::new(&passage, offset, layout);
    let mut found = offers_at(&cursor)?;
    if let Some((_, file)) = passage.catalog {
        let unit = indent_unit(file);
        for offer in &mut found.offers {
            offer.template.indent_by(unit);
        }
    }
    Some(found)
}

fn offers_at(cursor: &Cursor<'_>) -> Option<Completions> {
    let Some(part) = cursor.passage.part_at(cursor.offset) else { return definitions::offers(cursor) };
    match (part.ty, &part.value.form) {
        (Type::Record(schema), Form::Record(record)) => fields::offers(cursor, schema, record, &part.path),
        _ => values::offers(cursor, &part),
    }
}
