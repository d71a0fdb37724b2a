//! A Sankey diagram: ribbons from sources at the left to sinks at the right, each as thick as what it carries.

use eframe::egui::{Align2, Color32, Mesh, Pos2, Rangef, Rect, Sense, Ui, lerp, pos2, vec2};

use super::text::{describe, paint_line, text_width};
use super::theme::{HAIRLINE, TEXT_INSET, body_font, palette};

/// What the ribbons share between them.
const RIBBONS_HEIGHT: f32 = 150.0;
/// It is a line of text high, so that no two labels meet.
const NODE_GAP: f32 = 17.0;
const NODE_WIDTH: f32 = 6.0;
const SEGMENTS: u32 = 32;
const SECTION_POINTS: u32 = 4;
const RIBBON_OPACITY: f32 = 0.38;
const POINTED_OPACITY: f32 = 0.75;
/// A ribbon is pointed at from this far away, so that a thin one can be.
const POINTER_REACH: f32 = 2.0;

#[derive(Default)]
pub(crate) struct FlowDiagram {
    pub sources: Vec<FlowNode>,
    pub sinks: Vec<FlowNode>,
    /// In the order of their sources, and within one in the order of their sinks.
    pub ribbons: Vec<Ribbon>,
}

pub(crate) struct FlowNode {
    pub name: String,
    pub amount: String,
    /// A ribbon has that of its sink.
    pub colour: Color32,
}

pub(crate) struct Ribbon {
    /// Indices.
    pub source: usize,
    pub sink: usize,
    /// Above 0.
    pub weight: f64,
    /// It is shown under the pointer, and read by assistive tools.
    pub readout: String,
}

/// Where the nodes of one side stand, and where each ribbon meets them.
struct Side {
    nodes: Vec<Rangef>,
    ribbons: Vec<Rangef>,
}

impl FlowDiagram {
    pub fn show(&self, ui: &mut Ui) {
        let height = RIBBONS_HEIGHT + NODE_GAP * self.sources.len().max(self.sinks.len()) as f32;
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let readouts: Vec<_> = self.ribbons.iter().map(|ribbon| ribbon.readout.as_str()).collect();
        describe(&response, &readouts.join(" "));
        if !ui.is_rect_visible(rect) {
            return;
        }
        let left = rect.left() + labels_width(ui, &self.sources) + NODE_WIDTH;
        let right = rect.right() - labels_width(ui, &self.sinks) - NODE_WIDTH;
        let from = self.side(self.sources.len(), rect.y_range(), |ribbon| ribbon.source);
        let to = self.side(self.sinks.len(), rect.y_range(), |ribbon| ribbon.sink);

        let across = Rangef::new(left, right);
        let band = |index: usize| Band { across, from: from.ribbons[index], to: to.ribbons[index] };
        let is_pointed_at = |index: &usize| response.hover_pos().is_some_and(|pointer| band(*index).holds(pointer));
        let by_weight = |one: &usize, other: &usize| self.ribbons[*one].weight.total_cmp(&self.ribbons[*other].weight);
        let pointed = (0..self.ribbons.len()).filter(is_pointed_at).min_by(by_weight);
        for (index, ribbon) in self.ribbons.iter().enumerate() {
            let opacity = if pointed == Some(index) { POINTED_OPACITY } else { RIBBON_OPACITY };
            band(index).paint(ui, self.sinks[ribbon.sink].colour.gamma_multiply(opacity));
        }

        for (node, span) in self.sources.iter().zip(from.nodes) {
            node.paint(ui, Rangef::new(left - NODE_WIDTH, left), span);
            node.label(ui, Rangef::new(rect.left(), left - NODE_WIDTH - TEXT_INSET), span.center());
        }
        for (node, span) in self.sinks.iter().zip(to.nodes) {
            node.paint(ui, Rangef::new(right, right + NODE_WIDTH), span);
            node.label(ui, Rangef::new(right + NODE_WIDTH + TEXT_INSET, rect.right()), span.center());
        }
        if let Some(index) = pointed {
            response.on_hover_text_at_pointer(&self.ribbons[index].readout);
        }
    }

