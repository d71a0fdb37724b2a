//! The baked settings of `workshop.ron`.

use super::Snapshot;
use super::bake::refused_in_file;
use super::error::Blocked;
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::index::issue::Issue;
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::kinds::assays::{ASSAYS, bake_instruments};
use crate::core::kinds::baking::BakeError;
use crate::core::kinds::grade_field::bake_grade_field;
use crate::core::kinds::progression::{self, PROGRESSION};
use crate::core::kinds::settings::{KINETICS, bake_rate_law};
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::instruments::Instruments;
use crate::core::matter::progression::Progression;

fn refused(error: BakeError) -> Blocked {
    refused_in_file(SETTINGS_FILE, &error)
}

impl Snapshot {
    /// The grade field. It needs only `workshop.ron`. [`Block::grade_field`](crate::Block::grade_field) gives an ore's.
    pub fn grade_field(&self) -> Result<GradeField, Blocked> {
        self.require_read()?;
        let is_about_progression = |issue: &Issue| issue.diagnostic.path.top_field() == Some(PROGRESSION);
        Blocked::unless_clean(self.settings.issues.iter().filter(|issue| !is_about_progression(issue)))?;
        bake_grade_field(&self.settings.value).map_err(refused)
    }

    /// The game's band edges and uncertainties. They need only the `assays` of `workshop.ron`.
    pub fn instruments(&self) -> Result<Instruments, Blocked> {
        self.require_setting(ASSAYS)?;
        bake_instruments(&self.settings.value).map_err(refused)
    }

    /// What the reactions' rate constants mean. It needs only the `kinetics` of `workshop.ron`.
    pub fn rate_law(&self) -> Result<RateLaw, Blocked> {
        self.require_setting(KINETICS)?;
        bake_rate_law(&self.settings.value).map_err(refused)
    }

    /// What a player starts with, or `None` if `workshop.ron` has no `progression`. It needs only that setting, and the
    /// ids of what it names.
    pub fn progression(&self) -> Result<Option<Progression>, Blocked> {
        self.require_setting(PROGRESSION)?;
        if !self.settings.asks_for_progression {
            return Ok(None);
        }
        match progression::bake(&self.settings.value, &|kind, key| self.id_of(kind, key)) {
            Ok(baked) => Ok(Some(baked)),
            Err(error) => {
                // The errors of the catalog that lacks an id are the better answer.
                if let BakeError::NoId { kind, .. } = error {
                    self.require_clean(&[kind])?;
                }
                Err(refused(error))
            }
        }
    }

    pub(super) fn require_setting(&self, field: &str) -> Result<(), Blocked> {
        self.require_read()?;
        Blocked::unless_clean(self.settings.issues_bearing_on(field, &self.sources))
    }
}
