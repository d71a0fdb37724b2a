//! The bar at the top: the game's name, the menus, Back and Forward, and the way to save.

use std::path::PathBuf;

use eframe::egui::{Button, Frame, Margin, MenuBar, Panel, RichText, Ui};

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Region, palette};
use crate::app::menus::{self, MENUS, Menu, MenuItem};
use crate::app::preferences::Preferences;
use crate::app::project::Project;
use crate::core::text::phrase::counted;
use crate::core::workspace::shown_path::shown;

/// A longer name would push the menus out of the window.
const MOST_NAME_CHARACTERS: usize = 40;

/// Says why an action is not possible now.
type Obstacles<'a> = &'a dyn Fn(Action) -> Option<&'static str>;

pub(in crate::app) fn show(
    ui: &mut Ui,
    project: &Project,
    preferences: &Preferences,
    obstacle: Obstacles<'_>,
    is_in_table: bool,
    commands: &mut Vec<Command>,
) {
    let mut bar = TopBar { recent_folders: &preferences.recent_folders, obstacle, is_in_table, commands };
    let frame = Frame::new().fill(palette(ui).panel).inner_margin(Margin::symmetric(10, 5));
    kit::begin_region(ui, Region::Menus);
    Panel::top("menus").frame(frame).show(ui, |ui| MenuBar::new().ui(ui, |ui| bar.show(ui, project)));
}

struct TopBar<'a> {
    recent_folders: &'a [PathBuf],
    obstacle: Obstacles<'a>,
    is_in_table: bool,
    commands: &'a mut Vec<Command>,
}

impl TopBar<'_> {
    fn show(&mut self, ui: &mut Ui, project: &Project) {
        let name = project.current.snapshot.name().unwrap_or("Voxel Workshop");
        let name: String = name.chars().take(MOST_NAME_CHARACTERS).collect();
        ui.label(kit::strong(name));
        ui.add_space(8.0);
        ui.spacing_mut().button_padding.x = 7.0;
        for menu in MENUS.iter() {
            ui.menu_button(menu.title, |ui| self.menu(ui, menu));
        }
        ui.add_space(8.0);
        self.arrow_button(ui, Action::Back, Icon::LEFT, "Go back");
        self.arrow_button(ui, Action::Forward, Icon::RIGHT, "Go forward");
        kit::from_right(ui, |ui| match project.unsaved.file_count {
            0 => self.palette_button(ui),
            file_count => self.save_buttons(ui, file_count),
        });
    }

    fn menu(&mut self, ui: &mut Ui, menu: &Menu) {
        ui.set_min_width(240.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, group) in menu.groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for item in group {
                self.item(ui, item);
                if item.action == Action::OpenFolder && !self.recent_folders.is_empty() {
                    ui.menu_button("Open Recent", |ui| self.recent_menu(ui));
                }
            }
        }
    }

    fn item(&mut self, ui: &mut Ui, item: &MenuItem) {
        let obstacle = (self.obstacle)(item.action);
        let has_its_keys = menus::has_its_keys(item.action, self.is_in_table);
        let keys = if has_its_keys { item.shortcut_text(ui.ctx()) } else { String::new() };
        let button = Button::new(item.label.as_str()).shortcut_text(keys);
        let response = ui.add_enabled(obstacle.is_none(), button).on_disabled_hover_text(obstacle.unwrap_or_default());
        if response.accessible_name(item.label.as_str()).clicked() {
            self.commands.push(Command::Do(item.action));
        }
    }

    fn recent_menu(&mut self, ui: &mut Ui) {
        for folder in self.recent_folders {
            if ui.button(shown(folder)).clicked() {
                self.commands.push(Command::OpenFolder(folder.clone()));
            }
        }
    }

    fn arrow_button(&mut self, ui: &mut Ui, action: Action, icon: Icon, label: &str) {
        let obstacle = (self.obstacle)(action);
        let response = ui.add_enabled_ui(obstacle.is_none(), |ui| kit::icon_button(ui, icon, label)).inner;
        if response.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked() {
            self.commands.push(Command::Do(action));
        }
    }

    fn palette_button(&mut self, ui: &mut Ui) {
        let keys = menus::shortcut_text(ui.ctx(), Action::Palette);
        if ui.button(RichText::new(format!("Find anything   {keys}")).weak()).clicked() {
            self.commands.push(Command::Do(Action::Palette));
        }
    }

    fn save_buttons(&mut self, ui: &mut Ui, file_count: usize) {
        if kit::primary_button(ui, "Save").clicked() {
            self.commands.push(Command::Do(Action::Save));
        }
        let words = format!("● Unsaved changes in {}", counted(file_count, "file"));
        if ui.button(words).on_hover_text("Show them").clicked() {
            self.commands.push(Command::Do(Action::ShowUnsaved));
        }
    }
}
