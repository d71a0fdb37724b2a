//! The one edit that takes definitions from another game, and the report on it.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::additions::{Addition, additions, change_for};
use super::choice::{Named, Wish, chosen, with_all_used};
use super::declarations::BroughtDeclarations;
use super::images::{ImageCopy, ImageFate, ImageFates, LookAtFolder};
use super::meaning::plain_record;
use super::other_game::{Origin, OtherGame};
use super::passed_over::passed_over;
use super::report::{GameNote, NoImage, NotTaken, PassedOverInGame, SkippedDefinition, Taken};
use super::trial::{Outcome, Trial};
use super::verdicts::{Verdict, Verdicts};
use crate::core::cancellation::IsCancelled;
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::settings::set_setting;
use crate::core::edit::settings::set_settings;
use crate::core::exchange::error::ImportError;
use crate::core::index::issue::Issue;
use crate::core::kinds::progression::{Given, PROGRESSION, given};
use crate::core::kinds::tuning::Tuning;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::Link;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

#[derive(Debug, Default)]
pub(crate) struct CatalogPlan {
    pub change: Change,
    /// They are no part of the change, which is text alone.
    pub copies: BTreeSet<ImageCopy>,
    pub taken: Vec<Taken>,
    /// Those with nothing here to stand in for them come first, and those that are here already last.
    pub skipped: Vec<SkippedDefinition>,
    pub passed_over: Vec<PassedOverInGame>,
    pub notes: Vec<GameNote>,
    /// The warnings that the import adds, and the failures that it brings to the scenarios here.
    pub warnings: Vec<Issue>,
}

pub(crate) struct CatalogImport<'a> {
    pub other: &'a OtherGame,
    pub here: &'a Snapshot,
    /// With none, everything is taken.
    pub wishes: &'a [Wish],
    pub look: LookAtFolder<'a>,
}

