//! How `export` and `release` mention failing scenarios and placeholder rates.

use serde::Serialize;

use super::output::{Format, Output};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::lab::loose_ends::LooseEnds;
use crate::core::lab::scenario::run_scenarios;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::quoted;

#[derive(Serialize)]
struct WithLooseEndsJson<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    #[serde(flatten)]
    loose_ends: &'a LooseEnds,
}

/// Like [`Output::either`], with the loose ends added. People see the rest while the scenarios run.
pub(super) fn print_with_loose_ends(
    snapshot: &Snapshot,
    out: &mut Output,
    answer: &impl Serialize,
    for_people: impl FnOnce(&mut Output),
) {
    if out.format != Format::Json {
        for_people(out);
        out.flush();
    }
    let loose_ends = LooseEnds::of(snapshot, &run_scenarios(snapshot, NEVER_CANCELLED));
    out.either(&WithLooseEndsJson { answer, loose_ends: &loose_ends }, |out| print_loose_ends(&loose_ends, out));
}

pub(super) fn print_loose_ends(loose_ends: &LooseEnds, out: &mut Output) {
    for sentence in loose_ends.sentences(|found| quoted(&found.key)) {
        out.line(sentence);
    }
}
