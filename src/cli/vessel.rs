//! `equilibrium` and `run`.

use std::num::NonZeroU32;
use std::process::ExitCode;

use super::arguments::{self, ArgumentError};
use super::context::Context;
use super::failure::{Failure, Outcome};
use super::products;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::units::{Kelvin, Moles};
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec, MinedBlocks};
use crate::core::lab::vessel::equilibrium::EquilibriumRequest;
use crate::core::lab::vessel::error::VesselError;
use crate::core::lab::vessel::run::RunRequest;
use crate::core::matter::composition::Grade;
use crate::core::vessel::heat::Kilojoules;
use crate::core::vessel::heating::{Heating, Medium};
use crate::core::vessel::schedule::{Bar, KelvinPerSecond, Ramp, Schedule, Seconds};

// The charge, and the pressure that it is held at. Clap would take a doc comment here for help text.
#[derive(clap::Args)]
struct ChargeArguments {
    /// A substance to charge, at 298.15 K unless @T says otherwise; repeat it for several
    #[arg(long, value_name = "KEY:PHASE=MOLES[@T]", value_parser = addition, required_unless_present = "block")]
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
    /// The temperature in K, or in °C as 500C
    #[arg(long, value_name = "T", value_parser = arguments::temperature, allow_hyphen_values = true)]
    #[arg(required_unless_present = "adiabatic")]
    at: Option<Kelvin>,
    /// Find the temperature that the charge reaches by itself, in place of --at
    #[arg(long, conflicts_with = "at")]
    adiabatic: bool,
    /// The heat that is put in, or taken out if it is negative [default: 0]
    #[arg(long, value_name = "KJ", value_parser = heat, allow_hyphen_values = true, conflicts_with = "at")]
    heat_in: Option<Kilojoules>,
    /// The substance that is burnt to give the heat
    #[arg(long, value_name = "KEY")]
    fuel: Option<String>,
    /// Dissolve the charge in its liquid water
    #[arg(long)]
    vat: bool,
}

impl EquilibriumCommand {
    fn request(&self) -> EquilibriumRequest {
        let heating = match self.at {
            Some(at) => Heating::HeldAt(at),
            None => Heating::Adiabatic { heat_in: self.heat_in.unwrap_or(Kilojoules::ZERO) },
        };
        EquilibriumRequest {
            charge: self.charge.spec(),
            kept: Vec::new(),
            heating,
            pressure: self.charge.pressure,
            medium: if self.vat { Medium::Vat } else { Medium::Dry },
            fuel: self.fuel.clone(),
        }
    }

    pub fn run(self, context: &mut Context) -> Outcome {
        let found = self.request().answer(context.load()?)?;
        context.out.either(&found, |out| {
            products::print_doubts(&found.doubts(), out);
            products::print_with_recoveries(&found.charge, &found.amounts, out);
            products::print_solution(found.solution, out);
            if self.adiabatic {
                let kelvin = found.temperature.get();
                out.line(format!("Temperature: {kelvin:.2} K ({:.2} °C)", found.temperature.celsius()));
            }
            out.line(products::heat_line(&found.duty));
            if let Some(fuel) = &found.fuel {
                let moles = products::shown(fuel.moles.get());
                let kilograms = products::shown(fuel.kilograms());
                out.line(format!("Fuel: at least {moles} mol of {}, or {kilograms} kg", fuel.substance.key()));
            }
            out.capped(found.left_out.iter().map(products::left_out_line));
            out.capped(found.twins.iter().map(|twin| format!("Note: {twin}")));
        });
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub(super) struct RunCommand {
    #[command(flatten)]
    charge: ChargeArguments,
    /// The temperature in K, or in °C as 500C
    #[arg(long, value_name = "T", value_parser = arguments::temperature, allow_hyphen_values = true)]
    at: Kelvin,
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
        Schedule { at: self.at, ramp, seconds: self.seconds, pressure: self.charge.pressure }
    }

    pub fn run(self, context: &mut Context) -> Outcome {
        let snapshot = context.load()?;
        let request = RunRequest { charge: self.charge.spec(), kept: Vec::new(), schedule: self.schedule() };
        let done = request.answer(snapshot, NEVER_CANCELLED)?;
        context.out.either(&done, |out| {
            products::print_with_recoveries(&done.charge, &done.run.amounts, out);
            out.line(products::heat_line(&done.duty));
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
    let Some((record, amount)) = word.split_once('=') else {
        return Err(ArgumentError::Malformed { form: "KEY:PHASE=MOLES", example: "graphite:solid=100" });
    };
    let mut key = record;
    let mut phase = None;
    if let Some((before_colon, after_colon)) = record.split_once(':') {
        key = before_colon;
        phase = Some(arguments::phase(after_colon)?);
    }
    let mut moles = amount;
    let mut inlet = None;
    if let Some((before_at, after_at)) = amount.split_once('@') {
        moles = before_at;
        inlet = Some(arguments::temperature(after_at)?);
    }
    let moles = Moles::new(arguments::number(moles)?)?;
    Ok(Addition { key: key.to_owned(), phase, moles, inlet })
}

fn heat(word: &str) -> Result<Kilojoules, ArgumentError> {
    Ok(Kilojoules::new(arguments::number(word)?)?)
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
