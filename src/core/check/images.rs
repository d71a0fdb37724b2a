//! Rules about the images that a definition names.

use crate::core::index::images::{IMAGE_EXTENSIONS, Images};
use crate::core::index::sources::FileRole;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind::Item;
use crate::core::schema::links::image_path;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, warning};
use crate::core::schema::value::Value;
use crate::core::text::phrase::{listed, printable, quoted};

pub(super) static RULES: &[&RuleInfo] = &[&MISSING_IMAGE, &IMAGE_CASE_MISMATCH, &UNREADABLE_IMAGE];

static MISSING_IMAGE: RuleInfo = warning(
    "missing-image",
    "There is no image at this path, so there is nothing to draw. Correct the path, or put the image there.",
)
.shown_by(Item, r#"Item(id: 900, key: "pebble", name: "Pebble", max_stack: 64, icon: "textures/«stnoe¦stone».png"),"#);

static IMAGE_CASE_MISMATCH: RuleInfo = warning(
    "image-case-mismatch",
    "The path and the image's real name differ in their capital letters. That works on Windows and macOS, but the \
     image would be missing on Linux. Spell the path exactly as the file is named.",
)
.shown_by(Item, r#"Item(id: 900, key: "pebble", name: "Pebble", max_stack: 64, icon: "textures/«Stone¦stone».png"),"#);

static UNREADABLE_IMAGE: RuleInfo = warning(
    "unreadable-image",
    "The image cannot be loaded. It is damaged, is not a PNG, JPEG, TGA or BMP file, or is larger than 8192 × 8192 \
     pixels. Save it again in one of those formats, within that size.",
);

pub(super) fn check(written: &str, images: &Images, path: impl Fn() -> FieldPath, diagnostics: &mut Diagnostics) {
    // A path that leaves the folder has its issue already.
    let Some(file) = image_path(written) else { return };
    let Some(header) = images.headers.get(file.as_str()) else {
        return report_missing(&file, images, path(), diagnostics);
    };
    if let Some(fault) = &header.fault {
        let message = format!("the image {} cannot be used: {}", quoted(&file), printable(&fault.to_string()));
        diagnostics.add(&UNREADABLE_IMAGE, path(), message);
    }
}

fn report_missing(file: &str, images: &Images, path: FieldPath, diagnostics: &mut Diagnostics) {
    if let Some(actual) = images.in_any_case(file) {
        let message = format!("{} differs in letter case from the file {}", quoted(file), quoted(actual));
        diagnostics.add(&IMAGE_CASE_MISMATCH, path, message).correct_to(Value::text(actual));
        return;
    }
    let diagnostic = diagnostics.add(&MISSING_IMAGE, path, format!("there is no image {}", quoted(file)));
    if let Some(meant) = images.nearest(file) {
        diagnostic.suggest(Value::text(meant));
    } else if FileRole::of(file) != Some(FileRole::Image) {
        let endings = IMAGE_EXTENSIONS.map(|extension| format!(".{extension}"));
        diagnostic.help(format!("an image's name ends in {}", listed(endings, "or")));
    }
}
