//! The audit of one charge.

use eframe::egui::Ui;

use super::inputs::{AssayInputs, snapped};
use super::{methods, totals};
use crate::app::command::Command;
use crate::app::kit::{self, Chart, Series, Tone, Trace};
use crate::app::view::View;
use crate::app::widgets::{field, lab_heading, links};
use crate::core::index::definition::Definition;
use crate::core::kinds::block::{ComponentDef, moles_path};
use crate::core::kinds::scenario::charge_spec::{ChargeSpec, MinedBlocks};
use crate::core::lab::assay::{AssayedComponent, AssayedElement};
use crate::core::lab::yield_lines::{YieldLine, YieldLinesRequest};
use crate::core::matter::block::Block;
use crate::core::matter::composition::{Component, Role};
use crate::core::matter::instruments::Instruments;
use crate::core::text::phrase::{capitalised, exact, in_words, sentence};
use crate::core::vessel::charge::ChargeError;

const INPUT_WIDTH: f32 = 84.0;
const ROLE_HELP: &str = "Primary ore grows with the grade, gangue shrinks with it, and what is fixed stays the same.";
const FULL_AMOUNT_HELP: &str = "What one block holds before the grade scales it. You can change it here.";

/// `definition` is the block as its file has it now.
pub(super) fn show(
    ui: &mut Ui,
    view: &mut View<'_>,
    block: &Block,
    definition: Option<Definition<'_>>,
    instruments: &Instruments,
    inputs: &mut AssayInputs,
) {
    lab_heading::show(ui, view, block.name(), definition, |ui, view| vessel_button(ui, view, block, inputs));
    ui.add_space(4.0);
    kit::card(ui, "", |ui| ui.horizontal_top(|ui| inputs.show(ui, block.composition())));
    let assay = match inputs.request(block).answer_for(block, instruments) {
        Ok(assay) => assay,
        Err(error) => return kit::banner(ui, Tone::Warning, &why_there_is_no_assay(block, &error)),
    };
    totals::show(ui, block, &assay, inputs);
    kit::card(ui, "Substances", |ui| components_table(ui, view, definition, &assay.components));
    if assay.ore.is_some() {
        methods::show(ui, instruments, &assay.readings, inputs.grade);
    }
    let card_count = if block.composition().follows_grade() { 2 } else { 1 };
    kit::grid(ui, card_count, 300.0, |ui, index| {
        if index == 0 {
            kit::card(ui, "Elements", |ui| elements_table(ui, &assay.elements));
        } else {
            yield_chart(ui, block, inputs);
        }
    });
}

fn vessel_button(ui: &mut Ui, view: &mut View<'_>, block: &Block, inputs: &AssayInputs) {
    if ui.button("Send to Vessel Lab").clicked() {
        let mined = MinedBlocks { key: block.key().to_owned(), grade: inputs.grade, count: inputs.count };
        view.send(Command::SendToVessel(ChargeSpec { blocks: vec![mined], substances: Vec::new() }));
    }
}

fn why_there_is_no_assay(block: &Block, error: &ChargeError) -> String {
    match error {
        ChargeError::NoComposition(_) => {
            format!("{} is not made of any substance yet. Give it a composition in the Library.", block.name())
        }
        ChargeError::Overflow(_) => "The amounts are too large to calculate with. Try fewer blocks.".to_owned(),
        _ => sentence(&error.to_string()),
    }
}

fn components_table(
    ui: &mut Ui,
    view: &mut View<'_>,
    definition: Option<Definition<'_>>,
    components: &[AssayedComponent],
) {
    // The audit may be an out-of-date one, and its rows can be tuned only while they are still the file's.
    let tunable = definition.filter(|&definition| has_same_rows(definition, components));
    let columns = [
        kit::text_column("Substance", 1.5),
        kit::text_column("Formula", 1.5),
        kit::text_column("Role", 1.0).explained(ROLE_HELP),
        kit::number_column("Full amount (mol)", 1.2).at_least(INPUT_WIDTH).explained(FULL_AMOUNT_HELP),
        kit::number_column("Yield (mol)", 1.0),
        kit::number_column("Mass (g)", 1.0),
    ];
    kit::table(ui, &columns, components.len(), |row| {
        let component = &components[row.index];
        let substance = &component.authored.substance;
        row.cell(|ui| links::to_substance(ui, view, substance));
        row.text(substance.symbol());
        row.weak(capitalised(&in_words(component.role)));
        let per_block = exact(component.authored.moles.get());
        if let Some(definition) = tunable {
            let path = moles_path(row.index);
            row.cell(|ui| {
                let typed = field::typed(ui, view, definition, &path, per_block, INPUT_WIDTH);
                let tone = if typed.problem.is_some() { Some(Tone::Error) } else { None };
                field::outline(ui, &typed.input, tone);
            });
        } else {
            row.weak(per_block);
        }
        row.text(kit::amount(component.moles, 2));
        row.text(kit::amount(component.grams, 1));
    });
}

fn has_same_rows(definition: Definition<'_>, assayed: &[AssayedComponent]) -> bool {
    let Some(block) = definition.as_block() else { return false };
    if block.composition.len() != assayed.len() {
        return false;
    }
    block.composition.iter().zip(assayed).all(|(written, assayed)| is_same_row(written, &assayed.authored))
}

fn is_same_row(written: &ComponentDef, baked: &Component) -> bool {
    written.record.key.as_deref() == Some(baked.substance.key())
        && written.record.phase == Some(baked.substance.phase())
        && written.role == Some(baked.role)
}

fn elements_table(ui: &mut Ui, elements: &[AssayedElement]) {
    let columns = [
        kit::text_column("Element", 1.3),
        kit::number_column("Amount (mol)", 1.0),
        kit::number_column("Mass (g)", 1.0),
    ];
    kit::table(ui, &columns, elements.len(), |row| {
        let total = &elements[row.index];
        row.text(format!("{} ({})", capitalised(total.element.name()), total.symbol));
        row.text(kit::amount(total.moles, 2));
        row.text(kit::amount(total.grams, 1));
    });
}

/// A click on the chart sets the grade.
fn yield_chart(ui: &mut Ui, block: &Block, inputs: &mut AssayInputs) {
    // Amounts that overflow at the ends of the scale are far beyond what a chart can draw.
    let lines = YieldLinesRequest { count: inputs.count }.answer_for(block).unwrap_or_default().lines;
    let mut chart = Chart::new("Yield against grade", "Grade", "Yield (mol)");
    for YieldLine { component, ends, .. } in lines {
        let name = format!("{} ({})", component.substance.name(), in_words(component.role.name()));
        let ink = links::ink_of(&component.substance);
        let trace = if component.role == Role::Fixed { Trace::Dashed } else { Trace::Solid };
        chart.series.push(Series::new(name, ink, ends).traced(trace));
    }
    chart.cursor = Some(inputs.grade.get());
    if let Some(clicked) = chart.show(ui, block.key(), 170.0) {
        inputs.set_grade(snapped(clicked));
    }
}
