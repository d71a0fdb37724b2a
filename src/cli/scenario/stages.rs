//! One scenario, with its answer first and then what each stage gives.

use crate::cli::output::Output;
use crate::cli::products::{self, REFERENCE_NOTICE, shown};
use crate::core::lab::process::ProcessResult;
use crate::core::lab::process::stage::StageResult;
use crate::core::lab::scenario::ScenarioError;
use crate::core::lab::scenario::report::ScenarioReport;
use crate::core::text::phrase::{capitalised, exact, listed};
use crate::core::vessel::charge::Amount;

/// What leaves between two stages is named if it is this share of all that leaves.
const LEAST_NAMED_SHARE: f64 = 1e-3;

pub(super) fn print(report: &ScenarioReport, out: &mut Output) {
    match &report.outcome {
        Ok(result) => {
            let doubted = result.process.stages().filter(|stage| !stage.doubtful().is_empty());
            products::print_doubts(&doubted.flat_map(StageResult::warnings).collect::<Vec<_>>(), out);
            out.line(REFERENCE_NOTICE);
            print_answer(report, &result.process, out);
            print_stages(result.process.stages(), out);
        }
        Err(ScenarioError::Process(error)) => print_stages(error.solved.iter(), out),
        Err(_) => {}
    }
}

fn print_answer(report: &ScenarioReport, process: &ProcessResult, out: &mut Output) {
    let Some(returns) = &report.returns else { return };
    for found in returns.with_the_unmet() {
        let name = capitalised(&found.goal.name());
        let form = if found.is_vapour { " as a vapour" } else { "" };
        out.line(format!("{name}: {} kg, {:.1}% recovered{form}", shown(found.kilograms), found.percent));
    }
    match &report.fuel {
        Ok(Some(bill)) if bill.kilograms() == 0.0 => out.line("Fuel: none is needed"),
        Ok(Some(bill)) => {
            let burnt = shown(bill.all_burnt_kilograms());
            let charged = shown(bill.charged_kilograms);
            out.line(format!("Fuel: at least {burnt} kg of {} burnt, and {charged} kg in the charge", bill.fuel.key()));
            if let Some(main) = returns.main()
                && let Some(kilograms) = bill.kilograms_for_one_of(main)
            {
                out.line(format!("That is {} kg for each kg of {}", shown(kilograms), main.goal.name()));
            }
        }
        Ok(None) => {}
        Err(reason) => out.line(format!("Fuel: {reason}")),
    }
    if let Some(seconds) = process.seconds() {
        out.line(format!("Time: {} s", exact(seconds)));
    }
    out.line("");
}

fn print_stages<'a>(stages: impl Iterator<Item = &'a StageResult>, out: &mut Output) {
    for (index, stage) in stages.enumerate() {
        out.line(format!("Stage {}, ending at {} K", index + 1, exact(stage.temperature().get())));
        products::print_table(stage.amounts(), out);
        products::print_solution(stage.solution(), out);
        out.line(products::heat_line(stage.duty()));
        print_removed("Vented", &stage.vented, out);
        print_removed("Left behind", &stage.left_behind, out);
        out.capped(stage.warnings().iter().map(|warning| format!("Note: {warning}")));
        out.line("");
    }
}

fn print_removed(heading: &str, amounts: &[Amount], out: &mut Output) {
    if amounts.is_empty() {
        return;
    }
    let all_kilograms: f64 = amounts.iter().map(Amount::kilograms).sum();
    let named = amounts.iter().filter(|amount| amount.kilograms() >= LEAST_NAMED_SHARE * all_kilograms);
    let keys = listed(named.map(|amount| amount.substance.key()), "and");
    out.line(format!("{heading}: {} kg of {keys}", shown(all_kilograms)));
}
