//! Merges one definition, or the settings: field by field, and row by row.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::conflict::{Arbiter, Cause, Site, SiteStep};
use super::meaning::Expected;
use super::member::merge_members;
use super::order::{align, merged_order};
use super::sequence::{Sequence, join};
use super::versions::{Places, Side, Versions};
use crate::core::edit::identity::pairing::{Pairer, Pairing};
use crate::core::edit::identity::renames::Renames;
use crate::core::edit::identity::rows::{pair_rows, row_identity};
use crate::core::schema::common::ID;
use crate::core::schema::decode::has_named_fields;
use crate::core::schema::types::Schema;
use crate::core::schema::value::Value;
use crate::core::text::comments::comments_inside;
use crate::core::text::parser::{next_token, parse_value};
use crate::core::text::tree::{Node, Shape, Tree};

/// A definition, a field or a row in one version.
#[derive(Clone, Copy)]
struct Written<'a> {
    /// The text that the node's spans count in.
    source: &'a str,
    node: Node<'a>,
}

/// The text on both sides of a value: `notes: Some(` and `)`.
#[derive(Clone, Copy, Default, PartialEq)]
struct Wrapping<'a> {
    before: &'a str,
    after: &'a str,
}

impl<'a> Written<'a> {
    /// `None` unless `source` is one record with named fields, and nothing else.
    fn whole_record(source: &'a str, tree: &'a Tree) -> Option<Self> {
        let node = tree.root(source)?;
        let is_whole = has_named_fields(node) && node.written() == source;
        if is_whole { Some(Self { source, node }) } else { None }
    }

    /// With its name, if it is a field.
    fn text(self) -> &'a str {
        self.node.span_with_label().of(self.source)
    }

    fn value(self) -> Node<'a> {
        self.node.without_some()
    }

    fn is_record(&self) -> bool {
        has_named_fields(self.value())
    }

    fn is_list(&self) -> bool {
        self.value().shape() == Shape::List
    }

    fn children(self) -> Vec<Self> {
        self.value().children().map(|node| Self { node, ..self }).collect()
    }

    fn around(self, inside: Range<usize>) -> Wrapping<'a> {
        let whole = self.node.span_with_label();
        Wrapping { before: &self.source[whole.start()..inside.start], after: &self.source[inside.end..whole.end()] }
    }

    /// What lies between the brackets of a record or a list.
    fn inside(self) -> Range<usize> {
        let value = self.value();
        let bracket = match value.record_name() {
            Some((_, name)) => next_token(self.source, name.end()),
            None => value.span().start(),
        };
        bracket + 1..value.span().end() - 1
    }

    fn sequence(self) -> Sequence<'a> {
        let bodies: Vec<_> = self.value().children().map(Node::span_with_label).collect();
        Sequence::split(self.source, self.inside(), &bodies)
    }
}

pub(super) struct RecordMerger<'a> {
    pub renames: Versions<&'a Renames>,
    pub arbiter: Arbiter<'a>,
}

impl RecordMerger<'_> {
    /// The merged text of a record that the sides changed in different ways, or `None` if it is removed.
    pub fn merge(&mut self, texts: Versions<Option<&str>>, schema: &Schema, site: Site) -> Option<String> {
        let trees = texts.map(|text| {
            let (tree, _) = parse_value(text?).ok()?;
            Some(tree)
        });
        let records = texts.zip(trees.as_ref()).map(|(text, tree)| Written::whole_record(text?, tree.as_ref()?));
        let is_unreadable = texts.zip(records).map(|(text, record)| text.is_some() && record.is_none());
        let is_removed = !texts.is_on_both_sides();

        // Where only the base cannot be read, both sides have mended it, and they are compared with each other.
        let has_unreadable_side = is_unreadable.resident || is_unreadable.incoming;
        // A removal wins if the other side's fields mean what the base's do. These changes would escape that test.
        let removal_may_lose_work = is_removed && (is_unreadable.base || has_new_comments(texts));
        if has_unreadable_side || removal_may_lose_work {
            let cause = if is_removed { Cause::ChangedAndRemoved } else { Cause::Unreadable };
            let side = self.arbiter.decide(site, cause, texts);
            return texts.of(side).map(str::to_owned);
        }
        self.merge_value(records, Expected::record(schema), site)
    }

    /// The merged text of a definition, a field or a row, or `None` if it is removed.
    fn merge_value(
        &mut self,
        written: Versions<Option<Written<'_>>>,
        expected: Expected<'_>,
        site: Site,
    ) -> Option<String> {
        let records = written.keep_if(Written::is_record);
        if records.is_on_both_sides() {
            return Some(self.merge_fields(records, expected, &site));
        }
        let lists = written.keep_if(Written::is_list);
        if lists.is_on_both_sides() && can_tell_rows_apart(lists, expected) {
            return Some(self.merge_rows(lists, expected.row(), &site));
        }
        let side = self.choose_side(written, expected, site);
        let chosen = written.of(side)?;
        Some(with_merged_wrapping(chosen, written))
    }

    /// For a value that is not taken apart: the side that changed its meaning, or else the arbiter's choice.
    fn choose_side(&mut self, written: Versions<Option<Written<'_>>>, expected: Expected<'_>, site: Site) -> Side {
        let values = written.map_present(Written::value);
        let meanings = values.zip(self.renames).map(|(value, renames)| expected.meaning(value, renames));
        if let Some(side) = meanings.prevailing_side() {
            return side;
        }
        let cause = cause_of_conflict(values, expected, self.renames);
        self.arbiter.decide(site, cause, values.map_present(|value| value.written()))
    }

    fn merge_fields(&mut self, records: Versions<Option<Written<'_>>>, expected: Expected<'_>, site: &Site) -> String {
        let fields = records.map_present(Written::children).map(Option::unwrap_or_default);
        let fields = fields.as_ref().map(Vec::as_slice);
        let aligned = align(fields, pair_fields, |field| field.node.label());
        merge_between_brackets(records, &aligned, |places| {
            let field = places.in_lists(fields).copied();
            let name = field.newest()?.node.label()?;
            let step = SiteStep::Field { name: name.to_owned(), label: expected.label_of(name).to_owned() };
            self.merge_value(field, expected.field(name), site.below(step))
        })
    }

    fn merge_rows(&mut self, lists: Versions<Option<Written<'_>>>, expected: Expected<'_>, site: &Site) -> String {
        let rows = lists.map_present(Written::children).map(Option::unwrap_or_default);
        let rows = rows.as_ref().map(Vec::as_slice);
        let values = rows.zip(self.renames).map(|(rows, renames)| values_of(rows, expected, renames));
        let values = values.as_ref().map(Vec::as_slice);
        let aligned = align(values, pair_rows, row_identity);
        merge_between_brackets(lists, &aligned, |places| {
            let newest = places.in_lists(values).newest()?;
            let identity = row_identity(newest);
            let way = match newest.schema().and_then(|schema| schema.step_name(places.newest()?)) {
                Some(name) => SiteStep::NumberedRow { name, identity },
                None => SiteStep::Row(identity),
            };
            let row = places.in_lists(rows).copied();
            self.merge_value(row, expected, site.below(way))
        })
    }
}

