//! What one definition reads, so that an error elsewhere does not stand in its way.
//!
//! What is baked here is for the labs, and has no own fields.

use super::Snapshot;
use super::bake::{bake_block, bake_reaction, bake_record, refused};
use super::error::Blocked;
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::SubstanceTable;
use crate::core::custom::CustomFields;
use crate::core::index::definition::Definition;
use crate::core::matter::block::Block;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;

impl Snapshot {
    /// One block. Only its own errors stand in its way, and those of the substance records that it names.
    pub(crate) fn block_at(&self, at: DefinitionRef) -> Result<Block, Blocked> {
        let substances = self.substances_read_by(at)?;
        let definition = self.definition(at);
        bake_block(definition, CustomFields::default(), &substances).map_err(|error| refused(definition, &error))
    }

    /// One reaction, from the table that [`Self::substances_read_by`] gives for it.
    pub(crate) fn reaction_at(&self, at: DefinitionRef, substances: &SubstanceTable) -> Result<Reaction, Blocked> {
        let definition = self.definition(at);
        bake_reaction(definition, CustomFields::default(), substances).map_err(|error| refused(definition, &error))
    }

    /// A table of just the records that one definition reads. For a substance, they are its phases.
    pub(crate) fn substances_read_by(&self, at: DefinitionRef) -> Result<SubstanceTable, Blocked> {
        self.require_sound(at)?;
        let definition = self.definition(at);
        let mut records = Vec::new();
        for record in self.records_read_by(definition) {
            records.push(bake_record(record, CustomFields::default()).map_err(|error| refused(record, &error))?);
        }
        SubstanceTable::new(records).map_err(|error| refused(definition, &error.into()))
    }

    /// Refuses if a definition has an error, or a substance record that it reads has one.
    pub(crate) fn require_sound(&self, at: DefinitionRef) -> Result<(), Blocked> {
        let definition = self.definition(at);
        let mut issues = Vec::from_iter(self.quick_issues_of(at));
        for record in self.records_read_by(definition) {
            if record.at != at {
                issues.extend(self.quick_issues_of(record.at));
            }
        }
        Blocked::unless_clean(issues)?;
        // No rule reports a name that may be in text which cannot be read, so the errors of that text are the answer.
        if self.names_a_lost_record(definition) { self.require_clean(&[Kind::Substance]) } else { Ok(()) }
    }

    /// A block holds the very records that it names. A reaction follows its terms into their other phases.
    pub(super) fn records_read_by<'a>(&'a self, definition: Definition<'a>) -> Vec<Definition<'a>> {
        let substances = self.definitions(Kind::Substance);
        let named = definition.references().filter(|reference| reference.kind == Kind::Substance);
        let mut records = Vec::new();
        match definition.at.kind {
            Kind::Substance => records.extend(substances.first_with_key(definition.key())),
            Kind::Reaction => records.extend(named.flat_map(|term| substances.first_with_key(&term.key))),
            _ => records.extend(named.filter_map(|row| substances.find(&row.key, row.phase))),
        }
        records.sort_by_key(|record| record.at);
        records.dedup_by_key(|record| record.at);
        records
    }

    fn names_a_lost_record(&self, definition: Definition<'_>) -> bool {
        let substances = self.definitions(Kind::Substance);
        let mut named = definition.references().filter(|reference| reference.kind == Kind::Substance);
        named.any(|reference| substances.find(&reference.key, reference.phase).is_none())
    }
}
