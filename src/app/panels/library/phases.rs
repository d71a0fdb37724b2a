//! The phases of a substance, which share one page.

use eframe::egui::Ui;

use crate::app::kit::{self, Tone};
use crate::app::view::View;
use crate::app::widgets::definition_actions;
use crate::app::widgets::links::tone_of;
use crate::core::edit::intent::Intent;
use crate::core::edit::phases::all_records;
use crate::core::index::definition::Definition;
use crate::core::schema::common::NAME;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted, in_words, listed};

/// Gives the record that the page is to show from now on, if that is another than `shown`.
pub(super) fn show<'a>(ui: &mut Ui, view: &mut View<'a>, shown: Definition<'a>) -> Option<Definition<'a>> {
    let records = all_records(view.snapshot, shown);
    kit::card(ui, "", |ui| {
        let row = ui.horizontal_wrapped(|ui| {
            ui.label(kit::strong("Phases"));
            let switched = switch(ui, &records, shown);
            if !shown.is_broken() {
                definition_actions::add_a_phase(ui, view, shown);
            }
            switched.or(remove_button(ui, view, &records, shown))
        });
        if records.len() > 1 {
            kit::caption(ui, what_is_shared(shown));
            other_names(ui, view, &records, shown);
            issues_elsewhere(ui, view, &records, shown);
        }
        row.inner
    })
}

/// As it would stand inside a sentence.
fn phase_of(record: Definition<'_>) -> String {
    match record.identity.phase {
        Some(phase) => in_words(phase.name()),
        None => "unknown".to_owned(),
    }
}

fn switch<'a>(ui: &mut Ui, records: &[Definition<'a>], shown: Definition<'_>) -> Option<Definition<'a>> {
    let labels: Vec<_> = records.iter().map(|&record| capitalised(&phase_of(record))).collect();
    let choices: Vec<_> = records.iter().map(|record| record.at).zip(labels.iter().map(String::as_str)).collect();
    let mut chosen = shown.at;
    if !kit::segmented(ui, &mut chosen, &choices) {
        return None;
    }
    records.iter().copied().find(|record| record.at == chosen)
}

/// Gives a phase that is left, if the one on show was just removed.
fn remove_button<'a>(
    ui: &mut Ui,
    view: &mut View<'_>,
    records: &[Definition<'a>],
    shown: Definition<'_>,
) -> Option<Definition<'a>> {
    let other = records.iter().copied().find(|record| record.at != shown.at)?;
    if !kit::button_unless(ui, "Remove this phase", obstacle_to_removal(view.snapshot, shown)).clicked() {
        return None;
    }
    view.edit(Intent::Delete(shown.at));
    Some(other)
}

fn obstacle_to_removal(snapshot: &Snapshot, record: Definition<'_>) -> Option<&'static str> {
    if snapshot.index.id_lock.holds(record.at.kind, &record.identity) {
        Some("It has been released, so saves may hold it")
    } else if !snapshot.used_by(record.at).is_empty() {
        Some("Other definitions use this phase")
    } else {
        None
    }
}

fn what_is_shared(shown: Definition<'_>) -> String {
    let fields = shown.schema().fields.iter();
    let shared = fields.filter(|field| field.is_shared_by_phases || *field.name == *NAME);
    let labels = listed(shared.map(|field| &field.label), "and");
    format!("All phases share the {labels}. The rest is for the {} phase alone.", phase_of(shown))
}

/// The files may give a phase a name of its own, which only this button takes away.
fn other_names(ui: &mut Ui, view: &mut View<'_>, records: &[Definition<'_>], shown: Definition<'_>) {
    let Some(name) = &shown.name else { return };
    let mut sentences = Vec::new();
    for &record in records {
        if let Some(other_name) = &record.name
            && other_name != name
        {
            sentences.push(format!("The {} phase has a name of its own, “{other_name}”.", phase_of(record)));
        }
    }
    if sentences.is_empty() {
        return;
    }
    kit::remark(ui, Tone::Note, &sentences.join(" "));
    if ui.button(format!("Name every phase “{name}”")).clicked() {
        view.edit(Intent::SetInEveryPhase { at: shown.at, path: FieldPath::of(NAME), value: Value::text(name) });
    }
}

fn issues_elsewhere(ui: &mut Ui, view: &mut View<'_>, records: &[Definition<'_>], shown: Definition<'_>) {
    let snapshot = view.snapshot;
    for &record in records.iter().filter(|record| record.at != shown.at) {
        let issues = snapshot.issues_of(record.at);
        let Some(gravest) = issues.iter().max_by_key(|issue| issue.severity()) else { continue };
        ui.horizontal(|ui| {
            kit::tone_mark(ui, tone_of(gravest));
            let words = format!("The {} phase has {}.", phase_of(record), counted(issues.len(), "issue"));
            if kit::link(ui, words).clicked() {
                view.reveal(record.at);
            }
        });
    }
}
