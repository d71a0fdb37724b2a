//! Gathers a file's species into substances, and brings each into Shomate form.

use std::collections::HashSet;

use super::file::{Species, SpeciesFile, SpeciesFormat};
use super::grouping;
use super::name::SpeciesName;
use super::piece::{ThermoModel, ThermoPiece};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::data::account::{DataAccount, SkipReason};
use crate::core::exchange::data::candidate::{
    CHARGE_SIGNS, Candidate, FitObserver, FitProgress, Naming, PhaseData, key_for,
};
use crate::core::exchange::data::error::DataChoiceError;
use crate::core::exchange::data::fit::{NoFit, ShomateFit, ThermoPoint, with_h_298};
use crate::core::exchange::data::options::DataOptions;
use crate::core::exchange::error::ImportError;
use crate::core::text::phrase::{listed, significant};
use crate::core::text::suggest::nearest;

/// The steps in which each range of a polynomial is sampled, for fitting and checking.
const SAMPLE_STEPS: i32 = 24;
/// Samples are at round temperatures, since any of them may become a range's edge.
const SAMPLE_DIGITS: usize = 4;
/// A range that starts no higher than this, in K, is taken to hold at 298.15 K too.
const NEARLY_STANDARD_KELVIN: f64 = 300.0;
const H_298_DIGITS: usize = 8;
/// A smaller H(298.15), in kJ/mol, is the zero of an element with the polynomial's error on it.
const NEGLIGIBLE_H_298: f64 = 1e-4;

impl SpeciesFile {
    /// The substances that the chosen species make. `origin` is the file's name.
    pub(in crate::core::exchange::data) fn candidates(
        &self,
        options: &DataOptions,
        origin: &str,
        observer: FitObserver<'_>,
        account: &mut DataAccount,
    ) -> Result<Vec<Candidate>, ImportError> {
        self.check_names(&options.species)?;
        account.passed_over.extend(self.passed_over.iter().cloned());
        let groups = grouping::by_substance(&self.chosen_species(options, account));
        let total = groups.len();
        let citing = Citing { format: self.format, origin };
        let mut candidates = Vec::new();
        for (done, group) in groups.into_iter().enumerate() {
            (observer.report)(FitProgress { done, total });
            if (observer.is_cancelled)() {
                return Err(ImportError::Cancelled);
            }
            candidates.push(candidate(group, citing, account));
        }
        Ok(candidates)
    }

    fn check_names(&self, wanted: &[String]) -> Result<(), DataChoiceError> {
        let known: HashSet<_> = self.species_names().collect();
        let Some(unknown) = wanted.iter().find(|name| !known.contains(name.as_str())) else { return Ok(()) };
        let nearest = nearest(unknown, self.species_names()).map(str::to_owned);
        Err(DataChoiceError::UnknownSpecies { name: unknown.clone(), nearest })
    }

    fn chosen_species(&self, options: &DataOptions, account: &mut DataAccount) -> Vec<&Species> {
        let wanted: HashSet<_> = options.species.iter().collect();
        let mut chosen = Vec::new();
        for listed in &self.species {
            if !wanted.is_empty() && !wanted.contains(&listed.name) {
                continue;
            }
            match &listed.data {
                Ok(ion) if options.skips_ions && ion.composition.charge != 0 => {
                    account.skip(&ion.name, SkipReason::Ion)
                }
                Ok(species) => chosen.push(species),
                Err(error) => account.skip(&listed.name, SkipReason::Unreadable(error.clone())),
            }
        }
        chosen
    }
}

fn candidate(mut group: Vec<&Species>, citing: Citing<'_>, account: &mut DataAccount) -> Candidate {
    group.sort_by(|a, b| {
        let by_temperature = a.coldest_piece().t_min.total_cmp(&b.coldest_piece().t_min);
        a.phase.cmp(&b.phase).then(by_temperature)
    });
    let first = group[0];
    let mut phases = Vec::new();
    for of_phase in group.chunk_by(|a, b| a.phase == b.phase) {
        let forms = adjoining_forms(of_phase, account);
        // A liquid's data often starts at its melting point, far above 298.15 K.
        let coldest = if forms[0].phase.is_condensed() { first } else { forms[0] };
        match fit_forms(&forms, coldest) {
            Ok(fit) => phases.push(phase_data(&forms, fit, citing)),
            Err(NoFit { kelvin }) => {
                for form in forms {
                    account.skip(&form.name, SkipReason::NoFit { kelvin });
                }
            }
        }
    }
    let formula = Some(first.composition.formula.clone());
    let charge = first.composition.charge;
    if let Some(exported) = &first.exported {
        let key = exported.key.clone();
        return Candidate { key, name: exported.name.clone(), naming: Naming::Deliberate, formula, charge, phases };
    }
    // A gas has no tag, so a fixed width has cut the least from its name.
    let gas = group.iter().find(|species| species.phase == Phase::Gas);
    let mut name = name_without_phase(gas.unwrap_or(&first));
    let key = key_for(name.trim_end_matches(CHARGE_SIGNS), charge);
    if charge == 0 && first.composition.is_spelled_by(&name) {
        name = first.composition.formula.as_str().to_owned();
    }
    Candidate { key, name, naming: Naming::FromSource, formula, charge, phases }
}

