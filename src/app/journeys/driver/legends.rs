//! What the designer sees in the legend of a plot.

use eframe::egui::{Color32, Shape};
use egui_kittest::kittest::{Queryable, by};

use super::Designer;

/// In points. A shape may have been moved to a whole pixel.
const NEAR: f32 = 1.0;

impl Designer {
    /// The colour of the piece of line before each entry whose name holds `name`.
    pub fn legend_colours(&self, name: &str) -> Vec<Color32> {
        let mut colours = Vec::new();
        for entry in self.window.query_all(by().label_contains(name)) {
            for painted in &self.window.output().shapes {
                if let Shape::LineSegment { points: [start, _], stroke } = painted.shape
                    && start.distance(entry.rect().left_center()) < NEAR
                {
                    colours.push(stroke.color);
                }
            }
        }
        colours
    }
}
