//! What the designer does in the Library's table. A cell is known by its row and its heading: `Stone: Tool tier`.

use eframe::egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role, Vec2};
use egui_kittest::kittest::{NodeT, Queryable, by};

use super::Designer;
use crate::core::table::subject::Subject;

fn button_event(pos: Pos2, pressed: bool, modifiers: Modifiers) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }
}

impl Designer {
    /// Shows a table, as the tabs and the choice above the table would.
    pub fn is_led_to_table(&mut self, subject: Subject) -> &mut Self {
        self.window.state_mut().as_mut().unwrap().show_table(subject);
        self.settle()
    }

    /// Types a filter, and goes on to the table.
    #[track_caller]
    pub fn filters(&mut self, label: &str, filter: &str) -> &mut Self {
        self.enters(label, filter).settle().settle()
    }

    #[track_caller]
    pub fn clicks_with(&mut self, modifiers: Modifiers, label: &str) -> &mut Self {
        let pos = self.points_at(label);
        self.run_frame_with([Event::ModifiersChanged(modifiers), button_event(pos, true, modifiers)]);
        self.run_frame_with([button_event(pos, false, modifiers)]);
        self.run_frame_with([Event::ModifiersChanged(Modifiers::NONE)]);
        self.settle()
    }

    #[track_caller]
    pub fn drags(&mut self, from: &str, to: &str) -> &mut Self {
        let distance = self.place_of(to).center() - self.place_of(from).center();
        self.drags_by(from, distance)
    }

    #[track_caller]
    pub fn drags_by(&mut self, label: &str, distance: Vec2) -> &mut Self {
        let start = self.points_at(label);
        self.run_frame_with([button_event(start, true, Modifiers::NONE)]);
        self.run_frame_with([Event::PointerMoved(start + distance)]);
        self.settle();
        self.run_frame_with([button_event(start + distance, false, Modifiers::NONE)]);
        self.settle()
    }

    /// Presses Ctrl+C, and gives what that put on the clipboard.
    #[track_caller]
    pub fn copies(&mut self) -> String {
        self.fills_the_clipboard(Event::Copy)
    }

    #[track_caller]
    pub fn cuts(&mut self) -> String {
        self.fills_the_clipboard(Event::Cut)
    }

    #[track_caller]
    fn fills_the_clipboard(&mut self, event: Event) -> String {
        self.settle().run_frame_with([event]);
        let commands = self.window.output().platform_output.commands.clone();
        let [OutputCommand::CopyText(text)] = &commands[..] else { panic!("copying gave {commands:?}") };
        self.settle();
        text.clone()
    }

    pub fn pastes(&mut self, text: &str) -> &mut Self {
        self.run_frame_with([Event::Paste(text.to_owned())]);
        self.settle().settle()
    }

    /// Types each text with Enter after it, so fast that all of it arrives in one frame.
    pub fn types_down_at_once(&mut self, texts: &[&str]) -> &mut Self {
        const FRAMES_FOR_A_CELL: usize = 4;
        let modifiers = Modifiers::NONE;
        let enter = |pressed| Event::Key { key: Key::Enter, physical_key: None, pressed, repeat: false, modifiers };
        self.run_frame_with(texts.iter().flat_map(|&text| [Event::Text(text.to_owned()), enter(true), enter(false)]));
        self.window.run_steps(FRAMES_FOR_A_CELL * texts.len());
        self
    }

    /// The labels of the selected cells that are in sight.
    pub fn selected_cells(&mut self) -> Vec<String> {
        self.settle();
        let cells = self.window.query_all(by().role(Role::GridCell)).map(|cell| cell.accesskit_node());
        cells.filter(|cell| cell.is_selected() == Some(true)).filter_map(|cell| cell.label()).collect()
    }

    /// Waits until a cell shows `text`.
    #[track_caller]
    pub fn reads(&mut self, cell: &str, text: &str) -> &mut Self {
        let shows_it = |designer: &Self| designer.control(cell).and_then(|node| node.value()).as_deref() == Some(text);
        self.wait_until(&format!("{text} in {cell}"), shows_it)
    }
}
