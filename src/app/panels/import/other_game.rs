//! Choosing among another game's definitions, and what taking them would do.

use eframe::egui::{ScrollArea, TextWrapMode, Ui};

use super::worded::WordedAccount;
use super::{account, ticks};
use crate::app::kit;
use crate::core::exchange::catalogs::choice::Wish;
use crate::core::exchange::catalogs::other_game::{Origin, OtherGame};
use crate::core::exchange::catalogs::plan::CatalogPlan;
use crate::core::exchange::catalogs::report::Taken;
use crate::core::text::phrase::{capitalised, counted};

const CHOICES_HEIGHT: f32 = 320.0;
const TABLE_HEIGHT: f32 = 240.0;

/// What can be chosen from another game.
pub(super) struct GameOutline {
    pub format_name: &'static str,
    offers: Vec<Offer>,
}

struct Offer {
    wish: Wish,
    label: String,
    /// Its name, kind and key in lower case.
    searched: String,
}

impl GameOutline {
    pub fn new(other: &OtherGame) -> Self {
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
        Self { format_name, offers }
    }
}

#[derive(Default)]
pub(super) struct GameChoices {
    pub wishes: Vec<Wish>,
    search: String,
}

impl GameChoices {
    pub fn show(&mut self, ui: &mut Ui, outline: &GameOutline) {
        ui.separator();
        ui.label(kit::strong("What to take"));
        kit::caption(ui, "Each brings what it uses. With none ticked, all are taken.");
        kit::input(ui, "Search definitions", ui.available_width(), &mut self.search);
        let search = self.search.to_lowercase();
        let is_found = |offer: &&Offer| search.split_whitespace().all(|word| offer.searched.contains(word));
        let found: Vec<_> = outline.offers.iter().filter(is_found).collect();
        if found.is_empty() {
            kit::weak(ui, "Nothing matches.");
        }
        let row_height = ui.spacing().interact_size.y;
        let scroll = ScrollArea::vertical().id_salt("offers").max_height(CHOICES_HEIGHT).auto_shrink([false, true]);
        scroll.show_rows(ui, row_height, found.len(), |ui, rows| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            for offer in &found[rows] {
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
