//! The settings of `workshop.ron` that tune the game. Each is exported, imported and compared as a whole.

use super::assays::{ASSAYS, assays_value};
use super::settings::{GRADE_FIELD, KINETICS, grade_field_value, kinetics_value};
use crate::core::schema::value::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tuning {
    GradeField,
    Assays,
    Kinetics,
}

impl Tuning {
    pub const ALL: [Self; 3] = [Self::GradeField, Self::Assays, Self::Kinetics];

    /// Its name in `workshop.ron` and in the export.
    pub fn field(self) -> &'static str {
        match self {
            Self::GradeField => GRADE_FIELD,
            Self::Assays => ASSAYS,
            Self::Kinetics => KINETICS,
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
        }
    }

    /// Its record, which is all defaults where it is not written. A lone value is the only field of one.
    pub fn value_in(self, settings: &Value) -> Value {
        match self {
            Self::GradeField => grade_field_value(settings),
            Self::Assays => assays_value(settings),
            Self::Kinetics => kinetics_value(settings),
        }
    }

    pub fn is_same_in(self, settings: &Value, other_settings: &Value) -> bool {
        let one = self.value_in(settings);
        let other = self.value_in(other_settings);
        one.schema().is_some_and(|schema| schema.names().all(|name| one.get(name) == other.get(name)))
    }
}
