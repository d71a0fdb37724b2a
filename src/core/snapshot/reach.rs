//! What a player can reach in a snapshot. It is worked out once, and shared with later snapshots of the same game.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::Snapshot;
use super::error::Blocked;
use super::second_pass::get_or_compute;
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::transitions::Followed;
use crate::core::chemistry::working::Hindrance;
use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::issue::Issue;
use crate::core::index::settings::Settings;
use crate::core::kinds::heat::GREATEST_HEAT;
use crate::core::kinds::progression::{PROGRESSION, given, patience_seconds};
use crate::core::progression::graph::{GameGraph, WorkingTemperatures};
use crate::core::progression::issues::issues_of;
use crate::core::progression::reach::Reach;
use crate::core::schema::kind::Kind;

/// Why it is not known what a player can reach.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum NoReach {
    #[error("this game has no progression: add `progression: (start: [...])` to `workshop.ron`")]
    NotAsked,
    #[error(transparent)]
    Blocked(#[from] Blocked),
}

#[derive(Debug)]
struct Played {
    reach: Arc<Reach>,
    issues: Vec<Issue>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct KnownReach {
    /// They take most of the time, and most edits leave them alone.
    working: Arc<OnceLock<Result<WorkingTemperatures, Blocked>>>,
    played: Arc<OnceLock<Result<Played, Blocked>>>,
}

impl KnownReach {
    /// Whatever of `previous` still holds.
    pub fn kept_from(previous: &Snapshot, index: &CatalogIndex, settings: &Settings) -> Self {
        let is_unchanged = |kind: Kind| index.is_unchanged_for(kind, &previous.index);
        let mut known = Self::default();
        let has_same_patience = patience_seconds(&settings.value) == patience_seconds(&previous.settings.value);
        if has_same_patience && is_unchanged(Kind::Reaction) {
            known.working = previous.known_reach.working.clone();
        }
        let has_same_start = settings.value.get(PROGRESSION) == previous.settings.value.get(PROGRESSION);
        if has_same_start && Kind::WITH_IDS.into_iter().all(is_unchanged) {
            known.played = previous.known_reach.played.clone();
        }
        known
    }
}

impl Snapshot {
    /// It needs every catalog but the scenarios, and the `progression` of `workshop.ron`.
    pub(crate) fn reach(&self) -> Result<&Arc<Reach>, NoReach> {
        self.require_setting(PROGRESSION)?;
        if !self.settings.asks_for_progression {
            return Err(NoReach::NotAsked);
        }
        if !self.is_clean(&Kind::WITH_IDS) {
            self.require_clean(&Kind::WITH_IDS)?;
        }
        match self.played() {
            Ok(played) => Ok(&played.reach),
            Err(blocked) => Err(blocked.clone().into()),
        }
    }

    /// There are none while anything that they rest on has an error, so that one fault makes one issue.
    pub(crate) fn issues_of_reach(&self) -> &[Issue] {
        if self.can_be_played()
            && let Ok(played) = self.played()
        {
            &played.issues
        } else {
            &[]
        }
    }

    /// Whether the game has progression, and no error that it rests on. It costs the same however many there are.
    pub(crate) fn can_be_played(&self) -> bool {
        self.settings.asks_for_progression
            && self.is_clean(&Kind::WITH_IDS)
            && self.require_setting(PROGRESSION).is_ok()
    }

    fn played(&self) -> &Result<Played, Blocked> {
        get_or_compute(&self.known_reach.played, || {
            let working = get_or_compute(&self.known_reach.working, || self.working_temperatures()).clone()?;
            Ok(self.play(working))
        })
    }

    fn play(&self, working: WorkingTemperatures) -> Played {
        let reach = Reach::of(GameGraph::new(&self.index, &given(&self.settings.value), working));
        Played { issues: issues_of(&reach), reach: Arc::new(reach) }
    }

    /// For a benchmark: all the work again, whatever is known. It gives the number of warnings.
    pub(crate) fn play_anew(&self) -> Result<usize, Blocked> {
        Ok(self.play(self.working_temperatures()?).issues.len())
    }

    fn working_temperatures(&self) -> Result<WorkingTemperatures, Blocked> {
        let substances = self.substances()?;
        let reactions = self.reactions()?;
        let patience = patience_seconds(&self.settings.value).unwrap_or_default();
        let catalog = self.definitions(Kind::Reaction);
        let ids: Vec<_> = reactions.iter().map(Reaction::id).collect();
        let working_temperature_of = |index: u32| {
            let id = catalog.get(index).identity.id;
            let position = ids.binary_search_by_key(&id, |&id| Some(id)).map_err(|_| Hindrance::NoData)?;
            let reaction = &reactions[position];
            Followed { reaction, substances }.working_temperature(patience, GREATEST_HEAT)
        };
        Ok((0..catalog.len() as u32).into_par_iter().map(working_temperature_of).collect())
    }
}
