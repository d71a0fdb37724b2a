//! One page of the manual, scrolled to where the reader is.

use std::mem;

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{EventFilter, Id, Key, Margin, Modifiers, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::picture::Pictures;
use super::text::LINE_HEIGHT;
use super::typesetter::{Click, Typesetter};
use crate::app::kit;
use crate::app::manual::{self, Address, Page};

const MARGIN: Margin = Margin::symmetric(18, 14);
/// Longer lines are hard to follow.
const LONGEST_LINE: f32 = 780.0;
const LINES_FOR_AN_ARROW: f32 = 3.0;

/// It is counted from a heading, so that it holds at any width.
#[derive(Clone)]
pub(super) struct Bookmark {
    pub address: Address,
    pub below_heading: f32,
}

pub(super) struct PageView {
    pub bookmark: Bookmark,
    /// The width at which the page was last scrolled to the bookmark. `None` if that is still to be done.
    settled_width: Option<f32>,
    /// How far the page is to be scrolled in the next frame.
    wanted_offset: Option<f32>,
    /// How far it was scrolled when the bookmark was last set.
    marked_offset: Option<f32>,
    pub wants_focus: bool,
    pictures: Pictures,
}

impl PageView {
    pub fn at(bookmark: Bookmark) -> Self {
        Self {
            bookmark,
            settled_width: None,
            wanted_offset: None,
            marked_offset: None,
            wants_focus: false,
            pictures: Pictures::default(),
        }
    }

    pub fn go_to(&mut self, bookmark: Bookmark) {
        if bookmark.address.path != self.bookmark.address.path {
            self.pictures = Pictures::default();
        }
        self.bookmark = bookmark;
        self.settled_width = None;
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Click> {
        let page = manual::page(&self.bookmark.address.path)?;
        let whole = self.stop_for_the_keyboard(ui, page);
        let mut area = ScrollArea::vertical().id_salt("manual page").auto_shrink(false).content_margin(MARGIN);
        if let Some(offset) = self.wanted_offset.take() {
            area = area.vertical_scroll_offset(offset);
        }
        let mut typesetter = Typesetter { pictures: &mut self.pictures, click: None };
        let shown = kit::following_focus(ui, area, |ui| {
            ui.set_max_width(ui.available_width().min(LONGEST_LINE));
            let top = ui.cursor().top();
            let mut heading_offsets = Vec::new();
            for section in &page.sections {
                heading_offsets.push(typesetter.section(ui, section).top() - top);
            }
            scroll_by_keys(ui, &whole);
            heading_offsets
        });
        let click = typesetter.click;
        kit::focus_ring(ui, &whole, whole.rect);

        if self.settled_width.replace(whole.rect.width()) == Some(whole.rect.width()) {
            self.follow_scrolling(page, &shown.inner, shown.state.clamped_offset().y);
        } else {
            self.return_to_bookmark(page, &shown.inner);
            ui.ctx().request_repaint();
        }
        click
    }

    /// The page as a whole takes the focus, so that it can be scrolled without going through its links.
    fn stop_for_the_keyboard(&mut self, ui: &Ui, page: &Page) -> Response {
        let whole =
            ui.interact(ui.available_rect_before_wrap(), Id::unique("manual text"), Sense::focusable_noninteractive());
        whole.widget_info(|| WidgetInfo::labeled(Role::Document, true, format!("Manual: {}", page.title())));
        kit::make_entrance(&whole);
        if mem::take(&mut self.wants_focus) {
            whole.request_focus();
        }
        whole
    }

    fn return_to_bookmark(&mut self, page: &Page, heading_offsets: &[f32]) {
        let anchor = self.bookmark.address.anchor.as_ref();
        let section = page.sections.iter().position(|section| Some(&section.anchor) == anchor);
        let heading_offset = section.map_or(0.0, |section| heading_offsets[section]);
        self.wanted_offset = Some(heading_offset + self.bookmark.below_heading);
        self.marked_offset = None;
    }

    /// A heading near the end cannot reach the top, so the bookmark moves only once the reader scrolls.
    fn follow_scrolling(&mut self, page: &Page, heading_offsets: &[f32], offset: f32) {
        if self.marked_offset.replace(offset).is_none_or(|marked| marked == offset) {
            return;
        }
        let Some(section) = heading_offsets.iter().rposition(|&heading| heading <= offset) else { return };
        let anchor = if section == 0 { None } else { Some(page.sections[section].anchor.clone()) };
        self.bookmark.address.anchor = anchor;
        self.bookmark.below_heading = offset - heading_offsets[section];
    }
}

fn scroll_by_keys(ui: &Ui, whole: &Response) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|control| ui.ctx().read_response(control));
    if focused.is_some_and(|control| whole.rect.contains(control.interact_rect.center())) {
        kit::scroll_by_page_keys(ui);
    }
    if !whole.has_focus() {
        return;
    }
    let keeps_arrows = EventFilter { vertical_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(whole.id, keeps_arrows));
    let take_presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f32;
    let steps_up = take_presses(Key::ArrowUp) - take_presses(Key::ArrowDown);
    if steps_up != 0.0 {
        ui.scroll_with_delta_animation(vec2(0.0, steps_up * LINES_FOR_AN_ARROW * LINE_HEIGHT), ScrollAnimation::none());
    }
}
