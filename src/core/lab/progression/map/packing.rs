//! Fits the unconnected parts of a band beside and below each other.

use super::Point;
use super::layers::Layout;

/// Parts start at multiples of this, so that small ones line up.
const STEP: f32 = 20.0;
const GAP_BESIDE: f32 = 36.0;
const GAP_BELOW: f32 = 14.0;

/// The upper left corner of each part. In their order, each goes as high as it can, and then as far left.
pub(super) fn pack(parts: &[Layout], width: f32) -> Vec<Point> {
    let steps_of = |length: f32| ((length + GAP_BESIDE) / STEP).ceil() as usize;
    // How far down each step of the width is filled.
    let mut filled = vec![0.0_f32; steps_of(width)];
    let mut corners = Vec::new();
    for part in parts {
        let span = steps_of(part.width).min(filled.len());
        let tops = filled.windows(span).map(|below| below.iter().copied().fold(0.0, f32::max));
        let fitting = tops.enumerate().filter(|&(step, _)| step == 0 || step as f32 * STEP + part.width <= width);
        let (first, top) = fitting.min_by(|(_, one), (_, other)| one.total_cmp(other)).unwrap_or_default();
        filled[first..first + span].fill(top + part.height + GAP_BELOW);
        corners.push(Point { x: first as f32 * STEP, y: top });
    }
    corners
}
