//! Tells which issues are new, from one revision to the next.

use std::hash::BuildHasher;
use std::mem;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;

/// What an issue says and of what, wherever its text has moved.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fingerprint(u64);

impl Fingerprint {
    fn of(issue: &Issue) -> Self {
        let subject = issue.definition().unwrap_or(issue.file());
        Self(FxBuildHasher.hash_one((issue.kind, subject, issue.message())))
    }
}

#[derive(Default)]
pub(super) struct News {
    known: FxHashSet<Fingerprint>,
    /// Each revision lacks the scenarios' failures until they have run again. Those that then return are no news.
    known_of_scenarios: FxHashSet<Fingerprint>,
    may_hold_mended_scenarios: bool,
    newest: Option<Fingerprint>,
    /// Where the newest issue is among those that were last taken in. `None` if there were none.
    pub newest_index: Option<usize>,
}

impl News {
    /// Takes in the issues of a new revision, and says whether any of them is new.
    pub fn take_in(&mut self, issues: &[Issue]) -> bool {
        let fingerprints: Vec<_> = issues.iter().map(Fingerprint::of).collect();
        let is_known = |fingerprint| self.known.contains(fingerprint) || self.known_of_scenarios.contains(fingerprint);
        let new = gravest(issues, |index| !is_known(&fingerprints[index]));
        let newest_so_far = || fingerprints.iter().position(|&fingerprint| Some(fingerprint) == self.newest);
        self.newest_index = new.or_else(newest_so_far).or_else(|| gravest(issues, |_| true));
        self.newest = self.newest_index.map(|index| fingerprints[index]);

        for (issue, &fingerprint) in issues.iter().zip(&fingerprints) {
            if issue.kind == Some(Kind::Scenario) {
                self.known_of_scenarios.insert(fingerprint);
            }
        }
        self.known = fingerprints.into_iter().collect();
        self.may_hold_mended_scenarios = true;
        new.is_some()
    }

    /// The scenarios have run, so a failure that has not returned is mended.
    pub fn forget_mended_scenarios(&mut self) {
        if mem::take(&mut self.may_hold_mended_scenarios) {
            self.known_of_scenarios.retain(|fingerprint| self.known.contains(fingerprint));
        }
    }
}

/// The index of the first error that `counts`, or else of the first such warning.
fn gravest(issues: &[Issue], counts: impl Fn(usize) -> bool) -> Option<usize> {
    let first_error = (0..issues.len()).find(|&index| issues[index].is_error() && counts(index));
    first_error.or_else(|| (0..issues.len()).find(|&index| counts(index)))
}
