//! The `grade_field` record, which `workshop.ron` has and a block may override part by part.

use std::sync::{Arc, LazyLock};

use super::baking::{BakeError, required};
use crate::core::matter::composition::Grade;
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::occurrence::OwnGradeField;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::{Field, Presence};
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::Limit;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;
use crate::core::schema::value_rules::OUT_OF_RANGE;

pub(crate) const GRADE_FIELD: &str = "grade_field";
pub(crate) const POOREST: &str = "min";
pub(crate) const RICHEST: &str = "max";
pub(crate) const SCALE: &str = "scale";

static OF_GAME: LazyLock<Arc<Schema>> = LazyLock::new(|| Schema::new("GradeField", parts()));

fn parts() -> Vec<Field> {
    let grade = || Type::real(Limit::Between(0.0, 1.0));
    vec![
        Field::optional("seed", Type::whole(i32::MIN.into(), i32::MAX.into()), "The number that decides the pattern.")
            .defaulting_to(Value::Whole(1)),
        Field::optional(POOREST, grade(), "The poorest grade in the world, from 0 to 1.")
            .labelled("poorest grade")
            .measured_as_share()
            .defaulting_to(Value::Real(0.05)),
        Field::optional(RICHEST, grade(), "The richest grade in the world, from 0 to 1.")
            .labelled("richest grade")
            .measured_as_share()
            .defaulting_to(Value::Real(0.95)),
        Field::optional(SCALE, Type::real(Limit::AtLeast(1.0)), "About how far it is across one deposit.")
            .labelled("deposit size")
            .measured_in("blocks")
            .defaulting_to(Value::Real(160.0)),
    ]
}

pub(super) fn field_of_game() -> Field {
    Field::optional(GRADE_FIELD, Type::Record(OF_GAME.clone()), "How grades vary through the world.")
}

pub(super) fn field_of_block() -> Field {
    let overriding = |part: Field| Field {
        presence: Presence::Optional,
        help: format!("{} Left out, it is the game's.", part.help),
        ..part.absent_meaning("the game's")
    };
    let schema = Schema::new("GradeField", parts().into_iter().map(overriding).collect());
    Field::optional(GRADE_FIELD, Type::Record(schema), "How its grades differ from those of the rest of the game.")
}

/// The game's record, which is all defaults where it is not written.
pub(crate) fn grade_field_value(settings: &Value) -> Value {
    match settings.get(GRADE_FIELD) {
        Value::Absent => Value::record(&OF_GAME, []),
        written => written.clone(),
    }
}

/// `holder` is the record that has the grade field, and stands at `path`.
pub(super) fn check(holder: &Value, path: &FieldPath, diagnostics: &mut Diagnostics) {
    let field = holder.get(GRADE_FIELD);
    if let Some(min) = field.get(POOREST).as_real()
        && let Some(max) = field.get(RICHEST).as_real()
        && min > max
    {
        let message = format!("the poorest grade is {min}, and must not be above the richest, which is {max}");
        diagnostics.add(&OUT_OF_RANGE, path.join(GRADE_FIELD).join(POOREST), message);
    }
}

pub(super) fn read_parts(field: &Value) -> OwnGradeField {
    let grade = |name: &str| Grade::new(field.get(name).as_real()?).ok();
    OwnGradeField {
        seed: field.get("seed").as_whole(),
        min: grade(POOREST),
        max: grade(RICHEST),
        scale: field.get(SCALE).as_real(),
    }
}

pub(crate) fn bake_grade_field(settings: &Value) -> Result<GradeField, BakeError> {
    let parts = read_parts(&grade_field_value(settings));
    let seed = required(parts.seed, "seed")?;
    let min = required(parts.min, POOREST)?;
    let max = required(parts.max, RICHEST)?;
    required(GradeField::new(seed, min, max, required(parts.scale, SCALE)?), GRADE_FIELD)
}
