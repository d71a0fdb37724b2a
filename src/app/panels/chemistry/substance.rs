//! One substance record: its state at the chosen temperature, and its curves.

use eframe::egui::{RichText, Ui};

use super::comparison::SubstanceComparison;
use super::quantity::StateQuantity;
use super::{coefficients, no_state, phases, state_table};
use crate::app::command::Command;
use crate::app::kit::{self, Chart, Figure, Ink, Memo, Series, Trace};
use crate::app::module::Module;
use crate::app::preferences::TemperatureScale;
use crate::app::revision::Revision;
use crate::app::view::View;
use crate::app::widgets::{lab_heading, links, temperature};
use crate::core::chemistry::shomate::State;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId};
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::substance_curves::{
    CurveExtent, RecordCurve, StablePhasesRequest, StablePhasesResult, StateTableRequest, SubstanceCurvesRequest,
};
use crate::core::lab::substance_states::{SubstanceStateRow, SubstanceStatesRequest};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::LookupError;
use crate::core::text::phrase::exact;

const LEAST_CHART_WIDTH: f32 = 310.0;
const CHART_HEIGHT: f32 = 180.0;
#[derive(Default)]
pub(super) struct SubstancePage {
    across_data: Memo<RecordInRevision, Result<AcrossData, LookupError>>,
    comparison: SubstanceComparison,
}

#[derive(PartialEq)]
struct RecordInRevision {
    revision: u64,
    id: SubstanceId,
    phase: Phase,
}

/// All that does not depend on the chosen temperature.
struct AcrossData {
    stable: StablePhasesResult,
    curves: Vec<RecordCurve>,
    states: Vec<SubstanceStateRow>,
}

impl AcrossData {
    fn of(record: &Substance, snapshot: &Snapshot) -> Result<Self, LookupError> {
        let key = record.key().to_owned();
        let curves = SubstanceCurvesRequest { keys: vec![key.clone()], extent: CurveExtent::AllData };
        Ok(Self {
            stable: StablePhasesRequest { key: key.clone() }.answer(snapshot)?,
            curves: curves.answer(snapshot)?.curves,
            states: StateTableRequest { key, phase: record.phase() }.answer(snapshot)?.states,
        })
    }
}

impl SubstancePage {
    /// `record` belongs to `good`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'_>,
        good: &Revision,
        record: &Substance,
        at: &mut Kelvin,
    ) -> Result<(), LookupError> {
        let snapshot = &good.snapshot;
        let inputs = RecordInRevision { revision: good.number, id: record.id(), phase: record.phase() };
        let across_data = self.across_data.get(inputs, || AcrossData::of(record, snapshot));
        let AcrossData { stable, curves, states } = across_data.as_ref().map_err(LookupError::clone)?;

        header(ui, view, record, snapshot.substances()?.phases(record.id()));
        phases::show(ui, view.scale, record, &stable.stretches, *at);
        kit::card(ui, "", |ui| {
            temperature::control(ui, view, at, stable.data);
            ui.add_space(4.0);
            state_figures(ui, snapshot, view.scale, record, at);
        });
        kit::grid(ui, StateQuantity::ALL.len(), LEAST_CHART_WIDTH, |ui, index| {
            let chart = chart(view.scale, StateQuantity::ALL[index], record, curves, *at);
            if let Some(clicked) = chart.show(ui, record.key(), CHART_HEIGHT)
                && let Some(temperature) = view.scale.temperature(clicked.round())
            {
                *at = temperature;
            }
        });
        self.comparison.show(ui, view, good, record, *at)?;
        state_table::show(ui, view.scale, states);
        coefficients::show(ui, record, *at);
        Ok(())
    }
}

fn header(ui: &mut Ui, view: &mut View<'_>, record: &Substance, phases: &[Substance]) {
    let definition = view.snapshot.definitions(Kind::Substance).closest(record.key(), Some(record.phase()));
    lab_heading::show(ui, view, record.name(), definition, |_, _| {});
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(record.symbol()).size(15.0));
        kit::weak(ui, format!("{} g/mol", exact(record.molar_mass())));
        if phases.len() > 1 {
            phase_switch(ui, view, record, phases);
        }
    });
    ui.add_space(4.0);
}

fn state_figures(ui: &mut Ui, snapshot: &Snapshot, scale: TemperatureScale, record: &Substance, at: &mut Kelvin) {
    let request =
        SubstanceStatesRequest { key: record.key().to_owned(), phase: Some(record.phase()), temperatures: vec![*at] };
    match request.answer(snapshot) {
        Ok(result) => figures(ui, &result.states[0].state),
        Err(error) => no_state::show(ui, snapshot, scale, &error, at),
    }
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
        let figure = Figure::new(quantity.name(), kit::fixed(quantity.of(state), 3));
        figures.push(figure.measured_in(quantity.unit()).explained(quantity.help()));
    }
    kit::figures(ui, &figures);
}

/// One quantity in every phase, with the phases other than `record` dashed.
fn chart(
    scale: TemperatureScale,
    quantity: StateQuantity,
    record: &Substance,
    curves: &[RecordCurve],
    at: Kelvin,
) -> Chart {
    let mut chart = Chart::new(quantity.name(), scale.axis(), quantity.axis());
    for curve in curves {
        let other = &curve.record;
        let ink = if other == record { links::ink_of(record) } else { Ink::Spare(other.phase() as u32) };
        let trace = if other == record { Trace::Solid } else { Trace::Dashed };
        let points = curve.states.iter().map(|row| [scale.value(row.temperature), quantity.of(&row.state)]);
        chart.series.push(Series::new(other.phase().name(), ink, points).traced(trace));
    }
    chart.edges = record.shomate().edges().map(|edge| scale.value(edge)).collect();
    chart.cursor = Some(scale.value(at));
    chart
}
