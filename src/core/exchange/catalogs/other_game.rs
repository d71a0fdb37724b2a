//! The game that definitions are taken from.

use std::path::PathBuf;

use super::choice::Named;
use super::error::OtherGameError;
use super::from_json;
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::index::definition::Definition;
use crate::core::kinds::own::values::{TakenDefault, taken_defaults};
use crate::core::kinds::settings::bake_rate_law;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, links_in};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

pub(crate) struct OtherGame {
    pub snapshot: Snapshot,
    pub origin: Origin,
}

pub(crate) enum Origin {
    Folder(PathBuf),
    Export {
        /// The part of `workshop.ron` that the export has.
        settings: Value,
        /// Each is a path such as `blocks.hardness`.
        unknown_fields: Vec<String>,
    },
}

impl OtherGame {
    pub fn of_folder(path: PathBuf, snapshot: Snapshot) -> Result<Self, OtherGameError> {
        if snapshot.settings.is_too_new {
            return Err(OtherGameError::TooNew);
        }
        Ok(Self { snapshot, origin: Origin::Folder(path) })
    }

    /// `None` for a text that is no JSON export.
    pub fn of_export(text: &str, here: &Snapshot) -> Result<Option<Self>, OtherGameError> {
        let Some(export) = from_json::read(text, here)? else { return Ok(None) };
        let origin = Origin::Export { settings: export.settings, unknown_fields: export.unknown_fields };
        Ok(Some(Self { snapshot: export.snapshot, origin }))
    }

    pub fn settings(&self) -> &Value {
        match &self.origin {
            Origin::Folder(_) => &self.snapshot.settings.value,
            Origin::Export { settings, .. } => settings,
        }
    }

    /// `None` if an error leaves it in doubt.
    pub fn rate_law(&self) -> Option<RateLaw> {
        match &self.origin {
            Origin::Folder(_) => self.snapshot.rate_law().ok(),
            Origin::Export { settings, .. } => bake_rate_law(settings).ok(),
        }
    }

    /// Everything that has a key, by kind and then in the order of the files.
    pub fn all(&self) -> Vec<Named> {
        let mut all = Vec::new();
        for kind in Kind::ALL {
            let catalog = self.snapshot.definitions(kind);
            for definition in catalog.iter() {
                if let Some(key) = &definition.identity.key
                    && catalog.find(key, None).is_some_and(|first| first.at == definition.at)
                {
                    all.push(Named { kind, key: key.clone() });
                }
            }
        }
        all
    }

    /// One definition, or the phases of a substance.
    pub fn records(&self, named: &Named) -> Vec<Definition<'_>> {
        self.snapshot.definitions(named.kind).first_with_key(&named.key).collect()
    }

    pub fn defaults_taken_by(&self, record: Definition<'_>) -> Vec<TakenDefault> {
        // Reading the value is the dear part, and most kinds have no own fields.
        let has_own_fields = !self.snapshot.settings.declarations.of(record.at.kind).is_empty();
        if has_own_fields { taken_defaults(&record.value()) } else { Vec::new() }
    }

    /// What a definition names, itself or by a default, whether or not that exists.
    pub fn used_by(&self, named: &Named) -> Vec<Named> {
        let mut used = Vec::new();
        for record in self.records(named) {
            used.extend(
                record.references().map(|reference| Named { kind: reference.kind, key: reference.key.clone() }),
            );
            for default in self.defaults_taken_by(record) {
                for link in links_in(&default.value, &default.ty) {
                    if let Link::Definition(reference) = link {
                        used.push(Named { kind: reference.kind, key: reference.key });
                    }
                }
            }
        }
        used
    }
}
