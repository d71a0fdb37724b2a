//! A button that opens a searchable list to pick from.

use std::collections::HashSet;
use std::sync::Arc;

use eframe::egui::{Align2, Popup, PopupCloseBehavior, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::browser::Admits;
use super::{definition_row, search_box};
use crate::app::kit::theme::{CONTROL_HEIGHT, RADIUS, TEXT_INSET, body_font};
use crate::app::kit::{self, List, palette};
use crate::app::view::View;
use crate::core::edit::phases::all_records;
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::kinds::has_phases;
use crate::core::query::search::{Found, search};
use crate::core::query::typing::Note;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::words;

pub(in crate::app) const POPUP_WIDTH: f32 = 290.0;
const MOST_ROWS_IN_SIGHT: usize = 7;
/// What the closed picker's text leaves free for the arrow.
const ROOM_FOR_ARROW: f32 = 22.0;
/// From the closed picker's right edge to the arrow's centre.
const ARROW_INSET: Vec2 = vec2(13.0, 0.0);

/// What can be picked, each known by an index.
pub(in crate::app) trait Pickable {
    /// `text` is as it was typed.
    fn matching(&self, text: &str) -> Matching;
    fn label(&self, index: u32) -> String;
    fn paint(&self, ui: &Ui, view: &mut View<'_>, index: u32, rect: Rect);

    fn row_height(&self) -> f32 {
        definition_row::HEIGHT
    }

    /// A short list needs no more room than this.
    fn most_rows(&self) -> usize {
        MOST_ROWS_IN_SIGHT
    }

    /// The box that the search is typed in.
    fn input(&self, ui: &mut Ui, label: &str, text: &mut String) -> Response {
        kit::input(ui, label, ui.available_width(), text)
    }
}

#[derive(Clone, Default)]
pub(in crate::app) struct Matching {
    /// The best come first.
    pub choices: Arc<[u32]>,
    /// Why a word of the search had no part in it.
    pub note: Option<Note>,
}

/// An open picker's search, and the choices that match it. It is kept in egui's memory between frames.
#[derive(Clone, Default)]
struct Search {
    text: String,
    matching: Arc<[u32]>,
    note: Option<Note>,
    /// What `matching` was made for.
    matched: Option<SearchInputs>,
    marked_row: usize,
    /// By this the marked row is found again when the catalogs change.
    marked_label: String,
    has_moved_mark: bool,
    /// Whether a key that the box does not see has asked for the marked choice.
    is_confirmed: bool,
}

#[derive(Clone, PartialEq)]
struct SearchInputs {
    text: String,
    revision: u64,
}

impl Search {
    fn refresh(&mut self, choices: &impl Pickable, revision: u64) {
        let inputs = SearchInputs { text: self.text.clone(), revision };
        if self.matched.as_ref() == Some(&inputs) {
            return;
        }
        Matching { choices: self.matching, note: self.note } = choices.matching(&self.text);
        let is_same_text = self.matched.as_ref().is_some_and(|matched| matched.text == self.text);
        let is_marked = |&choice: &u32| choices.label(choice) == self.marked_label;
        self.marked_row = if is_same_text { self.matching.iter().position(is_marked).unwrap_or(0) } else { 0 };
        self.has_moved_mark &= is_same_text;
        self.matched = Some(inputs);
    }

    /// Gives the choice in that row.
    fn mark(&mut self, row: usize, choices: &impl Pickable) -> Option<u32> {
        let choice = self.matching.get(row).copied();
        self.marked_row = row;
        self.marked_label = choice.map(|choice| choices.label(choice)).unwrap_or_default();
        choice
    }
}

/// Has the [`search_list`] with this label start from `text`.
pub(in crate::app) fn begin_search(ui: &Ui, label: &str, text: &str) {
    let search = Search { text: text.to_owned(), ..Search::default() };
    let id = ui.scope_id().with(label);
    ui.data_mut(|data| data.insert_temp(id, search));
}

/// Has the [`search_list`] with this label act as on Enter.
pub(in crate::app) fn confirm_search(ui: &Ui, label: &str) {
    let id = ui.scope_id().with(label);
    ui.data_mut(|data| data.get_temp_mut_or_default::<Search>(id).is_confirmed = true);
}

/// A search box over a list. It gives what was picked, by a click or by Enter.
pub(in crate::app) fn search_list(
    ui: &mut Ui,
    view: &mut View<'_>,
    label: &str,
    is_new: bool,
    choices: &impl Pickable,
) -> Option<u32> {
    let id = ui.scope_id().with(label);
    let mut search = if is_new { Search::default() } else { ui.data(|data| data.get_temp(id)).unwrap_or_default() };
    let search_box = choices.input(ui, label, &mut search.text);
    let is_entered = std::mem::take(&mut search.is_confirmed) || kit::submitted(&search_box);
    if !search_box.has_focus() && !search_box.lost_focus() {
        search_box.request_focus();
    }
    search.refresh(choices, view.revision);

    let list = List {
        label: "Choices",
        rows: search.matching.len(),
        row_height: choices.row_height(),
        selected: Some(search.marked_row),
        reveal: search_box.changed(),
        takes_arrows: true,
    };
    let height = choices.most_rows().min(MOST_ROWS_IN_SIGHT) as f32 * choices.row_height();
    let shown = ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        if let Some(note) = &search.note {
            search_box::show_note(ui, note);
        }
        if search.matching.is_empty() {
            kit::weak(
                ui,
                if search.text.trim().is_empty() { "There is nothing to choose yet." } else { "Nothing matches." },
            );
        }
        list.show(
            ui,
            |row| choices.label(search.matching[row]),
            |ui, row, rect| choices.paint(ui, view, search.matching[row], rect),
        )
    });
    let chosen_row = shown.inner.chosen;
    let marked = search.mark(chosen_row.unwrap_or(search.marked_row), choices);
    search.has_moved_mark |= chosen_row.is_some();
    // While a word does not count, the first row is not what was asked for.
    let is_mark_meant = search.note.is_none() || search.has_moved_mark;
    if is_entered && !is_mark_meant {
        search_box.request_focus();
    }
    ui.data_mut(|data| data.insert_temp(id, search));

    // The arrow keys choose a row too, but they only move the mark.
    let is_clicked = chosen_row.is_some() && ui.input(|input| input.pointer.any_click());
    if (is_entered && is_mark_meant) || is_clicked { marked } else { None }
}

