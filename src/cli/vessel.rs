//! `equilibrium` and `run`.

use std::num::NonZeroU32;
use std::process::ExitCode;

use super::arguments::{self, ArgumentError};
use super::context::Context;
use super::failure::{Failure, Outcome};
use super::output::Output;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::{Kelvin, Moles};
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec, MinedBlocks};
use crate::core::lab::vessel::equilibrium::EquilibriumRequest;
use crate::core::lab::vessel::error::VesselError;
use crate::core::lab::vessel::run::RunRequest;
use crate::core::matter::composition::Grade;
use crate::core::vessel::analysis::{MetalRecovery, recoveries};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::schedule::{Bar, KelvinPerSecond, Ramp, Schedule, Seconds};

/// Three decimals would show a smaller amount as nothing, so it is given with a power of ten.
const LEAST_IN_DECIMALS: f64 = 1e-3;

// The charge, and the conditions that it is held at. Clap would take a doc comment here for help text.
#[derive(clap::Args)]
struct ChargeArguments {
    /// A substance to charge; repeat it for several
    #[arg(long, value_name = "KEY:PHASE=MOLES", value_parser = addition, required_unless_present = "block")]
    add: Vec<Addition>,
    /// A block to charge
    #[arg(long, value_name = "KEY", requires = "grade")]
    block: Option<String>,
    /// The block's grade, as 0.65 or 65%
    #[arg(long, value_parser = arguments::grade, requires = "block")]
    grade: Option<Grade>,
    /// How many blocks [default: 1]
    #[arg(long, requires = "block")]
    count: Option<NonZeroU32>,
    /// The temperature in K, or in °C as 500C
    #[arg(long, value_name = "T", value_parser = arguments::temperature, allow_hyphen_values = true)]
    at: Kelvin,
    /// In bar
    #[arg(long, default_value = "1", value_parser = pressure)]
    pressure: Bar,
}

impl ChargeArguments {
    fn spec(&self) -> ChargeSpec {
        let mut blocks = Vec::new();
        if let Some(key) = &self.block
            && let Some(grade) = self.grade
        {
            let count = self.count.unwrap_or(NonZeroU32::MIN);
            blocks.push(MinedBlocks { key: key.clone(), grade, count });
        }
        ChargeSpec { blocks, substances: self.add.clone() }
    }
}

#[derive(clap::Args)]
pub(super) struct EquilibriumCommand {
    #[command(flatten)]
    charge: ChargeArguments,
}

impl EquilibriumCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let snapshot = context.load()?;
        let request =
            EquilibriumRequest { charge: self.charge.spec(), at: self.charge.at, pressure: self.charge.pressure };
        let found = request.answer(snapshot)?;
        context.out.either(&found, |out| {
            print_products(&found.charge, &found.amounts, out);
            out.capped(found.left_out.iter().map(left_out_line));
            out.capped(found.twins.iter().map(|twin| format!("Note: {twin}")));
        });
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub(super) struct RunCommand {
    #[command(flatten)]
    charge: ChargeArguments,
    /// The whole time, with any ramp
    #[arg(long, value_parser = seconds)]
    seconds: Seconds,
    /// The temperature at which a ramp starts
    #[arg(long, value_name = "T0", value_parser = arguments::temperature, requires = "ramp")]
    from: Option<Kelvin>,
    /// How fast it moves to --at
    #[arg(long, value_name = "K_PER_S", requires = "from", value_parser = ramp_rate)]
    ramp: Option<KelvinPerSecond>,
}

impl RunCommand {
    fn schedule(&self) -> Schedule {
        let ramp = match (self.from, self.ramp) {
            (Some(from), Some(rate)) => Some(Ramp { from, rate }),
            _ => None,
        };
        Schedule { at: self.charge.at, ramp, seconds: self.seconds, pressure: self.charge.pressure }
    }

    pub fn run(self, context: &mut Context) -> Outcome {
        let snapshot = context.load()?;
        let request = RunRequest { charge: self.charge.spec(), schedule: self.schedule() };
        let done = request.answer(snapshot, NEVER_CANCELLED)?;
        context.out.either(&done, |out| {
            print_products(&done.charge, &done.run.amounts, out);
            out.capped(done.notes.iter().map(|note| format!("Note: {note}")));
            out.capped(done.twins.iter().map(|twin| format!("Note: {twin}")));
        });
        Ok(ExitCode::SUCCESS)
    }
}

impl From<VesselError> for Failure {
    fn from(error: VesselError) -> Self {
        match error {
            VesselError::Blocked(blocked) => blocked.into(),
            other => Self::refused(other),
        }
    }
}

fn addition(word: &str) -> Result<Addition, ArgumentError> {
    let Some((record, moles)) = word.split_once('=') else {
        return Err(ArgumentError::Malformed { form: "KEY:PHASE=MOLES", example: "graphite:solid=100" });
    };
    let mut key = record;
    let mut phase = None;
    if let Some((before_colon, after_colon)) = record.split_once(':') {
        key = before_colon;
        phase = Some(arguments::phase(after_colon)?);
    }
    let moles = Moles::new(arguments::number(moles)?)?;
    Ok(Addition { key: key.to_owned(), phase, moles })
}

fn pressure(word: &str) -> Result<Bar, ArgumentError> {
    Ok(Bar::new(arguments::number(word)?)?)
}

fn seconds(word: &str) -> Result<Seconds, ArgumentError> {
    Ok(Seconds::new(arguments::number(word)?)?)
}

fn ramp_rate(word: &str) -> Result<KelvinPerSecond, ArgumentError> {
    Ok(KelvinPerSecond::new(arguments::number(word)?)?)
}

fn print_products(charge: &[Amount], products: &[Amount], out: &mut Output) {
    out.line("A reference calculation: the game's own solver may differ.\n");
    let rows = products.iter().map(|amount| {
        let record = &amount.substance;
        [record.key().to_owned(), record.symbol(), shown(amount.moles.get()), shown(amount.grams())]
    });
    out.table(2, ["Substance", "Formula", "mol", "g"], rows);
    out.line("");
    out.capped(recoveries(charge, products).iter().map(recovery_line));
}

fn shown(value: f64) -> String {
    if value >= LEAST_IN_DECIMALS { format!("{value:.3}") } else { format!("{value:.2e}") }
}

fn recovery_line(recovery: &MetalRecovery) -> String {
    format!("{}: {:.1}% recovered, {:.3} kg", recovery.metal, recovery.percent, recovery.kilograms)
}

fn left_out_line(record: &Substance) -> String {
    format!("Left out: {} ({}), which has data from {}", record.key(), record.phase(), record.valid_range())
}
