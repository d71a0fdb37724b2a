//! Small catalogs in memory.

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};

use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::Kelvin;
use crate::core::index::sources::Sources;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::{Document, Encoding};
use crate::core::workspace::starter_in_memory;

pub(crate) static STARTER: LazyLock<Arc<Snapshot>> =
    LazyLock::new(|| Arc::new(Snapshot::new(starter_in_memory::sources(), None)));

/// The same cases on every run. `CASES_TIMES=100` runs a hundred times as many.
pub(crate) fn seeded(cases: u32) -> Config {
    let cases = cases * std::env::var("CASES_TIMES").map_or(1, |times| times.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub(crate) fn put(sources: &mut Sources, path: &str, text: &str) {
    sources.texts.insert(path.into(), Ok(Arc::new(Document::new(text, Encoding::Utf8))));
}

/// The starter catalogs with one more file, or with one replaced.
pub(crate) fn starter_with(path: &str, text: &str) -> Snapshot {
    let mut sources = STARTER.sources.clone();
    put(&mut sources, path, text);
    Snapshot::new(sources, Some(&STARTER))
}

/// The starter catalogs with these settings, and no others but their progression and their own fields.
pub(crate) fn starter_with_settings(settings: &str) -> Snapshot {
    let kept = |name: &str| format!("{name}: {}", STARTER.settings.value.get(name).to_ron());
    starter_with("workshop.ron", &format!("({settings}, {}, {})", kept("progression"), kept("fields")))
}

pub(crate) fn starter_with_assays(fields: &str) -> Snapshot {
    starter_with_settings(&format!("assays: ({fields}), kinetics: Fractions"))
}

/// The kinds of which the starter has enough for a test to damage two, with a sound one between them.
pub(crate) fn starter_kinds() -> Vec<Kind> {
    Kind::ALL.into_iter().filter(|&kind| STARTER.count(kind) >= 3).collect()
}

pub(crate) fn text_of<'a>(snapshot: &'a Snapshot, path: &str) -> &'a str {
    snapshot.sources.document(path).unwrap().text()
}

/// The starter catalogs with the first `old` in a file replaced.
pub(crate) fn planted(path: &str, old: &str, new: &str) -> Snapshot {
    assert!(text_of(&STARTER, path).contains(old), "{old} is not in {path}");
    starter_with(path, &text_of(&STARTER, path).replacen(old, new, 1))
}

pub(crate) fn rules_broken(snapshot: &Snapshot) -> Vec<&'static str> {
    snapshot.issues().iter().map(|issue| issue.rule()).collect()
}

pub(crate) fn record(key: &str, phase: Phase) -> &'static Substance {
    STARTER.substance(key, Some(phase)).unwrap()
}

pub(crate) fn kelvin(value: f64) -> Kelvin {
    Kelvin::new(value).unwrap()
}

#[track_caller]
pub(crate) fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "{got} is not within {tolerance} of {want}");
}

/// The starter's substances, with these declarations in `workshop.ron` and only these blocks and items.
pub(crate) fn studio(declarations: &str, blocks: &str) -> Snapshot {
    let mut sources = Sources::default();
    put(&mut sources, "substances.ron", text_of(&STARTER, "substances.ron"));
    put(&mut sources, "workshop.ron", &format!("(\n    {declarations},\n)\n"));
    put(&mut sources, "blocks.ron", &format!("[\n    {blocks}\n]\n"));
    let items = r#"[(id: 4, key: "pot", name: "Pot", max_stack: 1), (id: 5, key: "yarn", name: "Yarn", max_stack: 9)]"#;
    put(&mut sources, "items.ron", items);
    Snapshot::new(sources, Some(&STARTER))
}
