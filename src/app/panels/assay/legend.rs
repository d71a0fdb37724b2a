//! The deposit map's colour scale from grade 0 to 1, with each band's share of what is in view.

use eframe::egui::{Align2, Color32, Rect, Sense, Stroke, Ui, vec2};

use super::methods::EDGE_DIGITS;
use crate::app::kit::theme::{self, small_font};
use crate::app::kit::{self, palette};
use crate::core::lab::deposit::BandCounts;
use crate::core::matter::assay::Band;
use crate::core::matter::instruments::BandEdges;
use crate::core::text::phrase::{capitalised, rounded};

const COLOUR_STEPS: usize = 100;
/// Each step is painted a little wider than its place, so that no seam shows between two.
const PAINTED_STEP: f32 = 1.2 / COLOUR_STEPS as f32;

/// There are no `counts` until the first map is drawn.
pub(super) fn show(ui: &mut Ui, edges: BandEdges, counts: Option<BandCounts>) {
    let (legend, response) = ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::hover());
    let colours = palette(ui);
    let bar = legend.shrink2(vec2(0.0, 17.0));
    for step in 0..COLOUR_STEPS {
        let from = step as f32 / COLOUR_STEPS as f32;
        let to = (from + PAINTED_STEP).min(1.0);
        ui.painter().rect_filled(between(from, to, bar), 0, theme::heat(from));
    }
    let captions = Band::ALL.map(|band| share_caption(band, counts));
    let zones = Band::ALL.map(|band| between(edges.lower(band) as f32, edges.upper(band) as f32, legend));
    for zone in zones {
        ui.painter().vline(zone.left(), bar.y_range(), Stroke::new(2.0, colours.card));
    }
    let over_zones = captions.iter().zip(zones).map(|(caption, zone)| (caption.clone(), zone.center().x));
    paint_row(ui, legend, Align2::CENTER_TOP, over_zones.collect(), colours.text);

    let [_, middling, _] = zones;
    let mut under_edges = vec![
        ("0".to_owned(), legend.left()),
        (edge_label(edges.lower(Band::Middling)), middling.left()),
        (edge_label(edges.upper(Band::Middling)), middling.right()),
        ("1".to_owned(), legend.right()),
    ];
    // The scale's name goes where it is least in the way.
    if let Some(widest) = (0..zones.len()).max_by(|&one, &other| zones[one].width().total_cmp(&zones[other].width())) {
        under_edges.insert(widest + 1, ("Grade".to_owned(), zones[widest].center().x));
    }
    paint_row(ui, legend, Align2::CENTER_BOTTOM, under_edges, colours.weak);
    kit::describe(&response, &captions.join(", "));
}

/// Paints each text as near to its x as its neighbours allow, since a band may be narrower than its words.
fn paint_row(ui: &Ui, row: Rect, align: Align2, texts: Vec<(String, f32)>, colour: Color32) {
    let widths: Vec<_> = texts.iter().map(|(text, _)| kit::text_width(ui, text, small_font()).ceil()).collect();
    let mut free_from = row.left();
    for (index, (text, x)) in texts.iter().enumerate() {
        let width = widths[index];
        let room_for_the_rest: f32 = widths[index + 1..].iter().map(|later| later + theme::GAP).sum();
        let left = (x - width / 2.0).min(row.right() - room_for_the_rest - width).max(free_from);
        let place = Rect::from_x_y_ranges(left..=left + width, row.y_range());
        kit::paint_line(ui, place, align, text, small_font(), colour);
        free_from = place.right() + theme::GAP;
    }
}

/// The part of `scale` between two grades.
fn between(from: f32, to: f32, scale: Rect) -> Rect {
    let left = scale.left() + scale.width() * from;
    let right = scale.left() + scale.width() * to;
    Rect::from_x_y_ranges(left..=right, scale.y_range())
}

fn share_caption(band: Band, counts: Option<BandCounts>) -> String {
    let share = match counts {
        Some(counts) => format!("{:.0}%", counts.share(band) * 100.0),
        None => "…".to_owned(),
    };
    format!("{}: {share} of the view", capitalised(band.name()))
}

/// With two decimals, unless that would hide a part of it.
fn edge_label(edge: f64) -> String {
    let usual = format!("{edge:.2}");
    if usual.parse() == Ok(edge) { usual } else { rounded(edge, EDGE_DIGITS) }
}
