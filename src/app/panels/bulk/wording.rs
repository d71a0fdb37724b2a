//! The words for what a move did, and for where matter came from.

use crate::app::kit;
use crate::core::lab::step_log::{MoveEffect, MoveError, StepLog};
use crate::core::matter::batch::Origin;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::words::with_names;

pub(super) fn origin_name(log: &StepLog, origin: Origin) -> &str {
    log.vein_name(origin).unwrap_or("mixed or unknown")
}

/// Why a move cannot be made. A key that names nothing stays as it was given.
pub(super) fn refusal(snapshot: &Snapshot, error: &MoveError) -> String {
    match error {
        MoveError::Play(_) => with_names(snapshot, Kind::Substance, &error.to_string()),
        _ => error.to_string(),
    }
}

/// People count piles from 1.
pub(super) fn describe_effect(log: &StepLog, effect: &MoveEffect) -> String {
    match effect {
        MoveEffect::Mined { block_name, count, grade, origin } => {
            let origin = origin_name(log, *origin);
            format!("Mined {count} × {block_name} at grade {:.2} (origin: {origin})", grade.get())
        }
        MoveEffect::Mixed(mass) => format!("Added a mixture of {} g", kit::amount(mass.get(), 1)),
        MoveEffect::Split(mass) => format!("Split {} g off into a pile", mass.get()),
        MoveEffect::Dropped => "Dropped all that was carried".to_owned(),
        MoveEffect::PickedUp { pile } => format!("Picked up pile {}", pile + 1),
        MoveEffect::Merged { pile } => format!("Merged pile {} into pile {pile}", pile + 1),
        MoveEffect::Assayed { target_name, mass } => format!("Assayed {} g for {target_name}.", mass.get()),
        MoveEffect::Charged(phase) => format!("Charged the vessel, as {}", phase.name().to_lowercase()),
    }
}
