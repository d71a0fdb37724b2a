//! What a new recipe is asked for. Its form takes any further rows.

use eframe::egui::Ui;

use super::answers::Answers;
use super::choice::{Choice, Need, offer_first};
use crate::app::kit::{self, Tone};
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::core::kinds::recipe::{product_path, set_ingredient, set_portion};
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;

const AMOUNT_WIDTH: f32 = 110.0;
const LEAST_KILOGRAMS: f64 = 1e-6;

pub(super) struct RecipeQuestions {
    product: Choice,
    item: Choice,
    count: u32,
    substance: Choice,
    kilograms: f64,
}

impl Default for RecipeQuestions {
    fn default() -> Self {
        Self {
            product: Choice::new("Item to make", Need::Required, Kind::Item, |_| true),
            item: Choice::new("Item to use up", Need::Optional, Kind::Item, |_| true),
            count: 1,
            substance: Choice::new("Matter to use up", Need::Optional, Kind::Substance, |_| true).of_any_phase(),
            kilograms: 1.0,
        }
    }
}

impl RecipeQuestions {
    pub fn ask(&mut self, ui: &mut Ui, view: &mut View<'_>, answers: &mut Answers) {
        if !self.product.has_any_to_offer(view) {
            answers.missing = Some("Add an item first");
            return offer_first(ui, view, Kind::Item, "A recipe makes an item, and this game has none yet.");
        }
        let product =
            ui.horizontal_top(|ui| self.product.ask(ui, view, "The item that it makes", ui.available_width()));
        match product.inner {
            Some(product) => answers.value.put_at(&product_path(), Value::text(product.key())),
            None => answers.missing = Some("Choose the item that it makes"),
        }
        let picker_width = ui.available_width() - AMOUNT_WIDTH - ui.spacing().item_spacing.x;
        ui.horizontal_top(|ui| {
            let item = self.item.ask(ui, view, "An item that it uses up, if any", picker_width);
            kit::captioned(ui, "Count", AMOUNT_WIDTH, |ui| {
                kit::number(ui, "Count to use up", &mut self.count, 1..=u32::MAX, 0);
            });
            if let Some(item) = item {
                set_ingredient(&mut answers.value, item.key(), self.count);
            }
        });
        ui.horizontal_top(|ui| {
            let substance = self.substance.ask(ui, view, "Matter that it uses up, if any", picker_width);
            kit::captioned(ui, "Mass (kg)", AMOUNT_WIDTH, |ui| {
                let range = LEAST_KILOGRAMS..=f64::MAX;
                kit::number_in(ui, "Mass to use up", &mut self.kilograms, range, 2, &units_for("kg"));
            });
            if let Some(substance) = substance {
                set_portion(&mut answers.value, substance.key(), self.kilograms);
            }
        });
        if !view.snapshot.settings.asks_for_progression {
            kit::remark(ui, Tone::Note, "The first recipe turns on progression, which checks what a player can reach.");
        }
    }
}
