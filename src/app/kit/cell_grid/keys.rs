//! What the keys do in a grid, and in the input of a cell.

use eframe::egui::{Event, FocusDirection, Key, Modifiers, Pos2, Ui};

use super::model::{GridEvent, GridPlace, GridShape, GridTarget};

/// How an edit of a cell began, which decides what the left and right arrows do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellTyping {
    /// They leave the cell.
    Over,
    /// They move in its text.
    Within,
}

/// How Enter or Tab leaves a cell that is edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellExit {
    Down,
    Up,
    Next,
    Previous,
}

impl CellExit {
    fn of(event: &Event) -> Option<Self> {
        let Event::Key { key, pressed: true, modifiers, .. } = *event else { return None };
        match key {
            _ if modifiers.command || modifiers.ctrl || modifiers.alt => None,
            Key::Tab if modifiers.shift => Some(Self::Previous),
            Key::Tab => Some(Self::Next),
            Key::Enter if modifiers.shift => Some(Self::Up),
            Key::Enter => Some(Self::Down),
            _ => None,
        }
    }

    /// Takes the key from the frame's events.
    pub fn take(ui: &Ui) -> Option<Self> {
        take_first(ui, Self::of)
    }

    pub(super) fn take_tab(ui: &Ui) -> Option<Self> {
        take_first(ui, |event| Self::of(event).filter(|exit| exit.is_tab()))
    }

    pub(super) fn is_tab(self) -> bool {
        matches!(self, Self::Next | Self::Previous)
    }
}

/// With no cursor, only a key that names a cell by itself counts. An arrow may be part of typing that runs on.
pub(super) fn take_without_cursor(ui: &Ui) -> Option<GridEvent> {
    take_first(ui, |event| match event {
        Event::Key { key: Key::Home, pressed: true, modifiers, .. } if modifiers.command => {
            Some(GridEvent::Select(GridTarget::Cell(GridPlace { row: 0, column: 0 })))
        }
        _ => None,
    })
}

pub(super) struct Keys<'a> {
    pub shape: &'a GridShape<'a>,
    pub cursor: GridPlace,
    pub rows_in_a_page: usize,
    /// Where a menu opens that a key asks for.
    pub menu_corner: Pos2,
}

impl Keys<'_> {
    /// Takes the first event that means something to a grid with the focus.
    pub fn take(&self, ui: &Ui) -> Option<GridEvent> {
        let taken = take_first(ui, |event| match event {
            Event::Key { key, pressed: true, modifiers, .. } => self.meaning(*key, *modifiers),
            Event::Copy => Some(GridEvent::Copy),
            Event::Cut => Some(GridEvent::Cut),
            Event::Paste(text) => Some(GridEvent::Paste(text.clone())),
            _ => None,
        });
        // The space bar is a key here. It also arrives as text, which must not reach the input that it opens.
        if taken.is_some() {
            ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(text) if text == " ")));
            return taken;
        }
        let is_typing = |event: &Event| matches!(event, Event::Text(text) if !text.trim().is_empty());
        if ui.input(|input| input.events.iter().any(is_typing)) { Some(GridEvent::TypeOver) } else { None }
    }

    /// Takes an arrow or a page key that ends the typing in a cell, and gives the cell that it leads to.
    pub fn take_arrow_out(&self, ui: &Ui, typing: CellTyping) -> Option<GridPlace> {
        take_first(ui, |event| {
            let Event::Key { key, pressed: true, modifiers, .. } = *event else { return None };
            match key {
                _ if modifiers.command || modifiers.alt || modifiers.shift => None,
                Key::ArrowUp | Key::ArrowDown | Key::PageUp | Key::PageDown => self.moved(self.cursor, key, modifiers),
                Key::ArrowLeft | Key::ArrowRight if typing == CellTyping::Over => {
                    self.moved(self.cursor, key, modifiers)
                }
                _ => None,
            }
        })
    }

    fn meaning(&self, key: Key, modifiers: Modifiers) -> Option<GridEvent> {
        let select = |place| GridEvent::Select(GridTarget::Cell(place));
        Some(match key {
            _ if modifiers.alt => return None,
            Key::A if modifiers.command => GridEvent::SelectAll,
            // Ctrl on macOS too, where the system keeps ⌘ with the space bar for itself.
            Key::Space if modifiers.ctrl => GridEvent::SelectColumns,
            Key::Space if modifiers.shift => GridEvent::SelectRows,
            Key::Enter | Key::F2 | Key::Space => GridEvent::Edit,
            Key::Delete | Key::Backspace => GridEvent::Clear,
            Key::F10 if modifiers.shift => GridEvent::Menu { corner: self.menu_corner },
            Key::Escape => select(self.cursor),
            _ if modifiers.shift => {
                let from = self.shape.far_corner.unwrap_or(self.cursor);
                GridEvent::Extend(GridTarget::Cell(self.moved(from, key, modifiers)?))
            }
            _ => select(self.moved(self.cursor, key, modifiers)?),
        })
    }

    fn last(&self) -> GridPlace {
        GridPlace { row: self.shape.row_count - 1, column: self.shape.columns.len() - 1 }
    }

    /// With Ctrl, a key goes as far as it can.
    fn moved(&self, from: GridPlace, key: Key, modifiers: Modifiers) -> Option<GridPlace> {
        let GridPlace { mut row, mut column } = from;
        let last = self.last();
        let step = if modifiers.command { usize::MAX } else { 1 };
        match key {
            Key::ArrowUp => row = row.saturating_sub(step),
            Key::ArrowDown => row = row.saturating_add(step),
            Key::ArrowLeft => column = column.saturating_sub(step),
            Key::ArrowRight => column = column.saturating_add(step),
            Key::PageUp => row = row.saturating_sub(self.rows_in_a_page),
            Key::PageDown => row += self.rows_in_a_page,
            Key::Home if modifiers.command => return Some(GridPlace { row: 0, column: 0 }),
            Key::End if modifiers.command => return Some(last),
            Key::Home => column = 0,
            Key::End => column = last.column,
            _ => return None,
        }
        Some(GridPlace { row: row.min(last.row), column: column.min(last.column) })
    }

    /// Tab goes through the cells as one reads them. Enter goes down, and back to the column where Tabs began.
    pub fn after(&self, exit: CellExit, tabs_began_in: Option<usize>) -> GridPlace {
        let GridPlace { row, column } = self.cursor;
        let width = self.shape.columns.len();
        let number = row * width + column;
        let numbered = |number: usize| GridPlace { row: number / width, column: number % width };
        match exit {
            CellExit::Down => GridPlace { row: self.last().row.min(row + 1), column: tabs_began_in.unwrap_or(column) },
            CellExit::Up => GridPlace { row: row.saturating_sub(1), column },
            CellExit::Next => numbered((number + 1).min(self.shape.row_count * width - 1)),
            CellExit::Previous => numbered(number.saturating_sub(1)),
        }
    }
}

/// Removes the first event that has a meaning, and keeps egui from moving the focus for it.
fn take_first<T>(ui: &Ui, meaning: impl Fn(&Event) -> Option<T>) -> Option<T> {
    let taken = ui.input_mut(|input| {
        let (index, taken) =
            input.events.iter().enumerate().find_map(|(index, event)| Some((index, meaning(event)?)))?;
        input.events.remove(index);
        Some(taken)
    })?;
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    Some(taken)
}
