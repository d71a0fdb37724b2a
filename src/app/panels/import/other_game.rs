//! Choosing among another game's definitions, and what taking them would do.

use std::collections::HashSet;
use std::sync::Arc;

use eframe::egui::{ScrollArea, TextWrapMode, Ui};

use super::worded::WordedAccount;
use super::{account, ticks};
use crate::app::kit::{self, Memo};
use crate::app::widgets::search_box;
use crate::core::exchange::catalogs::choice::Wish;
use crate::core::exchange::catalogs::other_game::{Origin, OtherGame};
use crate::core::exchange::catalogs::plan::CatalogPlan;
use crate::core::exchange::catalogs::report::Taken;
use crate::core::query::search::search;
use crate::core::query::typing::Note;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{capitalised, counted};

const CHOICES_HEIGHT: f32 = 320.0;
const TABLE_HEIGHT: f32 = 240.0;

/// What can be chosen from another game.
pub(super) struct GameOutline {
    pub format_name: &'static str,
    game: Arc<OtherGame>,
    offers: Vec<Offer>,
}

struct FoundOffers {
    indices: Vec<usize>,
    note: Option<Note>,
}

/// What a search was made of.
struct Searched {
    game: Arc<OtherGame>,
    text: String,
}

impl PartialEq for Searched {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.game, &other.game) && self.text == other.text
    }
}

struct Offer {
    wish: Wish,
    label: String,
    /// Its name, kind and key in lower case.
    searched: String,
}

impl GameOutline {
    pub fn new(other: Arc<OtherGame>) -> Self {
        let mut offers = Vec::new();
        for named in other.all() {
            let Some(&first) = other.records(&named).first() else { continue };
            let label = format!("{} ({})", first.title(), named.kind);
            let searched = format!("{label} {}", named.key).to_lowercase();
            offers.push(Offer { wish: Wish { kind: Some(named.kind), key: named.key }, label, searched });
        }
        let format_name = match other.origin {
            Origin::Folder(_) => "Another game's catalogs",
            Origin::Export { .. } => "Another game's export",
        };
        Self { format_name, game: other, offers }
    }

    /// The offers that `text` picks as a filter, or whose label has all its words, as in `ore block`.
    fn find(&self, text: &str) -> FoundOffers {
        let snapshot = &self.game.snapshot;
        let found = search(snapshot, &Kind::ALL, text);
        let key_of = |at| snapshot.definition(at).entry.key();
        let picked: HashSet<_> = found.hits.iter().map(|hit| (Some(hit.at.kind), key_of(hit.at))).collect();
        let query = text.to_lowercase();
        let is_found = |offer: &Offer| {
            picked.contains(&(offer.wish.kind, &*offer.wish.key))
                || query.split_whitespace().all(|word| offer.searched.contains(word))
        };
        let indices = (0..self.offers.len()).filter(|&index| is_found(&self.offers[index])).collect();
        FoundOffers { indices, note: found.note }
    }
}

#[derive(Default)]
pub(super) struct GameChoices {
    pub wishes: Vec<Wish>,
    search: String,
    found: Memo<Searched, FoundOffers>,
}

impl GameChoices {
    pub fn show(&mut self, ui: &mut Ui, outline: &GameOutline) {
        ui.separator();
        ui.label(kit::strong("What to take"));
        kit::caption(ui, "Each brings what it uses. With none ticked, all are taken.");
        search_box::input(ui, "Search definitions", ui.available_width(), &mut self.search, None);
        let searched = Searched { game: outline.game.clone(), text: self.search.clone() };
        let FoundOffers { indices: found, note } = self.found.get(searched, || outline.find(&self.search));
        if let Some(note) = note {
            search_box::show_note(ui, note);
        }
        if found.is_empty() {
            kit::weak(ui, "Nothing matches.");
        }
        let row_height = ui.spacing().interact_size.y;
        let scroll = ScrollArea::vertical().id_salt("offers").max_height(CHOICES_HEIGHT).auto_shrink([false, true]);
        scroll.show_rows(ui, row_height, found.len(), |ui, rows| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            for &index in &found[rows] {
                let offer = &outline.offers[index];
                ticks::toggle(ui, &offer.label, &mut self.wishes, offer.wish.clone()).on_hover_text(&*offer.wish.key);
            }
        });
        ticks::untick_all(ui, &mut self.wishes);
    }
}

pub(super) fn show_plan(ui: &mut Ui, plan: &CatalogPlan, worded: &WordedAccount) {
    kit::card(ui, &summary(plan), |ui| {
        if !plan.taken.is_empty() {
            let scroll = ScrollArea::vertical().id_salt("taken").max_height(TABLE_HEIGHT);
            scroll.show(ui, |ui| taken_table(ui, &plan.taken));
        }
        account::show_warnings(ui, &worded.warnings);
    });
    account::show_skipped(ui, &worded.skipped);
    account::show(ui, &plan.notes, &plan.passed_over);
}

fn summary(plan: &CatalogPlan) -> String {
    let records = counted(plan.taken.len(), "record");
    if plan.taken.is_empty() {
        "Nothing to add".to_owned()
    } else if plan.copies.is_empty() {
        format!("{records} to add")
    } else {
        format!("{records} and {} to add", counted(plan.copies.len(), "image"))
    }
}

fn taken_table(ui: &mut Ui, taken: &[Taken]) {
    let columns = [
        kit::text_column("Name", 1.4),
        kit::text_column("Kind", 1.2),
        kit::text_column("Key", 1.4),
        kit::text_column("In this game", 2.4),
    ];
    kit::table(ui, &columns, taken.len(), |row| {
        let Taken { kind, key, phase, name, id } = &taken[row.index];
        row.text(name);
        row.text(match phase {
            Some(phase) => format!("{} {}", capitalised(kind.name()), phase.tag()),
            None => capitalised(kind.name()),
        });
        row.weak(&**key);
        row.weak(capitalised(&id.to_string()));
    });
}
