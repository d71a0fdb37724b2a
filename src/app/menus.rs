//! The one table of the actions' labels and shortcuts. The menu bar, the palette, the keyboard and the
//! list of shortcuts all read it.

use std::sync::LazyLock;

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::actions::{Action, CellAction};
use super::kit::Step;
use super::module::Module;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::capitalised;

/// Ctrl, or ⌘ on macOS.
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = COMMAND.plus(Modifiers::SHIFT);

pub(super) static MENUS: LazyLock<[Menu; 5]> =
    LazyLock::new(|| [file_menu(), edit_menu(), go_menu(), view_menu(), help_menu()]);

pub(super) struct Menu {
    pub title: &'static str,
    /// A line is drawn between one group and the next.
    pub groups: Vec<Vec<MenuItem>>,
}

pub(super) struct MenuItem {
    pub action: Action,
    pub label: String,
    /// The first is the one that is shown.
    pub shortcuts: Vec<KeyboardShortcut>,
}

impl MenuItem {
    fn new(action: Action, label: impl Into<String>) -> Self {
        Self { action, label: label.into(), shortcuts: Vec::new() }
    }

    fn keys(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.shortcuts.push(KeyboardShortcut::new(modifiers, key));
        self
    }

    /// Such as `Ctrl+S`. It is empty if the item has no shortcut.
    pub fn shortcut_text(&self, context: &Context) -> String {
        self.shortcuts.first().map(|shortcut| as_on_the_keys(context, shortcut)).unwrap_or_default()
    }

    /// Such as `Ctrl+P or Ctrl+K`.
    pub fn every_shortcut_text(&self, context: &Context) -> String {
        let texts: Vec<_> = self.shortcuts.iter().map(|shortcut| as_on_the_keys(context, shortcut)).collect();
        texts.join(" or ")
    }
}

/// egui spells punctuation out, as in `Ctrl+Slash`, and a keyboard shows `/`.
fn as_on_the_keys(context: &Context, shortcut: &KeyboardShortcut) -> String {
    let text = context.format_shortcut(shortcut);
    let key = shortcut.logical_key;
    let symbol = key.symbol_or_name();
    let is_punctuation = symbol.chars().all(|character| character.is_ascii_punctuation());
    if is_punctuation { text.replace(key.name(), symbol) } else { text }
}

fn file_menu() -> Menu {
    let opening = vec![
        MenuItem::new(Action::OpenFolder, "Open Folder…").keys(COMMAND, Key::O),
        MenuItem::new(Action::NewFolder, "New Folder…"),
    ];
    let saving = vec![
        MenuItem::new(Action::Save, "Save All").keys(COMMAND, Key::S),
        MenuItem::new(Action::SaveAs, "Save As…"),
        MenuItem::new(Action::ShowUnsaved, "Show Unsaved Changes…").keys(COMMAND_SHIFT, Key::S),
        MenuItem::new(Action::Resolve, "Resolve Conflicts…"),
        MenuItem::new(Action::DiscardAll, "Discard All Changes"),
        MenuItem::new(Action::Release, "Release Ids…"),
    ];
    let exchanging = vec![
        MenuItem::new(Action::Go(Module::Import), "Import…").keys(COMMAND, Module::Import.info().key),
        MenuItem::new(Action::Export, "Export…").keys(COMMAND, Key::E),
    ];
    let program = vec![
        MenuItem::new(Action::Preferences, "Preferences…").keys(COMMAND, Key::Comma),
        MenuItem::new(Action::Quit, "Quit").keys(COMMAND, Key::Q),
    ];
    Menu { title: "File", groups: vec![opening, saving, exchanging, program] }
}

fn edit_menu() -> Menu {
    let history = vec![
        MenuItem::new(Action::Undo, "Undo").keys(COMMAND, Key::Z),
        MenuItem::new(Action::Redo, "Redo").keys(COMMAND_SHIFT, Key::Z).keys(COMMAND, Key::Y),
    ];
    let mut adding = vec![MenuItem::new(Action::New(None), "New Definition…").keys(COMMAND, Key::N)];
    for kind in Kind::AS_LISTED {
        adding.push(MenuItem::new(Action::New(Some(kind)), format!("New {}…", capitalised(kind.name()))));
    }
    adding.push(MenuItem::new(Action::DeclareField, "Declare a Field…"));
    let on_selection = vec![
        MenuItem::new(Action::Duplicate, "Duplicate").keys(COMMAND, Key::D),
        MenuItem::new(Action::Discard, "Discard Its Changes"),
        MenuItem::new(Action::Deprecate, "Deprecate or Revive"),
        MenuItem::new(Action::Delete, "Delete…"),
    ];
    let on_cells = vec![
        MenuItem::new(Action::OnCells(CellAction::FillDown), "Fill Down in the Table…").keys(COMMAND, Key::D),
        MenuItem::new(Action::OnCells(CellAction::Set), "Set Cells…"),
        MenuItem::new(Action::OnCells(CellAction::Scale), "Scale Cells…"),
        MenuItem::new(Action::OnCells(CellAction::Add), "Add to Cells…"),
    ];
    let fixing = vec![MenuItem::new(Action::FixAll, "Fix All That Are Safe").keys(COMMAND, Key::Period)];
    Menu { title: "Edit", groups: vec![history, adding, on_selection, on_cells, fixing] }
}

