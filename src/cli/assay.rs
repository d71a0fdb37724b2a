use std::num::NonZeroU32;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::failure::Outcome;
use super::output::Output;
use super::{Context, arguments};
use crate::core::matter::assay::{Method, Reading, SampleId};
use crate::core::matter::audit::Audit;
use crate::core::matter::composition::Grade;

#[derive(clap::Args)]
pub(super) struct Assay {
    /// The block's key
    block: String,
    /// The grade, as 0.65 or 65%
    #[arg(long, value_parser = arguments::grade, allow_hyphen_values = true)]
    grade: Grade,
    /// How many blocks
    #[arg(long, default_value = "1")]
    count: NonZeroU32,
    /// The vessel's slots: one for each substance and phase
    #[arg(long, default_value_t = 8)]
    capacity: usize,
    /// Decides the scatter of the readings
    #[arg(long, default_value_t = 1)]
    sample_id: u64,
}

impl Assay {
    pub fn run(self, context: &mut Context) -> Outcome {
        let block = context.load()?.block(&self.block)?;
        let audit = Audit::new(block.composition(), self.grade, self.count, self.capacity)?;
        let readings = Method::ALL.map(|method| method.read_grade(self.grade, SampleId(self.sample_id)));
        context.out.either(&audit_json(&audit, &readings), |out| {
            out.line(format!("{} × {} at grade {}\n", block.name(), self.count, self.grade.get()));
            print_audit(&audit, out);
            out.table(
                2,
                ["Method", "What the player is told"],
                readings.map(|reading| [reading.method().name().to_owned(), reading.narrative()]),
            );
        });
        audit.refusal.map_or(Ok(ExitCode::SUCCESS), |refusal| Err(refusal.into()))
    }
}

pub(super) fn reading_json(reading: &Reading) -> Value {
    let (method, narrative) = (reading.method().name().to_lowercase().replace(' ', "_"), reading.narrative());
    match reading {
        Reading::Band(band) => json!({"method": method, "band": band.name(), "narrative": narrative}),
        Reading::Measurement(read) => {
            json!({"method": method, "measured": read.value(), "uncertainty": read.uncertainty(), "narrative": narrative})
        }
    }
}

fn audit_json(audit: &Audit, readings: &[Reading]) -> Value {
    let components = audit.components.iter().map(|(component, amount)| {
        json!({"substance": amount.substance.key(), "phase": amount.substance.phase().name(), "role": component.role.name(), "moles": amount.moles.get(), "grams": amount.grams()})
    });
    let elements = audit
        .elements
        .iter()
        .map(|total| json!({"symbol": total.element.symbol(), "moles": total.moles, "grams": total.grams()}));
    json!({
        "components": components.collect::<Vec<_>>(),
        "total_grams": audit.total.get(),
        "ore_mass_fraction": audit.ore_mass_fraction.get(),
        "elements": elements.collect::<Vec<_>>(),
        "vessel": {"accepted": audit.refusal.is_none(), "slots_needed": audit.slots_needed, "capacity": audit.capacity},
        "readings": readings.iter().map(reading_json).collect::<Vec<_>>(),
    })
}

fn print_audit(audit: &Audit, out: &mut Output) {
    let components = audit.components.iter().map(|(component, amount)| {
        let substance = &amount.substance;
        [
            substance.key().to_owned(),
            substance.symbol(),
            component.role.name().to_owned(),
            format!("{:.3}", amount.moles.get()),
            format!("{:.1}", amount.grams()),
        ]
    });
    out.table(3, ["Substance", "Formula", "Role", "mol", "g"], components);
    out.line("");
    let elements = audit
        .elements
        .iter()
        .map(|total| [total.element.to_string(), format!("{:.3}", total.moles), format!("{:.1}", total.grams())]);
    out.table(1, ["Element", "mol", "g"], elements);
    let (kilograms, percent) = (audit.total.kilograms(), audit.ore_mass_fraction.get() * 100.0);
    out.line(format!(
        "\n{kilograms:.3} kg in all, {percent:.1}% ore by mass. It needs {} of the vessel's {} slots.\n",
        audit.slots_needed, audit.capacity
    ));
}
