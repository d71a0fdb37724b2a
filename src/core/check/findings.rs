//! Applies the rules that cross entries to one chunk.

use std::cell::LazyCell;
use std::sync::Arc;

use super::duplicates::Rivals;
use super::references::Lookup;
use super::repeats::Repeats;
use super::topics::all_rules;
use super::{allow, balance, copied_reactions, duplicates, images, own_grades, phases, placement};
use super::{references, released, twins};
use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::definition::Definition;
use crate::core::index::roster::ListedChunk;
use crate::core::kinds::{Body, has_phases};
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics};
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, paths_of_links};

/// What those rules say of one chunk. It holds wherever the chunk's text moves.
#[derive(Debug, Default)]
pub(super) struct Findings {
    /// In the order of the entries.
    pub list: Vec<Finding>,
    /// Whether an entry names something that was not found.
    has_loose_reference: bool,
}

#[derive(Debug)]
pub(super) struct Finding {
    /// The entry's number in the chunk.
    pub entry: usize,
    pub diagnostic: Arc<Diagnostic>,
}

impl Findings {
    /// Whether they may change with a key or an id that no entry of the chunk has or names.
    pub fn depend_on_all_names(&self) -> bool {
        !self.list.is_empty() || self.has_loose_reference
    }
}

pub(super) struct Rules<'a> {
    kind: Kind,
    index: &'a CatalogIndex,
    repeats: &'a Repeats,
    has_phases: bool,
}

impl<'a> Rules<'a> {
    pub fn new(kind: Kind, index: &'a CatalogIndex, repeats: &'a Repeats) -> Self {
        Self { kind, index, repeats, has_phases: has_phases(kind) }
    }

    pub fn apply_to(&self, listed: &ListedChunk) -> Findings {
        let catalog = self.index.definitions(self.kind);
        let mut findings = Findings::default();
        for (entry, index) in listed.indices().enumerate() {
            let definition = catalog.get(index);
            if definition.is_broken() {
                continue;
            }
            let mut diagnostics = Diagnostics::default();
            self.check_identity(definition, &mut diagnostics);
            if self.check_links(definition, &mut diagnostics) == Lookup::NotFound {
                findings.has_loose_reference = true;
            }
            self.check_body(definition, &mut diagnostics);

            diagnostics.list.retain(|diagnostic| !definition.silences(diagnostic.rule));
            if !diagnostics.list.is_empty() {
                definition.with_tree(|root| diagnostics.locate_in(root));
                findings.list.extend(diagnostics.into_shared().map(|diagnostic| Finding { entry, diagnostic }));
            }
        }
        findings.list.shrink_to_fit();
        findings
    }

    fn check_identity(&self, definition: Definition<'_>, diagnostics: &mut Diagnostics) {
        let catalog = self.index.definitions(self.kind);
        let rivals = Rivals::of(definition, catalog);
        if self.has_phases {
            phases::check(definition, &rivals, diagnostics);
        } else {
            duplicates::check(definition, &rivals, diagnostics);
        }
        released::check(definition, catalog, &self.index.id_lock, diagnostics);
    }

    /// It says whether all the definitions that are named were found.
    fn check_links(&self, definition: Definition<'_>, diagnostics: &mut Diagnostics) -> Lookup {
        let mut of_all = Lookup::Found;
        // Paths need the text to be parsed again, so a rule asks for one only when it has something to report.
        let paths = LazyCell::new(|| paths_of_links(&definition.value()));
        for (position, link) in definition.links.iter().enumerate() {
            let path = || paths.get(position).cloned().unwrap_or_default();
            match link {
                Link::Definition(reference) => {
                    let catalog = self.index.definitions(reference.kind);
                    if references::check(definition, reference, catalog, path, diagnostics) == Lookup::NotFound {
                        of_all = Lookup::NotFound;
                    }
                }
                Link::Image(written) => images::check(written, &self.index.images, path, diagnostics),
                Link::Rule(name) => allow::check(name, all_rules(), path, diagnostics),
            }
        }
        of_all
    }

    fn check_body(&self, definition: Definition<'_>, diagnostics: &mut Diagnostics) {
        let catalog = self.index.definitions(self.kind);
        let Repeats { earlier_placers, earlier_twins, originals, .. } = self.repeats;
        match &definition.body {
            Body::Block(block) => own_grades::check(block, self.index.grade_field, diagnostics),
            Body::Item(item) => placement::check(definition, item, self.index, earlier_placers, diagnostics),
            Body::Substance(_) => twins::check(definition, catalog, earlier_twins, diagnostics),
            Body::Reaction(reaction) => {
                balance::check(reaction, self.index.definitions(Kind::Substance), diagnostics);
                copied_reactions::check(definition, catalog, originals, diagnostics);
            }
            _ => {}
        }
    }
}
