//! The form for `workshop.ron`: the game's name, its progression, its grade field, its rate law and what it declares.

use eframe::egui::{Label, RichText, Ui};

use super::declarations;
use super::form::lines::{LABEL_WIDTH, NUMBER_WIDTH, TEXT_WIDTH};
use crate::app::command::Command;
use crate::app::kit;
use crate::app::view::View;
use crate::app::widgets::record_switch;
use crate::app::widgets::setting::{self, SettingInput};
use crate::core::edit::intent::Intent;
use crate::core::index::issue::{Issue, Place};
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::kinds::grade_field::GRADE_FIELD;
use crate::core::kinds::progression::{self, PROGRESSION};
use crate::core::kinds::settings::{KINETICS, SCHEMA};
use crate::core::schema::common::NAME;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Type;
use crate::core::text::span::Span;
use crate::core::words;

const ABOUT_GRADES: &str = "The grade says how rich an ore block is, from 0 for waste rock to 1 for pure ore. It rises \
    and falls through the world in deposits. The Assay Lab draws them under Deposit.";
const ABOUT_RATES: &str = "The rate law says how a reaction's speed follows from what is in the vessel. Changing it \
    changes the speed of most reactions that have two reactants, so choose it before you tune them.";

const ABOUT_PROGRESSION: &str = "With progression, the game has recipes, and every change is checked for whether a \
    player can still get everything.";

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let snapshot = view.snapshot;
    heading(ui, view);

    let mut leaves = SCHEMA.leaves();
    let is_readable = setting::has_form(snapshot);
    leaves.retain(|leaf| {
        is_readable && matches!(leaf.path.top_field(), Some(NAME | GRADE_FIELD | KINETICS | PROGRESSION))
    });
    // The others are shown beside their fields.
    let has_no_input = |issue: &&Issue| leaves.iter().all(|leaf| !issue.path().starts_with(&leaf.path));
    super::issues_card(ui, view, snapshot.settings.issues.iter().filter(has_no_input));
    if !is_readable {
        kit::weak(ui, format!("The form comes back when {SETTINGS_FILE} can be read. Mend it in your editor."));
        return;
    }

    let lines_of = |ui: &mut Ui, view: &mut View<'_>, top_field: &str| {
        for leaf in leaves.iter().filter(|leaf| leaf.path.top_field() == Some(top_field)) {
            line(ui, view, leaf.field, &leaf.path);
        }
    };
    kit::card(ui, "", |ui| lines_of(ui, view, NAME));
    kit::card(ui, "Progression", |ui| {
        kit::weak(ui, ABOUT_PROGRESSION);
        progression_switch(ui, view);
        if snapshot.settings.asks_for_progression {
            lines_of(ui, view, PROGRESSION);
        }
    });
    kit::card(ui, "Grade field", |ui| {
        kit::weak(ui, ABOUT_GRADES);
        lines_of(ui, view, GRADE_FIELD);
    });
    kit::card(ui, "Reaction speeds", |ui| {
        kit::weak(ui, ABOUT_RATES);
        lines_of(ui, view, KINETICS);
    });
    declarations::own_fields(ui, view);
    declarations::tool_kinds(ui, view);
}

fn heading(ui: &mut Ui, view: &mut View<'_>) {
    let snapshot = view.snapshot;
    let document = snapshot.sources.document(SETTINGS_FILE);
    kit::title(ui, snapshot.name().unwrap_or("A game with no name yet"));
    ui.horizontal(|ui| {
        kit::chip(ui, "Game");
        if document != view.session.saved().sources.document(SETTINGS_FILE) {
            kit::chip(ui, "Unsaved");
        }
        if let Some(document) = document
            && kit::link(ui, SETTINGS_FILE).on_hover_text("Open in your editor").clicked()
        {
            view.send(Command::OpenInEditor(Place::new(&SETTINGS_FILE.into(), document, Span::default())));
        }
    });
    ui.add_space(kit::theme::SMALL_GAP);
}

/// Recipes that are not read would miss every rename, so a game that has some keeps its progression.
fn progression_switch(ui: &mut Ui, view: &mut View<'_>) {
    let current = view.snapshot.settings.value.get(PROGRESSION);
    let has_recipes = view.snapshot.count(Kind::Recipe) > 0;
    let show = |ui: &mut Ui| record_switch::show(ui, view, "This game has progression", current, progression::blank());
    let switched = ui.add_enabled_ui(!has_recipes, show).inner;
    switched.checkbox.on_disabled_hover_text("A game with recipes needs progression");
    if let Some(value) = switched.new_value {
        view.edit(Intent::SetSetting { path: FieldPath::of(PROGRESSION), value });
    }
}

fn line(ui: &mut Ui, view: &mut View<'_>, field: &Field, path: &FieldPath) {
    let input = SettingInput { field, path };
    let line = ui.horizontal(|ui| {
        kit::fixed_label(ui, &words::heading(field), LABEL_WIDTH).on_hover_text(&field.help);
        let problem = match &field.ty {
            Type::Variant(names) => {
                input.show_choice(ui, view, names);
                None
            }
            Type::List(_) => {
                input.show_picks(ui, view);
                return None;
            }
            Type::Text(_) => input.show(ui, view, TEXT_WIDTH).problem,
            _ => input.show(ui, view, NUMBER_WIDTH).problem,
        };
        ui.add(Label::new(RichText::new(&field.help).weak()).wrap());
        problem
    });
    input.show_problems(ui, view, line.inner);
}
