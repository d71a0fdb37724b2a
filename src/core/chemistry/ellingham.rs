//! The Ellingham diagram: a line for each oxide in a table, and which of those charcoal can reduce.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::element::Element;
use super::json::kelvin_as_number;
use super::oxide_line::{ATOMS_IN_O2, OxideLine, Oxygen, Phases};
use super::scan::crossings;
use super::substance::{Substance, SubstanceTable};
use super::units::Kelvin;

/// A few forms are all that any element has. A generated catalog may have thousands.
const MOST_FORMS: usize = 8;
/// The same holds for the lower oxides of an element.
const MOST_LOWER_OXIDES: usize = 8;

/// Whether charcoal can take the oxygen from an oxide.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reduction {
    /// At every temperature that has data, from this one.
    #[serde(serialize_with = "kelvin_as_number")]
    Always(Kelvin),
    #[serde(serialize_with = "kelvin_as_number")]
    Above(Kelvin),
    /// Not up to this temperature, where the data ends.
    #[serde(serialize_with = "kelvin_as_number")]
    NotBy(Kelvin),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Ellingham {
    pub oxides: Vec<OxideLine>,
    /// Carbon's own oxides, and then the burning of its monoxide.
    pub carbon: Vec<OxideLine>,
}

impl Ellingham {
    /// Takes each compound of oxygen and one other element, if the table has that element and O₂.
    pub fn new(table: &SubstanceTable) -> Option<Self> {
        let carbon = Element::from_symbol("C")?;
        let substances: Vec<_> = table.substances().filter(|phases| can_take_part(&phases[0])).collect();
        let oxygen = find_oxygen(&substances)?;
        let forms = forms_of_elements(&substances);

        let mut diagram = Self::default();
        for phases in substances {
            let Some(element) = oxidised_element(&phases[0], oxygen.element) else { continue };
            let Some(starting_forms) = forms.get(&element).cloned() else { continue };
            let line = OxideLine { oxide: phases.to_vec(), element, starting_forms, oxygen: oxygen.clone() };
            if element == carbon {
                diagram.carbon.push(line);
            } else {
                diagram.oxides.push(line);
            }
        }
        if let Some(burning) = burning_of_monoxide(&diagram.carbon) {
            diagram.carbon.push(burning);
        }
        Some(diagram)
    }

    /// The first oxide of each metal.
    pub fn one_oxide_per_metal(&self) -> Vec<&OxideLine> {
        let mut metals = BTreeSet::new();
        let mut lines = Vec::new();
        for line in &self.oxides {
            if line.element.is_metal() && metals.insert(line.element) {
                lines.push(line);
            }
        }
        lines
    }

    /// Charcoal reduces an oxide wherever one of carbon's own lines is below the oxide's. The way down leads through
    /// the element's lower oxides, so it must be below theirs too.
    pub fn reduction(&self, oxide: &OxideLine) -> Option<Reduction> {
        let span = oxide.span()?;
        let lower_oxides = self.lower_oxides(oxide);
        let is_reduced_at = |temperature| {
            let of_lower_oxides = lower_oxides.iter().filter_map(|line| line.gibbs(temperature));
            let hardest = of_lower_oxides.fold(oxide.gibbs(temperature)?, f64::min);
            Some(self.charcoal_gibbs(temperature)? < hardest)
        };
        if is_reduced_at(span.low()) == Some(true) {
            return Some(Reduction::Always(span.low()));
        }
        let onset = crossings(span, is_reduced_at).into_iter().find(|crossing| crossing.after == Some(true));
        match onset {
            Some(onset) if onset.before.is_some() => Some(Reduction::Above(onset.at)),
            Some(start_of_data) => Some(Reduction::Always(start_of_data.at)),
            None if is_reduced_at(span.high()).is_some() => Some(Reduction::NotBy(span.high())),
            None => None,
        }
    }

