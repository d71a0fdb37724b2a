//! All that a definition names outside itself. The schema's types tell which fields those are, so a new reference
//! or image field is checked, renamed and listed under "used by" with no further code.

use std::sync::Arc;

use smallvec::SmallVec;

use super::common::PHASE;
use super::kind::Kind;
use super::path::{BorrowedPath, FieldPath};
use super::types::{TextKind, Type};
use super::value::Value;
use crate::core::chemistry::substance::Phase;

/// Nearly every definition has no more.
const USUAL_LINKS: usize = 8;

/// One definition's mention of another.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Reference {
    pub kind: Kind,
    pub key: Arc<str>,
    pub phase: Option<Phase>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Link {
    Definition(Reference),
    /// The path as it is written.
    Image(Arc<str>),
    /// A rule that the definition allows.
    Rule(Arc<str>),
}

/// The links of a definition, in the order of its schema.
pub(crate) fn links_of(definition: &Value) -> Box<[Link]> {
    // Gathering them on the stack first takes one allocation, of the right size.
    let mut links = SmallVec::<[Link; USUAL_LINKS]>::new();
    visit_record(definition, BorrowedPath::Root, &mut |link, _| links.push(link));
    links.into_iter().collect()
}

/// The path of each of [`links_of`], in the same order. Entries do not keep these, to save memory.
pub(crate) fn paths_of_links(definition: &Value) -> Vec<FieldPath> {
    let mut paths = Vec::new();
    visit_record(definition, BorrowedPath::Root, &mut |_, path| paths.push(path.to_path()));
    paths
}

/// The links of one value that stands outside any definition.
pub(crate) fn links_in(value: &Value, ty: &Type) -> Vec<Link> {
    let mut links = Vec::new();
    visit(value, ty, None, BorrowedPath::Root, &mut |link, _| links.push(link));
    links
}

type Visitor<'a> = dyn FnMut(Link, BorrowedPath<'_>) + 'a;

fn visit_record(record: &Value, path: BorrowedPath<'_>, visitor: &mut Visitor<'_>) {
    let Value::Record(schema, slots) = record else { return };
    for &index in &schema.linking_fields {
        let field = &schema.fields[index];
        let Some(slot) = slots.get(index).filter(|slot| !slot.is_absent()) else { continue };
        let phase = if field.has_phase_beside { record.get(PHASE).as_variant() } else { None };
        visit(slot, &field.ty, phase, BorrowedPath::Field { parent: &path, name: &field.name }, visitor);
    }
}

/// `phase` is the one that a reference in `value` asks for.
fn visit(value: &Value, ty: &Type, phase: Option<Phase>, path: BorrowedPath<'_>, visitor: &mut Visitor<'_>) {
    match (value, ty) {
        (Value::Text(key), &Type::Text(TextKind::Reference(kind))) => {
            visitor(Link::Definition(Reference { kind, key: key.clone(), phase }), path);
        }
        (Value::Text(image), Type::Text(TextKind::Image)) => visitor(Link::Image(image.clone()), path),
        (Value::Text(rule), Type::Text(TextKind::RuleName)) => visitor(Link::Rule(rule.clone()), path),
        (Value::Record(..), _) => visit_record(value, path, visitor),
        (Value::List(rows), Type::List(row_type)) => {
            for (row, item) in rows.iter().enumerate() {
                visit(item, row_type, phase, BorrowedPath::Row { parent: &path, row }, visitor);
            }
        }
        _ => {}
    }
}

/// An image's path with `/` between its parts and no `.` or `..`, or `None` if it leaves the folder.
pub(crate) fn image_path(written: &str) -> Option<String> {
    let has_drive_letter = written.as_bytes().get(1) == Some(&b':');
    if written.starts_with(['/', '\\', '~']) || has_drive_letter || written.contains("://") {
        return None;
    }
    let mut parts = Vec::new();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Whether it is a path within the catalog folder, spelled as the bake spells it.
pub(crate) fn is_plain_image_path(path: &str) -> bool {
    image_path(path).is_some_and(|plain| plain == path)
}
