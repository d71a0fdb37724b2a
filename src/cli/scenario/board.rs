//! A line for each expectation of each scenario.

use crate::cli::output::Output;
use crate::cli::products::shown;
use crate::core::lab::scenario::report::ScenarioReport;
use crate::core::lab::scenario::verdict::Verdict;
use crate::core::text::phrase::{counted, listed};

pub(super) fn print(reports: &[ScenarioReport], out: &mut Output) {
    if reports.is_empty() {
        out.line("There are no scenarios. They go in scenarios.ron, and the Vessel Lab can write one.");
        return;
    }
    let mut rows = Vec::new();
    let mut remarks = Vec::new();
    for report in reports {
        let key = &report.key;
        match &report.outcome {
            Ok(result) => {
                rows.extend(result.verdicts.iter().map(|verdict| row(key, verdict)));
                if result.process.is_doubtful() {
                    out.line(format!("Doubtful: `{key}` goes beyond the data of something that would form"));
                }
            }
            Err(reason) => remarks.push(format!("FAIL: `{key}` cannot be solved: {reason}")),
        }
    }
    if !rows.is_empty() {
        out.table(4, ["Result", "Scenario", "Substance", "Expected", "Gives (kg)", "Margin (kg)"], rows);
    }
    out.capped(remarks.into_iter());
    let passed = reports.iter().filter(|report| report.has_passed()).count();
    out.line(format!("\n{passed} of {} passed.", counted(reports.len(), "scenario")));
}

fn row(key: &str, verdict: &Verdict) -> [String; 6] {
    let result = if verdict.has_passed() { "pass" } else { "FAIL" };
    let expected = &verdict.expected;
    let substance = match expected.phase {
        Some(phase) => format!("{} ({phase})", expected.substance),
        None => expected.substance.clone(),
    };
    let bounds = listed(verdict.bounds(), "and");
    [result.to_owned(), key.to_owned(), substance, bounds, shown(verdict.kilograms), shown(verdict.margin())]
}
