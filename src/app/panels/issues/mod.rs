//! The issues, in a drawer below every module.
//!
//! The panel checks nothing. In every frame it shows `view.snapshot.issues()`. After a save, the watcher makes a new
//! snapshot, the project takes that as its next revision, and the window hands the revision to the panels in their
//! [`View`]. The new `view.revision` is what makes this panel filter its list again.
//!
//! The drawer opens by itself in one case only: a change from outside brings a new issue while the user is not at work
//! in the window. Any other new issue is told in its bar.

mod bar;
mod detail;
mod drawer;
mod filter;
mod line;
mod news;
mod rows;

use std::mem;

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Ui};

use self::drawer::{Drawer, Refit};
use self::filter::{IssueFilter, Passing};
use self::news::News;
use self::rows::IssueRows;
use crate::app::command::Command;
use crate::app::kit::theme::ROW_HEIGHT;
use crate::app::kit::{self, Memo, Region, palette};
use crate::app::revision::Revision;
use crate::app::view::View;
use crate::core::edit::identity::handles::Author;
use crate::core::index::issue::Issue;

const MARGIN: Margin = Margin { left: 10, right: 10, top: 5, bottom: 3 };
const CLOSED_HEIGHT: f32 = 36.0;
/// Between the bar and the body, and below the body.
const SPACE_AROUND_BODY: f32 = 10.0;
const LIST_MARGIN: Margin = Margin { right: 8, ..Margin::ZERO };

#[derive(Default)]
pub(in crate::app) struct Issues {
    drawer: Drawer,
    news: News,
    /// The revision that was last followed.
    revision: u64,
    /// Whether the drawer must keep its size for now.
    is_held: bool,
    filter: IssueFilter,
    /// The index in the snapshot's issues of each that passes the filter.
    listed: Memo<ListInputs, Passing>,
    /// The issue that was chosen last, by the user or for being new. It may have been mended since.
    chosen: Option<Issue>,
    /// Whether the user has gone to the chosen issue. Until then, the next issue is the one on show.
    has_visited_chosen: bool,
    selected_row: Memo<SelectionInputs, usize>,
    /// Whether the user has just asked for the next issue.
    wants_next: bool,
    /// Whether the selected row is still to be brought into view.
    wants_reveal: bool,
}

/// What decides whether the drawer may move.
pub(in crate::app) struct Circumstances {
    /// Who changed the text last.
    pub author: Author,
    /// Whether the user is typing, dragging or choosing in the window.
    pub is_user_at_work: bool,
    pub awaits_slow_checks: bool,
    /// The user's preference.
    pub may_open_by_itself: bool,
}

#[derive(Clone, PartialEq)]
struct ListInputs {
    revision: u64,
    filter: IssueFilter,
}

#[derive(PartialEq)]
struct SelectionInputs {
    list: ListInputs,
    chosen: Option<Issue>,
}

impl Issues {
    /// Call it in every frame, before [`Self::show`].
    pub fn follow(&mut self, current: &Revision, circumstances: &Circumstances) {
        let issues = current.snapshot.issues();
        if self.revision != current.number {
            self.revision = current.number;
            self.take_in(issues, circumstances);
        }
        if !circumstances.awaits_slow_checks {
            self.news.forget_mended_scenarios();
        }
        self.is_held = circumstances.is_user_at_work || circumstances.awaits_slow_checks;
        if issues.is_empty() && !self.is_held {
            self.drawer.close();
        }
    }

    fn take_in(&mut self, issues: &[Issue], circumstances: &Circumstances) {
        let has_news = self.news.take_in(issues);
        if has_news {
            self.chosen = self.news.newest_index.map(|index| issues[index].clone());
            self.has_visited_chosen = false;
            self.wants_reveal = true;
        }
        let is_user_elsewhere = circumstances.author == Author::Outside && !circumstances.is_user_at_work;
        let may_show = self.drawer.is_open() || circumstances.may_open_by_itself;
        if has_news && is_user_elsewhere && may_show {
            self.drawer.open();
        } else {
            self.drawer.ask_for(Refit::ShrinkWhenIdle);
        }
    }

