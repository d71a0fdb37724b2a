//! The part of `import` that takes definitions from another game.

use std::path::Path;

use serde::Serialize;

use super::editing::Turn;
use super::failure::{Failure, MessageLevel, tell};
use super::output::{MOST_LISTED, Output};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::catalogs::choice::Wish;
use crate::core::exchange::catalogs::images::ImageCopy;
use crate::core::exchange::catalogs::other_game::OtherGame;
use crate::core::exchange::catalogs::plan::{CatalogImport, CatalogPlan};
use crate::core::exchange::catalogs::report::{IdChoice, Skipped, Taken};
use crate::core::text::phrase::{counted, printable};
use crate::core::workspace::image_copies::{CopiedImages, occupant};

#[derive(Serialize)]
struct ReportJson<'a> {
    imported: Vec<TakenJson<'a>>,
    skipped: Vec<SkippedJson<'a>>,
    ignored: Vec<String>,
    notes: Vec<String>,
    /// The paths in this folder of the images that are copied.
    images: Vec<&'a str>,
}

#[derive(Serialize)]
struct TakenJson<'a> {
    kind: &'static str,
    key: &'a str,
    phase: Option<&'static str>,
    id: Option<u32>,
    /// Only where the id that it had is taken here.
    #[serde(skip_serializing_if = "Option::is_none")]
    former_id: Option<u32>,
}

#[derive(Serialize)]
struct SkippedJson<'a> {
    kind: &'static str,
    name: &'a str,
    reason: String,
}

/// `folder` is this game's. In a dry run nothing is written.
pub(super) fn take(
    other: &OtherGame,
    wishes: &[Wish],
    folder: &Path,
    turn: Turn,
    reading_notes: Vec<String>,
    out: &mut Output,
) -> Result<(), Failure> {
    let look = |copy: &ImageCopy| occupant(folder, copy);
    let import = CatalogImport { other, here: turn.readable_snapshot()?, wishes, look: Some(&look) };
    let plan = import.plan(NEVER_CANCELLED)?;
    let verb = if turn.is_dry() { "Would import" } else { "Imported" };
    if !turn.is_dry() {
        let copied = CopiedImages::make(folder, &plan.copies).map_err(Failure::refused)?;
        turn.commit(&plan.change)?;
        copied.keep();
    }
    report(&plan, verb, reading_notes, out);
    Ok(())
}

fn report(plan: &CatalogPlan, verb: &str, mut notes: Vec<String>, out: &mut Output) {
    for issue in plan.warnings.iter().take(MOST_LISTED) {
        tell(MessageLevel::Warning, &format!("{}: {}", issue.definition().unwrap_or_default(), issue.message()));
    }
    notes.extend(plan.notes.iter().map(ToString::to_string));
    let json = ReportJson {
        imported: plan.taken.iter().map(TakenJson::new).collect(),
        skipped: plan.skipped.iter().map(SkippedJson::new).collect(),
        ignored: plan.passed_over.iter().map(ToString::to_string).collect(),
        notes,
        images: plan.copies.iter().map(|copy| copy.to.as_str()).collect(),
    };
    out.either(&json, |out| {
        out.capped(json.ignored.iter().map(|what| format!("Passed over {what}.")));
        out.capped(plan.taken.iter().map(taken_line));
        out.capped(json.images.iter().map(|path| format!("+ image {}", printable(path))));
        out.capped(plan.skipped.iter().map(|skipped| format!("Skipped {}: {}", skipped.named, skipped.reason)));
        out.capped(plan.notes.iter().map(|note| format!("Note: {note}")));
        let records = counted(plan.taken.len(), "record");
        let images = counted(plan.copies.len(), "image");
        out.line(format!("{verb} {records} and {images}, and skipped {}.", plan.skipped.len()));
    });
}

fn taken_line(taken: &Taken) -> String {
    match taken.phase {
        Some(phase) => format!("+ {} {} ({phase}): {}", taken.kind, taken.key, taken.id),
        None => format!("+ {} {}: {}", taken.kind, taken.key, taken.id),
    }
}

impl<'a> TakenJson<'a> {
    fn new(taken: &'a Taken) -> Self {
        let (id, former_id) = match taken.id {
            IdChoice::None => (None, None),
            IdChoice::Kept(id) | IdChoice::OfOurSubstance(id) => (Some(id), None),
            IdChoice::NextFree { theirs, ours } => (Some(ours), Some(theirs)),
        };
        Self { kind: taken.kind.name(), key: &taken.key, phase: taken.phase.map(Phase::name), id, former_id }
    }
}

impl<'a> SkippedJson<'a> {
    fn new(skipped: &'a Skipped) -> Self {
        Self { kind: skipped.named.kind.name(), name: &skipped.named.key, reason: skipped.reason.to_string() }
    }
}
