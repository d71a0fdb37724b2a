//! The products of a stage. Those of a run stand beside those at equilibrium.

use eframe::egui::Ui;

use crate::app::kit::{self, TableColumn, TableRow};
use crate::app::view::View;
use crate::app::widgets::links;
use crate::core::chemistry::substance::Substance;
use crate::core::lab::process::stage::StageResult;
use crate::core::lab::vessel::side_by_side::SideBySide;
use crate::core::vessel::charge::Amount;

pub(super) fn table(ui: &mut Ui, view: &mut View<'_>, sides: SideBySide<'_>, result: &StageResult) {
    let is_run = sides.run.is_some();
    let has_losses = !result.vented.is_empty() || !result.left_behind.is_empty();
    let mut columns = vec![kit::text_column("Substance", 1.5), kit::text_column("Formula", 1.2)];
    if has_losses {
        columns.push(kit::text_column("Afterwards", 1.0));
    }
    columns.extend(amount_columns(is_run));
    let products = sides.product_rows();
    kit::table(ui, &columns, products.len(), |row| {
        let product = &products[row.index];
        row.cell(|ui| links::to_substance(ui, view, product.record));
        row.text(product.record.symbol());
        if has_losses {
            row.weak(fate_of(product.record, result));
        }
        if is_run {
            kilograms_and_moles(row, product.by_run);
        }
        kilograms_and_moles(row, product.at_equilibrium);
    });
}

fn amount_columns(is_run: bool) -> Vec<TableColumn> {
    if !is_run {
        return vec![kit::number_column("Mass (kg)", 1.0), kit::number_column("Amount (mol)", 1.0)];
    }
    vec![
        kit::number_column("Run (kg)", 0.9).explained("What the game's reactions give in the time of the run."),
        kit::number_column("Run (mol)", 0.9),
        kit::number_column("Equilibrium (kg)", 1.25).explained("What nature would give in the end, at this heat."),
        kit::number_column("Equilibrium (mol)", 1.35),
    ]
}

fn fate_of(record: &Substance, result: &StageResult) -> &'static str {
    let is_among = |amounts: &[Amount]| amounts.iter().any(|amount| amount.substance.slot() == record.slot());
    if is_among(&result.vented) {
        "Vented"
    } else if is_among(&result.left_behind) {
        "Left behind"
    } else if is_among(result.amounts()) {
        "Kept"
    } else {
        ""
    }
}

fn kilograms_and_moles(row: &mut TableRow<'_>, amount: Option<&Amount>) {
    match amount {
        Some(amount) => {
            row.text(kit::amount(amount.kilograms(), 3));
            row.text(kit::amount(amount.moles.get(), 2));
        }
        None => {
            row.text(kit::NONE_OF_IT);
            row.text(kit::NONE_OF_IT);
        }
    }
}