    fn side(&self, node_count: usize, room: Rangef, node_of: impl Fn(&Ribbon) -> usize) -> Side {
        let all_weight: f64 = self.ribbons.iter().map(|ribbon| ribbon.weight).sum();
        let gap = (room.span() - RIBBONS_HEIGHT) / node_count as f32;
        let mut side = Side { nodes: Vec::new(), ribbons: vec![Rangef::point(0.0); self.ribbons.len()] };
        let mut top = room.min + gap / 2.0;
        for node in 0..node_count {
            let mut bottom = top;
            for (index, ribbon) in self.ribbons.iter().enumerate().filter(|(_, ribbon)| node_of(ribbon) == node) {
                let thickness = (ribbon.weight / all_weight) as f32 * RIBBONS_HEIGHT;
                side.ribbons[index] = Rangef::new(bottom, bottom + thickness);
                bottom += thickness;
            }
            side.nodes.push(Rangef::new(top, bottom));
            top = bottom + gap;
        }
        side
    }
}

fn labels_width(ui: &Ui, nodes: &[FlowNode]) -> f32 {
    let width_of = |text: &str| text_width(ui, text, body_font()).ceil();
    let widths = nodes.iter().map(|node| width_of(&node.name) + width_of(&node.amount));
    widths.fold(0.0, f32::max) + 3.0 * TEXT_INSET
}

impl FlowNode {
    fn paint(&self, ui: &Ui, across: Rangef, span: Rangef) {
        ui.painter().rect_filled(Rect::from_x_y_ranges(across, span.expand(HAIRLINE / 2.0)), 0.0, self.colour);
    }

    fn label(&self, ui: &Ui, across: Rangef, middle: f32) {
        let line = Rect::from_x_y_ranges(across, Rangef::point(middle).expand(NODE_GAP / 2.0));
        paint_line(ui, line, Align2::LEFT_CENTER, &self.name, body_font(), palette(ui).text);
        paint_line(ui, line, Align2::RIGHT_CENTER, &self.amount, body_font(), palette(ui).weak);
    }
}

/// A ribbon's shape.
struct Band {
    across: Rangef,
    from: Rangef,
    to: Rangef,
}

impl Band {
    /// What it covers from top to bottom, at this share of the way. It leaves and arrives level.
    fn span_at(&self, share: f32) -> Rangef {
        let eased = share * share * (3.0 - 2.0 * share);
        Rangef::new(lerp(self.from.min..=self.to.min, eased), lerp(self.from.max..=self.to.max, eased))
    }

    fn holds(&self, point: Pos2) -> bool {
        let share = (point.x - self.across.min) / self.across.span();
        self.across.contains(point.x) && self.span_at(share).expand(POINTER_REACH).contains(point.y)
    }

    fn paint(&self, ui: &Ui, colour: Color32) {
        let mut mesh = Mesh::default();
        for segment in 0..=SEGMENTS {
            let share = segment as f32 / SEGMENTS as f32;
            let x = lerp(self.across, share);
            for (y, colour) in cross_section(self.span_at(share), colour) {
                mesh.colored_vertex(pos2(x, y), colour);
            }
        }
        for segment in 0..SEGMENTS {
            for strip in 0..SECTION_POINTS - 1 {
                let left = segment * SECTION_POINTS + strip;
                let right = left + SECTION_POINTS;
                mesh.add_triangle(left, left + 1, right);
                mesh.add_triangle(left + 1, right, right + 1);
            }
        }
        ui.painter().add(mesh);
    }
}

/// The colours from top to bottom. A mesh has hard edges, so each edge fades out over a hairline.
fn cross_section(span: Rangef, colour: Color32) -> [(f32, Color32); SECTION_POINTS as usize] {
    let half_of_core = (span.span() - HAIRLINE).max(0.0) / 2.0;
    let core = Rangef::point(span.center()).expand(half_of_core);
    let whole = core.expand(HAIRLINE);
    [(whole.min, Color32::TRANSPARENT), (core.min, colour), (core.max, colour), (whole.max, Color32::TRANSPARENT)]
}