    fn lower_oxides(&self, oxide: &OxideLine) -> Vec<&OxideLine> {
        let is_lower = |line: &&OxideLine| line.element == oxide.element && line.oxygen_ratio() < oxide.oxygen_ratio();
        self.oxides.iter().filter(is_lower).take(MOST_LOWER_OXIDES).collect()
    }

    /// The lowest of the lines that start from carbon itself, in kJ per mole of O₂.
    fn charcoal_gibbs(&self, temperature: Kelvin) -> Option<f64> {
        let from_charcoal = self.carbon.iter().filter(|line| line.starts_from_element());
        from_charcoal.filter_map(|line| line.gibbs(temperature)).min_by(f64::total_cmp)
    }
}

fn can_take_part(record: &Substance) -> bool {
    record.charge() == 0 && record.phase().is_pure() && !record.is_deprecated()
}

fn find_oxygen(substances: &[&[Substance]]) -> Option<Oxygen> {
    let element = Element::from_symbol("O")?;
    let phases = substances.iter().find(|phases| phases[0].formula().atoms() == [(element, ATOMS_IN_O2)])?;
    Some(Oxygen { element, phases: phases.to_vec() })
}

/// The substances that hold one element alone, such as graphite and diamond.
fn forms_of_elements(substances: &[&[Substance]]) -> BTreeMap<Element, Vec<Phases>> {
    let mut by_element = BTreeMap::<Element, Vec<Phases>>::new();
    for phases in substances {
        let &[(element, _)] = phases[0].formula().atoms() else { continue };
        let forms = by_element.entry(element).or_default();
        if forms.len() < MOST_FORMS {
            forms.push(phases.to_vec());
        }
    }
    by_element
}

/// The other element, in a compound of oxygen and one other.
fn oxidised_element(record: &Substance, oxygen: Element) -> Option<Element> {
    let &[(lighter, _), (heavier, _)] = record.formula().atoms() else { return None };
    let has_oxygen = record.formula().count(oxygen) > 0.0;
    if !has_oxygen {
        return None;
    }
    Some(if lighter == oxygen { heavier } else { lighter })
}

/// CO → CO₂, if carbon has the lines of both.
fn burning_of_monoxide(carbon_lines: &[OxideLine]) -> Option<OxideLine> {
    let with_oxygen_atoms = |count: f64| {
        carbon_lines.iter().find(|line| {
            let atoms = [(line.element, 1.0), (line.oxygen.element, count)];
            line.record().formula().atoms() == atoms
        })
    };
    let monoxide = with_oxygen_atoms(1.0)?;
    let dioxide = with_oxygen_atoms(2.0)?;
    Some(OxideLine { starting_forms: vec![monoxide.oxide.clone()], ..dioxide.clone() })
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use super::*;
    use crate::core::chemistry::transitions::Followed;
    use crate::tests::fixture::{STARTER, assert_near};

    fn reduction_of(key: &str) -> Reduction {
        let diagram = Ellingham::new(STARTER.substances().unwrap()).unwrap();
        let line = diagram.oxides.iter().find(|line| line.record().key() == key).unwrap();
        diagram.reduction(line).unwrap()
    }

    fn kelvin_to_reduce(key: &str) -> f64 {
        let Reduction::Above(temperature) = reduction_of(key) else { panic!("{key} has no such temperature") };
        temperature.get()
    }

    #[test]
    fn carbon_reduces_zincite_where_that_reaction_turns() {
        let reaction = STARTER.reaction("zinc_distillation").unwrap();
        let distillation = Followed { reaction, substances: STARTER.substances().unwrap() };
        assert_near(kelvin_to_reduce("zincite"), distillation.turnings()[0].at.get(), 0.01);
    }

    #[test]
    fn the_oxides_of_iron_give_the_metal_at_one_temperature() {
        assert_near(kelvin_to_reduce("hematite"), kelvin_to_reduce("wustite"), 0.01);
    }

    #[test]
    fn tenorite_is_reduced_at_every_temperature() {
        assert!(matches!(reduction_of("tenorite"), Reduction::Always(_)));
    }
}
