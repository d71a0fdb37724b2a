//! Carries the Vessel Lab's changes of a scenario over to a later version of it.

use super::identity::pairing::Pairing;
use super::identity::rows::pair_rows;
use super::intent::Intent;
use super::merge::{Merge, Side, Versions};
use crate::core::kinds::scenario::stage::Stage;
use crate::core::kinds::scenario::typed::{Process, Scenario};
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

/// The scenario at `at`, with what `draft` has changed since `origin`. `None` if both have changed the same thing.
pub(crate) fn rebased(snapshot: &Snapshot, at: DefinitionRef, origin: &Scenario, draft: &Scenario) -> Option<Scenario> {
    let updated_to = |scenario: &Scenario| {
        let intent = Intent::UpdateScenario { at, scenario: Box::new(scenario.clone()) };
        intent.plan(snapshot).ok()?.outcome(snapshot).ok()
    };
    let base = updated_to(origin)?;
    let incoming = updated_to(draft)?;
    let versions = Versions { base: &base, resident: snapshot, incoming: &incoming };
    let merged = Merge::new(versions, Side::Resident).run(&|_| Side::Incoming);
    if !merged.conflicts.is_empty() {
        return None;
    }
    let definition = merged.snapshot.find(Kind::Scenario, snapshot.definition(at).key()).ok()?;
    Scenario::read(&definition.value()).ok()
}

/// Which stage of `new` each of `old` has become.
pub(crate) fn pair_stages(old: &Process, new: &Process) -> Pairing {
    let values = |process: &Process| process.stages().map(Stage::to_later_stage).collect::<Vec<_>>();
    pair_rows(&values(old), &values(new))
}
