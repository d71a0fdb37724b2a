//! The shapes that tell series apart where colour cannot.

use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

/// Half the side of a square that holds any marker.
pub(super) const MARKER_REACH: f32 = 5.5;
const OUTLINE_WIDTH: f32 = 1.5;
const DISC_RADIUS: f32 = 3.6;

const SQUARE: [Vec2; 4] = [vec2(-3.1, -3.1), vec2(3.1, -3.1), vec2(3.1, 3.1), vec2(-3.1, 3.1)];
const DIAMOND: [Vec2; 4] = [vec2(0.0, -4.4), vec2(4.0, 0.0), vec2(0.0, 4.4), vec2(-4.0, 0.0)];
const UP: [Vec2; 3] = [vec2(0.0, -4.0), vec2(4.0, 3.0), vec2(-4.0, 3.0)];
const DOWN: [Vec2; 3] = [vec2(-4.0, -3.0), vec2(4.0, -3.0), vec2(0.0, 4.0)];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Marker {
    Ring,
    Up,
    Square,
    Diamond,
    OpenSquare,
    Down,
    OpenUp,
    Disc,
}

impl Marker {
    pub const ALL: [Self; 8] =
        [Self::Ring, Self::Up, Self::Square, Self::Diamond, Self::OpenSquare, Self::Down, Self::OpenUp, Self::Disc];

    /// The marker that comes `steps` later, round and round.
    pub fn later(self, steps: usize) -> Self {
        Self::ALL[(self as usize + steps) % Self::ALL.len()]
    }

    /// An open marker is filled with `background`, so that no line shows through it.
    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32, background: Color32) {
        let outline = Stroke::new(OUTLINE_WIDTH, colour);
        let polygon = |corners: &[Vec2], fill: Color32| {
            let points = corners.iter().map(|&corner| centre + corner).collect();
            painter.add(Shape::convex_polygon(points, fill, outline))
        };
        match self {
            Self::Ring => painter.circle(centre, DISC_RADIUS - OUTLINE_WIDTH / 2.0, background, outline),
            Self::Disc => painter.circle(centre, DISC_RADIUS - OUTLINE_WIDTH / 2.0, colour, outline),
            Self::Square => polygon(&SQUARE, colour),
            Self::OpenSquare => polygon(&SQUARE, background),
            Self::Diamond => polygon(&DIAMOND, colour),
            Self::Up => polygon(&UP, colour),
            Self::OpenUp => polygon(&UP, background),
            Self::Down => polygon(&DOWN, colour),
        };
    }
}
