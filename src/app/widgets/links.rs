//! Links to definitions, and the colours that go with substances and issues.

use eframe::egui::Ui;

use super::definition_row;
use crate::app::kit::theme::Hue;
use crate::app::kit::{self, Ink, Tone};
use crate::app::view::View;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;

pub(in crate::app) fn tone_of(issue: &Issue) -> Tone {
    if issue.is_error() { Tone::Error } else { Tone::Warning }
}

/// A substance looks the same in every plot, unless another in that plot has its colour.
pub(in crate::app) fn ink_of(substance: &Substance) -> Ink {
    ink_by_formula(substance.id().0, substance.formula(), substance.charge())
}

/// The few substances whose colour everyone knows have that colour.
pub(in crate::app) fn ink_by_formula(id: u32, formula: &Formula, charge: i32) -> Ink {
    match (formula.as_str(), charge) {
        ("Cu", 0) => Ink::Natural(Hue::Copper, id),
        ("Au" | "S", 0) => Ink::Natural(Hue::Gold, id),
        ("Ag" | "C", 0) => Ink::Natural(Hue::Silver, id),
        ("H2O", 0) => Ink::Natural(Hue::Sky, id),
        _ => Ink::Numbered(id),
    }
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
    ink_of(substance).swatch(ui);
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
