//! `assay`.

use std::num::NonZeroU32;
use std::process::ExitCode;

use super::arguments;
use super::context::Context;
use super::failure::{Failure, Outcome};
use super::output::Output;
use crate::core::lab::assay::{AssayError, AssayRequest, AssayResult, DEFAULT_CAPACITY};
use crate::core::matter::assay::SampleId;
use crate::core::matter::composition::Grade;

#[derive(clap::Args)]
pub(super) struct AssayCommand {
    /// The block's key
    block: String,
    /// The grade, as 0.65 or 65%
    #[arg(long, value_parser = arguments::grade, allow_hyphen_values = true)]
    grade: Grade,
    /// How many blocks
    #[arg(long, default_value = "1")]
    count: NonZeroU32,
    /// The vessel's slots: one for each substance and phase
    #[arg(long, default_value_t = DEFAULT_CAPACITY)]
    capacity: usize,
    /// Decides the scatter of the readings
    #[arg(long, default_value_t = 1)]
    sample_id: u64,
}

impl AssayCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let request = AssayRequest {
            block: self.block,
            grade: self.grade,
            count: self.count,
            capacity: self.capacity,
            sample: SampleId(self.sample_id),
        };
        let assay = request.answer(context.load()?)?;
        context.out.either(&assay, |out| {
            out.line(format!("{} × {} at grade {}\n", assay.block_name, request.count, request.grade.get()));
            print_components(&assay, out);
            out.line("");
            print_elements(&assay, out);
            print_totals(&assay, out);
            print_readings(&assay, out);
        });
        match assay.vessel.refusal {
            Some(refusal) => Err(refusal.into()),
            None => Ok(ExitCode::SUCCESS),
        }
    }
}

impl From<AssayError> for Failure {
    fn from(error: AssayError) -> Self {
        match error {
            AssayError::Lookup(error) => error.into(),
            AssayError::Charge(error) => error.into(),
        }
    }
}

fn print_components(assay: &AssayResult, out: &mut Output) {
    let mut rows = Vec::new();
    for component in &assay.components {
        rows.push([
            component.substance.clone(),
            component.authored.substance.symbol(),
            component.role.to_owned(),
            format!("{:.3}", component.moles),
            format!("{:.1}", component.grams),
        ]);
    }
    out.table(3, ["Substance", "Formula", "Role", "mol", "g"], rows);
}

fn print_elements(assay: &AssayResult, out: &mut Output) {
    let mut rows = Vec::new();
    for element in &assay.elements {
        rows.push([element.symbol.to_owned(), format!("{:.3}", element.moles), format!("{:.1}", element.grams)]);
    }
    out.table(1, ["Element", "mol", "g"], rows);
}

fn print_totals(assay: &AssayResult, out: &mut Output) {
    let kilograms = assay.total_kilograms;
    let share = match &assay.ore {
        Some(ore) => {
            let by_mass = assay.ore_mass_fraction * 100.0;
            let by_moles = ore.by_moles * 100.0;
            format!("{by_mass:.1}% ore by mass and {by_moles:.1}% by moles")
        }
        None => "none of it ore".to_owned(),
    };
    let needed = assay.vessel.slots_needed;
    let capacity = assay.vessel.capacity;
    out.line(format!("\n{kilograms:.3} kg in all, {share}. It needs {needed} of the vessel's {capacity} slots.\n"));
}

fn print_readings(assay: &AssayResult, out: &mut Output) {
    let Some(ore) = &assay.ore else {
        out.line("The player's assays have nothing to read.");
        return;
    };
    let mut rows = Vec::new();
    for narrated in &assay.readings {
        rows.push([narrated.reading.method().name().to_owned(), narrated.narrative.clone()]);
    }
    out.table(2, ["Method", "What the player is told"], rows);
    if let Some(difference) = ore.difference_of_bands() {
        out.line(format!("\n{difference}"));
    }
}
