//! One difference in full: its harm, its consequences, its fields, and for a block, its yields.

use std::num::NonZeroU32;

use eframe::egui::Ui;

use super::comparison::Comparison;
use crate::app::command::Command;
use crate::app::kit::{self, Chart, Series, Tone, Trace};
use crate::app::view::View;
use crate::app::widgets::{change_list, links};
use crate::core::diff::difference::{Difference, OldAndNew};
use crate::core::diff::render;
use crate::core::lab::yield_lines::{YieldLine, YieldLinesRequest};
use crate::core::matter::block::Block;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::sentence;

const CHART_HEIGHT: f32 = 280.0;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, comparison: &Comparison, difference: &Difference) {
    summary(ui, view, comparison);
    ui.horizontal(|ui| {
        kit::title(ui, difference.title());
        kit::chip(ui, difference.what_happened());
        if let Some(at) = difference.places.new {
            links::to_key(ui, view, "Show in the Library", at.kind, &difference.key, difference.phase);
        }
    });
    ui.add_space(4.0);
    if let Some(harm) = &difference.breaks_saves {
        kit::banner(ui, Tone::Error, &format!("This would break saves: {harm}."));
    }
    for consequence in &difference.consequences {
        kit::banner(ui, Tone::Note, &sentence(consequence));
    }
    let changes =
        difference.fields_in_words(OldAndNew { old: &comparison.snapshots.old, new: &comparison.snapshots.new });
    if !changes.is_empty() {
        kit::card(ui, "", |ui| change_list::table(ui, &changes));
    }
    yield_chart(ui, comparison, difference);
}

fn summary(ui: &mut Ui, view: &mut View<'_>, comparison: &Comparison) {
    let copy_button =
        kit::card(ui, "", |ui| kit::heading_row(ui, &comparison.summary, |ui| ui.button("Copy all as Markdown")));
    if copy_button.clicked() {
        ui.ctx().copy_text(render::markdown(&comparison.differences, &comparison.notes));
        view.send(Command::Tell(Tone::Good, "Copied, ready for a pull request.".to_owned()));
    }
}

fn yield_chart(ui: &mut Ui, comparison: &Comparison, difference: &Difference) {
    let mut chart = Chart::new("Yield of one block, before and now", "Grade", "Yield (mol)");
    if let Some(block) = baked_block(&comparison.snapshots.old, difference.places.old) {
        chart.series.extend(yield_series(&block, "before", Trace::Dashed));
    }
    if let Some(block) = baked_block(&comparison.snapshots.new, difference.places.new) {
        chart.series.extend(yield_series(&block, "now", Trace::Solid));
    }
    if !chart.series.is_empty() {
        chart.show(ui, &difference.key, CHART_HEIGHT);
    }
}

/// `None` for any other kind, and for a block with errors.
fn baked_block(snapshot: &Snapshot, place: Option<DefinitionRef>) -> Option<Block> {
    match place {
        Some(at) if at.kind == Kind::Block => snapshot.block_at(at).ok(),
        _ => None,
    }
}

fn yield_series(block: &Block, when: &str, trace: Trace) -> Vec<Series> {
    // A block with no composition has no lines.
    let lines = YieldLinesRequest { count: NonZeroU32::MIN }.answer_for(block).unwrap_or_default().lines;
    let mut series = Vec::new();
    for YieldLine { component, ends, .. } in lines {
        let name = format!("{}, {when}", component.substance.name());
        series.push(Series::new(name, links::ink_of(&component.substance), ends).traced(trace));
    }
    series
}
