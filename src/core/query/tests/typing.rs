//! Filters that are half typed.

use super::{COPPER_ORES, keys_of};
use crate::core::query::search::search;
use crate::core::query::typing::{Note, TypedFilter};
use crate::core::schema::kind::Kind;
use crate::tests::fixture::STARTER;

fn typed(text: &str) -> TypedFilter {
    TypedFilter::read(&STARTER, Kind::Block, text)
}

#[track_caller]
fn endings(text: &str) -> Vec<String> {
    match typed(text).note {
        Some(Note::Unfinished { endings }) => endings,
        other => panic!("{text} has {other:?}"),
    }
}

#[test]
fn a_word_that_finds_nothing_but_is_a_choice_suggests_its_comparison() {
    for read in [TypedFilter::read, TypedFilter::read_finished] {
        let suggestion = |text| read(&STARTER, Kind::Block, text).suggestion;
        assert_eq!(suggestion("copper gangue").as_deref(), Some("composition.role=Gangue"));
        assert_eq!([suggestion("pickaxe nothing"), suggestion("composition.role=Gangue")], [None, None]);
    }
}

#[test]
fn no_keystroke_of_a_good_filter_shows_an_error_or_an_empty_list() {
    let filters = [
        "copper tool.tier >= 2",
        "composition.role!=Gangue solid=false",
        "composition.substance=quartz composition.moles>-1.5e+2",
        "name=\"Oak Log\" composition=none",
        "\"oak log\" tool.kind=axe",
        "element=Hg element=sulfur mercury",
        "composition.0.moles>100",
        "tool.tier=none",
    ];
    for whole in filters {
        for end in 0..=whole.len() {
            let text = &whole[..end];
            let typed = typed(text);
            assert!(!matches!(typed.note, Some(Note::Bad(_))), "{text}: {:?}", typed.note);
            assert!(!keys_of(&STARTER, &typed.filter).is_empty(), "{text}");
        }
        assert_eq!(typed(whole).note, None, "{whole}");
    }
}

#[test]
fn an_unfinished_word_says_what_it_may_become() {
    assert_eq!(endings("ore tool."), ["tool.kind", "tool.tier"]);
    assert_eq!(endings("composition.role="), ["PrimaryOre", "Gangue", "Fixed"]);
    assert_eq!(endings("composition.substance=quar"), ["quartz"]);
}

#[test]
fn a_bad_word_is_reported_and_the_others_still_filter() {
    for text in ["copper tool.teir=1 ore", "copper ore composition.role=Gan ", "copper ore tool.teir="] {
        let typed = typed(text);
        assert!(matches!(typed.note, Some(Note::Bad(_))), "{text}");
        assert_eq!(keys_of(&STARTER, &typed.filter), COPPER_ORES);
    }
}

#[test]
fn a_finished_word_may_find_nothing() {
    for text in ["zzz", "tool.tier=9", "element=U", "uranium", "name=zzz"] {
        let typed = typed(text);
        assert_eq!((keys_of(&STARTER, &typed.filter), typed.note), (Vec::new(), None), "{text}");
    }
}

#[test]
fn a_search_of_all_kinds_reports_a_fault_only_if_the_filter_suits_none() {
    let kinds_and_note = |text: &str| {
        let found = search(&STARTER, &Kind::ALL, text);
        let mut kinds: Vec<_> = found.hits.iter().map(|hit| hit.at.kind).collect();
        kinds.dedup();
        (kinds, found.note)
    };
    assert_eq!(kinds_and_note("tool.tier=3"), (vec![Kind::Block, Kind::Item], None));
    assert_eq!(kinds_and_note("max_stack=999"), (Vec::new(), None));
    let endings = vec!["max_stack".to_owned()];
    assert_eq!(kinds_and_note("max_st"), (vec![Kind::Item], Some(Note::Unfinished { endings })));
    let (_, note) = kinds_and_note("molar_mas>1");
    assert!(matches!(note, Some(Note::Bad(error)) if error.to_string().ends_with("did you mean `molar_mass`?")));
}

#[test]
fn a_filter_that_is_left_means_what_it_does_on_the_command_line() {
    let finished = |text| TypedFilter::read_finished(&STARTER, Kind::Block, text);
    for text in ["name=Oak", "ore tool."] {
        assert!(matches!(typed(text).note, Some(Note::Unfinished { .. })), "{text}");
        assert_eq!((keys_of(&STARTER, &finished(text).filter), finished(text).note), (Vec::new(), None), "{text}");
    }
    for text in ["composition.role=Gan", "tool.tier=", "\"oak log"] {
        assert!(matches!(finished(text).note, Some(Note::Bad(_))), "{text}");
    }
}
