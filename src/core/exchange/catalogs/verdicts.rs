//! Compares another game's definitions with those here.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::choice::Named;
use super::images::ImageFates;
use super::meaning::differing_fields;
use super::other_game::{Origin, OtherGame};
use super::report::NotTaken;
use super::substances::OurSubstances;
use crate::core::edit::keys::check_new_key;
use crate::core::index::definition::Definition;
use crate::core::kinds::has_phases;
use crate::core::schema::common::PHASE;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, paths_of_links};
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Verdict {
    New,
    /// It is our substance with this key, which gains the phases that it lacks.
    OurSubstance(Arc<str>),
    SkippedDefinition(NotTaken),
}

pub(super) struct Verdicts<'a> {
    pub other: &'a OtherGame,
    pub here: &'a Snapshot,
    pub images: ImageFates<'a>,
    verdicts: FxHashMap<Named, Verdict>,
    users: FxHashMap<Named, Vec<Named>>,
}

impl<'a> Verdicts<'a> {
    /// `judged` holds all that any of its definitions uses.
    pub fn new(other: &'a OtherGame, here: &'a Snapshot, images: ImageFates<'a>, judged: &[Named]) -> Self {
        let mut all = Self { other, here, images, verdicts: FxHashMap::default(), users: FxHashMap::default() };
        // Substances come first, since their users are compared under the keys that they have here.
        let (substances, rest): (Vec<_>, Vec<_>) = judged.iter().partition(|named| has_phases(named.kind));
        let mut ours = OurSubstances::new(here.definitions(Kind::Substance));
        for named in substances.into_iter().chain(rest) {
            let verdict = all.judge(named, &mut ours);
            all.verdicts.insert(named.clone(), verdict);
            for used in other.used_by(named) {
                all.users.entry(used).or_default().push(named.clone());
            }
        }
        for named in judged {
            all.skip_users_of(named);
            // Its key is in text that could not be read, so its users have no error of their own.
            for used in other.used_by(named).into_iter().filter(|used| other.records(used).is_empty()) {
                all.skip_users_of(&used);
            }
        }
        all
    }

    pub fn of(&self, named: &Named) -> Option<&Verdict> {
        self.verdicts.get(named)
    }

    pub fn skip(&mut self, named: &Named, reason: NotTaken) {
        self.verdicts.insert(named.clone(), Verdict::SkippedDefinition(reason));
        self.skip_users_of(named);
    }

    /// Whether a reference to it would find nothing here, or something else.
    fn is_unavailable(&self, named: &Named) -> bool {
        match self.of(named) {
            Some(Verdict::New | Verdict::OurSubstance(_)) => false,
            Some(Verdict::SkippedDefinition(reason)) => !reason.has_stand_in(),
            None => true,
        }
    }

    /// Does nothing if `cause` is available.
    fn skip_users_of(&mut self, cause: &Named) {
        if !self.is_unavailable(cause) {
            return;
        }
        let mut causes = vec![cause.clone()];
        while let Some(cause) = causes.pop() {
            for user in self.users.remove(&cause).unwrap_or_default() {
                if !self.is_unavailable(&user) {
                    self.verdicts.insert(user.clone(), Verdict::SkippedDefinition(NotTaken::Needs(cause.clone())));
                    causes.push(user);
                }
            }
        }
    }

    fn judge(&self, named: &Named, our_substances: &mut OurSubstances<'_>) -> Verdict {
        let records = self.other.records(named);
        if let Some(reason) = records.iter().find_map(|&record| self.fault_of(record)) {
            return Verdict::SkippedDefinition(reason);
        }
        if has_phases(named.kind)
            && let Some(ours) = our_substances.same_as(&records)
        {
            return Verdict::OurSubstance(ours);
        }
        let catalog = self.here.definitions(named.kind);
        let Some(namesake) = catalog.find(&named.key, None) else {
            let is_free = check_new_key(self.here, named.kind, &named.key).is_ok() && !catalog.may_hide_key(&named.key);
            return if is_free { Verdict::New } else { Verdict::SkippedDefinition(NotTaken::KeyUnavailable) };
        };
        if namesake.is_broken() {
            return Verdict::SkippedDefinition(NotTaken::KeyUnavailable);
        }
        let mut fields = Vec::new();
        for &record in &records {
            let ours = catalog.find(&named.key, record.identity.phase).unwrap_or(namesake);
            for field in self.differing_fields(record, ours) {
                if field != PHASE && !fields.contains(&field) {
                    fields.push(field);
                }
            }
        }
        Verdict::SkippedDefinition(if fields.is_empty() { NotTaken::AlreadyHere } else { NotTaken::Differs { fields } })
    }

    fn fault_of(&self, record: Definition<'_>) -> Option<NotTaken> {
        let error = self.other.snapshot.issues_of(record.at).iter().find(|issue| issue.is_error())?;
        let place = match self.other.origin {
            Origin::Folder(_) => Some(error.place.to_string()),
            Origin::Export { .. } => None,
        };
        Some(NotTaken::Faulty { place, message: error.message().to_owned() })
    }

    pub fn differing_fields(&self, theirs: Definition<'_>, ours: Definition<'_>) -> Vec<String> {
        let mut as_it_would_be = theirs.value();
        for (path, value) in self.redirected_links(theirs) {
            as_it_would_be.put_at(&path, value);
        }
        differing_fields(theirs.at.kind, as_it_would_be, ours.value())
    }

    /// Each reference and image of theirs that goes by another name here, with that name.
    pub fn redirected_links(&self, theirs: Definition<'_>) -> Vec<(FieldPath, Value)> {
        let new_names: Vec<_> = theirs.links.iter().map(|link| self.name_here(link)).collect();
        if new_names.iter().all(Option::is_none) {
            return Vec::new();
        }
        let places = paths_of_links(&theirs.value()).into_iter().zip(new_names);
        places.filter_map(|(path, name)| Some((path, name?))).collect()
    }

    /// `None` where it is the same.
    fn name_here(&self, link: &Link) -> Option<Value> {
        match link {
            Link::Definition(used) => match self.of(&Named { kind: used.kind, key: used.key.clone() })? {
                Verdict::OurSubstance(ours) if *ours != used.key => Some(Value::text(ours)),
                _ => None,
            },
            Link::Image(written) => self.images.of(written).new_path(written).map(Value::text),
            Link::Rule(_) => None,
        }
    }
}
