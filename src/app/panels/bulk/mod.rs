//! Ore on its way from a vein, through the player's hands, into a vessel.

mod controls;
mod ledger;
mod state;
mod supply;
mod wording;

use eframe::egui::Ui;

use self::controls::Controls;
use self::ledger::Rewind;
use crate::app::kit::{self, Icon, Memo, Tone};
use crate::app::revision::sound_parts::Reads;
use crate::app::view::View;
use crate::app::widgets::{first_definition, stale};
use crate::core::lab::step_log::{Move, MoveError, StepLog};
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::sentence;

#[derive(Default)]
pub(super) struct BulkMatter {
    controls: Controls,
    moves: Vec<Move>,
    /// The moves are played again on each new revision, so the whole path follows a save.
    log: Memo<LogInputs, StepLog>,
    /// Why the latest move was not made.
    refusal: Option<MoveError>,
}

#[derive(PartialEq)]
struct LogInputs {
    revision: u64,
    capacity: usize,
    moves: Vec<Move>,
}

impl BulkMatter {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let from_controls = kit::scrolling_sidebar(ui, |ui| self.controls.show(ui, view));
        kit::page(ui, "bulk", |ui| self.page(ui, view, from_controls));
    }

    fn page(&mut self, ui: &mut Ui, view: &mut View<'_>, from_controls: Option<Move>) {
        let Some(good) = stale::revision_for(ui, view, Reads::Moves(&self.moves)) else { return };
        let Ok(substances) = good.snapshot.substances() else { return };
        let capacity = self.controls.capacity;
        let inputs = LogInputs { revision: good.number, capacity, moves: self.moves.clone() };
        let log = self.log.get(inputs, || StepLog::new(&self.moves, capacity, &good.snapshot));

        kit::title(ui, "Bulk Matter");
        if let Some(refusal) = &self.refusal {
            let reason = sentence(&wording::refusal(&good.snapshot, refusal));
            kit::banner(ui, Tone::Error, &format!("Refused, and nothing has changed. {reason}"));
        }
        let mut from_piles = None;
        let mut rewind = None;
        if log.steps.is_empty() && first_definition::is_needed(view, Kind::Substance) {
            first_definition::offer(ui, view, Icon::HEAP, Kind::Substance);
        } else if log.steps.is_empty() {
            let advice = "Mine some blocks or add a mixture, then follow it to the vessel.";
            kit::empty_state(ui, Icon::HEAP, "Nothing mined yet", advice, |_| {});
        } else {
            from_piles = state::show(ui, view, log, substances);
            rewind = ledger::show(ui, &good.snapshot, log, substances);
        }

        if let Some(rewind) = rewind {
            self.rewind(rewind);
        } else if let Some(wanted) = from_piles.or(from_controls) {
            match log.try_out(&wanted, &good.snapshot) {
                Ok(()) => {
                    self.moves.push(wanted);
                    self.refusal = None;
                }
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
    }

    fn rewind(&mut self, rewind: Rewind) {
        match rewind {
            Rewind::OneStep => {
                self.moves.pop();
            }
            Rewind::ToStart => self.moves.clear(),
        }
        self.refusal = None;
    }
}
