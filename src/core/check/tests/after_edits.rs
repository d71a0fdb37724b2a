//! A check after an edit runs few of the rules, and must still find what a cold check finds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::core::index::sources::{ID_LOCK_FILE, Sources};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted, put, rules_broken, seeded};

const DEFINITIONS_PER_FILE: usize = 12;
/// Definitions take their ids and keys from this many. That is few enough for an edit to clash often.
const NAMES: usize = 2 * DEFINITIONS_PER_FILE + 3;
const EDITS_PER_GAME: usize = 25;
const ID_LOCK: &str = "block 9 k9\nblock 2 k2\nitem 3 k3\nsubstance 4 k4 Gas\nsubstance 7 k7 Solid\nreaction 6 k6\n";

/// A definition's fields, each of which an edit can change alone.
#[derive(Debug, Clone, Copy)]
struct Fields {
    id: usize,
    key: usize,
    uses: usize,
    variety: usize,
    flaw: &'static str,
    /// What stands between it and the next definition.
    gap: &'static str,
}

impl Fields {
    /// With these, the game has no issue. Each two substances have one formula.
    fn sound(number: usize) -> Self {
        Self { id: number, key: number, uses: number, variety: 0, flaw: "", gap: ",\n" }
    }

    fn line(self, kind: Kind) -> String {
        let Self { id, key, flaw, gap, .. } = self;
        let body = match kind {
            Kind::Substance => self.substance(),
            Kind::Block => self.block(),
            Kind::Item => format!(r#"places: "k{}", max_stack: {}"#, self.uses, 2 - self.variety % 2),
            _ => self.reaction(),
        };
        let name = format!("N{}", self.variety);
        format!("{}(id: {id}, {flaw}key: \"k{key}\", name: \"{name}\", {body}){gap}", kind.struct_name())
    }

    fn substance(self) -> String {
        let atoms = 1 + self.uses / 2;
        let phase = if self.variety == 1 { "Liquid" } else { phase_of(self.uses) };
        let lowest = if self.variety == 2 { 900 } else { 300 };
        let highest = lowest + 100;
        let entropy = if self.variety == 3 { 0 } else { 10 * (self.uses % 2) };
        let range =
            format!("t_min: {lowest}, t_max: {highest}, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: {entropy}, h: 0");
        let mass = 12 * atoms;
        format!(r#"formula: "C{atoms}", molar_mass: {mass}, phase: {phase}, source: "Made up", shomate: [({range})]"#)
    }

    fn block(self) -> String {
        let role = if self.variety == 1 { "PrimaryOre" } else { "Fixed" };
        let phase = phase_of(self.uses);
        format!(r#"composition: [(substance: "k{}", phase: {phase}, moles: 1, role: {role})]"#, self.uses)
    }

    fn reaction(self) -> String {
        let term = |substance: usize, coefficient: i32| {
            format!(r#"(substance: "k{substance}", phase: {}, coefficient: {coefficient})"#, phase_of(substance))
        };
        let size = 1 + self.variety as i32;
        format!(
            "arrhenius: (a: 1, ea_kj_per_mol: 1), terms: [{}, {}]",
            term(self.uses, -size),
            term(self.uses ^ 1, size)
        )
    }
}

fn phase_of(substance: usize) -> &'static str {
    if (substance / 2).is_multiple_of(2) { "Gas" } else { "Solid" }
}

#[derive(Debug, Clone)]
enum Edit {
    SetId(usize),
    SetKey(usize),
    SetUse(usize),
    SetVariety(usize),
    SetFlaw(&'static str),
    SetGap(&'static str),
    Remove,
    Insert(usize),
    CopyTo(Index),
}

#[derive(Debug, Clone)]
struct Step {
    file: Index,
    row: Index,
    edit: Edit,
    /// If not, the next check has several edits to catch up with.
    is_checked: bool,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let flaws =
        ["", "deprecated: true, ", "\"", "key: \"k3x ", "), ", "allow: [\"duplicate-substance\"], ", "charge: 1, "];
    let gaps = [",\n", "\n", ",,\n", "],\n", ", /*\n", ", */\n", ",\n<<<<<<< a\n", ",\n=======\n>>>>>>> b\n"];
    let edit = prop_oneof![
        (1..NAMES).prop_map(Edit::SetId),
        (1..NAMES).prop_map(Edit::SetKey),
        (1..NAMES).prop_map(Edit::SetUse),
        (0..4_usize).prop_map(Edit::SetVariety),
        select(flaws.to_vec()).prop_map(Edit::SetFlaw),
        select(gaps.to_vec()).prop_map(Edit::SetGap),
        Just(Edit::Remove),
        (1..NAMES).prop_map(Edit::Insert),
        any::<Index>().prop_map(Edit::CopyTo),
    ];
    let step = (any::<Index>(), any::<Index>(), edit, prop::bool::weighted(0.8));
    prop::collection::vec(
        step.prop_map(|(file, row, edit, is_checked)| Step { file, row, edit, is_checked }),
        EDITS_PER_GAME,
    )
}

/// The definitions of each file, by its kind and number.
#[derive(Clone)]
struct Game(BTreeMap<(Kind, usize), Vec<Fields>>);

impl Game {
    fn sound() -> Self {
        let mut files = BTreeMap::new();
        for kind in Kind::BASIC {
            for file in 0..2 {
                let first = 2 + file * DEFINITIONS_PER_FILE;
                files.insert((kind, file), (first..first + DEFINITIONS_PER_FILE).map(Fields::sound).collect());
            }
        }
        Self(files)
    }

    fn apply(&mut self, step: &Step) {
        let file = step.file.index(self.0.len());
        let rows = self.0.values_mut().nth(file).unwrap();
        let row = step.row.index(rows.len());
        match step.edit {
            Edit::SetId(id) => rows[row].id = id,
            Edit::SetKey(key) => rows[row].key = key,
            Edit::SetUse(uses) => rows[row].uses = uses,
            Edit::SetVariety(variety) => rows[row].variety = variety,
            Edit::SetFlaw(flaw) => rows[row].flaw = flaw,
            Edit::SetGap(gap) => rows[row].gap = gap,
            Edit::Remove => drop(rows.remove(row)),
            Edit::Insert(like) => rows.insert(row, Fields { id: NAMES + row, key: NAMES + row, ..Fields::sound(like) }),
            Edit::CopyTo(place) => rows.insert(place.index(rows.len()), rows[row]),
        }
    }

    fn sources(&self) -> Sources {
        let mut sources = Sources::default();
        put(&mut sources, ID_LOCK_FILE, ID_LOCK);
        for ((kind, number), rows) in &self.0 {
            let lines: String = rows.iter().map(|fields| fields.line(*kind)).collect();
            put(&mut sources, &format!("{}/{number}.ron", kind.plural()), &format!("[\n{lines}]"));
        }
        sources
    }
}

#[test]
fn a_check_after_any_edits_equals_a_cold_check() {
    let mut runner = TestRunner::new(seeded(40));
    let mut rules_met = BTreeSet::new();
    for _ in 0..runner.config().cases {
        let mut game = Game::sound();
        let mut snapshot = Snapshot::new(game.sources(), None);
        for step in steps().new_tree(&mut runner).unwrap().current() {
            game.apply(&step);
            snapshot = Snapshot::unchecked(game.sources(), Some(&snapshot));
            if step.is_checked {
                assert_eq!(snapshot.issues(), Snapshot::new(game.sources(), None).issues(), "after {step:?}");
                rules_met.extend(snapshot.issues().iter().map(|issue| issue.rule()));
            }
        }
    }
    let across_entries = [
        "block-placed-twice",
        "duplicate-id",
        "duplicate-key",
        "duplicate-phase",
        "duplicate-reaction",
        "duplicate-substance",
        "no-shared-range",
        "phases-disagree",
        "released-id-deleted",
        "released-id-renumbered",
        "released-id-reused",
        "stacking-ore",
        "unbalanced-reaction",
        "unknown-phase",
        "unknown-reference",
        "uses-deprecated",
    ];
    let never_met: Vec<_> = across_entries.into_iter().filter(|rule| !rules_met.contains(rule)).collect();
    assert_eq!(never_met, [""; 0]);
}

/// The rules that are broken after `edited` has gone from its `old` text to a `new` one, beside a file that stays.
fn rules_after(staying: [&str; 2], edited: &str, old: &str, new: &str) -> Vec<&'static str> {
    let [path, text] = staying;
    let mut sources = Sources::default();
    put(&mut sources, path, text);
    put(&mut sources, edited, old);
    let before = Snapshot::new(sources.clone(), None);
    assert!(before.issues().iter().all(|issue| issue.file() == edited));
    put(&mut sources, edited, new);
    rules_broken(&Snapshot::new(sources, Some(&before)))
}

#[test]
fn a_reference_is_unknown_once_nothing_can_hide_its_key() {
    let items = format!("[{}]", Fields::sound(2).line(Kind::Item));
    assert_eq!(rules_after(["items.ron", &items], "blocks.ron", "\"no list\"", "[]"), ["unknown-reference"]);
}

#[test]
fn two_reactions_become_copies_when_their_reactants_become_twins() {
    let gas = |key: usize, variety: usize| Fields { id: key, key, variety, ..Fields::sound(5) }.line(Kind::Substance);
    let substances =
        |variety: usize| format!("[{}{}{}]", gas(5, 0), gas(4, variety), gas(8, 3).replace("a: 9", "a: 90"));
    let using_up =
        |gas: usize| Fields::sound(gas).line(Kind::Reaction).replace(&format!("k{}\", phase", gas ^ 1), "k8\", phase");
    let reactions = format!("[{}{}]", using_up(4), using_up(5));
    let rules = rules_after(["reactions.ron", &reactions], "substances.ron", &substances(3), &substances(0));
    assert_eq!(rules, ["duplicate-reaction", "duplicate-substance"]);
}

#[test]
fn a_new_name_shares_all_chunks_but_its_neighbours_and_the_last() {
    let renamed = planted("substances.ron", r#"name: "Quartz""#, r#"name: "Rock crystal""#);
    let before = STARTER.definitions(Kind::Substance);
    let after = renamed.definitions(Kind::Substance);
    let is_shared = |chunk| before.chunks.iter().any(|old| Arc::ptr_eq(&old.chunk, chunk));
    assert!(after.chunks.iter().filter(|new| !is_shared(&new.chunk)).count() <= 3);
    assert!(after.has_the_names_of(before));
    assert_eq!(after.replacement_since(before).added.len(), 1);
}
