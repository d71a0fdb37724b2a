//! A grid of cells that behaves as a spreadsheet does. Only what is in sight is laid out.

mod fitting;
mod geometry;
mod headings;
mod keys;
mod model;
mod painting;
mod pointer;
mod widths;

use eframe::egui::scroll_area::ScrollSource;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    EventFilter, Id, Popup, Rect, Response, Role, ScrollArea, Sense, TextEdit, Ui, UiBuilder, Vec2, WidgetInfo,
};

use self::geometry::{CELL_HEIGHT, Geometry};
use self::headings::Headings;
pub(crate) use self::keys::{CellExit, CellTyping};
use self::keys::{Keys, take_without_cursor};
pub(crate) use self::model::*;
use self::painting::{Body, gutter_width};
use self::pointer::Pointer;
use self::widths::Widths;
use super::focus::focus_ring;
use super::regions::make_entrance;
use super::tabbing::{BEYOND_ANY_TEXT, take_keys_singly};

/// The frozen column leaves at least the rest of the width to the others.
const MOST_FROZEN_SHARE: f32 = 0.5;
/// A column is fitted to this many rows from the top, and to those in sight.
const ROWS_TO_FIT: usize = 100;

/// What a grid keeps between frames.
pub(crate) struct CellGrid {
    id: Id,
    widths: Widths,
    scroll: Vec2,
    wanted_in_sight: Option<GridPlace>,
    /// The column from which the cursor has come by Tab alone, within its row.
    tabs_began_in: Option<Id>,
    pointer: Pointer,
    /// Of the latest frame.
    geometry: Option<Geometry>,
}

impl CellGrid {
    pub fn new(id: Id) -> Self {
        Self {
            id,
            widths: Widths::default(),
            scroll: Vec2::ZERO,
            wanted_in_sight: None,
            tabs_began_in: None,
            pointer: Pointer::default(),
            geometry: None,
        }
    }

    pub fn reveal(&mut self, place: GridPlace) {
        self.wanted_in_sight = Some(place);
    }

    /// For a cursor that neither a key nor the mouse has brought there.
    pub fn jump_to(&mut self, place: GridPlace) {
        self.tabs_began_in = None;
        self.reveal(place);
    }

    /// A key that leads into the frozen column also scrolls back to the columns beside it.
    pub fn follow_key(&mut self, from: Option<GridPlace>, to: GridPlace) {
        if to.column == 0 && from.is_some_and(|from| from.column > 0) {
            self.scroll.x = 0.0;
        }
        self.reveal(to);
    }

    pub fn scroll_to_top(&mut self) {
        self.scroll.y = 0.0;
    }

    /// Keeps a row where it is on the screen, although rows have come or gone above it.
    pub fn follow_row(&mut self, was_at: usize, is_at: usize) {
        if self.geometry.as_ref().is_some_and(|geometry| geometry.rows_in_sight().contains(&was_at)) {
            self.scroll.y += (is_at as f32 - was_at as f32) * CELL_HEIGHT;
        }
    }

    pub fn has_focus(&self, ui: &Ui) -> bool {
        ui.memory(|memory| memory.has_focus(self.id))
    }

    pub fn take_focus(&self, ui: &Ui) {
        if !self.has_focus(ui) {
            ui.memory_mut(|memory| memory.request_focus(self.id));
        }
    }

    /// The keyboard comes back to the grid when a dialog, a menu or an input has let go of it.
    pub fn take_free_focus(&self, ui: &Ui) {
        let is_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        let is_clicking = ui.input(|input| input.pointer.any_down());
        if is_free && !is_clicking && !Popup::is_any_open(ui.ctx()) {
            self.take_focus(ui);
            ui.ctx().request_repaint();
        }
    }

