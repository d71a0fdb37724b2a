//! Where the mass of each element that goes into a process ends up.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::ProcessResult;
use super::stage::StageResult;
use super::yields::Yield;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::GRAMS_PER_KILOGRAM;
use crate::core::lab::vessel::json;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::vat::is_part_of_liquor;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fate {
    /// What the process is for, at the end of its last stage.
    Product,
    /// Every other solid and melt, unburnt fuel among them.
    Slag,
    /// A vat's water, and what is dissolved in it.
    Liquor,
    Gas,
}

impl Fate {
    pub const ALL: [Self; 4] = [Self::Product, Self::Slag, Self::Liquor, Self::Gas];
}

/// One element, from all stages.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct ElementFlow {
    #[serde(rename = "symbol", serialize_with = "as_symbol")]
    pub element: Element,
    #[serde(flatten)]
    pub streams: BTreeMap<Fate, Stream>,
}

/// The part of an element that has one fate.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Stream {
    #[serde(rename = "kg")]
    pub kilograms: f64,
    /// The record that carries the most of it.
    #[serde(flatten, serialize_with = "json::record")]
    pub carrier: Substance,
    #[serde(skip)]
    carried_kilograms: f64,
}

impl ElementFlow {
    pub fn kilograms(&self) -> f64 {
        self.streams.values().map(|stream| stream.kilograms).sum()
    }

    pub fn kilograms_to(&self, fate: Fate) -> f64 {
        self.streams.get(&fate).map_or(0.0, |stream| stream.kilograms)
    }

    /// From 0 to 1.
    pub fn share_to(&self, fate: Fate) -> f64 {
        self.kilograms_to(fate) / self.kilograms()
    }

    fn add(&mut self, fate: Fate, record: &Substance, kilograms: f64) {
        let empty = || Stream { kilograms: 0.0, carrier: record.clone(), carried_kilograms: 0.0 };
        let stream = self.streams.entry(fate).or_insert_with(empty);
        stream.kilograms += kilograms;
        if kilograms > stream.carried_kilograms {
            stream.carrier = record.clone();
            stream.carried_kilograms = kilograms;
        }
    }

    /// From 0, if all of it is product, up to 3, if all is gas.
    fn mean_fate(&self) -> f64 {
        Fate::ALL.into_iter().zip(0..).map(|(fate, rank)| f64::from(rank) * self.share_to(fate)).sum()
    }
}

impl ProcessResult {
    /// `products` are what it is for. The elements are in the order of their fates, so that few streams cross.
    pub fn flows(&self, products: &[Yield]) -> Vec<ElementFlow> {
        let mut flows = BTreeMap::new();
        for stage in &self.earlier {
            for amount in stage.vented.iter().chain(&stage.left_behind) {
                count(&mut flows, amount, fate_of_waste(&amount.substance, stage));
            }
        }
        for amount in self.last.amounts() {
            let is_product = products.iter().any(|product| product.goal.is_met_by(&amount.substance));
            let fate = if is_product { Fate::Product } else { fate_of_waste(&amount.substance, &self.last) };
            count(&mut flows, amount, fate);
        }
        let mut flows: Vec<_> = flows.into_values().collect();
        flows.sort_by(|one, other| one.mean_fate().total_cmp(&other.mean_fate()));
        flows
    }
}

fn count(flows: &mut BTreeMap<Element, ElementFlow>, amount: &Amount, fate: Fate) {
    for &(element, atoms) in amount.substance.formula().atoms() {
        let kilograms = amount.moles.get() * atoms * element.atomic_weight() / GRAMS_PER_KILOGRAM;
        if kilograms > 0.0 {
            let flow = flows.entry(element).or_insert_with(|| ElementFlow { element, streams: BTreeMap::new() });
            flow.add(fate, &amount.substance, kilograms);
        }
    }
}

fn fate_of_waste(record: &Substance, stage: &StageResult) -> Fate {
    if record.phase() == Phase::Gas {
        Fate::Gas
    } else if stage.solution().is_some() && is_part_of_liquor(record) {
        Fate::Liquor
    } else {
        Fate::Slag
    }
}

fn as_symbol<S: Serializer>(element: &Element, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(element.symbol())
}
