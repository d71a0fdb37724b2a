//! A run beside the equilibrium of the same charge, with what is worth showing of each.

use std::collections::BTreeMap;

use crate::core::chemistry::substance::Substance;
use crate::core::kinds::scenario::stage::Solver;
use crate::core::vessel::analysis::{MetalRecovery, recoveries};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::notable::Notability;
use crate::core::vessel::run::Run;

/// The share of one of the charge's elements that an amount must hold to be listed, and to be plotted.
const LISTED: f64 = 1e-5;
const PLOTTED: f64 = 0.02;

/// Either side is `None` while its solver has no result.
#[derive(Clone, Copy)]
pub(crate) struct SideBySide<'a> {
    pub charge: &'a [Amount],
    pub run: Option<&'a Run>,
    pub equilibrium: Option<&'a [Amount]>,
}

/// One record, with what each solver gives of it.
pub(crate) struct ProductRow<'a> {
    pub record: &'a Substance,
    pub by_run: Option<&'a Amount>,
    pub at_equilibrium: Option<&'a Amount>,
}

pub(crate) struct SolverRecovery {
    pub solver: Solver,
    pub recovery: MetalRecovery,
}

impl<'a> SideBySide<'a> {
    pub fn products(&self, solver: Solver) -> Option<&'a [Amount]> {
        match solver {
            Solver::Run => Some(&self.run?.amounts),
            Solver::Equilibrium | Solver::Vat => self.equilibrium,
        }
    }

    /// In order of atomic number, and for each metal the run's first.
    pub fn recoveries(&self) -> Vec<SolverRecovery> {
        let mut all = Vec::new();
        for solver in [Solver::Run, Solver::Equilibrium] {
            let Some(products) = self.products(solver) else { continue };
            for recovery in recoveries(self.charge, products) {
                all.push(SolverRecovery { solver, recovery });
            }
        }
        all.sort_by_key(|one| one.recovery.metal);
        all
    }

    /// The records that matter on either side, sorted by id and phase.
    pub fn product_rows(&self) -> Vec<ProductRow<'a>> {
        let mut rows = BTreeMap::new();
        for solver in [Solver::Run, Solver::Equilibrium] {
            for amount in self.products(solver).unwrap_or_default() {
                let record = &amount.substance;
                let empty_row = ProductRow { record, by_run: None, at_equilibrium: None };
                let row = rows.entry(record.slot()).or_insert(empty_row);
                match solver {
                    Solver::Run => row.by_run = Some(amount),
                    Solver::Equilibrium | Solver::Vat => row.at_equilibrium = Some(amount),
                }
            }
        }
        let notability = Notability::new(self.charge, LISTED);
        let is_notable = |side: Option<&Amount>| side.is_some_and(|amount| notability.is_notable(amount));
        rows.into_values().filter(|row| is_notable(row.by_run) || is_notable(row.at_equilibrium)).collect()
    }

    /// One record of each substance that matters anywhere among `amounts`, sorted by id.
    pub fn worth_plotting<'b>(&self, amounts: impl Iterator<Item = &'b Amount>) -> Vec<&'b Substance> {
        let notability = Notability::new(self.charge, PLOTTED);
        let mut records = BTreeMap::new();
        for amount in amounts {
            if notability.is_notable(amount) {
                records.insert(amount.substance.id(), &amount.substance);
            }
        }
        records.into_values().collect()
    }
}
