//! Merges the files of one catalog together, since a definition may have moved from one to another.

use std::borrow::Cow;
use std::sync::Arc;

use super::conflict::Site;
use super::member::{Member, MergedMember, merge_members};
use super::order::{align, merged_order};
use super::record::RecordMerger;
use super::sequence::{Frame, Sequence, join};
use super::trivia::{close_line, merge_trivia};
use super::twins::pass_edits_to_survivors;
use super::versions::Side;
use super::versions::{Places, Versions};
use crate::core::edit::identity::definitions::pair_definitions;
use crate::core::index::definition::Definition;
use crate::core::index::file::CatalogFile;
use crate::core::schema::kind::Kind;
use crate::core::schema::types::Schema;
use crate::core::snapshot::Snapshot;

/// What a file holds besides its definitions.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    before_list: &'a str,
    /// `None` for a file of nothing but comments.
    list: Option<ListParts<'a>>,
}

/// The list of a file without its members, and the text after it.
#[derive(Clone, Copy, PartialEq)]
struct ListParts<'a> {
    is_opened: bool,
    frame: Frame<'a>,
    is_closed: bool,
    after: &'a str,
}

/// One version of the files that are being merged.
#[derive(Default)]
struct Files<'a> {
    /// For each path, unless there is no such file.
    surroundings: Vec<Option<Surroundings<'a>>>,
    /// These three have one item for each definition.
    definitions: Vec<Definition<'a>>,
    members: Vec<Member<'a>>,
    path_indices: Vec<usize>,
}

impl<'a> Files<'a> {
    fn new(snapshot: &'a Snapshot, kind: Kind, paths: &[Arc<str>]) -> Self {
        let catalog = snapshot.definitions(kind);
        let mut files = Self::default();
        for (path_index, path) in paths.iter().enumerate() {
            let Some(file) = catalog.file(path) else {
                files.surroundings.push(None);
                continue;
            };
            let surroundings = files.take_apart(file);
            files.surroundings.push(Some(surroundings));
            files.definitions.extend(catalog.in_file(path));
            files.path_indices.resize(files.members.len(), path_index);
        }
        files
    }

    fn take_apart(&mut self, file: &'a CatalogFile) -> Surroundings<'a> {
        let text = file.document.text();
        if file.is_blank {
            return Surroundings { before_list: text, list: None };
        }
        let bodies: Vec<_> = file.entries.spans().collect();
        let start = file.list_start.or(bodies.first().map(|first| first.start())).unwrap_or(0);
        let last_end = bodies.last().map_or(start, |last| last.end());
        // A bracket that more definitions follow closes nothing.
        let list_end = file.list_end.filter(|&end| end >= last_end);
        let inside_start = file.list_start.map_or(start, |bracket| bracket + 1);
        let inside = inside_start..list_end.unwrap_or(text.len());
        let sequence = Sequence::split(text, inside, &bodies);
        self.members.extend(sequence.members);
        let list = ListParts {
            is_opened: file.list_start.is_some(),
            frame: sequence.frame,
            is_closed: list_end.is_some(),
            after: list_end.map_or("", |end| &text[end + 1..]),
        };
        Surroundings { before_list: &text[..start], list: Some(list) }
    }
}

/// The definitions that one file has after the merge, in no order yet. The two lists run side by side.
#[derive(Clone, Default)]
struct DefinitionsOfFile<'a> {
    places: Vec<Places>,
    members: Vec<&'a MergedMember<'a>>,
}

/// The merged text of each of `paths`, or `None` for a file that is removed.
pub(super) fn merge_catalog(
    snapshots: Versions<&Snapshot>,
    kind: Kind,
    paths: &[Arc<str>],
    merger: &mut RecordMerger<'_>,
) -> Vec<Option<String>> {
    let files = snapshots.map_in_parallel(|snapshot| Files::new(snapshot, kind, paths));
    let files = files.as_ref();
    let definitions = files.map(|files| files.definitions.as_slice());
    let mut aligned = align(definitions, pair_definitions, |added| {
        (added.identity.key.as_deref().unwrap_or(added.text()), added.identity.phase)
    });
    pass_edits_to_survivors(&mut aligned, definitions);
    let members = merge_members(files.map(|files| files.members.as_slice()), &aligned, |places| {
        let definition = places.in_lists(definitions);
        let texts = definition.map_present(Definition::text);
        let site = Site::of_definition(*definition.newest()?);
        merger.merge(texts, newest_schema(snapshots, kind), site).map(Cow::Owned)
    });

    let path_indices = files.map(|files| files.path_indices.as_slice());
    let mut by_file = vec![DefinitionsOfFile::default(); paths.len()];
    for (places, member) in aligned.iter().zip(&members) {
        // A home is the index of the file that the definition stands in.
        let homes = places.in_lists(path_indices).copied();
        let home =
            if homes.is_on_both_sides() { homes.merged_or_resident() } else { homes.resident.or(homes.incoming) };
        let Some(home) = home else { continue };
        // Its place in another file says nothing about its place in this one.
        let places_at_home = places.zip(homes).map(|(place, own)| if own == Some(home) { place } else { None });
        by_file[home].places.push(places_at_home);
        by_file[home].members.push(member);
    }
    let mut texts = Vec::new();
    for (path_index, of_file) in by_file.iter().enumerate() {
        let order = merged_order(&of_file.places);
        let in_order: Vec<_> = order.into_iter().map(|index| of_file.members[index]).collect();
        let surroundings = files.map(|files| files.surroundings[path_index]);
        texts.push(file_text(surroundings, &in_order));
    }
    texts
}

fn file_text(file: Versions<Option<Surroundings<'_>>>, members: &[&MergedMember<'_>]) -> Option<String> {
    let before_list = file.part(|file| file.before_list, "");
    let mut text = merge_trivia(before_list).into_owned();
    let lists = file.map(|file| file?.list);
    let is_empty = members.iter().all(|member| member.body.is_none() && member.lead.is_empty());
    let has_no_list = lists.prevailing_side().is_some_and(|side| lists.of(side).is_none());
    if is_empty && has_no_list {
        let exists = file.map(|file| file.is_some()).merged_or_resident();
        return if exists || text != before_list.base { Some(text) } else { None };
    }
    close_line(&mut text);
    if lists.part(|list| list.is_opened, true).merged_or_resident() {
        text.push('[');
    }
    join(&mut text, lists.map_present(|list| list.frame), members);
    if lists.part(|list| list.is_closed, true).merged_or_resident() {
        text.push(']');
    }
    text += &merge_trivia(lists.part(|list| list.after, ""));
    Some(text)
}

/// That of a side which changed the kind's own fields, since only it knows the rows of a list that it declared.
fn newest_schema(snapshots: Versions<&Snapshot>, kind: Kind) -> &Schema {
    let declared = snapshots.map(|snapshot| snapshot.settings.declarations.of(kind));
    let side = if declared.resident == declared.base { Side::Incoming } else { Side::Resident };
    snapshots.of(side).schema(kind)
}
