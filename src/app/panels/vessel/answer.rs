//! What the process gives, and the fuel and the time that it takes.

use eframe::egui::Ui;

use super::wording::{kilograms, mass_of, percent, reason};
use crate::app::kit::{self, Figure, Tone};
use crate::core::kinds::scenario::stage::Solver;
use crate::core::lab::process::ProcessResult;
use crate::core::lab::process::fuel_bill::FuelBill;
use crate::core::lab::process::study::Study;
use crate::core::lab::process::yields::{Goal, Yield};
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, listed, sentence};

const HEADLINE_SIZE: f32 = 16.0;
/// In points.
const LEAST_FIGURE_WIDTH: f32 = 130.0;
/// As a share of the fuel that is charged.
const LEAST_NAMED_LEFT_OVER: f64 = 0.01;

const RECOVERY_HELP: &str = "What the last stage holds, and its share of the most that all the charge could give.";
const FUEL_HELP: &str = "A lower bound: no heat is lost, and the fuel burns in just enough air.";
const TIME_HELP: &str = "The time of the timed runs. An equilibrium or a vat takes no time that is known.";

pub(super) fn show(ui: &mut Ui, snapshot: &Snapshot, study: &Study) {
    kit::card(ui, "", |ui| {
        show_headline(ui, headline(study));
        kit::wide_figures(ui, &figures(study), LEAST_FIGURE_WIDTH);
        for vapour in study.returns.yields.iter().filter(|found| found.is_vapour) {
            let advice = "To collect it, add a cooler stage that keeps the gases.";
            kit::remark(ui, Tone::Warning, &format!("The {} is a vapour. {advice}", vapour.goal.name()));
        }
        match &study.fuel {
            Ok(Some(bill)) if bill.kilograms() > 0.0 => kit::weak(ui, fuel_sentence(bill)),
            Ok(Some(_)) => kit::weak(ui, "It needs no heat from a fuel."),
            Ok(None) => kit::weak(ui, "Choose a fuel, to see how much of it the heat takes."),
            Err(error) => kit::weak(ui, sentence(&format!("there is no figure for fuel: {}", reason(snapshot, error)))),
        };
    });
}

pub(super) fn show_headline(ui: &mut Ui, text: String) {
    ui.label(kit::strong(text).size(HEADLINE_SIZE));
}

fn subject_of(result: &ProcessResult) -> &'static str {
    if !result.earlier.is_empty() {
        return "The process";
    }
    match result.last.solver {
        Solver::Run => "The run",
        Solver::Equilibrium => "At equilibrium it",
        Solver::Vat => "The vat",
    }
}

fn headline(study: &Study) -> String {
    let subject = subject_of(&study.result);
    match study.returns.yields.first() {
        None if !study.result.earlier.is_empty() => format!("{subject} {}.", what_it_misses(study)),
        None => format!("{subject} makes nothing new."),
        Some(made @ Yield { goal: Goal::Substance(_), .. }) if study.gives_nothing() => {
            format!("{subject} {}. It makes {}.", what_it_misses(study), mass_of(made))
        }
        Some(made @ Yield { goal: Goal::Substance(_), .. }) => format!("{subject} makes {}.", mass_of(made)),
        Some(_) => {
            let phrase = |metal: &Yield| format!("{} ({} of what went in)", mass_of(metal), percent(metal.percent));
            let metals = listed(study.returns.yields.iter().map(phrase), "and");
            match study.returns.unmet() {
                Some(unmet) => format!("{subject} gives no {}, and only {metals}.", unmet.goal.name()),
                None => format!("{subject} gives {metals}."),
            }
        }
    }
}

fn what_it_misses(study: &Study) -> String {
    match study.returns.unmet().map(|unmet| &unmet.goal) {
        Some(Goal::Metal(_)) | None => "frees no metal".to_owned(),
        Some(other) => format!("gives no {}", other.name()),
    }
}

fn figures(study: &Study) -> Vec<Figure> {
    let mut figures = Vec::new();
    for found in study.returns.with_the_unmet() {
        let value = format!("{} kg · {}", kit::fixed(found.kilograms, 2), percent(found.percent));
        figures.push(Figure::new(capitalised(&found.goal.name()), value).explained(RECOVERY_HELP));
    }
    if let Ok(Some(bill)) = &study.fuel
        && bill.kilograms() > 0.0
    {
        let fuel = bill.fuel.name();
        figures.push(Figure::new(format!("{fuel} in all"), kilograms(bill.kilograms())).explained(FUEL_HELP));
        if let Some(main) = study.returns.main()
            && let Some(for_one) = bill.kilograms_for_one_of(main)
        {
            let name = format!("{fuel} for 1 kg of {}", main.goal.name());
            figures.push(Figure::new(name, kilograms(for_one)).explained(FUEL_HELP));
        }
    }
    if let Some(seconds) = study.result.seconds() {
        figures.push(Figure::new("Time", kit::duration(seconds)).explained(TIME_HELP));
    }
    figures
}

fn fuel_sentence(bill: &FuelBill) -> String {
    let fuel = bill.fuel.name();
    let burnt = if bill.all_burnt_kilograms() > 0.0 {
        format!("At least {} of {fuel} is burnt for heat", kilograms(bill.all_burnt_kilograms()))
    } else {
        format!("No {fuel} is burnt for heat")
    };
    if bill.charged_kilograms == 0.0 {
        return format!("{burnt}.");
    }
    let charged = format!("{burnt}, and {} goes in with the charge.", kilograms(bill.charged_kilograms));
    if bill.left_over_kilograms > LEAST_NAMED_LEFT_OVER * bill.charged_kilograms {
        format!("{charged} Of that, {} is left over.", kilograms(bill.left_over_kilograms))
    } else {
        charged
    }
}
