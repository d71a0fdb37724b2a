//! The steps that were taken, and the books that must balance after them.

use eframe::egui::Ui;

use super::wording::{describe_effect, refusal};
use crate::app::kit::{self, Tone};
use crate::core::chemistry::substance::SubstanceTable;
use crate::core::lab::step_log::StepLog;
use crate::core::matter::books::{Account, Books};
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::capitalised;

/// How far back the designer asks to go.
#[derive(Clone, Copy)]
pub(super) enum Rewind {
    OneStep,
    ToStart,
}

pub(super) fn show(ui: &mut Ui, snapshot: &Snapshot, log: &StepLog, substances: &SubstanceTable) -> Option<Rewind> {
    kit::card(ui, "", |ui| {
        let rewind = kit::heading_row(ui, "Ledger", rewind_buttons);
        steps_table(ui, snapshot, log);
        ui.add_space(6.0);
        match log.play.books(substances) {
            Ok(books) => books_with_verdict(ui, &books),
            Err(error) => kit::remark(ui, Tone::Error, &format!("The books cannot be drawn up: {error}.")),
        }
        rewind
    })
}

fn books_with_verdict(ui: &mut Ui, books: &Books) {
    books_table(ui, books);
    if books.are_balanced() {
        kit::remark(ui, Tone::Good, "The books balance, by mass and by element.");
    } else {
        kit::remark(ui, Tone::Error, "The books do not balance.");
    }
}

fn rewind_buttons(ui: &mut Ui) -> Option<Rewind> {
    let mut rewind = None;
    if ui.button("Step back").clicked() {
        rewind = Some(Rewind::OneStep);
    }
    if ui.button("Start over").clicked() {
        rewind = Some(Rewind::ToStart);
    }
    rewind
}

/// A row of the ledger. What an assay said has a row of its own, since a narrow window has no room for both.
enum Entry {
    Step { text: String, grams_carried: f64 },
    Reading(String),
    Refusal(String),
}

fn entries(snapshot: &Snapshot, log: &StepLog) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (step, number) in log.steps.iter().zip(1..) {
        match step {
            Ok(step) => {
                let text = format!("{number}. {}", describe_effect(log, &step.effect));
                entries.push(Entry::Step { text, grams_carried: step.carried.get() });
                entries.extend(step.reading.map(|reading| Entry::Reading(reading.narrative().to_string())));
            }
            Err(reason) => {
                entries.push(Entry::Refusal(format!("{number}. No longer possible: {}.", refusal(snapshot, reason))));
            }
        }
    }
    entries
}

fn steps_table(ui: &mut Ui, snapshot: &Snapshot, log: &StepLog) {
    let columns = [kit::text_column("Step", 6.0), kit::number_column("Carried (g)", 1.0)];
    let entries = entries(snapshot, log);
    kit::table(ui, &columns, entries.len(), |row| match &entries[row.index] {
        Entry::Step { text, grams_carried } => {
            row.text(text);
            row.text(kit::amount(*grams_carried, 2));
        }
        Entry::Reading(text) => {
            row.weak(text);
        }
        Entry::Refusal(text) => {
            row.fill(kit::palette(row.ui).tint(Tone::Warning));
            row.text(text);
        }
    });
}

struct NamedAccount<'a> {
    name: String,
    account: &'a Account,
}

fn books_table(ui: &mut Ui, books: &Books) {
    let mut accounts = vec![NamedAccount { name: "All mass".to_owned(), account: &books.mass }];
    for (element, account) in &books.elements {
        accounts.push(NamedAccount { name: capitalised(element.name()), account });
    }
    let columns = [
        kit::text_column("Books", 0.8),
        kit::number_column("Mined (g)", 1.0),
        kit::number_column("= Carried", 1.0),
        kit::number_column("+ Dropped", 1.0),
        kit::number_column("+ Consumed", 1.0),
        kit::number_column("+ Charged", 1.0),
    ];
    kit::table(ui, &columns, accounts.len(), |row| {
        let NamedAccount { name, account } = &accounts[row.index];
        row.text(name);
        row.text(kit::amount(account.mined, 2));
        row.text(kit::amount(account.carried, 2));
        row.text(kit::amount(account.dropped, 2));
        row.text(kit::amount(account.consumed, 2));
        row.text(kit::amount(account.charged, 2));
    });
}
