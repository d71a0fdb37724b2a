//! The edits that involve `ids.lock`: renaming and releasing.

use super::EditError;
use super::change::Change;
use super::intent::{check_new_key, edit, set_in, with_phases};
use crate::core::catalog::bake::Blocked;
use crate::core::catalog::kind::Kind;
use crate::core::catalog::ledger::Released;
use crate::core::catalog::path::FieldPath;
use crate::core::catalog::shelf::Definition;
use crate::core::catalog::snapshot::Snapshot;
use crate::core::catalog::sources::LEDGER_FILE;
use crate::core::catalog::value::Value;
use crate::core::text::phrase::quoted;
use crate::core::text::span::{Span, Splice};

pub(super) fn rename(
    snapshot: &Snapshot,
    own: Definition<'_>,
    new: &str,
    change: &mut Change,
) -> Result<(), EditError> {
    let (kind, ledger) = (own.at.kind, &snapshot.library.ledger);
    if own.key() == new {
        return Ok(());
    }
    // Going back to the key that it was released under takes nothing from anyone.
    let is_own_again = ledger.with_key(kind, new).is_some_and(|line| Some(line.id) == own.identity.id)
        && snapshot.find(kind, new).is_err();
    if !is_own_again {
        check_new_key(snapshot, kind, new)?;
    }
    let records = with_phases(snapshot, own);
    set_in(records.iter().copied(), FieldPath::of("key"), &Value::text(new), change)?;
    let keeps_old_key = snapshot.shelf(kind).with_key(own.key()).count() > records.len();
    follow_rename(snapshot, own, own.key(), new, !keeps_old_key, change)
}

/// Rewrites `ids.lock` for a definition whose key goes from `old` to `new`, and its uses if `moves_uses`.
pub(super) fn follow_rename(
    snapshot: &Snapshot,
    own: Definition<'_>,
    old: &str,
    new: &str,
    moves_uses: bool,
    change: &mut Change,
) -> Result<(), EditError> {
    let (kind, ledger) = (own.at.kind, &snapshot.library.ledger);
    if ledger.is_unreadable() {
        return Err(EditError::Unreadable(quoted(LEDGER_FILE)));
    }
    let lines = own.identity.id.into_iter().flat_map(|id| ledger.with_id(kind, id)).filter(|line| *line.key == *old);
    change.splice(&LEDGER_FILE.into(), lines.map(|line| Splice::new(line.key_span, new)));
    for shelf in Kind::ALL
        .into_iter()
        .filter(|user| moves_uses && user.refers_to().contains(&kind))
        .map(|user| snapshot.shelf(user))
    {
        // A use that cannot be seen would be left behind.
        if let Some(file) = shelf
            .files
            .iter()
            .find(|file| file.is_incomplete || (!file.findings.is_empty() && file.document.text().contains(old)))
        {
            return Err(if file.is_incomplete {
                EditError::Unreadable(quoted(&file.path))
            } else {
                EditError::Broken(quoted(&file.path))
            });
        }
        for user in shelf.iter() {
            let mut paths = Vec::new();
            user.body.references(|used| paths.extend((used.kind == kind && used.key == old).then_some(used.path)));
            if user.is_broken() && user.text().contains(old) {
                return Err(EditError::Broken(quoted(user.key())));
            }
            if !paths.is_empty() {
                edit(user, change, |editor| paths.iter().try_for_each(|&path| editor.set(path, &Value::text(new))))?;
            }
        }
    }
    Ok(())
}

impl Snapshot {
    /// The records that `ids.lock` does not have yet, in its order.
    pub(crate) fn unreleased(&self) -> Vec<Released> {
        let all = Kind::CATALOGS.into_iter().flat_map(|kind| self.shelf(kind).iter());
        let released = |new: Definition<'_>| {
            let (id, key, phase) = (new.identity.id?, new.identity.key.clone()?, new.identity.phase);
            Some(Released { kind: new.at.kind, id, key, phase, line: Span::default(), key_span: Span::default() })
        };
        let mut lines: Vec<_> =
            all.filter(|one| !self.library.ledger.holds(one.at.kind, &one.identity)).filter_map(released).collect();
        lines.sort_by_key(Released::rank);
        lines
    }
}

/// Each new line goes where it sorts, and the lines that are there stay as they are.
pub(super) fn release(snapshot: &Snapshot, change: &mut Change) -> Result<(), EditError> {
    let ledger = &snapshot.library.ledger;
    snapshot.errors_in(&Kind::CATALOGS)?;
    Blocked::unless_clean(ledger.issues.iter().chain(&snapshot.settings.issues))?;
    let (text, line_end) = (ledger.document.text(), ledger.document.line_end());
    let mut lacks_line_end = !text.is_empty() && !text.ends_with('\n');
    let splices = snapshot.unreleased().into_iter().map(|new| {
        let next = ledger.lines.get(ledger.lines.partition_point(|line| line.rank() < new.rank()));
        let opening = if next.is_none() && std::mem::take(&mut lacks_line_end) { line_end } else { "" };
        Splice::insert(
            next.map_or(text.len(), |next| next.line.start()),
            format!("{opening}{}{line_end}", new.to_line()),
        )
    });
    change.splice(&LEDGER_FILE.into(), splices);
    Ok(())
}
