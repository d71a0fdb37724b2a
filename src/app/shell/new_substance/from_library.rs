//! Searches the built-in library, and shows what a substance of it would add.

use eframe::egui::{Align2, Rect, ScrollArea, Ui, vec2};

use super::{show_notes, take};
use crate::app::kit::{self, DialogAnswer, DialogState, List, Memo, Tone, theme};
use crate::app::view::View;
use crate::core::exchange::data::plan::DataPlan;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::library::{self, CREDIT, LibraryEntry};
use crate::core::text::phrase::{quoted, sentence};

const LIST_WIDTH: f32 = 270.0;
const BODY_HEIGHT: f32 = 290.0;
const ROW_HEIGHT: f32 = 42.0;
const ROW_PADDING: [f32; 2] = [10.0, 4.0];

#[derive(Default)]
pub(super) struct LibraryPicker {
    search: String,
    found: Memo<String, Findings>,
    /// The name of the substance that was picked. Without one, the best match is meant.
    picked: Option<&'static str>,
    /// By the substance's name and the revision.
    plan: Memo<(&'static str, u64), Result<DataPlan, ImportError>>,
}

struct Findings {
    entries: Vec<&'static LibraryEntry>,
    /// What a search without a result may have meant.
    meant: Option<String>,
}

impl Findings {
    fn of(search: &str) -> Self {
        // The library is not unpacked until something is typed.
        if search.trim().is_empty() {
            return Self { entries: Vec::new(), meant: None };
        }
        let entries = library::search(search);
        let meant = if entries.is_empty() { library::nearest_name(search) } else { None };
        Self { entries, meant }
    }
}

impl LibraryPicker {
    pub fn searching_for(search: String) -> Self {
        Self { search, ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> DialogState {
        let input = kit::input(ui, "Search by name or formula", ui.available_width(), &mut self.search);
        kit::focus_first(&input);
        if input.changed() {
            self.picked = None;
        }
        let found = self.found.get(self.search.clone(), || Findings::of(&self.search));
        let selected = found.entries.iter().position(|entry| Some(entry.name()) == self.picked).unwrap_or(0);
        let Some(&entry) = found.entries.get(selected) else {
            show_advice(ui, &self.search, found.meant.as_deref());
            return DialogState::after(kit::confirm(ui, "Add", Some("Find a substance first"), &[]));
        };
        let plan = self.plan.get((entry.name(), view.revision), || library::plan(&[entry], view.snapshot));

        ui.horizontal_top(|ui| {
            let list = List {
                label: "Substances of the library",
                rows: found.entries.len(),
                row_height: ROW_HEIGHT,
                selected: Some(selected),
                reveal: input.changed(),
                takes_arrows: input.has_focus(),
            };
            if let Some(row) = show_list(ui, list, &found.entries) {
                self.picked = Some(found.entries[row].name());
            }
            kit::column(ui, ui.available_width(), |ui| {
                ui.set_height(BODY_HEIGHT);
                let scroll = ScrollArea::vertical().id_salt(entry.name());
                scroll.auto_shrink(false).show(ui, |ui| show_entry(ui, entry, plan));
            });
        });

        let obstacle = match plan {
            Ok(plan) if plan.records.is_empty() => Some("The game has all of it already"),
            Ok(_) => None,
            Err(_) => Some("The catalogs cannot take it"),
        };
        let answer = kit::confirm(ui, "Add", obstacle, &[input]);
        if answer == Some(DialogAnswer::Confirmed)
            && let Ok(plan) = plan
        {
            take(plan, view);
        }
        DialogState::after(answer)
    }
}

/// It is as tall as the results, so that the dialog does not jump while one types.
fn show_advice(ui: &mut Ui, search: &str, meant: Option<&str>) {
    kit::column(ui, ui.available_width(), |ui| {
        ui.set_height(BODY_HEIGHT);
        let colour = kit::palette(ui).text;
        if search.trim().is_empty() {
            kit::prose(ui, "Type an element, a mineral or a formula, such as `nickel`, `fluorite` or `TiO2`.", colour);
        } else {
            kit::prose(ui, &format!("The library has nothing for {}.", quoted(search.trim())), colour);
            if let Some(meant) = meant {
                kit::prose(ui, &format!("Did you mean {}?", quoted(meant)), colour);
            }
            ui.label("“From a handbook” makes a substance from three figures that most handbooks give.");
        }
        kit::weak(ui, CREDIT);
    });
}

/// Gives the row that was just chosen.
fn show_list(ui: &mut Ui, list: List<'_>, entries: &[&LibraryEntry]) -> Option<usize> {
    kit::column(ui, LIST_WIDTH, |ui| {
        ui.set_height(BODY_HEIGHT);
        let label = |row: usize| format!("{}, {}", entries[row].name(), entries[row].phases());
        list.show(ui, label, |ui, row, rect| paint_row(ui, entries[row], rect)).chosen
    })
}

fn paint_row(ui: &Ui, entry: &LibraryEntry, rect: Rect) {
    let colours = kit::palette(ui);
    let [across, down] = ROW_PADDING;
    let inner = rect.shrink2(vec2(across, down));
    let subtitle = format!("{} · {}", entry.formula().typeset(entry.charge()), entry.phases());
    kit::paint_line(ui, inner, Align2::LEFT_TOP, entry.name(), theme::body_font(), colours.text);
    kit::paint_line(ui, inner, Align2::LEFT_BOTTOM, &subtitle, theme::small_font(), colours.weak);
}

fn show_entry(ui: &mut Ui, entry: &LibraryEntry, plan: &Result<DataPlan, ImportError>) {
    ui.label(kit::strong(format!("{}, {}", entry.name(), entry.formula().typeset(entry.charge()))));
    show_outlook(ui, plan);
    for record in &entry.records {
        ui.separator();
        ui.label(format!("{}, {}", record.phase(), record.valid_range()));
        kit::caption(ui, record.source());
    }
}

fn show_outlook(ui: &mut Ui, plan: &Result<DataPlan, ImportError>) {
    let plan = match plan {
        Ok(plan) => plan,
        Err(error) => return kit::remark(ui, Tone::Error, &sentence(&error.to_string())),
    };
    match plan.records.first().map(|record| &record.substance) {
        Some(substance) if substance.phases_in_catalog.is_empty() => {
            let outlook = format!("It gets the key {} and id {}.", quoted(&substance.key), substance.id);
            kit::prose(ui, &outlook, kit::palette(ui).weak);
        }
        Some(substance) => {
            let key = quoted(&substance.key);
            kit::remark(ui, Tone::Note, &format!("The game has it as {key}, which gains the phases that it lacks."));
        }
        None => kit::remark(ui, Tone::Note, "The game has it already, in every phase."),
    }
    show_notes(ui, plan);
}
