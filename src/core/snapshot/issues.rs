//! A snapshot's issues, and whether they stand in the way of something.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Snapshot;
use super::error::Blocked;
use super::second_pass::get_or_compute;
use crate::core::check::folder::check_folder;
use crate::core::check::pass::KindIssues;
use crate::core::index::issue::Issue;
#[cfg(feature = "authoring")]
use crate::core::index::issue::of_file;
#[cfg(feature = "authoring")]
use crate::core::index::sources::FileRole;
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
#[cfg(feature = "authoring")]
use crate::core::text::conflict::find_conflicts;

/// The counts are kept because the window asks for them in every frame.
#[derive(Debug, Clone)]
pub(super) struct AllIssues {
    sorted: Vec<Issue>,
    error_count: usize,
    #[cfg(feature = "gui")]
    safe_fix_count: usize,
    /// All the issues of each definition that has gained some since the second pass.
    amended: FxHashMap<DefinitionRef, Vec<Issue>>,
}

impl AllIssues {
    fn new(mut issues: Vec<Issue>, amended: FxHashMap<DefinitionRef, Vec<Issue>>) -> Self {
        issues.sort_by(Issue::in_order);
        Self {
            error_count: issues.iter().filter(|issue| issue.is_error()).count(),
            #[cfg(feature = "gui")]
            safe_fix_count: issues.iter().filter_map(Issue::safe_fix).count(),
            sorted: issues,
            amended,
        }
    }
}

impl Snapshot {
    /// Runs the rules now, so that no later question has to wait for them.
    pub(crate) fn check(&self) {
        self.all_issues();
    }

    fn kind_issues(&self, kind: Kind) -> &KindIssues {
        self.second_passes[kind as usize].issues(kind, &self.index)
    }

    /// Every issue but those of progression, which take a time that follows the size of the game and not of an edit.
    /// They are sorted by file and position.
    pub(crate) fn quick_issues(&self) -> Vec<Issue> {
        let by_kind: Vec<_> = Kind::ALL.par_iter().map(|&kind| self.kind_issues(kind)).collect();
        let mut issues = Vec::new();
        for of_kind in by_kind {
            issues.extend(of_kind.iter().cloned());
        }
        issues.extend_from_slice(&self.settings.issues);
        issues.extend_from_slice(&self.index.id_lock.issues);
        if !self.settings.is_too_new {
            issues.extend(check_folder(&self.sources, &self.settings));
        }
        issues.sort_by(Issue::in_order);
        issues
    }

    fn all_issues(&self) -> &AllIssues {
        get_or_compute(&self.all_issues, || {
            let mut issues = self.quick_issues();
            let mut amended = FxHashMap::default();
            let later_issues = self.issues_of_reach();
            self.amend(&mut amended, later_issues);
            issues.extend_from_slice(later_issues);
            AllIssues::new(issues, amended)
        })
    }

    /// A game has no use for the checks of progression, and does not build them.
    #[cfg(not(feature = "authoring"))]
    fn issues_of_reach(&self) -> &[Issue] {
        &[]
    }

    fn amend(&self, amended: &mut FxHashMap<DefinitionRef, Vec<Issue>>, later_issues: &[Issue]) {
        for issue in later_issues {
            let Some(at) = issue.subject else { continue };
            let issues =
                amended.entry(at).or_insert_with(|| self.kind_issues(at.kind).of_definition(at.index).to_vec());
            let position = issues.partition_point(|earlier| earlier.in_order(issue).is_le());
            issues.insert(position, issue.clone());
        }
    }

    /// The same snapshot, with what its slow checks have found among its issues.
    #[cfg(feature = "gui")]
    pub(crate) fn with_failures(&self, failures: Vec<Issue>) -> Self {
        let mut amended = self.all_issues().amended.clone();
        self.amend(&mut amended, &failures);
        self.with_issues(AllIssues::new([self.issues(), &failures].concat(), amended))
    }

    /// The same snapshot, with what the bake has refused among its issues.
    #[cfg(feature = "gui")]
    pub(crate) fn with_refusals(&self, refusals: &[Issue]) -> Self {
        self.with_issues(AllIssues::new([self.issues(), refusals].concat(), self.all_issues().amended.clone()))
    }

    #[cfg(feature = "gui")]
    fn with_issues(&self, issues: AllIssues) -> Self {
        Self {
            all_issues: issues.into(),
            saved: self.saved.clone(),
            ..Self::unchecked(self.sources.clone(), Some(self))
        }
    }

    /// Every issue, sorted by file and position. Scenarios are validated, but not run, and free matter is not searched
    /// for. The other checks of progression are among them unless the default features are off.
    pub fn issues(&self) -> &[Issue] {
        &self.all_issues().sorted
    }

    /// How many of the issues are errors.
    pub fn error_count(&self) -> usize {
        self.all_issues().error_count
    }

