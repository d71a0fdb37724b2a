//! The text that a cell has painted. It lets a table measure and copy cells that hold any widgets.

use eframe::egui::epaint::TextShape;
use eframe::egui::{Shape, Ui};

/// A place among the shapes of a layer.
pub(super) struct PaintMark(usize);

impl PaintMark {
    pub fn now(ui: &Ui) -> Self {
        let layer = ui.layer_id();
        Self(ui.ctx().graphics_mut(|layers| layers.entry(layer).next_idx().0))
    }

    /// In the order in which they were painted.
    pub fn texts_since(&self, ui: &Ui) -> Vec<TextShape> {
        let layer = ui.layer_id();
        let mut texts = Vec::new();
        ui.ctx().graphics_mut(|layers| {
            for clipped in layers.entry(layer).all_entries().skip(self.0) {
                collect_texts(&clipped.shape, &mut texts);
            }
        });
        texts
    }
}

fn collect_texts(shape: &Shape, texts: &mut Vec<TextShape>) {
    match shape {
        Shape::Text(text) => texts.push(text.clone()),
        Shape::Vec(shapes) => {
            for inner in shapes {
                collect_texts(inner, texts);
            }
        }
        _ => {}
    }
}
