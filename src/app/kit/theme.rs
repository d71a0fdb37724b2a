//! Every colour, font and measure.

use std::sync::Arc;

use eframe::egui::epaint::text::VariationCoords;
use eframe::egui::style::{HandleShape, ScrollStyle};
use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Margin, Rgba, Stroke,
    Style, TextStyle, Theme, Ui, vec2,
};

pub(crate) const ROW_HEIGHT: f32 = 28.0;
pub(crate) const GAP: f32 = 12.0;
pub(crate) const RADIUS: u8 = 5;

pub(crate) struct Palette {
    /// Behind the detail.
    pub canvas: Color32,
    /// Behind lists and bars.
    pub panel: Color32,
    pub card: Color32,
    pub control: Color32,
    pub hover: Color32,
    pub selected: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    error: Color32,
    warning: Color32,
    good: Color32,
    /// The perceived lightness of plot lines.
    series_lightness: f32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    canvas: rgb(0x121418),
    panel: rgb(0x181B20),
    card: rgb(0x1C2026),
    control: rgb(0x2A2F38),
    hover: rgb(0x313742),
    selected: rgb(0x1E3450),
    line: rgb(0x2A2F38),
    text: rgb(0xE7EAEF),
    weak: rgb(0x9FA8B6),
    accent: rgb(0x6CB2FF),
    on_accent: rgb(0x0A1626),
    error: rgb(0xFF8580),
    warning: rgb(0xEDBB55),
    good: rgb(0x5FCF96),
    series_lightness: 0.76,
};

const LIGHT: Palette = Palette {
    canvas: rgb(0xF1F3F6),
    panel: rgb(0xF9FAFB),
    card: rgb(0xFFFFFF),
    control: rgb(0xE8EBF0),
    hover: rgb(0xDFE4EB),
    selected: rgb(0xDCEAFD),
    line: rgb(0xDDE1E8),
    text: rgb(0x1A1F28),
    weak: rgb(0x545E6E),
    accent: rgb(0x135BC0),
    on_accent: rgb(0xFFFFFF),
    error: rgb(0xB8231F),
    warning: rgb(0x845400),
    good: rgb(0x116B40),
    series_lightness: 0.56,
};

pub(crate) fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

/// What a piece of status means. Each tone has a shape as well as a colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Error,
    Warning,
    Good,
    Note,
}

impl Palette {
    pub fn tone(&self, tone: Tone) -> Color32 {
        [self.error, self.warning, self.good, self.accent][tone as usize]
    }

    /// A surface that is faintly coloured by a tone.
    pub fn tint(&self, tone: Tone) -> Color32 {
        self.card.lerp_to_gamma(self.tone(tone), 0.12)
    }

    /// A colour for each number, always the same, with neighbouring numbers far apart in hue.
    pub fn series(&self, number: u32) -> Color32 {
        const GOLDEN_ANGLE: f64 = 137.507_764;
        let hue = (f64::from(number) * GOLDEN_ANGLE + 20.0).rem_euclid(360.0) as f32;
        oklch(self.series_lightness + [0.0, -0.08, 0.06][number as usize % 3], 0.14, hue)
    }
}

/// Oklab to sRGB, with the matrices of Ottosson (2020), "A perceptual color space for image processing".
fn oklch(lightness: f32, chroma: f32, hue_degrees: f32) -> Color32 {
    let (b, a) = hue_degrees.to_radians().sin_cos();
    let [l, m, s] = [(0.3963, 0.2158), (-0.1056, -0.0639), (-0.0895, -1.2915)]
        .map(|(ka, kb)| (lightness + chroma * (ka * a + kb * b)).powi(3));
    let [red, green, blue] = [(4.0767, -3.3077, 0.2310), (-1.2684, 2.6098, -0.3413), (-0.0042, -0.7034, 1.7076)]
        .map(|(kl, km, ks)| (kl * l + km * m + ks * s).clamp(0.0, 1.0));
    Rgba::from_rgb(red, green, blue).into()
}

/// The heat map's colour for a value from 0 to 1. Lightness rises with it, so it reads without colour vision.
pub(crate) fn heat(value: f32) -> Color32 {
    oklch(0.27 + 0.65 * value, 0.08 + 0.08 * value, 290.0 - 190.0 * value)
}

/// The tint that leaves an image's colours alone at 1, and shades it below that.
pub(crate) fn light(brightness: f32) -> Color32 {
    Color32::from_gray((brightness * 255.0) as u8)
}

const STRONG: &str = "strong";

