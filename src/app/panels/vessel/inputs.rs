//! The charge and the conditions.

use eframe::egui::Ui;

use super::charge;
use crate::app::kit;
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::app::widgets::{picker, temperature};
use crate::core::chemistry::units::{Kelvin, TemperatureRange};
use crate::core::index::definition::Definition;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::kinds::scenario::stage::Stage;
use crate::core::kinds::scenario::typed::Scenario;
use crate::core::lab::vessel::run::RunRequest;
use crate::core::schema::kind::Kind;
use crate::core::vessel::schedule::{Bar, KelvinPerSecond, Ramp, Schedule, Seconds};

/// In K. It is just inside the data of most records.
pub(super) const COLD: f64 = 300.0;

pub(super) struct VesselInputs {
    pub charge: ChargeSpec,
    pub at: Kelvin,
    bar: f64,
    seconds: f64,
    /// The ramp's numbers are kept while it is switched off.
    has_ramp: bool,
    from_kelvin: f64,
    kelvin_per_second: f64,
}

impl Default for VesselInputs {
    fn default() -> Self {
        Self {
            charge: ChargeSpec::default(),
            at: Kelvin::new(1400.0).unwrap_or(Kelvin::STANDARD),
            bar: 1.0,
            seconds: 14_400.0,
            has_ramp: true,
            from_kelvin: COLD,
            kelvin_per_second: 0.25,
        }
    }
}

impl VesselInputs {
    /// A scenario that cannot be read changes nothing. Its errors are under Issues.
    pub fn load(&mut self, scenario: Definition<'_>) {
        let Ok(scenario) = Scenario::read(&scenario.value()) else { return };
        let Stage { charge, schedule, .. } = scenario.process.first;
        self.charge = charge;
        self.at = schedule.at;
        self.bar = schedule.pressure.get();
        // A scenario of an equilibrium has no time, and the run beside it keeps the time that it had.
        if schedule.seconds.get() > 0.0 {
            self.seconds = schedule.seconds.get();
        }
        self.has_ramp = schedule.ramp.is_some();
        if let Some(ramp) = schedule.ramp {
            self.from_kelvin = ramp.from.get();
            self.kelvin_per_second = ramp.rate.get();
        }
    }

    pub fn starts_cold(&self) -> bool {
        self.has_ramp && self.from_kelvin <= COLD
    }

    pub fn start_cold(&mut self) {
        self.has_ramp = true;
        self.from_kelvin = COLD;
    }

    /// `None` while the vessel is empty.
    pub fn request(&self) -> Option<RunRequest> {
        if self.charge == ChargeSpec::default() {
            return None;
        }
        let seconds = Seconds::new(self.seconds).ok()?;
        let pressure = Bar::new(self.bar).ok()?;
        let schedule = Schedule { at: self.at, ramp: self.ramp(), seconds, pressure };
        Some(RunRequest { charge: self.charge.clone(), kept: Vec::new(), schedule })
    }

    fn ramp(&self) -> Option<Ramp> {
        if !self.has_ramp {
            return None;
        }
        let from = Kelvin::new(self.from_kelvin).ok()?;
        let rate = KelvinPerSecond::new(self.kelvin_per_second).ok()?;
        Some(Ramp { from, rate })
    }

    pub fn temperature_control(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        temperature::control(ui, view, &mut self.at, TemperatureRange::FURNACE);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let button = picker::button(ui, "Load a scenario", ui.available_width(), "Load a scenario");
        if let Some(scenario) = picker::definition(&button, view, Kind::Scenario, |_| true) {
            self.load(scenario);
        }
        charge::show(ui, view, &mut self.charge);
        self.conditions(ui);
    }

    fn conditions(&mut self, ui: &mut Ui) {
        kit::section(ui, "Conditions");
        ui.horizontal_top(|ui| {
            kit::captioned_number(ui, "Pressure (bar)", &mut self.bar, 1e-6..=1e4, 2);
            kit::captioned_number_in(ui, "Run time (s)", &mut self.seconds, 0.0..=1e12, 0, &units_for("s"));
        });
        kit::checkbox(ui, &mut self.has_ramp, "Heat up gradually");
        if self.has_ramp {
            ui.horizontal_top(|ui| {
                kit::captioned_number_in(ui, "From (K)", &mut self.from_kelvin, 1.0..=1e4, 0, &units_for("K"));
                kit::captioned_number(ui, "Rising by (K/s)", &mut self.kelvin_per_second, 1e-6..=1e6, 2);
            });
        }
    }
}
