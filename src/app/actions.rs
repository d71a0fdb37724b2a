//! The one table of commands that have a name. Menus and shortcuts are made from it.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::command::Module;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    OpenFolder,
    CopyStarter,
    Preferences,
    Quit,
    Go(Module),
    Find,
    ToggleIssues,
    NextIssue,
    ToggleTheme,
}

pub(super) struct Named {
    pub action: Action,
    pub name: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
}

const fn plain(action: Action, name: &'static str) -> Named {
    Named { action, name, shortcut: None }
}

const fn keyed(action: Action, name: &'static str, modifiers: Modifiers, key: Key) -> Named {
    Named { action, name, shortcut: Some(KeyboardShortcut::new(modifiers, key)) }
}

/// Ctrl, or ⌘ on macOS.
const COMMAND: Modifiers = Modifiers::COMMAND;

/// Each menu's groups of actions.
pub(super) static MENUS: &[(&str, &[&[Named]])] = &[
    (
        "File",
        &[
            &[
                keyed(Action::OpenFolder, "Open Folder…", COMMAND, Key::O),
                plain(Action::CopyStarter, "New Folder from Starter…"),
            ],
            &[
                keyed(Action::Preferences, "Preferences…", COMMAND, Key::Comma),
                keyed(Action::Quit, "Quit", COMMAND, Key::Q),
            ],
        ],
    ),
    (
        "Go",
        &[
            &[
                keyed(Action::Go(Module::Library), "Go to Library", COMMAND, Key::Num1),
                keyed(Action::Go(Module::Chemistry), "Go to Chemistry Lab", COMMAND, Key::Num2),
                keyed(Action::Go(Module::Assay), "Go to Assay Lab", COMMAND, Key::Num3),
                keyed(Action::Go(Module::Bulk), "Go to Bulk Matter", COMMAND, Key::Num4),
            ],
            &[
                keyed(Action::Find, "Search the List", COMMAND, Key::F),
                keyed(Action::NextIssue, "Next Issue", Modifiers::NONE, Key::F8),
            ],
        ],
    ),
    (
        "View",
        &[&[
            keyed(Action::ToggleIssues, "Show or Hide Issues", COMMAND, Key::J),
            plain(Action::ToggleTheme, "Switch Light and Dark"),
        ]],
    ),
];

pub(super) fn all() -> impl Iterator<Item = &'static Named> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
}

/// Takes the shortcut that was pressed in this frame, if any.
pub(super) fn pressed(context: &Context) -> Option<Action> {
    // A shortcut without Shift also matches with it, so those with Shift go first.
    let by_shift = [true, false]
        .into_iter()
        .flat_map(|shift| all().filter(move |named| named.shortcut.is_some_and(|keys| keys.modifiers.shift == shift)));
    context.input_mut(|input| {
        by_shift
            .into_iter()
            .find(|named| named.shortcut.is_some_and(|keys| input.consume_shortcut(&keys)))
            .map(|named| named.action)
    })
}
