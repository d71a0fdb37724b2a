//! Which part of the map is in view.

use std::ops::RangeInclusive;

use eframe::egui::{EventFilter, Key, Pos2, Rect, Response, Vec2, pos2, vec2};

use crate::core::lab::progression::map::{Area, Map, Point};

const ZOOMS: RangeInclusive<f32> = 0.1..=2.5;
/// The map opens no smaller than this, so that its cards can be read.
const LEAST_FIRST_ZOOM: f32 = 0.7;
/// What is asked for is shown no smaller than this.
const READING_ZOOM: f32 = 0.85;
pub(super) const ZOOM_STEP: f32 = 1.25;
/// The turn of the wheel, in points, that zooms by a factor of e.
const WHEEL_PER_ZOOM: f32 = 300.0;
/// In points on the screen.
const MARGIN: f32 = 14.0;
const KEY_STEP: f32 = 80.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Camera {
    /// The point of the map at the canvas's upper left corner.
    corner: Vec2,
    pub zoom: f32,
    pub canvas: Rect,
}

impl Camera {
    /// At the top of the map, with as much of its width as can be read.
    pub fn opening(map: &Map, canvas: Rect) -> Self {
        let zoom = ((canvas.width() - 2.0 * MARGIN) / map.width).clamp(LEAST_FIRST_ZOOM, 1.0);
        Self { corner: Vec2::splat(-MARGIN / zoom), zoom, canvas }
    }

    pub fn point(&self, point: Point) -> Pos2 {
        self.canvas.min + (vec2(point.x, point.y) - self.corner) * self.zoom
    }

    pub fn rect(&self, area: Area) -> Rect {
        Rect::from_min_size(self.point(Point { x: area.left, y: area.top }), vec2(area.width, area.height) * self.zoom)
    }

    pub fn fit(&mut self, map: &Map) {
        let room = self.canvas.size() - Vec2::splat(2.0 * MARGIN);
        self.zoom = (room / vec2(map.width, map.height)).min_elem().clamp(*ZOOMS.start(), 1.0);
        self.centre_on(pos2(map.width, map.height) / 2.0);
    }

    pub fn show_top_of(&mut self, band: Area) {
        self.zoom = self.zoom.max(LEAST_FIRST_ZOOM);
        self.corner = vec2(band.left, band.top) - Vec2::splat(MARGIN / self.zoom);
    }

    pub fn show_card(&mut self, card: Area) {
        self.zoom = self.zoom.max(READING_ZOOM);
        self.centre_on(pos2(card.left + card.width / 2.0, card.top + card.height / 2.0));
    }

    fn centre_on(&mut self, point: Pos2) {
        self.corner = point.to_vec2() - self.canvas.size() / (2.0 * self.zoom);
    }

    /// What is at `fixed` on the screen stays there.
    pub fn zoom_by(&mut self, factor: f32, fixed: Pos2) {
        let from_corner = fixed - self.canvas.min;
        let on_map = self.corner + from_corner / self.zoom;
        self.zoom = (self.zoom * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
        self.corner = on_map - from_corner / self.zoom;
    }

    /// Follows the pointer and the keys, and never lets the map leave the middle of the canvas.
    pub fn follow(&mut self, canvas: &Response, map: &Map) {
        self.corner -= canvas.drag_delta() / self.zoom;
        if canvas.contains_pointer()
            && let Some(pointer) = canvas.ctx.pointer_hover_pos()
        {
            let wheel = canvas.ctx.input(|input| input.smooth_scroll_delta);
            let pinch = canvas.ctx.input(|input| input.zoom_delta());
            self.corner.x -= wheel.x / self.zoom;
            self.zoom_by(pinch * (wheel.y / WHEEL_PER_ZOOM).exp(), pointer);
        }
        if canvas.has_focus() {
            self.follow_keys(canvas);
        }
        let half_view = self.canvas.size() / (2.0 * self.zoom);
        self.corner = self.corner.clamp(-half_view, vec2(map.width, map.height) - half_view);
    }

    fn follow_keys(&mut self, canvas: &Response) {
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        canvas.ctx.memory_mut(|memory| memory.set_focus_lock_filter(canvas.id, arrows));
        let is_pressed = |key: Key| canvas.ctx.input(|input| input.key_pressed(key) && !input.modifiers.command);
        let moves = [
            (Key::ArrowLeft, Vec2::LEFT),
            (Key::ArrowRight, Vec2::RIGHT),
            (Key::ArrowUp, Vec2::UP),
            (Key::ArrowDown, Vec2::DOWN),
        ];
        for (_, direction) in moves.into_iter().filter(|&(key, _)| is_pressed(key)) {
            self.corner += direction * KEY_STEP / self.zoom;
        }
        if is_pressed(Key::Plus) || is_pressed(Key::Equals) {
            self.zoom_by(ZOOM_STEP, self.canvas.center());
        } else if is_pressed(Key::Minus) {
            self.zoom_by(1.0 / ZOOM_STEP, self.canvas.center());
        }
    }
}
