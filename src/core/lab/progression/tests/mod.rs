//! Progression, from the catalogs' text to the issues, the routes and the map.

mod causes;
mod changes;
mod free_matter;
mod generated;
mod maps;
mod plain_search;
mod played_routes;
#[cfg(feature = "gui")]
mod purposes;
mod routes;

use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::index::sources::Sources;
use crate::core::lab::progression::route::{RouteError, RouteRequest, Routes};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, put};

/// A small game over the starter's substances. Each list is the text between its brackets.
#[derive(Default)]
struct Game<'a> {
    progression: &'a str,
    blocks: &'a str,
    items: &'a str,
    recipes: &'a str,
    has_reactions: bool,
}

impl Game<'_> {
    fn snapshot(&self) -> Snapshot {
        let mut sources = Sources::default();
        let chemistry: &[&str] =
            if self.has_reactions { &["substances.ron", "reactions.ron"] } else { &["substances.ron"] };
        for &path in chemistry {
            sources.texts.insert(path.into(), STARTER.sources.texts[path].clone());
        }
        put(&mut sources, "workshop.ron", &format!("(kinetics: Fractions, progression: ({}))", self.progression));
        put(&mut sources, "blocks.ron", &format!("[{}]", self.blocks));
        put(&mut sources, "items.ron", &format!("[{}]", self.items));
        put(&mut sources, "recipes.ron", &format!("[{}]", self.recipes));
        Snapshot::new(sources, Some(&STARTER))
    }
}

fn route_to(snapshot: &Snapshot, kind: Kind, key: &str, amount: f64) -> Result<Routes, RouteError> {
    RouteRequest { kind, key: key.to_owned(), amount }.answer(snapshot, NEVER_CANCELLED)
}

fn messages(snapshot: &Snapshot) -> Vec<&str> {
    snapshot.issues().iter().map(|issue| issue.message()).collect()
}
