//! A level slice of the grade field, as a heat map.

use eframe::egui::{self, ColorImage, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use egui_plot::{AxisHints, HoverPosition, MarkerShape, Plot, PlotImage, PlotPoint, PlotTransform, PlotUi, Points};

use super::inputs::BESIDE_SLIDER;
use super::{legend, spot};
use crate::app::kit::{self, Job, palette, theme};
use crate::app::view::View;
use crate::app::widgets::stale;
use crate::core::cancellation::IsCancelled;
use crate::core::lab::deposit::{BandCounts, FieldSliceRequest, NearestBlockRequest, NearestBlockResult, SliceSide};
use crate::core::matter::block::Block;
use crate::core::matter::composition::Grade;
use crate::core::matter::grade_field::{GradeField, WorldPosition};
use crate::core::matter::instruments::BandEdges;

/// The side of one cell on the screen, in points.
const CELL_SIZE: f32 = 4.0;
/// Along each side. It bounds the time that one map takes.
const MOST_CELLS: usize = 512;
/// The height that the plot leaves for the rest of the page, in points.
const AROUND_PLOT: f32 = 345.0;
/// The turn of the wheel, in points, that zooms by a factor of e.
const WHEEL_PER_ZOOM: f32 = 300.0;

#[derive(Clone, Copy, PartialEq)]
struct HeatMapInputs {
    field: GradeField,
    edges: BandEdges,
    slice: FieldSliceRequest,
}

struct HeatMap {
    slice: FieldSliceRequest,
    texture: TextureHandle,
    counts: BandCounts,
}

pub(super) struct DepositMap {
    /// Its Y is the level of the map.
    spot: NearestBlockRequest,
    /// Whether the user has clicked the map. From then on, the lab's grade follows the spot when that moves.
    is_picked: bool,
    /// The part of the world in view, as of the last frame.
    in_view: Option<FieldSliceRequest>,
    heat_map: Job<HeatMapInputs, HeatMap>,
}

impl Default for DepositMap {
    fn default() -> Self {
        let spot = NearestBlockRequest { x: 0.0, y: -40.0, z: 0.0 };
        Self { spot, is_picked: false, in_view: None, heat_map: Job::default() }
    }
}

impl DepositMap {
    /// A click on the map sets `grade`.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, block: Option<&Block>, grade: &mut Grade) {
        if let Err(blocked) = view.snapshot.grade_field() {
            stale::banner(ui, view, &blocked, view.last_good.grade_field.is_some());
        }
        let Some(of_game) = view.last_good.grade_field else { return };
        let field = block.map_or(of_game, |block| block.grade_field(of_game));
        // Whatever blocks the instruments blocks the grade field too, so that one banner speaks for both.
        let Some(instruments) = view.last_good.instruments else { return };
        kit::title(ui, "Deposit map");
        if let Some(block) = block {
            spot::whereabouts(ui, block, field != of_game, self.spot(field).map(|nearest| nearest.position));
        }
        if let Some(nearest) = self.spot(field) {
            spot::show(ui, nearest.position, spot::as_shown(nearest.grade), block, instruments.edges);
        }
        let spot_before = self.spot;
        let mut is_clicked = false;
        kit::card(ui, "", |ui| {
            kit::captioned(ui, "Depth (Y)", ui.available_width(), |ui| self.depth_control(ui));
            is_clicked = self.map_with_legend(ui, field, instruments.edges);
            kit::caption(
                ui,
                "Click the map to take that spot's grade into the lab. Drag to pan, and use the wheel to zoom.",
            );
        });
        self.is_picked |= is_clicked;
        let has_moved = self.spot != spot_before;
        if has_moved {
            ui.ctx().request_repaint();
        }
        if self.is_picked
            && (is_clicked || has_moved)
            && let Some(nearest) = self.spot(field)
        {
            *grade = spot::as_shown(nearest.grade);
        }
    }

    fn spot(&self, field: GradeField) -> Option<NearestBlockResult> {
        self.spot.answer_for(field).ok()
    }

    fn depth_control(&mut self, ui: &mut Ui) {
        kit::slider(ui, "Depth slider", ui.available_width() - BESIDE_SLIDER, &mut self.spot.y, -256.0..=256.0, 1.0);
        kit::number(ui, "Depth", &mut self.spot.y, -WorldPosition::REACH..=WorldPosition::REACH, 0);
    }

    /// It says whether a click picked a spot.
    fn map_with_legend(&mut self, ui: &mut Ui, field: GradeField, edges: BandEdges) -> bool {
        let y = self.spot.y;
        let marked = self.spot(field);
        let mut heat_map = None;
        if let Some(in_view) = self.in_view {
            let context = ui.ctx().clone();
            let wanted = HeatMapInputs { field, edges, slice: FieldSliceRequest { y, ..in_view } };
            heat_map =
                self.heat_map.get(ui.ctx(), wanted, move |wanted, is_cancelled| draw(&context, wanted, is_cancelled));
        }

        let colours = palette(ui);
        let shown = empty_plot(ui, field, y).show(ui, |plot| {
            if let Some(heat_map) = heat_map {
                plot.image(image_of(heat_map));
            }
            if let Some(NearestBlockResult { position, .. }) = marked {
                // The ring keeps the dot visible on any colour of the map.
                plot.points(dot_at(position).radius(7.0).color(colours.canvas));
                plot.points(dot_at(position).radius(4.5).color(colours.text));
            }
            zoom_by_wheel(plot);
            if plot.response().clicked() { plot.pointer_coordinate() } else { None }
        });
        kit::describe(&shown.response, "Deposit heat map");

        let clicked = shown.inner.map(|clicked| NearestBlockRequest { x: clicked.x, y, z: clicked.y });
        let picked = clicked.filter(|clicked| clicked.answer_for(field).is_ok());
        if let Some(picked) = picked {
            self.spot = picked;
        }
        let in_view = Some(slice_in_view(&shown.transform, y));
        if self.in_view != in_view {
            self.in_view = in_view;
            ui.ctx().request_repaint();
        }
        legend::show(ui, edges, heat_map.map(|heat_map| heat_map.counts));
        picked.is_some()
    }
}