fn name_without_phase(species: &Species) -> String {
    let name = SpeciesName::parse(&species.name);
    // In a gas such as CH2(S), the tag is a part of the name.
    if name.phase() != species.phase {
        return species.name.clone();
    }
    match name.isomer {
        "" => name.stem.to_owned(),
        isomer => format!("{},{isomer}", name.stem),
    }
}

/// The coldest form of a phase, and each that goes on where the last one ends. The others are skipped.
fn adjoining_forms<'a>(of_phase: &[&'a Species], account: &mut DataAccount) -> Vec<&'a Species> {
    let mut forms: Vec<&Species> = Vec::new();
    for &species in of_phase {
        match forms.last() {
            Some(last) if !last.adjoins(species) => {
                account.skip(&species.name, SkipReason::NotAdjoining { other_form: last.name.clone() });
            }
            _ => forms.push(species),
        }
    }
    forms
}

fn fit_forms(forms: &[&Species], coldest: &Species) -> Result<ShomateFit, NoFit> {
    let mut fit = ShomateFit::default();
    let h_298_of_phase = enthalpy_at_298(forms, coldest);
    for form in forms {
        for (index, piece) in form.pieces.iter().enumerate() {
            let exported_h_298 = form.exported.as_ref().and_then(|exported| exported.enthalpies_at_298.get(index));
            let h_298 = exported_h_298.copied().unwrap_or(h_298_of_phase);
            match piece.as_shomate() {
                Some(range) => fit.ranges.push(with_h_298(range, h_298)),
                None => fit.extend_over(&samples_of(piece), h_298)?,
            }
        }
    }
    if !fit.ranges.iter().flat_map(|range| range.coefficients).all(f64::is_finite) {
        return Err(NoFit { kelvin: forms[0].coldest_piece().t_min });
    }
    Ok(fit)
}

/// The substance's `coldest` form gives it for a phase whose own data does not reach 298.15 K.
fn enthalpy_at_298(forms: &[&Species], coldest: &Species) -> f64 {
    let standard = Kelvin::STANDARD.get();
    let mut pieces = forms.iter().flat_map(|form| &form.pieces);
    let own = pieces.find(|piece| piece.t_min <= NEARLY_STANDARD_KELVIN && piece.t_max >= standard);
    let piece = own.unwrap_or(coldest.coldest_piece());
    let h_298 = significant(piece.point_at(standard).h, H_298_DIGITS);
    if h_298.abs() < NEGLIGIBLE_H_298 { 0.0 } else { h_298 }
}

/// Points from one end of the piece to the other, evenly spaced in ln T.
fn samples_of(piece: &ThermoPiece) -> Vec<ThermoPoint> {
    let ratio = piece.t_max / piece.t_min;
    let mut temperatures = vec![piece.t_min];
    for step in 1..SAMPLE_STEPS {
        let share = f64::from(step) / f64::from(SAMPLE_STEPS);
        let kelvin = significant(piece.t_min * ratio.powf(share), SAMPLE_DIGITS);
        if piece.t_min < kelvin && kelvin < piece.t_max {
            temperatures.push(kelvin);
        }
    }
    temperatures.push(piece.t_max);
    temperatures.dedup();
    temperatures.into_iter().map(|kelvin| piece.point_at(kelvin)).collect()
}

fn phase_data(forms: &[&Species], fit: ShomateFit, citing: Citing<'_>) -> PhaseData {
    let first = forms[0];
    let mut names: Vec<_> = forms.iter().map(|form| &form.name).collect();
    // Two forms may share a name, as nickel's do below and above its Curie point.
    names.dedup();
    let label = listed(names, "and");
    let source = match &first.exported {
        Some(exported) => exported.source.clone(),
        None => citing.citation(&label, first, &fit),
    };
    PhaseData {
        label,
        name: first.exported.as_ref().map(|exported| exported.name.clone()),
        phase: first.phase,
        basis: first.phase_basis,
        source,
        ranges: fit.ranges,
        points: fit.points,
        details: first.exported.as_ref().map(|exported| exported.details.clone()),
    }
}

#[derive(Clone, Copy)]
struct Citing<'a> {
    format: SpeciesFormat,
    /// The file's name.
    origin: &'a str,
}

impl Citing<'_> {
    fn citation(self, label: &str, first: &Species, fit: &ShomateFit) -> String {
        let mut citation = format!("{} {label} in {}", self.format.citation_opening(), self.origin);
        if let Some(note) = &first.note {
            citation += &format!(" ({note})");
        }
        if !fit.points.is_empty() {
            citation += &format!("; Shomate form fitted to its {} polynomials", first.model);
        } else if first.model == ThermoModel::ConstantCp {
            citation += "; its heat capacity is held constant";
        }
        citation
    }
}
