//! The grade at a world coordinate.

use serde::{Serialize, Serializer};

use crate::core::chemistry::units::QuantityError;
use crate::core::matter::block::Block;
use crate::core::matter::composition::Grade;
use crate::core::matter::grade_field::WorldPosition;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

/// In blocks. Y is up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct GradeRequest {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum GradeError {
    #[error(transparent)]
    Blocked(#[from] Blocked),
    #[error(transparent)]
    OutsideWorld(#[from] QuantityError),
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct GradeResult {
    #[serde(serialize_with = "grade_as_number")]
    pub grade: Grade,
    /// Whether the block that was asked about is found at that depth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occurs: Option<bool>,
}

pub(super) fn grade_as_number<S: Serializer>(grade: &Grade, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(grade.get())
}

impl GradeRequest {
    pub fn answer(&self, snapshot: &Snapshot) -> Result<GradeResult, GradeError> {
        let field = snapshot.grade_field()?;
        let position = WorldPosition::new(self.x, self.y, self.z)?;
        Ok(GradeResult { grade: field.grade_at(position), occurs: None })
    }

    /// The grade in one block's own field.
    pub fn answer_for(&self, block: &Block, snapshot: &Snapshot) -> Result<GradeResult, GradeError> {
        let field = block.grade_field(snapshot.grade_field()?);
        let position = WorldPosition::new(self.x, self.y, self.z)?;
        let occurs = block.occurrence().is_some_and(|occurrence| occurrence.covers(position));
        Ok(GradeResult { grade: field.grade_at(position), occurs: Some(occurs) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::STARTER;

    #[test]
    fn only_a_point_inside_the_world_has_a_grade() {
        let inside = GradeRequest { x: 120.0, y: -40.0, z: 35.0 };
        let result = inside.answer(&STARTER).unwrap();
        assert_eq!(serde_json::to_string(&result).unwrap(), r#"{"grade":0.41138092994689934}"#);

        let outside = GradeRequest { x: 2e8, ..inside };
        assert!(matches!(outside.answer(&STARTER), Err(GradeError::OutsideWorld(_))));
    }
}
