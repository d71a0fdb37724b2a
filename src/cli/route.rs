//! `route`.

use std::process::ExitCode;

use super::arguments;
use super::context::Context;
use super::failure::{Failure, Outcome};
use super::output::Output;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::lab::progression::named::{Quantity, shown};
use crate::core::lab::progression::route::fuel::NoFuel;
use crate::core::lab::progression::route::result::{CUT_SHORT, MinedBlock, NOT_EXACT, Route, RouteStep};
use crate::core::lab::progression::route::{RouteError, RouteRequest, Routes};
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{capitalised, exact, listed};

#[derive(clap::Args)]
pub(super) struct RouteCommand {
    /// item or substance
    #[arg(value_parser = arguments::kind)]
    kind: Kind,
    /// What to get
    key: String,
    /// How many of an item, or the kilograms of a substance
    #[arg(long, value_name = "N", value_parser = arguments::number, default_value = "1", allow_hyphen_values = true)]
    amount: f64,
}

impl RouteCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let request = RouteRequest { kind: self.kind, key: self.key, amount: self.amount };
        let routes = request.answer(context.load()?, NEVER_CANCELLED)?;
        context.out.either(&routes, |out| print(&routes, out));
        Ok(ExitCode::SUCCESS)
    }
}

fn print(routes: &Routes, out: &mut Output) {
    let route = &routes.first;
    out.line(format!("{}, from age {}\n", routes.target.in_words(), route.age));
    for (number, step) in (1..).zip(&route.steps) {
        print_step(number, step, out);
    }
    if !route.blocks.is_empty() {
        out.line("");
        out.table(
            2,
            ["Block", "Found", "Grade", "Needed", "To mine", "Rock to dig"],
            route.blocks.iter().map(block_row),
        );
        out.line("");
    }
    print_needs(route, out);
    if !routes.others.is_empty() {
        out.line("");
        out.table(
            1,
            ["Other routes, by way of", "Age", "Heat (K)", "Rock to dig"],
            routes.others.iter().map(|other| other_row(other, &routes.others)),
        );
    }
    if routes.is_cut_short {
        out.line(CUT_SHORT);
    }
    out.line("\nThe amounts assume complete reactions. `run` and the Vessel Lab show how far they really go.");
}

fn amounts(quantities: &[Quantity]) -> String {
    listed(quantities.iter().map(Quantity::in_words), "and")
}

fn print_step(number: usize, step: &RouteStep, out: &mut Output) {
    let heat = step.heat_k.map(|kelvin| format!(", at {} K", exact(kelvin))).unwrap_or_default();
    let in_loop = step.loop_number.map(|number| format!(" (in loop {number})")).unwrap_or_default();
    out.line(format!("{number:>3}. {}, {}{heat}{in_loop}", step.in_words(), step.times_in_words()));
    if !step.takes.is_empty() {
        out.line(format!("       takes {}", amounts(&step.takes)));
    }
    if !step.gives.is_empty() {
        out.line(format!("       gives {}", amounts(&step.gives)));
    }
}

fn block_row(block: &MinedBlock) -> [String; 6] {
    let grade = block.grade.map(|grade| format!("{grade:.2}")).unwrap_or_default();
    let found = capitalised(&block.depths);
    [block.name.clone(), found, grade, shown(block.needed), block.count.to_string(), shown(block.rock)]
}

fn print_needs(route: &Route, out: &mut Output) {
    out.line(format!("Rock to dig: {} blocks", shown(route.rock)));
    if !route.is_exact {
        out.line(NOT_EXACT);
    }
    out.line(format!("Heat: {} K", exact(route.heat_k)));
    match &route.fuel {
        Ok(fuel) => out.line(format!("Fuel for that heat: {} kg more of {}", shown(fuel.kg), fuel.name)),
        Err(NoFuel::NotNeeded) => {}
        Err(reason) => out.line(format!("Fuel for that heat: not known, since {reason}")),
    }
    if !route.tools.is_empty() {
        out.line(format!("Tools: {}", listed(route.tools.iter().map(|tool| &tool.name), "and")));
    }
    if !route.given.is_empty() {
        out.line(format!("Had from the start: {}", amounts(&route.given)));
    }
}

fn other_row(route: &Route, all: &[Route]) -> [String; 4] {
    [route.way_in_words(all), route.age.to_string(), exact(route.heat_k), shown(route.rock)]
}

impl From<RouteError> for Failure {
    fn from(error: RouteError) -> Self {
        match error {
            RouteError::NoReach(error) => error.into(),
            RouteError::Blocked(blocked) => blocked.into(),
            RouteError::WrongKind(_) => Self::usage(error),
            _ => Self::refused(error),
        }
    }
}
