//! Gathers a Cantera file's species into substances, and brings each into Shomate form.

use std::collections::{HashMap, HashSet};

use super::cantera::{File, Piece, Species, untagged};
use super::fit::fit;
use super::{Candidate, PhaseData, Progress, Skipped, key_for};
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::import::ImportError;
use crate::core::text::phrase::{listed, quoted, significant};
use crate::core::text::suggest::nearest;

/// The points at which each range of a polynomial is fitted and checked.
const SAMPLES: i32 = 24;

type Named<'a> = (&'a str, &'a Species);

pub(super) fn candidates(
    file: &File,
    wanted: &[String],
    origin: &str,
    progress: Progress<'_>,
) -> Result<(Vec<Candidate>, Vec<Skipped>), ImportError> {
    let names = || file.species.iter().map(|listed| listed.name.as_str());
    let (known, chosen): (HashSet<_>, HashSet<_>) = (names().collect(), wanted.iter().map(String::as_str).collect());
    if let Some(unknown) = wanted.iter().find(|name| !known.contains(name.as_str())) {
        let meant =
            nearest(unknown, names()).map(|meant| format!("; did you mean {}?", quoted(meant))).unwrap_or_default();
        return Err(ImportError::NeedsChoice(format!("the file has no species {}{meant}", quoted(unknown))));
    }
    let (mut groups, mut group_of, mut skipped) = (Vec::<Vec<Named<'_>>>::new(), HashMap::new(), Vec::new());
    for listed in file.species.iter().filter(|listed| chosen.is_empty() || chosen.contains(listed.name.as_str())) {
        match &listed.data {
            Err(reason) => skipped.push(Skipped { name: listed.name.clone(), reason: reason.clone() }),
            Ok(species) if species.phase == Phase::Gas => groups.push(vec![(&listed.name, species)]),
            Ok(species) => {
                let group = *group_of
                    .entry(format!("{:?} {}", species.formula.atoms(), species.charge))
                    .or_insert(groups.len());
                groups.resize_with(groups.len().max(group + 1), Vec::new);
                groups[group].push((&listed.name, species));
            }
        }
    }
    let (total, mut candidates) = (groups.len(), Vec::new());
    for (done, group) in groups.into_iter().enumerate() {
        if !progress(done, total) {
            return Err(ImportError::Cancelled);
        }
        candidates.push(candidate(group, origin, &mut skipped));
    }
    Ok((candidates, skipped))
}

fn candidate(mut group: Vec<Named<'_>>, origin: &str, skipped: &mut Vec<Skipped>) -> Candidate {
    group.sort_by(|a, b| a.1.phase.cmp(&b.1.phase).then(a.1.pieces[0].ends().0.total_cmp(&b.1.pieces[0].ends().0)));
    let (first_name, first) = group[0];
    let (stem, tagged_phase) = untagged(first_name);
    // In a gas such as CH2(S), the tag is a part of the name.
    let name = if tagged_phase == first.phase && !stem.trim().is_empty() { stem } else { first_name.to_owned() };
    let mut phases = Vec::new();
    for of_phase in group.chunk_by(|a, b| a.1.phase == b.1.phase) {
        let mut joined = vec![of_phase[0]];
        for &(name, species) in &of_phase[1..] {
            let (last_name, last) = joined[joined.len() - 1];
            if last.pieces.last().is_some_and(|piece| piece.ends().1 == species.pieces[0].ends().0) {
                joined.push((name, species));
            } else {
                let reason = format!(
                    "it is another form of {} whose range does not adjoin that one's; import it alone, under a key of its own",
                    quoted(last_name)
                );
                skipped.push(Skipped { name: name.to_owned(), reason });
            }
        }
        match phase_data(&joined, first, origin) {
            Ok(data) => phases.push(data),
            Err(kelvin) => skipped.extend(joined.iter().map(|(name, _)| Skipped {
                name: (*name).to_owned(),
                reason: format!("no Shomate form fits it above {kelvin:.0} K"),
            })),
        }
    }
    let key = key_for(name.trim_end_matches(['+', '-']), first.charge);
    let name = if name.eq_ignore_ascii_case(first.formula.as_str()) { first.formula.as_str().to_owned() } else { name };
    Candidate { key, name, formula: Some(first.formula.clone()), charge: first.charge, phases }
}

/// `coldest` gives H(298.15) for a phase whose own data starts far above that.
fn phase_data(joined: &[Named<'_>], coldest: &Species, origin: &str) -> Result<PhaseData, f64> {
    let (standard, own) = (Kelvin::STANDARD.get(), joined[0].1);
    let pieces = || joined.iter().flat_map(|(_, species)| &species.pieces);
    let at_standard =
        pieces().find(|piece| piece.ends().0 <= 300.0 && piece.ends().1 >= standard).unwrap_or(&coldest.pieces[0]);
    let (h_298, mut fitted) = (significant(at_standard.point(standard).h, 8), (Vec::new(), Vec::new()));
    let h_298 = if h_298.abs() < 1e-4 { 0.0 } else { h_298 };
    for piece in pieces() {
        let (low, high) = piece.ends();
        match *piece {
            Piece::Shomate(ShomateRange { mut coefficients, .. }) => {
                coefficients[7] = h_298;
                fitted.0.push(ShomateRange { t_min: low, t_max: high, coefficients });
            }
            Piece::Nasa { .. } => {
                // Round temperatures, since any of them may become a range's edge.
                let inner = (1..SAMPLES)
                    .map(|step| significant(low * (high / low).powf(f64::from(step) / f64::from(SAMPLES)), 4));
                let mut temperatures: Vec<_> =
                    [low].into_iter().chain(inner.filter(|t| low < *t && *t < high)).chain([high]).collect();
                temperatures.dedup();
                fit(&temperatures.into_iter().map(|t| piece.point(t)).collect::<Vec<_>>(), h_298, &mut fitted)?;
            }
        }
    }
    if !fitted.0.iter().flat_map(|range| range.coefficients).all(f64::is_finite) {
        return Err(own.pieces[0].ends().0);
    }
    let label = listed(joined.iter().map(|(name, _)| name), "and");
    let note = own.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
    let method = if fitted.1.is_empty() {
        String::new()
    } else {
        format!("; Shomate form fitted to its {} polynomials", own.model)
    };
    Ok(PhaseData {
        source: format!("Cantera species {label} in {origin}{note}{method}"),
        label,
        phase: own.phase,
        ranges: fitted.0,
        points: fitted.1,
    })
}
