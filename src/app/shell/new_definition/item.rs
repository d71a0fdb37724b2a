//! What a new item is asked for.

use eframe::egui::Ui;

use super::answers::Answers;
use super::choice::{Choice, Need};
use crate::app::kit;
use crate::app::view::View;
use crate::core::kinds::item::{places_path, stack_size_path};
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;

const STACK_WIDTH: f32 = 110.0;

pub(super) struct ItemQuestions {
    stack_size: u32,
    places: Choice,
}

impl Default for ItemQuestions {
    fn default() -> Self {
        Self { stack_size: 1, places: Choice::new("Placed block", Need::Optional, Kind::Block, |_| true) }
    }
}

impl ItemQuestions {
    pub fn ask(&mut self, ui: &mut Ui, view: &mut View<'_>, answers: &mut Answers) {
        ui.horizontal_top(|ui| {
            kit::captioned(ui, "Stack size", STACK_WIDTH, |ui| {
                kit::number(ui, "New stack size", &mut self.stack_size, 1..=u32::MAX, 0);
            });
            if self.places.has_any_to_offer(view)
                && let Some(block) = self.places.ask(ui, view, "The block that it places, if any", ui.available_width())
            {
                answers.value.put_at(&places_path(), Value::text(block.key()));
            }
        });
        answers.value.put_at(&stack_size_path(), Value::Whole(self.stack_size.into()));
    }
}
