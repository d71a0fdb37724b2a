//! From the export's settings to their baked types.

use super::error::Damage;
use super::format::settings::{GameAssays, GameGradeField, GameProgression};
use super::ids::KnownIds;
use crate::core::kinds::assays::{DENSITY, FIRE_ASSAY, LEAN_BELOW};
use crate::core::kinds::baking::required;
use crate::core::kinds::grade_field::GRADE_FIELD;
use crate::core::kinds::progression::PATIENCE;
use crate::core::matter::composition::Grade;
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::instruments::{BandEdges, Instruments, Uncertainty};
use crate::core::matter::progression::Progression;

pub(super) fn grade_field(field: &GameGradeField) -> Result<GradeField, Damage> {
    let min = Grade::new(field.min)?;
    let max = Grade::new(field.max)?;
    Ok(required(GradeField::new(field.seed, min, max, field.scale), GRADE_FIELD)?)
}

pub(super) fn instruments(assays: &GameAssays) -> Result<Instruments, Damage> {
    let edges = BandEdges::new(Grade::new(assays.lean_below)?, Grade::new(assays.rich_above)?);
    Ok(Instruments {
        edges: required(edges, LEAN_BELOW)?,
        density: required(Uncertainty::of_share(assays.density), DENSITY)?,
        fire_assay: required(Uncertainty::of_share(assays.fire_assay), FIRE_ASSAY)?,
    })
}

pub(super) fn progression(progression: &GameProgression, ids: &KnownIds) -> Result<Option<Progression>, Damage> {
    if progression.patience == 0.0 {
        return Ok(None);
    }
    let start = progression.start.iter().map(|&id| ids.item(id)).collect::<Result<_, _>>()?;
    let ambient = progression.ambient.iter().map(|&id| ids.substance(id)).collect::<Result<_, _>>()?;
    Ok(Some(required(Progression::new(start, ambient, progression.patience), PATIENCE)?))
}
