//! The list beside a question, with a choice among the kinds that it can be about.

use eframe::egui::{Align, Layout, Ui};

use super::played::Played;
use super::question::{self, Question, Tab};
use crate::app::kit::{self, Icon};
use crate::app::view::View;
use crate::app::widgets::browser::Browser;
use crate::core::edit::identity::handles::Handle;
use crate::core::progression::graph::NodeIndex;
use crate::core::text::phrase::capitalised;

pub(super) struct Chooser {
    tab: Tab,
    /// One for each of the tab's kinds.
    browsers: Vec<Browser>,
    current: usize,
}

impl Chooser {
    pub fn new(tab: Tab) -> Self {
        let browsers = tab.kinds().iter().map(|&kind| Browser::new(kind, |definition| !definition.is_deprecated));
        Self { tab, browsers: browsers.collect(), current: 0 }
    }

    pub fn selection(&self) -> Option<Handle> {
        self.browsers[self.current].selection
    }

    pub fn select(&mut self, handle: Handle) {
        if let Some(position) = self.tab.kinds().iter().position(|&kind| kind == handle.kind) {
            self.current = position;
            self.browsers[position].select(handle);
        }
    }

    pub fn sidebar(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        kit::sidebar(ui, |ui| {
            let names: Vec<_> = self.tab.kinds().iter().map(|kind| capitalised(kind.plural())).collect();
            let choices: Vec<_> = names.iter().map(String::as_str).enumerate().collect();
            kit::tabs(ui, &mut self.current, &choices);
            self.browsers[self.current].show(ui, view);
        });
    }

    /// Shows the page's heading, and gives its subject. With no subject, the page says so instead.
    pub fn heading(
        &self,
        ui: &mut Ui,
        view: &mut View<'_>,
        played: Played<'_>,
        asked: &mut Option<Question>,
    ) -> Option<NodeIndex> {
        let subject = self.selection().and_then(|handle| Some((handle, played.node_of(handle)?)));
        let Some((handle, node)) = subject else {
            kit::empty_state(ui, Icon::TREE, "Nothing is chosen", "Pick something from the list.", |_| {});
            return None;
        };
        let definition = played.reach.graph.definition(node)?;
        ui.horizontal(|ui| {
            kit::from_right(ui, |ui| {
                *asked = question::buttons(ui, view, self.tab, handle);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| kit::title(ui, definition.title()));
            });
        });
        Some(node)
    }
}
