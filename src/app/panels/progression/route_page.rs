//! "How do I get this?"

use std::sync::Arc;

use eframe::egui::{Rect, Ui, Vec2};

use super::chooser::Chooser;
use super::played::Played;
use super::question::{Question, Tab};
use super::route_view::RouteView;
use crate::app::kit::{self, Job, Tone};
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::lab::progression::named::Named;
use crate::core::lab::progression::route::result::{CUT_SHORT, Route};
use crate::core::lab::progression::route::{GREATEST_AMOUNT, LEAST_KILOGRAMS, RouteError, RouteRequest, Routes};
use crate::core::progression::graph::NodeIndex;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{exact, sentence};

pub(super) struct RoutePage {
    pub chooser: Chooser,
    count: u32,
    kilograms: f64,
    job: Job<Asked, Arc<Answer>>,
    /// The other route that is on show, by the target and the steps that set it apart.
    other: Option<(Handle, Vec<Named>)>,
}

#[derive(Clone, PartialEq)]
struct Asked {
    revision: u64,
    target: Handle,
    request: RouteRequest,
}

struct Answer {
    asked: Asked,
    routes: Result<Routes, RouteError>,
}

impl Default for RoutePage {
    fn default() -> Self {
        Self { chooser: Chooser::new(Tab::Route), count: 1, kilograms: 1.0, job: Job::default(), other: None }
    }
}

impl RoutePage {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, played: Played<'_>) -> Option<Question> {
        if self.chooser.selection().is_none()
            && let Some(opener) = played.reach.tool_of_interest()
            && let Some(handle) = played.handle_of(opener)
            && self.job.latest().is_none()
        {
            self.chooser.select(handle);
        }
        self.chooser.sidebar(ui, view);
        let mut asked = None;
        kit::page(ui, self.chooser.selection(), |ui| {
            let Some(node) = self.chooser.heading(ui, view, played, &mut asked) else { return };
            if played.reach.has_reached(node) {
                self.routes(ui, view, played, node, &mut asked);
            } else {
                kit::banner(ui, Tone::Warning, &played.standing_of(node));
            }
        });
        asked
    }

    fn routes(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'_>,
        played: Played<'_>,
        node: NodeIndex,
        asked: &mut Option<Question>,
    ) {
        let Some(target) = played.reach.graph.definition(node) else { return };
        let handle = played.revision.handles.of(target.at);
        let amount = self.amount_input(ui, target.at.kind);
        let request = RouteRequest { kind: target.at.kind, key: target.key().to_owned(), amount };
        let wanted = Asked { revision: played.revision.number, target: handle, request };
        let snapshot = played.revision.snapshot.clone();
        let latest = self.job.get(ui.ctx(), wanted, move |asked, is_cancelled| {
            Arc::new(Answer { routes: asked.request.answer(&snapshot, is_cancelled), asked })
        });
        let Some(answer) = latest.filter(|answer| answer.asked.target == handle).cloned() else {
            kit::weak(ui, "Working out the route…");
            return;
        };
        match &answer.routes {
            Ok(routes) => {
                let route = self.chosen_among(routes, handle);
                let is_current = answer.asked.revision == view.revision;
                let tool = RouteView { played, routes, route, is_current }.show(ui, view);
                *asked = asked.take().or(tool.map(|about| Question { tab: Tab::Route, about }));
                if let Some(chosen) = other_routes(ui, routes, route) {
                    self.other = Some((handle, chosen.by_way_of.clone()));
                    // What the choice changes is above the table, and mostly out of sight.
                    ui.scroll_to_rect(Rect::from_min_size(ui.min_rect().min, Vec2::ZERO), None);
                    ui.ctx().request_repaint();
                }
            }
            Err(error) => kit::banner(ui, Tone::Warning, &sentence(&error.to_string())),
        }
    }

    fn amount_input(&mut self, ui: &mut Ui, kind: Kind) -> f64 {
        let row = ui.horizontal(|ui| {
            if kind == Kind::Item {
                kit::weak(ui, "How many");
                kit::number(ui, "How many", &mut self.count, 1..=GREATEST_AMOUNT as u32, 0);
                return self.count.into();
            }
            kit::weak(ui, "How much (kg)");
            kit::number_in(ui, "How much", &mut self.kilograms, LEAST_KILOGRAMS..=GREATEST_AMOUNT, 3, &units_for("kg"));
            self.kilograms
        });
        ui.add_space(kit::theme::SMALL_GAP);
        row.inner
    }

    fn chosen_among<'a>(&self, routes: &'a Routes, target: Handle) -> &'a Route {
        let is_chosen =
            |route: &&Route| self.other.as_ref().is_some_and(|(of, way)| *of == target && *way == route.by_way_of);
        routes.others.iter().find(is_chosen).unwrap_or(&routes.first)
    }
}

/// Gives the route that is clicked.
fn other_routes<'a>(ui: &mut Ui, routes: &'a Routes, on_show: &Route) -> Option<&'a Route> {
    let mut chosen = None;
    kit::card(ui, "Routes", |ui| {
        if routes.is_cut_short {
            kit::remark(ui, Tone::Note, CUT_SHORT);
        }
        if routes.others.is_empty() {
            kit::weak(ui, "No other way was found.");
            return;
        }
        let columns = [
            kit::text_column("By way of", 4.0),
            kit::number_column("From age", 0.8),
            kit::number_column("Heat (K)", 0.8),
            kit::number_column("Rock to dig (blocks)", 1.4),
        ];
        let all: Vec<_> = [&routes.first].into_iter().chain(&routes.others).collect();
        kit::table(ui, &columns, all.len(), |row| {
            let route = all[row.index];
            let way = if row.index == 0 {
                "The cheapest when it can first be had".to_owned()
            } else {
                route.way_in_words(&routes.others)
            };
            if std::ptr::eq(route, on_show) {
                row.text(kit::strong(way));
            } else {
                row.cell_copied_as(&way, |ui| {
                    if kit::link(ui, &way).clicked() {
                        chosen = Some(route);
                    }
                });
            }
            row.text(route.age.to_string());
            row.text(exact(route.heat_k));
            row.text(kit::amount(route.rock, 1));
        });
    });
    chosen
}
