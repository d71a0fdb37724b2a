//! One line of the Ellingham diagram: ΔG of an oxidation per mole of O₂, with everything in its stable phase at 1 bar.

use serde::Serialize;

use super::element::Element;
use super::formula::Formula;
use super::json::kelvin_as_number;
use super::phases::span_of;
use super::stable_phases::{phase_spans, stable_phase};
use super::substance::{Phase, Substance};
use super::units::{Kelvin, TemperatureRange};

/// What the diagram covers. Furnaces end long before the data of gases does.
const DIAGRAM_SPAN: TemperatureRange = TemperatureRange { low: 300.0, high: 2600.0 };
/// The steps of a plotted line, besides its kinks.
const CURVE_STEPS: usize = 60;
pub(super) const ATOMS_IN_O2: f64 = 2.0;

/// The records of one substance. There is at least one.
pub(super) type Phases = Vec<Substance>;

#[derive(Debug, Clone)]
pub(super) struct Oxygen {
    pub element: Element,
    /// O₂.
    pub phases: Phases,
}

/// The oxidation of an element, or of a lower oxide.
#[derive(Debug, Clone)]
pub(crate) struct OxideLine {
    pub oxide: Phases,
    pub element: Element,
    /// The substances that the oxide may be made from, of which the one of least G counts. There is at least one.
    pub(super) starting_forms: Vec<Phases>,
    pub(super) oxygen: Oxygen,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct GibbsPoint {
    #[serde(rename = "temperature_k", serialize_with = "kelvin_as_number")]
    pub temperature: Kelvin,
    /// kJ per mole of O₂.
    pub gibbs: f64,
}

/// A substance's share for one mole of the line's element.
struct PerAtom {
    /// kJ.
    gibbs: f64,
    moles_of_o2: f64,
}

impl OxideLine {
    /// The record that stands for the oxide in all its phases.
    pub fn record(&self) -> &Substance {
        &self.oxide[0]
    }

    fn starting_formula(&self) -> &Formula {
        self.starting_forms[0][0].formula()
    }

    /// Whether it starts from the element, and not from a lower oxide.
    pub(super) fn starts_from_element(&self) -> bool {
        self.starting_formula().atoms().len() == 1
    }

    /// The oxide's atoms of oxygen for each atom of the element.
    pub(super) fn oxygen_ratio(&self) -> f64 {
        let formula = self.record().formula();
        formula.count(self.oxygen.element) / formula.count(self.element)
    }

    /// `Cu → Cu₂O`, without the oxygen and the coefficients.
    pub fn name(&self) -> String {
        let start =
            if self.starts_from_element() { self.element.to_string() } else { self.starting_formula().typeset(0) };
        format!("{start} → {}", self.record().formula().typeset(0))
    }

    fn per_atom(&self, phases: &[Substance], temperature: Kelvin) -> Option<PerAtom> {
        let stable = stable_phase(phases, temperature)?;
        let atoms = stable.record.formula().count(self.element);
        let oxygen_atoms = stable.record.formula().count(self.oxygen.element);
        Some(PerAtom { gibbs: stable.state.g / atoms, moles_of_o2: oxygen_atoms / atoms / ATOMS_IN_O2 })
    }

    /// kJ per mole of O₂.
    pub(super) fn gibbs(&self, temperature: Kelvin) -> Option<f64> {
        let forms = self.starting_forms.iter().filter_map(|form| self.per_atom(form, temperature));
        let start = forms.min_by(|one, other| one.gibbs.total_cmp(&other.gibbs))?;
        let oxide = self.per_atom(&self.oxide, temperature)?;
        let oxygen = stable_phase(&self.oxygen.phases, temperature)?;
        let moles_of_o2 = oxide.moles_of_o2 - start.moles_of_o2;
        Some((oxide.gibbs - start.gibbs) / moles_of_o2 - oxygen.state.g)
    }

    fn point_at(&self, temperature: Kelvin) -> Option<GibbsPoint> {
        Some(GibbsPoint { temperature, gibbs: self.gibbs(temperature)? })
    }

    /// The part of the diagram in which the oxide and a starting form have data.
    pub(super) fn span(&self) -> Option<TemperatureRange> {
        let spans_of_forms = self.starting_forms.iter().filter_map(|form| span_of(form, Phase::is_pure));
        let of_forms = spans_of_forms.reduce(TemperatureRange::hull)?;
        let of_oxide = span_of(&self.oxide, Phase::is_pure)?;
        of_oxide.intersection(of_forms)?.intersection(DIAGRAM_SPAN)
    }

    /// Where the element or its oxide melts or boils.
    pub fn kinks(&self) -> Vec<GibbsPoint> {
        let mut kinks = Vec::new();
        for phases in self.starting_forms.iter().chain([&self.oxide]) {
            for stretch in phase_spans(phases) {
                let end = stretch.span.high();
                if stretch.turns_into.is_some()
                    && end <= DIAGRAM_SPAN.high()
                    && let Some(point) = self.point_at(end)
                {
                    kinks.push(point);
                }
            }
        }
        kinks
    }

    /// Points along the whole line, from cold to hot. The kinks are among them.
    pub fn curve(&self) -> Vec<GibbsPoint> {
        let mut points = self.kinks();
        if let Some(span) = self.span() {
            points.extend(span.samples(CURVE_STEPS).filter_map(|temperature| self.point_at(temperature)));
        }
        points.sort_by(|one, other| one.temperature.get().total_cmp(&other.temperature.get()));
        points
    }
}
