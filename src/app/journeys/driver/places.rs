//! Where things are in the window, and where the keyboard is.

use eframe::egui::{Key, Modifiers, Rect};
use egui_kittest::kittest::NodeT;

use super::Designer;

impl Designer {
    #[track_caller]
    pub fn place_of(&mut self, label: &str) -> Rect {
        self.settle().wait_until(label, |designer| designer.control(label).is_some());
        self.control(label).unwrap().rect()
    }

    /// The label of the control that has the focus. It is empty if none has.
    pub fn focused(&mut self) -> String {
        self.settle();
        let mut nodes = self.window.root().children_recursive().map(|node| node.accesskit_node());
        let focused = nodes.find(|node| node.is_focused());
        focused.and_then(|node| node.label().or(node.value())).unwrap_or_default()
    }

    #[track_caller]
    pub fn is_at(&mut self, label: &str) -> &mut Self {
        assert_eq!(self.focused(), label);
        self
    }

    pub fn taps(&mut self, key: Key) -> &mut Self {
        self.presses(Modifiers::NONE, key).settle()
    }
}
