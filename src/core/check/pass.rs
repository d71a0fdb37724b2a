//! The second pass over one catalog: it applies the rules that cross entries, and places each diagnostic in its file.

use std::cell::LazyCell;
use std::sync::Arc;

use rayon::prelude::*;

use super::copied_reactions::Originals;
use super::duplicates::Rivals;
use super::own_grades;
use super::placement::FirstPlacers;
use super::topics::all_rules;
use super::twins::EarlierTwins;
use super::{allow, balance, copied_reactions, duplicates, images, phases, placement, references, released, twins};
use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::definition::Definition;
use crate::core::index::issue::{Issue, Place};
use crate::core::kinds::{Body, has_phases};
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics};
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, paths_of_links};

/// Definitions for one thread to take at a time.
const BATCH: usize = 512;

/// The issues of one catalog.
#[derive(Debug, Clone, Default)]
pub(crate) struct KindIssues {
    /// In the order of their definitions.
    pub of_definitions: Vec<Issue>,
    /// In the order of their files.
    of_files: Vec<Issue>,
    of_id_lock: Vec<Issue>,
    pub error_count: usize,
}

impl KindIssues {
    pub fn new(kind: Kind, index: &CatalogIndex) -> Self {
        let catalog = index.definitions(kind);
        let mut issues = Self {
            of_definitions: Pass::new(kind, index).run(),
            of_files: Vec::new(),
            of_id_lock: if kind == Kind::Recipe && !index.reads_recipes {
                released::check_unread_recipes(&index.id_lock)
            } else {
                released::check_lines(catalog, &index.id_lock)
            },
            error_count: 0,
        };
        for file in &catalog.files {
            for diagnostic in &file.diagnostics {
                issues.of_files.push(Issue::in_file(diagnostic.clone(), &file.path, &file.document, Some(kind)));
            }
        }
        issues.error_count = issues.iter().filter(|issue| issue.is_error()).count();
        issues
    }

    pub fn iter(&self) -> impl Iterator<Item = &Issue> {
        self.of_definitions.iter().chain(&self.of_files).chain(&self.of_id_lock)
    }

    pub fn of_definition(&self, index: u32) -> &[Issue] {
        let index_of = |issue: &Issue| issue.subject.map(|subject| subject.index);
        let first = self.of_definitions.partition_point(|issue| index_of(issue) < Some(index));
        let end = self.of_definitions.partition_point(|issue| index_of(issue) <= Some(index));
        &self.of_definitions[first..end]
    }

    /// The issues of a file that belong to none of its definitions.
    pub fn of_file(&self, path: &str) -> &[Issue] {
        let first = self.of_files.partition_point(|issue| issue.file() < path);
        let end = self.of_files.partition_point(|issue| issue.file() <= path);
        &self.of_files[first..end]
    }
}

struct Pass<'a> {
    kind: Kind,
    index: &'a CatalogIndex,
    has_phases: bool,
    first_placers: FirstPlacers<'a>,
    earlier_twins: EarlierTwins,
    originals: Originals,
}

impl<'a> Pass<'a> {
    fn new(kind: Kind, index: &'a CatalogIndex) -> Self {
        let first_placers = match kind {
            Kind::Item => placement::first_placers(index.definitions(kind)),
            _ => FirstPlacers::default(),
        };
        let earlier_twins = match kind {
            Kind::Substance => twins::earlier_twins(index.definitions(kind)),
            _ => EarlierTwins::default(),
        };
        let originals = match kind {
            Kind::Reaction => copied_reactions::originals(index.definitions(kind), index.definitions(Kind::Substance)),
            _ => Originals::default(),
        };
        Self { kind, index, has_phases: has_phases(kind), first_placers, earlier_twins, originals }
    }

    fn run(&self) -> Vec<Issue> {
        let batch_count = self.index.definitions(self.kind).len().div_ceil(BATCH);
        let batches: Vec<_> = (0..batch_count).into_par_iter().map(|batch| self.run_batch(batch)).collect();
        let mut issues = Vec::with_capacity(batches.iter().map(Vec::len).sum());
        for batch in batches {
            issues.extend(batch);
        }
        issues
    }

    fn run_batch(&self, batch: usize) -> Vec<Issue> {
        let catalog = self.index.definitions(self.kind);
        let start = batch * BATCH;
        let end = catalog.len().min(start + BATCH);
        let mut issues = Vec::new();
        for index in start..end {
            let first = issues.len();
            self.add_issues_of(catalog.get(index as u32), &mut issues);
            issues[first..].sort_by(Issue::in_order);
        }
        issues
    }

    fn add_issues_of(&self, definition: Definition<'_>, issues: &mut Vec<Issue>) {
        for diagnostic in &definition.diagnostics {
            issues.push(Issue::in_definition(diagnostic.clone(), definition));
        }
        if definition.is_broken() {
            return;
        }
        let mut diagnostics = self.check(definition);
        diagnostics.list.retain(|diagnostic| !definition.silences(diagnostic.rule));
        if !diagnostics.list.is_empty() {
            definition.with_tree(|root| diagnostics.locate_in(root));
        }
        for diagnostic in diagnostics.list {
            let related = self.related_place(&diagnostic);
            issues.push(Issue { related, ..Issue::in_definition(Arc::new(diagnostic), definition) });
        }
    }

    fn check(&self, definition: Definition<'_>) -> Diagnostics {
        let catalog = self.index.definitions(self.kind);
        let mut diagnostics = Diagnostics::default();
        let rivals = Rivals::of(definition, catalog);
        if self.has_phases {
            phases::check(definition, &rivals, &mut diagnostics);
        } else {
            duplicates::check(definition, &rivals, &mut diagnostics);
        }
        released::check(definition, catalog, &self.index.id_lock, &mut diagnostics);
        self.check_links(definition, &mut diagnostics);
        match &definition.body {
            Body::Block(block) => own_grades::check(block, self.index.grade_field, &mut diagnostics),
            Body::Item(item) => placement::check(definition, item, self.index, &self.first_placers, &mut diagnostics),
            Body::Substance(_) => twins::check(definition, catalog, &self.earlier_twins, &mut diagnostics),
            Body::Reaction(reaction) => {
                balance::check(reaction, self.index.definitions(Kind::Substance), &mut diagnostics);
                copied_reactions::check(definition, catalog, &self.originals, &mut diagnostics);
            }
            _ => {}
        }
        diagnostics
    }

    fn check_links(&self, definition: Definition<'_>, diagnostics: &mut Diagnostics) {
        // Paths need the text to be parsed again, so a rule asks for one only when it has something to report.
        let paths = LazyCell::new(|| paths_of_links(&definition.value()));
        for (position, link) in definition.links.iter().enumerate() {
            let path = || paths.get(position).cloned().unwrap_or_default();
            match link {
                Link::Definition(reference) => {
                    let catalog = self.index.definitions(reference.kind);
                    references::check(definition, reference, catalog, path, diagnostics);
                }
                Link::Image(written) => images::check(written, &self.index.images, path, diagnostics),
                Link::Rule(name) => allow::check(name, all_rules(), path, diagnostics),
            }
        }
    }

    fn related_place(&self, diagnostic: &Diagnostic) -> Option<Box<Place>> {
        let relation = diagnostic.relation.as_ref()?;
        let other = self.index.definitions(relation.to.kind).get(relation.to.index);
        Some(Box::new(Place::within(other, other.locate(&relation.path))))
    }
}
