//! The checks that run beside the other issues, which need not wait for them: the scenarios, and the search for free
//! matter.

use super::progression::free_matter;
use super::scenario::run_scenarios;
use crate::core::cancellation::IsCancelled;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

pub(crate) fn has_slow_checks(snapshot: &Snapshot) -> bool {
    snapshot.count(Kind::Scenario) > 0 || snapshot.count(Kind::Recipe) > 0
}

pub(crate) fn run_slow_checks(snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Vec<Issue> {
    let mut issues = run_scenarios(snapshot, is_cancelled);
    if let Ok(reach) = snapshot.reach() {
        issues.extend(free_matter::search(reach, is_cancelled));
    }
    issues
}
