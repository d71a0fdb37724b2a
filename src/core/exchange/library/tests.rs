//! The library's contents, its search, and adding from it.

use std::collections::HashSet;

use super::common_names::COMMON_NAMES;
use super::{ENTRIES, LibraryEntry, PACKED, find, names_for, plan, search};
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::data::handbook::HandbookEntry;
use crate::core::exchange::tests::samples::made_up_oxide;
use crate::core::index::sources::Sources;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, assert_near, kelvin, planted};

fn empty_game() -> Snapshot {
    Snapshot::new(Sources::default(), None)
}

fn after_adding(wanted: &[&str], before: &Snapshot) -> Snapshot {
    let entries: Vec<_> = wanted.iter().map(|text| find(text).unwrap()).collect();
    plan(&entries, before).unwrap().change.preview(before).unwrap()
}

#[test]
fn it_holds_every_record_of_the_starter_as_it_is() {
    let own: Vec<_> = ENTRIES.iter().flat_map(|entry| &entry.records).collect();
    for record in STARTER.substances().unwrap().records() {
        assert!(own.contains(&record), "{}: library/README.md says how to make the library again", record.key());
    }
}

#[test]
fn it_adds_less_than_a_megabyte_to_the_program() {
    assert!(PACKED.len() < 1_000_000);
}

#[test]
fn all_of_it_goes_into_an_empty_game_without_an_issue() {
    let everything: Vec<&LibraryEntry> = ENTRIES.iter().collect();
    let plan = plan(&everything, &empty_game()).unwrap();
    assert_eq!(plan.records.len(), ENTRIES.iter().map(|entry| entry.records.len()).sum::<usize>());
    assert_eq!(plan.change.preview(&empty_game()).unwrap().issues(), []);
}

#[test]
fn every_substance_has_a_name_of_its_own_and_every_common_name_a_substance() {
    let mut names = HashSet::new();
    for entry in ENTRIES.iter() {
        assert!(names.insert(entry.name()), "{}", entry.name());
    }
    for (own_name, others) in COMMON_NAMES {
        for other in others.split(", ") {
            assert_eq!(find(other).unwrap().records[0].name(), *own_name);
        }
    }
}

#[test]
fn a_substance_is_found_however_it_is_written() {
    let spellings = [
        ("Ni", ["nickel", "NICKEL ", "Ni", "ni"]),
        ("TiO2", ["rutile", "TiO2", "TiO₂", "O2Ti"]),
        ("CaSO4·2H2O", ["gypsum", "Gypsum", "CaSO4*2H2O", "CaSO4.2H2O"]),
        ("ZnSO4", ["zinc sulfate", "zinc sulphate", "zinc_sulfate", "znso4"]),
        ("Al", ["aluminium", "aluminum", "Al", "AL"]),
    ];
    for (formula, texts) in spellings {
        for text in texts {
            assert_eq!(find(text).unwrap().formula().as_str(), formula, "{text}");
        }
    }
    assert_eq!(find("CO").unwrap().name(), "Carbon monoxide");
    assert_eq!(find("Co").unwrap().name(), "Cobalt");
    assert_eq!(find("tin").unwrap().name(), "Tin");
    assert_eq!(find("TiN").unwrap().name(), "Titanium nitride");
}

#[test]
fn an_ion_pair_is_never_taken_for_its_salt() {
    assert_eq!(find("CaCO3").unwrap().name(), "Calcite");
    assert_eq!(find("calcium sulfate").unwrap().name(), "Anhydrite");
    assert_eq!(find("calcium sulfate ion pair").unwrap().phases(), "aqueous");

    let after = after_adding(&["MgSO4"], &STARTER);
    assert_eq!(after.substances().unwrap().phases_by_key("magnesium_sulfate_pair").len(), 1);
    assert!(after.substance("magnesium_sulfate", Some(Phase::Solid)).is_ok());
}

#[test]
fn a_search_gives_the_element_first_and_then_its_compounds() {
    let found = search("nickel");
    assert_eq!(found[0].name(), "Nickel");
    assert!(found.iter().any(|entry| entry.name() == "Millerite"));
    assert_eq!(search("nick")[0].name(), "Nickel");
    assert!(search(" ").is_empty());
}

