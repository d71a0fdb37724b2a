//! The charge and the conditions of one stage.

use std::collections::BTreeSet;

use eframe::egui::Ui;

use super::charge;
use crate::app::kit;
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::app::widgets::temperature;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{Kelvin, TemperatureRange};
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::kinds::scenario::stage::{Solver, Stage, USUALLY_KEPT};
use crate::core::snapshot::Snapshot;
use crate::core::vessel::schedule::{Bar, KelvinPerSecond, Ramp, Schedule, Seconds};

/// In K. It is just inside the data of most records.
pub(super) const COLD: f64 = 300.0;

const SOLVERS: [(Solver, &str); 3] =
    [(Solver::Run, "Timed run"), (Solver::Equilibrium, "Equilibrium"), (Solver::Vat, "Vat")];
const KEPT_PHASES: [(Phase, &str); 3] = [(Phase::Solid, "Solids"), (Phase::Liquid, "Liquids"), (Phase::Gas, "Gases")];

/// The numbers that its solver has no use for are kept, for when the user switches back.
pub(super) struct StageInputs {
    keep: BTreeSet<Phase>,
    pub charge: ChargeSpec,
    solver: Solver,
    furnace_at: Kelvin,
    vat_at: Kelvin,
    bar: f64,
    seconds: f64,
    has_ramp: bool,
    from_kelvin: f64,
    kelvin_per_second: f64,
}

impl Default for StageInputs {
    fn default() -> Self {
        Self {
            keep: USUALLY_KEPT.into(),
            charge: ChargeSpec::default(),
            solver: Solver::Run,
            furnace_at: Kelvin::new(1400.0).unwrap_or(Kelvin::STANDARD),
            vat_at: Kelvin::STANDARD,
            bar: 1.0,
            seconds: 14_400.0,
            has_ramp: true,
            from_kelvin: COLD,
            kelvin_per_second: 0.25,
        }
    }
}

impl StageInputs {
    pub fn of(stage: &Stage) -> Self {
        let mut inputs = Self::default();
        inputs.set(stage.clone());
        inputs
    }

    /// A stage to follow this one, in the same kind of vessel and at the same heat.
    pub fn sequel(&self) -> Self {
        Self { charge: ChargeSpec::default(), keep: USUALLY_KEPT.into(), has_ramp: false, ..*self }
    }

    pub fn set(&mut self, Stage { keep, charge, schedule, solver }: Stage) {
        self.keep = keep;
        self.charge = charge;
        self.solver = solver;
        *self.temperature_mut() = schedule.at;
        self.bar = schedule.pressure.get();
        if solver != Solver::Run {
            return;
        }
        self.seconds = schedule.seconds.get();
        self.has_ramp = schedule.ramp.is_some();
        if let Some(ramp) = schedule.ramp {
            self.from_kelvin = ramp.from.get();
            self.kelvin_per_second = ramp.rate.get();
        }
    }

    /// The inputs keep every number within its range, so there always is one.
    pub fn stage(&self) -> Option<Stage> {
        let is_timed = self.solver == Solver::Run;
        let schedule = Schedule {
            at: if self.solver == Solver::Vat { self.vat_at } else { self.furnace_at },
            ramp: if is_timed { self.ramp() } else { None },
            seconds: Seconds::new(if is_timed { self.seconds } else { 0.0 }).ok()?,
            pressure: Bar::new(self.bar).ok()?,
        };
        Some(Stage { keep: self.keep.clone(), charge: self.charge.clone(), schedule, solver: self.solver })
    }

    fn ramp(&self) -> Option<Ramp> {
        if !self.has_ramp {
            return None;
        }
        let from = Kelvin::new(self.from_kelvin).ok()?;
        let rate = KelvinPerSecond::new(self.kelvin_per_second).ok()?;
        Some(Ramp { from, rate })
    }

    pub fn temperature_mut(&mut self) -> &mut Kelvin {
        if self.solver == Solver::Vat { &mut self.vat_at } else { &mut self.furnace_at }
    }

    pub fn starts_cold(&self) -> bool {
        self.has_ramp && self.from_kelvin <= COLD
    }

    pub fn start_cold(&mut self) {
        self.has_ramp = true;
        self.from_kelvin = COLD;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, is_first: bool) {
        // It changes last, so that a half-typed number goes to the kind of vessel that it was meant for.
        let mut solver = self.solver;
        kit::tabs(ui, &mut solver, &SOLVERS);
        let span = TemperatureRange::of(self.solver, sound_snapshot(view));
        temperature::narrow_control(ui, view, self.temperature_mut(), span);
        self.conditions(ui);
        if !is_first {
            self.kept_phases(ui);
        }
        charge::show(ui, view, &mut self.charge, self.solver);
        self.solver = solver;
        if solver != Solver::Vat && self.keep.remove(&Phase::Aqueous) {
            self.keep.insert(Phase::Liquid);
        }
    }

    fn kept_phases(&mut self, ui: &mut Ui) {
        kit::section(ui, "Keeps from the stage before");
        // A liquor's solutes go with its water, so a file that names them means the liquids.
        let is_named_by =
            |phase: Phase, choice: Phase| phase == choice || (phase, choice) == (Phase::Aqueous, Phase::Liquid);
        ui.horizontal(|ui| {
            for (choice, name) in KEPT_PHASES {
                let mut is_kept = self.keep.iter().any(|&phase| is_named_by(phase, choice));
                let is_the_only_one = self.keep.iter().all(|&phase| is_named_by(phase, choice));
                let checkbox = ui.add_enabled_ui(!is_the_only_one, |ui| kit::checkbox(ui, &mut is_kept, name)).inner;
                if checkbox.on_disabled_hover_text("A stage must keep something.").changed() {
                    self.keep.retain(|&phase| !is_named_by(phase, choice));
                    if is_kept {
                        self.keep.insert(choice);
                    }
                }
            }
        });
    }

    fn conditions(&mut self, ui: &mut Ui) {
        let is_timed = self.solver == Solver::Run;
        ui.horizontal_top(|ui| {
            kit::captioned_number(ui, "Pressure (bar)", &mut self.bar, 1e-6..=1e4, 2);
            if is_timed {
                kit::captioned_number_in(ui, "Run time (s)", &mut self.seconds, 0.0..=1e12, 0, &units_for("s"));
            }
        });
        if !is_timed {
            return;
        }
        kit::checkbox(ui, &mut self.has_ramp, "Heat up gradually");
        if self.has_ramp {
            ui.horizontal_top(|ui| {
                kit::captioned_number_in(ui, "From (K)", &mut self.from_kelvin, 1.0..=1e4, 0, &units_for("K"));
                kit::captioned_number(ui, "Rising by (K/s)", &mut self.kelvin_per_second, 1e-6..=1e6, 2);
            });
        }
    }
}

/// What has no errors, so that a fault elsewhere leaves the sidebar as it is.
pub(super) fn sound_snapshot<'a>(view: &View<'a>) -> &'a Snapshot {
    view.last_good.sound_parts.current().map_or(view.snapshot, |sound| &sound.snapshot)
}