pub(crate) fn body_font() -> FontId {
    FontId::proportional(13.0)
}

pub(crate) fn small_font() -> FontId {
    FontId::proportional(11.5)
}

pub(crate) fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

pub(crate) fn code_font() -> FontId {
    FontId::monospace(12.0)
}

/// The fonts take effect from the next frame.
pub(crate) fn install(context: &Context) {
    let mut fonts = FontDefinitions::default();
    let inter = |weight: f32| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    let faces =
        [("inter", inter(400.0)), (STRONG, inter(600.0)), ("symbols", FontData::from_static(dejavu::sans::regular()))];
    fonts.font_data.extend(faces.map(|(name, data)| (name.to_owned(), Arc::new(data))));
    let fallbacks =
        [vec!["symbols".to_owned()], fonts.families.remove(&FontFamily::Proportional).unwrap_or_default()].concat();
    for (family, first) in [(FontFamily::Proportional, "inter"), (FontFamily::Name(STRONG.into()), STRONG)] {
        fonts.families.insert(family, [vec![first.to_owned()], fallbacks.clone()].concat());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("symbols".to_owned());
    context.set_fonts(fonts);
    context.style_mut_of(Theme::Dark, |style| apply(&DARK, style));
    context.style_mut_of(Theme::Light, |style| apply(&LIGHT, style));
}

pub(crate) fn is_installed(context: &Context) -> bool {
    context.fonts(|fonts| fonts.families().contains(&FontFamily::Name(STRONG.into())))
}

fn apply(palette: &Palette, style: &mut Style) {
    let fonts = [
        (TextStyle::Body, body_font()),
        (TextStyle::Button, body_font()),
        (TextStyle::Small, small_font()),
        (TextStyle::Monospace, code_font()),
    ];
    style.text_styles.extend(fonts);
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
        (vec2(8.0, 6.0), vec2(9.0, 4.0), vec2(24.0, 24.0));
    (spacing.menu_margin, spacing.window_margin) = (Margin::same(6), Margin::same(18));
    (spacing.slider_rail_height, spacing.combo_height, spacing.tooltip_width) = (4.0, 320.0, 420.0);
    spacing.scroll = ScrollStyle { dormant_handle_opacity: 0.35, floating_width: 3.0, ..ScrollStyle::floating() };
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) =
        (palette.panel, palette.card, Stroke::new(1.0, palette.hover));
    (visuals.extreme_bg_color, visuals.text_edit_bg_color, visuals.faint_bg_color) =
        (palette.card, Some(palette.control), palette.panel);
    (visuals.hyperlink_color, visuals.weak_text_color) = (palette.accent, Some(palette.weak));
    (visuals.error_fg_color, visuals.warn_fg_color) = (palette.error, palette.warning);
    (visuals.selection.bg_fill, visuals.selection.stroke) =
        (palette.card.lerp_to_gamma(palette.accent, 0.4), Stroke::new(1.0, palette.text));
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(10), CornerRadius::same(7));
    (visuals.slider_trailing_fill, visuals.handle_shape) = (true, HandleShape::Circle);
    // A blinking cursor would keep an idle window drawing frames.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = palette.accent;
    let (widgets, focus) = (&mut visuals.widgets, Stroke::new(1.0, palette.accent));
    for (widget, fill, border) in [
        (&mut widgets.noninteractive, palette.panel, Stroke::new(1.0, palette.line)),
        (&mut widgets.inactive, palette.control, Stroke::NONE),
        (&mut widgets.hovered, palette.hover, Stroke::NONE),
        (&mut widgets.active, palette.hover, focus),
        (&mut widgets.open, palette.hover, Stroke::NONE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, border);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.3, palette.text), CornerRadius::same(RADIUS), 0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio of WCAG 2.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] =
            [a, b].map(Rgba::from).map(|colour| 0.2126 * colour.r() + 0.7152 * colour.g() + 0.0722 * colour.b() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn all_text_is_legible_on_every_surface() {
        for p in [&DARK, &LIGHT] {
            let tints = [Tone::Error, Tone::Warning, Tone::Good, Tone::Note].map(|tone| p.tint(tone));
            for surface in [p.canvas, p.panel, p.card, p.control, p.hover, p.selected].into_iter().chain(tints) {
                for text in [p.text, p.weak, p.accent, p.error, p.warning, p.good] {
                    assert!(contrast(text, surface) >= 4.5, "{text:?} on {surface:?}");
                }
            }
            assert!(contrast(p.on_accent, p.accent) >= 4.5);
        }
    }
}
