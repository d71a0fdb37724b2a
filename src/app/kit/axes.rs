//! The axes and the grid of a plot.

use eframe::egui::{Color32, RichText, Ui};
use egui_plot::{AxisHints, GridInput, GridMark};

use super::numbers::{fixed, scientific};
use super::theme::small_font;

/// A tick that would need more decimals is written with a power of ten.
const MOST_TICK_DECIMALS: f64 = 6.0;
const MOST_GRID_LINES: usize = 100;

pub(crate) fn axis(hints: AxisHints<'static>, label: &str, thickness: f32) -> AxisHints<'static> {
    // The grid already keeps the ticks apart, so none of their labels should fade for lack of room.
    let never_fading = 1.0..=2.0;
    hints
        .label(RichText::new(label).font(small_font()))
        .formatter(|mark, _range| tick_label(mark))
        .label_spacing(never_fading)
        .min_thickness(thickness)
}

/// Leaves out a label that would stand more than `overhang` beyond the right edge of a plot, and so be cut.
pub(super) fn x_axis_within(ui: &Ui, axis: AxisHints<'static>, plot_width: f32, overhang: f32) -> AxisHints<'static> {
    /// The rest may go to the upright axis.
    const LEAST_SHARE_OF_WIDTH: f32 = 0.7;

    let painter = ui.painter().clone();
    axis.formatter(move |mark, range| {
        let label = tick_label(mark);
        let share_to_its_right = (range.end() - mark.value) / (range.end() - range.start());
        let room = share_to_its_right as f32 * LEAST_SHARE_OF_WIDTH * plot_width + overhang;
        let width = painter.layout_no_wrap(label.clone(), small_font(), Color32::PLACEHOLDER).size().x;
        if width / 2.0 <= room { label } else { String::new() }
    })
}

/// It has just the decimals that tell it from the next tick.
fn tick_label(mark: GridMark) -> String {
    let decimals = (-mark.step_size.log10().floor()).max(0.0);
    if decimals > MOST_TICK_DECIMALS { scientific(mark.value) } else { fixed(mark.value, decimals as usize) }
}

/// Grid lines at round steps, at least `spread` times the plot's least spacing apart.
pub(crate) fn round_steps(spread: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |input| {
        let step_size = round_step(input.base_step_size * spread);
        let (low, high) = input.bounds;
        let first = (low / step_size).ceil() as i64;
        let last = (high / step_size).floor() as i64;
        let mark_at = |step: i64| GridMark { value: step as f64 * step_size, step_size };
        (first..=last).take(MOST_GRID_LINES).map(mark_at).collect()
    }
}

/// The first of 1, 2 or 5 times a power of ten that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    let steps = [power, 2.0 * power, 5.0 * power];
    steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
}
