//! The dialog that adds or renames a kind of tool.

use std::sync::Arc;

use eframe::egui::Ui;

use super::outlook::Outlook;
use crate::app::kit::{self, DialogAnswer, DialogState};
use crate::app::view::View;
use crate::core::edit::intent::Intent;
use crate::core::edit::own::proposal::Proposal;
use crate::core::edit::own::tool_kinds::ToolKindChange;
use crate::core::kinds::own::rules::word_from;

const WIDTH: f32 = 420.0;

pub(in crate::app) struct ToolKindDialog {
    /// `None` for a new one.
    old: Option<Arc<str>>,
    typed: String,
    outlook: Outlook,
}

impl ToolKindDialog {
    pub fn new(old: Option<Arc<str>>) -> Self {
        Self { typed: old.as_deref().unwrap_or_default().to_owned(), old, outlook: Outlook::default() }
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        let (heading, verb) =
            if self.old.is_some() { ("Rename a kind of tool", "Rename") } else { ("New kind of tool", "Declare") };
        kit::ask_with_tabs(ui, heading, WIDTH, |ui| {
            let input = kit::input(ui, "Name of the tool", ui.available_width(), &mut self.typed);
            kit::focus_first(&input);
            let proposal = self.proposal();
            let is_unnamed = self.typed.trim().is_empty();
            let obstacle =
                if is_unnamed { Some("Give it a name.".to_owned()) } else { self.outlook.show(ui, view, &proposal) };
            let answer = kit::confirm(ui, verb, obstacle.as_deref(), &[input]);
            if answer == Some(DialogAnswer::Confirmed) {
                view.edit(Intent::Redeclare(proposal));
            }
            DialogState::after(answer)
        })
    }

    fn proposal(&self) -> Proposal {
        let new = word_from(&self.typed).into();
        Proposal::ToolKind(match self.old.clone() {
            Some(old) => ToolKindChange::Rename { old, new },
            None => ToolKindChange::Add(new),
        })
    }
}
