//! Plots, all with labelled axes, a legend and a hover readout.

use eframe::egui::{Color32, RichText, Stroke, Ui, vec2};
use egui_plot::{
    AxisHints, GridInput, GridMark, HLine, HoverPosition, Line, LineStyle, Plot, PlotPoints, Points, VLine,
};

use super::theme::{palette, small_font};
use super::{card, fixed, scientific, strong, swatch};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trace {
    Solid,
    Dashed,
    Dots,
}

#[derive(Debug, Clone)]
pub(crate) struct Series {
    /// Series of one name share an entry in the legend.
    pub name: String,
    pub colour: Color32,
    pub trace: Trace,
    pub points: Vec<[f64; 2]>,
}

impl Series {
    pub fn new(name: impl Into<String>, colour: Color32, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        // The plot cannot scale its axes to a value near the largest there is.
        let points = points.into_iter().filter(|point| point.iter().all(|value| value.abs() < 1e30)).collect();
        Self { name: name.into(), colour, trace: Trace::Solid, points }
    }

    pub fn traced(self, trace: Trace) -> Self {
        Self { trace, ..self }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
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
            super::heading_row(ui, &self.title, |ui| self.export_buttons(ui, id, subject));
            let clicked = self.plot(ui, subject, height, super::chart_export::is_posing(ui, id));
            self.legend(ui);
            self.continue_picture(ui, id, subject, ui.min_rect().expand(8.0));
            clicked
        })
    }

    /// The one y that all points share. Left alone, the plot would give it the scale of the x axis.
    fn flat_level(&self) -> Option<f64> {
        let mut levels = self.series.iter().flat_map(|series| &series.points).map(|point| point[1]);
        levels.next().filter(|first| levels.all(|level| level == *first))
    }

    fn plot(&self, ui: &mut Ui, subject: &str, height: f32, is_posing: bool) -> Option<f64> {
        let colours = palette(ui);
        let readout = |hover: &HoverPosition<'_>| {
            let (name, at) = match hover {
                HoverPosition::NearDataPoint { plot_name, position, .. } => (*plot_name, position),
                HoverPosition::Elsewhere { position } => ("", position),
            };
            let shown =
                |value: f64| if (1.0..1e6).contains(&value.abs()) { fixed(value, 2) } else { scientific(value) };
            Some(
                format!("{name}\n{}: {}\n{}: {}", self.x_label, shown(at.x), self.y_label, shown(at.y))
                    .trim_start()
                    .to_owned(),
            )
        };
        let plot = Plot::new((&self.title, &self.x_label, subject))
            .height(height)
            .custom_x_axes(vec![axis(AxisHints::new_x(), &self.x_label, 34.0)])
            .custom_y_axes(vec![axis(AxisHints::new_y(), &self.y_label, 40.0)])
            .x_grid_spacer(round_steps(2.6))
            .y_grid_spacer(round_steps(1.2))
            .show_background(false)
            .grid_color(colours.hover)
            .grid_spacing(20.0..=24.0)
            .set_margin_fraction(vec2(0.02, 0.08))
            .allow_scroll(false)
            .show_x(!is_posing)
            .show_y(!is_posing)
            .label_formatter(readout);
        let plot = match self.flat_level() {
            Some(level) => plot.include_y(0.0).include_y(if level == 0.0 { 1.0 } else { 2.0 * level }),
            None => plot,
        };
        let shown = ui.scope(|ui| {
            ui.visuals_mut().override_text_color = Some(colours.weak);
            ui.style_mut().text_styles.insert(eframe::egui::TextStyle::Body, small_font());
            plot.show(ui, |plot| {
                for &edge in &self.edges {
                    plot.vline(
                        VLine::new("", edge)
                            .stroke(Stroke::new(1.0, colours.weak.gamma_multiply(0.6)))
                            .style(LineStyle::dashed_dense())
                            .allow_hover(false),
                    );
                }
                if self.has_zero_line {
                    plot.hline(HLine::new("", 0.0).stroke(Stroke::new(1.0, colours.weak)).allow_hover(false));
                }
                for (number, series) in self.series.iter().enumerate() {
                    let points = PlotPoints::new(series.points.clone());
                    match series.trace {
                        Trace::Dots => {
                            plot.points(Points::new(&series.name, points).id(number).color(series.colour).radius(2.6))
                        }
                        Trace::Solid => plot.line(
                            Line::new(&series.name, points)
                                .id(number)
                                .color(series.colour)
                                .width(2.0)
                                .allow_band(false),
                        ),
                        Trace::Dashed => plot.line(
                            Line::new(&series.name, points)
                                .id(number)
                                .color(series.colour)
                                .width(1.5)
                                .allow_band(false)
                                .style(LineStyle::dashed_dense()),
                        ),
                    }
                }
                if let Some(cursor) = self.cursor {
                    plot.vline(VLine::new("", cursor).stroke(Stroke::new(1.5, colours.accent)).allow_hover(false));
                }
                plot.pointer_coordinate().filter(|_| plot.response().clicked()).map(|pointer| pointer.x)
            })
        });
        super::describe(&shown.inner.response, &format!("Plot: {}", self.title));
        shown.inner.inner
    }

    /// The legend stands below the plot, where it hides no data.
    fn legend(&self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(5.0, 2.0), 14.0);
            let is_first = |index: usize, series: &Series| {
                !series.name.is_empty() && self.series[..index].iter().all(|earlier| earlier.name != series.name)
            };
            for (_, series) in self.series.iter().enumerate().filter(|(index, series)| is_first(*index, series)) {
                let text = ui.painter().layout_no_wrap(series.name.clone(), small_font(), palette(ui).weak);
                ui.allocate_ui(vec2(text.size().x + 30.0, 14.0), |ui| {
                    ui.horizontal(|ui| {
                        match series.trace {
                            Trace::Dashed => drop(ui.label(strong("╍").color(series.colour))),
                            _ => swatch(ui, series.colour),
                        }
                        ui.label(text);
                        ui.add_space(6.0);
                    })
                });
            }
        });
    }
}

pub(crate) fn axis(hints: AxisHints<'static>, label: &str, thickness: f32) -> AxisHints<'static> {
    let tick = |mark: GridMark, _: &_| match (-mark.step_size.log10().floor()).max(0.0) {
        decimals if decimals > 6.0 => scientific(mark.value),
        decimals => fixed(mark.value, decimals as usize),
    };
    hints
        .label(RichText::new(label).font(small_font()))
        .formatter(tick)
        .label_spacing(1.0..=2.0)
        .min_thickness(thickness)
}

/// Grid lines at steps of 1, 2 or 5 times a power of ten, at least `spread` times the least spacing apart.
pub(crate) fn round_steps(spread: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |input| {
        let least = input.base_step_size * spread;
        let power = 10f64.powf(least.log10().floor());
        let step_size = [1.0, 2.0, 5.0]
            .map(|factor| factor * power)
            .into_iter()
            .find(|&step| step >= least)
            .unwrap_or(10.0 * power);
        let steps = (input.bounds.0 / step_size).ceil() as i64..=(input.bounds.1 / step_size).floor() as i64;
        steps.take(100).map(|step| GridMark { value: step as f64 * step_size, step_size }).collect()
    }
}
