//! Rules about released ids, which players' saves depend on.

use std::sync::Arc;

use super::{RuleInfo, error};
use crate::core::catalog::finding::{Action, Report};
use crate::core::catalog::issue::Issue;
use crate::core::catalog::ledger::{Ledger, Released};
use crate::core::catalog::path::FieldPath;
use crate::core::catalog::shelf::{Definition, Shelf};
use crate::core::catalog::sources::LEDGER_FILE;
use crate::core::catalog::value::Value;
use crate::core::text::phrase::quoted;

pub(super) static RULES: &[&RuleInfo] = &[&DELETED, &RENUMBERED, &REUSED, &RELEASED_TWICE, &BAD_LINE];

static DELETED: RuleInfo = error(
    "released-id-deleted",
    "`ids.lock` lists a definition, or a phase of a substance, that is gone. Saves may hold its id, so bring it back \
     and mark it `deprecated: true`.",
);

static RENUMBERED: RuleInfo = error(
    "released-id-renumbered",
    "A released definition has another id than `ids.lock` gives it. Saves would no longer find it.",
);

static REUSED: RuleInfo = error(
    "released-id-reused",
    "A released id now has another key. If it is the same thing under a new key, record that as a rename. If it is \
     something else, it needs an id of its own, or saves would load it in the old one's place.",
);

static RELEASED_TWICE: RuleInfo = error(
    "released-twice",
    "`ids.lock` gives one id to two keys, or one key two ids. That happens when two branches each release and are then \
     merged. Decide which of them players have: renumber the other, and remove its line.",
);

pub(crate) static BAD_LINE: RuleInfo = error(
    "bad-ledger-line",
    "Each line of `ids.lock` is a kind, an id and a key, and then a phase for a substance. `#` starts a comment.",
);

pub(super) fn check(own: Definition<'_>, shelf: &Shelf, ledger: &Ledger, report: &mut Report) {
    let (Some(id), Some(key), kind) = (own.identity.id, own.identity.key.as_deref(), shelf.kind) else { return };
    let same_id = ledger.with_id(kind, id);
    if same_id.clone().any(|line| *line.key == *key) {
        return spare_released_id(shelf, ledger, report);
    }
    // While the released definition is still in place, this one is a duplicate, and has that issue already.
    let is_displaced = |line: &&Released| !shelf.phases(&line.key).any(|other| other.identity.id == Some(line.id));
    if let Some(line) = ledger.with_key(kind, key).filter(is_displaced) {
        let message = format!("{} was released with id {}, and now has id {id}", quoted(key), line.id);
        report.add(&RENUMBERED, FieldPath::of("id"), message).offer(Value::Whole(line.id.into()), false);
    } else if let Some(line) = same_id.clone().next().filter(is_displaced).filter(|_| !own.has_error_at("key")) {
        report
            .add(
                &REUSED,
                FieldPath::of("key"),
                format!("id {id} was released as {}, and now belongs to {}", quoted(&line.key), quoted(key)),
            )
            .fix("Record as a rename", false, Action::RecordRename(line.key.clone()))
            .offer(Value::Text(line.key.clone()), false);
    }
}

/// A released definition keeps its id, so the offer of a new one goes to its rival, if that is not released too.
fn spare_released_id(shelf: &Shelf, ledger: &Ledger, report: &mut Report) {
    for finding in
        report.findings.iter_mut().filter(|finding| finding.fixes.iter().any(|fix| fix.action == Action::TakeNextId))
    {
        finding.fixes.clear();
        let rival = finding.relation.as_ref().map(|relation| shelf.get(relation.to.index));
        if let Some(rival) = rival.filter(|rival| !ledger.holds(shelf.kind, &rival.identity)) {
            finding.fix(format!("Give {} the next free id", quoted(rival.key())), false, Action::Renumber(rival.at));
        }
    }
}

/// The issues that stand in `ids.lock` itself, for one catalog.
pub(crate) fn check_lines(shelf: &Shelf, ledger: &Ledger) -> Vec<Issue> {
    let (kind, path, mut issues) = (shelf.kind, Arc::from(LEDGER_FILE), Vec::new());
    for line in ledger.lines.iter().filter(|line| line.kind == kind) {
        let (id, key, mut report) = (line.id, &line.key, Report::default());
        let firsts = ledger.with_id(kind, id).next().into_iter().chain(ledger.with_key(kind, key));
        let mut heirs = shelf.with_id(id).take(8).chain(shelf.phases(key));
        if let Some(first) = firsts.into_iter().find(|first| (first.id, &first.key) != (id, key)) {
            let message = format!(
                "two releases disagree: {kind} {} is {}, and {kind} {id} is {}",
                first.id,
                quoted(&first.key),
                quoted(key)
            );
            report.add_at(&RELEASED_TWICE, line.line, message);
        } else if !heirs.any(|heir| heir.identity.phase.is_none() || heir.identity.phase == line.phase)
            && !shelf.may_hide_key(key)
        {
            let phase = line.phase.map(|phase| format!(", {phase}")).unwrap_or_default();
            report
                .add_at(
                    &DELETED,
                    line.line,
                    format!("the {kind} {} (id {id}{phase}) was released, and has been deleted", quoted(key)),
                )
                .help("bring it back, and mark it `deprecated: true`");
        }
        let issue = |finding| Issue {
            key: Some(key.clone()),
            ..Issue::in_file(Arc::new(finding), &path, &ledger.document, Some(kind))
        };
        issues.extend(report.findings.into_iter().map(issue));
    }
    issues
}
