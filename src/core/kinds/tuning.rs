//! The settings of `workshop.ron` that tune the game. Each is exported, imported and compared as a whole.

use super::assays::{ASSAYS, assays_value};
use super::grade_field::{GRADE_FIELD, grade_field_value};
use super::progression::PROGRESSION;
use super::settings::{KINETICS, kinetics_value};
use crate::core::schema::value::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tuning {
    GradeField,
    Assays,
    Kinetics,
    Progression,
}

impl Tuning {
    pub const ALL: [Self; 4] = [Self::GradeField, Self::Assays, Self::Kinetics, Self::Progression];

    /// Its name in `workshop.ron` and in the export.
    pub fn field(self) -> &'static str {
        match self {
            Self::GradeField => GRADE_FIELD,
            Self::Assays => ASSAYS,
            Self::Kinetics => KINETICS,
            Self::Progression => PROGRESSION,
        }
    }

    pub fn named(field: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tuning| tuning.field() == field)
    }

    /// What a designer calls it, inside a sentence.
    pub fn noun(self) -> &'static str {
        match self {
            Self::GradeField => "grade field",
            Self::Assays => "assay settings",
            Self::Kinetics => "rate law",
            Self::Progression => "progression",
        }
    }

    /// Its record, which is all defaults where it is not written. A lone value is the only field of one. Progression
    /// has no record unless a game asks for it.
    pub fn value_in(self, settings: &Value) -> Value {
        match self {
            Self::GradeField => grade_field_value(settings),
            Self::Assays => assays_value(settings),
            Self::Kinetics => kinetics_value(settings),
            Self::Progression => settings.get(PROGRESSION).clone(),
        }
    }

    pub fn is_same_in(self, settings: &Value, other_settings: &Value) -> bool {
        let one = self.value_in(settings);
        let other = self.value_in(other_settings);
        match one.schema().or(other.schema()) {
            Some(schema) => schema.names().all(|name| one.get(name) == other.get(name)),
            None => one.is_absent() && other.is_absent(),
        }
    }
}
