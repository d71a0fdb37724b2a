//! A diagnostic at its place in a file.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use super::definition::Definition;
#[cfg(feature = "authoring")]
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::diagnostic::{Diagnostic, Fix};
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
#[cfg(feature = "authoring")]
use crate::core::schema::path::FieldPath;
#[cfg(feature = "authoring")]
use crate::core::schema::rule::RuleInfo;
use crate::core::schema::rule::Severity;
use crate::core::text::document::{Document, Position};
use crate::core::text::phrase::printable;
use crate::core::text::span::Span;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Place {
    pub file: Arc<str>,
    pub span: Span,
    pub position: Position,
    /// Just after the span.
    pub end: Position,
}

impl Place {
    pub fn new(file: &Arc<str>, document: &Document, span: Span) -> Self {
        Self { file: file.clone(), span, position: document.position(span.start()), end: document.position(span.end()) }
    }

    pub fn within(definition: Definition<'_>, span: Span) -> Self {
        Self::new(&definition.file.path, &definition.file.document, span.shifted(definition.span.start))
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", printable(&self.file), self.position.line, self.position.column)
    }
}

/// One fault in the catalogs.
#[derive(Debug, Clone, PartialEq)]
pub struct Issue {
    pub(crate) diagnostic: Arc<Diagnostic>,
    pub(crate) place: Place,
    /// The catalog that an error keeps from baking.
    pub(crate) kind: Option<Kind>,
    pub(crate) subject: Option<DefinitionRef>,
    pub(crate) key: Option<Arc<str>>,
    pub(crate) related: Option<Box<Place>>,
}

impl Issue {
    pub(crate) fn in_file(
        diagnostic: Arc<Diagnostic>,
        file: &Arc<str>,
        document: &Document,
        kind: Option<Kind>,
    ) -> Self {
        let place = Place::new(file, document, diagnostic.span.unwrap_or_default());
        Self { diagnostic, place, kind, subject: None, key: None, related: None }
    }

    pub(crate) fn in_definition(diagnostic: Arc<Diagnostic>, definition: Definition<'_>) -> Self {
        let place = Place::within(definition, diagnostic.span.unwrap_or_default());
        Self {
            diagnostic,
            place,
            kind: Some(definition.at.kind),
            subject: Some(definition.at),
            key: definition.identity.key.clone(),
            related: None,
        }
    }

    /// Whether it blocks the bake.
    pub fn severity(&self) -> Severity {
        self.diagnostic.rule.severity
    }

    /// The rule's permanent name, such as `molar-mass-mismatch`.
    pub fn rule(&self) -> &'static str {
        self.diagnostic.rule.name
    }

    /// The file, relative to the catalog folder and with `/` between its parts.
    pub fn file(&self) -> &str {
        &self.place.file
    }

    /// The line, from 1.
    pub fn line(&self) -> u32 {
        self.place.position.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> u32 {
        self.place.position.column
    }

    /// The line on which the text at fault ends.
    pub fn end_line(&self) -> u32 {
        self.place.end.line
    }

    /// The column just after the text at fault.
    pub fn end_column(&self) -> u32 {
        self.place.end.column
    }

    /// The bytes at fault, in the file's text as UTF-8 without a byte order mark. It may be empty.
    pub fn span(&self) -> Range<usize> {
        self.place.span.range()
    }

    /// The key of the definition at fault, where there is one.
    pub fn definition(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.diagnostic.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.diagnostic.help.as_deref()
    }

    /// The ways to mend it that the Workshop can offer.
    pub fn fixes(&self) -> &[Fix] {
        &self.diagnostic.fixes
    }

    pub(crate) fn is_error(&self) -> bool {
        self.diagnostic.is_error()
    }

    /// By file, and then by position.
    pub(crate) fn in_order(&self, other: &Self) -> Ordering {
        // The issues of one file share its path, which saves comparing the text.
        let is_same_file = Arc::ptr_eq(&self.place.file, &other.place.file);
        let by_file = if is_same_file { Ordering::Equal } else { self.place.file.cmp(&other.place.file) };
        by_file.then(self.place.span.start.cmp(&other.place.span.start))
    }
}

#[cfg(feature = "authoring")]
impl Issue {
    /// Places what a rule that runs after the second pass says of a definition, unless the definition allows it.
    pub(crate) fn all_in(mut diagnostics: Diagnostics, definition: Definition<'_>) -> Vec<Self> {
        diagnostics.list.retain(|diagnostic| !definition.silences(diagnostic.rule));
        if !diagnostics.list.is_empty() {
            definition.with_tree(|root| diagnostics.locate_in(root));
        }
        diagnostics.into_shared().map(|diagnostic| Self::in_definition(diagnostic, definition)).collect()
    }

    pub(crate) fn rule_info(&self) -> &'static RuleInfo {
        self.diagnostic.rule
    }

    pub(crate) fn path(&self) -> &FieldPath {
        &self.diagnostic.path
    }

    pub(crate) fn safe_fix(&self) -> Option<&Fix> {
        self.fixes().iter().find(|fix| fix.is_safe)
    }

    /// The other place that takes part in the fault, and what it is.
    pub(crate) fn related(&self) -> Option<(&Place, &'static str)> {
        let relation = self.diagnostic.relation.as_ref()?;
        Some((self.related.as_deref()?, relation.note))
    }
}

/// Those of one file, among issues that are sorted by file.
pub(crate) fn of_file<'a>(sorted: &'a [Issue], path: &str) -> &'a [Issue] {
    let first = sorted.partition_point(|issue| issue.file() < path);
    let end = sorted.partition_point(|issue| issue.file() <= path);
    &sorted[first..end]
}

/// The `most` issues to show, in their order. When not all can be, warnings must not crowd out the errors.
#[cfg(feature = "cli")]
pub(crate) fn errors_first(issues: &[Issue], most: usize) -> Vec<&Issue> {
    let error_count = issues.iter().filter(|issue| issue.is_error()).count();
    let mut room_for_warnings = most.saturating_sub(error_count);
    let mut shown = Vec::new();
    for issue in issues {
        if shown.len() == most {
            break;
        }
        if issue.is_error() {
            shown.push(issue);
        } else if room_for_warnings > 0 {
            shown.push(issue);
            room_for_warnings -= 1;
        }
    }
    shown
}

impl std::fmt::Display for Issue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}[{}]: {}", self.place, self.severity(), self.rule(), self.message())
    }
}
