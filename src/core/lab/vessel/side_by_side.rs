//! A run beside the equilibrium of the same charge, with what is worth showing of each.

use std::collections::BTreeMap;

use crate::core::chemistry::substance::Substance;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::notable::Notability;
use crate::core::vessel::run::Run;

/// The share of one of the charge's elements that an amount must hold to be listed, and to be plotted.
const LISTED: f64 = 1e-5;
const PLOTTED: f64 = 0.02;

/// Either side is `None` where its solver has no result.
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

impl<'a> SideBySide<'a> {
    /// The records that matter on either side, sorted by id and phase.
    pub fn product_rows(&self) -> Vec<ProductRow<'a>> {
        let mut rows = BTreeMap::new();
        let empty_row = |record| ProductRow { record, by_run: None, at_equilibrium: None };
        for amount in self.run.iter().flat_map(|run| &run.amounts) {
            rows.entry(amount.substance.slot()).or_insert(empty_row(&amount.substance)).by_run = Some(amount);
        }
        for amount in self.equilibrium.unwrap_or_default() {
            rows.entry(amount.substance.slot()).or_insert(empty_row(&amount.substance)).at_equilibrium = Some(amount);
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