#[test]
fn what_is_unclear_is_never_added() {
    let refusal = |text| find(text).err().unwrap().to_string();
    assert_eq!(refusal("HgS"), "`HgS` could be `Cinnabar` or `Metacinnabar`: give its name");
    assert!(refusal("nick").contains("did you mean `Nickel`"));
    assert!(refusal("rutlie").contains("did you mean `"));
}

#[test]
fn a_substance_is_added_in_all_its_phases_and_only_once() {
    let after = after_adding(&["nickel", "Ni"], &empty_game());
    let records = after.substances().unwrap().records();
    let phases: Vec<_> = records.iter().map(|record| (record.key(), record.phase())).collect();
    assert_eq!(phases, [("nickel", Phase::Solid), ("nickel", Phase::Liquid), ("nickel", Phase::Gas)]);
    // Its NASA Glenn record has a constant Cp/R of 4.679890938.
    assert_near(records[1].state_at(kelvin(2000.0)).unwrap().cp, 38.911, 0.001);
    assert!(plan(&[find("nickel").unwrap()], &after).unwrap().change.is_empty());
}

#[test]
fn a_record_keeps_its_mark_for_vats() {
    let marked = planted("substances.ron", "key: \"copper\",", "key: \"copper\", vat_inert: true,");
    let records = marked.substances().unwrap().phases_by_key("copper").to_vec();
    let entry = LibraryEntry { naming: names_for(&[&records]).remove(0), records };
    let after = plan(&[&entry], &empty_game()).unwrap().change.preview(&empty_game()).unwrap();
    let marks: Vec<_> = after.substances().unwrap().records().iter().map(Substance::is_vat_inert).collect();
    assert_eq!(marks[..2], [true, false]);
}

#[test]
fn a_substance_of_the_game_gains_only_the_phases_that_it_lacks() {
    let after = after_adding(&["aluminium"], &STARTER);
    assert_eq!(after.substances().unwrap().phases_by_key("aluminium").len(), 3);
    assert_eq!(after.substances().unwrap().records().len(), STARTER.substances().unwrap().records().len() + 1);
}

/// The handbook's limits are meant for slips of unit, and must let every real substance through.
#[test]
fn every_record_would_pass_as_a_handbook_s_figures() {
    let empty = empty_game();
    for record in ENTRIES.iter().flat_map(|entry| &entry.records) {
        let Ok(state) = record.state_at(Kelvin::STANDARD) else { continue };
        let entry = HandbookEntry {
            formula: record.formula().as_str().to_owned(),
            charge: record.charge(),
            phase: record.phase(),
            formation_enthalpy: state.h,
            entropy: state.s,
            heat_capacity: state.cp,
            up_to: kelvin(400.0),
            name: None,
            key: None,
            citation: None,
        };
        assert!(entry.plan(&empty).is_ok(), "{}", record.key());
    }
}

#[test]
fn a_compound_that_the_library_has_only_as_a_vapour_is_said_to_be_so() {
    let notes_of = |text| plan(&[find(text).unwrap()], &STARTER).unwrap().account.notes;
    assert!(notes_of("NiO")[0].to_string().contains("only as a vapour"));
    assert_eq!(notes_of("ammonia"), []);
}

#[test]
fn a_handbook_s_solid_joins_the_vapour_from_the_library() {
    let plan = made_up_oxide().plan(&after_adding(&["NiO"], &empty_game())).unwrap();
    assert_eq!(plan.records[0].substance.key, "nickel_oxide");
    assert!(plan.account.notes[0].to_string().contains("was taken for"));
}

#[test]
fn what_the_starter_has_deprecated_comes_with_a_note() {
    let notes = plan(&[find("Iron(II) oxide").unwrap()], &empty_game()).unwrap().account.notes;
    assert!(notes[0].to_string().starts_with("the starter has deprecated `Iron(II) oxide`"), "{notes:?}");
}
