//! Line icons, drawn on a grid so that they are sharp at any scale, and the marks of the tones.

use eframe::egui::{Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::theme::{Tone, palette};

const GRID_SIDE: f32 = 16.0;
pub(crate) const TONE_MARK_SIDE: f32 = 16.0;

/// Polylines on the grid, as x and y by turns. One that ends where it starts is closed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Icon(&'static [&'static [f32]]);

impl Icon {
    pub const CUBE: Self = Self(&[
        &[8., 1., 14.5, 4.5, 14.5, 11.5, 8., 15., 1.5, 11.5, 1.5, 4.5, 8., 1.],
        &[1.5, 4.5, 8., 8., 14.5, 4.5],
        &[8., 8., 8., 15.],
    ]);
    pub const FLASK: Self = Self(&[
        &[6., 1.5, 6., 6., 2., 13., 3., 14.5, 13., 14.5, 14., 13., 10., 6., 10., 1.5],
        &[4.5, 1.5, 11.5, 1.5],
        &[4., 10., 12., 10.],
    ]);
    pub const BALANCE: Self = Self(&[
        &[8., 1.5, 8., 14.5],
        &[4.5, 14.5, 11.5, 14.5],
        &[3., 3.5, 13., 3.5],
        &[3., 3.5, 0.5, 9.5, 3., 11., 5.5, 9.5, 3., 3.5],
        &[13., 3.5, 10.5, 9.5, 13., 11., 15.5, 9.5, 13., 3.5],
    ]);
    pub const HEAP: Self = Self(&[&[1., 13.5, 6., 4., 9., 9., 11., 7., 15., 13.5, 1., 13.5]]);
    pub const IMPORT: Self =
        Self(&[&[8., 1.5, 8., 10.5], &[4.5, 7., 8., 10.5, 11.5, 7.], &[1.5, 10., 1.5, 14., 14.5, 14., 14.5, 10.]]);
    pub const BRANCH: Self =
        Self(&[&[4., 1.5, 4., 14.5], &[12., 1.5, 12., 6., 4., 11.], &[9.5, 4., 12., 1.5, 14.5, 4.]]);
    pub const CRUCIBLE: Self = Self(&[
        &[2., 6., 14., 6., 11.5, 14.5, 4.5, 14.5, 2., 6.],
        &[5.5, 1., 5.5, 3.5],
        &[8., 0.5, 8., 3.5],
        &[10.5, 1., 10.5, 3.5],
    ]);
    pub const HAMMER: Self =
        Self(&[&[8.5, 1.5, 14.5, 7.5, 12., 10., 6., 4., 8.5, 1.5], &[8., 6., 1.5, 12.5, 3.5, 14.5, 10., 8.]]);
    pub const TREE: Self = Self(&[
        &[1., 6., 5., 6., 5., 10., 1., 10., 1., 6.],
        &[11., 1.5, 15., 1.5, 15., 5.5, 11., 5.5, 11., 1.5],
        &[11., 10.5, 15., 10.5, 15., 14.5, 11., 14.5, 11., 10.5],
        &[5., 8., 8., 8.],
        &[11., 3.5, 8., 3.5, 8., 12.5, 11., 12.5],
    ]);
    pub const FOLDER: Self = Self(&[&[1.5, 3., 6., 3., 7.5, 5., 14.5, 5., 14.5, 13., 1.5, 13., 1.5, 3.]]);
    pub const TAG: Self = Self(&[&[2., 2., 8., 2., 14.5, 8.5, 8.5, 14.5, 2., 8., 2., 2.], &[5., 5., 6., 6.]]);
    pub const ARROW: Self = Self(&[&[2., 8., 14., 8.], &[10., 4., 14., 8., 10., 12.]]);
    pub const UP: Self = Self(&[&[4., 10., 8., 6., 12., 10.]]);
    pub const DOWN: Self = Self(&[&[4., 6., 8., 10., 12., 6.]]);
    pub const LEFT: Self = Self(&[&[10., 3.5, 5.5, 8., 10., 12.5]]);
    pub const RIGHT: Self = Self(&[&[6., 3.5, 10.5, 8., 6., 12.5]]);
    pub const COPY: Self = Self(&[
        &[5.5, 5.5, 14., 5.5, 14., 14., 5.5, 14., 5.5, 5.5],
        &[10.5, 3.5, 10.5, 2., 2., 2., 2., 10.5, 3.5, 10.5],
    ]);
    pub const SHEET: Self =
        Self(&[&[3., 1.5, 9.5, 1.5, 13., 5., 13., 14.5, 3., 14.5, 3., 1.5], &[9.5, 1.5, 9.5, 5., 13., 5.]]);
    pub const LINES: Self = Self(&[&[2.5, 4., 13.5, 4.], &[2.5, 8., 13.5, 8.], &[2.5, 12., 13.5, 12.]]);
    pub const WIDEN: Self =
        Self(&[&[1.5, 8., 14.5, 8.], &[4.5, 5., 1.5, 8., 4.5, 11.], &[11.5, 5., 14.5, 8., 11.5, 11.]]);
    pub const QUESTION: Self = Self(&[
        &[4.8, 5.6, 5.4, 3.8, 7., 2.8, 9., 2.8, 10.6, 3.8, 11.2, 5.4, 10.4, 7., 8., 8.6, 8., 10.4],
        &[8., 12.4, 8., 14.],
    ]);
    pub const TICK: Self = Self(&[&[3.5, 8.5, 6.5, 11.5, 12.5, 4.5]]);
    pub const SORT: Self = Self(&[&[4., 6., 8., 2., 12., 6.], &[4., 10., 8., 14., 12., 10.]]);
    pub const CLOSE: Self = Self(&[&[4., 4., 12., 12.], &[12., 4., 4., 12.]]);

    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        const STROKES_TO_A_SIDE: f32 = 14.0;
        const THINNEST_STROKE: f32 = 1.3;
        const THICKEST_STROKE: f32 = 2.0;

        let width = (rect.width() / STROKES_TO_A_SIDE).clamp(THINNEST_STROKE, THICKEST_STROKE);
        let stroke = Stroke::new(width, colour);
        let on_screen = |point: &[f32]| rect.lerp_inside(vec2(point[0], point[1]) / GRID_SIDE);
        for line in self.0 {
            let mut points: Vec<_> = line.chunks_exact(2).map(on_screen).collect();
            if points.first() == points.last() {
                points.pop();
                painter.add(Shape::closed_line(points, stroke));
            } else {
                painter.add(Shape::line(points, stroke));
            }
        }
    }
}

