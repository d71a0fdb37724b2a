//! The controls that choose what a table shows.

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{PopupCloseBehavior, ScrollArea, Ui};

use crate::app::kit::{self, theme};
use crate::app::view::View;
use crate::app::widgets::search_box::SearchBox;
use crate::core::matter::composition::Grade;
use crate::core::table::column::ColumnId;
use crate::core::table::state::Table;
use crate::core::table::subject::Subject;

/// Tables whose titles take more of the width than this are chosen from a list.
const MOST_SHARE_FOR_TITLES: f32 = 0.4;
const LIST_OF_TITLES_WIDTH: f32 = 190.0;
const GRADE_DECIMALS: usize = 2;
const MOST_SHARE_FOR_COLUMN_LIST: f32 = 0.7;

pub(super) fn show(
    ui: &mut Ui,
    view: &View<'_>,
    subjects: &[Subject],
    chosen: &mut Subject,
    search: &mut SearchBox,
    table: &mut Table,
) {
    ui.horizontal(|ui| {
        choice_of_subject(ui, view, subjects, chosen);
        kit::from_right(ui, |ui| {
            choice_of_columns(ui, table);
            choice_of_grade(ui, table);
            let label = format!("Filter {}", table.subject.kind.plural());
            let filter_box = search.input(ui, &label, ui.available_width());
            kit::make_entrance(&filter_box);
            if view.wants_search {
                filter_box.request_focus();
            }
        });
    });
}

fn choice_of_subject(ui: &mut Ui, view: &View<'_>, subjects: &[Subject], chosen: &mut Subject) {
    if subjects.len() == 1 {
        return;
    }
    let titles: Vec<_> = subjects.iter().map(|subject| subject.title(view.snapshot)).collect();
    let choices: Vec<_> = subjects.iter().zip(titles.iter().map(String::as_str)).collect();
    let width: f32 = titles.iter().map(|title| kit::text_width(ui, title, theme::body_font())).sum();
    let before = chosen.clone();
    let mut current = &before;
    if width <= ui.available_width() * MOST_SHARE_FOR_TITLES {
        kit::segmented(ui, &mut current, &choices);
    } else {
        kit::dropdown(ui, "Table to show", LIST_OF_TITLES_WIDTH, &mut current, &choices);
    }
    *chosen = current.clone();
}

fn choice_of_columns(ui: &mut Ui, table: &mut Table) {
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Columns").config(stays_open).ui(ui, |ui| {
        let most_height = ui.ctx().content_rect().height() * MOST_SHARE_FOR_COLUMN_LIST;
        let mut choice = None;
        ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height).show(ui, |ui| {
            for column in table.all_columns().iter().skip(1) {
                let mut is_shown = table.layout().column_number(&column.id).is_some();
                if kit::checkbox(ui, &mut is_shown, &column.heading).changed() {
                    choice = Some((column.id.clone(), is_shown));
                }
            }
        });
        if let Some((column, is_shown)) = choice {
            table.show_column(&column, is_shown);
        }
    });
}

fn choice_of_grade(ui: &mut Ui, table: &mut Table) {
    const HELP: &str = "The grade at which the mass and the metal of a block are worked out.";
    if !table.layout().columns.iter().any(|column| matches!(column.id, ColumnId::OfBlock(_))) {
        return;
    }
    let mut grade = table.grade().get();
    let input = kit::number(ui, "Grade", &mut grade, 0.0..=1.0, GRADE_DECIMALS);
    if input.changed()
        && let Ok(grade) = Grade::new(grade)
    {
        table.set_grade(grade);
    }
    kit::weak(ui, "At grade").on_hover_text(HELP);
}