impl CatalogImport<'_> {
    pub fn plan(&self, is_cancelled: IsCancelled<'_>) -> Result<CatalogPlan, ImportError> {
        let chosen = chosen(self.other, self.wishes)?;
        let judged = self.in_their_order(&with_all_used(self.other, &chosen, |_| true));
        let images = ImageFates::new(self.other, &self.here.index.images, self.look);
        let mut verdicts = Verdicts::new(self.other, self.here, images, &judged);
        // Each round but the last leaves out something more, with its users and what only they would have brought.
        while !is_cancelled() {
            let is_new = |named: &Named| verdicts.of(named) == Some(&Verdict::New);
            let wanted = self.in_their_order(&with_all_used(self.other, &chosen, is_new));
            let additions = additions(&verdicts, &wanted).map_err(EditError::from)?;
            let mut plan = CatalogPlan { change: change_for(&additions, self.here)?, ..CatalogPlan::default() };
            self.add_images(&additions, &verdicts.images, &mut plan);
            self.add_settings(&mut plan)?;
            self.add_progression(&additions, &mut plan)?;
            self.note_other_rate_law(&additions, &mut plan);
            self.add_declarations(&additions, &mut plan)?;
            let outcome = if plan.change.is_empty() {
                Outcome::Fits(Vec::new())
            } else {
                Trial::new(self.here, &plan.change, &additions, &plan.copies)?.outcome(is_cancelled)?
            };
            match outcome {
                Outcome::Misfits(misfits) => {
                    for SkippedDefinition { named, reason } in misfits {
                        verdicts.skip(&named, reason);
                    }
                }
                Outcome::Fits(warnings) => {
                    plan.warnings = warnings;
                    plan.taken = additions.into_iter().map(|addition| addition.taken).collect();
                    self.add_what_is_left(&wanted, &verdicts, &mut plan);
                    return Ok(plan);
                }
            }
        }
        Err(ImportError::Cancelled)
    }

    fn in_their_order(&self, some: &FxHashSet<Named>) -> Vec<Named> {
        self.other.all().into_iter().filter(|named| some.contains(named)).collect()
    }

    fn add_images(&self, additions: &[Addition<'_>], fates: &ImageFates<'_>, plan: &mut CatalogPlan) {
        let mut used = BTreeSet::new();
        for link in additions.iter().flat_map(|addition| &addition.original.entry.links) {
            if let Link::Image(written) = link {
                used.insert(written.clone());
            }
        }
        let mut brought = FxHashSet::default();
        for written in used {
            let fate = fates.of(&written);
            if let Some(ours) = fate.new_path(&written) {
                plan.notes.push(GameNote::ImageRenamed { theirs: written.clone(), ours: ours.to_owned() });
            }
            match fate {
                ImageFate::Copied(copy) => {
                    brought.insert(copy.to.clone());
                    plan.copies.insert(copy);
                }
                ImageFate::Here(path) => {
                    brought.insert(path);
                }
                ImageFate::NotBrought => plan.passed_over.push(self.image_not_brought(written)),
            }
        }
        let unused = self.other.snapshot.index.images.headers.len().saturating_sub(brought.len());
        if unused > 0 && self.look.is_some() {
            plan.passed_over.push(PassedOverInGame::UnusedImages(unused));
        }
    }

    fn image_not_brought(&self, path: Arc<str>) -> PassedOverInGame {
        let reason = match self.other.origin {
            Origin::Export { .. } => NoImage::NotInExport,
            Origin::Folder(_) if self.look.is_none() => NoImage::NoFolder,
            Origin::Folder(_) => NoImage::Unusable,
        };
        PassedOverInGame::Image { path, reason }
    }

    /// A whole export in a game with nothing of its own is that game again, so there its settings come too.
    fn add_settings(&self, plan: &mut CatalogPlan) -> Result<(), EditError> {
        let Origin::Export { settings: theirs, .. } = &self.other.origin else { return Ok(()) };
        let ours = &self.here.settings.value;
        let mut taken = Vec::new();
        for tuning in Tuning::ALL.into_iter().filter(|&tuning| tuning != Tuning::Progression) {
            let record = theirs.get(tuning.field());
            if !theirs.has_written(tuning.field()) || tuning.is_same_in(theirs, ours) {
                continue;
            }
            let has_its_own = !tuning.is_same_in(ours, &Value::Absent);
            if has_its_own || !self.is_whole_game() {
                plan.passed_over.push(PassedOverInGame::Setting(tuning));
            } else {
                plan.notes.push(GameNote::SettingTaken(tuning));
                taken.push((FieldPath::of(tuning.field()), record.clone()));
            }
        }
        if taken.is_empty() { Ok(()) } else { set_settings(self.here, &taken, &mut plan.change) }
    }

    /// A game with nothing of its own takes the other's start, from a folder too, since the recipes rest on it. Any
    /// other game that takes its first recipe has been given a blank one, without which that would not be read.
    fn add_progression(&self, additions: &[Addition<'_>], plan: &mut CatalogPlan) -> Result<(), EditError> {
        let theirs = self.other.settings();
        let ours = &self.here.settings.value;
        let is_taken = |used: &Given| {
            additions.iter().any(|addition| addition.taken.kind == used.kind && addition.taken.key == used.key)
        };
        let is_whole = theirs.get(PROGRESSION).schema().is_some() && !theirs.get(PROGRESSION).has_fault();
        let can_be_taken = is_whole && self.is_whole_game() && given(theirs).iter().all(is_taken);
        let has_none = !self.here.settings.asks_for_progression;
        if can_be_taken && has_none && self.here.unread_file_of(Kind::Recipe).is_none() {
            plan.notes.push(GameNote::SettingTaken(Tuning::Progression));
            let record = plain_record(theirs.get(PROGRESSION).clone());
            return set_setting(self.here, &FieldPath::of(PROGRESSION), &record, &mut plan.change);
        }
        if has_none && additions.iter().any(|addition| addition.named.kind == Kind::Recipe) {
            plan.notes.push(GameNote::ProgressionBegun);
        }
        let is_export = matches!(self.other.origin, Origin::Export { .. });
        if is_export && is_whole && !Tuning::Progression.is_same_in(&plain_record(theirs.clone()), ours) {
            plan.passed_over.push(PassedOverInGame::Setting(Tuning::Progression));
        }
        Ok(())
    }

    /// Whether a game with nothing in it takes all of another.
    fn is_whole_game(&self) -> bool {
        self.wishes.is_empty() && Kind::ALL.into_iter().all(|kind| self.here.count(kind) == 0)
    }

    /// A rate that was tuned under one law is another speed under the other.
    fn note_other_rate_law(&self, additions: &[Addition<'_>], plan: &mut CatalogPlan) {
        let takes_a_reaction = additions.iter().any(|addition| addition.named.kind == Kind::Reaction);
        let takes_their_law = plan.notes.contains(&GameNote::SettingTaken(Tuning::Kinetics));
        if takes_a_reaction
            && !takes_their_law
            && let Some(theirs) = self.other.rate_law()
            && let Ok(ours) = self.here.rate_law()
            && theirs != ours
        {
            plan.notes.push(GameNote::OtherRateLaw { theirs, ours });
        }
    }

    fn add_declarations(&self, additions: &[Addition<'_>], plan: &mut CatalogPlan) -> Result<(), EditError> {
        let is_whole_game = self.is_whole_game();
        let brought = BroughtDeclarations { theirs: &self.other.snapshot, here: self.here, additions, is_whole_game };
        brought.add_to(&mut plan.change, &mut plan.notes)
    }

    fn add_what_is_left(&self, wanted: &[Named], verdicts: &Verdicts<'_>, plan: &mut CatalogPlan) {
        let mut reported: FxHashSet<_> = wanted.iter().cloned().collect();
        for named in wanted {
            let mut next = named;
            while let Some(Verdict::SkippedDefinition(NotTaken::Needs(cause))) = verdicts.of(next) {
                reported.insert(cause.clone());
                next = cause;
            }
        }
        for named in self.in_their_order(&reported) {
            if let Some(reason) = self.reason_to_skip(&named, verdicts) {
                plan.skipped.push(SkippedDefinition { named, reason });
            }
        }
        plan.skipped
            .sort_by_key(|SkippedDefinition { reason, .. }| (reason.has_stand_in(), *reason == NotTaken::AlreadyHere));
        plan.passed_over.splice(..0, passed_over(self.other, &reported));
    }

    /// `None` if all its records are taken.
    fn reason_to_skip(&self, named: &Named, verdicts: &Verdicts<'_>) -> Option<NotTaken> {
        let our_key = match verdicts.of(named)? {
            Verdict::New => return None,
            Verdict::SkippedDefinition(reason) => return Some(reason.clone()),
            Verdict::OurSubstance(our_key) => our_key,
        };
        let mut reason = None;
        for theirs in self.other.records(named) {
            let Some(ours) = self.here.definitions(named.kind).find(our_key, theirs.identity.phase) else { continue };
            if !verdicts.differing_fields(theirs, ours).is_empty() {
                return Some(NotTaken::Twin { ours: our_key.clone() });
            }
            reason = Some(NotTaken::AlreadyHere);
        }
        reason
    }
}
