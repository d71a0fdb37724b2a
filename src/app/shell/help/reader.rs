//! The manual in the window: beside the module where there is room for both, and in its place where there is not.

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::contents::Contents;
use super::page_view::{Bookmark, PageView};
use super::typesetter::Click;
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Region, Tone, palette};
use crate::app::manual::{self, Address, Target};

/// What a module has in a window that is 1024 wide.
const LEAST_WIDTH_OF_MODULE: f32 = 948.0;
const LEAST_WIDTH_BESIDE: f32 = 380.0;
const MOST_WIDTH_BESIDE: f32 = 560.0;
const CONTENTS_WIDTH: f32 = 250.0;
const BAR_MARGIN: Margin = Margin::symmetric(10, 5);
const CONTENTS_MARGIN: Margin = Margin { bottom: 0, ..Margin::same(10) };

pub(in crate::app) struct ManualReader {
    is_open: bool,
    /// Whether the window was wide enough for it and the module, in the last frame.
    has_room_beside: bool,
    /// Whether the user has asked for the whole width.
    is_widened: bool,
    /// Beside a module, the contents are shown in place of the page.
    wants_contents: bool,
    contents: Contents,
    page: PageView,
    /// Where the links that were followed stand, the latest last.
    trail: Vec<Bookmark>,
}

impl Default for ManualReader {
    fn default() -> Self {
        Self {
            is_open: false,
            has_room_beside: false,
            is_widened: false,
            wants_contents: false,
            contents: Contents::default(),
            page: PageView::at(Bookmark { address: Address::top_of(manual::GUIDE), below_heading: 0.0 }),
            trail: Vec::new(),
        }
    }
}

impl ManualReader {
    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
        self.page.wants_focus = self.is_open;
    }

    pub fn open_at(&mut self, address: Address) {
        self.is_open = true;
        self.trail.push(self.page.bookmark.clone());
        self.turn_to(Bookmark { address, below_heading: 0.0 });
    }

    fn turn_to(&mut self, bookmark: Bookmark) {
        self.page.go_to(bookmark);
        self.page.wants_focus = true;
        self.wants_contents = false;
    }

    pub fn covers_the_panels(&self) -> bool {
        self.is_open && (self.is_widened || !self.has_room_beside)
    }

    /// The user has asked for something in the panels, so they must be in sight.
    pub fn make_way(&mut self) {
        self.is_widened = false;
        if self.covers_the_panels() {
            self.is_open = false;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let spare_width = ui.available_width() - LEAST_WIDTH_OF_MODULE;
        self.has_room_beside = spare_width >= LEAST_WIDTH_BESIDE;
        if !self.is_open {
            return;
        }
        kit::begin_region(ui, Region::Manual);
        let is_whole = self.covers_the_panels();
        let width = if is_whole { ui.available_width() } else { spare_width.min(MOST_WIDTH_BESIDE) };
        let frame = Frame::new().fill(palette(ui).canvas);
        Panel::right("manual").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
            let bar_frame = Frame::new().fill(palette(ui).panel).inner_margin(BAR_MARGIN);
            Panel::top("manual bar")
                .frame(bar_frame)
                .show(ui, |ui| ui.horizontal(|ui| self.bar(ui, is_whole, commands)));
            self.body(ui, is_whole, commands);
        });
    }

    fn bar(&mut self, ui: &mut Ui, is_whole: bool, commands: &mut Vec<Command>) {
        ui.label(kit::strong("Manual"));
        let back =
            ui.add_enabled_ui(!self.trail.is_empty(), |ui| kit::icon_button(ui, Icon::LEFT, "Back in the manual"));
        if back.inner.on_disabled_hover_text("This is where you started").clicked()
            && let Some(bookmark) = self.trail.pop()
        {
            self.turn_to(bookmark);
        }
        if !is_whole && kit::icon_button(ui, Icon::LINES, "Contents and search").clicked() {
            self.wants_contents = !self.wants_contents;
            self.contents.wants_focus = self.wants_contents;
        }
        kit::from_right(ui, |ui| {
            if kit::icon_button(ui, Icon::CLOSE, "Close the manual").clicked() {
                commands.push(Command::Do(Action::ToggleManual));
            }
            let label = if is_whole { "Put the manual beside your work" } else { "Widen the manual" };
            if self.has_room_beside && kit::icon_button(ui, Icon::WIDEN, label).clicked() {
                self.is_widened = !self.is_widened;
            }
        });
    }

    fn body(&mut self, ui: &mut Ui, is_whole: bool, commands: &mut Vec<Command>) {
        let contents_frame = Frame::new().fill(palette(ui).panel).inner_margin(CONTENTS_MARGIN);
        if is_whole {
            let panel =
                Panel::left("manual contents").frame(contents_frame).resizable(false).exact_size(CONTENTS_WIDTH);
            panel.show(ui, |ui| self.show_contents(ui));
        } else if self.wants_contents {
            CentralPanel::default().frame(contents_frame).show(ui, |ui| self.show_contents(ui));
            return;
        }
        let click = CentralPanel::default().frame(Frame::new()).show(ui, |ui| self.page.show(ui)).inner;
        match click {
            Some(Click::Link(Target::Local(address))) => self.open_at(address.clone()),
            Some(Click::Link(Target::Web(url))) => {
                if let Err(error) = open::that_detached(url) {
                    commands.push(Command::Tell(Tone::Error, format!("No browser could open `{url}`: {error}.")));
                }
            }
            Some(Click::Picture) => self.is_widened = !self.is_widened,
            None => {}
        }
    }

    fn show_contents(&mut self, ui: &mut Ui) {
        let Some(choice) = self.contents.show(ui, &self.page.bookmark.address) else { return };
        if choice.is_final {
            self.open_at(choice.address);
        } else {
            self.page.go_to(Bookmark { address: choice.address, below_heading: 0.0 });
        }
    }
}
