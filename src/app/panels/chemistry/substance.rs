//! One substance record: its state at the chosen temperature, its coefficients and its curves.

use eframe::egui::{Label, RichText, Ui};

use super::quantity::StateQuantity;
use super::{no_state, phases};
use crate::app::command::Command;
use crate::app::kit::{self, Chart, Figure, Series, Trace};
use crate::app::module::Module;
use crate::app::preferences::TemperatureScale;
use crate::app::view::View;
use crate::app::widgets::{links, temperature};
use crate::core::chemistry::shomate::State;
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::substance_curves::{CurveExtent, RecordCurve, StablePhasesRequest, SubstanceCurvesRequest};
use crate::core::lab::substance_states::SubstanceStatesRequest;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::LookupError;
use crate::core::text::phrase::exact;

const LEAST_CHART_WIDTH: f32 = 310.0;
const CHART_HEIGHT: f32 = 180.0;
/// The width beyond which the coefficients have room for four decimals.
const WIDE_TABLE: f32 = 860.0;
/// How far the line of another phase fades towards grey, for each step from the solid.
const FADING_PER_STEP: f32 = 0.3;

/// `record` is one of `phases`, and they all belong to `snapshot`.
pub(super) fn show(
    ui: &mut Ui,
    view: &mut View<'_>,
    snapshot: &Snapshot,
    record: &Substance,
    phases: &[Substance],
    at: &mut Kelvin,
) -> Result<(), LookupError> {
    let key = record.key().to_owned();
    let stable = StablePhasesRequest { key: key.clone() }.answer(snapshot)?;
    let curves = SubstanceCurvesRequest { keys: vec![key], extent: CurveExtent::AllData }.answer(snapshot)?.curves;
    header(ui, view, record, phases);
    kit::card(ui, "", |ui| {
        temperature::control(ui, view, at, stable.data);
        ui.add_space(4.0);
        let request = SubstanceStatesRequest {
            key: record.key().to_owned(),
            phase: Some(record.phase()),
            temperatures: vec![*at],
        };
        match request.answer(snapshot) {
            Ok(result) => figures(ui, &result.states[0].state),
            Err(error) => no_state::show(ui, view.scale, &error, at),
        }
    });
    phases::show(ui, view.scale, record, &stable.stretches, *at);
    coefficients(ui, record, *at);
    kit::grid(ui, StateQuantity::ALL.len(), LEAST_CHART_WIDTH, |ui, index| {
        let chart = chart(ui, view.scale, StateQuantity::ALL[index], record, &curves, *at);
        if let Some(clicked) = chart.show(ui, record.key(), CHART_HEIGHT)
            && let Some(temperature) = view.scale.temperature(clicked.round())
        {
            *at = temperature;
        }
    });
    Ok(())
}

fn header(ui: &mut Ui, view: &mut View<'_>, record: &Substance, phases: &[Substance]) {
    kit::title(ui, record.name());
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(record.symbol()).size(15.0));
        kit::weak(ui, format!("{} g/mol", exact(record.molar_mass())));
        links::to_substance(ui, view, record);
        if phases.len() > 1 {
            phase_switch(ui, view, record, phases);
        }
    });
    ui.add_space(4.0);
}

fn phase_switch(ui: &mut Ui, view: &mut View<'_>, record: &Substance, phases: &[Substance]) {
    let choices: Vec<_> = phases.iter().map(|other| (other.phase(), other.phase().name())).collect();
    let mut phase = record.phase();
    if !kit::segmented(ui, &mut phase, &choices) {
        return;
    }
    if let Some(other) = view.snapshot.definitions(Kind::Substance).find(record.key(), Some(phase)) {
        view.send(Command::Show(Module::Chemistry, other.at));
    }
}

fn figures(ui: &mut Ui, state: &State) {
    let mut figures = Vec::new();
    for quantity in StateQuantity::ALL {
        let figure = Figure::new(quantity.symbol(), kit::fixed(quantity.of(state), 3));
        figures.push(figure.measured_in(quantity.unit()).explained(quantity.help()));
    }
    kit::figures(ui, &figures);
}

fn coefficients(ui: &mut Ui, record: &Substance, at: Kelvin) {
    let ranges = record.shomate().ranges();
    let in_force = record.shomate().range_at(at);
    let mut columns = vec![kit::text_column("Range (K)", 1.5)];
    for letter in 'A'..='H' {
        columns.push(kit::number_column(letter, 1.0));
    }
    kit::card(ui, "Shomate coefficients", |ui| {
        let decimals = if ui.available_width() > WIDE_TABLE { 4 } else { 2 };
        kit::table(ui, &columns, ranges.len(), |row| {
            let range = &ranges[row.index];
            let span = format!("{} – {}", exact(range.t_min), exact(range.t_max));
            if in_force == Some(row.index) {
                row.fill(kit::palette(row.ui).selected);
                row.text(kit::strong(span)).on_hover_text("The range in force");
            } else {
                row.text(span);
            }
            for value in range.coefficients {
                row.text(kit::fixed(value, decimals)).on_hover_text(exact(value));
            }
        });
        let source = RichText::new(format!("Source: {}", record.source())).weak();
        ui.add(Label::new(source).wrap().selectable(true));
    });
}

/// One quantity in every phase, with the phases other than `record` dashed.
fn chart(
    ui: &Ui,
    scale: TemperatureScale,
    quantity: StateQuantity,
    record: &Substance,
    curves: &[RecordCurve],
    at: Kelvin,
) -> Chart {
    let mut chart = Chart::new(quantity.name(), scale.axis(), quantity.heading());
    for curve in curves {
        let other = &curve.record;
        let mut colour = links::colour_of(ui, other);
        let mut trace = Trace::Solid;
        if other != record {
            let fading = FADING_PER_STEP * phases::steps_from_solid(other.phase());
            colour = colour.lerp_to_gamma(kit::palette(ui).weak, fading);
            trace = Trace::Dashed;
        }
        let points = curve.states.iter().map(|row| [scale.value(row.temperature), quantity.of(&row.state)]);
        chart.series.push(Series::new(other.symbol(), colour, points).traced(trace));
    }
    chart.edges = record.shomate().edges().map(|edge| scale.value(edge)).collect();
    chart.cursor = Some(scale.value(at));
    chart
}
