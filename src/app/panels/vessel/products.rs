//! The products of the run beside those at equilibrium.

use eframe::egui::Ui;

use crate::app::kit::{self, Figure, TableRow};
use crate::app::view::View;
use crate::app::widgets::links;
use crate::core::kinds::scenario::stage::Solver;
use crate::core::lab::vessel::side_by_side::{SideBySide, SolverRecovery};
use crate::core::text::phrase::capitalised;
use crate::core::vessel::charge::Amount;

/// In points.
const LEAST_FIGURE_WIDTH: f32 = 160.0;
/// It stands where a solver gives none of a product.
const NOTHING: &str = "·";

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, sides: SideBySide<'_>) {
    kit::card(ui, "Products", |ui| table(ui, view, sides));
}

pub(super) fn recoveries(ui: &mut Ui, recoveries: &[SolverRecovery]) {
    let mut figures = Vec::new();
    for by_solver in recoveries {
        let recovery = &by_solver.recovery;
        let value = format!("{:.0}% · {} kg", recovery.percent, kit::fixed(recovery.kilograms, 2));
        figures.push(Figure::new(name_of(by_solver), value));
    }
    kit::wide_figures(ui, &figures, LEAST_FIGURE_WIDTH);
}

fn name_of(SolverRecovery { solver, recovery }: &SolverRecovery) -> String {
    let metal = capitalised(recovery.metal.name());
    match solver {
        Solver::Run => format!("{metal} by the run"),
        Solver::Equilibrium | Solver::Vat => format!("{metal} at equilibrium"),
    }
}

fn table(ui: &mut Ui, view: &mut View<'_>, sides: SideBySide<'_>) {
    let columns = [
        kit::text_column("Substance", 1.5),
        kit::text_column("Formula", 1.2),
        kit::number_column("Run (kg)", 0.9).explained("What the game's reactions give in the time of the run."),
        kit::number_column("Run (mol)", 0.9),
        kit::number_column("Equilibrium (kg)", 1.25).explained("What nature would give in the end, at this heat."),
        kit::number_column("Equilibrium (mol)", 1.35),
    ];
    let products = sides.product_rows();
    kit::table(ui, &columns, products.len(), |row| {
        let product = &products[row.index];
        row.cell(|ui| links::to_substance(ui, view, product.record));
        row.text(product.record.symbol());
        kilograms_and_moles(row, product.by_run);
        kilograms_and_moles(row, product.at_equilibrium);
    });
}

fn kilograms_and_moles(row: &mut TableRow<'_>, amount: Option<&Amount>) {
    match amount {
        Some(amount) => {
            row.text(kit::amount(amount.kilograms(), 3));
            row.text(kit::amount(amount.moles.get(), 2));
        }
        None => {
            row.text(NOTHING);
            row.text(NOTHING);
        }
    }
}
