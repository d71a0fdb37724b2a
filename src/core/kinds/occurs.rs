//! The `occurs` record of a block.

use super::grade_field::{self, GRADE_FIELD};
use crate::core::matter::grade_field::WorldPosition;
use crate::core::matter::occurrence::Occurrence;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::Limit;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;
use crate::core::schema::value_rules::OUT_OF_RANGE;

pub(crate) const OCCURS: &str = "occurs";
pub(crate) const SHARE: &str = "share";

/// The edge of the world, which stands for no limit of depth.
pub(crate) const FARTHEST_LEVEL: i32 = WorldPosition::REACH as i32;

/// One block in a thousand million.
const LEAST_SHARE: f64 = 1e-9;

const SHARE_HELP: &str = "The share of all blocks at its depths that are this one, up to 1. At 0.002, the player digs \
    500 blocks to find one.";

pub(super) fn field() -> Field {
    let level = |name: &str, label: &str, help: &str, edge: i32| {
        Field::optional(name, Type::whole((-FARTHEST_LEVEL).into(), FARTHEST_LEVEL.into()), help)
            .labelled(label)
            .absent_meaning("no limit")
            .implying(Value::Whole(edge.into()))
    };
    let parts = vec![
        Field::optional(SHARE, Type::real(Limit::Between(LEAST_SHARE, 1.0)), SHARE_HELP)
            .labelled("share of the world")
            .absent_meaning("not found")
            .measured_as_share()
            .defaulting_to(Value::Real(1.0))
            .standing_for_its_record(),
        level("min_y", "lowest level", "The lowest Y at which it is found.", -FARTHEST_LEVEL),
        level("max_y", "highest level", "The highest Y at which it is found.", FARTHEST_LEVEL),
        grade_field::field_of_block(),
    ];
    let help = "Whether it is found in the world. Otherwise it is there only where a player places it.";
    Field::optional(OCCURS, Type::Record(Schema::new("Occurs", parts)), help)
        .labelled("found in the world")
        .absent_meaning("not found")
}

/// Where one part of the block's own grade field is written.
pub(crate) fn grade_path(part: &str) -> FieldPath {
    FieldPath::of(OCCURS).join(GRADE_FIELD).join(part)
}

/// A part that has a fault is read as if it were left out. Its error keeps the block from being baked.
pub(super) fn read(block: &Value, diagnostics: &mut Diagnostics) -> Option<Box<Occurrence>> {
    let occurs = block.get(OCCURS);
    if occurs.is_absent() {
        return None;
    }
    let occurrence = Occurrence {
        share: occurs.get(SHARE).as_real().unwrap_or(1.0),
        min_y: occurs.get("min_y").as_whole(),
        max_y: occurs.get("max_y").as_whole(),
        own_field: grade_field::read_parts(occurs.get(GRADE_FIELD)),
    };
    if let Some(lowest) = occurrence.min_y
        && let Some(highest) = occurrence.max_y
        && lowest > highest
    {
        let message = format!("the lowest level is {lowest}, and must not be above the highest, which is {highest}");
        diagnostics.add(&OUT_OF_RANGE, FieldPath::of(OCCURS).join("min_y"), message);
    }
    if !occurs.get(GRADE_FIELD).is_absent() {
        grade_field::check(occurs, &FieldPath::of(OCCURS), diagnostics);
    }
    Some(Box::new(occurrence))
}

/// A grade field with no part of its own is the game's.
#[cfg(feature = "authoring")]
pub(super) fn simplify(block: &mut Value) {
    let path = FieldPath::of(OCCURS).join(GRADE_FIELD);
    let own_field = block.at(&path);
    if own_field.schema().is_some() && own_field.written_fields().is_empty() {
        block.put_at(&path, Value::Absent);
    }
}
