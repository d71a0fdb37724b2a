//! One line or set of dots in a plot, and how it is drawn.

use eframe::egui::{Painter, Pos2, Shape, Stroke};
use egui_plot::{Line, LineStyle, PlotPoint, PlotPoints, PlotTransform, PlotUi, Points};

use super::ink::{Ink, Look};
use super::theme::Palette;

/// The plot cannot scale its axes to a value near the largest there is.
const TOO_LARGE_TO_PLOT: f64 = 1e30;

const SOLID_WIDTH: f32 = 2.0;
const DASHED_WIDTH: f32 = 1.5;
const DASH_LENGTH: f32 = 5.0;
const LEGEND_DASH_GAP: f32 = 3.0;
const DOT_RADIUS: f32 = 2.2;
/// From one of a line's markers to its next, in points across the plot.
const MARKER_SPACING: f32 = 120.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trace {
    Solid,
    Dashed,
    /// Dots that share their name and their ink with a line are landmarks on it, and are drawn small and plain.
    Dots,
}

#[derive(Debug, Clone)]
pub(crate) struct Series {
    /// Series of one name and one ink share an entry in the legend. One with no name has none.
    pub name: String,
    pub ink: Ink,
    pub trace: Trace,
    pub points: Vec<[f64; 2]>,
}

impl Series {
    pub fn new(name: impl Into<String>, ink: Ink, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let can_be_plotted = |[x, y]: &[f64; 2]| x.abs() < TOO_LARGE_TO_PLOT && y.abs() < TOO_LARGE_TO_PLOT;
        let points = points.into_iter().filter(can_be_plotted).collect();
        Self { name: name.into(), ink, trace: Trace::Solid, points }
    }

    pub fn traced(self, trace: Trace) -> Self {
        Self { trace, ..self }
    }

    /// Draws all but the markers. `number` tells it from other series of the same name.
    pub(super) fn draw(&self, plot: &mut PlotUi<'_>, number: usize, look: Look, colours: &Palette) {
        let colour = look.colour(colours);
        let points = PlotPoints::new(self.points.clone());
        let line = |points| Line::new(&self.name, points).id(number).color(colour).allow_band(false);
        match self.trace {
            Trace::Solid => plot.line(line(points).width(SOLID_WIDTH)),
            Trace::Dashed => {
                plot.line(line(points).width(DASHED_WIDTH).style(LineStyle::Dashed { length: DASH_LENGTH }));
            }
            Trace::Dots => plot.points(Points::new(&self.name, points).id(number).color(colour).radius(DOT_RADIUS)),
        }
    }

    /// Where its markers stand on the screen. Lines that lie on each other still show theirs, since each has its own
    /// `stagger`, from 0 to 1.
    pub(super) fn marker_places(&self, transform: &PlotTransform, stagger: f32) -> Vec<Pos2> {
        let on_screen = |&[x, y]: &[f64; 2]| transform.position_from_point(&PlotPoint::new(x, y));
        let path: Vec<Pos2> = self.points.iter().map(on_screen).collect();
        if self.trace == Trace::Dots {
            return path;
        }
        let mut places = Vec::new();
        let mut x = transform.frame().left() + stagger * MARKER_SPACING;
        while x < transform.frame().right() {
            places.extend(crossing(&path, x));
            x += MARKER_SPACING;
        }
        let is_too_short_for_any = places.is_empty();
        if is_too_short_for_any {
            places.extend(path.get(path.len() / 2));
        }
        places
    }
}

/// Where `path` first passes `x`.
fn crossing(path: &[Pos2], x: f32) -> Option<Pos2> {
    let [from, to] = *path.array_windows().find(|[from, to]| (from.x <= x) != (to.x <= x))?;
    Some(from.lerp(to, (x - from.x) / (to.x - from.x)))
}

impl Trace {
    /// A short piece of the line, for a legend.
    pub(super) fn paint_sample(self, painter: &Painter, ends: [Pos2; 2], look: Look, colours: &Palette) {
        let colour = look.colour(colours);
        match self {
            Self::Solid => {
                painter.line_segment(ends, Stroke::new(SOLID_WIDTH, colour));
            }
            Self::Dashed => {
                let stroke = Stroke::new(DASHED_WIDTH, colour);
                painter.extend(Shape::dashed_line(&ends, stroke, DASH_LENGTH, LEGEND_DASH_GAP));
            }
            Self::Dots => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;

    use super::*;

    #[test]
    fn a_marker_stands_on_its_line_whichever_way_that_runs() {
        let mut path = [pos2(0.0, 0.0), pos2(10.0, 20.0), pos2(10.0, 50.0), pos2(30.0, 50.0)];
        assert_eq!(crossing(&path, 5.0), Some(pos2(5.0, 10.0)));
        path.reverse();
        assert_eq!(crossing(&path, 5.0), Some(pos2(5.0, 10.0)));
        assert_eq!(crossing(&path, 31.0), None);
    }
}
