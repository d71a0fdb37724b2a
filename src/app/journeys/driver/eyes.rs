//! What the designer sees, and waits to see.

use std::thread;
use std::time::{Duration, Instant};

use eframe::egui::Role;
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT, Queryable, by};

use super::Designer;

/// Only a failing test ever waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const PAUSE: Duration = Duration::from_millis(10);

impl Designer {
    /// Whether `text` is part of any label or value at this moment.
    pub fn shows(&self, text: &str) -> bool {
        self.labels().any(|label| label.contains(text))
    }

    pub fn has_label(&self, text: &str) -> bool {
        self.labels().any(|label| label == text)
    }

    /// The labels of the tabs above the page.
    pub fn tabs(&self) -> Vec<String> {
        self.window.query_all(by().role(Role::Tab)).filter_map(|tab| tab.accesskit_node().label()).collect()
    }

    pub fn label_ending_in(&self, ending: &str) -> Option<String> {
        self.labels().find(|label| label.ends_with(ending))
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |designer| designer.shows(text))
    }

    /// The window first has time to show `text`, so that this does not pass by looking too early.
    #[track_caller]
    pub fn sees_no(&mut self, text: &str) -> &mut Self {
        self.settle().wait_until(&format!("the end of {text}"), |designer| !designer.shows(text))
    }

    /// Waits until a control has scrolled wholly into sight.
    #[track_caller]
    pub fn has_in_sight(&mut self, label: &str) -> &mut Self {
        let screen = self.window.ctx.content_rect();
        self.wait_until(label, |designer| designer.control(label).is_some_and(|node| screen.contains_rect(node.rect())))
    }

    /// Waits until the window asks for no more frames.
    #[track_caller]
    pub fn comes_to_rest(&mut self) {
        self.settle().wait_until("rest", |designer| !designer.window.ctx.has_requested_repaint());
    }

    /// As on a real display, a frame is drawn only when the window asks for one. So a thread that finishes its work
    /// and does not wake the window fails the test.
    #[track_caller]
    pub(super) fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "waited for {what} among {:?}", self.labels().collect::<Vec<_>>());
            thread::sleep(PAUSE);
            while !self.window.ctx.has_requested_repaint() && start.elapsed() < PATIENCE {
                thread::sleep(PAUSE);
            }
            self.window.step();
        }
        self
    }

    /// The topmost control with exactly this label. Plain text counts only if there is no other.
    pub(super) fn control<'a>(&'a self, label: &'a str) -> Option<Node<'a>> {
        self.window.query_all(by().label(label)).max_by_key(|node| node.accesskit_node().role() != Role::Label)
    }

    fn labels(&self) -> impl Iterator<Item = String> {
        let nodes = self.window.root().children_recursive().map(|node| node.accesskit_node());
        let widgets = nodes.filter(|node| node.role() != Role::TextRun);
        widgets.flat_map(|node| [node.label(), node.value()]).flatten()
    }
}
