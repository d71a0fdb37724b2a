//! A table of a record's states at round temperatures.

use eframe::egui::Ui;

use super::quantity::StateQuantity;
use crate::app::kit;
use crate::app::view::View;
use crate::core::chemistry::substance::Substance;
use crate::core::lab::substance_curves::StateTableRequest;
use crate::core::lab::substance_states::SubstanceStateRow;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::LookupError;

pub(super) fn show(ui: &mut Ui, view: &View<'_>, snapshot: &Snapshot, record: &Substance) -> Result<(), LookupError> {
    let scale = view.scale;
    let states = StateTableRequest { key: record.key().to_owned(), phase: record.phase() }.answer(snapshot)?.states;
    let mut columns = vec![kit::number_column(scale.axis(), 1.0)];
    for quantity in StateQuantity::ALL {
        columns.push(kit::number_column(quantity.heading(), 1.0).explained(quantity.help()));
    }
    kit::card(ui, "Table of states", |ui| {
        kit::table(ui, &columns, states.len(), |row| {
            let SubstanceStateRow { temperature, state } = states[row.index];
            row.text(kit::fixed(scale.value(temperature), 2));
            for quantity in StateQuantity::ALL {
                row.text(kit::fixed(quantity.of(&state), 3));
            }
        });
    });
    Ok(())
}
