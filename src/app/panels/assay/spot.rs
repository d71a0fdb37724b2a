//! What the chosen block would hold at one spot of the deposit map.

use std::num::NonZeroU32;

use eframe::egui::Ui;

use super::totals::metal_figures;
use crate::app::kit::Tone;
use crate::app::kit::{self, Figure};
use crate::core::lab::ore_share::OreShare;
use crate::core::lab::ores::OreYieldRequest;
use crate::core::lab::progression::named::shown;
use crate::core::matter::block::Block;
use crate::core::matter::composition::Grade;
use crate::core::matter::grade_field::WorldPosition;
use crate::core::matter::instruments::BandEdges;
use crate::core::text::phrase::capitalised;

/// Of a grade on the map.
pub(super) const GRADE_DECIMALS: usize = 3;

/// The grade exactly as the map writes it, so that the lab calculates with the number that it shows.
pub(super) fn as_shown(grade: Grade) -> Grade {
    let steps = 10f64.powi(GRADE_DECIMALS as i32);
    Grade::new((grade.get() * steps).round() / steps).unwrap_or(grade)
}

/// Where the block is found, and whose grade field the map shows. It keeps to one line.
pub(super) fn whereabouts(ui: &mut Ui, block: &Block, has_own_field: bool, spot: Option<WorldPosition>) {
    let name = block.name();
    let field = if has_own_field { "its own grade field" } else { "the game's grade field" };
    let Some(occurrence) = block.occurrence() else {
        return kit::caption_line(ui, &format!("{name} does not say where it occurs. The map shows {field}."));
    };
    let depths = occurrence.depths_in_words();
    if spot.is_some_and(|spot| !occurrence.covers(spot)) {
        ui.horizontal(|ui| {
            kit::tone_mark(ui, Tone::Warning);
            kit::caption_line(ui, &format!("There is no {name} at this depth. It is found {depths}."));
        });
    } else {
        let rarity = shown(occurrence.rarity());
        ui.horizontal(|ui| {
            kit::caption_line(ui, &format!("{name} is 1 block in {rarity}, {depths}. The map shows {field}."));
        });
    }
}

/// Its height does not depend on the spot, so that the map below it stands still.
pub(super) fn show(ui: &mut Ui, position: WorldPosition, grade: Grade, block: Option<&Block>, edges: BandEdges) {
    let WorldPosition { x, y, z } = position;
    let place = format!("at X {x}, Y {y}, Z {z}");
    let mut figures = vec![Figure::new("Grade here", kit::fixed(grade.get(), GRADE_DECIMALS))];
    let mut heading = format!("The deposit {place}");
    let mut remark = None;
    if let Some(block) = block {
        if let Some(ore) = OreShare::of_block(block, grade, edges) {
            heading = format!("One block of {} {place}", block.name());
            figures.extend(metal_figures(block, OreYieldRequest { grade, count: NonZeroU32::MIN }));
            figures.extend(band_figures(&ore));
        } else {
            remark = Some(format!("{} holds no ore. Pick an ore from the list to see what it gives.", block.name()));
        }
    }
    kit::card(ui, &heading, |ui| {
        kit::figures(ui, &figures);
        if let Some(remark) = remark {
            kit::weak(ui, remark);
        }
    });
}

fn band_figures(ore: &OreShare) -> [Figure; 2] {
    [
        Figure::new("The block reads as", capitalised(ore.block_band.name()))
            .explained("What a hand specimen of the block tells the player. It goes by the grade."),
        Figure::new("Carried, it reads as", capitalised(ore.carried_band.name())).explained(
            "What a hand specimen of the mined matter tells the player. It goes by the ore's share of the mass.",
        ),
    ]
}
