//! The grade field on one level: a rectangle of it sampled on a grid, and the block nearest to a point.

use serde::{Serialize, Serializer};

use super::grade::grade_as_number;
use crate::core::cancellation::IsCancelled;
use crate::core::chemistry::units::QuantityError;
use crate::core::matter::assay::Band;
use crate::core::matter::composition::Grade;
use crate::core::matter::grade_field::{GradeField, WorldPosition};
use crate::core::matter::instruments::BandEdges;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct FieldSliceRequest {
    pub y: f64,
    pub x: SliceSide,
    pub z: SliceSide,
}

/// A stretch of one axis, in blocks, and the number of cells that it is cut into.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SliceSide {
    pub low: f64,
    pub high: f64,
    pub cells: usize,
}

impl SliceSide {
    pub fn length(self) -> f64 {
        self.high - self.low
    }

    pub fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }

    fn centre_of(self, cell: usize) -> f64 {
        self.low + self.length() * (cell as f64 + 0.5) / self.cells as f64
    }
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct FieldSliceResult {
    /// At each cell's centre, row by row from the greatest z. A cell outside the world has none.
    #[serde(serialize_with = "grades_as_numbers")]
    pub grades: Vec<Option<Grade>>,
    pub counts: BandCounts,
}

fn grades_as_numbers<S: Serializer>(grades: &[Option<Grade>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(grades.iter().map(|grade| grade.map(Grade::get)))
}

impl FieldSliceRequest {
    /// A cell that comes after a cancellation has no grade.
    pub fn answer_for(&self, field: GradeField, edges: BandEdges, is_cancelled: IsCancelled<'_>) -> FieldSliceResult {
        let mut grades = vec![None; self.x.cells * self.z.cells];
        for (index, grade) in grades.iter_mut().enumerate() {
            if is_cancelled() {
                break;
            }
            let column = index % self.x.cells;
            let row = self.z.cells - 1 - index / self.x.cells;
            if let Ok(position) = WorldPosition::new(self.x.centre_of(column), self.y, self.z.centre_of(row)) {
                *grade = Some(field.grade_at(position));
            }
        }
        let counts = BandCounts::of(grades.iter().flatten().copied(), edges);
        FieldSliceResult { grades, counts }
    }
}

/// How many grades fall in each band.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct BandCounts {
    lean: u32,
    middling: u32,
    rich: u32,
}

impl BandCounts {
    fn of(grades: impl Iterator<Item = Grade>, edges: BandEdges) -> Self {
        let mut counts = Self::default();
        for grade in grades {
            match edges.band_of(grade.get()) {
                Band::Lean => counts.lean += 1,
                Band::Middling => counts.middling += 1,
                Band::Rich => counts.rich += 1,
            }
        }
        counts
    }

    /// From 0 to 1. Of no grades at all, each band has 0.
    pub fn share(self, band: Band) -> f64 {
        let in_band = match band {
            Band::Lean => self.lean,
            Band::Middling => self.middling,
            Band::Rich => self.rich,
        };
        let total = self.lean + self.middling + self.rich;
        f64::from(in_band) / f64::from(total.max(1))
    }
}

/// The block nearest to a point on the level `y`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct NearestBlockRequest {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct NearestBlockResult {
    #[serde(serialize_with = "as_coordinates")]
    pub position: WorldPosition,
    #[serde(serialize_with = "grade_as_number")]
    pub grade: Grade,
}

fn as_coordinates<S: Serializer>(position: &WorldPosition, serializer: S) -> Result<S::Ok, S::Error> {
    position.coordinates().serialize(serializer)
}

impl NearestBlockRequest {
    /// It refuses a point outside the world.
    pub fn answer_for(self, field: GradeField) -> Result<NearestBlockResult, QuantityError> {
        // Adding zero turns −0 into 0, which would otherwise print with its sign.
        let position = WorldPosition::new(self.x.round() + 0.0, self.y, self.z.round() + 0.0)?;
        Ok(NearestBlockResult { position, grade: field.grade_at(position) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::cancellation::NEVER_CANCELLED;
    use crate::tests::fixture::STARTER;

    #[test]
    fn cells_run_row_by_row_from_the_greatest_z() {
        let field = STARTER.grade_field().unwrap();
        let slice = FieldSliceRequest {
            y: -40.0,
            x: SliceSide { low: 0.0, high: 60.0, cells: 3 },
            z: SliceSide { low: 0.0, high: 40.0, cells: 2 },
        };
        let at = |x, z| Some(field.grade_at(WorldPosition::new(x, -40.0, z).unwrap()));
        let expected = [at(10.0, 30.0), at(30.0, 30.0), at(50.0, 30.0), at(10.0, 10.0), at(30.0, 10.0), at(50.0, 10.0)];
        let edges = STARTER.instruments().unwrap().edges;
        assert_eq!(slice.answer_for(field, edges, NEVER_CANCELLED).grades, expected);
        assert_eq!(slice.answer_for(field, edges, &|| true).grades, [None; 6]);
    }

    #[test]
    fn a_point_takes_the_grade_of_its_nearest_block() {
        let field = STARTER.grade_field().unwrap();
        let inside = NearestBlockRequest { x: 119.6, y: -40.0, z: 35.4 };
        let json = serde_json::to_string(&inside.answer_for(field).unwrap()).unwrap();
        assert_eq!(json, r#"{"position":[120.0,-40.0,35.0],"grade":0.41138092994689934}"#);
        assert!(NearestBlockRequest { x: 2e8, ..inside }.answer_for(field).is_err());
    }
}
