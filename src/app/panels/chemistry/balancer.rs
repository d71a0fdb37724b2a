//! From a typed equation to a new reaction.

use eframe::egui::{RichText, Ui};

use crate::app::view::View;
use crate::app::widgets::equation::EquationInput;
use crate::app::{kit, refusal};
use crate::core::edit::append::default_file;
use crate::core::edit::intent::Intent;
use crate::core::edit::keys::check_new_key;
use crate::core::edit::templates::new_definition;
use crate::core::kinds::reaction::terms_path;
use crate::core::schema::identity::key_from;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

const EQUATION_SIZE: f32 = 19.0;
const NAME_WIDTH: f32 = 260.0;

#[derive(Default)]
pub(super) struct Balancer {
    equation: EquationInput,
    /// For the reaction that the equation may become.
    name: String,
}

impl Balancer {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        kit::title(ui, "Balance an equation");
        let response = kit::card(ui, "", |ui| self.equation.show(ui, view, "Equation to balance"));
        let Some(balanced) = response.balanced else { return };
        kit::card(ui, "", |ui| {
            ui.label(RichText::new(&balanced.typeset).size(EQUATION_SIZE));
            ui.horizontal(|ui| self.name_and_button(ui, view, balanced.terms));
        });
    }

    fn name_and_button(&mut self, ui: &mut Ui, view: &mut View<'_>, terms: Option<Value>) {
        let input = kit::input(ui, "Reaction name", NAME_WIDTH, &mut self.name);
        let key = key_from(&self.name);
        let obstacle = match terms {
            Some(_) => self.obstacle_in_name(view.snapshot, &key),
            None => Some("Every formula needs a substance of the game.".to_owned()),
        };
        let is_entered = kit::submitted(&input) && obstacle.is_none();
        let is_clicked = kit::primary_button_unless(ui, "Make the reaction", obstacle.as_deref()).clicked();
        if (is_clicked || is_entered)
            && let Some(terms) = terms
        {
            let mut reaction = new_definition(view.snapshot.schema(Kind::Reaction), &key, self.name.trim());
            reaction.put_at(&terms_path(), terms);
            let file = default_file(view.snapshot, Kind::Reaction);
            view.edit(Intent::Create { kind: Kind::Reaction, file, value: reaction });
        }
    }

    fn obstacle_in_name(&self, snapshot: &Snapshot, key: &str) -> Option<String> {
        if self.name.trim().is_empty() {
            return Some("Give the reaction a name first.".to_owned());
        }
        let error = check_new_key(snapshot, Kind::Reaction, key).err()?;
        Some(refusal::of_edit(snapshot, &error))
    }
}
