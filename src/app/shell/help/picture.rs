//! The manual's pictures. Each is decoded off the UI thread when it first comes into sight.

use std::collections::HashMap;

use eframe::egui::{
    ColorImage, Context, Image, Response, Sense, Stroke, StrokeKind, TextureFilter, TextureHandle, TextureOptions, Ui,
    Vec2, vec2,
};

use crate::app::kit::theme::{HAIRLINE, RADIUS};
use crate::app::kit::{self, Job, palette};
use crate::app::manual;

/// A screenshot is shown at a fraction of its size, where it would shimmer without smaller copies.
const FILTERING: TextureOptions = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));

/// The pictures of the page on show, by their paths.
#[derive(Default)]
pub(super) struct Pictures(HashMap<&'static str, Job<(), Option<TextureHandle>>>);

impl Pictures {
    /// Shows the caption alone if the picture is missing, and then gives `None`.
    pub fn show(&mut self, ui: &mut Ui, path: &'static str, caption: &str) -> Option<Response> {
        let response = self.show_picture(ui, path);
        if let Some(response) = &response {
            kit::describe(response, &format!("Picture: {caption}"));
        }
        kit::caption(ui, caption);
        response
    }

    fn show_picture(&mut self, ui: &mut Ui, path: &'static str) -> Option<Response> {
        let bytes = manual::picture(path)?;
        let full_size = size_of_picture(bytes)?;
        let scale = (ui.available_width() / full_size.x).min(1.0);
        let (rect, response) = ui.allocate_exact_size(full_size * scale, Sense::CLICK);
        if !ui.is_rect_visible(rect) {
            return Some(response);
        }
        let context = ui.ctx().clone();
        let job = self.0.entry(path).or_default();
        if let Some(Some(texture)) = job.get(ui.ctx(), (), move |(), _| decode(&context, path, bytes)) {
            Image::new(texture).corner_radius(RADIUS).paint_at(ui, rect);
        }
        ui.painter().rect_stroke(rect, RADIUS, Stroke::new(HAIRLINE, palette(ui).hover), StrokeKind::Inside);
        Some(response)
    }
}

fn size_of_picture(bytes: &[u8]) -> Option<Vec2> {
    let size = imagesize::blob_size(bytes).ok()?;
    Some(vec2(size.width as f32, size.height as f32))
}

fn decode(context: &Context, path: &str, bytes: &[u8]) -> Option<TextureHandle> {
    let image = image::load_from_memory(bytes).ok()?.into_rgba8();
    let size = [image.width() as usize, image.height() as usize];
    Some(context.load_texture(path, ColorImage::from_rgba_unmultiplied(size, &image), FILTERING))
}
