//! The second pass over one catalog: it applies the rules that cross entries, and places each diagnostic in its file.
//!
//! After an edit, the rules run only on the chunks that it may have disturbed.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::disturbance::Disturbance;
use super::findings::{Findings, Rules};
use super::released;
use super::repeats::Repeats;
use crate::core::index::catalog_index::{CatalogIndex, RuleInputs};
use crate::core::index::issue::{Issue, Place, of_file};
use crate::core::index::kind_index::KindIndex;
use crate::core::index::roster::ListedChunk;
use crate::core::schema::diagnostic::Diagnostic;
use crate::core::schema::kind::Kind;

/// Fewer chunks than this are not worth waking another thread for.
const CHUNKS_PER_TASK: usize = 8;

/// The issues of one catalog.
#[derive(Debug)]
pub(crate) struct KindIssues {
    /// In the order of their definitions.
    of_definitions: Vec<Issue>,
    /// In the order of their files.
    of_files: Vec<Issue>,
    of_id_lock: Vec<Issue>,
    pub error_count: usize,
    pass: Pass,
}

/// What a pass has read and found, for the next one to start from.
#[derive(Debug)]
struct Pass {
    catalog: Arc<KindIndex>,
    inputs: RuleInputs,
    repeats: Repeats,
    /// One for each chunk of the catalog.
    findings: Vec<Arc<Findings>>,
}

impl KindIssues {
    /// `earlier` only saves work: the result is the same without it.
    pub fn new(kind: Kind, index: &CatalogIndex, earlier: Option<&Self>) -> Self {
        let pass = Pass::run(kind, index, earlier.map(|earlier| &earlier.pass));
        let of_id_lock = match earlier {
            Some(earlier) if pass.has_the_names_of(&earlier.pass) => earlier.of_id_lock.clone(),
            _ if kind == Kind::Recipe && !index.reads_recipes => released::check_unread_recipes(&index.id_lock),
            _ => released::check_lines(&pass.catalog, &index.id_lock),
        };
        let mut of_files = Vec::new();
        for file in &pass.catalog.files {
            for diagnostic in &file.diagnostics {
                of_files.push(Issue::in_file(diagnostic.clone(), &file.path, &file.document, Some(kind)));
            }
        }
        let mut issues = Self { of_definitions: pass.placed(index), of_files, of_id_lock, error_count: 0, pass };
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
        of_file(&self.of_files, path)
    }
}

impl Pass {
    fn run(kind: Kind, index: &CatalogIndex, earlier: Option<&Self>) -> Self {
        let catalog = index.shared_definitions(kind);
        let inputs = index.inputs_of(kind);
        let head_start = earlier.and_then(|earlier| earlier.head_start(index, &inputs));
        let HeadStart { repeats, mut findings } = head_start.unwrap_or_else(|| HeadStart {
            repeats: Repeats::among_all(kind, index),
            findings: vec![None; catalog.chunks.len()],
        });

        let rules = Rules::new(kind, index, &repeats);
        let unchecked: Vec<_> = catalog.chunks.iter().zip(&mut findings).filter(|(_, known)| known.is_none()).collect();
        unchecked.into_par_iter().with_min_len(CHUNKS_PER_TASK).for_each(|(listed, slot)| {
            *slot = Some(Arc::new(rules.apply_to(listed)));
        });
        Self { catalog, inputs, repeats, findings: findings.into_iter().flatten().collect() }
    }

    /// What still holds of this pass for a later one. `None` if nothing can be relied on.
    fn head_start(&self, index: &CatalogIndex, inputs: &RuleInputs) -> Option<HeadStart> {
        let kind = self.catalog.kind;
        let disturbance = Disturbance::between(kind, &self.inputs, inputs)?;
        let repeats = self.repeats.after_edit(kind, index, &disturbance.families);
        // With other twins, any two reactions may have become copies.
        if repeats.first_twins != self.repeats.first_twins {
            return None;
        }
        let addresses = self.catalog.chunks.iter().map(|listed| Arc::as_ptr(&listed.chunk));
        let by_chunk: FxHashMap<_, _> = addresses.zip(&self.findings).collect();
        let catalog = index.definitions(kind);
        let still_true = |listed: &ListedChunk| {
            let findings = *by_chunk.get(&Arc::as_ptr(&listed.chunk))?;
            let is_disturbed = (disturbance.has_moved_names && findings.depend_on_all_names())
                || catalog.is_marked(listed, &disturbance.marks);
            if is_disturbed { None } else { Some(findings.clone()) }
        };
        Some(HeadStart { repeats, findings: catalog.chunks.iter().map(still_true).collect() })
    }

    /// Whether `ids.lock`, and the keys and ids of the catalog, are as they were.
    fn has_the_names_of(&self, earlier: &Self) -> bool {
        self.inputs.differ_only_in_entries_from(&earlier.inputs) && self.catalog.has_the_names_of(&earlier.catalog)
    }

    /// The issues of all definitions, both their own and those that were found here.
    fn placed(&self, index: &CatalogIndex) -> Vec<Issue> {
        let all = self.catalog.chunks.iter().zip(&self.findings);
        let faulty: Vec<_> =
            all.filter(|(listed, findings)| listed.chunk.issue_count + findings.list.len() > 0).collect();
        let in_tasks = faulty.into_par_iter().with_min_len(CHUNKS_PER_TASK);
        let by_chunk: Vec<_> = in_tasks.map(|(listed, findings)| self.placed_in(listed, findings, index)).collect();
        let mut issues = Vec::with_capacity(by_chunk.iter().map(Vec::len).sum());
        for of_chunk in by_chunk {
            issues.extend(of_chunk);
        }
        issues
    }

    fn placed_in(&self, listed: &ListedChunk, findings: &Findings, index: &CatalogIndex) -> Vec<Issue> {
        let mut issues = Vec::with_capacity(listed.chunk.issue_count + findings.list.len());
        let mut found = findings.list.iter().peekable();
        for (entry, definition_index) in listed.indices().enumerate() {
            let definition = self.catalog.get(definition_index);
            let first = issues.len();
            for diagnostic in &definition.diagnostics {
                issues.push(Issue::in_definition(diagnostic.clone(), definition));
            }
            while let Some(finding) = found.next_if(|finding| finding.entry == entry) {
                let related = related_place(&finding.diagnostic, index);
                issues.push(Issue { related, ..Issue::in_definition(finding.diagnostic.clone(), definition) });
            }
            issues[first..].sort_by(Issue::in_order);
        }
        issues
    }
}

struct HeadStart {
    repeats: Repeats,
    /// One for each chunk of the catalog, which is `None` if the rules must run on it.
    findings: Vec<Option<Arc<Findings>>>,
}

fn related_place(diagnostic: &Diagnostic, index: &CatalogIndex) -> Option<Box<Place>> {
    let relation = diagnostic.relation.as_ref()?;
    let other = index.definitions(relation.to.kind).get(relation.to.index);
    Some(Box::new(Place::within(other, other.locate(&relation.path))))
}
