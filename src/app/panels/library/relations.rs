//! Links to what a definition uses, and to what uses it.

use eframe::egui::{Sense, Ui, Vec2};

use crate::app::kit;
use crate::app::view::View;
use crate::app::widgets::{definition_row, links};
use crate::core::edit::phases::users_of_all_phases;
use crate::core::index::definition::Definition;
use crate::core::schema::identity::DefinitionRef;
use crate::core::snapshot::uses::Users;
use crate::core::text::phrase::capitalised;
use crate::core::words::declaration::settings_naming;

const LEAST_CARD_WIDTH: f32 = 240.0;
const MOST_LINKS_IN_A_LIST: usize = 24;
const ICON_SIDE: f32 = 22.0;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    kit::grid(ui, 2, LEAST_CARD_WIDTH, |ui, cell| match cell {
        0 => kit::card(ui, "Uses", |ui| uses(ui, view, definition)),
        _ => kit::card(ui, "Used by", |ui| used_by(ui, view, definition)),
    });
}

fn uses(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    let used = view.snapshot.uses(definition.at);
    if used.is_empty() {
        kit::weak(ui, "Nothing");
    }
    list(ui, view, &used);
}

fn used_by(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    let snapshot = view.snapshot;
    let all = users_of_all_phases(snapshot, definition.at);
    let settings = settings_naming(snapshot, definition.at);
    if all.is_empty() && settings.is_empty() {
        kit::weak(ui, "Nothing");
    }
    for setting in settings {
        ui.label(capitalised(&setting));
    }
    let Users { makers, takers, others } = Users::sorted(snapshot, definition, &all);
    if makers.is_empty() && takers.is_empty() {
        return list(ui, view, &others);
    }
    for (heading, users) in [("What makes it", makers), ("What takes it", takers), ("What else names it", others)] {
        if !users.is_empty() {
            kit::caption(ui, heading);
            ui.push_id(heading, |ui| list(ui, view, &users));
        }
    }
}

fn list(ui: &mut Ui, view: &mut View<'_>, related: &[DefinitionRef]) {
    for &at in related.iter().take(MOST_LINKS_IN_A_LIST) {
        ui.horizontal(|ui| link(ui, view, at));
    }
    if related.len() > MOST_LINKS_IN_A_LIST {
        kit::weak(ui, format!("and {} more", related.len() - MOST_LINKS_IN_A_LIST));
    }
}

fn link(ui: &mut Ui, view: &mut View<'_>, at: DefinitionRef) {
    let definition = view.snapshot.definition(at);
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON_SIDE), Sense::hover());
    definition_row::paint_icon(ui, view, definition, rect);
    links::to_definition(ui, view, definition);
    kit::caption(ui, at.kind.name());
}
