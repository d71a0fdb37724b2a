//! What each line of a plot looks like, and the legend that says so.

use eframe::egui::{Sense, Ui, Vec2, vec2};
use egui_plot::PlotTransform;

use super::ink::{Ink, Look, looks_of, note_as_plotted};
use super::marker::Marker;
use super::series::{Series, Trace};
use super::text::describe;
use super::theme::{palette, small_font};

const SPACING: Vec2 = vec2(14.0, 2.0);
const LINE_HEIGHT: f32 = 16.0;
/// It has room for a dash on each side of the marker.
const SAMPLE_WIDTH: f32 = 29.0;
const AFTER_SAMPLE: f32 = 6.0;

struct Entry<'a> {
    /// The first of the series that share it.
    series: &'a Series,
    look: Look,
}

pub(super) struct Legend<'a> {
    entries: Vec<Entry<'a>>,
}

impl<'a> Legend<'a> {
    /// `neighbours` are the inks of the plot beside this one.
    pub fn new(all_series: &'a [Series], neighbours: &[Ink]) -> Self {
        let inks = all_series.iter().map(|series| series.ink);
        let looks = looks_of(inks, neighbours);
        let mut legend = Self { entries: Vec::new() };
        for series in all_series {
            if legend.entry_of(series).is_none() {
                let look = legend.unused_look(looks[&series.ink], series.trace);
                legend.entries.push(Entry { series, look });
            }
        }
        legend
    }

    /// Two entries of one ink that are traced alike still differ in their markers.
    fn unused_look(&self, wanted: Look, trace: Trace) -> Look {
        let is_used = |look: &Look| self.entries.iter().any(|entry| entry.look == *look && entry.series.trace == trace);
        let mut looks = (0..Marker::ALL.len()).map(|steps| Look { marker: wanted.marker.later(steps), ..wanted });
        looks.find(|look| !is_used(look)).unwrap_or(wanted)
    }

    /// Its entry, with that entry's place in the legend.
    fn entry_of(&self, series: &Series) -> Option<(usize, &Entry<'a>)> {
        let is_shared = |entry: &Entry<'_>| entry.series.ink == series.ink && entry.series.name == series.name;
        self.entries.iter().enumerate().find(|(_, entry)| is_shared(entry))
    }

    pub fn look_of(&self, series: &Series) -> Look {
        match self.entry_of(series) {
            Some((_, entry)) if !entry.has_as_landmarks(series) => entry.look,
            _ => Look::PLAIN,
        }
    }

    /// A line that is alone in its plot needs none.
    fn has_markers(&self, trace: Trace) -> bool {
        trace == Trace::Dots || self.entries.len() > 1
    }

    pub fn paint_markers(&self, ui: &Ui, all_series: &[Series], transform: &PlotTransform) {
        let painter = ui.painter_at(*transform.frame());
        for series in all_series {
            let Some((index, entry)) = self.entry_of(series) else { continue };
            if entry.has_as_landmarks(series) || !self.has_markers(series.trace) {
                continue;
            }
            let stagger = (index as f32 + 0.5) / self.entries.len() as f32;
            for place in series.marker_places(transform, stagger) {
                if transform.frame().contains(place) {
                    entry.look.paint(&painter, place, palette(ui));
                }
            }
        }
    }

    /// It stands below the plot, where it hides no data.
    pub fn show(&self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = SPACING;
            ui.spacing_mut().interact_size.y = LINE_HEIGHT;
            for entry in self.entries.iter().filter(|entry| !entry.series.name.is_empty()) {
                note_as_plotted(ui, entry.series.ink, entry.look);
                self.show_entry(ui, entry);
            }
        });
    }

    fn show_entry(&self, ui: &mut Ui, Entry { series, look }: &Entry<'_>) {
        let colours = palette(ui);
        let indent = SAMPLE_WIDTH + AFTER_SAMPLE;
        let name = ui.painter().layout(series.name.clone(), small_font(), colours.weak, ui.max_rect().width() - indent);
        let size = vec2(indent + name.size().x, name.size().y.max(LINE_HEIGHT));
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        describe(&response, &series.name);

        let start = rect.left_center();
        let end = start + vec2(SAMPLE_WIDTH, 0.0);
        series.trace.paint_sample(ui.painter(), [start, end], *look, colours);
        if self.has_markers(series.trace) {
            look.paint(ui.painter(), start.lerp(end, 0.5), colours);
        }
        ui.painter().galley(start + vec2(indent, -name.size().y / 2.0), name, colours.weak);
    }
}

impl Entry<'_> {
    fn has_as_landmarks(&self, series: &Series) -> bool {
        series.trace == Trace::Dots && self.series.trace != Trace::Dots
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(name: &str, number: u32) -> Series {
        Series::new(name, Ink::Numbered(number), [[0.0, 0.0], [1.0, 1.0]])
    }

    #[test]
    fn two_lines_about_one_thing_share_a_hue_and_differ_in_marker_or_dashes() {
        let all = [line("Ore", 1), line("Waste", 1), line("Before", 1).traced(Trace::Dashed)];
        let legend = Legend::new(&all, &[]);
        let [ore, waste, before] = all.each_ref().map(|series| legend.look_of(series));
        assert_eq!(ore.hue, waste.hue);
        assert_ne!(ore.marker, waste.marker);
        assert_eq!(ore, before);
    }

    #[test]
    fn a_broken_line_has_one_entry_and_two_things_of_one_name_have_two() {
        let all = [line("Tin", 1), line("Tin", 1), line("Tin", 2)];
        assert_eq!(Legend::new(&all, &[]).entries.len(), 2);
    }

    #[test]
    fn neighbouring_plots_agree_on_every_look() {
        let both = [line("First", 0), line("Rival", 7)];
        let one = [line("Rival", 7)];
        let beside = Legend::new(&one, &[both[0].ink, both[1].ink]);
        assert_eq!(beside.look_of(&one[0]), Legend::new(&both, &[one[0].ink]).look_of(&both[1]));
    }
}
