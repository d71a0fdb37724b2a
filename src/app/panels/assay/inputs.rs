//! The grade, the number of blocks, the vessel and the sample that the lab works with.

use std::num::NonZeroU32;

use eframe::egui::Ui;

use crate::app::kit;
use crate::core::lab::assay::{AssayRequest, DEFAULT_CAPACITY};
use crate::core::matter::assay::SampleId;
use crate::core::matter::block::Block;
use crate::core::matter::composition::{Composition, Grade, Role};

/// The room that the grade leaves for the other inputs, in points.
const BESIDE_GRADE: f32 = 300.0;
/// The room that a slider leaves for its number, in points.
pub(super) const BESIDE_SLIDER: f32 = 92.0;

pub(super) struct AssayInputs {
    pub grade: Grade,
    pub count: NonZeroU32,
    capacity: usize,
    sample: SampleId,
}

impl Default for AssayInputs {
    fn default() -> Self {
        Self { grade: Grade::HALF, count: NonZeroU32::MIN, capacity: DEFAULT_CAPACITY, sample: SampleId(1) }
    }
}

impl AssayInputs {
    pub fn request(&self, block: &Block) -> AssayRequest {
        AssayRequest {
            block: block.key().to_owned(),
            grade: self.grade,
            count: self.count,
            capacity: self.capacity,
            sample: self.sample,
        }
    }

    /// It asks only for what changes the assay of a block of this composition.
    pub fn show(&mut self, ui: &mut Ui, composition: &Composition) {
        if composition.follows_grade() {
            self.grade_control(ui, ui.available_width() - BESIDE_GRADE);
        }
        kit::captioned_number(ui, "Blocks", &mut self.count, NonZeroU32::MIN..=NonZeroU32::MAX, 0);
        kit::captioned_number(ui, "Vessel slots", &mut self.capacity, 0..=999, 0);
        if composition.has_role(Role::PrimaryOre) {
            kit::captioned(ui, "Sample id", 100.0, |ui| self.sample_control(ui));
        }
    }

    pub fn grade_control(&mut self, ui: &mut Ui, width: f32) {
        grade_control(ui, "Grade", width, &mut self.grade);
    }

    /// A number that is no grade, such as a click beside a chart's range, leaves the grade as it was.
    pub fn set_grade(&mut self, value: f64) {
        if let Ok(grade) = Grade::new(value) {
            self.grade = grade;
        }
    }

    /// It is a text box, since a 64-bit id does not survive a trip through the f64 of a draggable number.
    fn sample_control(&mut self, ui: &mut Ui) {
        let mut typed = self.sample.0.to_string();
        if !kit::input(ui, "Sample id", 100.0, &mut typed).changed() {
            return;
        }
        if typed.is_empty() {
            self.sample = SampleId(0);
        } else if let Ok(id) = typed.parse() {
            self.sample = SampleId(id);
        }
    }
}

/// A slider and a number, under `label`.
pub(super) fn grade_control(ui: &mut Ui, label: &str, width: f32, grade: &mut Grade) {
    let mut value = grade.get();
    kit::captioned(ui, label, width, |ui| {
        if kit::slider(ui, &format!("{label} slider"), width - BESIDE_SLIDER, &mut value, 0.0..=1.0, 0.01).changed() {
            value = snapped(value);
        }
        kit::number(ui, label, &mut value, 0.0..=1.0, 2);
    });
    *grade = Grade::new(value).unwrap_or(*grade);
}

/// A grade that was chosen with the pointer moves in hundredths.
pub(super) fn snapped(grade: f64) -> f64 {
    (grade * 100.0).round() / 100.0
}
