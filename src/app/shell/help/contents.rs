//! The manual's pages and the headings of the one on show, or else the sections that match a search.

use std::mem;

use eframe::egui::{Align2, Rect, Ui, vec2};

use crate::app::kit::theme::{BODY_SIZE, GAP, ROW_HEIGHT, TEXT_INSET, body_font, small_font, strong_font};
use crate::app::kit::{self, List, Memo, palette};
use crate::app::manual::{self, Address, Page};

/// A match names its page on a second line.
const MATCH_HEIGHT: f32 = 40.0;
const MATCH_PADDING: f32 = 3.0;

#[derive(Default)]
pub(super) struct Contents {
    search: String,
    pub wants_focus: bool,
    /// Its inputs are the search and the path of the page on show.
    rows: Memo<(String, String), Vec<Row>>,
}

struct Row {
    title: &'static str,
    kind: RowKind,
    address: Address,
}

enum RowKind {
    Page,
    Heading,
    Match { page_title: &'static str },
}

pub(super) struct Choice {
    pub address: Address,
    /// Whether it was made by a click or by Enter. The arrow keys only pass over a row.
    pub is_final: bool,
}

impl Contents {
    pub fn show(&mut self, ui: &mut Ui, current: &Address) -> Option<Choice> {
        let search_box = kit::input(ui, "Search the manual", ui.available_width(), &mut self.search);
        // The click that opened the contents would take the focus away again.
        let is_clicking = ui.input(|input| input.pointer.any_click());
        if !is_clicking && mem::take(&mut self.wants_focus) {
            search_box.request_focus();
        }
        let query = self.search.trim();
        let list_rows = || if query.is_empty() { outline(&current.path) } else { matches(query) };
        let rows = self.rows.get((query.to_owned(), current.path.clone()), list_rows);
        if rows.is_empty() {
            kit::weak(ui, "Nothing in the manual matches.");
            return None;
        }
        let selected = rows.iter().position(|row| row.address == *current);
        let list = List {
            label: "Manual contents",
            rows: rows.len(),
            row_height: if query.is_empty() { ROW_HEIGHT } else { MATCH_HEIGHT },
            selected,
            reveal: search_box.changed(),
            takes_arrows: search_box.has_focus(),
        };
        let response = list.show(ui, |row| rows[row].label(), |ui, row, rect| rows[row].paint(ui, rect));

        let is_entered = kit::submitted(&search_box);
        let row = if is_entered { selected.unwrap_or(0) } else { response.chosen? };
        let is_final = is_entered || response.is_opened || ui.input(|input| input.pointer.any_click());
        Some(Choice { address: rows[row].address.clone(), is_final })
    }
}

fn outline(open_path: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for page in manual::contents() {
        rows.push(Row { title: page.title(), kind: RowKind::Page, address: Address::top_of(&page.path) });
        if page.path == open_path {
            rows.extend(headings_of(page));
        }
    }
    rows
}

fn headings_of(page: &'static Page) -> impl Iterator<Item = Row> {
    page.sections.iter().filter(|section| section.level == 2).map(|section| Row {
        title: &section.title,
        kind: RowKind::Heading,
        address: Address::within(&page.path, &section.anchor),
    })
}

fn matches(query: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for (page, section) in manual::search(query) {
        let kind = RowKind::Match { page_title: page.title() };
        rows.push(Row { title: &section.title, kind, address: Address::within(&page.path, &section.anchor) });
    }
    rows
}

impl Row {
    fn label(&self) -> String {
        match self.kind {
            RowKind::Page => format!("Page: {}", self.title),
            RowKind::Heading => format!("Section: {}", self.title),
            RowKind::Match { page_title } => format!("{}, in {page_title}", self.title),
        }
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        let colours = palette(ui);
        let text = rect.shrink2(vec2(TEXT_INSET, MATCH_PADDING));
        match self.kind {
            RowKind::Page => {
                kit::paint_line(ui, text, Align2::LEFT_CENTER, self.title, strong_font(BODY_SIZE), colours.text);
            }
            RowKind::Heading => {
                let indented = text.with_min_x(text.left() + GAP);
                kit::paint_line(ui, indented, Align2::LEFT_CENTER, self.title, body_font(), colours.weak);
            }
            RowKind::Match { page_title } => {
                kit::paint_line(ui, text, Align2::LEFT_TOP, self.title, body_font(), colours.text);
                kit::paint_line(ui, text, Align2::LEFT_BOTTOM, page_title, small_font(), colours.weak);
            }
        }
    }
}
