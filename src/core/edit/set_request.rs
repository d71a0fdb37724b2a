//! Sets a field that is named in words, as `set` on the command line names it: by kind, key, path and phase.

use super::change::Change;
use super::entry_editor::set_in;
use super::error::EditError;
use super::intent::Intent;
use super::phases::{is_shared_by_phases, one_record_per_phase};
use super::typed::{TypedError, field_path, ron_value};
use crate::core::chemistry::substance::Phase;
use crate::core::index::definition::Definition;
use crate::core::schema::common::KEY;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::LookupError;

pub(crate) struct SetRequest<'a> {
    pub kind: Kind,
    pub key: &'a str,
    /// A path such as `composition.0.moles`.
    pub field: &'a str,
    /// RON, or bare text for a text field.
    pub value: &'a str,
    /// Which of a substance's records to change.
    pub phase: Option<Phase>,
}

pub(crate) struct SetPlan {
    pub change: Change,
    pub effect: SetEffect,
}

#[derive(Debug, PartialEq)]
pub(crate) enum SetEffect {
    SetsField {
        path: FieldPath,
    },
    /// The field is the key, so its uses change too.
    Renames {
        new_key: String,
    },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SetError {
    #[error("only a substance has phases")]
    HasNoPhases,
    #[error(transparent)]
    Typed(#[from] TypedError),
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl SetRequest<'_> {
    /// Refuses a value that would add an error to the catalogs.
    pub fn plan(&self, snapshot: &Snapshot) -> Result<SetPlan, SetError> {
        let (path, ty) = field_path(snapshot.schema(self.kind), self.field)?;
        let value = ron_value(ty, &path, self.value)?;
        let first = snapshot.find(self.kind, self.key).map_err(LookupError::from)?;
        if path.is(KEY) {
            let new_key = value.to_plain();
            let change = Intent::Rename { at: first.at, new_key: new_key.clone() }.plan(snapshot)?;
            return Ok(SetPlan { change, effect: SetEffect::Renames { new_key } });
        }
        let change = self.change_of_field(snapshot, first, &path, value)?;
        change.preview(snapshot)?;
        Ok(SetPlan { change, effect: SetEffect::SetsField { path } })
    }

    /// `first` is the first record with the key. A substance has one for each phase.
    fn change_of_field(
        &self,
        snapshot: &Snapshot,
        first: Definition<'_>,
        path: &FieldPath,
        value: Value,
    ) -> Result<Change, SetError> {
        let mut records = one_record_per_phase(snapshot, first);
        let phases: Vec<_> = records.iter().filter_map(|record| record.identity.phase).collect();
        if let Some(phase) = self.phase {
            if phases.is_empty() {
                return Err(SetError::HasNoPhases);
            }
            records.retain(|record| record.identity.phase == Some(phase));
        }
        let is_shared = is_shared_by_phases(first.schema(), path);
        let is_ambiguous = records.len() > 1 && !is_shared;
        if records.is_empty() || is_ambiguous {
            return Err(LookupError::Phase { key: self.key.to_owned(), asked: self.phase, phases }.into());
        }
        if is_shared && self.phase.is_some() {
            // `Intent::Set` would set a shared field in every phase, and the request names only one.
            let mut change = Change::default();
            set_in(records, path, &value, &mut change)?;
            return Ok(change);
        }
        Ok(Intent::Set { at: records[0].at, path: path.clone(), value }.plan(snapshot)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::STARTER;

    fn set_in_copper(field: &str, value: &str, phase: Option<Phase>) -> Result<SetPlan, SetError> {
        SetRequest { kind: Kind::Substance, key: "copper", field, value, phase }.plan(&STARTER)
    }

    #[test]
    fn setting_the_key_is_a_rename() {
        let plan = set_in_copper(KEY, "cuprum", None).unwrap();
        assert_eq!(plan.effect, SetEffect::Renames { new_key: "cuprum".to_owned() });
        assert!(plan.change.files.contains_key("blocks.ron"));
    }

    #[test]
    fn a_field_of_one_phase_needs_a_phase_that_the_substance_has() {
        assert!(set_in_copper("name", "Cu", Some(Phase::Liquid)).is_ok());
        for phase in [None, Some(Phase::Aqueous)] {
            assert!(matches!(set_in_copper("name", "Cu", phase), Err(SetError::Lookup(LookupError::Phase { .. }))));
        }
    }

    #[test]
    fn a_shared_field_is_set_in_every_phase_unless_one_is_named() {
        assert!(set_in_copper("molar_mass", "63.5", None).is_ok());
        let in_one_phase = set_in_copper("molar_mass", "63.5", Some(Phase::Solid));
        assert!(matches!(in_one_phase, Err(SetError::Edit(EditError::AddsErrors(_)))));
    }

    #[test]
    fn only_a_substance_takes_a_phase() {
        let phase = Some(Phase::Solid);
        let request = SetRequest { kind: Kind::Item, key: "flask", field: "name", value: "Jar", phase };
        assert!(matches!(request.plan(&STARTER), Err(SetError::HasNoPhases)));
    }
}
