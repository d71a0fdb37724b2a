//! What a process comes to: how much of each thing that it is for, and what share that is of all that there could be.

use serde::{Serialize, Serializer};

use super::ProcessResult;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::GRAMS_PER_KILOGRAM;
use crate::core::vessel::analysis::{is_metal, kilograms_of, moles_of};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::elements::{ElementAmount, elements_of, most_moles};
use crate::core::vessel::twins::as_counted;

/// A recovery below this counts as none.
const LEAST_PERCENT: f64 = 0.5;
/// Less of a substance than this share of the mass that went in does not count as made.
const LEAST_MADE_SHARE: f64 = 1e-3;

/// Something that a process may be for. Only what its last stage holds is counted.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Goal {
    /// As the pure element, in any phase.
    Metal(Element),
    /// In the liquor of a vat.
    Dissolved(Element),
    /// In all its phases.
    Substance(Substance),
}

impl Goal {
    pub(super) fn of(record: &Substance) -> Self {
        if is_metal(record) { Self::Metal(record.formula().atoms()[0].0) } else { Self::Substance(record.clone()) }
    }

    /// As it would stand inside a sentence.
    pub fn name(&self) -> String {
        match self {
            Self::Metal(metal) => metal.name().to_owned(),
            Self::Dissolved(metal) => format!("dissolved {}", metal.name()),
            Self::Substance(record) => record.name().to_owned(),
        }
    }

    /// Whether this record is, or holds, what is wanted.
    pub fn is_met_by(&self, record: &Substance) -> bool {
        match self {
            Self::Metal(metal) => is_metal(record) && record.formula().count(*metal) > 0.0,
            Self::Dissolved(metal) => record.phase() == Phase::Aqueous && record.formula().count(*metal) > 0.0,
            Self::Substance(wanted) => wanted.id() == record.id(),
        }
    }
}

impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Yield {
    #[serde(rename = "of")]
    pub goal: Goal,
    #[serde(rename = "kg")]
    pub kilograms: f64,
    /// Of the most that the atoms which went into all stages could give.
    pub percent: f64,
    /// Whether it is a metal, and most of it a gas that has still to be condensed.
    #[serde(rename = "vapour")]
    pub is_vapour: bool,
}

impl Yield {
    pub(super) fn counts(&self) -> bool {
        self.percent >= LEAST_PERCENT
    }
}

impl ProcessResult {
    pub fn yield_of(&self, goal: Goal) -> Yield {
        let wanted: Vec<_> = self.last.amounts().iter().filter(|one| goal.is_met_by(&one.substance)).cloned().collect();
        let added = self.added_elements();
        let grams = match &goal {
            Goal::Metal(metal) | Goal::Dissolved(metal) => grams_of(*metal, &elements_of(&wanted)),
            Goal::Substance(_) => wanted.iter().fold(0.0, |sum, amount| sum + amount.grams()),
        };
        let most_grams = match &goal {
            Goal::Metal(metal) | Goal::Dissolved(metal) => grams_of(*metal, &added),
            Goal::Substance(record) => most_moles(record, &added) * record.molar_mass(),
        };
        let percent = if most_grams > 0.0 { grams / most_grams * 100.0 } else { 0.0 };
        let kilograms = grams / GRAMS_PER_KILOGRAM;
        let as_gas = kilograms_of(&wanted, |record| record.phase() == Phase::Gas);
        let is_vapour = matches!(goal, Goal::Metal(_)) && as_gas > kilograms / 2.0;
        Yield { goal, kilograms, percent, is_vapour }
    }

    /// What a designer takes for its point, the heaviest first: the metals that it frees, or else those that it
    /// dissolves, or else the main thing that it makes. There is none if it makes nothing new.
    pub(super) fn main_yields(&self) -> Vec<Yield> {
        for as_goal in [Goal::Metal, Goal::Dissolved] {
            let mut yields: Vec<_> =
                self.wanted_metals().into_iter().map(|metal| self.yield_of(as_goal(metal))).collect();
            yields.retain(Yield::counts);
            yields.sort_by(|one, other| other.kilograms.total_cmp(&one.kilograms));
            if !yields.is_empty() {
                return yields;
            }
        }
        self.main_gain().into_iter().map(|record| self.yield_of(Goal::Substance(record))).collect()
    }

    /// The metals of its blocks and of its compounds. Scrap iron is only a means, unless there is nothing else.
    pub fn wanted_metals(&self) -> Vec<Element> {
        let mut sources = self.added();
        sources.retain(|amount| !is_metal(&amount.substance));
        sources.extend(self.stages().flat_map(|stage| stage.mined.iter().cloned()));
        let metals = metals_in(&sources);
        if metals.is_empty() { metals_in(&self.added()) } else { metals }
    }

    /// The product of which there is the most more than went in. What stays in the vessel comes before a gas.
    fn main_gain(&self) -> Option<Substance> {
        let added = as_counted(&self.added(), self.last.twins());
        let products = self.last.amounts();
        let gained_grams = |record: &Substance| {
            (moles_of(products, record.id()) - moles_of(&added, record.id())) * record.molar_mass()
        };
        let least_grams = LEAST_MADE_SHARE * added.iter().map(Amount::grams).sum::<f64>();
        let records = products.iter().map(|amount| &amount.substance);
        let made = records.filter(|record| gained_grams(record) > least_grams);
        let stays = |record: &Substance| record.phase() != Phase::Gas;
        let main = made
            .max_by(|one, other| stays(one).cmp(&stays(other)).then(gained_grams(one).total_cmp(&gained_grams(other))));
        main.cloned()
    }
}

fn metals_in(amounts: &[Amount]) -> Vec<Element> {
    elements_of(amounts).into_iter().map(|total| total.element).filter(|element| element.is_metal()).collect()
}

fn grams_of(element: Element, totals: &[ElementAmount]) -> f64 {
    totals.iter().find(|total| total.element == element).map_or(0.0, ElementAmount::grams)
}
