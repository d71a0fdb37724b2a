//! Which definitions name which.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Snapshot;
use crate::core::index::definition::Definition;
use crate::core::kinds::Body;
use crate::core::kinds::progression::given;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, links_in};

/// The definitions that name an item or a substance, by what they do with it. One may both make it and take it.
#[derive(Debug, Default)]
pub(crate) struct Users {
    pub makers: Vec<DefinitionRef>,
    pub takers: Vec<DefinitionRef>,
    pub others: Vec<DefinitionRef>,
}

impl Users {
    pub fn sorted(snapshot: &Snapshot, used: Definition<'_>, all: &[DefinitionRef]) -> Self {
        let is_it = |kind: Kind, key: &Option<Arc<str>>| used.at.kind == kind && *key == used.identity.key;
        let is_substance = |key: &Option<Arc<str>>| is_it(Kind::Substance, key);
        let is_item = |key: &Option<Arc<str>>| is_it(Kind::Item, key);
        let mut users = Self::default();
        for &user in all {
            let mut makes = false;
            let mut takes = false;
            match &snapshot.definition(user).body {
                Body::Block(block) => makes = block.composition.iter().any(|row| is_substance(&row.record.key)),
                Body::Reaction(reaction) => {
                    let terms = || reaction.terms.iter().filter(|term| is_substance(&term.record.key));
                    makes = terms().any(|term| term.is_product());
                    takes = terms().any(|term| !term.is_product());
                }
                Body::Recipe(recipe) => {
                    makes = is_item(&recipe.makes.key);
                    takes = recipe.matter.iter().any(|row| is_substance(&row.key))
                        || recipe.items.iter().any(|row| is_item(&row.key))
                        || recipe.needs.iter().any(is_item);
                }
                _ => {}
            }
            if makes {
                users.makers.push(user);
            }
            if takes {
                users.takers.push(user);
            }
            if !makes && !takes {
                users.others.push(user);
            }
        }
        users
    }
}

impl Snapshot {
    /// The definitions that `at` names, each once.
    pub(crate) fn uses(&self, at: DefinitionRef) -> Vec<DefinitionRef> {
        let mut used = Vec::new();
        for reference in self.definition(at).references() {
            if let Some(found) = self.definitions(reference.kind).find(&reference.key, reference.phase) {
                used.push(found.at);
            }
        }
        used.sort_unstable();
        used.dedup();
        used
    }

    /// The definitions that name `at`.
    pub(crate) fn used_by(&self, at: DefinitionRef) -> &[DefinitionRef] {
        let users = self.users.get_or_init(|| self.users_of_each());
        users.get(&at).map(Vec::as_slice).unwrap_or_default()
    }

    /// The kind and the name of each own field whose default names `at`.
    pub(crate) fn fields_defaulting_to(&self, at: DefinitionRef) -> Vec<(Kind, Arc<str>)> {
        let key = self.definition(at).entry.key();
        let is_it = |link: &Link| matches!(link, Link::Definition(used) if used.kind == at.kind && *used.key == *key);
        let mut fields = Vec::new();
        for default in self.settings.declarations.defaults(&self.settings.value) {
            if links_in(&default.value, &default.ty).iter().any(is_it) {
                fields.push((default.kind, default.field_name));
            }
        }
        fields.dedup();
        fields
    }

    /// Whether `workshop.ron` gives it to the player from the start.
    pub(crate) fn is_given(&self, at: DefinitionRef) -> bool {
        let key = self.definition(at).entry.key();
        given(&self.settings.value).iter().any(|given| given.kind == at.kind && *given.key == *key)
    }

    fn users_of_each(&self) -> FxHashMap<DefinitionRef, Vec<DefinitionRef>> {
        let mut users = FxHashMap::<_, Vec<_>>::default();
        for user in Kind::ALL.into_iter().flat_map(|kind| self.definitions(kind).iter()) {
            for used in self.uses(user.at) {
                users.entry(used).or_default().push(user.at);
            }
        }
        users
    }
}
