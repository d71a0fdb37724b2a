//! Plots, all with labelled axes, a legend and a hover readout.

use std::ops::{Range, RangeInclusive};

use eframe::egui::{Stroke, TextStyle, Ui, Vec2, vec2};
use egui_plot::{AxisHints, HLine, HoverPosition, LineStyle, Plot, PlotUi, VLine};

use super::axes::{axis, round_steps, x_axis_within};
use super::chart_export::is_posing;
use super::ink::Ink;
use super::layout::heading_row;
use super::legend::Legend;
use super::numbers::{fixed, scientific};
use super::series::Series;
use super::surfaces::card;
use super::text::describe;
use super::theme::{HAIRLINE, Palette, palette, small_font};

/// The readout writes numbers of these sizes without a power of ten.
const PLAIN_READINGS: Range<f64> = 1.0..1e6;

const X_AXIS_THICKNESS: f32 = 34.0;
const Y_AXIS_THICKNESS: f32 = 40.0;
/// The least space between grid lines, in points, over which they fade in.
const GRID_SPACING: RangeInclusive<f32> = 20.0..=24.0;
/// A tick's label is wider than it is high, so upright grid lines stand further apart.
const X_GRID_SPREAD: f64 = 2.6;
const Y_GRID_SPREAD: f64 = 1.2;
/// The share of each axis that is left free beyond the data.
const MARGIN_SHARE: Vec2 = vec2(0.02, 0.08);

/// It is left free at the plot's right, for the half of the last tick's label that stands beyond the tick.
const LABEL_OVERHANG: f32 = 16.0;

const CURSOR_WIDTH: f32 = 1.5;
const EDGE_OPACITY: f32 = 0.6;

#[derive(Debug, Clone, Default)]
pub(crate) struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
    /// The inks of the plot beside it, so that those in both look the same in both.
    pub neighbours: Vec<Ink>,
    /// Faint upright lines, such as the edges of ranges.
    pub edges: Vec<f64>,
    /// The x at which the panel's controls stand.
    pub cursor: Option<f64>,
    pub has_zero_line: bool,
}

impl Chart {
    pub fn new(title: impl Into<String>, x_label: impl Into<String>, y_label: impl Into<String>) -> Self {
        Self { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), ..Self::default() }
    }

    /// Shows the chart on a card. A new `subject` resets the zoom. It gives the x that was clicked, if any.
    pub fn show(&self, ui: &mut Ui, subject: &str, height: f32) -> Option<f64> {
        card(ui, "", |ui| {
            let id = ui.scope_id().with(&self.title);
            heading_row(ui, &self.title, |ui| self.export_buttons(ui, id, subject));

            let follows_pointer = !is_posing(ui, id);
            let legend = Legend::new(&self.series, &self.neighbours);
            let plot = self.empty_plot(ui, subject).height(height);
            let clicked = self.show_plot(ui, plot.show_x(follows_pointer).show_y(follows_pointer), &legend);
            legend.show(ui);

            self.continue_picture(ui, id, subject);
            clicked
        })
    }

    fn empty_plot(&self, ui: &Ui, subject: &str) -> Plot<'_> {
        let width = ui.available_width() - LABEL_OVERHANG;
        let x_axis = axis(AxisHints::new_x(), &self.x_label, X_AXIS_THICKNESS);
        let plot = Plot::new((&self.title, &self.x_label, subject))
            .width(width)
            .custom_x_axes(vec![x_axis_within(ui, x_axis, width, LABEL_OVERHANG)])
            .custom_y_axes(vec![axis(AxisHints::new_y(), &self.y_label, Y_AXIS_THICKNESS)])
            .x_grid_spacer(round_steps(X_GRID_SPREAD))
            .y_grid_spacer(round_steps(Y_GRID_SPREAD))
            .show_background(false)
            .grid_color(palette(ui).hover)
            .grid_spacing(GRID_SPACING)
            .set_margin_fraction(MARGIN_SHARE)
            .allow_scroll(false)
            .label_formatter(|hover| Some(self.readout(hover)));
        let Some(level) = self.flat_level() else { return plot };
        let far_edge = if level == 0.0 { 1.0 } else { 2.0 * level };
        plot.include_y(0.0).include_y(far_edge)
    }

    /// The one y that all points share. Left alone, the plot would give it the scale of the x axis.
    fn flat_level(&self) -> Option<f64> {
        let mut levels = self.series.iter().flat_map(|series| &series.points).map(|&[_, y]| y);
        let first = levels.next()?;
        if levels.all(|level| level == first) { Some(first) } else { None }
    }

    fn readout(&self, hover: &HoverPosition<'_>) -> String {
        let (name, point) = match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => (*plot_name, position),
            HoverPosition::Elsewhere { position } => ("", position),
        };
        let lines = format!("{name}\n{}: {}\n{}: {}", self.x_label, reading(point.x), self.y_label, reading(point.y));
        lines.trim_start().to_owned()
    }

    /// Gives the x that was clicked, if any.
    fn show_plot(&self, ui: &mut Ui, plot: Plot<'_>, legend: &Legend<'_>) -> Option<f64> {
        let colours = palette(ui);
        let scope = ui.scope(|ui| {
            ui.visuals_mut().override_text_color = Some(colours.weak);
            ui.style_mut().text_styles.insert(TextStyle::Body, small_font());
            plot.show(ui, |plot| {
                self.draw(plot, legend, colours);
                let pointer = plot.pointer_coordinate()?;
                if plot.response().clicked() { Some(pointer.x) } else { None }
            })
        });
        let shown = scope.inner;
        legend.paint_markers(ui, &self.series, &shown.transform);
        describe(&shown.response, &format!("Plot: {}", self.title));
        shown.inner
    }

    fn draw(&self, plot: &mut PlotUi<'_>, legend: &Legend<'_>, colours: &Palette) {
        let faint = Stroke::new(HAIRLINE, colours.weak.gamma_multiply(EDGE_OPACITY));
        for &edge in &self.edges {
            plot.vline(VLine::new("", edge).stroke(faint).style(LineStyle::dashed_dense()).allow_hover(false));
        }
        if self.has_zero_line {
            plot.hline(HLine::new("", 0.0).stroke(Stroke::new(HAIRLINE, colours.weak)).allow_hover(false));
        }
        for (number, series) in self.series.iter().enumerate() {
            series.draw(plot, number, legend.look_of(series), colours);
        }
        if let Some(cursor) = self.cursor {
            plot.vline(VLine::new("", cursor).stroke(Stroke::new(CURSOR_WIDTH, colours.accent)).allow_hover(false));
        }
    }

    pub(super) fn named_series(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| !series.name.is_empty())
    }
}

fn reading(value: f64) -> String {
    if PLAIN_READINGS.contains(&value.abs()) { fixed(value, 2) } else { scientific(value) }
}
