//! What the Tab key does to inputs, and the order in which keys reach them.

use std::collections::VecDeque;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Context, Event, FocusDirection, Id, Key, Plugin, RawInput, Response, TextEdit, Ui};

/// egui cuts a selection down to the text that there is.
pub(super) const BEYOND_ANY_TEXT: usize = u32::MAX as usize;

/// Where in egui's memory the input is named whose text Tab leaves unselected.
fn exemption_slot() -> Id {
    Id::unique("not selected by Tab")
}

/// For a whole document, which one stray key must not wipe.
pub(super) fn exempt_from_selection(input: &Response) {
    input.ctx.data_mut(|data| data.insert_temp(exemption_slot(), input.id));
}

fn select_text_that_was_tabbed_into(context: &Context) {
    let Some(focused) = context.memory(|memory| memory.focused()) else { return };
    let Some(input) = context.read_response(focused) else { return };
    let is_by_tab = matches!(input.focused_via(), Some(FocusDirection::Next | FocusDirection::Previous));
    let is_exempt = context.data(|data| data.get_temp(exemption_slot())) == Some(focused);
    if !input.gained_focus() || !is_by_tab || is_exempt {
        return;
    }
    select_all_in(context, focused);
}

/// Selects the text of an input, so that typing replaces it.
pub(super) fn select_all_in(context: &Context, input: Id) {
    let Some(mut state) = TextEdit::load_state(context, input) else { return };
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(BEYOND_ANY_TEXT))));
    state.store(context, input);
    context.request_repaint();
}

/// Makes Tab select the text of any input that it reaches, so that typing replaces that.
///
/// egui hands all the keys of a frame to one input, whether they came before a Tab or after it. So each Tab gets a
/// frame to itself, and keys reach the input that they were meant for however slow frames are.
#[derive(Default)]
pub(crate) struct Tabbing {
    waiting: VecDeque<Event>,
    /// Shift+Tab takes one more frame to move the focus and select the text.
    is_focus_moving: bool,
    is_grid_on_show: bool,
}

/// Where in egui's memory it is noted that a grid was drawn in the last pass.
fn grid_slot() -> Id {
    Id::unique("keys are taken singly")
}

/// Treats the keys of a grid as Tab is treated, in the next frame. Each of them can move the typing to another cell.
pub(super) fn take_keys_singly(context: &Context) {
    context.data_mut(|data| data.insert_temp(grid_slot(), true));
}

fn is_grid_key(event: &Event) -> bool {
    const MOVES: [Key; 8] = [
        Key::ArrowUp,
        Key::ArrowDown,
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::PageUp,
        Key::PageDown,
        Key::Home,
        Key::End,
    ];
    const ACTS: [Key; 4] = [Key::Enter, Key::Escape, Key::F2, Key::Delete];
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            // Ctrl with Alt is how Windows reports AltGr, which types a character.
            MOVES.contains(key) || ACTS.contains(key) || (modifiers.command && !modifiers.alt)
        }
        Event::Copy | Event::Paste(_) => true,
        _ => false,
    }
}

fn is_click(event: &Event) -> bool {
    matches!(event, Event::PointerButton { .. })
}

fn is_tab(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Tab, pressed: true, .. })
}

fn is_typing(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_))
}

impl Tabbing {
    fn needs_its_own_frame(&self, event: &Event) -> bool {
        is_tab(event) || (self.is_grid_on_show && is_grid_key(event))
    }

    fn events_for_this_frame(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        if std::mem::take(&mut self.is_focus_moving) {
            return events;
        }
        while let Some(event) = self.waiting.pop_front() {
            // The click must first select the cell that the keys are meant for.
            if self.is_grid_on_show && is_typing(&event) && events.iter().any(is_click) {
                self.waiting.push_front(event);
                break;
            }
            if !self.needs_its_own_frame(&event) {
                events.push(event);
                continue;
            }
            if events.iter().any(is_typing) {
                self.waiting.push_front(event);
            } else {
                events.push(event);
                self.is_focus_moving = true;
            }
            break;
        }
        events
    }
}

impl Plugin for Tabbing {
    fn debug_name(&self) -> &'static str {
        "Tabbing"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        self.is_grid_on_show = context.data_mut(|data| data.remove_temp(grid_slot())).unwrap_or(false);
        for event in input.events.drain(..) {
            // A key that is held down must not pile up, and run on after it is let go.
            let is_held_down = self.needs_its_own_frame(&event) && self.waiting.back() == Some(&event);
            if !is_held_down {
                self.waiting.push_back(event);
            }
        }
        input.events = self.events_for_this_frame();
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        select_text_that_was_tabbed_into(ui.ctx());
        if self.is_focus_moving || !self.waiting.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}
