//! The game that the panel shows, or what stands in its place.

use eframe::egui::{Frame, Margin, Panel, Ui};

use crate::app::kit::{self, Icon, Memo};
use crate::app::revision::Revision;
use crate::app::view::View;
use crate::app::widgets::stale;
use crate::core::edit::identity::handles::Handle;
use crate::core::edit::intent::Intent;
use crate::core::kinds::progression::{self, PROGRESSION};
use crate::core::progression::graph::NodeIndex;
use crate::core::progression::reach::Reach;
use crate::core::progression::reasons::{Reasons, by_name};
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::reach::NoReach;
use crate::core::text::phrase::capitalised;

const ADVICE: &str = "Progression plays the game forwards after every change. This panel then maps it in ages, and \
    tells what each thing costs.";

const BANNER_MARGIN: Margin = Margin { left: 18, right: 18, top: 12, bottom: 0 };

/// The current revision, or the latest that had no errors.
#[derive(Clone, Copy)]
pub(super) struct Played<'a> {
    pub revision: &'a Revision,
    pub reach: &'a Reach,
}

impl Played<'_> {
    /// `None` for a definition that is deprecated, or newer than this revision.
    pub fn node_of(self, handle: Handle) -> Option<NodeIndex> {
        self.reach.graph.find(handle.kind, self.revision.definition(handle)?.key())
    }

    pub fn handle_of(self, node: NodeIndex) -> Option<Handle> {
        Some(self.revision.handles.of(self.reach.graph.definition(node)?.at))
    }

    /// When and how a player first gets it, or why they never do, as whole sentences.
    pub fn standing_of(self, node: NodeIndex) -> String {
        let reasons = Reasons { reach: self.reach, naming: by_name };
        let Some(arrival) = self.reach.arrival(node) else {
            let mut words = format!("Out of reach: {}.", reasons.why_not(node));
            if self.reach.is_cause(node) {
                words += &format!(" {}.", capitalised(&reasons.what_it_holds_up(node)));
            }
            return words;
        };
        let age = arrival.age;
        match arrival.through {
            Some(need) if self.reach.graph.is_step(node) => {
                format!("Open in age {age}, once a player has {}.", reasons.need_of(node, need))
            }
            Some(step) => format!("First had in age {age}, from {}.", reasons.name(step)),
            None => "There from the start.".to_owned(),
        }
    }
}

#[derive(Default)]
pub(super) struct Standing {
    /// For a revision. Its errors may be very many.
    obstacle: Memo<u64, Option<NoReach>>,
}

impl Standing {
    /// Shows a banner above an earlier game, or a whole page if there is none.
    pub fn show<'a>(&mut self, ui: &mut Ui, view: &mut View<'a>) -> Option<Played<'a>> {
        let snapshot = view.snapshot;
        let revision = view.last_good.played.as_ref();
        let played = revision.and_then(|revision| Some(Played { revision, reach: revision.snapshot.reach().ok()? }));
        match self.obstacle.get(view.revision, || snapshot.reach().err()) {
            None => {}
            Some(NoReach::NotAsked) => kit::page(ui, "offer", |ui| offer(ui, view)),
            Some(NoReach::Blocked(blocked)) if played.is_some() => {
                let frame = Frame::new().fill(kit::palette(ui).canvas).inner_margin(BANNER_MARGIN);
                let panel = Panel::top("out of date").frame(frame).resizable(false).show_separator_line(false);
                panel.show(ui, |ui| stale::banner(ui, view, blocked, true));
            }
            Some(NoReach::Blocked(blocked)) => kit::page(ui, "errors", |ui| stale::banner(ui, view, blocked, false)),
        }
        played
    }
}

fn offer(ui: &mut Ui, view: &mut View<'_>) {
    kit::empty_state(ui, Icon::TREE, "This game has no progression yet", ADVICE, |ui| {
        if kit::primary_button(ui, "Turn on progression").clicked() {
            view.edit(Intent::SetSetting { path: FieldPath::of(PROGRESSION), value: progression::blank() });
        }
    });
}