/// The plot's y is the world's Z.
fn empty_plot(ui: &Ui, field: GradeField, y: f64) -> Plot<'static> {
    let height = ui.clip_rect().height() - AROUND_PLOT;
    Plot::new("deposit")
        .height(height.clamp(220.0, 800.0))
        .data_aspect(1.0)
        .default_x_bounds(-400.0, 400.0)
        .default_y_bounds(-200.0, 200.0)
        .custom_x_axes(vec![kit::axis(AxisHints::new_x(), "X (blocks)", 34.0)])
        .custom_y_axes(vec![kit::axis(AxisHints::new_y(), "Z (blocks)", 44.0)])
        .x_grid_spacer(kit::round_steps(9.0))
        .y_grid_spacer(kit::round_steps(6.0))
        .show_grid(false)
        .allow_scroll(false)
        .label_formatter(move |hover| readout(hover, field, y))
}

fn readout(hover: &HoverPosition<'_>, field: GradeField, y: f64) -> Option<String> {
    let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) = hover;
    let nearest = NearestBlockRequest { x: position.x, y, z: position.y }.answer_for(field).ok()?;
    let grade = kit::fixed(nearest.grade.get(), spot::GRADE_DECIMALS);
    Some(format!("X {}, Z {}\nGrade {grade}", nearest.position.x, nearest.position.z))
}

fn image_of(heat_map: &HeatMap) -> PlotImage {
    let slice = &heat_map.slice;
    let centre = PlotPoint::new(slice.x.middle(), slice.z.middle());
    let size = vec2(slice.x.length() as f32, slice.z.length() as f32);
    PlotImage::new("", heat_map.texture.id(), centre, size).allow_hover(false)
}

fn dot_at(position: WorldPosition) -> Points<'static> {
    Points::new("", vec![[position.x, position.z]]).shape(MarkerShape::Circle).allow_hover(false)
}

fn zoom_by_wheel(plot: &mut PlotUi<'_>) {
    if !plot.response().hovered() {
        return;
    }
    // Taking the turn of the wheel keeps the page from scrolling as well.
    let wheel = plot.ctx().input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta.y));
    if wheel != 0.0 {
        let factor = (wheel / WHEEL_PER_ZOOM).exp();
        plot.zoom_bounds_around_hovered(Vec2::splat(factor));
    }
}

fn slice_in_view(transform: &PlotTransform, y: f64) -> FieldSliceRequest {
    let [least_x, least_z] = transform.bounds().min();
    let [greatest_x, greatest_z] = transform.bounds().max();
    let frame = transform.frame();
    FieldSliceRequest {
        y,
        x: SliceSide { low: least_x, high: greatest_x, cells: cells_across(frame.width()) },
        z: SliceSide { low: least_z, high: greatest_z, cells: cells_across(frame.height()) },
    }
}

fn cells_across(points: f32) -> usize {
    let cells = (points / CELL_SIZE) as usize;
    cells.clamp(1, MOST_CELLS)
}

/// It runs off the UI thread.
fn draw(
    context: &egui::Context,
    HeatMapInputs { field, edges, slice }: HeatMapInputs,
    is_cancelled: IsCancelled<'_>,
) -> HeatMap {
    let sampled = slice.answer_for(field, edges, is_cancelled);
    let mut pixels = Vec::with_capacity(sampled.grades.len());
    for grade in &sampled.grades {
        let colour = grade.map(|grade| theme::heat(grade.get() as f32));
        // Outside the world the map is transparent.
        pixels.push(colour.unwrap_or_default());
    }
    let image = ColorImage::new([slice.x.cells, slice.z.cells], pixels);
    let texture = context.load_texture("deposit", image, TextureOptions::LINEAR);
    HeatMap { slice, texture, counts: sampled.counts }
}
