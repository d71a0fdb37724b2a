//! The searchable list that opens under a cell which holds a choice or a reference.

use eframe::egui::{Align2, Event, Id, Popup, PopupCloseBehavior, Rect, Response, Ui, vec2};

use crate::app::kit::theme::{ROW_HEIGHT, TEXT_INSET, body_font};
use crate::app::kit::{self, CellExit, palette};
use crate::app::panels::library::input::FieldInput;
use crate::app::view::View;
use crate::app::widgets::picker::{self, Matching, Pickable};
use crate::core::schema::types::{TextKind, Type};

const SEARCH_LABEL: &str = "Search the choices";
const CHOICES_WIDTH: f32 = 190.0;

/// What has become of the edit of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Open,
    Closed,
    /// A key has taken the marked choice, and leads on to another cell.
    Left(CellExit),
}

pub(super) struct Choosing {
    /// Each opening has its own, so that nothing is left from the last.
    id: Id,
    /// What has been typed before the search box could take it. `None` once it has the focus.
    typed_ahead: Option<String>,
}

impl Choosing {
    pub fn new(ui: &Ui) -> Self {
        Self { id: Id::unique(("cell's choices", ui.ctx().cumulative_pass_nr())), typed_ahead: Some(String::new()) }
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View<'_>, input: &FieldInput<'_>, cell: Rect) -> Outcome {
        // A shortcut has opened a dialog, whose own input needs the keyboard.
        if ui.memory(|memory| memory.top_modal_layer().is_some()) {
            return Outcome::Closed;
        }
        if ui.ctx().text_edit_focused() {
            self.typed_ahead = None;
        }
        if let Some(typed) = &mut self.typed_ahead {
            ui.input_mut(|input| {
                for event in input.events.extract_if(.., |event| matches!(event, Event::Text(_))) {
                    if let Event::Text(text) = event {
                        typed.push_str(&text);
                    }
                }
            });
            ui.ctx().request_repaint();
        }
        let exit = CellExit::take(ui);
        let mut is_open = true;
        let popup = Popup::new(self.id, ui.ctx().clone(), cell, ui.layer_id());
        let popup = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).open_bool(&mut is_open);
        let shown = popup.show(|ui| {
            if let Some(typed) = &self.typed_ahead {
                picker::begin_search(ui, SEARCH_LABEL, typed);
            }
            if exit.is_some() {
                picker::confirm_search(ui, SEARCH_LABEL);
            }
            pick(ui, view, input)
        });
        let is_picked = shown.is_some_and(|shown| shown.inner.is_some());
        match exit {
            Some(exit) if is_picked => Outcome::Left(exit),
            _ if is_open && !is_picked => Outcome::Open,
            _ => Outcome::Closed,
        }
    }
}

/// Makes the edit when something is picked.
fn pick(ui: &mut Ui, view: &mut View<'_>, input: &FieldInput<'_>) -> Option<()> {
    let shown = input.shown();
    if let Type::Text(TextKind::Reference(kind)) = input.field.ty {
        ui.set_width(picker::POPUP_WIDTH);
        let snapshot = view.snapshot;
        let current = snapshot.definitions(kind).closest(&shown, input.phase()).map(|named| named.at.index);
        let choices = CurrentFirst { choices: picker::all_definitions(view, kind), current };
        let index = picker::search_list(ui, view, SEARCH_LABEL, false, &choices)?;
        input.pick_definition(view, snapshot.definitions(kind).get(index));
    } else {
        ui.set_width(CHOICES_WIDTH);
        let variants = input.variants();
        let current = variants.iter().position(|(name, _)| *name == shown).map(|index| index as u32);
        let choices = CurrentFirst { choices: Variants(&variants), current };
        let index = picker::search_list(ui, view, SEARCH_LABEL, false, &choices)?;
        if Some(index) != current {
            input.pick_variant(view, variants[index as usize].0);
        }
    }
    Some(())
}

/// Each has its name in the files, and its label.
struct Variants<'a>(&'a [(&'a str, String)]);

impl Pickable for Variants<'_> {
    /// Those that start with the search come first.
    fn matching(&self, text: &str) -> Matching {
        let query = text.trim().to_lowercase();
        let found_at = |&index: &u32| self.label(index).to_lowercase().find(&query);
        let mut choices: Vec<_> = (0..self.0.len() as u32).filter(|index| found_at(index).is_some()).collect();
        choices.sort_by_key(|index| found_at(index) != Some(0));
        Matching { choices: choices.into(), note: None }
    }

    fn label(&self, index: u32) -> String {
        self.0[index as usize].1.clone()
    }

    fn paint(&self, ui: &Ui, _: &mut View<'_>, index: u32, rect: Rect) {
        let text = rect.shrink2(vec2(TEXT_INSET, 0.0));
        kit::paint_line(ui, text, Align2::LEFT_CENTER, &self.label(index), body_font(), palette(ui).text);
    }

    fn row_height(&self) -> f32 {
        ROW_HEIGHT
    }

    fn most_rows(&self) -> usize {
        self.0.len()
    }
}

/// Before anything is typed the cell's own value is marked, so that Enter twice changes nothing.
struct CurrentFirst<P> {
    choices: P,
    current: Option<u32>,
}

impl<P: Pickable> Pickable for CurrentFirst<P> {
    fn matching(&self, text: &str) -> Matching {
        let matching = self.choices.matching(text);
        if !text.trim().is_empty() {
            return matching;
        }
        let mut choices = matching.choices.to_vec();
        choices.sort_by_key(|&index| Some(index) != self.current);
        Matching { choices: choices.into(), ..matching }
    }

    fn input(&self, ui: &mut Ui, label: &str, text: &mut String) -> Response {
        self.choices.input(ui, label, text)
    }

    fn label(&self, index: u32) -> String {
        self.choices.label(index)
    }

    fn paint(&self, ui: &Ui, view: &mut View<'_>, index: u32, rect: Rect) {
        self.choices.paint(ui, view, index, rect);
    }

    fn row_height(&self) -> f32 {
        self.choices.row_height()
    }

    fn most_rows(&self) -> usize {
        self.choices.most_rows()
    }
}
