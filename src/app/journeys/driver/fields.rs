//! What the designer does with one input, and reads in it.

use eframe::egui::{Event, Key, Modifiers, Shape};
use egui_kittest::kittest::NodeT;

use super::Designer;

impl Designer {
    /// Presses Tab, or Shift+Tab, and types so fast that all of it arrives in one frame.
    pub fn tabs_and_types_at_once(&mut self, modifiers: Modifiers, text: &str) -> &mut Self {
        let tab = |pressed| Event::Key { key: Key::Tab, physical_key: None, pressed, repeat: false, modifiers };
        self.window.input_mut().events.extend([tab(true), tab(false), Event::Text(text.to_owned())]);
        self.settle().settle()
    }

    /// Rests the pointer on a control.
    #[track_caller]
    pub fn hovers(&mut self, label: &str) -> &mut Self {
        self.wait_until(label, |designer| designer.control(label).is_some());
        self.control(label).unwrap().hover();
        self.settle()
    }

    #[track_caller]
    pub fn text_in(&self, label: &str) -> String {
        self.control(label).unwrap().accesskit_node().value().unwrap()
    }

    /// The pieces of text that are painted with a line under them.
    pub fn underlined(&self) -> Vec<String> {
        let mut pieces = Vec::new();
        for clipped in &self.window.output().shapes {
            let Shape::Text(text) = &clipped.shape else { continue };
            let job = &text.galley.job;
            for section in job.sections.iter().filter(|section| !section.format.underline.is_empty()) {
                pieces.push(job.text[section.byte_range.start.0..section.byte_range.end.0].to_owned());
            }
        }
        pieces
    }

    /// Whether `wanted` is painted as a text of its own.
    pub fn is_painted(&self, wanted: &str) -> bool {
        let mut shapes = self.window.output().shapes.iter();
        shapes.any(|clipped| matches!(&clipped.shape, Shape::Text(text) if text.galley.text() == wanted))
    }
}
