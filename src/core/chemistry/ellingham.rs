//! The Ellingham diagram: ΔG of forming each oxide, per mole of O₂, with everything in its stable phase at 1 bar.

use std::collections::BTreeMap;

use super::element::Element;
use super::substance::{Phase, Substance, SubstanceTable};
use super::transitions::{changes, phase_spans, span_of, stable};
use super::units::{Kelvin, TemperatureRange};

/// Furnaces end long before the data of gases does.
const HOTTEST: f64 = 2600.0;

/// Whether charcoal can take the oxygen from an oxide.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Reduction {
    /// At every temperature that has data, from this one.
    Always(Kelvin),
    Above(Kelvin),
    /// Not up to this temperature, where the data ends.
    NotBy(Kelvin),
}

/// The oxidation of an element, or of a lower oxide.
#[derive(Debug, Clone)]
pub(crate) struct OxideLine {
    pub oxide: Vec<Substance>,
    pub element: Element,
    /// The substances that the oxide may be made from, of which the one of least G counts.
    forms: Vec<Vec<Substance>>,
    oxygen: (Element, Vec<Substance>),
}

impl OxideLine {
    /// G, and moles of O₂, for one atom of the element.
    fn per_atom(&self, phases: &[Substance], temperature: Kelvin) -> Option<(f64, f64)> {
        let (record, state) = stable(phases, temperature)?;
        let atoms = record.formula().count(self.element);
        Some((state.g / atoms, record.formula().count(self.oxygen.0) / atoms / 2.0))
    }

    /// kJ per mole of O₂.
    pub fn gibbs(&self, temperature: Kelvin) -> Option<f64> {
        let (from, held) =
            self.forms.iter().filter_map(|form| self.per_atom(form, temperature)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (to, taken) = self.per_atom(&self.oxide, temperature)?;
        Some((to - from) / (taken - held) - stable(&self.oxygen.1, temperature)?.1.g)
    }

    fn span(&self) -> Option<TemperatureRange> {
        let span = |phases: &[Substance]| span_of(phases, |phase| phase != Phase::Aqueous);
        let of_forms = self.forms.iter().filter_map(|form| span(form)).reduce(TemperatureRange::hull)?;
        span(&self.oxide)?.intersection(of_forms)?.intersection(TemperatureRange { low: 300.0, high: HOTTEST })
    }

    /// Where the element or its oxide melts or boils.
    pub fn kinks(&self) -> Vec<(Kelvin, f64)> {
        let spans = self
            .forms
            .iter()
            .chain([&self.oxide])
            .flat_map(|phases| phase_spans(phases))
            .filter(|span| span.turns_into.is_some());
        spans
            .map(|span| span.span.high())
            .filter(|at| at.get() <= HOTTEST)
            .filter_map(|at| Some((at, self.gibbs(at)?)))
            .collect()
    }

    pub fn curve(&self) -> Vec<(Kelvin, f64)> {
        let mut points = self.kinks();
        points.extend(
            self.span().into_iter().flat_map(|span| span.samples(60)).filter_map(|at| Some((at, self.gibbs(at)?))),
        );
        points.sort_by(|a, b| a.0.get().total_cmp(&b.0.get()));
        points
    }

    /// `Cu → Cu₂O`, without the oxygen and the coefficients.
    pub fn name(&self) -> String {
        let from = self.forms[0][0].formula();
        format!(
            "{} → {}",
            if from.atoms().len() == 1 { self.element.to_string() } else { from.typeset(0) },
            self.oxide[0].formula().typeset(0)
        )
    }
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
        let (o, c) = (Element::from_symbol("O")?, Element::from_symbol("C")?);
        let neutral = || {
            table.substances().filter(|phases| {
                phases[0].charge() == 0 && phases[0].phase() != Phase::Aqueous && !phases[0].is_deprecated()
            })
        };
        let oxygen = neutral().find(|phases| phases[0].formula().atoms() == [(o, 2.0)])?;
        let mut elemental = BTreeMap::<Element, Vec<Vec<Substance>>>::new();
        for phases in neutral() {
            if let [(element, _)] = phases[0].formula().atoms() {
                // A few forms are all that any element has. A generated catalog may have thousands.
                let forms = elemental.entry(*element).or_default();
                forms.extend((forms.len() < 8).then(|| phases.to_vec()));
            }
        }
        let line = |phases: &[Substance]| {
            let (&[(element, _), (other, _)], true) = (phases[0].formula().atoms(), phases[0].formula().count(o) > 0.0)
            else {
                return None;
            };
            let element = if element == o { other } else { element };
            Some(OxideLine {
                oxide: phases.to_vec(),
                element,
                forms: elemental.get(&element)?.clone(),
                oxygen: (o, oxygen.to_vec()),
            })
        };
        let (mut carbon, oxides): (Vec<_>, Vec<_>) = neutral().filter_map(line).partition(|line| line.element == c);
        let with_oxygens =
            |count: f64| carbon.iter().find(|line| line.oxide[0].formula().atoms() == [(c, 1.0), (o, count)]);
        let burning = with_oxygens(1.0)
            .zip(with_oxygens(2.0))
            .map(|(monoxide, dioxide)| OxideLine { forms: vec![monoxide.oxide.clone()], ..dioxide.clone() });
        carbon.extend(burning);
        Some(Self { oxides, carbon })
    }

    /// Charcoal reduces an oxide wherever one of carbon's own lines is below the oxide's. The way down leads through
    /// the element's lower oxides, so it must be below theirs too.
    pub fn reduction(&self, oxide: &OxideLine) -> Option<Reduction> {
        let charcoal = self.carbon.iter().filter(|line| line.forms[0][0].formula().atoms().len() == 1);
        let richness = |line: &OxideLine| {
            line.oxide[0].formula().count(line.oxygen.0) / line.oxide[0].formula().count(line.element)
        };
        let lower: Vec<_> = self
            .oxides
            .iter()
            .filter(|line| line.element == oxide.element && richness(line) < richness(oxide))
            .take(8)
            .collect();
        let hardest = |at| Some(lower.iter().filter_map(|line| line.gibbs(at)).fold(oxide.gibbs(at)?, f64::min));
        let is_reduced =
            |at| Some(charcoal.clone().filter_map(|line| line.gibbs(at)).min_by(f64::total_cmp)? < hardest(at)?);
        let span = oxide.span()?;
        Some(
            match (
                is_reduced(span.low()),
                changes(span, is_reduced).into_iter().find(|(.., after)| *after == Some(true)),
            ) {
                (Some(true), _) => Reduction::Always(span.low()),
                (_, Some((at, before, _))) => {
                    if before.is_some() {
                        Reduction::Above(at)
                    } else {
                        Reduction::Always(at)
                    }
                }
                _ => is_reduced(span.high()).map(|_| Reduction::NotBy(span.high()))?,
            },
        )
    }
}
