//! "What is this for?"

use eframe::egui::Ui;

use super::chooser::Chooser;
use super::played::Played;
use super::question::{Question, Tab};
use super::route_view::icon_of;
use crate::app::kit::{self, Memo, Tone};
use crate::app::view::View;
use crate::app::widgets::links;
use crate::core::lab::progression::named::Named;
use crate::core::lab::progression::purpose::{FirstUse, LeadsTo, Purpose};
use crate::core::progression::graph::NodeIndex;
use crate::core::text::phrase::{capitalised, counted};

const KIND_WIDTH: f32 = 84.0;
const MOST_FIRST_USES: usize = 16;
const MOST_AGES: usize = 8;
const MOST_LINKS_IN_A_LINE: usize = 24;

pub(super) struct PurposePage {
    pub chooser: Chooser,
    /// For a revision and a subject.
    purpose: Memo<(u64, NodeIndex), (String, Purpose)>,
}

impl Default for PurposePage {
    fn default() -> Self {
        Self { chooser: Chooser::new(Tab::Purpose), purpose: Memo::default() }
    }
}

impl PurposePage {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, played: Played<'_>) -> Option<Question> {
        self.chooser.sidebar(ui, view);
        let mut asked = None;
        kit::page(ui, self.chooser.selection(), |ui| {
            let Some(node) = self.chooser.heading(ui, view, played, &mut asked) else { return };
            let work_out = || (played.standing_of(node), Purpose::of(played.reach, node));
            let (standing, purpose) = self.purpose.get((played.revision.number, node), work_out);
            if played.reach.has_reached(node) {
                kit::weak(ui, standing);
            } else {
                kit::banner(ui, Tone::Warning, standing);
            }
            show_purpose(ui, view, purpose);
        });
        asked
    }
}

fn show_purpose(ui: &mut Ui, view: &mut View<'_>, purpose: &Purpose) {
    ui.add_space(kit::theme::SMALL_GAP);
    if purpose.first_uses.is_empty() {
        return kit::banner(ui, Tone::Note, "It leads to nothing. No block, reaction or recipe has a use for it.");
    }
    kit::card(ui, "It leads straight to", |ui| {
        for (row, first) in purpose.first_uses.iter().enumerate().take(MOST_FIRST_USES) {
            ui.push_id(row, |ui| first_use(ui, view, first));
        }
        and_more(ui, purpose.first_uses.len(), MOST_FIRST_USES);
    });
    kit::card(ui, &format!("In all, it leads to {}", counted(purpose.count(), "definition")), |ui| {
        for age in purpose.ages.iter().take(MOST_AGES) {
            ui.push_id(age.age, |ui| one_age(ui, view, age));
        }
        if purpose.ages.len() > MOST_AGES {
            kit::weak(ui, format!("and more in {}", counted(purpose.ages.len() - MOST_AGES, "later age")));
        }
    });
}

fn first_use(ui: &mut Ui, view: &mut View<'_>, first: &FirstUse) {
    ui.horizontal_wrapped(|ui| {
        icon_of(ui, view, &first.named);
        link(ui, view, &first.named);
        if !first.leads_to.is_empty() {
            kit::weak(ui, "→");
            line_of_links(ui, view, &first.leads_to);
        }
    });
}

fn one_age(ui: &mut Ui, view: &mut View<'_>, age: &LeadsTo) {
    kit::section(ui, &age.age.map_or("Out of reach".to_owned(), |number| format!("Age {number}")));
    let mut rest = age.definitions.as_slice();
    while let Some(first) = rest.first() {
        let (of_kind, later) = rest.split_at(rest.partition_point(|named| named.kind == first.kind));
        ui.horizontal_top(|ui| {
            kit::fixed_label(ui, &capitalised(first.kind.plural()), KIND_WIDTH);
            ui.horizontal_wrapped(|ui| line_of_links(ui, view, of_kind));
        });
        rest = later;
    }
}

fn line_of_links(ui: &mut Ui, view: &mut View<'_>, all: &[Named]) {
    for (position, named) in all.iter().enumerate().take(MOST_LINKS_IN_A_LINE) {
        if position > 0 {
            kit::weak(ui, "·");
        }
        kit::wrap_unless_room_for(ui, kit::text_width(ui, &named.name, kit::theme::body_font()));
        link(ui, view, named);
    }
    and_more(ui, all.len(), MOST_LINKS_IN_A_LINE);
}

fn link(ui: &mut Ui, view: &mut View<'_>, named: &Named) {
    links::to_key(ui, view, &named.name, named.kind, &named.key, None);
}

fn and_more(ui: &mut Ui, count: usize, shown: usize) {
    if count > shown {
        kit::weak(ui, format!("and {} more", count - shown));
    }
}
