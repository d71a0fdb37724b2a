//! Damaged catalogs, settings and `ids.lock`. What is accepted must be sound, and what is refused must say why.

use std::slice;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{RELEASED, file_of, folder_of, issue_lines, with_text};
use crate::core::diff::differences;
use crate::core::edit::gesture::Gesture;
use crate::core::edit::intent::Intent;
use crate::core::edit::session::{Direction, Session};
use crate::core::index::issue::Issue;
use crate::core::index::sources::{ID_LOCK_FILE, SETTINGS_FILE};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::damage::{CaseOutcome, check_both_outcomes, damage_to_ron, damaged, damages};
use crate::tests::fixture::{STARTER, seeded, starter_kinds, starter_with, text_of};

fn outcome_of(snapshot: &Snapshot) -> CaseOutcome {
    if snapshot.error_count() == 0 { CaseOutcome::Accepted } else { CaseOutcome::Refused }
}

fn assert_issues_lie_in_their_files(snapshot: &Snapshot) {
    for issue in snapshot.issues() {
        let document = snapshot.sources.document(issue.file()).unwrap();
        let span = issue.place.span;
        assert!(document.text().get(span.range()).is_some(), "{span:?} of {issue}");
        let lines_above = document.text()[..span.start()].matches('\n').count();
        assert_eq!(issue.line() as usize, lines_above + 1, "{issue}");
        let excerpt = document.excerpt(span, 1);
        let marked = excerpt.iter().find(|line| line.marked.is_some()).unwrap();
        assert_eq!(marked.number, issue.line(), "{issue}");
    }
}

/// Whatever the rules let through must bake, and whatever stops the bake must be an error that they reported.
fn assert_bakes_or_says_why(snapshot: &Snapshot) {
    let Err(blocked) = snapshot.bake() else {
        let is_in_catalog = |issue: &&Issue| issue.kind.is_some_and(|kind| Kind::WITH_IDS.contains(&kind));
        assert_eq!(snapshot.issues().iter().filter(is_in_catalog).find(|issue| issue.is_error()), None);
        return;
    };
    assert!(!blocked.errors().is_empty());
    for error in blocked.errors() {
        assert!(snapshot.issues().contains(error), "no rule foresaw {error}");
    }
}

fn assert_equals_a_cold_read(reloaded: &Snapshot) {
    let cold = Snapshot::new(reloaded.sources.clone(), None);
    assert_eq!(reloaded.issues(), cold.issues());
    for kind in Kind::ALL {
        assert_eq!(reloaded.count(kind), cold.count(kind));
        for (reloaded, cold) in reloaded.definitions(kind).iter().zip(cold.definitions(kind).iter()) {
            assert_eq!(reloaded.span, cold.span);
            assert_eq!(reloaded.identity, cold.identity);
            assert_eq!(reloaded.is_broken(), cold.is_broken());
        }
    }
}

#[test]
fn a_reload_of_a_damaged_catalog_equals_a_cold_read() {
    let small_damages = prop::collection::vec(damage_to_ron(0.0..1.0, 0..12), 1..4);
    check_both_outcomes(300, (select(starter_kinds()), prop_oneof![small_damages, damages()]), |(kind, damages)| {
        let path = file_of(kind);
        let mut folder = STARTER.clone();
        for damage in &damages {
            let text = damaged(text_of(&folder, &path), slice::from_ref(damage));
            folder = Arc::new(with_text(&folder, &path, &text));
            assert_equals_a_cold_read(&folder);
            assert_issues_lie_in_their_files(&folder);
            assert_bakes_or_says_why(&folder);
        }
        outcome_of(&folder)
    });
}

#[test]
fn damage_to_one_definition_leaves_the_others_whole() {
    check_both_outcomes(300, (select(starter_kinds()), any::<Index>(), damages()), |(kind, choice, damages)| {
        let path = file_of(kind);
        let victim = STARTER.definitions(kind).get(choice.index(STARTER.count(kind)) as u32);
        let mut text = text_of(&STARTER, &path).to_owned();
        let remains = damaged(victim.text(), &damages);
        text.replace_range(victim.span.range(), &remains);
        // Remains that have lost their opening can look just like the rest of the definition before them.
        let has_opening = remains.starts_with(&format!("{}(", victim.schema().name));
        let after = starter_with(&path, &text);

        let whole = after.definitions(kind).iter().filter(|definition| !definition.is_broken());
        let survivors: Vec<_> = whole.map(|definition| definition.text()).collect();
        for other in STARTER.definitions(kind).iter() {
            let may_be_blamed = !has_opening && other.at.index + 1 == victim.at.index;
            if other.at != victim.at && !may_be_blamed {
                assert!(survivors.contains(&other.text()), "{} is lost: {:#?}", other.key(), issue_lines(&after));
            }
        }
        assert_bakes_or_says_why(&after);
        outcome_of(&after)
    });
}

