//! The dialog that removes an own field or a kind of tool, and its values.

use std::sync::Arc;

use eframe::egui::Ui;

use super::outlook::Outlook;
use crate::app::kit::{self, DialogAnswer, DialogState};
use crate::app::view::View;
use crate::core::edit::intent::Intent;
use crate::core::edit::own::proposal::Proposal;
use crate::core::edit::own::redeclare::FieldChange;
use crate::core::edit::own::tool_kinds::ToolKindChange;
use crate::core::kinds::own::field::OwnField;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::in_words;

const WIDTH: f32 = 600.0;

pub(in crate::app) struct RemovalDialog {
    question: String,
    proposal: Proposal,
    outlook: Outlook,
}

impl RemovalDialog {
    pub fn of_field(kind: Kind, own: &OwnField) -> Self {
        Self {
            question: format!("Remove {} from all {}?", in_words(&own.name), kind.plural()),
            proposal: Proposal::Field(Box::new(FieldChange { kind, old: Some(own.clone()), new: None })),
            outlook: Outlook::default(),
        }
    }

    pub fn of_tool_kind(name: Arc<str>) -> Self {
        Self {
            question: format!("Remove {} from the kinds of tool?", in_words(&name)),
            proposal: Proposal::ToolKind(ToolKindChange::Remove(name)),
            outlook: Outlook::default(),
        }
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        kit::ask(ui, &self.question, WIDTH, |ui| {
            let obstacle = self.outlook.show(ui, view, &self.proposal);
            let answer = kit::confirm(ui, "Remove it", obstacle.as_deref(), &[]);
            if answer == Some(DialogAnswer::Confirmed) {
                view.edit(Intent::Redeclare(self.proposal.clone()));
            }
            DialogState::after(answer)
        })
    }
}
