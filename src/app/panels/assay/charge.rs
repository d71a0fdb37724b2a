//! The audit of one charge.

use eframe::egui::Ui;

use super::inputs::{AssayInputs, snapped};
use super::methods;
use crate::app::command::Command;
use crate::app::kit::{self, Chart, Figure, Series, Tone, Trace};
use crate::app::view::View;
use crate::app::widgets::{field, links};
use crate::core::index::definition::Definition;
use crate::core::kinds::block::{ComponentDef, moles_path};
use crate::core::kinds::scenario::charge_spec::{ChargeSpec, MinedBlocks};
use crate::core::lab::assay::{AssayResult, AssayedComponent, AssayedElement};
use crate::core::lab::yield_lines::{YieldLine, YieldLinesRequest};
use crate::core::matter::block::Block;
use crate::core::matter::composition::{Component, Grade, Role};
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{capitalised, exact};

/// `definition` is the block as its file has it now.
pub(super) fn show(
    ui: &mut Ui,
    view: &mut View<'_>,
    block: &Block,
    definition: Option<Definition<'_>>,
    inputs: &mut AssayInputs,
) {
    ui.horizontal(|ui| heading(ui, view, block, inputs));
    ui.add_space(4.0);
    kit::card(ui, "", |ui| ui.horizontal_top(|ui| inputs.show(ui)));
    let assay = match inputs.request(block).answer_for(block) {
        Ok(assay) => assay,
        Err(error) => {
            kit::banner(ui, Tone::Warning, &capitalised(&error.to_string()));
            return;
        }
    };
    kit::card(ui, "Charge audit", |ui| {
        totals(ui, &assay, inputs.grade);
        components_table(ui, view, definition, &assay.components);
    });
    methods::show(ui, &assay.readings, inputs.grade);
    kit::grid(ui, 2, 300.0, |ui, index| {
        if index == 0 {
            yield_chart(ui, block, inputs);
        } else {
            kit::card(ui, "Elements", |ui| elements_table(ui, &assay.elements));
        }
    });
}

fn heading(ui: &mut Ui, view: &mut View<'_>, block: &Block, inputs: &AssayInputs) {
    kit::title(ui, block.name());
    links::to_key(ui, view, block.key(), Kind::Block, block.key(), None);
    if kit::from_right(ui, |ui| ui.button("Send to Vessel Lab")).clicked() {
        let mined = MinedBlocks { key: block.key().to_owned(), grade: inputs.grade, count: inputs.count };
        view.send(Command::SendToVessel(ChargeSpec { blocks: vec![mined], substances: Vec::new() }));
    }
}

fn totals(ui: &mut Ui, assay: &AssayResult, grade: Grade) {
    let vessel = &assay.vessel;
    let figures = [
        Figure::new("Total mass", kit::fixed(assay.total_kilograms, 2)).measured_in("kg"),
        Figure::new("Grade, by moles", kit::fixed(grade.get(), 2)),
        Figure::new("Ore by mass", kit::fixed(assay.ore_mass_fraction * 100.0, 1)).measured_in("%"),
        Figure::new("Slots needed", format!("{} of {}", vessel.slots_needed, vessel.capacity)),
    ];
    kit::figures(ui, &figures);
    if let Some(refusal) = &vessel.refusal {
        kit::remark(ui, Tone::Error, &format!("Refused, and nothing is charged: {refusal}."));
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
        kit::text_column("Role", 1.0),
        kit::number_column("Per block (mol)", 1.2).at_least(84.0),
        kit::number_column("Yield (mol)", 1.0),
        kit::number_column("Mass (g)", 1.0),
    ];
    kit::table(ui, &columns, components.len(), |row| {
        let component = &components[row.index];
        let substance = &component.authored.substance;
        row.cell(|ui| links::to_substance(ui, view, substance));
        row.text(substance.symbol());
        row.weak(component.role);
        let per_block = exact(component.authored.moles.get());
        if let Some(definition) = tunable {
            let path = moles_path(row.index);
            row.cell(|ui| {
                let typed = field::typed(ui, view, definition, &path, per_block, 84.0);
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
        let name = format!("{} ({})", component.substance.key(), component.role.name());
        let colour = links::colour_of(ui, &component.substance);
        let trace = if component.role == Role::Fixed { Trace::Dashed } else { Trace::Solid };
        chart.series.push(Series::new(name, colour, ends).traced(trace));
    }
    chart.cursor = Some(inputs.grade.get());
    if let Some(clicked) = chart.show(ui, block.key(), 170.0) {
        inputs.set_grade(snapped(clicked));
    }
}
