//! Rules about released ids, which players' saves depend on.

use std::sync::Arc;

use crate::core::index::definition::Definition;
use crate::core::index::id_lock::{IdLock, Released};
use crate::core::index::issue::Issue;
use crate::core::index::kind_index::KindIndex;
use crate::core::index::sources::ID_LOCK_FILE;
use crate::core::schema::common::{ID, KEY};
use crate::core::schema::diagnostic::{Diagnostics, Fix, FixAction};
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::schema::value::Value;
use crate::core::text::phrase::quoted;

/// How many holders of an id are tried as a released record. It keeps a catalog that is full of one id linear.
const MOST_HEIRS: usize = 8;

pub(super) static RULES: &[&RuleInfo] = &[&DELETED, &RENUMBERED, &REUSED, &RELEASED_TWICE];

static RENUMBERED: RuleInfo = error(
    "released-id-renumbered",
    "The definition's id has changed since it was released, so players' saves would no longer find it. Give it back \
     the id that `ids.lock` lists for it.",
);

static REUSED: RuleInfo = error(
    "released-id-reused",
    "This id was released under another key. If it is still the same thing, record the new key as a rename. If it is \
     something else, give it an id of its own, or players' saves would load it in the old one's place.",
);

/// It must follow the rules about duplicates, whose fixes it amends.
pub(super) fn check(own: Definition<'_>, catalog: &KindIndex, id_lock: &IdLock, diagnostics: &mut Diagnostics) {
    let Some(id) = own.identity.id else { return };
    let Some(key) = &own.identity.key else { return };
    if id_lock.with_id(catalog.kind, id).any(|line| line.key == *key) {
        spare_released_id(catalog, id_lock, diagnostics);
        return;
    }
    // While the released definition is still in place, this one is a duplicate, and has that issue already.
    let is_displaced =
        |line: &Released| !catalog.first_with_key(&line.key).any(|other| other.identity.id == Some(line.id));
    if let Some(line) = id_lock.with_key(catalog.kind, key)
        && is_displaced(line)
    {
        let message = format!("{} was released with id {}, and now has id {id}", quoted(key), line.id);
        diagnostics.add(&RENUMBERED, FieldPath::of(ID), message).offer(Value::Whole(line.id.into()));
    } else if let Some(line) = id_lock.with_id(catalog.kind, id).next()
        && is_displaced(line)
        && !own.has_error_at(KEY)
    {
        let message = format!("id {id} was released as {}, and now belongs to {}", quoted(&line.key), quoted(key));
        diagnostics
            .add(&REUSED, FieldPath::of(KEY), message)
            .fix(Fix::guess("Record as a rename", FixAction::RecordRename(line.key.clone())))
            .offer(Value::Text(line.key.clone()));
    }
}

/// A released definition keeps its id, so the offer of a new one goes to its rival, if that is not released too.
fn spare_released_id(catalog: &KindIndex, id_lock: &IdLock, diagnostics: &mut Diagnostics) {
    for diagnostic in &mut diagnostics.list {
        if !diagnostic.fixes.iter().any(|fix| fix.action == FixAction::TakeNextId) {
            continue;
        }
        diagnostic.fixes.clear();
        let Some(relation) = &diagnostic.relation else { continue };
        let rival = catalog.get(relation.to.index);
        if !id_lock.holds(catalog.kind, &rival.identity) {
            let title = format!("Give {} the next free id", quoted(rival.key()));
            diagnostic.fix(Fix::guess(&title, FixAction::Renumber(rival.at)));
        }
    }
}

pub(crate) static DELETED: RuleInfo = error(
    "released-id-deleted",
    "A definition, or a phase of a substance, is gone although its id has been released in `ids.lock`. Players' saves \
     may still hold it. Bring it back, and deprecate it if you no longer want it in the game.",
);

static RELEASED_TWICE: RuleInfo = error(
    "released-twice",
    "The list of released ids, `ids.lock`, gives one id to two keys, or two ids to one key. That happens when two \
     people each release ids and then merge their work. Decide which of the two players really have. Then renumber \
     the other, and remove its line from that file.",
);

/// The issues that stand in `ids.lock` itself, for one catalog.
pub(super) fn check_lines(catalog: &KindIndex, id_lock: &IdLock) -> Vec<Issue> {
    let path = Arc::from(ID_LOCK_FILE);
    let mut issues = Vec::new();
    for line in id_lock.lines.iter().filter(|line| line.kind == catalog.kind) {
        let mut diagnostics = Diagnostics::default();
        check_line(line, catalog, id_lock, &mut diagnostics);
        for diagnostic in diagnostics.into_shared() {
            let issue = Issue::in_file(diagnostic, &path, &id_lock.document, Some(catalog.kind));
            issues.push(Issue { key: Some(line.key.clone()), ..issue });
        }
    }
    issues
}

/// Without progression every released recipe is gone, which is one fault.
pub(super) fn check_unread_recipes(id_lock: &IdLock) -> Vec<Issue> {
    let Some(first) = id_lock.lines.iter().find(|line| line.kind == Kind::Recipe) else { return Vec::new() };
    let mut diagnostics = Diagnostics::default();
    let message = "recipes have been released, and none is read, since the game has no progression";
    diagnostics.add_at(&DELETED, first.line, message).help("turn progression on again, in `workshop.ron`");
    let path = Arc::from(ID_LOCK_FILE);
    let placed = |diagnostic| Issue::in_file(diagnostic, &path, &id_lock.document, Some(Kind::Recipe));
    diagnostics.into_shared().map(placed).collect()
}

fn check_line(line: &Released, catalog: &KindIndex, id_lock: &IdLock, diagnostics: &mut Diagnostics) {
    let Released { kind, id, key, .. } = line;
    let first_lines = [id_lock.with_id(*kind, *id).next(), id_lock.with_key(*kind, key)];
    if let Some(first) = first_lines.into_iter().flatten().find(|first| first.id != *id || first.key != *key) {
        let message = format!(
            "two releases disagree: {kind} {} is {}, and {kind} {id} is {}",
            first.id,
            quoted(&first.key),
            quoted(key)
        );
        diagnostics.add_at(&RELEASED_TWICE, line.line, message);
        return;
    }
    // A definition that has kept its id or its key is not deleted. It has another issue, at its own place.
    let mut heirs = catalog.with_id(*id).take(MOST_HEIRS).chain(catalog.first_with_key(key));
    let has_heir = heirs.any(|heir| heir.identity.phase.is_none() || heir.identity.phase == line.phase);
    if !has_heir && !catalog.may_hide_key(key) {
        let phase = line.phase.map(|phase| format!(", {phase}")).unwrap_or_default();
        let message = format!("the {kind} {} (id {id}{phase}) was released, and has been deleted", quoted(key));
        diagnostics.add_at(&DELETED, line.line, message).help("bring it back, and mark it `deprecated: true`");
    }
}
