//! A definition's own text, to read or to mend.

use eframe::egui::{Id, Ui};

use crate::app::kit::{self, Tone};
use crate::app::view::View;
use crate::core::catalog::entry::Identity;
use crate::core::catalog::kind::Kind;
use crate::core::catalog::shelf::Definition;
use crate::core::edit::intent::Intent;
use crate::core::text::document::{Document, Encoding};
use crate::core::text::parser::parse_value;
use crate::core::text::phrase::capitalised;

/// Typing stays here until the focus leaves, since half-typed text could run into the next definition.
struct Draft {
    kind: Kind,
    identity: Identity,
    original: String,
    text: String,
}

#[derive(Default)]
pub(super) struct SourceView {
    draft: Option<Draft>,
}

fn editor_id() -> Id {
    Id::unique("source view")
}

impl SourceView {
    /// Applies the draft once the focus has left it, whatever is on show by then.
    pub fn settle(&mut self, ui: &Ui, view: &mut View<'_>) {
        let Some(draft) = self.draft.take_if(|_| !ui.memory(|memory| memory.has_focus(editor_id()))) else { return };
        let shelf = view.snapshot.shelf(draft.kind);
        let is_as_it_was = |found: &Definition<'_>| found.text() == draft.original;
        match shelf.follow(&draft.identity).filter(is_as_it_was).or_else(|| shelf.iter().find(is_as_it_was)) {
            Some(found) => view.edit(Intent::Rewrite(found.at, draft.text)),
            None => view.send(crate::app::command::Command::Rescue(draft.text)),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, definition: Definition<'_>) {
        let mut text = self.draft.as_ref().map_or(definition.text(), |draft| &draft.text).replace("\r\n", "\n");
        kit::card(ui, "", |ui| {
            let editor = kit::text_area(&mut text, 6)
                .font(kit::theme::code_font())
                .id(editor_id())
                .desired_width(ui.available_width());
            if ui.add(editor).accessible_name("Source text").changed() {
                let (kind, identity, original) =
                    (definition.at.kind, definition.identity.clone(), definition.text().to_owned());
                self.draft.get_or_insert(Draft { kind, identity, original, text: String::new() }).text = text;
            }
            let Some(draft) = &self.draft else {
                return drop(kit::caption(ui, "What you type here is applied when you leave the text."));
            };
            let fault =
                parse_value(&draft.text).map_or_else(|fault| Some(*fault), |(_, slips)| slips.into_iter().next());
            if let Some(fault) = fault {
                let line = Document::new(draft.text.as_str(), Encoding::Utf8).position(fault.span.start()).line;
                kit::remark(ui, Tone::Error, &format!("Line {line}: {}.", capitalised(&fault.message)));
            }
            if kit::primary_button(ui, "Apply").clicked() {
                ui.memory_mut(|memory| memory.surrender_focus(editor_id()));
            }
        });
    }
}
