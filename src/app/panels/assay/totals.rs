//! The headline figures of a charge.

use eframe::egui::Ui;

use super::inputs::AssayInputs;
use crate::app::kit::{self, Figure, Tone};
use crate::core::lab::assay::AssayResult;
use crate::core::lab::ores::OreYieldRequest;
use crate::core::matter::block::Block;
use crate::core::text::phrase::{capitalised, sentence};

pub(super) fn show(ui: &mut Ui, block: &Block, assay: &AssayResult, inputs: &AssayInputs) {
    let heading = match inputs.count.get() {
        1 => "What one block gives".to_owned(),
        count => format!("What {count} blocks give"),
    };
    let mut figures = metal_figures(block, OreYieldRequest { grade: inputs.grade, count: inputs.count });
    figures.extend(charge_figures(assay));
    kit::card(ui, &heading, |ui| {
        kit::figures(ui, &figures);
        if let Some(refusal) = &assay.vessel.refusal {
            let refusal = sentence(&refusal.to_string());
            kit::remark(ui, Tone::Error, &format!("{refusal} Nothing is charged."));
        }
        let Some(ore) = &assay.ore else {
            kit::weak(ui, "This block holds no ore, so the player's assays have nothing to read.");
            return;
        };
        kit::caption(
            ui,
            "The grade says how much of its full amount of ore a block has. It is neither of these shares.",
        );
        if let Some(difference) = ore.difference_of_bands() {
            kit::remark(ui, Tone::Note, &difference);
        }
    });
}

/// One for each metal that the block is mined for.
pub(super) fn metal_figures(block: &Block, request: OreYieldRequest) -> Vec<Figure> {
    let Some(ore) = request.answer_for(block) else { return Vec::new() };
    let mut figures = Vec::new();
    for held in ore.metals {
        let figure = Figure::new(capitalised(held.metal.name()), kit::amount(held.kilograms, 2)).measured_in("kg");
        figures.push(figure.explained("All of this metal that is there. A smelt may win less."));
    }
    figures
}

fn charge_figures(assay: &AssayResult) -> Vec<Figure> {
    let percent = |name: &str, share: f64| Figure::new(name, kit::amount(share * 100.0, 1)).measured_in("%");
    let mut figures = vec![Figure::new("Total mass", kit::amount(assay.total_kilograms, 2)).measured_in("kg")];
    if let Some(ore) = &assay.ore {
        figures.push(percent("Ore by mass", assay.ore_mass_fraction).explained("The primary ore's share of the mass."));
        figures.push(percent("Ore by moles", ore.by_moles).explained("The primary ore's share of all the moles."));
    }
    let slots = format!("{} of {}", assay.vessel.slots_needed, assay.vessel.capacity);
    figures.push(
        Figure::new("Slots needed", slots).explained("Each substance takes one slot of a vessel, in each phase."),
    );
    figures
}
