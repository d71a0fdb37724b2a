//! What differs in the grade field, the assay settings and the rate law, and what the player would notice of it.

use super::difference::{ChangeKind, Difference, OldAndNew};
use super::fields::FieldComparer;
use crate::core::chemistry::rate_law::ORDER_TOLERANCE;
use crate::core::kinds::tuning::Tuning;
use crate::core::matter::assay::{Band, Method};
use crate::core::matter::instruments::BandEdges;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, exact};

pub(super) fn tuning_difference(
    tuning: Tuning,
    snapshots: OldAndNew<&Snapshot>,
    comparer: &FieldComparer<'_>,
) -> Option<Difference> {
    // Where there was no game, there are no worlds or players for whom anything could change.
    if snapshots.old.sources.texts.is_empty() {
        return None;
    }
    let old = tuning.value_in(&snapshots.old.settings.value);
    let new = tuning.value_in(&snapshots.new.settings.value);
    let schema = old.schema().or(new.schema())?;
    let fields = comparer.records(schema, OldAndNew { old: &old, new: &new });
    if fields.is_empty() {
        return None;
    }
    let consequences = match tuning {
        Tuning::GradeField => vec!["Every deposit's grade changes, in existing worlds too".to_owned()],
        Tuning::Assays => changed_readings(snapshots),
        Tuning::Kinetics => changed_speeds(snapshots.new),
        Tuning::Progression => Vec::new(),
    };
    Some(Difference { fields, consequences, ..Difference::of_setting(tuning, ChangeKind::Changed) })
}

/// The two laws give the same rate only at first order.
fn changed_speeds(new: &Snapshot) -> Vec<String> {
    let Ok(reactions) = new.reactions() else { return Vec::new() };
    let live = reactions.iter().filter(|reaction| !reaction.is_deprecated());
    match live.filter(|reaction| (reaction.total_order() - 1.0).abs() > ORDER_TOLERANCE).count() {
        0 => Vec::new(),
        count => vec![format!("The speed changes for {} whose orders do not add up to 1", counted(count, "reaction"))],
    }
}

/// There are none while errors keep either side from being baked.
fn changed_readings(snapshots: OldAndNew<&Snapshot>) -> Vec<String> {
    let (Ok(old), Ok(new)) = (snapshots.old.instruments(), snapshots.new.instruments()) else { return Vec::new() };
    let mut lines = changed_bands(OldAndNew { old: old.edges, new: new.edges });
    for method in Method::ALL {
        if let Some(was) = old.uncertainty_of(method)
            && let Some(now) = new.uncertainty_of(method)
            && was != now
        {
            let instrument = method.instrument();
            lines.push(format!(
                "The {instrument} is good to {} points, and was good to {}",
                now.points(),
                was.points()
            ));
        }
    }
    lines
}

/// One line for each stretch of grades that was in one band and is now in another.
fn changed_bands(edges: OldAndNew<BandEdges>) -> Vec<String> {
    let mut lines = Vec::new();
    for was in Band::ALL {
        for now in Band::ALL {
            let from = edges.old.lower(was).max(edges.new.lower(now));
            let to = edges.old.upper(was).min(edges.new.upper(now));
            if was != now && from < to {
                let grades = format!("grade {} and {}", exact(from), exact(to));
                lines.push(format!("Ore between {grades} looks {}, and looked {}", now.name(), was.name()));
            }
        }
    }
    lines
}
