//! A table of a record's states at round temperatures.

use eframe::egui::Ui;

use super::quantity::StateQuantity;
use crate::app::kit;
use crate::app::preferences::TemperatureScale;
use crate::core::lab::substance_states::SubstanceStateRow;

pub(super) fn show(ui: &mut Ui, scale: TemperatureScale, states: &[SubstanceStateRow]) {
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
}
