//! The second pass: the rules that cross entries, and each finding's place in its file.

use std::sync::Arc;

use rayon::prelude::*;

use super::finding::Report;
use super::issue::{Issue, Place};
use super::kind::Kind;
use super::ledger::Ledger;
use super::rules;
use super::shelf::{Definition, Shelf};
use super::sources::Images;

/// Definitions for one thread to take at a time.
const BATCH: usize = 512;

/// All that a rule may look up.
#[derive(Debug, Clone)]
pub(crate) struct Library {
    pub shelves: Vec<Arc<Shelf>>,
    pub images: Arc<Images>,
    pub ledger: Arc<Ledger>,
}

impl Library {
    pub fn shelf(&self, kind: Kind) -> &Shelf {
        &self.shelves[kind as usize]
    }

    /// Whether all that the rules of `kind` read is as it was in `earlier`.
    pub fn is_unchanged_for(&self, kind: Kind, earlier: &Self) -> bool {
        let same_shelf = |&kind: &Kind| Arc::ptr_eq(&self.shelves[kind as usize], &earlier.shelves[kind as usize]);
        same_shelf(&kind)
            && kind.refers_to().iter().all(same_shelf)
            && Arc::ptr_eq(&self.images, &earlier.images)
            && Arc::ptr_eq(&self.ledger, &earlier.ledger)
    }
}

/// The issues of one catalog.
#[derive(Debug, Clone, Default)]
pub(crate) struct Linked {
    /// In the order of their definitions.
    pub of_definitions: Vec<Issue>,
    pub of_files: Vec<Issue>,
    of_ledger: Vec<Issue>,
    pub errors: usize,
}

impl Linked {
    pub fn new(kind: Kind, library: &Library) -> Self {
        let shelf = library.shelf(kind);
        let context = rules::Context::new(kind, library);
        let batches: Vec<Vec<Issue>> = (0..shelf.len().div_ceil(BATCH))
            .into_par_iter()
            .map(|batch| {
                let mut issues = Vec::new();
                for index in batch * BATCH..shelf.len().min((batch + 1) * BATCH) {
                    link(shelf.get(index as u32), &context, &mut issues);
                }
                issues
            })
            .collect();
        let mut of_definitions = Vec::with_capacity(batches.iter().map(Vec::len).sum());
        batches.into_iter().for_each(|batch| of_definitions.extend(batch));
        let of_files = shelf.files.iter().flat_map(|file| {
            file.findings.iter().map(|finding| Issue::in_file(finding.clone(), &file.path, &file.document, Some(kind)))
        });
        let linked = Self {
            of_definitions,
            of_files: of_files.collect(),
            of_ledger: rules::released::check_lines(shelf, &library.ledger),
            errors: 0,
        };
        Self { errors: linked.iter().filter(|issue| issue.is_error()).count(), ..linked }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Issue> {
        self.of_definitions.iter().chain(&self.of_files).chain(&self.of_ledger)
    }

    pub fn of_definition(&self, index: u32) -> &[Issue] {
        let end_of = |bound: u32| {
            self.of_definitions.partition_point(|issue| issue.subject.is_some_and(|subject| subject.index < bound))
        };
        &self.of_definitions[end_of(index)..end_of(index + 1)]
    }
}

fn link(definition: Definition<'_>, context: &rules::Context<'_>, issues: &mut Vec<Issue>) {
    let first = issues.len();
    issues.extend(definition.findings.iter().map(|finding| Issue::in_definition(finding.clone(), definition)));
    let mut report = Report::default();
    if !definition.is_broken() {
        rules::check_among_others(definition, context, &mut report);
    }
    report.findings.retain(|finding| !definition.silences(finding.rule));
    if !report.findings.is_empty() {
        definition.with_tree(|root| report.locate_in(root));
    }
    for finding in report.findings {
        let related = finding.relation.as_ref().map(|relation| {
            let other = context.library.shelf(relation.to.kind).get(relation.to.index);
            Box::new(Place::within(other, other.locate(relation.path)))
        });
        issues.push(Issue { related, ..Issue::in_definition(Arc::new(finding), definition) });
    }
    issues[first..].sort_by(Issue::in_order);
}
