//! What a new block is asked for: whether it is an ore, and if so of what.

use eframe::egui::Ui;

use super::answers::Answers;
use super::choice::{Need, Portion, offer_another_substance, offer_first};
use crate::app::kit;
use crate::app::view::View;
use crate::core::kinds::block::add_component;
use crate::core::kinds::rows::RecordName;
use crate::core::matter::composition::Role;
use crate::core::schema::kind::Kind;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Plain,
    Ore,
}

pub(super) struct BlockQuestions {
    sort: Sort,
    ore: Portion,
    gangue: Portion,
}

impl Default for BlockQuestions {
    fn default() -> Self {
        Self {
            sort: Sort::Plain,
            ore: Portion::new("Ore mineral", Need::Required),
            gangue: Portion::new("Waste rock", Need::Required),
        }
    }
}

impl BlockQuestions {
    pub fn ask(&mut self, ui: &mut Ui, view: &mut View<'_>, answers: &mut Answers) {
        kit::tabs(ui, &mut self.sort, &[(Sort::Plain, "A plain block"), (Sort::Ore, "An ore")]);
        match self.sort {
            Sort::Plain => {
                kit::weak(ui, "A block to build with. Its page can give it images and a composition.");
            }
            Sort::Ore => self.ask_of_ore(ui, view, answers),
        }
    }

    fn ask_of_ore(&mut self, ui: &mut Ui, view: &mut View<'_>, answers: &mut Answers) {
        let reason = match view.snapshot.count(Kind::Substance) {
            0 => Some("An ore is made of two substances, a mineral and its waste rock. The game has none yet."),
            1 => Some("An ore is made of two substances, a mineral and its waste rock. The game has only one."),
            _ => None,
        };
        if let Some(reason) = reason {
            answers.missing = Some("Add the substances first.");
            return offer_first(ui, view, Kind::Substance, reason);
        }
        let ore = self.ore.ask(ui, view, "Ore mineral, which the player is after", "Moles at grade 1");
        let gangue = self.gangue.ask(ui, view, "Waste rock around it (gangue)", "Moles at grade 0");
        offer_another_substance(ui, view);
        let (Some(ore), Some(gangue)) = (ore, gangue) else {
            answers.missing = Some("Choose the ore mineral and the waste rock.");
            return;
        };
        for (record, moles, role) in
            [(ore, self.ore.moles, Role::PrimaryOre), (gangue, self.gangue.moles, Role::Gangue)]
        {
            let name = RecordName { key: record.identity.key.clone(), phase: record.identity.phase };
            add_component(&mut answers.value, &name, moles, role);
        }
    }
}