pub(crate) fn square(centre: Pos2, side: f32) -> Rect {
    Rect::from_center_size(centre, Vec2::splat(side))
}

/// A crossed disc for an error, a triangle for a warning, a tick for all well, and a ring for a note.
pub(crate) fn paint_tone(ui: &Ui, centre: Pos2, tone: Tone) {
    const SIGN_WIDTH: f32 = 1.6;
    const TICK_WIDTH: f32 = 1.8;
    const RING_WIDTH: f32 = 1.2;

    let painter = ui.painter();
    let colour = palette(ui).tone(tone);
    let cut_out = Stroke::new(SIGN_WIDTH, palette(ui).card);
    let at = |x: f32, y: f32| centre + vec2(x, y);
    match tone {
        Tone::Error => {
            painter.circle_filled(centre, 6.5, colour);
            painter.line_segment([at(-2.6, -2.6), at(2.6, 2.6)], cut_out);
            painter.line_segment([at(2.6, -2.6), at(-2.6, 2.6)], cut_out);
        }
        Tone::Warning => {
            painter.add(Shape::convex_polygon(vec![at(0.0, -7.0), at(7.5, 6.0), at(-7.5, 6.0)], colour, Stroke::NONE));
            painter.line_segment([at(0.0, -2.5), at(0.0, 1.5)], cut_out);
            painter.line_segment([at(0.0, 2.8), at(0.0, 4.4)], cut_out);
        }
        Tone::Good => {
            let tick = vec![at(-5.0, 0.5), at(-1.5, 4.0), at(5.5, -4.0)];
            painter.add(Shape::line(tick, Stroke::new(TICK_WIDTH, colour)));
        }
        Tone::Note => {
            let sign = Stroke::new(SIGN_WIDTH, colour);
            painter.circle_stroke(centre, 6.0, Stroke::new(RING_WIDTH, colour));
            painter.line_segment([at(0.0, -3.4), at(0.0, -1.8)], sign);
            painter.line_segment([at(0.0, -0.6), at(0.0, 3.4)], sign);
        }
    }
}

pub(crate) fn tone_mark(ui: &mut Ui, tone: Tone) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(TONE_MARK_SIDE), Sense::hover());
    paint_tone(ui, rect.center(), tone);
    response
}

/// A small square of colour.
pub(super) fn swatch(ui: &Ui, centre: Pos2, colour: Color32) {
    const SIDE: f32 = 9.0;
    const CORNER_RADIUS: u8 = 2;

    ui.painter().rect_filled(square(centre, SIDE), CORNER_RADIUS, colour);
}
