//! What a new reaction is asked for: an equation, which is balanced for the designer.

use eframe::egui::Ui;

use super::answers::Answers;
use crate::app::view::View;
use crate::app::widgets::equation::EquationInput;
use crate::core::kinds::reaction::terms_path;

#[derive(Default)]
pub(super) struct ReactionQuestions {
    equation: EquationInput,
}

impl ReactionQuestions {
    pub fn ask(&mut self, ui: &mut Ui, view: &mut View<'_>, answers: &mut Answers) {
        let response = self.equation.show(ui, view, "New equation");
        answers.inputs.push(response.input);
        let Some(balanced) = response.balanced else {
            answers.missing = Some("Type an equation that can be balanced.");
            return;
        };
        let Some(terms) = balanced.terms else {
            answers.missing = Some("Each formula needs a substance in the game. Add those that are missing.");
            return;
        };
        answers.value.put_at(&terms_path(), terms);
    }
}
