//! The cards that list a game's own fields and kinds of tool, with the buttons that change them.

use eframe::egui::Ui;

use crate::app::command::{Command, Declaring};
use crate::app::kit::{self, Icon};
use crate::app::view::View;
use crate::core::kinds::own::declarations::Declared;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{capitalised, in_words};
use crate::core::words::declaration::{what_it_takes, when_not_given};

const ABOUT_FIELDS: &str = "A game can give its blocks, items, substances, reactions and recipes any fields that it \
    needs. They are checked, shown, filtered and exported like the built-in ones.";
const ABOUT_TOOLS: &str = "Every game has the pickaxe, the axe, the shovel, the hoe and the hammer.";
const BUTTONS_WIDTH: f32 = 120.0;
const BUTTONS_SHARE: f32 = 0.1;

pub(super) fn own_fields(ui: &mut Ui, view: &mut View<'_>) {
    let snapshot = view.snapshot;
    let mut all = Vec::new();
    for kind in Kind::WITH_IDS {
        all.extend(snapshot.settings.declarations.of(kind).iter().map(|declared| (kind, declared)));
    }
    kit::card(ui, "Own fields", |ui| {
        kit::weak(ui, ABOUT_FIELDS);
        if !all.is_empty() {
            table_of_fields(ui, view, &all);
        }
        if ui.button("Declare a field…").clicked() {
            view.send(Command::Declare(Declaring::NewField(Kind::Block)));
        }
    });
}

fn table_of_fields(ui: &mut Ui, view: &mut View<'_>, all: &[(Kind, &Declared)]) {
    let columns = [
        kit::text_column("Field", 1.2),
        kit::text_column("Of", 0.8),
        kit::text_column("Takes", 2.2),
        kit::text_column("When not given", 1.0),
        kit::text_column("", BUTTONS_SHARE).at_least(BUTTONS_WIDTH),
    ];
    kit::form_table(ui, &columns, all.len(), |row| {
        let (kind, Declared { own, is_sound }) = all[row.index];
        row.text(capitalised(&in_words(&own.name))).on_hover_text(own.to_field().help);
        row.text(capitalised(kind.plural()));
        if *is_sound {
            row.text(capitalised(&what_it_takes(own)));
            row.text(capitalised(&when_not_given(view.snapshot, own)));
        } else {
            row.weak("Its declaration has an issue");
            row.weak("");
        }
        row.cell(|ui| {
            let name = format!("the {} of {}", in_words(&own.name), kind.plural());
            if ui.button("Change…").accessible_name(format!("Change {name}")).clicked() {
                view.send(Command::Declare(Declaring::ChangeField(kind, own.name.clone())));
            }
            if kit::icon_button(ui, Icon::CLOSE, &format!("Remove {name}")).clicked() {
                view.send(Command::Declare(Declaring::RemoveField(kind, own.name.clone())));
            }
        });
    });
}

pub(super) fn tool_kinds(ui: &mut Ui, view: &mut View<'_>) {
    let snapshot = view.snapshot;
    kit::card(ui, "Kinds of tool", |ui| {
        kit::weak(ui, ABOUT_TOOLS);
        for kind in &snapshot.settings.declarations.tool_kinds {
            let name = in_words(kind);
            ui.horizontal(|ui| {
                ui.label(capitalised(&name));
                if ui.button("Rename…").accessible_name(format!("Rename {name}")).clicked() {
                    view.send(Command::Declare(Declaring::RenameToolKind(kind.clone())));
                }
                if kit::icon_button(ui, Icon::CLOSE, &format!("Remove {name}")).clicked() {
                    view.send(Command::Declare(Declaring::RemoveToolKind(kind.clone())));
                }
            });
        }
        if ui.button("Add a kind of tool…").clicked() {
            view.send(Command::Declare(Declaring::NewToolKind));
        }
    });
}