#[test]
fn damaged_settings_give_a_grade_field_or_an_error_and_cost_no_catalog() {
    check_both_outcomes(200, damages(), |damages| {
        let after = starter_with(SETTINGS_FILE, &damaged(text_of(&STARTER, SETTINGS_FILE), &damages));
        assert_issues_lie_in_their_files(&after);
        let errors = after.settings.issues.iter().filter(|issue| issue.is_error());
        let error_count = errors.filter(|error| error.diagnostic.path.top_field() != Some("progression")).count();
        match after.grade_field() {
            Ok(_) => assert_eq!(error_count, 0),
            Err(blocked) => assert_eq!(blocked.errors().len(), error_count, "{:#?}", blocked.errors()),
        }
        // Only a later format, the declarations and the progression bear on the catalogs.
        let has_same_progression = after.settings.value.get("progression") == STARTER.settings.value.get("progression");
        if after.settings.declarations == STARTER.settings.declarations && has_same_progression {
            assert!(after.issues().iter().all(|issue| issue.file() == SETTINGS_FILE));
            assert!(after.bake().is_ok());
        } else {
            assert_eq!(after.bake().is_ok(), after.is_clean(&Kind::WITH_IDS));
        }
        outcome_of(&after)
    });
}

/// A line for one released definition of each catalog, with a comment and both line ends.
fn short_id_lock() -> String {
    let mut text = String::from("# The ids that players' worlds hold\r\n");
    for kind in Kind::WITH_IDS {
        let Some(released) = RELEASED.index.id_lock.lines.iter().find(|line| line.kind == kind) else { continue };
        text += &format!("{} # first\n", released.to_line());
    }
    text
}

fn assert_each_line_is_read_or_reported(snapshot: &Snapshot) {
    let id_lock = &snapshot.index.id_lock;
    let text = id_lock.document.text();
    let has_conflict = snapshot.has_conflict_markers(ID_LOCK_FILE);
    for (number, line) in (1..).zip(text.lines()) {
        let is_blank = line.split('#').next().unwrap().trim().is_empty();
        let is_read = id_lock.lines.iter().any(|read| id_lock.document.position(read.line.start()).line == number);
        let is_reported = has_conflict || id_lock.issues.iter().any(|issue| issue.line() == number);
        assert!(is_blank || is_read || is_reported, "{line}");
    }
    for released in &id_lock.lines {
        assert_eq!(released.key_span.of(text), &*released.key);
        assert!(id_lock.reserves(released.kind, released.id));
    }
}

#[test]
fn a_damaged_id_lock_takes_a_release_unless_it_has_an_error() {
    let id_lock = short_id_lock();
    check_both_outcomes(200, damages(), |damages| {
        let before = starter_with(ID_LOCK_FILE, &damaged(&id_lock, &damages));
        assert_issues_lie_in_their_files(&before);
        assert_each_line_is_read_or_reported(&before);
        let Ok(release) = Intent::Release.plan(&before) else {
            assert_ne!(before.error_count(), 0);
            return CaseOutcome::Refused;
        };
        let after = release.preview(&before).unwrap();
        assert!(after.unreleased().is_empty());
        for released in &before.index.id_lock.lines {
            assert!(after.index.id_lock.reserves(released.kind, released.id), "{}", released.to_line());
        }
        CaseOutcome::Accepted
    });
}

/// Each fix of the first few issues, and some edits of the first definition that has an issue.
fn intents_for(snapshot: &Snapshot) -> Vec<Intent> {
    let mut intents = Vec::new();
    for issue in snapshot.issues().iter().take(3) {
        for index in 0..issue.fixes().len() {
            intents.push(Intent::Fix { issue: issue.clone().into(), fix_index: index });
        }
    }
    if let Some(at) = snapshot.issues().iter().find_map(|issue| issue.subject) {
        intents.push(Intent::Duplicate(at));
        intents.push(Intent::Delete(at));
        intents.push(Intent::deprecation(at, true));
    }
    intents
}

#[test]
fn fixes_and_edits_of_a_damaged_catalog_can_be_undone() {
    check_both_outcomes(100, (select(starter_kinds()), damages()), |(kind, damages)| {
        let path = file_of(kind);
        let before = Arc::new(starter_with(&path, &damaged(text_of(&STARTER, &path), &damages)));
        let mut session = Session::new(before.clone());
        let mut outcome = CaseOutcome::Refused;
        for intent in intents_for(&before) {
            let Ok(change) = intent.plan(&before) else { continue };
            session.apply("", Gesture::begin(), &change).unwrap();
            assert_issues_lie_in_their_files(session.snapshot());
            session.step(Direction::Undo).unwrap();
            assert!(session.snapshot().sources == before.sources);
            outcome = CaseOutcome::Accepted;
        }
        session.fix_all().unwrap();
        // Whatever the damage, the comparison must not panic.
        differences(&STARTER, session.snapshot());
        session.step(Direction::Undo).unwrap();
        assert!(session.snapshot().sources == before.sources);
        outcome
    });
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_issues_of_any_text_lie_inside_it(scraps in prop::collection::vec(damages(), 0..12), noise in ".{0,20}") {
        let mut text: String = scraps.iter().map(|damages| damaged("", damages)).collect();
        text += &noise;
        for path in ["blocks.ron", SETTINGS_FILE, ID_LOCK_FILE] {
            let snapshot = folder_of(path, &text);
            assert_issues_lie_in_their_files(&snapshot);
            assert_bakes_or_says_why(&snapshot);
        }
    }
}
