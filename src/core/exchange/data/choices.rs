//! Puts what the user gave in place of what the file says.

use super::account::{DataAccount, SkipReason};
use super::candidate::{Candidate, Naming, PhaseBasis, PhaseData};
use super::error::DataChoiceError;
use super::known::PlannedSubstance;
use super::options::DataOptions;
use crate::core::chemistry::formula::{Formula, hydrate_spelling};
use crate::core::chemistry::substance::Phase;
use crate::core::edit::EditError;
use crate::core::exchange::error::ImportError;
use crate::core::schema::identity::is_key;
use crate::core::snapshot::Snapshot;

pub(super) fn apply(
    mut candidates: Vec<Candidate>,
    options: &DataOptions,
    snapshot: &Snapshot,
    account: &mut DataAccount,
) -> Result<Vec<Candidate>, ImportError> {
    if let Some(phase) = options.phase {
        choose_phase(&mut candidates, phase, account)?;
    }
    candidates.retain(|candidate| !candidate.phases.is_empty());

    let is_for_one_substance = options.key.is_some() || options.name.is_some() || options.formula.is_some();
    if is_for_one_substance && candidates.len() > 1 {
        return Err(DataChoiceError::SeveralSubstances { count: candidates.len() }.into());
    }
    let given_formula = options.formula.as_deref().map(parse_formula).transpose()?;
    for candidate in &mut candidates {
        if let Some(name) = &options.name {
            give_name(candidate, name);
        }
        if let Some(key) = &options.key {
            give_key(candidate, key)?;
        }
        if let Some(formula) = &given_formula {
            give_formula(candidate, formula);
        }
        if candidate.formula.is_none() {
            candidate.formula = PlannedSubstance::in_catalog(snapshot, &candidate.key).map(|known| known.formula);
        }
        if let Some(citation) = &options.source {
            cite(&mut candidate.phases, citation);
        }
    }
    Ok(candidates)
}

/// A formula as a person typed it. No molar mass comes with it that could expose a hydrate's full stop.
pub(super) fn parse_formula(written: &str) -> Result<Formula, DataChoiceError> {
    if let Some(hydrate) = hydrate_spelling(written) {
        let hydrate = hydrate.as_str().to_owned();
        return Err(DataChoiceError::HydrateWithFullStop { written: written.to_owned(), hydrate });
    }
    Formula::parse(written).map_err(|error| DataChoiceError::BadFormula { written: written.to_owned(), error })
}

fn give_name(candidate: &mut Candidate, name: &str) {
    candidate.name = name.to_owned();
    candidate.naming = Naming::Deliberate;
    for data in &mut candidate.phases {
        data.name = Some(name.to_owned());
    }
}

pub(super) fn give_key(candidate: &mut Candidate, key: &str) -> Result<(), EditError> {
    if !is_key(key) {
        return Err(EditError::MalformedKey { key: key.into() });
    }
    candidate.key = key.to_owned();
    candidate.naming = Naming::KeyGiven;
    Ok(())
}

fn give_formula(candidate: &mut Candidate, formula: &Formula) {
    candidate.formula = Some(formula.clone());
    // Their molar mass is that of the old formula.
    for data in &mut candidate.phases {
        data.details = None;
    }
}

/// Takes the records of that phase. If there are none, it corrects a phase that the file does not state.
fn choose_phase(candidates: &mut [Candidate], asked: Phase, account: &mut DataAccount) -> Result<(), DataChoiceError> {
    let mut found: Vec<_> = candidates.iter().flat_map(|candidate| &candidate.phases).map(|data| data.phase).collect();
    found.sort();
    found.dedup();
    if found.contains(&asked) {
        for candidate in candidates {
            for other in candidate.phases.extract_if(.., |data| data.phase != asked) {
                account.skip(&other.label, SkipReason::OtherPhase { phase: other.phase });
            }
        }
        return Ok(());
    }
    for candidate in candidates {
        match &mut candidate.phases[..] {
            [] => {}
            [only] if only.basis == PhaseBasis::Inferred => only.phase = asked,
            _ => return Err(DataChoiceError::NoDataForPhase { asked, found }),
        }
    }
    Ok(())
}

fn cite(phases: &mut [PhaseData], citation: &str) {
    for data in phases {
        data.source = citation.to_owned();
        if !data.points.is_empty() {
            data.source += "; Shomate form fitted to the source";
        }
    }
}
