//! What the designer does with the mouse and the keyboard.

use eframe::egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::kittest::NodeT;

use super::Designer;

const SMALL_WINDOW: Vec2 = vec2(1024.0, 640.0);

fn key_event(modifiers: Modifiers, key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

impl Designer {
    pub(super) fn run_frame_with(&mut self, events: impl IntoIterator<Item = Event>) {
        self.window.input_mut().events.extend(events);
        self.window.step();
    }

    #[track_caller]
    pub fn clicks(&mut self, label: &str) -> &mut Self {
        self.press_and_release(label, PointerButton::Primary);
        self.settle()
    }

    /// A tap on a trackpad, which presses and releases within one frame.
    #[track_caller]
    pub fn clicks_quickly(&mut self, label: &str) -> &mut Self {
        let pos = self.points_at(label);
        let button = PointerButton::Primary;
        let event = |pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.run_frame_with([event(true), event(false)]);
        self.settle()
    }

    #[track_caller]
    pub fn right_clicks(&mut self, label: &str) -> &mut Self {
        self.press_and_release(label, PointerButton::Secondary);
        self.settle()
    }

    /// Clicks a control, and gives what that put on the clipboard.
    #[track_caller]
    pub fn copies_with(&mut self, label: &str) -> String {
        self.press_and_release(label, PointerButton::Primary);
        let commands = self.window.output().platform_output.commands.clone();
        let [OutputCommand::CopyText(text)] = &commands[..] else { panic!("{label} gave {commands:?}") };
        self.settle();
        text.clone()
    }

    #[track_caller]
    fn press_and_release(&mut self, label: &str, button: PointerButton) {
        let pos = self.points_at(label);
        for pressed in [true, false] {
            self.run_frame_with([Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }]);
        }
    }

    /// Waits until a control can be used, and follows it with the pointer until it stands still.
    #[track_caller]
    pub(super) fn points_at(&mut self, label: &str) -> Pos2 {
        let centre_if_enabled = |designer: &Self| {
            // A dialog grows when its preview comes in, which would move its buttons from under the pointer.
            if designer.shows("Working out what would change") {
                return None;
            }
            let control = designer.control(label)?;
            if control.accesskit_node().is_disabled() { None } else { Some(control.rect().center()) }
        };
        loop {
            self.wait_until(label, |designer| centre_if_enabled(designer).is_some());
            let centre = centre_if_enabled(self).unwrap();
            self.run_frame_with([Event::PointerMoved(centre)]);
            if centre_if_enabled(self) == Some(centre) {
                return centre;
            }
        }
    }

    pub fn presses(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.run_frame_with([Event::ModifiersChanged(modifiers), key_event(modifiers, key, true)]);
        self.run_frame_with([key_event(modifiers, key, false), Event::ModifiersChanged(Modifiers::NONE)]);
        // The frame of the release was the first in which the window could settle.
        self.window.step();
        self
    }

    #[track_caller]
    pub fn focuses(&mut self, label: &str) -> &mut Self {
        self.wait_until(label, |designer| designer.control(label).is_some());
        self.control(label).unwrap().focus();
        self.settle()
    }

    /// Replaces an input's text, and leaves the focus in it.
    #[track_caller]
    pub fn types(&mut self, label: &str, text: &str) -> &mut Self {
        self.focuses(label);
        self.run_frame_with([key_event(Modifiers::COMMAND, Key::A, true)]);
        self.run_frame_with([key_event(Modifiers::COMMAND, Key::A, false), Event::Paste(text.to_owned())]);
        self.window.step();
        self
    }

    /// Types wherever the window has left the cursor.
    pub fn types_on(&mut self, text: &str) -> &mut Self {
        self.run_frame_with([Event::Text(text.to_owned())]);
        self.window.step();
        self
    }

    /// Types and presses Ctrl+S so fast that both arrive in one frame.
    pub fn types_on_and_saves_at_once(&mut self, text: &str) -> &mut Self {
        self.run_frame_with([Event::Text(text.to_owned()), key_event(Modifiers::COMMAND, Key::S, true)]);
        self
    }

    /// Replaces an input's text, and presses Enter.
    #[track_caller]
    pub fn enters(&mut self, label: &str, text: &str) -> &mut Self {
        self.types(label, text).presses(Modifiers::NONE, Key::Enter)
    }

    /// Picks from the list that a picker opens.
    #[track_caller]
    pub fn picks(&mut self, label: &str, search: &str) -> &mut Self {
        self.clicks(label).enters("Search the choices", search)
    }

    /// Runs a command, or goes to a definition, through the palette.
    #[track_caller]
    pub fn asks_for(&mut self, search: &str) -> &mut Self {
        self.presses(Modifiers::COMMAND, Key::P).enters("A command or a definition", search)
    }

    /// The dialog opens by itself, unless an input has the cursor.
    #[track_caller]
    pub fn asks_to_resolve(&mut self) -> &mut Self {
        self.sees("Resolve…").settle();
        if self.shows("Changed here and on disk") { self } else { self.clicks("Resolve…") }
    }

    pub fn asks_to_save(&mut self) -> &mut Self {
        self.presses(Modifiers::COMMAND, Key::S)
    }

    #[track_caller]
    pub fn saves(&mut self) -> &mut Self {
        self.asks_to_save().sees_no("Unsaved changes")
    }

    pub fn asks_to_quit(&mut self) -> &mut Self {
        self.presses(Modifiers::COMMAND, Key::Q)
    }

    pub fn undoes(&mut self) -> &mut Self {
        self.presses(Modifiers::COMMAND, Key::Z)
    }

    pub fn duplicates(&mut self) -> &mut Self {
        self.presses(Modifiers::COMMAND, Key::D)
    }

    pub fn goes_to_the_next_issue(&mut self) -> &mut Self {
        self.presses(Modifiers::NONE, Key::F8)
    }

    pub fn shrinks_the_window(&mut self) -> &mut Self {
        self.window.set_size(SMALL_WINDOW);
        self.window.step();
        self.settle()
    }
}
