//! What a panel shows in place of its page while the game has nothing of the kind that it needs.

use eframe::egui::Ui;

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Icon};
use crate::app::view::View;
use crate::core::schema::kind::Kind;

/// A catalog with a file that cannot be read may only seem to be empty.
pub(crate) fn is_needed(view: &View<'_>, kind: Kind) -> bool {
    let catalog = view.snapshot.definitions(kind);
    catalog.len() == 0 && !catalog.is_incomplete && !view.snapshot.is_unread()
}

pub(crate) fn offer(ui: &mut Ui, view: &mut View<'_>, icon: Icon, kind: Kind) {
    kit::empty_state(ui, icon, &format!("No {} yet", kind.plural()), what_it_is(kind), |ui| {
        if kit::primary_button(ui, &format!("Add the first {kind}")).clicked() {
            view.send(Command::Do(Action::New(Some(kind))));
        }
    });
}

fn what_it_is(kind: Kind) -> &'static str {
    match kind {
        Kind::Block => "Blocks make up the world. One with a composition can be mined and assayed.",
        Kind::Item => "Items are the countable things that a player carries.",
        Kind::Substance => "Substances are what blocks are made of, and what reacts in a vessel.",
        Kind::Reaction => "A reaction turns some substances into others.",
        Kind::Recipe => "A recipe makes an item from other items and from bulk matter.",
        Kind::Scenario => "A scenario tests what a charge gives in the vessel, after every change.",
    }
}
