//! The whole game: its map, how a player gets a thing, and what a thing is for.

mod camera;
mod chooser;
mod finder;
mod map_page;
mod painting;
mod played;
mod purpose_page;
mod question;
mod route_page;
mod route_view;

use eframe::egui::Ui;

use self::map_page::MapPage;
use self::played::{Played, Standing};
use self::purpose_page::PurposePage;
use self::question::{Question, Tab};
use self::route_page::RoutePage;
use crate::app::kit;
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;

#[derive(Default)]
pub(super) struct ProgressionPanel {
    tab: Tab,
    standing: Standing,
    map: MapPage,
    route: RoutePage,
    purpose: PurposePage,
}

impl ProgressionPanel {
    pub fn select(&mut self, handle: Handle) {
        self.go_to(Tab::Map, handle);
    }

    pub fn selected<'a>(&self, view: &View<'a>) -> Option<Definition<'a>> {
        let handle = match self.tab {
            Tab::Map => self.map.selection,
            Tab::Route => self.route.chooser.selection(),
            Tab::Purpose => self.purpose.chooser.selection(),
        };
        view.definition(handle?)
    }

    fn go_to(&mut self, tab: Tab, handle: Handle) {
        self.tab = tab;
        match tab {
            Tab::Map => self.map.select(handle),
            Tab::Route => self.route.chooser.select(handle),
            Tab::Purpose => self.purpose.chooser.select(handle),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        kit::tab_bar(ui, &mut self.tab, &Tab::ALL.map(|tab| (tab, tab.title())));
        let Some(played) = self.standing.show(ui, view) else { return };
        let asked = ui.push_id(self.tab, |ui| self.show_tab(ui, view, played)).inner;
        if let Some(Question { tab, about }) = asked {
            self.go_to(tab, about);
            ui.ctx().request_repaint();
        }
    }

    fn show_tab(&mut self, ui: &mut Ui, view: &mut View<'_>, played: Played<'_>) -> Option<Question> {
        match self.tab {
            Tab::Map => self.map.show(ui, view, played),
            Tab::Route => self.route.show(ui, view, played),
            Tab::Purpose => self.purpose.show(ui, view, played),
        }
    }
}
