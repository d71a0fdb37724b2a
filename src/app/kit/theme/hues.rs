//! The colours of plotted series. Any two differ clearly, also to an eye that lacks one of its three kinds of cone.

use eframe::egui::Color32;

use super::colours::{Palette, rgb};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Hue {
    Sky,
    Green,
    Pink,
    Gold,
    Indigo,
    Crimson,
    Silver,
    Copper,
}

impl Hue {
    /// In the order in which they are handed out. Copper is last, so that as little as possible is mistaken for it.
    pub const ALL: [Self; 8] =
        [Self::Sky, Self::Green, Self::Pink, Self::Gold, Self::Indigo, Self::Crimson, Self::Silver, Self::Copper];

    fn on_dark(self) -> Color32 {
        match self {
            Self::Sky => rgb(0x46B5F9),
            Self::Green => rgb(0x60EE9A),
            Self::Pink => rgb(0xD38EB8),
            Self::Gold => rgb(0xF7C700),
            Self::Indigo => rgb(0x6458E1),
            Self::Crimson => rgb(0xC8296D),
            Self::Silver => rgb(0xDFE5EF),
            Self::Copper => rgb(0xD67523),
        }
    }

    fn on_light(self) -> Color32 {
        match self {
            Self::Sky => rgb(0x039AE2),
            Self::Green => rgb(0x3F8B6D),
            Self::Pink => rgb(0xEF4BAE),
            Self::Gold => rgb(0xB78C00),
            Self::Indigo => rgb(0x430FA9),
            Self::Crimson => rgb(0x77010F),
            Self::Silver => rgb(0x50555D),
            Self::Copper => rgb(0xB54801),
        }
    }
}

impl Palette {
    pub fn hue(&self, hue: Hue) -> Color32 {
        if self.is_dark { hue.on_dark() } else { hue.on_light() }
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::Rgba;
    use nalgebra::{Matrix3, Vector3};

    use super::super::colours::tests::contrast;
    use super::super::colours::{DARK, LIGHT};
    use super::*;

    type Rows = [[f32; 3]; 3];

    /// What WCAG 2 asks of a graphic.
    const LEAST_CONTRAST: f32 = 3.0;
    /// In Oklab, where black and white are 1 apart.
    const LEAST_DISTANCE: f32 = 0.15;
    const LEAST_DISTANCE_WITH_TWO_CONES: f32 = 0.10;

    /// Machado, Oliveira and Fernandes (2009), "A physiologically-based model for simulation of color vision
    /// deficiency", at full severity, as the colorspacious package lists them. They act on linear RGB.
    const PROTANOPIA: Rows =
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]];
    const DEUTERANOPIA: Rows =
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]];
    const TRITANOPIA: Rows =
        [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]];
    const FULL_VISION: Rows = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

    /// Ottosson (2020), "A perceptual color space for image processing".
    const RGB_TO_CONES: Rows = [[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]];
    const CONES_TO_OKLAB: Rows =
        [[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.02590, 0.78277, -0.80868]];

    fn matrix(rows: Rows) -> Matrix3<f32> {
        Matrix3::from_row_slice(rows.as_flattened())
    }

    fn in_oklab(colour: Color32, vision: Rows) -> Vector3<f32> {
        let linear = Rgba::from(colour);
        let seen = matrix(vision) * Vector3::new(linear.r(), linear.g(), linear.b());
        let cones = matrix(RGB_TO_CONES) * seen.map(|channel| channel.clamp(0.0, 1.0));
        matrix(CONES_TO_OKLAB) * cones.map(f32::cbrt)
    }

    fn assert_apart(vision: Rows, least: f32) {
        for colours in [&DARK, &LIGHT] {
            for (index, &one) in Hue::ALL.iter().enumerate() {
                for &other in &Hue::ALL[..index] {
                    let distance = (in_oklab(colours.hue(one), vision) - in_oklab(colours.hue(other), vision)).norm();
                    assert!(distance >= least, "{one:?} and {other:?} are {distance} apart");
                }
            }
        }
    }

    #[test]
    fn any_two_hues_are_far_apart() {
        assert_apart(FULL_VISION, LEAST_DISTANCE);
    }

    #[test]
    fn any_two_hues_are_apart_for_the_colour_blind() {
        for vision in [PROTANOPIA, DEUTERANOPIA, TRITANOPIA] {
            assert_apart(vision, LEAST_DISTANCE_WITH_TWO_CONES);
        }
    }

    #[test]
    fn every_hue_stands_out_from_a_card() {
        for colours in [&DARK, &LIGHT] {
            for hue in Hue::ALL {
                assert!(contrast(colours.hue(hue), colours.card) >= LEAST_CONTRAST, "{hue:?}");
            }
        }
    }
}
