//! Finds any definition of the map by its name.

use eframe::egui::{Rect, Ui};

use super::played::Played;
use crate::app::view::View;
use crate::app::widgets::definition_row;
use crate::app::widgets::picker::{Matching, Pickable};
use crate::core::progression::graph::NodeIndex;
use crate::core::query::search::{Found, search};
use crate::core::schema::kind::Kind;

/// A choice is the index of a node.
pub(super) struct Finder<'a>(pub Played<'a>);

impl Pickable for Finder<'_> {
    fn matching(&self, text: &str) -> Matching {
        let Self(Played { revision, reach }) = self;
        let Found { mut hits, note } = search(&revision.snapshot, &Kind::WITH_IDS, text);
        let wanted = text.trim().to_lowercase();
        hits.sort_by_cached_key(|hit| {
            let title = revision.snapshot.definition(hit.at).title().to_lowercase();
            (title != wanted, !title.starts_with(&wanted), !hit.is_named)
        });
        let nodes =
            hits.iter().filter_map(|hit| reach.graph.find(hit.at.kind, revision.snapshot.definition(hit.at).key()));
        let mut choices: Vec<_> =
            nodes.filter(|&node| !reach.graph.is_unused_substance(node)).map(|node| node.index() as u32).collect();
        // The phases of a substance are one node.
        choices.dedup();
        Matching { choices: choices.into(), note }
    }

    fn label(&self, index: u32) -> String {
        let definition = self.0.reach.graph.definition(NodeIndex::from(index));
        definition.map(|found| format!("{}, {}", found.title(), found.at.kind)).unwrap_or_default()
    }

    fn paint(&self, ui: &Ui, view: &mut View<'_>, index: u32, rect: Rect) {
        let handle = self.0.handle_of(NodeIndex::from(index));
        if let Some(definition) = handle.and_then(|handle| view.definition(handle)) {
            definition_row::paint_row(ui, view, definition, rect);
        }
    }
}
