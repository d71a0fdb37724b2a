//! The controls that bring matter into the player's hands: mining, or a mixture made to order.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use eframe::egui::Ui;

use crate::app::kit::{self, Icon};
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::app::widgets::picker;
use crate::core::kinds::block::BlockDef;
use crate::core::lab::grade::GradeRequest;
use crate::core::lab::step_log::{GradeSource, Mining, MixtureRow, Move};
use crate::core::matter::grade_field::WorldPosition;
use crate::core::schema::kind::Kind;

/// The masses that can be typed, in grams.
pub(super) const TYPED_GRAMS: RangeInclusive<f64> = 0.0..=1e12;
/// The room that a mixture's row leaves for its number and its button, in points.
const BESIDE_PICKER: f32 = 106.0;

#[derive(Clone, Copy, PartialEq)]
enum SupplyTab {
    Grade,
    Coordinate,
    Mixture,
}

pub(super) struct Supply {
    tab: SupplyTab,
    block: String,
    count: NonZeroU32,
    grade: f64,
    coordinate: GradeRequest,
    vein: String,
    mixture: Vec<MixtureRow>,
}

impl Default for Supply {
    fn default() -> Self {
        Self {
            tab: SupplyTab::Grade,
            block: String::new(),
            count: NonZeroU32::MIN,
            grade: 0.5,
            coordinate: GradeRequest { x: 0.0, y: -40.0, z: 0.0 },
            vein: "North vein".to_owned(),
            mixture: vec![unchosen_row(30.0), unchosen_row(70.0)],
        }
    }
}

fn unchosen_row(grams: f64) -> MixtureRow {
    MixtureRow { substance: String::new(), grams }
}

impl Supply {
    /// Offers this ore to be mined, and its first substances to be mixed.
    pub fn start_on(&mut self, key: &str, ore: &BlockDef) {
        self.block = key.to_owned();
        for (row, substance) in self.mixture.iter_mut().zip(substance_keys(ore)) {
            row.substance = substance.to_owned();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<Move> {
        let tabs =
            [(SupplyTab::Grade, "Grade"), (SupplyTab::Coordinate, "Coordinate"), (SupplyTab::Mixture, "Mixture")];
        kit::tabs(ui, &mut self.tab, &tabs);
        match self.tab {
            SupplyTab::Grade | SupplyTab::Coordinate => self.mine(ui, view),
            SupplyTab::Mixture => self.mix(ui, view),
        }
    }

    fn mine(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<Move> {
        picker::key(ui, view, "Block to mine", ui.available_width(), Kind::Block, &mut self.block);
        let grade = ui.horizontal_top(|ui| self.grade_source(ui)).inner;
        ui.horizontal_top(|ui| {
            kit::captioned_number(ui, "Blocks", &mut self.count, NonZeroU32::MIN..=NonZeroU32::MAX, 0);
            kit::captioned(ui, "Vein", ui.available_width(), |ui| {
                kit::input(ui, "Vein", ui.available_width(), &mut self.vein);
            });
        });
        let obstacle = if self.block.is_empty() { Some("Choose a block first") } else { None };
        if !kit::primary_button_unless(ui, "Mine", obstacle).clicked() {
            return None;
        }
        Some(Move::Mine(Mining { block: self.block.clone(), count: self.count, grade, vein: self.vein.clone() }))
    }

    fn grade_source(&mut self, ui: &mut Ui) -> GradeSource {
        if self.tab == SupplyTab::Grade {
            kit::captioned_number(ui, "Block grade", &mut self.grade, 0.0..=1.0, 2);
            return GradeSource::Given(self.grade);
        }
        coordinate_input(ui, "X", &mut self.coordinate.x);
        coordinate_input(ui, "Y", &mut self.coordinate.y);
        coordinate_input(ui, "Z", &mut self.coordinate.z);
        GradeSource::Field(self.coordinate)
    }

    fn mix(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<Move> {
        kit::caption(ui, "Substances, and their grams");
        self.mixture_rows(ui, view);
        let is_ready = !self.mixture.is_empty() && self.mixture.iter().all(|row| !row.substance.is_empty());
        let obstacle = if is_ready { None } else { Some("Choose a substance in each row first") };
        let mut wanted = None;
        ui.horizontal(|ui| {
            if kit::primary_button_unless(ui, "Take it", obstacle).clicked() {
                wanted = Some(Move::Mix(self.mixture.clone()));
            }
            if ui.button("Add a row").clicked() {
                self.mixture.push(unchosen_row(10.0));
            }
        });
        wanted
    }

    fn mixture_rows(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let mut removed = None;
        for (index, row) in self.mixture.iter_mut().enumerate() {
            let number = index + 1;
            ui.horizontal(|ui| {
                let width = ui.available_width() - BESIDE_PICKER;
                picker::key(ui, view, &format!("Substance {number}"), width, Kind::Substance, &mut row.substance);
                kit::number_in(ui, &format!("Grams {number}"), &mut row.grams, TYPED_GRAMS, 1, &units_for("g"));
                if kit::icon_button(ui, Icon::CLOSE, &format!("Remove substance {number}")).clicked() {
                    removed = Some(index);
                }
            });
        }
        if let Some(index) = removed {
            self.mixture.remove(index);
        }
    }
}

/// The keys of a block's substances, where they can be read.
fn substance_keys(block: &BlockDef) -> impl Iterator<Item = &str> {
    block.composition.iter().filter_map(|component| component.record.key.as_deref())
}

fn coordinate_input(ui: &mut Ui, axis: &str, value: &mut f64) {
    kit::captioned(ui, axis, 64.0, |ui| {
        kit::number(ui, axis, value, -WorldPosition::REACH..=WorldPosition::REACH, 0);
    });
}