    fn keys<'a>(&self, shape: &'a GridShape<'a>) -> Option<Keys<'a>> {
        let geometry = self.geometry.as_ref()?;
        let cursor = shape.cursor?;
        let menu_corner = geometry.body().clamp(self.cell_rect(cursor)?.center());
        Some(Keys { shape, cursor, rows_in_a_page: geometry.rows_in_a_page(), menu_corner })
    }

    /// What a key has asked for. Call it before [`Self::show`], so that an input which it opens gets the typed text.
    pub fn take_key(&mut self, ui: &Ui, shape: &GridShape<'_>) -> Option<GridEvent> {
        let is_behind_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        if !self.has_focus(ui) || is_behind_dialog || Popup::is_any_open(ui.ctx()) {
            return None;
        }
        if shape.cursor.is_none() {
            return take_without_cursor(ui);
        }
        if let Some(tab) = CellExit::take_tab(ui) {
            return Some(GridEvent::Select(GridTarget::Cell(self.leave(shape, tab)?)));
        }
        let event = self.keys(shape)?.take(ui)?;
        if matches!(event, GridEvent::Select(_) | GridEvent::Extend(_)) {
            self.tabs_began_in = None;
        }
        Some(event)
    }

    /// While the cursor's cell is typed in: the cell that a key has left it for.
    pub fn take_way_out(&mut self, ui: &Ui, shape: &GridShape<'_>, typing: CellTyping) -> Option<GridPlace> {
        if let Some(exit) = CellExit::take(ui) {
            return self.leave(shape, exit);
        }
        let next = self.keys(shape)?.take_arrow_out(ui, typing)?;
        self.tabs_began_in = None;
        Some(next)
    }

    /// The cell that the cursor is to go to.
    pub fn leave(&mut self, shape: &GridShape<'_>, exit: CellExit) -> Option<GridPlace> {
        let keys = self.keys(shape)?;
        let began_in = self.tabs_began_in.take();
        let next = keys.after(exit, shape.columns.iter().position(|column| Some(column.id) == began_in));
        if exit.is_tab() && next.row == keys.cursor.row {
            self.tabs_began_in = began_in.or(Some(shape.columns[keys.cursor.column].id));
        }
        Some(next)
    }

    /// Where a cell was in the latest frame, whether or not it was in sight.
    pub fn cell_rect(&self, place: GridPlace) -> Option<Rect> {
        let geometry = self.geometry.as_ref()?;
        if place.column < geometry.column_count() { Some(geometry.cell_rect(place)) } else { None }
    }

    /// A place to draw over a cell, at least `least_width` wide. Call it after [`Self::show`].
    pub fn over_cell(&self, ui: &mut Ui, place: GridPlace, least_width: f32) -> Option<Ui> {
        let body = self.geometry.as_ref()?.body();
        let mut rect = self.cell_rect(place)?.shrink(1.0);
        rect.set_width(rect.width().max(least_width));
        let overhang = (rect.right() - body.right()).clamp(0.0, least_width);
        let mut over = ui.new_child(UiBuilder::new().max_rect(rect.translate(Vec2::LEFT * overhang)));
        over.set_clip_rect(body);
        // A press there is not meant for the cell beneath.
        over.interact(over.max_rect(), self.id.with("over a cell"), Sense::CLICK | Sense::DRAG);
        Some(over)
    }

    /// Fills the room that `ui` has left, and gives what the mouse has asked for. `shape` has at least one cell.
    pub fn show(&mut self, ui: &mut Ui, shape: &GridShape<'_>, content: &mut impl GridContent) -> Vec<GridEvent> {
        take_keys_singly(ui.ctx());
        let mut geometry = self.lay_out(ui, shape, content);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(geometry.whole));
        ui.shrink_clip_rect(geometry.whole);
        let whole = self.as_one_control(&ui, shape, geometry.whole);
        let mut events = self.pointer.events(&ui, &whole, &mut geometry, content);
        geometry.keep_scroll_within_content();

