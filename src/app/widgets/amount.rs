//! The input for an amount of a substance.

use eframe::egui::Ui;

use crate::app::kit;
use crate::app::typed_values::units_for_moles;
use crate::core::lab::amounts::kilograms_of_moles;

const MOST_MOLES: f64 = 1e12;

/// Moles, with their kilograms beside them. A mass can be typed too, if the molar mass is known.
pub(in crate::app) fn moles(ui: &mut Ui, label: &str, moles: &mut f64, molar_mass: Option<f64>) {
    moles_input(ui, label, moles, 0.0, molar_mass);
    match molar_mass.and_then(|molar_mass| kilograms_of_moles(*moles, molar_mass)) {
        Some(kilograms) => kit::weak(ui, format!("mol = {} kg", kit::amount(kilograms, 2))),
        None => kit::weak(ui, "mol"),
    };
}

/// The input of [`moles`] alone.
pub(in crate::app) fn moles_input(ui: &mut Ui, label: &str, moles: &mut f64, least: f64, molar_mass: Option<f64>) {
    let input = kit::number_in(ui, label, moles, least..=MOST_MOLES, 1, &units_for_moles(molar_mass));
    input.on_hover_text("The amount in moles. You can type arithmetic, or a mass, such as 25 kg.");
}