/// Opens a list of `choices` below `button` when that is clicked.
pub(in crate::app) fn popup(button: &Response, view: &mut View<'_>, choices: &impl Pickable) -> Option<u32> {
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.width(POPUP_WIDTH).show(|ui| {
        kit::keep_in_front_of(ui, button.layer_id);
        ui.set_width(POPUP_WIDTH);
        let is_new = button.clicked();
        let picked = search_list(ui, view, "Search the choices", is_new, choices)?;
        ui.close();
        button.request_focus();
        Some(picked)
    });
    shown?.inner
}

/// The closed picker, which shows the current choice.
pub(in crate::app) fn button(ui: &mut Ui, label: &str, width: f32, current: &str) -> Response {
    let colours = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::click());
    ui.painter().rect_filled(rect, RADIUS, if response.hovered() { colours.hover } else { colours.control });
    kit::focus_ring(ui, &response, rect);

    let text = rect.with_min_x(rect.left() + TEXT_INSET).with_max_x(rect.right() - ROOM_FOR_ARROW);
    if current.is_empty() {
        kit::paint_line(ui, text, Align2::LEFT_CENTER, kit::NOTHING_CHOSEN, body_font(), colours.weak);
    } else {
        kit::paint_line(ui, text, Align2::LEFT_CENTER, current, body_font(), colours.text);
    }
    kit::paint_dropdown_arrow(ui, rect.right_center() - ARROW_INSET);

    response.widget_info(|| WidgetInfo {
        current_text_value: Some(current.to_owned()),
        ..WidgetInfo::labeled(Role::ComboBox, true, label)
    });
    response
}

