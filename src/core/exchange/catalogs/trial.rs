//! Tries an import, to find the definitions that are sound in their own game and not in this one.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::additions::Addition;
use super::choice::Named;
use super::images::ImageCopy;
use super::report::{NotTaken, SkippedDefinition};
use crate::core::cancellation::IsCancelled;
use crate::core::check::copied_reactions::DUPLICATE_REACTION;
use crate::core::chemistry::substance::Phase;
use crate::core::edit::EditError;
use crate::core::edit::change::{Change, new_issues};
use crate::core::index::images::{ImageHeader, Images};
use crate::core::index::issue::Issue;
use crate::core::lab::progression::free_matter;
use crate::core::lab::scenario::run_scenarios;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

pub(super) enum Outcome {
    /// With the warnings that it adds, and the failures that it brings to the scenarios here.
    Fits(Vec<Issue>),
    /// These must be left out. There is at least one.
    Misfits(Vec<SkippedDefinition>),
}

pub(super) struct Trial<'a> {
    before: &'a Snapshot,
    after: Snapshot,
    /// What each added record is part of in the other game, by its kind, key and phase here.
    added: FxHashMap<(Kind, &'a str, Option<Phase>), &'a Named>,
}

impl<'a> Trial<'a> {
    pub fn new(
        before: &'a Snapshot,
        change: &Change,
        additions: &'a [Addition<'_>],
        copies: &BTreeSet<ImageCopy>,
    ) -> Result<Self, EditError> {
        let mut sources = change.apply(&before.sources)?;
        let mut headers = sources.images.headers.clone();
        headers.extend(copies.iter().map(|copy| (copy.to.as_str().into(), ImageHeader { fault: None, version: 0 })));
        sources.images = Arc::new(Images::new(headers));
        let mut added = FxHashMap::default();
        for Addition { named, taken, .. } in additions {
            added.insert((taken.kind, &*taken.key, taken.phase), named);
        }
        Ok(Self { before, after: Snapshot::new(sources, Some(before)), added })
    }

    pub fn outcome(&self, is_cancelled: IsCancelled<'_>) -> Result<Outcome, EditError> {
        let new_issues = new_issues(self.before, &self.after);
        let misfits: Vec<_> = new_issues.iter().filter_map(|issue| self.misfit_by(issue)).collect();
        if !misfits.is_empty() {
            return Ok(Outcome::Misfits(misfits));
        }
        Blocked::unless_clean(new_issues.iter().copied()).map_err(EditError::AddsErrors)?;

        let mut failures = run_scenarios(&self.after, is_cancelled);
        let misfits: Vec<_> = failures.iter().filter_map(|failure| self.misfit_by(failure)).collect();
        if !misfits.is_empty() {
            return Ok(Outcome::Misfits(misfits));
        }
        if !failures.is_empty() {
            let earlier_failures = run_scenarios(self.before, is_cancelled);
            let failed_before: FxHashSet<_> = earlier_failures.iter().map(Issue::definition).collect();
            failures.retain(|failure| !failed_before.contains(&failure.definition()));
        }
        failures.extend(new_issues.into_iter().cloned());
        failures.extend(free_matter::newly_found(self.before, &self.after, is_cancelled));
        Ok(Outcome::Fits(failures))
    }

    /// Of two definitions that clash, ours gets the issue if its file comes later. So both are looked at.
    fn misfit_by(&self, issue: &Issue) -> Option<SkippedDefinition> {
        let subject = issue.subject?;
        let related = issue.diagnostic.relation.as_ref().map(|relation| relation.to);
        if issue.is_error() {
            let named = self.origin_of(subject).or_else(|| self.origin_of(related?))?;
            return Some(SkippedDefinition {
                named: named.clone(),
                reason: NotTaken::AddsError(issue.message().to_owned()),
            });
        }
        if *issue.rule_info() != DUPLICATE_REACTION {
            return None;
        }
        let (named, ours) = match (self.origin_of(subject), self.origin_of(related?)) {
            (Some(named), None) => (named, related?),
            (None, Some(named)) => (named, subject),
            (Some(_), Some(_)) | (None, None) => return None,
        };
        let reason = NotTaken::CopiedReaction { ours: self.after.definition(ours).key().to_owned() };
        Some(SkippedDefinition { named: named.clone(), reason })
    }

    /// `None` for a definition that was here before.
    fn origin_of(&self, at: DefinitionRef) -> Option<&Named> {
        let definition = self.after.definition(at);
        self.added.get(&(at.kind, definition.entry.key(), definition.identity.phase)).copied()
    }
}
