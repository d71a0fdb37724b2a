//! The game's assay settings, and what each method is worth to the player under them.

mod rankings;
mod settings;
mod spreads;

use eframe::egui::Ui;

use super::inputs::grade_control;
use crate::app::kit::{self, Memo, Tone};
use crate::app::view::View;
use crate::app::widgets::stale;
use crate::core::lab::instruments::ores::OrePair;
use crate::core::lab::instruments::spread::{MethodSpread, SpreadRequest};
use crate::core::lab::instruments::verdict::{VerdictRequest, VerdictResult};
use crate::core::matter::composition::Grade;
use crate::core::matter::instruments::Instruments;
use crate::core::text::phrase::sentence;

/// The charts have a point at every whole percent.
const SPREAD_REQUEST: SpreadRequest = SpreadRequest { steps: 100 };
const ORE_LABELS: [&str; 2] = ["Grade of one ore", "Grade of the other"];

pub(super) struct InstrumentsTab {
    grades: [Grade; 2],
    verdict: Memo<(VerdictRequest, Instruments), VerdictResult>,
    spreads: Memo<Instruments, [MethodSpread; 3]>,
}

impl Default for InstrumentsTab {
    fn default() -> Self {
        Self { grades: OrePair::USUAL_GRADES, verdict: Memo::default(), spreads: Memo::default() }
    }
}

impl InstrumentsTab {
    pub fn sidebar(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        ui.label(kit::strong("Two ores to tell apart"));
        for (label, grade) in ORE_LABELS.into_iter().zip(&mut self.grades) {
            grade_control(ui, label, ui.available_width(), grade);
        }
        kit::section(ui, "The game's settings");
        settings::show(ui, view);
    }

    pub fn page(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let Some(instruments) = stale::instruments(ui, view) else { return };
        kit::title(ui, "Is the balance worth buying?");
        let spreads = self.spreads.get(instruments, || SPREAD_REQUEST.answer_for(&instruments));
        let verdict = OrePair::new(self.grades).map(|ores| {
            let request = VerdictRequest { ores };
            self.verdict.get((request, instruments), || request.answer_for(&instruments))
        });
        match verdict {
            Ok(verdict) => rankings::show(ui, verdict),
            Err(error) => {
                kit::banner(ui, Tone::Note, &format!("{} Give one of them another.", sentence(&error.to_string())));
            }
        }
        spreads::show(ui, spreads, self.grades);
    }
}
