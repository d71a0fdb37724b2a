//! Imports from another game into catalogs in memory.

mod exports;
mod folders;
mod text;

use super::images::{ImageCopy, Occupant};
use super::other_game::OtherGame;
use super::plan::{CatalogImport, CatalogPlan};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::exchange::error::ImportError;
use crate::core::index::sources::Sources;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, put};

fn catalogs(files: &[(&str, &str)]) -> Snapshot {
    let mut sources = Sources::default();
    for (path, text) in files {
        put(&mut sources, path, text);
    }
    Snapshot::new(sources, None)
}

fn game(snapshot: Snapshot) -> OtherGame {
    OtherGame::of_folder("theirs".into(), snapshot).unwrap()
}

fn starter_game() -> OtherGame {
    game(Snapshot::new(STARTER.sources.clone(), Some(&STARTER)))
}

/// An image that `here` has is taken to be the same as theirs.
fn try_plan(other: &OtherGame, here: &Snapshot, wishes: &[&str]) -> Result<CatalogPlan, ImportError> {
    let look = |copy: &ImageCopy| {
        if here.index.images.headers.contains_key(&*copy.to) { Occupant::SameImage } else { Occupant::Nothing }
    };
    let wishes: Vec<_> = wishes.iter().map(|wish| wish.parse().unwrap()).collect();
    CatalogImport { other, here, wishes: &wishes, look: Some(&look) }.plan(NEVER_CANCELLED)
}

struct Imported {
    plan: CatalogPlan,
    after: Snapshot,
}

/// It panics if the import adds an error, or if a second one would change anything.
#[track_caller]
fn import(other: &OtherGame, here: &Snapshot, wishes: &[&str]) -> Imported {
    let plan = try_plan(other, here, wishes).unwrap();
    let after = plan.change.preview(here).unwrap();
    assert_eq!(try_plan(other, &after, wishes).unwrap().taken, []);
    Imported { plan, after }
}

impl Imported {
    fn taken(&self) -> Vec<String> {
        self.plan.taken.iter().map(|taken| format!("{} {}", taken.kind, taken.key)).collect()
    }

    #[track_caller]
    fn reason_for(&self, key: &str) -> String {
        self.plan.skipped.iter().find(|skipped| *skipped.named.key == *key).unwrap().reason.to_string()
    }

    fn passed_over(&self) -> Vec<String> {
        self.plan.passed_over.iter().map(ToString::to_string).collect()
    }
}
