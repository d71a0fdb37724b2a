//! Quantities as Cantera writes them: `-170 kJ/mol`, or a bare number in the units that the file has set.

use serde_json::Value as Yaml;

use crate::core::exchange::data::candidate::{JOULES_PER_CALORIE, parse_number};

const PASCALS_PER_BAR: f64 = 1e5;
const PASCALS_PER_ATMOSPHERE: f64 = 101_325.0;

/// The units of bare numbers. A `units` field sets them for the mapping that it stands in, and all below.
#[derive(Clone, Copy)]
pub(super) struct UnitScope<'a> {
    energy: &'a str,
    quantity: &'a str,
    pressure: &'a str,
}

impl Default for UnitScope<'_> {
    fn default() -> Self {
        Self { energy: "J", quantity: "kmol", pressure: "Pa" }
    }
}

impl<'a> UnitScope<'a> {
    pub fn within(self, mapping: &'a Yaml) -> Self {
        let units = &mapping["units"];
        Self {
            energy: units["energy"].as_str().unwrap_or(self.energy),
            quantity: units["quantity"].as_str().unwrap_or(self.quantity),
            pressure: units["pressure"].as_str().unwrap_or(self.pressure),
        }
    }

    pub fn bars(self, written: &Yaml) -> Option<f64> {
        let (size, unit) = size_and_unit(written)?;
        Some(size * pascals_in(unit.unwrap_or(self.pressure))? / PASCALS_PER_BAR)
    }

    /// An enthalpy in J/mol, or an entropy or a heat capacity in J/(mol·K).
    pub fn joules_per_mole(self, written: &Yaml) -> Option<f64> {
        let (size, unit) = size_and_unit(written)?;
        let Some(unit) = unit else { return Some(size * joules_in(self.energy)? / moles_in(self.quantity)?) };
        let parts: Vec<_> = unit.split('/').map(str::trim).filter(|part| *part != "K").collect();
        let [energy, quantity] = parts[..] else { return None };
        Some(size * joules_in(energy)? / moles_in(quantity)?)
    }
}

pub(super) fn kelvin(written: &Yaml) -> Option<f64> {
    match written {
        Yaml::String(text) => parse_number(text.trim_end_matches([' ', 'K'])),
        _ => written.as_f64(),
    }
}

fn size_and_unit(written: &Yaml) -> Option<(f64, Option<&str>)> {
    let Yaml::String(words) = written else { return Some((written.as_f64()?, None)) };
    match words.trim().split_once(' ') {
        Some((size, unit)) => Some((parse_number(size)?, Some(unit.trim()))),
        None => Some((parse_number(words.trim())?, None)),
    }
}

fn pascals_in(unit: &str) -> Option<f64> {
    match unit {
        "Pa" => Some(1.0),
        "kPa" => Some(1e3),
        "MPa" => Some(1e6),
        "bar" => Some(PASCALS_PER_BAR),
        "atm" => Some(PASCALS_PER_ATMOSPHERE),
        _ => None,
    }
}

fn joules_in(unit: &str) -> Option<f64> {
    match unit {
        "J" => Some(1.0),
        "kJ" => Some(1e3),
        "MJ" => Some(1e6),
        "cal" => Some(JOULES_PER_CALORIE),
        "kcal" => Some(1e3 * JOULES_PER_CALORIE),
        _ => None,
    }
}

fn moles_in(unit: &str) -> Option<f64> {
    match unit {
        "mol" | "gmol" => Some(1.0),
        "kmol" | "kgmol" => Some(1e3),
        _ => None,
    }
}
