//! Which products are worth a designer's look, and which one a new scenario should ask for.

use super::analysis::{is_metal, kilograms_of};
use super::charge::Amount;
use super::elements::{ElementAmount, elements_of};
use crate::core::chemistry::substance::Substance;

/// A metal is not taken for the point of a charge unless there is more of it than this, in grams.
const LEAST_MAIN_METAL: f64 = 1e-3;
/// A new scenario asks for this share of what there is, which leaves room for small edits of the data.
const SAFE_SHARE: f64 = 0.9;

/// Tells what is worth showing. A trace of a rare element is, and a trace of a common one is not.
pub(crate) struct Notability {
    elements: Vec<ElementAmount>,
    least_share: f64,
}

impl Notability {
    /// An amount is notable if it holds `least_share` of any of the charge's elements.
    pub fn new(charge: &[Amount], least_share: f64) -> Self {
        Self { elements: elements_of(charge), least_share }
    }

    pub fn is_notable(&self, amount: &Amount) -> bool {
        amount.largest_share_of(&self.elements) >= self.least_share
    }
}

/// The heaviest metal among the products, or else the heaviest of them.
pub(crate) fn main_product(products: &[Amount]) -> Option<&Substance> {
    let metals = products.iter().filter(|amount| is_metal(&amount.substance) && amount.grams() > LEAST_MAIN_METAL);
    let main = heaviest(metals).or_else(|| heaviest(products.iter()))?;
    Some(&main.substance)
}

fn heaviest<'a>(amounts: impl Iterator<Item = &'a Amount>) -> Option<&'a Amount> {
    amounts.max_by(|one, other| one.grams().total_cmp(&other.grams()))
}

/// Kilograms of `key` to ask of a scenario: a little below what there is, to two significant digits.
pub(crate) fn safe_expectation(products: &[Amount], key: &str) -> f64 {
    let safe = SAFE_SHARE * kilograms_of(products, |record| record.key() == key);
    format!("{safe:.1e}").parse().unwrap_or(0.0)
}
