//! The moves that can be made, in the order of the path.

use eframe::egui::Ui;

use super::supply::{Supply, TYPED_GRAMS};
use crate::app::kit;
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::app::widgets::picker;
use crate::core::chemistry::substance::Phase;
use crate::core::lab::assay::DEFAULT_CAPACITY;
use crate::core::lab::step_log::Move;
use crate::core::matter::assay::{Method, SampleId};
use crate::core::matter::composition::Role;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

pub(super) struct Controls {
    supply: Supply,
    split_grams: f64,
    target: String,
    method: Method,
    sample_grams: f64,
    sample_id: u32,
    phase: Phase,
    pub capacity: usize,
    is_prefilled: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            supply: Supply::default(),
            split_grams: 500.0,
            target: String::new(),
            method: Method::FireAssay,
            sample_grams: 20.0,
            sample_id: 1,
            phase: Phase::Solid,
            capacity: DEFAULT_CAPACITY,
            is_prefilled: false,
        }
    }
}

impl Controls {
    /// Gives the move whose button was clicked.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<Move> {
        if !self.is_prefilled {
            self.prefill(view.snapshot);
            self.is_prefilled = true;
        }
        let gain = self.supply.show(ui, view);
        let split_or_drop = self.split_or_drop(ui);
        let assay = self.assay(ui, view);
        let charge = self.charge(ui);
        gain.or(split_or_drop).or(assay).or(charge)
    }

    /// Starts every picker on the catalog's first ore that has no issue.
    fn prefill(&mut self, snapshot: &Snapshot) {
        for definition in snapshot.definitions(Kind::Block).iter() {
            if let Some(block) = definition.as_block()
                && snapshot.issues_of(definition.at).is_empty()
                && let Some(ore) = block.composition.iter().find(|component| component.role == Some(Role::PrimaryOre))
            {
                self.supply.start_on(definition.key(), block);
                self.target = ore.record.key.as_deref().unwrap_or_default().to_owned();
                return;
            }
        }
    }

    fn split_or_drop(&mut self, ui: &mut Ui) -> Option<Move> {
        kit::section(ui, "Split or drop");
        let mut wanted = None;
        ui.horizontal(|ui| {
            kit::number_in(ui, "Grams to split off", &mut self.split_grams, TYPED_GRAMS, 0, &units_for("g"));
            kit::weak(ui, "g");
            if ui.button("Split").clicked() {
                wanted = Some(Move::Split { grams: self.split_grams });
            }
            if ui.button("Drop all").clicked() {
                wanted = Some(Move::Drop);
            }
        });
        wanted
    }

    fn assay(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<Move> {
        kit::section(ui, "Assay");
        picker::key(ui, view, "Assay for", ui.available_width(), Kind::Substance, &mut self.target);
        let methods = Method::ALL.map(|method| (method, method.name()));
        kit::dropdown(ui, "Method", ui.available_width(), &mut self.method, &methods);
        ui.horizontal_top(|ui| {
            kit::captioned_number_in(ui, "Sample (g)", &mut self.sample_grams, TYPED_GRAMS, 1, &units_for("g"));
            kit::captioned_number(ui, "Sample id", &mut self.sample_id, 0..=u32::MAX, 0);
        });
        let obstacle = if self.target.is_empty() { Some("Choose what to assay for first") } else { None };
        if !kit::button_unless(ui, "Assay a sample", obstacle).clicked() {
            return None;
        }
        let sample = SampleId(self.sample_id.into());
        // Each sample is a new one, with a scatter of its own.
        self.sample_id = self.sample_id.wrapping_add(1);
        Some(Move::Assay { target: self.target.clone(), method: self.method, grams: self.sample_grams, sample })
    }

    fn charge(&mut self, ui: &mut Ui) -> Option<Move> {
        kit::section(ui, "Charge");
        let phases = Phase::ALL.map(|phase| (phase, phase.name()));
        ui.horizontal_top(|ui| {
            kit::captioned(ui, "As", 100.0, |ui| kit::dropdown(ui, "Phase", 96.0, &mut self.phase, &phases));
            kit::captioned_number(ui, "Vessel slots", &mut self.capacity, 0..=999, 0);
        });
        let button = ui.button("Charge the vessel");
        ui.add_space(8.0);
        if button.clicked() { Some(Move::Charge(self.phase)) } else { None }
    }
}
