//! The head of a definition's page: its picture, its name, a few facts and what can be done with it.

use eframe::egui::{CursorIcon, Sense, Ui, Vec2};

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit;
use crate::app::kit::theme::SMALL_GAP;
use crate::app::view::View;
use crate::app::widgets::{cube, definition_actions, definition_row};
use crate::core::index::definition::Definition;
use crate::core::kinds::block::BlockDef;
use crate::core::text::phrase::capitalised;

const CUBE_SIDE: f32 = 112.0;
const ICON_SIDE: f32 = 80.0;
/// The space beside the picture, and below it.
const PADDING: f32 = 6.0;

/// How the page shows a definition's fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presentation {
    Form,
    Source,
}

pub(super) fn show(
    ui: &mut Ui,
    view: &mut View<'_>,
    definition: Definition<'_>,
    cube_angle: &mut cube::Angle,
    presentation: &mut Presentation,
) {
    ui.horizontal_top(|ui| {
        match definition.as_block() {
            Some(block) => turnable_cube(ui, view, block, cube_angle),
            None => large_icon(ui, view, definition),
        }
        ui.add_space(PADDING);
        ui.vertical(|ui| {
            ui.add_space(SMALL_GAP);
            kit::title(ui, definition.title());
            ui.horizontal_wrapped(|ui| facts(ui, view, definition));
            ui.horizontal_wrapped(|ui| {
                if !definition.is_broken() {
                    kit::segmented(ui, presentation, &[(Presentation::Form, "Form"), (Presentation::Source, "Source")]);
                }
                definition_actions::toolbar(ui, view, definition);
            });
        });
    });
    ui.add_space(PADDING);
}

fn turnable_cube(ui: &mut Ui, view: &mut View<'_>, block: &BlockDef, angle: &mut cube::Angle) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(CUBE_SIDE), Sense::DRAG);
    angle.drag_by(response.drag_delta());
    cube::paint(ui, view, block, rect, *angle);
    let response = response.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag to turn the block");
    kit::describe(&response, "Block preview");
}

fn large_icon(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON_SIDE), Sense::DRAG);
    definition_row::paint_icon(ui, view, definition, rect);
}

fn facts(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    let kind = capitalised(definition.at.kind.name());
    match definition.identity.id {
        Some(id) => kit::chip(ui, format!("{kind} {id}")),
        None => kit::chip(ui, kind),
    }
    if view.snapshot.index.id_lock.holds(definition.at.kind, &definition.identity) {
        kit::chip(ui, "Released");
    }
    let is_edited = definition_actions::is_edited(view, definition);
    if is_edited {
        kit::chip(ui, "Unsaved");
    }
    if definition.is_deprecated {
        kit::chip(ui, "Deprecated");
    }
    if let Some(formula) = typeset_formula(definition) {
        ui.label(formula);
    }
    let place = kit::link(ui, format!("{}:{}", definition.file.path, definition.line()));
    if place.on_hover_text("Open in your editor").clicked() {
        definition_actions::open_in_editor(view, definition);
    }
    // Among the buttons it would wrap in a narrow window, and move the form at the first keystroke.
    if is_edited && kit::link(ui, "Discard changes").clicked() {
        view.send(Command::Do(Action::Discard));
    }
}

/// A substance's formula, with its charge.
fn typeset_formula(definition: Definition<'_>) -> Option<String> {
    let substance = definition.as_substance()?;
    Some(substance.formula.as_ref()?.typeset(substance.charge?))
}