/// With no schema a row is known only by all its text, and one that both sides changed would come out twice.
fn can_tell_rows_apart(lists: Versions<Option<Written<'_>>>, expected: Expected<'_>) -> bool {
    let has_records = |list: Written<'_>| list.children().iter().any(Written::is_record);
    expected.row().has_known_fields() || !lists.into_array().into_iter().flatten().any(has_records)
}

fn values_of(rows: &[Written<'_>], expected: Expected<'_>, renames: &Renames) -> Vec<Value> {
    rows.iter().map(|row| expected.read(row.node, renames)).collect()
}

/// A comment that is written inside a definition is a change to it, and would make no sense without it.
fn has_new_comments(texts: Versions<Option<&str>>) -> bool {
    let comments = texts.map(|text| comments_inside(text.unwrap_or_default()));
    let old: FxHashSet<_> = comments.base.into_iter().collect();
    comments.resident.into_iter().chain(comments.incoming).any(|comment| !old.contains(comment))
}

fn pair_fields(old: &[Written<'_>], new: &[Written<'_>]) -> Pairing {
    let mut pairer = Pairer::new(old, new);
    pairer.in_order_by(|field| field.node.label());
    pairer.finish()
}

/// The merged text around the stretch that `inside` gives for each version.
fn merged_wrapping<'a>(
    written: Versions<Option<Written<'a>>>,
    inside: fn(Written<'a>) -> Range<usize>,
) -> Wrapping<'a> {
    let wrappings = written.part(|version| version.around(inside(version)), Wrapping::default());
    wrappings.merged_or_resident()
}

/// The text of `chosen`. The other side may have changed how the value is wrapped, as by adding `Some(…)`.
fn with_merged_wrapping(chosen: Written<'_>, written: Versions<Option<Written<'_>>>) -> String {
    let with_value = written.keep_if(|version| version.value().written() != "None");
    let each_has_a_value = with_value.base.is_some() && with_value.is_on_both_sides();
    if !each_has_a_value {
        return chosen.text().to_owned();
    }
    let wrapping = merged_wrapping(written, |version| version.value().span().range());
    [wrapping.before, chosen.value().written(), wrapping.after].concat()
}

/// The merged text of a record or a list. `merge_body` merges a field or a row that both sides changed.
fn merge_between_brackets(
    written: Versions<Option<Written<'_>>>,
    aligned: &[Places],
    mut merge_body: impl FnMut(Places) -> Option<String>,
) -> String {
    let sequences = written.map_present(Written::sequence);
    let sequences = sequences.as_ref().map(Option::as_ref);
    let member_lists = sequences.map_present(|sequence| sequence.members.as_slice()).map(Option::unwrap_or_default);
    let frames = sequences.map_present(|sequence| sequence.frame);

    let members = merge_members(member_lists, aligned, |places| merge_body(places).map(Cow::Owned));
    let in_order: Vec<_> = merged_order(aligned).into_iter().map(|index| &members[index]).collect();

    let brackets = merged_wrapping(written, Written::inside);
    let mut text = brackets.before.to_owned();
    join(&mut text, frames, &in_order);
    text + brackets.after
}

fn cause_of_conflict(values: Versions<Option<Node<'_>>>, expected: Expected<'_>, renames: Versions<&Renames>) -> Cause {
    let survivor = match (values.resident, values.incoming) {
        (Some(_), Some(_)) => return Cause::ChangedInTwoWays,
        (Some(_), None) => Side::Resident,
        (None, _) => Side::Incoming,
    };
    let meaning_in_base = meaning_without_id(values.base, expected, renames.base);
    let meaning_in_survivor = meaning_without_id(values.of(survivor), expected, renames.of(survivor));
    if meaning_in_base.is_some() && meaning_in_base == meaning_in_survivor {
        Cause::RenumberedAndRemoved
    } else {
        Cause::ChangedAndRemoved
    }
}

/// `None` unless `value` is a record that has an id.
fn meaning_without_id(value: Option<Node<'_>>, expected: Expected<'_>, renames: &Renames) -> Option<String> {
    let record = value?;
    record.field(ID)?;
    let other_fields = record.children().filter(|field| field.label() != Some(ID));
    Some(expected.meaning_of_fields(other_fields, renames))
}