/// Whether it matters which phase of a substance is picked.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) enum Phases {
    Apart,
    /// One row stands for them all.
    Together,
}

struct DefinitionChoices<'a> {
    snapshot: &'a Snapshot,
    catalog: &'a KindIndex,
    admits: Admits,
    phases: Phases,
}

impl<'a> DefinitionChoices<'a> {
    fn records_in_row(&self, index: u32) -> Vec<Definition<'a>> {
        let definition = self.catalog.get(index);
        match self.phases {
            Phases::Together if has_phases(self.catalog.kind) => all_records(self.snapshot, definition),
            _ => vec![definition],
        }
    }
}

impl Pickable for DefinitionChoices<'_> {
    /// An exact key comes first, then what bears the words in its name, and what is deprecated last.
    fn matching(&self, text: &str) -> Matching {
        let Found { mut hits, note } = search(self.snapshot, &[self.catalog.kind], text);
        hits.retain(|hit| {
            let definition = self.snapshot.definition(hit.at);
            definition.identity.key.is_some() && (self.admits)(&definition)
        });
        let key = text.trim().to_lowercase();
        hits.sort_by_cached_key(|hit| {
            let definition = self.snapshot.definition(hit.at);
            (definition.is_deprecated, definition.key() != key, !hit.is_named)
        });
        if self.phases == Phases::Together {
            let mut listed_keys = HashSet::new();
            hits.retain(|hit| listed_keys.insert(self.snapshot.definition(hit.at).entry.key()));
        }
        Matching { choices: hits.iter().map(|hit| hit.at.index).collect(), note }
    }

    fn input(&self, ui: &mut Ui, label: &str, text: &mut String) -> Response {
        search_box::input(ui, label, ui.available_width(), text, Some(self.catalog.kind))
    }

    fn label(&self, index: u32) -> String {
        match self.records_in_row(index)[..] {
            [only] => definition_row::subtitle(only),
            _ => self.catalog.get(index).key().to_owned(),
        }
    }

    fn paint(&self, ui: &Ui, view: &mut View<'_>, index: u32, rect: Rect) {
        definition_row::paint_row_of_phases(ui, view, &self.records_in_row(index), rect);
    }
}

/// Every definition of a catalog, each known by its index there.
pub(in crate::app) fn all_definitions<'a>(view: &View<'a>, kind: Kind) -> impl Pickable + use<'a> {
    let snapshot = view.snapshot;
    DefinitionChoices { snapshot, catalog: snapshot.definitions(kind), admits: |_| true, phases: Phases::Apart }
}

/// Picks one of a catalog's definitions that `admits` accepts.
pub(in crate::app) fn definition<'a>(
    button: &Response,
    view: &mut View<'a>,
    kind: Kind,
    admits: Admits,
) -> Option<Definition<'a>> {
    definition_with(button, view, kind, admits, Phases::Apart)
}

pub(in crate::app) fn definition_with<'a>(
    button: &Response,
    view: &mut View<'a>,
    kind: Kind,
    admits: Admits,
    phases: Phases,
) -> Option<Definition<'a>> {
    let snapshot = view.snapshot;
    let catalog = snapshot.definitions(kind);
    let index = popup(button, view, &DefinitionChoices { snapshot, catalog, admits, phases })?;
    Some(catalog.get(index))
}

/// A picker that holds a key: of a substance, or of a block that has a composition.
pub(in crate::app) fn key(ui: &mut Ui, view: &mut View<'_>, label: &str, width: f32, kind: Kind, key: &mut String) {
    let is_matter =
        |definition: &Definition<'_>| definition.as_block().is_none_or(|block| !block.composition.is_empty());
    let closed = button(ui, label, width, words::name_of(view.snapshot, kind, key));
    if let Some(picked) = definition_with(&closed, view, kind, is_matter, Phases::Together) {
        *key = picked.key().to_owned();
    }
}
