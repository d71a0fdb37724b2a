//! How a check ends: a sentence for people, or every issue as JSON.

use serde::{Serialize, Serializer};

use super::issues_json::IssuesJson;
use super::output::Output;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed};

/// How far the scenarios and the search for free matter have come.
#[derive(Clone, Copy)]
pub(super) enum SlowChecks<'a> {
    Running,
    Finished { failures: &'a [Issue] },
}

pub(super) fn print_summary(snapshot: &Snapshot, slow_checks: SlowChecks<'_>, out: &mut Output) {
    let summary = CheckSummary::new(snapshot, slow_checks);
    out.either(&summary, |out| {
        let pending = match slow_checks {
            SlowChecks::Running if snapshot.count(Kind::Scenario) == 0 => " Searching for free matter…",
            SlowChecks::Running => " Running the scenarios…",
            SlowChecks::Finished { .. } => "",
        };
        out.line(format!("Checked {}: {}.{pending}", summary.what_was_checked(), summary.what_was_found()));
        if let Some(first) = summary.issues.list.first() {
            out.line(format!("For more on a rule: voxel-workshop explain {}", first.rule()));
        }
    });
}

#[derive(Serialize)]
struct CheckSummary<'a> {
    errors: usize,
    warnings: usize,
    #[serde(rename = "counts", serialize_with = "count_of_each_catalog")]
    snapshot: &'a Snapshot,
    scenarios_pending: bool,
    issues: IssuesJson<'a>,
}

impl<'a> CheckSummary<'a> {
    fn new(snapshot: &'a Snapshot, slow_checks: SlowChecks<'a>) -> Self {
        let mut issues: Vec<_> = snapshot.issues().iter().collect();
        if let SlowChecks::Finished { failures } = slow_checks {
            issues.extend(failures);
        }
        issues.sort_by(|a, b| a.in_order(b));
        let warnings = issues.iter().filter(|issue| !issue.is_error()).count();
        Self {
            errors: issues.len() - warnings,
            warnings,
            snapshot,
            scenarios_pending: matches!(slow_checks, SlowChecks::Running),
            issues: IssuesJson { snapshot, list: issues },
        }
    }

    fn what_was_checked(&self) -> String {
        let mut counts = Vec::new();
        for kind in Kind::AS_LISTED {
            let count = self.snapshot.count(kind);
            let is_unused = count == 0 && !Kind::BASIC.contains(&kind);
            let is_pending = kind == Kind::Scenario && self.scenarios_pending;
            if is_unused || is_pending {
                continue;
            }
            counts.push(counted(count, kind.name()));
        }
        listed(counts, "and")
    }

    fn what_was_found(&self) -> String {
        if self.issues.list.is_empty() {
            return "no issues".to_owned();
        }
        format!("{} and {}", counted(self.errors, "error"), counted(self.warnings, "warning"))
    }
}

fn count_of_each_catalog<S: Serializer>(snapshot: &Snapshot, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Kind::WITH_IDS.iter().map(|&kind| (kind.plural(), snapshot.count(kind))))
}
