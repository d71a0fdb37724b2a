//! Saving a chart as a picture or as data. The bytes are left for the window to ask where they should go.

use std::io::Cursor;
use std::sync::Arc;

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Button, ColorImage, Context, Id, Rect, Response, RichText, Ui};
use image::{ImageError, ImageFormat, Rgba, RgbaImage, imageops};

use super::chart::Chart;
use super::spreadsheet::text_cell;

/// The frames for which a chart poses: some to scroll into view before the picture is asked for, and some for it to
/// be taken.
const POSING_FRAMES: u8 = 6;
/// The picture is asked for when this many of those frames are left.
const SHUTTER_FRAME: u8 = 2;
/// How much of the card around the chart is in the picture.
const PICTURE_MARGIN: f32 = 8.0;
/// How far from the page's edge the picture is scrolled.
const SCROLL_MARGIN: f32 = 24.0;

/// It tells spreadsheets that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

#[derive(Debug, Clone)]
pub(crate) struct ChartFile {
    /// What it shows: `plot`.
    pub noun: &'static str,
    pub file_name: String,
    pub bytes: Arc<[u8]>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ChartExportError {
    #[error("The chart's data cannot be saved: {0}")]
    Data(#[from] csv::Error),
    #[error("The chart's picture cannot be saved: {0}")]
    Picture(#[from] ImageError),
}

/// egui's memory takes only what can be cloned.
type ChartExport = Result<ChartFile, Arc<ChartExportError>>;

/// Where in egui's memory an export waits for the window.
fn slot() -> Id {
    Id::unique("chart export")
}

pub(crate) fn take_export(context: &Context) -> Option<ChartExport> {
    context.data_mut(|data| data.remove_temp::<Option<ChartExport>>(slot()))?
}

fn offer(context: &Context, file_name: String, encoded: Result<Vec<u8>, ChartExportError>) {
    let file = encoded.map(|bytes| ChartFile { noun: "plot", file_name, bytes: bytes.into() });
    offer_export(context, file.map_err(Arc::new));
}

/// Has the window ask where the file should go.
pub(crate) fn offer_export(context: &Context, export: ChartExport) {
    context.data_mut(|data| data.insert_temp(slot(), Some(export)));
    context.request_repaint();
}

/// Whether a chart's picture is being taken. egui's memory then holds the frames that are left, under the chart's id.
pub(super) fn is_posing(ui: &Ui, id: Id) -> bool {
    ui.data(|data| data.get_temp::<u8>(id)).is_some()
}

impl Chart {
    fn file_name(&self, subject: &str, extension: &str) -> String {
        let name = format!("{subject} {}", self.title).to_lowercase();
        let pieces = name.split(|next: char| !next.is_alphanumeric());
        let words: Vec<_> = pieces.filter(|word| !word.is_empty()).collect();
        format!("{}.{extension}", words.join("_"))
    }

    /// One row for each point.
    fn to_csv(&self) -> Result<Vec<u8>, ChartExportError> {
        let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
        writer.write_record(["Series", &self.x_label, &self.y_label])?;
        for series in self.named_series() {
            let name = text_cell(&series.name);
            for [x, y] in &series.points {
                writer.write_record([&name, &x.to_string(), &y.to_string()])?;
            }
        }
        writer.into_inner().map_err(|error| ChartExportError::Data(error.into_error().into()))
    }

    /// The two buttons. They are left out while the picture is being taken.
    pub(super) fn export_buttons(&self, ui: &mut Ui, id: Id, subject: &str) {
        if is_posing(ui, id) {
            return;
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        if self.export_button(ui, "CSV").clicked() {
            offer(ui.ctx(), self.file_name(subject, "csv"), self.to_csv());
        }
        if self.export_button(ui, "PNG").clicked() {
            ui.data_mut(|data| data.insert_temp(id, POSING_FRAMES));
        }
    }

    fn export_button(&self, ui: &mut Ui, format: &str) -> Response {
        let button = Button::new(RichText::new(format).small().weak()).small().frame_when_inactive(false);
        ui.add(button).accessible_name(format!("Save {} as {format}", self.title))
    }

    /// While the chart poses, scrolls all that `ui` holds into view, and takes its picture once it has settled.
    pub(super) fn continue_picture(&self, ui: &Ui, id: Id, subject: &str) {
        let Some(frames_left) = ui.data_mut(|data| data.remove_temp::<u8>(id)) else { return };
        ui.ctx().request_repaint();
        let area = ui.min_rect().expand(PICTURE_MARGIN);
        if frames_left > 0 {
            ui.scroll_to_rect_animation(area.expand(SCROLL_MARGIN), None, ScrollAnimation::none());
            ui.data_mut(|data| data.insert_temp(id, frames_left - 1));
        }
        if frames_left == SHUTTER_FRAME {
            request_picture(ui, area, self.file_name(subject, "png"));
        }
    }
}

fn request_picture(ui: &Ui, area: Rect, file_name: String) {
    let context = ui.ctx().clone();
    let pixels = area.intersect(ui.clip_rect()) * ui.pixels_per_point();
    ui.ctx().request_screenshot(move |screen| offer(&context, file_name.clone(), png_of(&screen, pixels)));
}

fn png_of(screen: &ColorImage, area: Rect) -> Result<Vec<u8>, ChartExportError> {
    let pixel_at = |x: u32, y: u32| Rgba(screen[(x as usize, y as usize)].to_opaque().to_array());
    let whole = RgbaImage::from_fn(screen.width() as u32, screen.height() as u32, pixel_at);
    let cut =
        imageops::crop_imm(&whole, area.left() as u32, area.top() as u32, area.width() as u32, area.height() as u32);
    let mut bytes = Cursor::new(Vec::new());
    cut.to_image().write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}
