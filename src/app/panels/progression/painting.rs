//! Paints the part of the map that is in view.

use eframe::egui::epaint::CubicBezierShape;
use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::camera::Camera;
use super::played::Played;
use crate::app::kit::theme::{HAIRLINE, NO_FILL, strong_font};
use crate::app::kit::{self, Tone, palette};
use crate::app::view::View;
use crate::app::widgets::definition_row;
use crate::core::lab::progression::map::{Band, Card, LineStyle, Look, Map, Text, Wire};
use crate::core::schema::identity::DefinitionRef;

/// Smaller text is only a smudge.
const LEAST_FONT_SIZE: f32 = 4.0;
/// Fonts come in sizes this far apart, so that zooming does not fill the atlas of glyphs.
const FONT_STEP: f32 = 0.5;
const BAND_RADIUS: f32 = 12.0;
const CARD_RADIUS: f32 = 6.0;
const STEP_RADIUS: f32 = 14.0;
/// The ages keep their titles however far out the map is zoomed.
const LEAST_HEADING_SIZE: f32 = 10.0;
const WIRE_WIDTH: f32 = 1.3;
const MARKED_WIDTH: f32 = 2.2;
const WIRE_STRENGTH: f32 = 0.7;
const DASH: f32 = 4.0;

pub(super) struct MapPainter<'a> {
    pub map: &'a Map,
    pub camera: Camera,
    pub played: Played<'a>,
    /// What is selected, and what is pointed at. Every card of each is marked, with its lines.
    pub marked: [Option<DefinitionRef>; 2],
}

impl MapPainter<'_> {
    pub fn paint(&self, ui: &Ui, view: &mut View<'_>) {
        let is_in_view = |rect: Rect| self.camera.canvas.intersects(rect);
        for band in self.map.bands.iter().filter(|band| is_in_view(self.camera.rect(band.area))) {
            self.band(ui, band);
        }
        let (marked, plain): (Vec<_>, Vec<_>) = self.map.wires.iter().partition(|wire| self.is_wire_marked(wire));
        for wire in plain.into_iter().chain(marked) {
            let points: Vec<_> = wire.points.iter().map(|&point| self.camera.point(point)).collect();
            if is_in_view(Rect::from_points(&points)) {
                self.wire(ui, &points, self.is_wire_marked(wire));
            }
        }
        for card in self.map.cards.iter().filter(|card| is_in_view(self.camera.rect(card.area))) {
            self.card(ui, view, card);
        }
    }

    fn is_marked(&self, card: &Card) -> bool {
        self.marked.contains(&Some(card.at))
    }

    fn is_wire_marked(&self, wire: &Wire) -> bool {
        self.is_marked(&self.map.cards[wire.from]) || self.is_marked(&self.map.cards[wire.to])
    }

    fn band(&self, ui: &Ui, band: &Band) {
        let colours = palette(ui);
        let fill = if band.age.is_some() { colours.panel } else { colours.tint(Tone::Warning) };
        let border = Stroke::new(HAIRLINE, colours.line);
        ui.painter().rect(
            self.camera.rect(band.area),
            BAND_RADIUS * self.camera.zoom,
            fill,
            border,
            StrokeKind::Inside,
        );
        self.text(ui, &band.text, colours.text);
    }

    fn wire(&self, ui: &Ui, points: &[Pos2], is_marked: bool) {
        let colours = palette(ui);
        let zoom = self.camera.zoom;
        let stroke = if is_marked {
            Stroke::new((MARKED_WIDTH * zoom).max(WIRE_WIDTH), colours.accent)
        } else {
            Stroke::new(WIRE_WIDTH * zoom.max(0.6), colours.panel.lerp_to_gamma(colours.weak, WIRE_STRENGTH))
        };
        for &[from, to] in points.array_windows() {
            let middle = from.x.midpoint(to.x);
            let curve = [from, pos2(middle, from.y), pos2(middle, to.y), to];
            ui.painter().add(CubicBezierShape::from_points_stroke(curve, false, NO_FILL, stroke));
        }
        if let Some(&tip) = points.last() {
            ui.painter().line(vec![tip + vec2(-5.0, -3.0) * zoom, tip, tip + vec2(-5.0, 3.0) * zoom], stroke);
        }
    }

    fn card(&self, ui: &Ui, view: &mut View<'_>, card: &Card) {
        let colours = palette(ui);
        let zoom = self.camera.zoom;
        let rect = self.camera.rect(card.area);
        let radius = zoom * if card.look == Look::Step { STEP_RADIUS } else { CARD_RADIUS };
        let quiet_border = colours.card.lerp_to_gamma(colours.weak, 0.4);
        let (fill, border) = match card.look {
            Look::Thing => (colours.card, Stroke::new(HAIRLINE, quiet_border)),
            Look::Step => (colours.control, Stroke::NONE),
            Look::Echo => (NO_FILL, Stroke::NONE),
            Look::Opener => (colours.selected, Stroke::new(HAIRLINE, colours.accent)),
            Look::Cause => (colours.card, Stroke::new(MARKED_WIDTH * zoom, colours.tone(Tone::Warning))),
        };
        ui.painter().rect(rect, radius, fill, border, StrokeKind::Inside);
        if self.is_marked(card) {
            let ring = Stroke::new((MARKED_WIDTH * zoom).max(WIRE_WIDTH), colours.accent);
            ui.painter().rect_stroke(rect, radius, ring, StrokeKind::Outside);
        } else if card.look == Look::Echo {
            let outline = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
            let dash = (DASH * zoom).max(2.0);
            ui.painter().extend(Shape::dashed_line(&outline, Stroke::new(HAIRLINE, quiet_border), dash, dash));
        }
        let definition = self.played.revision.snapshot.definition(card.at);
        definition_row::paint_icon(ui, view, definition, self.camera.rect(card.icon));
        self.text(ui, &card.text, if card.look == Look::Echo { colours.weak } else { colours.text });
        if card.look == Look::Cause {
            kit::paint_tone(ui, rect.right_top(), Tone::Warning);
        }
    }

    fn text(&self, ui: &Ui, text: &Text, title_colour: Color32) {
        for (line, area) in text.placed_lines() {
            let size = (line.style.font_size() * self.camera.zoom / FONT_STEP).floor() * FONT_STEP;
            let (font, colour) = match line.style {
                LineStyle::Heading => (strong_font(size.max(LEAST_HEADING_SIZE)), title_colour),
                _ if size < LEAST_FONT_SIZE => continue,
                LineStyle::Title => (FontId::proportional(size), title_colour),
                LineStyle::Note | LineStyle::Caption => (FontId::proportional(size), palette(ui).weak),
            };
            kit::paint_line(ui, self.camera.rect(area), Align2::LEFT_CENTER, &line.text, font, colour);
        }
    }
}
