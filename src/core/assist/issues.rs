//! The issues that an editor shows beside those of its own text.

use std::sync::Arc;

use crate::core::index::file_rules::check_encoding;
use crate::core::index::issue::Issue;
use crate::core::index::sources::Sources;
use crate::core::schema::diagnostic::Diagnostic;
use crate::core::snapshot::Snapshot;
use crate::core::text::lines::ColumnUnit;
use crate::core::text::span::Span;

/// Until the slow checks have run again, an issue of theirs stays with its definition if that is unchanged. Otherwise
/// it would flicker at each keystroke.
pub(crate) fn carried_over(issues: &[Issue], old: &Snapshot, new: &Snapshot) -> Vec<Issue> {
    let carry = |issue: &Issue| {
        let before = old.definition(issue.subject?);
        let mut namesakes = new.definitions(before.at.kind).first_with_key(before.key());
        let now = namesakes.find(|now| std::ptr::eq(now.entry, before.entry))?;
        Some(Issue::in_definition(issue.diagnostic.clone(), now))
    };
    issues.iter().filter_map(carry).collect()
}

/// A file that is stored in a bad encoding fails a check, although its buffer reads well.
pub(crate) fn encoding_issue(path: &Arc<str>, disk: &Sources, with_buffers: &Sources) -> Option<Issue> {
    let diagnostic = check_encoding(disk.texts.get(path)?)?;
    let buffer = with_buffers.document(path)?;
    let stored_at = diagnostic.span.unwrap_or_default().start();
    let place = disk.document(path).map(|stored| stored.locate(stored_at, ColumnUnit::Characters));
    let offset = place.map_or(0, |place| buffer.offset(place, ColumnUnit::Characters));
    let in_buffer = Diagnostic { span: Some(Span::empty(offset)), fixes: Vec::new(), ..diagnostic };
    Some(Issue::in_file(Arc::new(in_buffer), path, buffer, None))
}
