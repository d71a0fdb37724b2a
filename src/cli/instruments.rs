//! `instruments`.

use std::process::ExitCode;

use super::arguments;
use super::context::Context;
use super::failure::{Failure, Outcome};
use super::output::Output;
use crate::core::lab::instruments::InstrumentsRequest;
use crate::core::lab::instruments::ores::OrePair;
use crate::core::lab::instruments::ranking::{MethodRanking, Ranking};
use crate::core::lab::instruments::spread::{MethodSpread, SAMPLES_AT_EACH_GRADE};
use crate::core::lab::instruments::verdict::VerdictResult;
use crate::core::matter::assay::Method;
use crate::core::matter::composition::Grade;

#[derive(clap::Args)]
pub(super) struct InstrumentsCommand {
    /// The grades of the two ores to tell apart, each as 0.45 or 45% [default: 0.45 0.55]
    #[arg(long, num_args = 2, value_name = "GRADE", action = clap::ArgAction::Set)]
    #[arg(value_parser = arguments::grade, allow_negative_numbers = true)]
    grades: Vec<Grade>,
}

impl InstrumentsCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        // Clap lets through two grades or none.
        let grades = self.grades.try_into().unwrap_or(OrePair::USUAL_GRADES);
        let ores = OrePair::new(grades).map_err(|error| Failure::usage(error.to_string()))?;
        let result = InstrumentsRequest { ores }.answer(context.load()?)?;
        context.out.either(&result, |out| {
            print_verdict(&result.verdict, out);
            print_spreads(&result.spreads, out);
        });
        Ok(ExitCode::SUCCESS)
    }
}

fn print_verdict(verdict: &VerdictResult, out: &mut Output) {
    out.line(&verdict.answer);
    for remark in &verdict.remarks {
        out.line(remark);
    }
    print_rankings(&verdict.ores.any_ores_in_words(), &verdict.rankings, |method| method.any_ores, out);
    print_rankings(&verdict.ores.these_ores_in_words(), &verdict.rankings, |method| method.these_ores, out);
    out.line("\nA tie is the same band or the same whole percent. The player then picks the richer half of the time.");
}

fn print_rankings(
    heading: &str,
    methods: &[MethodRanking],
    ranking_of: fn(&MethodRanking) -> Ranking,
    out: &mut Output,
) {
    let mut rows = Vec::new();
    for method in methods {
        let ranking = ranking_of(method);
        let percent = |share: f64| format!("{:.1}", share * 100.0);
        rows.push([
            method.method.name_with_instrument().to_owned(),
            percent(ranking.right),
            percent(ranking.tied),
            percent(ranking.wrong),
            percent(ranking.picks_richer),
        ]);
    }
    out.line(format!("\n{heading}:"));
    out.table(1, ["Method", "Right (%)", "Tied (%)", "Wrong (%)", "Picks the richer (%)"], rows);
}

fn print_spreads(spreads: &[MethodSpread; 3], out: &mut Output) {
    let mut rows = Vec::new();
    for (index, point) in spreads[0].points.iter().enumerate() {
        let [eye, balance, fire] = spreads.each_ref().map(|spread| {
            let point = spread.points[index];
            format!("{:.2}–{:.2}", point.lowest, point.highest)
        });
        rows.push([format!("{:.2}", point.grade), eye, balance, fire]);
    }
    let [eye, balance, fire] = Method::ALL.map(Method::name);
    out.line(format!("\nThe lowest and the highest reading of {SAMPLES_AT_EACH_GRADE} samples:"));
    out.table(1, ["True grade", eye, balance, fire], rows);
}