fn go_menu() -> Menu {
    let mut browsing =
        vec![MenuItem::new(Action::Palette, "Command Palette…").keys(COMMAND, Key::P).keys(COMMAND, Key::K)];
    let back = MenuItem::new(Action::Back, "Back");
    let forward = MenuItem::new(Action::Forward, "Forward");
    // On macOS, Alt with an arrow moves by words in text.
    if cfg!(target_os = "macos") {
        browsing.push(back.keys(COMMAND, Key::OpenBracket));
        browsing.push(forward.keys(COMMAND, Key::CloseBracket));
    } else {
        browsing.push(back.keys(Modifiers::ALT, Key::ArrowLeft));
        browsing.push(forward.keys(Modifiers::ALT, Key::ArrowRight));
    }
    let mut modules = Vec::new();
    for module in Module::ALL {
        // Import stands in the File menu, beside Export.
        if module != Module::Import {
            let info = module.info();
            modules.push(MenuItem::new(Action::Go(module), format!("Go to {}", info.name)).keys(COMMAND, info.key));
        }
    }
    modules.push(MenuItem::new(Action::GoToInstruments, "Go to Instruments"));
    let finding = vec![
        MenuItem::new(Action::Find, "Search the List").keys(COMMAND, Key::F),
        MenuItem::new(Action::NextIssue, "Next Issue").keys(Modifiers::NONE, Key::F8),
    ];
    Menu { title: "Go", groups: vec![browsing, modules, finding] }
}

fn view_menu() -> Menu {
    let toggles = vec![
        MenuItem::new(Action::ToggleTable, "Switch List and Table").keys(COMMAND, Key::T),
        MenuItem::new(Action::ToggleIssues, "Show or Hide Issues").keys(COMMAND, Key::J),
        MenuItem::new(Action::ToggleTheme, "Switch Light and Dark"),
    ];
    let moves = vec![
        MenuItem::new(Action::Focus(Step::Next), "Next Part of the Window").keys(Modifiers::NONE, Key::F6),
        MenuItem::new(Action::Focus(Step::Previous), "Previous Part of the Window").keys(Modifiers::SHIFT, Key::F6),
        // Ctrl on macOS too, where the system keeps ⌘ with Tab for itself.
        MenuItem::new(Action::Tab(Step::Next), "Next Tab").keys(Modifiers::CTRL, Key::Tab),
        MenuItem::new(Action::Tab(Step::Previous), "Previous Tab").keys(Modifiers::CTRL | Modifiers::SHIFT, Key::Tab),
    ];
    Menu { title: "View", groups: vec![toggles, moves] }
}

fn help_menu() -> Menu {
    let reading = vec![
        MenuItem::new(Action::ToggleManual, "Manual").keys(Modifiers::NONE, Key::F1),
        MenuItem::new(Action::Tutorial, "Tutorial"),
        MenuItem::new(Action::Glossary, "Glossary"),
    ];
    let program = vec![
        MenuItem::new(Action::Shortcuts, "Keyboard Shortcuts").keys(COMMAND, Key::Slash),
        MenuItem::new(Action::About, "About Voxel Workshop"),
    ];
    Menu { title: "Help", groups: vec![reading, program] }
}

/// The items of every menu, in their order.
pub(super) fn items() -> impl Iterator<Item = &'static MenuItem> {
    MENUS.iter().flat_map(|menu| &menu.groups).flatten()
}

/// It is empty if the action has no shortcut.
pub(super) fn shortcut_text(context: &Context, action: Action) -> String {
    items().find(|item| item.action == action).map(|item| item.shortcut_text(context)).unwrap_or_default()
}

/// Ctrl+D fills down in a table, as in any spreadsheet, and duplicates everywhere else.
pub(super) fn has_its_keys(action: Action, is_in_table: bool) -> bool {
    match action {
        Action::Duplicate => !is_in_table,
        Action::OnCells(CellAction::FillDown) => is_in_table,
        _ => true,
    }
}

/// Takes the shortcut that was pressed in this frame, if any.
pub(super) fn take_shortcut(context: &Context, is_in_table: bool) -> Option<Action> {
    // A shortcut without Shift also matches with it, so those with Shift go first.
    for with_shift in [true, false] {
        for item in items().filter(|item| has_its_keys(item.action, is_in_table)) {
            for shortcut in item.shortcuts.iter().filter(|shortcut| shortcut.modifiers.shift == with_shift) {
                let was_pressed = context.input_mut(|input| input.consume_shortcut(shortcut));
                if was_pressed {
                    return Some(item.action);
                }
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_items_share_a_shortcut() {
        for is_in_table in [false, true] {
            let mut taken = HashSet::new();
            for item in items().filter(|item| has_its_keys(item.action, is_in_table)) {
                for shortcut in &item.shortcuts {
                    assert!(taken.insert(shortcut), "{}", item.label);
                }
            }
        }
    }
}
