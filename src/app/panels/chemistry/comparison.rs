//! Other substances beside the chosen one, each in its stable phase.

use eframe::egui::Ui;

use super::quantity::StateQuantity;
use crate::app::kit::{self, Chart, Icon, Memo, Series};
use crate::app::preferences::TemperatureScale;
use crate::app::revision::Revision;
use crate::app::view::View;
use crate::app::widgets::{links, picker};
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::Kelvin;
use crate::core::edit::identity::handles::Handle;
use crate::core::lab::substance_curves::{CurveExtent, RecordCurve, SubstanceCurvesRequest, SubstanceCurvesResult};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;
use crate::core::words::name_of;

const CHART_HEIGHT: f32 = 260.0;

#[derive(Default)]
pub(super) struct SubstanceComparison {
    /// One record of each. A substance that is gone stays here, unseen, in case it comes back.
    others: Vec<Handle>,
    quantity: StateQuantity,
    curves: Memo<CurveInputs, Result<SubstanceCurvesResult, Blocked>>,
}

#[derive(PartialEq)]
struct CurveInputs {
    revision: u64,
    request: SubstanceCurvesRequest,
}

impl SubstanceComparison {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'_>,
        good: &Revision,
        record: &Substance,
        at: Kelvin,
    ) -> Result<(), Blocked> {
        kit::card(ui, "Compare with other substances", |ui| {
            ui.horizontal_wrapped(|ui| self.choice_of_substances(ui, view));
            if !self.others.is_empty() {
                let choices: Vec<_> = StateQuantity::ALL.iter().map(|&quantity| (quantity, quantity.name())).collect();
                ui.horizontal(|ui| kit::segmented(ui, &mut self.quantity, &choices));
            }
        });
        let others = self.others.iter().filter_map(|&handle| good.definition(handle));
        let mut keys: Vec<_> = others.map(|other| other.key().to_owned()).collect();
        if keys.is_empty() {
            return Ok(());
        }
        keys.retain(|key| key != record.key());
        keys.push(record.key().to_owned());

        let request = SubstanceCurvesRequest { keys, extent: CurveExtent::WhereStable };
        let inputs = CurveInputs { revision: good.number, request: request.clone() };
        let result = self.curves.get(inputs, || request.answer(&good.snapshot)).as_ref().map_err(Blocked::clone)?;
        let mut chart = chart(&good.snapshot, view.scale, self.quantity, &result.curves);
        chart.cursor = Some(view.scale.value(at));
        chart.show(ui, record.key(), CHART_HEIGHT);
        Ok(())
    }

    fn choice_of_substances(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let button = picker::button(ui, "Compare with", 150.0, "Add a substance");
        if let Some(picked) = picker::definition(&button, view, Kind::Substance, |_| true) {
            let mut others = self.others.iter().filter_map(|&handle| view.definition(handle));
            if !others.any(|other| other.key() == picked.key()) {
                self.others.push(view.handles.of(picked.at));
            }
        }
        self.others.retain(|&handle| {
            let Some(other) = view.definition(handle) else { return true };
            let name = name_of(view.snapshot, Kind::Substance, other.key());
            if kit::link(ui, name).clicked() {
                view.reveal(other.at);
            }
            !kit::icon_button(ui, Icon::CLOSE, &format!("Remove {name}")).clicked()
        });
    }
}

fn chart(snapshot: &Snapshot, scale: TemperatureScale, quantity: StateQuantity, curves: &[RecordCurve]) -> Chart {
    let title = format!("{}, each in its stable phase", quantity.name());
    let mut chart = Chart::new(title, scale.axis(), quantity.axis());
    for RecordCurve { record, states, .. } in curves {
        let points = states.iter().map(|row| [scale.value(row.temperature), quantity.of(&row.state)]);
        chart.series.push(Series::new(name_of(snapshot, Kind::Substance, record.key()), links::ink_of(record), points));
    }
    chart
}
