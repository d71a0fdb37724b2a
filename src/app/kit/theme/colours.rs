//! The dark and the light palette, and the colours that are worked out from numbers.

use eframe::egui::{Color32, Rgba, Ui};

/// How much of a tone's colour is in a surface that it tints.
const TINT_STRENGTH: f32 = 0.12;

/// For a shape that is only an outline.
pub(crate) const NO_FILL: Color32 = Color32::TRANSPARENT;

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
    pub(super) is_dark: bool,
}

pub(super) const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(super) const DARK: Palette = Palette {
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
    is_dark: true,
};

pub(super) const LIGHT: Palette = Palette {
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
    is_dark: false,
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
        match tone {
            Tone::Error => self.error,
            Tone::Warning => self.warning,
            Tone::Good => self.good,
            Tone::Note => self.accent,
        }
    }

    /// A surface that is faintly coloured by a tone.
    pub fn tint(&self, tone: Tone) -> Color32 {
        self.card.lerp_to_gamma(self.tone(tone), TINT_STRENGTH)
    }
}

/// Oklab to sRGB, with the matrices of Ottosson (2020), "A perceptual color space for image processing".
fn oklch(lightness: f32, chroma: f32, hue_degrees: f32) -> Color32 {
    let (sine, cosine) = hue_degrees.to_radians().sin_cos();

    // The responses of the eye's cones for long, medium and short waves.
    let long = (lightness + chroma * (0.3963 * cosine + 0.2158 * sine)).powi(3);
    let medium = (lightness + chroma * (-0.1056 * cosine - 0.0639 * sine)).powi(3);
    let short = (lightness + chroma * (-0.0895 * cosine - 1.2915 * sine)).powi(3);

    let red = 4.0767 * long - 3.3077 * medium + 0.2310 * short;
    let green = -1.2684 * long + 2.6098 * medium - 0.3413 * short;
    let blue = -0.0042 * long - 0.7034 * medium + 1.7076 * short;
    Rgba::from_rgb(red.clamp(0.0, 1.0), green.clamp(0.0, 1.0), blue.clamp(0.0, 1.0)).into()
}

/// The heat map's colour for a value from 0 to 1. Lightness rises with it, so it reads without colour vision.
pub(crate) fn heat(value: f32) -> Color32 {
    let lightness = 0.27 + 0.65 * value;
    let chroma = 0.08 + 0.08 * value;
    let violet_to_yellow = 290.0 - 190.0 * value;
    oklch(lightness, chroma, violet_to_yellow)
}

/// The tint that leaves an image's colours alone at 1, and shades it below that.
pub(crate) fn light(brightness: f32) -> Color32 {
    Color32::from_gray((brightness * 255.0) as u8)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    const LEAST_CONTRAST: f32 = 4.5;

    fn luminance(colour: Color32) -> f32 {
        let linear = Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b()
    }

    /// The contrast ratio of WCAG 2.
    pub fn contrast(text: Color32, surface: Color32) -> f32 {
        let lighter = luminance(text).max(luminance(surface));
        let darker = luminance(text).min(luminance(surface));
        (lighter + 0.05) / (darker + 0.05)
    }

    #[test]
    fn all_text_is_legible_on_every_surface() {
        for colours in [&DARK, &LIGHT] {
            let plain = [colours.canvas, colours.panel, colours.card, colours.control, colours.hover, colours.selected];
            let tinted = [Tone::Error, Tone::Warning, Tone::Good, Tone::Note].map(|tone| colours.tint(tone));
            for surface in plain.into_iter().chain(tinted) {
                for text in [colours.text, colours.weak, colours.accent, colours.error, colours.warning, colours.good] {
                    assert!(contrast(text, surface) >= LEAST_CONTRAST, "{text:?} on {surface:?}");
                }
            }
            assert!(contrast(colours.on_accent, colours.accent) >= LEAST_CONTRAST);
        }
    }
}