        let area = ScrollArea::both().id_salt(self.id).auto_shrink(false).animated(false);
        let area = area.scroll_source(ScrollSource::SCROLL_BAR | ScrollSource::MOUSE_WHEEL);
        let mut body = ui.new_child(UiBuilder::new().max_rect(geometry.body()));
        body.shrink_clip_rect(geometry.body());
        // A fade at the edges would dim the frozen column, and the last digits of a number.
        body.spacing_mut().scroll.fade.strength = 0.0;
        let scrolled = area.scroll_offset(geometry.scroll).show_viewport(&mut body, |ui, _| {
            ui.set_min_size(geometry.content_size());
            Body { id: self.id, shape, geometry: &geometry, has_keyboard: whole.has_focus() }.show(ui, content);
        });
        self.scroll = scrolled.state.clamped_offset();
        events.extend(Headings { id: self.id, shape, geometry: &geometry }.show(&mut ui, &mut self.widths));
        if !events.is_empty() {
            self.tabs_began_in = None;
        }
        if !events.is_empty() || self.scroll != geometry.scroll {
            ui.ctx().request_repaint();
        }
        self.geometry = Some(geometry);
        events
    }

    fn lay_out(&mut self, ui: &Ui, shape: &GridShape<'_>, content: &mut impl GridContent) -> Geometry {
        let unfitted = self.place_cells(ui, shape);
        for (index, column) in shape.columns.iter().enumerate() {
            if !self.widths.is_known(column) {
                let rows = (0..shape.row_count.min(ROWS_TO_FIT)).chain(unfitted.rows_in_sight());
                self.widths.fit(ui, column, index, rows, content);
            } else if column.is_numeric && unfitted.x_range_in_sight(index).is_some() {
                self.widths.make_room_for_numbers(ui, column, index, unfitted.rows_in_sight(), content);
            }
        }
        let geometry = self.place_cells(ui, shape);
        self.wanted_in_sight = None;
        geometry
    }

    fn place_cells(&self, ui: &Ui, shape: &GridShape<'_>) -> Geometry {
        let whole = ui.available_rect_before_wrap();
        let widths = shape.columns.iter().enumerate().map(|(index, column)| match index {
            0 => self.widths.of(column).min(whole.width() * MOST_FROZEN_SHARE),
            _ => self.widths.of(column),
        });
        let mut geometry = Geometry::new(whole, gutter_width(ui, shape.row_count), widths, shape.row_count);
        geometry.scroll = self.scroll;
        if let Some(place) = self.wanted_in_sight {
            geometry.reveal(place);
        }
        geometry.keep_scroll_within_content();
        geometry
    }

    /// The whole grid is one stop for the keyboard.
    fn as_one_control(&self, ui: &Ui, shape: &GridShape<'_>, rect: Rect) -> Response {
        let whole = ui.interact(rect, self.id, Sense::click_and_drag());
        whole.widget_info(|| WidgetInfo::labeled(Role::Grid, true, shape.label));
        make_entrance(&whole);
        if whole.is_pointer_button_down_on() || whole.clicked() {
            self.take_focus(ui);
        }
        let keeps_keys = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(self.id, keeps_keys));
        // The cursor shows where the keyboard is, so the grid needs no ring around it.
        focus_ring(ui, &whole, Rect::NOTHING);
        whole
    }
}

/// Gives the focus to the input of a cell, which need not have been drawn yet.
pub(crate) fn begin_typing(ui: &Ui, input: Id, typing: CellTyping) {
    let end = CCursor::new(BEYOND_ANY_TEXT);
    let range = match typing {
        CellTyping::Over => CCursorRange::two(CCursor::new(0), end),
        CellTyping::Within => CCursorRange::one(end),
    };
    let mut state = TextEdit::load_state(ui.ctx(), input).unwrap_or_default();
    state.cursor.set_char_range(Some(range));
    state.store(ui.ctx(), input);
    ui.memory_mut(|memory| memory.request_focus(input));
}
