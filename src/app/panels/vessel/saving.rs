//! Keeping a result as a scenario.

use eframe::egui::Ui;

use super::solving::Solved;
use crate::app::command::Command;
use crate::app::kit;
use crate::app::refusal;
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::app::widgets::picker;
use crate::core::chemistry::substance::Substance;
use crate::core::edit::append::default_file;
use crate::core::edit::identity::handles::Handle;
use crate::core::edit::intent::Intent;
use crate::core::edit::keys::check_new_key;
use crate::core::kinds::scenario::typed::{Expectation, Process, Scenario};
use crate::core::lab::process::study::Study;
use crate::core::schema::identity::key_from;
use crate::core::schema::kind::Kind;
use crate::core::vessel::notable::safe_expectation;

#[derive(Default)]
pub(super) struct SaveAsScenario {
    name: String,
    /// Each of these two follows the result until the user sets it.
    product: Option<String>,
    kilograms: Option<f64>,
    /// The key of the scenario that has just been asked for.
    awaited: Option<String>,
}

/// What the new scenario must give.
struct LeastYield {
    /// The key of a substance, or empty while there is none.
    product: String,
    kilograms: f64,
}

impl SaveAsScenario {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, solved: &Solved, study: &Study, is_outdated: bool) {
        let mut least = self.least_yield(study);
        kit::card(ui, "Keep it as a new scenario, to be tested after every change", |ui| {
            ui.horizontal_wrapped(|ui| self.yield_controls(ui, view, &mut least));
            let obstacle =
                if is_outdated { Some("Its result is not in yet.".to_owned()) } else { self.obstacle(view, &least) };
            let is_confirmed = ui.horizontal(|ui| self.name_controls(ui, obstacle.as_deref())).inner;
            if is_confirmed {
                self.create(view, solved.request.process.clone(), least);
            }
        });
    }

    /// The scenario that was added in the frame before, once.
    pub fn take_saved(&mut self, view: &View<'_>) -> Option<Handle> {
        let saved = view.snapshot.definitions(Kind::Scenario).find(&self.awaited.take()?, None)?;
        Some(view.handles.of(saved.at))
    }

    fn least_yield(&self, study: &Study) -> LeastYield {
        let products = study.result.last.amounts();
        let main = study.main_product();
        let product = self.product.as_deref().or(main.as_ref().map(Substance::key)).unwrap_or_default();
        let kilograms = self.kilograms.unwrap_or_else(|| safe_expectation(products, product));
        LeastYield { product: product.to_owned(), kilograms }
    }

    fn yield_controls(&mut self, ui: &mut Ui, view: &mut View<'_>, least: &mut LeastYield) {
        ui.label("It must give at least");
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
    fn name_controls(&mut self, ui: &mut Ui, obstacle: Option<&str>) -> bool {
        let name_input = kit::input(ui, "Scenario name", 260.0, &mut self.name);
        let is_entered = kit::submitted(&name_input);
        let button = kit::primary_button_unless(ui, "Add the scenario", obstacle);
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

    fn create(&mut self, view: &mut View<'_>, process: Process, least: LeastYield) {
        let expectation =
            Expectation { substance: least.product, phase: None, at_least_kg: Some(least.kilograms), at_most_kg: None };
        let scenario = Scenario { process, expectations: vec![expectation] };
        let key = key_from(&self.name);
        let value = scenario.to_value(&key, self.name.trim());
        let file = default_file(view.snapshot, Kind::Scenario);
        view.send(Command::EditAndStay(Intent::Create { kind: Kind::Scenario, file, value }));
        *self = Self { awaited: Some(key), ..Self::default() };
    }
}
