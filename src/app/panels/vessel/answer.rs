//! The first thing on the page: what the run gives, and what keeps it from giving more.

use eframe::egui::Ui;

use super::notes::MOST_SENTENCES;
use crate::app::kit::{self, Tone};
use crate::app::preferences::TemperatureScale;
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::vessel::outcome::{Answer, Outcome};
use crate::core::text::phrase::listed;
use crate::core::vessel::analysis::MetalRecovery;
use crate::core::vessel::shortfall::{Shortfall, ShortfallReason};

pub(super) fn headline(answer: &Answer) -> String {
    match answer {
        Answer::Metals(metals) => format!("The run gives {}.", listed(metals.iter().map(metal_phrase), "and")),
        Answer::Made(gain) => {
            let kilograms = kit::amount(gain.kilograms, 2);
            format!("The run frees no metal. It makes {kilograms} kg of {}.", gain.substance.name())
        }
        Answer::Unchanged => "The run makes nothing new.".to_owned(),
    }
}

fn metal_phrase(recovery: &MetalRecovery) -> String {
    let kilograms = kit::amount(recovery.kilograms, 2);
    format!("{kilograms} kg of {} ({:.0}% of what went in)", recovery.metal.name(), recovery.percent)
}

/// `unfinished_ramp` is the temperature at which the run ends, if that is short of the one that was asked for.
pub(super) fn what_holds_it_back(
    ui: &mut Ui,
    scale: TemperatureScale,
    outcome: &Outcome,
    unfinished_ramp: Option<Kelvin>,
) {
    if outcome.decisive.is_empty() {
        return;
    }
    kit::banner_with(ui, Tone::Warning, "This charge could give more.", |ui| {
        if let Some(reached) = unfinished_ramp {
            kit::weak(ui, format!("The run ends while it is still heating up, at {}.", scale.shown(reached)));
        }
        shortfall_lines(ui, &outcome.decisive);
    });
}

pub(super) fn by_products(ui: &mut Ui, outcome: &Outcome) {
    if !outcome.incidental.is_empty() {
        kit::card(ui, "By-products that differ from equilibrium", |ui| shortfall_lines(ui, &outcome.incidental));
    }
}

fn shortfall_lines(ui: &mut Ui, shortfalls: &[Shortfall]) {
    for shortfall in shortfalls.iter().take(MOST_SENTENCES) {
        let kilograms = kit::amount(shortfall.kilograms_at_equilibrium, 2);
        let product = shortfall.product.name();
        kit::weak(ui, format!("Equilibrium has {kilograms} kg of {product}. {}", explanation(&shortfall.reason)));
    }
}

fn explanation(reason: &ShortfallReason) -> String {
    match reason {
        ShortfallReason::UsedUp => "The game's reactions use up more of it, since they only go forward.".to_owned(),
        ShortfallReason::NeverMade => "None of the game's reactions makes it.".to_owned(),
        ShortfallReason::CannotStart { reaction } => {
            format!("“{reaction}” makes it, but cannot start from this charge.")
        }
        ShortfallReason::TooSlow { reaction, moles_per_second } => {
            let rate = kit::scientific(*moles_per_second);
            format!("“{reaction}” is too slow at this heat: it ends at {rate} mol/s.")
        }
        ShortfallReason::Paused { reaction } => {
            format!("“{reaction}” is paused for lack of data, which may hold it up.")
        }
        ShortfallReason::Stopped { reaction } => {
            format!("“{reaction}” has run out of a reactant, or is not favourable here.")
        }
    }
}
