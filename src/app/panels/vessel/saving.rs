//! Keeping a result as a scenario.

use eframe::egui::Ui;

use crate::app::kit;
use crate::app::refusal;
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::app::widgets::picker;
use crate::core::edit::append::default_file;
use crate::core::edit::intent::Intent;
use crate::core::edit::keys::check_new_key;
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::kinds::scenario::typed::{Expectation, Process, Scenario};
use crate::core::lab::vessel::run::RunRequest;
use crate::core::lab::vessel::side_by_side::SideBySide;
use crate::core::schema::identity::key_from;
use crate::core::schema::kind::Kind;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::notable::{main_product, safe_expectation};

pub(super) struct SaveAsScenario {
    name: String,
    solver: Solver,
    /// Each of these two follows the result until the user sets it.
    product: Option<String>,
    kilograms: Option<f64>,
}

impl Default for SaveAsScenario {
    fn default() -> Self {
        Self { name: String::new(), solver: Solver::Run, product: None, kilograms: None }
    }
}

/// What the new scenario must give.
struct LeastYield {
    /// The key of a substance, or empty while there is none.
    product: String,
    kilograms: f64,
}

impl SaveAsScenario {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, request: &RunRequest, sides: SideBySide<'_>) {
        let products = sides.products(self.solver).unwrap_or_default();
        let mut least = self.least_yield(products);
        kit::card(ui, "Keep it as a scenario, to be tested after every change", |ui| {
            ui.horizontal_wrapped(|ui| self.yield_controls(ui, view, &mut least));
            let is_confirmed = ui.horizontal(|ui| self.name_controls(ui, view, &least)).inner;
            if is_confirmed {
                self.create(view, request, least);
            }
        });
    }

    fn least_yield(&self, products: &[Amount]) -> LeastYield {
        let product = match &self.product {
            Some(chosen) => chosen.as_str(),
            None => main_product(products).map_or("", |record| record.key()),
        };
        let kilograms = self.kilograms.unwrap_or_else(|| safe_expectation(products, product));
        LeastYield { product: product.to_owned(), kilograms }
    }

    fn yield_controls(&mut self, ui: &mut Ui, view: &mut View<'_>, least: &mut LeastYield) {
        kit::segmented(ui, &mut self.solver, &[(Solver::Run, "The run"), (Solver::Equilibrium, "Equilibrium")]);
        ui.label("must give at least");
        if kit::number_in(ui, "Least kilograms", &mut least.kilograms, 0.0..=1e12, 1, &units_for("kg")).changed() {
            self.kilograms = Some(least.kilograms);
        }
        ui.label("kg of");
        let product_before = least.product.clone();
        picker::key(ui, view, "Expected substance", 150.0, Kind::Substance, &mut least.product);
        if least.product != product_before {
            self.product = Some(least.product.clone());
            self.kilograms = None;
        }
    }

    /// It says whether the scenario is to be added.
    fn name_controls(&mut self, ui: &mut Ui, view: &View<'_>, least: &LeastYield) -> bool {
        let name_input = kit::input(ui, "Scenario name", 260.0, &mut self.name);
        let is_entered = kit::submitted(&name_input);
        let obstacle = self.obstacle(view, least);
        let button = kit::primary_button_unless(ui, "Add the scenario", obstacle.as_deref());
        button.clicked() || (is_entered && obstacle.is_none())
    }

    /// Why the scenario cannot be added yet.
    fn obstacle(&self, view: &View<'_>, least: &LeastYield) -> Option<String> {
        if self.name.trim().is_empty() || least.product.is_empty() {
            return Some("Give it a name and a substance first.".to_owned());
        }
        let error = check_new_key(view.snapshot, Kind::Scenario, &key_from(&self.name)).err()?;
        Some(refusal::of_edit(view.snapshot, &error))
    }

    fn create(&mut self, view: &mut View<'_>, request: &RunRequest, least: LeastYield) {
        let expectation =
            Expectation { substance: least.product, phase: None, at_least_kg: Some(least.kilograms), at_most_kg: None };
        let stage = Stage::new(request.charge.clone(), request.schedule, self.solver);
        let scenario = Scenario { process: Process::of_one_stage(stage), expectations: vec![expectation] };
        let value = scenario.to_value(&key_from(&self.name), self.name.trim());
        let file = default_file(view.snapshot, Kind::Scenario);
        view.edit(Intent::Create { kind: Kind::Scenario, file, value });
        *self = Self::default();
    }
}
