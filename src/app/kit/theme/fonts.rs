//! The typefaces, and the sizes in which they are used.

use std::sync::Arc;

use eframe::egui::epaint::text::VariationCoords;
use eframe::egui::{Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak};

pub(crate) const TITLE_SIZE: f32 = 20.0;
/// For a headline figure.
pub(crate) const FIGURE_SIZE: f32 = 18.0;
/// For the heading of a dialog or an empty state.
pub(crate) const HEADING_SIZE: f32 = 15.0;
/// For text that is read at length.
pub(crate) const READING_SIZE: f32 = 13.5;
pub(crate) const BODY_SIZE: f32 = 13.0;
const CODE_SIZE: f32 = 12.0;
const SMALL_SIZE: f32 = 11.5;

const REGULAR_FACE: &str = "inter";
const STRONG_FACE: &str = "strong";
/// It has the arrows and the raised signs that egui's own fonts lack.
const SYMBOL_FACE: &str = "symbols";

const REGULAR_WEIGHT: f32 = 400.0;
const STRONG_WEIGHT: f32 = 600.0;

pub(crate) fn body_font() -> FontId {
    FontId::proportional(BODY_SIZE)
}

pub(crate) fn small_font() -> FontId {
    FontId::proportional(SMALL_SIZE)
}

pub(crate) fn strong_font(size: f32) -> FontId {
    FontId::new(size, strong_family())
}

pub(crate) fn code_font() -> FontId {
    FontId::monospace(CODE_SIZE)
}

/// Whether the fonts have taken effect. Until they have, strong text cannot be laid out.
pub(crate) fn is_installed(context: &Context) -> bool {
    context.fonts(|fonts| fonts.families().contains(&strong_family()))
}

fn strong_family() -> FontFamily {
    FontFamily::Name(STRONG_FACE.into())
}

fn inter(weight: f32) -> FontData {
    let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
    FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
}

pub(super) fn font_definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert(REGULAR_FACE.to_owned(), Arc::new(inter(REGULAR_WEIGHT)));
    fonts.font_data.insert(STRONG_FACE.to_owned(), Arc::new(inter(STRONG_WEIGHT)));
    fonts.font_data.insert(SYMBOL_FACE.to_owned(), Arc::new(FontData::from_static(dejavu::sans::regular())));

    let built_in = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    let with_fallbacks = |face: &str| {
        let mut faces = vec![face.to_owned(), SYMBOL_FACE.to_owned()];
        faces.extend_from_slice(&built_in);
        faces
    };
    fonts.families.insert(FontFamily::Proportional, with_fallbacks(REGULAR_FACE));
    fonts.families.insert(strong_family(), with_fallbacks(STRONG_FACE));
    fonts.families.entry(FontFamily::Monospace).or_default().push(SYMBOL_FACE.to_owned());
    fonts
}
