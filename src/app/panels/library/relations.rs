//! Links to what a definition uses, and to what uses it.

use eframe::egui::{Sense, Ui, Vec2};

use crate::app::kit;
use crate::app::view::View;
use crate::app::widgets::{definition_row, links};
use crate::core::edit::phases::users_of_all_phases;
use crate::core::index::definition::Definition;
use crate::core::schema::identity::DefinitionRef;
use crate::core::text::phrase::capitalised;
use crate::core::words::declaration::defaults_naming;

const LEAST_CARD_WIDTH: f32 = 240.0;
const MOST_LINKS_ON_A_CARD: usize = 24;
const ICON_SIDE: f32 = 22.0;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    let snapshot = view.snapshot;
    kit::grid(ui, 2, LEAST_CARD_WIDTH, |ui, cell| match cell {
        0 => card(ui, view, "Uses", &snapshot.uses(definition.at), &[]),
        _ => {
            let users = users_of_all_phases(snapshot, definition.at);
            card(ui, view, "Used by", &users, &defaults_naming(snapshot, definition.at));
        }
    });
}

fn card(ui: &mut Ui, view: &mut View<'_>, heading: &str, related: &[DefinitionRef], defaults: &[String]) {
    kit::card(ui, heading, |ui| {
        if related.is_empty() && defaults.is_empty() {
            kit::weak(ui, "Nothing");
        }
        for default in defaults {
            ui.label(capitalised(default));
        }
        for &at in related.iter().take(MOST_LINKS_ON_A_CARD) {
            ui.horizontal(|ui| link(ui, view, at));
        }
        if related.len() > MOST_LINKS_ON_A_CARD {
            kit::weak(ui, format!("and {} more", related.len() - MOST_LINKS_ON_A_CARD));
        }
    });
}

fn link(ui: &mut Ui, view: &mut View<'_>, at: DefinitionRef) {
    let definition = view.snapshot.definition(at);
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON_SIDE), Sense::hover());
    definition_row::paint_icon(ui, view, definition, rect);
    links::to_definition(ui, view, definition);
    kit::caption(ui, at.kind.name());
}
