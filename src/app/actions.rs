//! The commands that need no more than a name. `menus` gives them their labels and shortcuts.

use super::kit::Step;
use super::module::Module;
use crate::core::schema::kind::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    OpenFolder,
    /// Starts out as a copy of the starter.
    NewFolder,
    /// The same dialog, set to an empty game.
    NewEmptyGame,
    Save,
    SaveAs,
    ShowUnsaved,
    Resolve,
    /// Undoes or clears what an interrupted save has left.
    ClearUp,
    /// Takes back the unsaved changes of the selected definition.
    Discard,
    DiscardAll,
    Export,
    Undo,
    Redo,
    /// Without a kind, the one that the Library shows.
    New(Option<Kind>),
    Duplicate,
    Deprecate,
    Delete,
    OnCells(CellAction),
    /// For the kind that the Library shows.
    DeclareField,
    FixAll,
    Release,
    Palette,
    Back,
    Forward,
    Preferences,
    Quit,
    Go(Module),
    GoToInstruments,
    Find,
    /// Between the Library's list with its form, and its table.
    ToggleTable,
    ToggleIssues,
    NextIssue,
    ToggleTheme,
    /// Moves the keyboard to another region of the window.
    Focus(Step),
    Tab(Step),
    /// Opens the manual where it was left, or closes it.
    ToggleManual,
    Tutorial,
    Glossary,
    Shortcuts,
    About,
}

/// What is done to the selected cells of a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum CellAction {
    FillDown,
    Set,
    Scale,
    Add,
}
