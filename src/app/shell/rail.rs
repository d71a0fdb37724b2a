//! The column of modules at the left.

use eframe::egui::{Frame, Margin, Panel, Ui};

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Region, palette};
use crate::app::menus;
use crate::app::module::Module;

const WIDTH: f32 = 76.0;

pub(in crate::app) fn show(ui: &mut Ui, current: Module, commands: &mut Vec<Command>) {
    let frame = Frame::new().fill(palette(ui).panel).inner_margin(Margin::symmetric(5, 8));
    kit::begin_region(ui, Region::Rail);
    Panel::left("rail").frame(frame).resizable(false).exact_size(WIDTH).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for module in Module::ALL {
            let info = module.info();
            let button = kit::rail_button(ui, info.icon, info.caption, info.name, module == current);
            if module == current {
                kit::make_entrance(&button);
            }
            let keys = menus::shortcut_text(ui.ctx(), Action::Go(module));
            if button.on_hover_text(format!("{}   {keys}", info.name)).clicked() {
                commands.push(Command::Do(Action::Go(module)));
            }
        }
    });
}
