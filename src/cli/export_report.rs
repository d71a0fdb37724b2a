//! What an export has written, for people and for programs.

use serde::Serialize;

use super::output::Output;
use crate::core::text::phrase::{counted, listed_up_to, quoted};
use crate::core::workspace::exporter::{ExportReport, ExportRequest};
use crate::core::workspace::shown_path::shown;

const MOST_NAMED_IMAGES: usize = 5;

#[derive(Serialize)]
pub(super) struct ExportJson<'a> {
    files: Vec<String>,
    images: &'a [String],
    images_replaced: &'a [String],
    images_left_out: &'a [String],
}

impl<'a> ExportJson<'a> {
    pub fn new(report: &'a ExportReport) -> Self {
        Self {
            files: report.written.iter().map(|path| shown(path)).collect(),
            images: &report.images.copied,
            images_replaced: &report.images.replaced,
            images_left_out: &report.images.left_out,
        }
    }
}

pub(super) fn print_export(request: &ExportRequest, report: &ExportReport, out: &mut Output) {
    let images = &report.images;
    if let Some(folder) = &request.images
        && !images.copied.is_empty()
    {
        out.line(format!("Copied {} to {}", counted(images.copied.len(), "image"), shown(folder)));
    }
    if !images.replaced.is_empty() {
        let count = counted(images.replaced.len(), "different image");
        out.line(format!("That replaced {count} there: {}.", named(&images.replaced)));
    }
    out.capped(report.written.iter().map(|path| format!("Wrote {}", shown(path))));
    if !report.has_changed_anything() {
        out.line(format!("{} is up to date.", shown(&request.out)));
    }
    if !images.left_out.is_empty() {
        let count = counted(images.left_out.len(), "missing or damaged image");
        out.line(format!("Left out {count}: {}.", named(&images.left_out)));
    }
}

fn named(images: &[String]) -> String {
    listed_up_to(MOST_NAMED_IMAGES, images.iter().map(|name| quoted(name)))
}
