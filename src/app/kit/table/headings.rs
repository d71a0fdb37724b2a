//! The line of headings, which may sort the table.

use eframe::egui::{Align, Align2, Rect, Sense, Ui, Vec2, vec2};

use super::TableLayout;
use super::column::{Sort, TableColumn};
use super::widths::Need;
use crate::app::kit::buttons::paint_flat_button;
use crate::app::kit::icons::{Icon, square};
use crate::app::kit::text::{describe, paint_line, text_width};
use crate::app::kit::theme::{palette, small_font};

const SORT_ARROW_SIDE: f32 = 13.0;
/// From the end of a heading to the centre of its arrow.
const SORT_ARROW_DISTANCE: Vec2 = vec2(8.0, 0.0);

/// A heading that ends in a unit, which goes on a second line where room is short.
struct Folded<'a> {
    name: &'a str,
    unit: &'a str,
}

fn folded(heading: &str) -> Option<Folded<'_>> {
    let space = heading.rfind(" (")?;
    Some(Folded { name: &heading[..space], unit: &heading[space + 1..] })
}

fn width_of(ui: &Ui, text: &str) -> f32 {
    text_width(ui, text, small_font()).ceil()
}

pub(super) fn needs(ui: &Ui, columns: &[TableColumn], sort: Option<&Sort>) -> Vec<Need> {
    let mut needs = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        let is_sorted_by = sort.is_some_and(|sort| sort.column == index);
        let arrow = if is_sorted_by { SORT_ARROW_SIDE } else { 0.0 };
        let full = width_of(ui, &column.heading);
        let least = match folded(&column.heading) {
            Some(Folded { name, unit }) => width_of(ui, name).max(width_of(ui, unit)),
            None => full,
        };
        needs.push(Need { least: least + arrow, full: full + arrow });
    }
    needs
}

pub(super) fn show(ui: &Ui, table: &TableLayout<'_>, mut sort: Option<&mut Sort>) {
    for (index, column) in table.columns.iter().enumerate() {
        let Some(x_range) = table.x_ranges[index] else { continue };
        let rect = Rect::from_x_y_ranges(x_range, table.line_rect(0).y_range());
        let sense = if sort.is_some() { Sense::click() } else { Sense::hover() };
        let response = ui.interact(rect, table.id.with(index), sense);
        match sort.as_deref_mut() {
            Some(sort) if response.clicked() => *sort = sort.after_click_on(index, column),
            Some(_) => paint_flat_button(ui, &response, &format!("Sort by {}", column.heading)),
            None => describe(&response, &column.heading),
        }
        let text = paint_heading(ui, column, rect);
        if let Some(sort) = sort.as_deref()
            && sort.column == index
        {
            paint_arrow(ui, column, text, *sort);
        }
        if let Some(help) = &column.help {
            response.on_hover_text(help);
        }
    }
}

/// Gives the space that the text took.
fn paint_heading(ui: &Ui, column: &TableColumn, rect: Rect) -> Rect {
    let side = if column.is_numeric { Align::Max } else { Align::Min };
    let paint =
        |text: &str, level: Align| paint_line(ui, rect, Align2([side, level]), text, small_font(), palette(ui).weak);
    match folded(&column.heading) {
        Some(Folded { name, unit }) if width_of(ui, &column.heading) > rect.width() => {
            paint(name, Align::Min).union(paint(unit, Align::Max))
        }
        _ => paint(&column.heading, Align::Center),
    }
}

fn paint_arrow(ui: &Ui, column: &TableColumn, text: Rect, sort: Sort) {
    let centre = if column.is_numeric {
        text.left_center() - SORT_ARROW_DISTANCE
    } else {
        text.right_center() + SORT_ARROW_DISTANCE
    };
    let arrow = if sort.is_descending { Icon::DOWN } else { Icon::UP };
    arrow.paint(ui.painter(), square(centre, SORT_ARROW_SIDE), palette(ui).accent);
}
