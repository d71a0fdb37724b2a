//! What the table of all ores is compared with. It is always a saved state, and so never a half-typed one.

use std::sync::Arc;

use crate::app::view::View;
use crate::core::lab::ores::comparison::{ComparedOre, SinceSaved};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::listed_up_to;

/// The most changed ores that the summary names.
const MOST_NAMED: usize = 4;
const NO_CHANGE: &str = "Every figure is as it was saved. One that you change will show its saved value beside it.";

#[derive(Clone)]
pub(super) enum Baseline {
    /// There are unsaved edits.
    LastSave(Arc<Snapshot>),
    /// There are none, and the last to save was another program, such as a text editor.
    BeforeOutsideChange(Arc<Snapshot>),
    Nothing,
}

/// Snapshots are told apart by their addresses, since this is asked in every frame.
impl PartialEq for Baseline {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::LastSave(one), Self::LastSave(other))
            | (Self::BeforeOutsideChange(one), Self::BeforeOutsideChange(other)) => Arc::ptr_eq(one, other),
            (Self::Nothing, Self::Nothing) => true,
            _ => false,
        }
    }
}

impl Baseline {
    pub fn of(view: &View<'_>) -> Self {
        if view.session.has_unsaved() {
            return Self::LastSave(view.session.saved().clone());
        }
        match &view.last_good.before_outside_change {
            Some(before) => Self::BeforeOutsideChange(before.clone()),
            None => Self::Nothing,
        }
    }

    fn snapshot_if_sound(&self) -> Option<&Arc<Snapshot>> {
        match self {
            Self::LastSave(snapshot) | Self::BeforeOutsideChange(snapshot) => {
                snapshot.require_sound_ores().is_ok().then_some(snapshot)
            }
            Self::Nothing => None,
        }
    }

    /// A snapshot whose blocks can be baked. `None` also if an ore has errors.
    pub fn sound_part(&self) -> Option<Arc<Snapshot>> {
        let snapshot = self.snapshot_if_sound()?;
        Some(if snapshot.can_bake(Kind::Block) { snapshot.clone() } else { Arc::new(snapshot.sound_part()) })
    }

    pub fn summary_of_changes(&self, ores: &[ComparedOre]) -> String {
        let when = match self {
            Self::LastSave(_) if self.snapshot_if_sound().is_none() => {
                return "The saved ores have errors, so there is nothing to compare these figures with.".to_owned();
            }
            Self::LastSave(_) => "since the last save",
            Self::BeforeOutsideChange(_) => "on disk",
            Self::Nothing => return NO_CHANGE.to_owned(),
        };
        let changed: Vec<_> = ores.iter().filter(|ore| ore.since_saved != SinceSaved::Unchanged).collect();
        if changed.is_empty() {
            return NO_CHANGE.to_owned();
        }
        let names = listed_up_to(MOST_NAMED, changed.iter().map(|ore| &ore.name));
        let verb = if changed.len() == 1 { "has" } else { "have" };
        format!("{names} {verb} changed {when}. The earlier values are struck out.")
    }
}
