//! How the values of a swept input are named, shown and typed.

use eframe::egui::Ui;

use crate::app::kit;
use crate::app::panels::vessel::wording::kilograms;
use crate::app::typed_values::{units_for, units_for_moles};
use crate::app::view::View;
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::amounts::{kilograms_of_moles, molar_mass};
use crate::core::lab::process::input::Input;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{counted, rounded, significant};
use crate::core::words::name_of;

/// The significant digits of a value in a sentence, and of one that is clicked in a chart.
const SHOWN_DIGITS: usize = 6;
const CLICKED_DIGITS: usize = 3;
const MOST_TYPED: f64 = 1e12;
/// A temperature or a pressure must be above zero.
const LEAST_ABOVE_ZERO: f64 = 1e-6;

pub(super) struct InputAxis {
    input: Input,
    pub name: String,
    pub unit: &'static str,
    /// What is added to a value to show it, for degrees Celsius.
    offset: f64,
    molar_mass: Option<f64>,
}

impl InputAxis {
    pub fn new(view: &View<'_>, input: &Input) -> Self {
        let plain = |name: &str, unit| Self {
            input: input.clone(),
            name: name.to_owned(),
            unit,
            offset: 0.0,
            molar_mass: None,
        };
        match input {
            Input::Temperature => {
                let offset = view.scale.value(Kelvin::STANDARD) - Kelvin::STANDARD.get();
                Self { offset, ..plain("Temperature", view.scale.unit()) }
            }
            Input::Amount { key, phase } => {
                let molar_mass = molar_mass(view.snapshot, key, *phase);
                Self { molar_mass, ..plain(name_of(view.snapshot, Kind::Substance, key), "mol") }
            }
            Input::Grade { key } => plain(&format!("Grade of {}", name_of(view.snapshot, Kind::Block, key)), ""),
            Input::Count { key } => plain(name_of(view.snapshot, Kind::Block, key), "blocks"),
            Input::RunTime => plain("Run time", "s"),
            Input::Pressure => plain("Pressure", "bar"),
        }
    }

    pub fn heading(&self) -> String {
        if self.unit.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.unit) }
    }

    pub fn shown(&self, value: f64) -> f64 {
        value + self.offset
    }

    /// A round value near this place in a chart.
    pub fn value_near(&self, shown: f64) -> f64 {
        significant(shown, CLICKED_DIGITS) - self.offset
    }

    /// `1156 K`, `312 mol (3.75 kg) of Graphite`.
    pub fn phrase(&self, value: f64) -> String {
        let number = rounded(self.shown(value), SHOWN_DIGITS);
        match self.input {
            Input::Amount { .. } => {
                let mass = self.molar_mass.and_then(|molar_mass| kilograms_of_moles(value, molar_mass));
                let mass = mass.map(|mass| format!(" ({})", kilograms(mass))).unwrap_or_default();
                format!("{number} mol{mass} of {}", self.name)
            }
            Input::Grade { .. } => format!("grade {number}"),
            Input::Count { .. } => format!("{} of {}", counted(value as usize, "block"), self.name),
            Input::Temperature | Input::RunTime | Input::Pressure => format!("{number} {}", self.unit),
        }
    }

    pub fn number(&self, ui: &mut Ui, label: &str, value: &mut f64) {
        let allowed = match self.input {
            Input::Grade { .. } => 0.0..=1.0,
            Input::Count { .. } => 1.0..=f64::from(u32::MAX),
            Input::Temperature | Input::Pressure => self.shown(LEAST_ABOVE_ZERO)..=MOST_TYPED,
            Input::Amount { .. } | Input::RunTime => 0.0..=MOST_TYPED,
        };
        let is_amount = matches!(self.input, Input::Amount { .. });
        let units = if is_amount { units_for_moles(self.molar_mass) } else { units_for(self.unit) };
        let mut shown = self.shown(*value);
        if kit::number_in(ui, label, &mut shown, allowed, 2, &units).changed() {
            *value = shown - self.offset;
        }
    }
}
