//! The part of `import` that takes definitions from another game.

use std::path::Path;

use super::editing::Turn;
use super::failure::Failure;
use super::import_report::{IdsJson, ImportJson, ImportedJson, SkippedJson, print_ignored, tell_notes, tell_warnings};
use super::output::Output;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::catalogs::choice::Wish;
use crate::core::exchange::catalogs::images::ImageCopy;
use crate::core::exchange::catalogs::other_game::OtherGame;
use crate::core::exchange::catalogs::plan::{CatalogImport, CatalogPlan};
use crate::core::exchange::catalogs::report::{IdChoice, SkippedDefinition, Taken};
use crate::core::text::phrase::{counted, printable};
use crate::core::workspace::image_copies::{CopiedImages, occupant};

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

/// `told_notes` are on standard error already.
fn report(plan: &CatalogPlan, verb: &str, told_notes: Vec<String>, out: &mut Output) {
    let own_notes: Vec<_> = plan.notes.iter().map(ToString::to_string).collect();
    tell_notes(&own_notes);
    tell_warnings(&plan.warnings);
    let json = ImportJson {
        imported: plan.taken.iter().map(imported_json).collect(),
        skipped: plan.skipped.iter().map(skipped_json).collect(),
        ignored: plan.passed_over.iter().map(ToString::to_string).collect(),
        notes: [told_notes, own_notes].concat(),
        changes: None,
        images: Some(plan.copies.iter().map(|copy| copy.to.as_str()).collect()),
    };
    out.either(&json, |out| {
        print_ignored(&json.ignored, out);
        out.capped(plan.taken.iter().map(taken_line));
        out.capped(plan.copies.iter().map(|copy| format!("+ image {}", printable(&copy.to))));
        out.capped(plan.skipped.iter().map(|skipped| format!("Skipped {}: {}", skipped.named, skipped.reason)));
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

fn imported_json(taken: &Taken) -> ImportedJson<'_> {
    let ids = match taken.id {
        IdChoice::None => IdsJson { id: None, former_id: None },
        IdChoice::Kept(id) | IdChoice::OfOurSubstance(id) => IdsJson { id: Some(id), former_id: None },
        IdChoice::NextFree { theirs, ours } => IdsJson { id: Some(ours), former_id: Some(theirs) },
    };
    ImportedJson { kind: taken.kind.name(), key: &taken.key, phase: taken.phase.map(Phase::name), ids: Some(ids) }
}

fn skipped_json(skipped: &SkippedDefinition) -> SkippedJson<'_> {
    SkippedJson { kind: Some(skipped.named.kind.name()), name: &skipped.named.key, reason: skipped.reason.to_string() }
}
