//! Modal dialogs and their buttons.

use eframe::egui::{Align2, Frame, Id, Key, Modal, Modifiers, Popup, Response, Ui};

use super::buttons::primary_button_unless;
use super::inputs::submitted;
use super::layout::from_right;
use super::number_input::{is_number_half_typed, is_number_refused};
use super::text::large_heading;
use super::theme::{DIALOG_MARGIN, DIALOG_RADIUS, SMALL_GAP};

/// A dialog's content is narrower than the window by at least this much.
const ROOM_AT_THE_SIDES: f32 = 80.0;
/// The share of the window's height that is left above a dialog with tabs.
const SHARE_ABOVE_TABS: f32 = 0.16;
const SPACE_ABOVE_BUTTONS: f32 = 8.0;

/// Whether a dialog is to be shown again in the next frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(crate) enum DialogState {
    Open,
    Closed,
}

impl DialogState {
    /// Either answer closes a dialog.
    pub fn after(answer: Option<DialogAnswer>) -> Self {
        if answer.is_some() { Self::Closed } else { Self::Open }
    }

    /// A click on any of `buttons` closes the dialog.
    pub fn closed_by(buttons: &[Response]) -> Self {
        if buttons.iter().any(Response::clicked) { Self::Closed } else { Self::Open }
    }
}

/// A modal dialog. It closes when `content` says so, or by Escape.
pub(crate) fn ask(ui: &Ui, heading: &str, width: f32, content: impl FnOnce(&mut Ui) -> DialogState) -> DialogState {
    show_modal(ui, Modal::new(Id::unique(heading)), heading, width, content)
}

/// A dialog whose top stays put while its height changes, so that its tabs stay under the pointer.
pub(crate) fn ask_with_tabs(
    ui: &Ui,
    heading: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> DialogState,
) -> DialogState {
    let id = Id::unique(heading);
    let top = ui.ctx().content_rect().height() * SHARE_ABOVE_TABS;
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, top]);
    show_modal(ui, Modal::new(id).area(area), heading, width, content)
}

fn show_modal(
    ui: &Ui,
    modal: Modal,
    heading: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> DialogState,
) -> DialogState {
    let frame = Frame::popup(ui.style()).inner_margin(DIALOG_MARGIN).corner_radius(DIALOG_RADIUS);
    let modal = modal.frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(width.min(ui.ctx().content_rect().width() - ROOM_AT_THE_SIDES));
        large_heading(ui, heading);
        ui.add_space(SMALL_GAP);
        content(ui)
    });
    if modal.inner == DialogState::Closed {
        return DialogState::Closed;
    }
    // A stray click outside must not throw away what was typed or pasted.
    let is_escaped = !modal.backdrop_response.clicked() && modal.should_close();
    if is_escaped { DialogState::Closed } else { DialogState::Open }
}

/// Gives a dialog's first input the focus while nothing else has it.
pub(crate) fn focus_first(response: &Response) {
    let is_focus_free = response.ctx.memory(|memory| memory.focused().is_none());
    let is_clicking = response.ctx.input(|input| input.pointer.any_down() || input.pointer.any_click());
    if is_focus_free && !is_clicking && !response.lost_focus() {
        response.request_focus();
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DialogAnswer {
    Confirmed,
    Cancelled,
}

/// A dialog's main button and Cancel. Enter in one of `inputs` stands for the main button. With none, the main
/// button has the focus at first.
pub(crate) fn confirm(ui: &mut Ui, text: &str, obstacle: Option<&str>, inputs: &[Response]) -> Option<DialogAnswer> {
    let is_entered = inputs.iter().any(submitted);
    dialog_buttons(ui, |ui| {
        let main_button = primary_button_unless(ui, text, obstacle);
        if inputs.is_empty() && obstacle.is_none() {
            focus_first(&main_button);
        }
        let cancel_button = ui.button("Cancel");
        let is_confirmed = main_button.clicked() || (is_entered && obstacle.is_none());
        // The click may have left a number that could not be read. Its message must be seen first.
        if is_confirmed && !is_number_refused(ui) {
            Some(DialogAnswer::Confirmed)
        } else if cancel_button.clicked() {
            Some(DialogAnswer::Cancelled)
        } else {
            None
        }
    })
}

/// Ctrl+Enter, which stands for the main button anywhere in a long dialog.
pub(crate) struct ConfirmShortcut {
    is_pressed: bool,
}

impl ConfirmShortcut {
    /// Call it before the form, or the control with the focus would take the keys for a plain Enter.
    pub fn take(ui: &Ui) -> Self {
        // A number or a search that is being typed is not among the answers yet.
        let is_half_typed = is_number_half_typed(ui) || Popup::is_any_open(ui.ctx());
        let is_pressed = !is_half_typed && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        Self { is_pressed }
    }

    /// As [`confirm`], with the shortcut too.
    pub fn confirm(self, ui: &mut Ui, text: &str, obstacle: Option<&str>, inputs: &[Response]) -> Option<DialogAnswer> {
        let answer = confirm(ui, text, obstacle, inputs);
        if self.is_pressed && obstacle.is_none() { Some(DialogAnswer::Confirmed) } else { answer }
    }
}

/// A dialog's row of buttons, the first at the right.
pub(crate) fn dialog_buttons<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(SPACE_ABOVE_BUTTONS);
    ui.horizontal(|ui| from_right(ui, content)).inner
}
