//! The selected stage: its heat, its liquor and its products.

use eframe::egui::Ui;

use super::solving::StageAnswers;
use super::wording::{kilograms, reason};
use super::{notes, products};
use crate::app::kit::{self, Figure};
use crate::app::preferences::TemperatureScale;
use crate::app::view::View;
use crate::core::lab::process::stage::StageResult;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::sentence;
use crate::core::vessel::vat::solution::Solution;
use crate::core::words::with_names;

const KILOJOULES_PER_MEGAJOULE: f64 = 1000.0;

const PH_HELP: &str = "How acid the liquor is. Pure water has 7, an acid less, and a lye more.";
const STRENGTH_HELP: &str = "How crowded the liquor is with ions, for each kilogram of its water.";
const DUTY_HELP: &str = "The enthalpy of what the stage ends with, less that of what went in.";
const FUEL_HELP: &str = "The least fuel that gives this heat at this temperature.";
const ADIABATIC_HELP: &str =
    "The adiabatic temperature: what the charge reaches at equilibrium with no heat put in or lost.";

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, answers: &StageAnswers) {
    let Some(result) = answers.result() else { return };
    let is_only_stage = answers.solved.request.process.later.is_empty();
    let heading =
        if is_only_stage { "Products".to_owned() } else { format!("Products of stage {}", answers.index + 1) };
    kit::card(ui, &heading, |ui| {
        let mut figures = result.solution().map(liquor_figures).unwrap_or_default();
        figures.extend(heat_figures(answers, result));
        figures.extend(adiabatic_figure(view.scale, answers));
        kit::figures(ui, &figures);
        if result.run().is_some() {
            notes::on_the_equilibrium_beside(ui, view.scale, answers);
        }
        products::table(ui, view, answers.side_by_side(), result);
    });
}

fn liquor_figures(solution: Solution) -> Vec<Figure> {
    let strength = format!("{} mol/kg", kit::amount(solution.ionic_strength, 3));
    vec![
        Figure::new("pH", kit::fixed(solution.ph, 2)).explained(PH_HELP),
        Figure::new("Ionic strength", strength).explained(STRENGTH_HELP),
    ]
}

fn heat_figures(answers: &StageAnswers, result: &StageResult) -> Vec<Figure> {
    let kilojoules = match result.duty() {
        Ok(duty) => duty.get(),
        Err(error) => {
            let why = sentence(&with_names(&answers.solved.snapshot, Kind::Substance, &error.to_string()));
            return vec![Figure::new("Heat", "Not known".to_owned()).explained(why)];
        }
    };
    let name = if kilojoules < 0.0 { "Heat given off" } else { "Heat put in" };
    let heat = match kilojoules.abs() {
        much if much >= KILOJOULES_PER_MEGAJOULE => format!("{} MJ", kit::fixed(much / KILOJOULES_PER_MEGAJOULE, 2)),
        little => format!("{} kJ", kit::fixed(little, 2)),
    };
    let mut figures = vec![Figure::new(name, heat).explained(DUTY_HELP)];
    if let Ok(study) = &answers.solved.outcome
        && let Ok(Some(bill)) = &study.fuel
        && kilojoules > 0.0
    {
        let burnt = kilograms(bill.burnt_kilograms[answers.index]);
        figures.push(Figure::new(format!("{} burnt", bill.fuel.name()), burnt).explained(FUEL_HELP));
    }
    figures
}

fn adiabatic_figure(scale: TemperatureScale, answers: &StageAnswers) -> Option<Figure> {
    let name = "Temperature with no fuel";
    let figure = match &answers.equilibria.as_ref()?.adiabatic {
        Ok(found) if !found.doubtful.is_empty() => {
            let why = sentence(&with_names(&answers.solved.snapshot, Kind::Substance, &found.doubts().join(". ")));
            Figure::new(name, format!("{} (doubtful)", scale.shown(found.temperature))).explained(why)
        }
        Ok(found) => Figure::new(name, scale.shown(found.temperature)).explained(ADIABATIC_HELP),
        Err(error) => {
            let why = sentence(&reason(&answers.solved.snapshot, error));
            Figure::new(name, "Not known".to_owned()).explained(why)
        }
    };
    Some(figure)
}