    /// How many of the issues are warnings.
    pub fn warning_count(&self) -> usize {
        self.issues().len() - self.error_count()
    }

    #[cfg(feature = "gui")]
    pub(crate) fn safe_fix_count(&self) -> usize {
        self.all_issues().safe_fix_count
    }

    /// The issues of one definition. A definition that a merge conflict has broken has none of its own, and gets those
    /// of its file.
    pub(crate) fn issues_of(&self, at: DefinitionRef) -> &[Issue] {
        let all = if self.settings.asks_for_progression { Some(self.all_issues()) } else { self.all_issues.get() };
        if let Some(amended) = all.and_then(|all| all.amended.get(&at)) {
            return amended;
        }
        self.quick_issues_of(at)
    }

    /// The same without those of progression and of the slow checks, which stand in the way of no bake.
    pub(super) fn quick_issues_of(&self, at: DefinitionRef) -> &[Issue] {
        let of_kind = self.kind_issues(at.kind);
        let own = of_kind.of_definition(at.index);
        let definition = self.definition(at);
        if own.is_empty() && definition.is_broken() { of_kind.of_file(&definition.file.path) } else { own }
    }

    /// The first issue in a file.
    #[cfg(feature = "authoring")]
    pub(crate) fn issue_in_file(&self, file: &str) -> Option<&Issue> {
        of_file(self.issues(), file).first()
    }

    /// Whether a file holds a merge conflict that nobody has resolved.
    #[cfg(feature = "authoring")]
    pub(crate) fn has_conflict_markers(&self, path: &str) -> bool {
        // A catalog file with no fault of its own has none, which saves the search.
        if let Some(FileRole::Catalog(kind)) = FileRole::of(path)
            && self.definitions(kind).file(path).is_some_and(|file| file.diagnostics.is_empty())
        {
            return false;
        }
        self.sources.document(path).is_some_and(|document| !find_conflicts(document.text()).is_empty())
    }

    /// Whether no catalog was read at all.
    pub(crate) fn is_unread(&self) -> bool {
        self.settings.is_too_new || self.sources.failure.is_some()
    }

    /// Refuses if no catalog was read at all.
    pub(crate) fn require_read(&self) -> Result<(), Blocked> {
        if self.is_unread() { Blocked::unless_clean(self.issues()) } else { Ok(()) }
    }

    /// Whether a faulty declaration leaves some values of a kind unchecked.
    pub(crate) fn has_unchecked_values(&self, kind: Kind) -> bool {
        self.settings.declarations.are_in_doubt(kind, &self.definitions(kind).schema)
    }

    fn has_faulty_declaration(&self, kind: Kind) -> bool {
        self.has_unchecked_values(kind) || self.settings.kinds_with_lost_default.contains(&kind)
    }

    /// Refuses if a declaration that a kind depends on has an error.
    pub(crate) fn require_declarations(&self, kind: Kind) -> Result<(), Blocked> {
        if self.has_faulty_declaration(kind) { Blocked::unless_clean(&self.settings.issues) } else { Ok(()) }
    }

    /// Refuses if any of these catalogs has an error, or a declaration that it depends on has one.
    pub(crate) fn require_clean(&self, kinds: &[Kind]) -> Result<(), Blocked> {
        self.require_read()?;
        let needs_settings = kinds.iter().any(|&kind| self.has_faulty_declaration(kind));
        let is_in_kinds = |issue: &&Issue| match issue.kind {
            Some(kind) => kinds.contains(&kind),
            None => needs_settings && issue.file() == SETTINGS_FILE,
        };
        Blocked::unless_clean(self.issues().iter().filter(is_in_kinds))
    }

    /// Refuses if a file is unread, or a fault between its definitions may have swallowed one.
    #[cfg(feature = "authoring")]
    pub(crate) fn require_none_lost(&self, kind: Kind) -> Result<(), Blocked> {
        self.require_read()?;
        let catalog = self.definitions(kind);
        if catalog.is_incomplete || catalog.files.iter().any(|file| !file.mentions.is_empty()) {
            return self.require_clean(&[kind]);
        }
        Ok(())
    }

    /// Refuses if any file went unread, since its definitions would then seem not to exist.
    #[cfg(feature = "cli")]
    pub(crate) fn require_whole(&self) -> Result<(), Blocked> {
        let incomplete: Vec<_> = Kind::ALL.into_iter().filter(|&kind| self.definitions(kind).is_incomplete).collect();
        self.require_clean(&incomplete)
    }

    /// Whether these catalogs are free of errors. It costs the same however many issues there are.
    pub(crate) fn is_clean(&self, kinds: &[Kind]) -> bool {
        let is_clean = |&kind: &Kind| self.kind_issues(kind).error_count == 0 && !self.has_faulty_declaration(kind);
        !self.is_unread() && kinds.iter().all(is_clean)
    }
}
