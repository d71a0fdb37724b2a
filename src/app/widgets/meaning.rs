//! What a definition comes to: an ore's kilograms and metals, or a reaction's equation and its ΔG.
//!
//! With errors it keeps its height, so that the form below it stays where it is while one types.

use eframe::egui::{Label, RichText, Ui};

use crate::app::kit::{self, Figure};
use crate::app::preferences::TemperatureScale;
use crate::core::chemistry::transitions::Favourability;
use crate::core::lab::meaning::{BlockMasses, Meaning, ReactionEnergies};
use crate::core::matter::composition::Grade;
use crate::core::text::phrase::{capitalised, listed};

const EQUATION_SIZE: f32 = 17.0;
const WAITING: &str = "There are no figures while it, or a substance in it, has errors.";

pub(in crate::app) fn show(ui: &mut Ui, scale: TemperatureScale, meaning: &Meaning) {
    match meaning {
        Meaning::Block { grade, masses } => block(ui, *grade, masses.as_ref()),
        Meaning::Reaction { equation, energies } => {
            ui.add(Label::new(RichText::new(equation).size(EQUATION_SIZE)).wrap().selectable(true));
            reaction(ui, scale, energies.as_ref());
        }
    }
}

fn block(ui: &mut Ui, grade: Option<Grade>, masses: Option<&BlockMasses>) {
    let whole = masses.map_or(kit::NO_NUMBER.to_owned(), |masses| kit::amount(masses.kilograms, 2));
    let mut figures = vec![Figure::new("One block", whole).measured_in("kg")];
    for held in masses.iter().flat_map(|masses| &masses.metals) {
        let name = format!("{} in it", capitalised(held.metal.name()));
        figures.push(Figure::new(name, kit::amount(held.kilograms, 2)).measured_in("kg"));
    }
    kit::figures(ui, &figures);
    match (masses, grade) {
        (None, _) => kit::caption(ui, WAITING),
        (Some(_), Some(grade)) => {
            kit::caption(ui, format!("At grade {}, halfway from waste rock to pure ore.", kit::fixed(grade.get(), 1)))
        }
        (Some(_), None) => kit::caption(ui, "It has no primary ore, so it is mined for no metal."),
    };
}

fn reaction(ui: &mut Ui, scale: TemperatureScale, energies: Option<&ReactionEnergies>) {
    let mut figures = Vec::new();
    for (temperature, state) in energies.iter().flat_map(|energies| &energies.states) {
        let name = format!("ΔG at {}", scale.shown(*temperature));
        figures.push(Figure::new(name, kit::fixed(state.dg, 1)).measured_in("kJ/mol"));
    }
    if figures.is_empty() {
        figures.push(Figure::new("ΔG", kit::NO_NUMBER.to_owned()).measured_in("kJ/mol"));
    }
    kit::figures(ui, &figures);
    match energies {
        Some(energies) => kit::caption(ui, verdict(scale, &energies.favourability)),
        None => kit::caption(ui, WAITING),
    };
}

pub(in crate::app) fn verdict(scale: TemperatureScale, favourability: &Favourability) -> String {
    match favourability {
        Favourability::Turns(turnings) => {
            let sides = turnings.iter().map(|turn| format!("{} {}", turn.favourable_side(), scale.shown(turn.at)));
            format!("It is favourable {}, where ΔG is below zero.", listed(sides, "and"))
        }
        Favourability::Throughout => "It is favourable as far as the data goes: ΔG stays below zero.".to_owned(),
        Favourability::Nowhere => "It is not favourable as far as the data goes: ΔG stays above zero.".to_owned(),
        Favourability::NoData => "There is no temperature at which all of its substances have data.".to_owned(),
    }
}
