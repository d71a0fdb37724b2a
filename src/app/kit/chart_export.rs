//! Saving a chart as a picture or as data. The bytes are left for the window to ask where they should go.

use std::sync::Arc;

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{ColorImage, Context, Id, Rect, Ui};

use super::Chart;

/// The frames for which a chart poses: some to scroll into view before the picture is asked for, and some for it to
/// be taken.
const POSING_FRAMES: u8 = 6;
const SHUTTER_FRAME: u8 = 2;

#[derive(Debug, Clone, Default)]
pub(crate) struct Export {
    pub file_name: String,
    pub bytes: Arc<[u8]>,
}

fn slot() -> Id {
    Id::unique("chart export")
}

pub(crate) fn take_export(context: &Context) -> Option<Export> {
    context.data_mut(|data| data.remove_temp(slot()))
}

fn offer(context: &Context, file_name: String, bytes: Vec<u8>) {
    context.data_mut(|data| data.insert_temp(slot(), Export { file_name, bytes: bytes.into() }));
    context.request_repaint();
}

pub(super) fn is_posing(ui: &Ui, id: Id) -> bool {
    ui.data(|data| data.get_temp::<u8>(id)).is_some()
}

impl Chart {
    fn file_name(&self, subject: &str, extension: &str) -> String {
        let name = format!("{subject} {}", self.title).to_lowercase();
        format!(
            "{}.{extension}",
            name.split(|next: char| !next.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join("_")
        )
    }

    /// One row for each point. The byte order mark tells spreadsheets that it is UTF-8.
    fn to_csv(&self) -> Result<Vec<u8>, csv::Error> {
        let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
        writer.write_record(["Series", &self.x_label, &self.y_label])?;
        for series in self.series.iter().filter(|series| !series.name.is_empty()) {
            let name = if series.name.starts_with(['=', '+', '-', '@']) {
                format!("'{}", series.name)
            } else {
                series.name.clone()
            };
            series.points.iter().try_for_each(|[x, y]| writer.write_record([&name, &x.to_string(), &y.to_string()]))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }

    /// The two buttons. They are left out while the picture is being taken.
    pub(super) fn export_buttons(&self, ui: &mut Ui, id: Id, subject: &str) {
        if is_posing(ui, id) {
            return;
        }
        let button = |ui: &mut Ui, kind: &str| {
            let text = eframe::egui::RichText::new(kind).small().weak();
            ui.add(eframe::egui::Button::new(text).small().frame_when_inactive(false))
                .accessible_name(format!("Save {} as {kind}", self.title))
                .clicked()
        };
        ui.spacing_mut().item_spacing.x = 0.0;
        if button(ui, "CSV") {
            self.to_csv().into_iter().for_each(|bytes| offer(ui.ctx(), self.file_name(subject, "csv"), bytes));
        }
        if button(ui, "PNG") {
            ui.data_mut(|data| data.insert_temp(id, POSING_FRAMES));
        }
    }

    /// Takes the picture of `area` once it has settled.
    pub(super) fn continue_picture(&self, ui: &Ui, id: Id, subject: &str, area: Rect) {
        let Some(frames) = ui.data_mut(|data| data.remove_temp::<u8>(id)) else { return };
        ui.ctx().request_repaint();
        if let Some(left) = frames.checked_sub(1) {
            ui.scroll_to_rect_animation(area.expand(24.0), None, ScrollAnimation::none());
            ui.data_mut(|data| data.insert_temp(id, left));
        }
        if frames != SHUTTER_FRAME {
            return;
        }
        let (context, name, area) = (ui.ctx().clone(), self.file_name(subject, "png"), area.intersect(ui.clip_rect()));
        let pixels = area * ui.pixels_per_point();
        ui.ctx().request_screenshot(move |screen| {
            png_of(&screen, pixels).into_iter().for_each(|bytes| offer(&context, name.clone(), bytes))
        });
    }
}

fn png_of(screen: &ColorImage, area: Rect) -> Option<Vec<u8>> {
    let whole = image::RgbaImage::from_raw(
        screen.width() as u32,
        screen.height() as u32,
        screen.pixels().iter().flat_map(|pixel| pixel.to_opaque().to_array()).collect(),
    )?;
    let cut = image::imageops::crop_imm(
        &whole,
        area.left() as u32,
        area.top() as u32,
        area.width() as u32,
        area.height() as u32,
    )
    .to_image();
    let mut bytes = std::io::Cursor::new(Vec::new());
    cut.write_to(&mut bytes, image::ImageFormat::Png).ok().map(|()| bytes.into_inner())
}