    pub fn toggle(&mut self) {
        if self.drawer.is_open() { self.drawer.close() } else { self.drawer.open() }
    }

    pub fn go_to_next(&mut self) {
        self.drawer.open();
        self.wants_next = true;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let room = ui.available_height();
        let around_body = if self.drawer.is_open() { CLOSED_HEIGHT + SPACE_AROUND_BODY } else { CLOSED_HEIGHT };
        let frame = Frame::new().fill(palette(ui).panel).inner_margin(MARGIN);
        let height = around_body + self.drawer.body_height(room);
        let panel = Panel::bottom("issues").frame(frame).resizable(false).exact_size(height);
        let shown = panel.show(ui, |ui| self.bar_and_body(ui, view));

        if let Some(content_height) = shown.inner {
            // Rows that moved under the pointer would take a click that was meant for another.
            let is_idle = !self.is_held && !ui.rect_contains_pointer(shown.response.rect);
            self.drawer.fit(ui, content_height, room, is_idle);
        }
        self.drawer.grip(ui, shown.response.rect, around_body);
    }

    /// Gives the height that the body needs, if there is one to measure.
    fn bar_and_body(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<f32> {
        kit::begin_region(ui, Region::Issues);
        let wants_next = mem::take(&mut self.wants_next);
        let issues = view.snapshot.issues();
        let Some(newest) = self.news.newest_index.and_then(|index| issues.get(index)) else {
            bar::all_is_well(ui);
            return None;
        };
        if !self.drawer.is_open() {
            bar::closed(ui, view, newest);
            return None;
        }
        bar::open(ui, view, &mut self.filter);
        self.list_and_detail(ui, view, wants_next)
    }

    fn list_and_detail(&mut self, ui: &mut Ui, view: &mut View<'_>, wants_next: bool) -> Option<f32> {
        let snapshot = view.snapshot;
        let inputs = ListInputs { revision: view.revision, filter: self.filter.clone() };
        let Passing { indices, note } = self.listed.get(inputs.clone(), || self.filter.passing(snapshot));
        if indices.is_empty() {
            self.filter.offer_to_clear(ui, note.as_ref());
            return None;
        }
        let rows = IssueRows { snapshot, indices };

        let inputs = SelectionInputs { list: inputs, chosen: self.chosen.clone() };
        let find_row = || self.chosen.as_ref().map_or(0, |chosen| rows.row_for(chosen));
        let mut selected_row = *self.selected_row.get(inputs, find_row);
        // When the issue that was visited has been mended, the next one has taken its place already.
        let is_still_there =
            self.chosen.as_ref().is_some_and(|chosen| rows::is_same(chosen, rows.issue_in(selected_row)));
        if wants_next && self.has_visited_chosen && is_still_there {
            selected_row = rows.row_after(selected_row);
        }

        let reveal = mem::take(&mut self.wants_reveal) || wants_next;
        let list_panel = Panel::left("issue list")
            .frame(Frame::new().inner_margin(LIST_MARGIN))
            .resizable(false)
            .exact_size(ui.available_width() * rows::SHARE_OF_WIDTH);
        let response = list_panel.show(ui, |ui| rows.show(ui, selected_row, reveal)).inner;
        let chosen_row = if wants_next { Some(selected_row) } else { response.chosen };
        let issue = rows.issue_in(chosen_row.unwrap_or(selected_row));
        let detail_panel = CentralPanel::default().frame(Frame::new());
        let detail_height = detail_panel.show(ui, |ui| detail::show(ui, view, issue)).inner;

        if chosen_row.is_some() {
            self.chosen = Some(issue.clone());
            self.has_visited_chosen = true;
            if let Some(definition) = issue.subject {
                view.reveal(definition);
            }
            if response.is_opened {
                view.send(Command::OpenInEditor(issue.place.clone()));
            }
        }
        Some(detail_height.max(indices.len() as f32 * ROW_HEIGHT))
    }
}
