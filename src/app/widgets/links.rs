//! Links to definitions, and the colours that go with substances and issues.

use eframe::egui::{Color32, Ui};

use super::definition_row;
use crate::app::kit::{self, Tone};
use crate::app::view::View;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;

pub(in crate::app) fn tone_of(issue: &Issue) -> Tone {
    if issue.is_error() { Tone::Error } else { Tone::Warning }
}

/// A substance has one colour, everywhere.
pub(in crate::app) fn colour_of(ui: &Ui, substance: &Substance) -> Color32 {
    kit::palette(ui).series(substance.id().0)
}

/// A definition's name, as a link to it.
pub(in crate::app) fn to_definition(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    if kit::link(ui, definition_row::name(view.snapshot, definition)).clicked() {
        view.reveal(definition.at);
    }
}

/// `text` as a link to a definition, or as plain text if there is none.
pub(in crate::app) fn to_key(
    ui: &mut Ui,
    view: &mut View<'_>,
    text: &str,
    kind: Kind,
    key: &str,
    phase: Option<Phase>,
) {
    let Some(found) = view.snapshot.definitions(kind).closest(key, phase) else {
        ui.label(text);
        return;
    };
    if kit::link(ui, text).clicked() {
        view.reveal(found.at);
    }
}

/// A record's colour, and its name as a link.
pub(in crate::app) fn to_substance(ui: &mut Ui, view: &mut View<'_>, substance: &Substance) {
    kit::swatch(ui, colour_of(ui, substance));
    to_key(ui, view, substance.name(), Kind::Substance, substance.key(), Some(substance.phase()));
}

/// A small arrow to the definition with `key`, if there is one.
pub(in crate::app) fn arrow_to_key(ui: &mut Ui, view: &mut View<'_>, kind: Kind, key: &str, phase: Option<Phase>) {
    if let Some(found) = view.snapshot.definitions(kind).closest(key, phase)
        && kit::icon_button(ui, kit::Icon::ARROW, &format!("Go to {}", found.title())).clicked()
    {
        view.reveal(found.at);
    }
}
