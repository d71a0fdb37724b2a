//! Unkept work that has made way for another process, and can be brought back.

use eframe::egui::{Button, Ui, vec2};

use super::work::Work;
use crate::app::kit::{self, Icon};
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;

/// Beyond this many, the oldest quick trial is dropped. Work that would be missed never is.
const MOST_SET_ASIDE: usize = 5;

#[derive(Default)]
pub(super) struct Shelf {
    /// The oldest first.
    works: Vec<Work>,
}

impl Shelf {
    pub fn set_aside(&mut self, work: Work) {
        if !work.is_unkept() {
            return;
        }
        if self.works.len() >= MOST_SET_ASIDE
            && let Some(oldest) = self.works.iter().position(|work| !work.would_be_missed())
        {
            self.works.remove(oldest);
        }
        self.works.push(work);
    }

    pub fn take_work_on(&mut self, scenario: Handle) -> Option<Work> {
        let index = self.works.iter().position(|work| work.scenario() == Some(scenario))?;
        Some(self.works.remove(index))
    }

    pub fn would_be_missed(&self) -> bool {
        self.works.iter().any(Work::would_be_missed)
    }

    /// It gives the work that the user brings back.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> Option<Work> {
        if self.works.is_empty() {
            return None;
        }
        kit::section(ui, "Set aside, with its changes");
        for index in (0..self.works.len()).rev() {
            let title = self.works[index].title(view);
            let row = ui.horizontal(|ui| kit::from_right(ui, |ui| buttons(ui, &title)));
            match row.inner {
                Some(Choice::BringBack) => return Some(self.works.remove(index)),
                Some(Choice::Discard) => drop(self.works.remove(index)),
                None => {}
            }
        }
        None
    }
}

enum Choice {
    BringBack,
    Discard,
}

fn buttons(ui: &mut Ui, title: &str) -> Option<Choice> {
    if kit::icon_button(ui, Icon::CLOSE, &format!("Discard “{title}”")).clicked() {
        return Some(Choice::Discard);
    }
    let button = Button::new(title).truncate().min_size(vec2(ui.available_width(), 0.0));
    let is_wanted = ui.add(button).accessible_name(format!("Bring back “{title}”")).clicked();
    if is_wanted { Some(Choice::BringBack) } else { None }
}
