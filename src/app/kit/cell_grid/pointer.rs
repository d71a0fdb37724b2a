//! What the mouse does in a grid.

use eframe::egui::{Pos2, Rect, Response, Ui, Vec2, vec2};

use super::geometry::Geometry;
use super::model::{CellControl, GridContent, GridEvent, GridPlace, GridTarget};
use super::painting::control_rect;

/// How fast a drag past an edge scrolls, in points a second for each point that it is past.
const SCROLL_RATE: f32 = 14.0;
/// A drag scrolls from this far inside the right edge, which in a full screen the pointer cannot pass.
const SCROLLING_MARGIN: f32 = 24.0;

#[derive(Default)]
pub(super) struct Pointer {
    /// How far a drag has come.
    dragged_to: Option<GridTarget>,
    /// What the last two presses were on. egui takes any two quick clicks for a double one.
    presses: [Option<GridTarget>; 2],
}

impl Pointer {
    /// A drag past an edge also scrolls `geometry`.
    pub fn events(
        &mut self,
        ui: &Ui,
        whole: &Response,
        geometry: &mut Geometry,
        content: &mut impl GridContent,
    ) -> Vec<GridEvent> {
        let Some(point) = whole.interact_pointer_pos() else {
            self.dragged_to = None;
            return Vec::new();
        };
        let mut events = Vec::new();
        let target = geometry.target_at(point);
        if ui.input(|input| input.pointer.primary_pressed()) {
            events.extend(self.press(ui, geometry, point));
        } else if whole.dragged() {
            events.extend(self.drag(ui, geometry, point));
        }
        if let Some(GridTarget::Cell(place)) = target
            && whole.clicked()
            && ui.input(|input| input.modifiers.is_none())
        {
            let is_double = whole.double_clicked() && self.presses[0] == self.presses[1];
            if is_double || is_on_control(geometry, content, place, point) {
                events.push(GridEvent::Edit);
            }
        }
        if let Some(target) = target
            && whole.secondary_clicked()
        {
            if !is_selected(content, geometry, target) {
                events.push(GridEvent::Select(target));
            }
            events.push(GridEvent::Menu { corner: point });
        }
        events
    }

    fn press(&mut self, ui: &Ui, geometry: &Geometry, point: Pos2) -> Option<GridEvent> {
        let modifiers = ui.input(|input| input.modifiers);
        let target = geometry.target_at(point);
        self.dragged_to = target;
        self.presses = [self.presses[1], target];
        let is_in_corner = geometry.headings().contains(point) && geometry.gutter_range().contains(point.x);
        match target {
            None if is_in_corner => Some(GridEvent::SelectAll),
            None => None,
            Some(target) if modifiers.shift => Some(GridEvent::Extend(target)),
            Some(target) if modifiers.command => Some(GridEvent::Toggle(target)),
            Some(target) => Some(GridEvent::Select(target)),
        }
    }

    fn drag(&mut self, ui: &Ui, geometry: &mut Geometry, point: Pos2) -> Option<GridEvent> {
        let before = self.dragged_to?;
        let body = geometry.body();
        let place = geometry.nearest_cell(body.clamp(point));
        let beyond = point - body.with_max_x(body.right() - SCROLLING_MARGIN).clamp(point);
        let (target, beyond) = match before {
            GridTarget::Cell(_) => (GridTarget::Cell(place), beyond),
            GridTarget::Row(_) => (GridTarget::Row(place.row), vec2(0.0, beyond.y)),
            GridTarget::Column(_) => (GridTarget::Column(place.column), vec2(beyond.x, 0.0)),
        };
        if beyond != Vec2::ZERO {
            geometry.scroll += beyond * SCROLL_RATE * ui.input(|input| input.stable_dt);
            ui.ctx().request_repaint();
        }
        self.dragged_to = Some(target);
        if target == before { None } else { Some(GridEvent::Extend(target)) }
    }
}

fn is_on_control(geometry: &Geometry, content: &mut impl GridContent, place: GridPlace, point: Pos2) -> bool {
    let control = content.row(place.row).cells[place.column].control;
    let Some(x_range) = geometry.x_range_in_sight(place.column) else { return false };
    let cell = Rect::from_x_y_ranges(x_range, geometry.y_range(place.row));
    control != CellControl::Plain && control_rect(cell, control).contains(point)
}

/// A row or a column counts if it is selected as far as it is in sight.
fn is_selected(content: &impl GridContent, geometry: &Geometry, target: GridTarget) -> bool {
    match target {
        GridTarget::Cell(place) => content.is_selected(place),
        GridTarget::Row(row) => {
            (0..geometry.column_count()).all(|column| content.is_selected(GridPlace { row, column }))
        }
        GridTarget::Column(column) => {
            geometry.rows_in_sight().all(|row| content.is_selected(GridPlace { row, column }))
        }
    }
}
