//! The dialog for the theme, the temperature scale, the Issues drawer and the text editor.

use eframe::egui::{Response, Ui};

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, DialogState};
use crate::app::preferences::{Preferences, TemperatureScale};
use crate::app::view::View;

pub(super) fn show(ui: &Ui, view: &mut View<'_>, preferences: &mut Preferences) -> DialogState {
    kit::ask(ui, "Preferences", 460.0, |ui| {
        ui.horizontal_top(|ui| {
            theme_choice(ui, view, preferences);
            scale_choice(ui, &mut preferences.scale);
        });
        issues_choice(ui, &mut preferences.hides_issues);
        let input = editor_input(ui, &mut preferences.editor);
        let done_button = kit::dialog_buttons(ui, |ui| kit::primary_button(ui, "Done"));
        kit::focus_first(&done_button);
        if kit::submitted(&input) { DialogState::Closed } else { DialogState::closed_by(&[done_button]) }
    })
}

/// The control works on a copy. The action changes the preference, and the theme with it.
fn theme_choice(ui: &mut Ui, view: &mut View<'_>, preferences: &Preferences) {
    let mut is_light = preferences.is_light;
    kit::captioned(ui, "Theme", 140.0, |ui| kit::segmented(ui, &mut is_light, &[(false, "Dark"), (true, "Light")]));
    if is_light != preferences.is_light {
        view.send(Command::Do(Action::ToggleTheme));
    }
}

fn scale_choice(ui: &mut Ui, scale: &mut TemperatureScale) {
    let scales = [(TemperatureScale::Kelvin, "Kelvin"), (TemperatureScale::Celsius, "Celsius")];
    kit::captioned(ui, "Temperatures", 160.0, |ui| kit::segmented(ui, scale, &scales));
}

fn issues_choice(ui: &mut Ui, hides_issues: &mut bool) {
    let mut opens_issues = !*hides_issues;
    ui.checkbox(&mut opens_issues, "Open Issues when a save in another program brings a new one");
    *hides_issues = !opens_issues;
}

fn editor_input(ui: &mut Ui, command: &mut String) -> Response {
    let input = kit::captioned(ui, "Text editor", ui.available_width(), |ui| {
        kit::input(ui, "Editor command", ui.available_width(), command)
    });
    let advice = "For example `code --goto {file}:{line}:{column}`. Leave it empty to use the editor that your \
                  system's `VISUAL` or `EDITOR` setting names, or else one that is installed.";
    kit::prose(ui, advice, kit::palette(ui).weak);
    input
}
