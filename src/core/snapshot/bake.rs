//! The one crossing from authored definitions to baked tables. One error means no table.

use std::sync::{Arc, OnceLock};

#[cfg(feature = "authoring")]
use rayon::prelude::*;

use super::Snapshot;
use super::error::Blocked;
use crate::core::check::twins::is_declared_isomer;
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::{Substance, SubstanceTable};
use crate::core::custom::CustomFields;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::kinds::baking::{BakeError, CANNOT_BAKE, Header, required};
use crate::core::kinds::own;
use crate::core::matter::block::Block;
use crate::core::matter::catalog::Catalog;
use crate::core::matter::item::Item;
use crate::core::matter::recipe::Recipe;
use crate::core::schema::common::{CUSTOM, ID, KEY, NAME};
use crate::core::schema::diagnostic::Diagnostic;
use crate::core::schema::field::Field;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::text::document::Document;

type Lazy<T> = OnceLock<Result<T, Blocked>>;

/// Each table is baked when it is first asked for, so that a save shows its issues without waiting for any.
#[derive(Debug, Default)]
pub(super) struct Baked {
    coverage: Coverage,
    substances: Lazy<SubstanceTable>,
    reactions: Lazy<Vec<Reaction>>,
    blocks: Lazy<Catalog<Block>>,
    items: Lazy<Catalog<Item>>,
    recipes: Lazy<Catalog<Recipe>>,
}

/// Which definitions the tables hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Coverage {
    #[default]
    AllOrNothing,
    /// Only the window's labs ask for this.
    #[cfg(feature = "gui")]
    WhatIsSound,
}

#[cfg(feature = "gui")]
impl Baked {
    pub fn covering(coverage: Coverage) -> Self {
        Self { coverage, ..Self::default() }
    }
}

fn baked_once<T>(table: &Lazy<T>, bake: impl FnOnce() -> Result<T, Blocked>) -> Result<&T, Blocked> {
    table.get_or_init(bake).as_ref().map_err(Blocked::clone)
}

impl Snapshot {
    /// Every substance record.
    pub fn substances(&self) -> Result<&SubstanceTable, Blocked> {
        baked_once(&self.baked.substances, || self.bake_substances())
    }

    /// Every reaction, sorted by id. They need only the substances.
    pub fn reactions(&self) -> Result<&[Reaction], Blocked> {
        baked_once(&self.baked.reactions, || self.bake_reactions()).map(Vec::as_slice)
    }

    /// Every block. They need only the substances.
    pub fn blocks(&self) -> Result<&Catalog<Block>, Blocked> {
        baked_once(&self.baked.blocks, || self.bake_blocks())
    }

    /// Every item. They need only the ids of the blocks that they place.
    pub fn items(&self) -> Result<&Catalog<Item>, Blocked> {
        baked_once(&self.baked.items, || self.bake_items())
    }

    /// Every recipe. There are none unless `workshop.ron` has `progression`.
    pub fn recipes(&self) -> Result<&Catalog<Recipe>, Blocked> {
        baked_once(&self.baked.recipes, || self.bake_recipes())
    }

    /// Bakes every catalog, and gives the errors of all that cannot be.
    #[cfg(feature = "authoring")]
    pub(crate) fn bake(&self) -> Result<(), Blocked> {
        self.require_clean(&Kind::WITH_IDS)?;
        // Most of the others read the substances, and no thread should wait for that table. The items need none.
        let (substances, _items) = rayon::join(|| self.substances(), || self.items());
        substances?;
        let outcomes: Vec<_> = Kind::WITH_IDS.par_iter().map(|&kind| self.bake_catalog(kind)).collect();
        outcomes.into_iter().collect()
    }

    /// Bakes one catalog.
    #[cfg(feature = "authoring")]
    pub(crate) fn bake_catalog(&self, kind: Kind) -> Result<(), Blocked> {
        match kind {
            Kind::Block => self.blocks().map(drop),
            Kind::Item => self.items().map(drop),
            Kind::Substance => self.substances().map(drop),
            Kind::Reaction => self.reactions().map(drop),
            Kind::Recipe => self.recipes().map(drop),
            // It has no table.
            Kind::Scenario => self.require_clean(&self.read_by_bake(kind)),
        }
    }

    /// Whether the rules have found nothing that stops the bake of a catalog. It bakes nothing, and so costs little.
    #[cfg(feature = "gui")]
    pub(crate) fn can_bake(&self, kind: Kind) -> bool {
        self.is_clean(&self.read_by_bake(kind))
    }

    /// A baked definition holds the records of the substances that it names. Of any other kind it holds only an id.
    fn read_by_bake(&self, kind: Kind) -> Vec<Kind> {
        let names_substances = self.definitions(kind).schema.refers_to(Kind::Substance);
        if names_substances { vec![kind, Kind::Substance] } else { vec![kind] }
    }

    /// Bakes every catalog, and gives the refusals that no rule foresaw. They are not among [`Self::issues`].
    #[cfg(feature = "cli")]
    pub(crate) fn bake_refusals(&self) -> Vec<Issue> {
        if !self.is_clean(&Kind::WITH_IDS) {
            return Vec::new();
        }
        match self.bake() {
            Ok(()) => Vec::new(),
            Err(blocked) => blocked.errors().to_vec(),
        }
    }

    /// One block, from the table of all substances. Errors in other blocks do not stand in its way.
    pub(in crate::core) fn bake_one_block(&self, at: DefinitionRef) -> Result<Block, Blocked> {
        let own_issues = self.issues_of(at);
        let substances = self.substances();
        if own_issues.iter().any(Issue::is_error) {
            let of_substances = substances.as_ref().err().map(Blocked::errors).unwrap_or_default();
            Blocked::unless_clean(own_issues.iter().chain(of_substances))?;
        }
        if self.baked.coverage == Coverage::AllOrNothing {
            self.require_declarations(Kind::Block)?;
        }
        let substances = substances?;
        let definition = self.definition(at);
        let block = self.custom_of(definition).and_then(|custom| bake_block(definition, custom, substances));
        block.map_err(|error| self.cause_of(&error, definition))
    }

    fn require_bakeable(&self, kind: Kind) -> Result<(), Blocked> {
        let kinds = self.read_by_bake(kind);
        // The list of all issues waits for the checks of progression, and those ask for tables.
        if self.baked.coverage == Coverage::AllOrNothing && !self.is_clean(&kinds) {
            self.require_clean(&kinds)
        } else {
            self.require_read()
        }
    }

    fn bake_substances(&self) -> Result<SubstanceTable, Blocked> {
        self.require_bakeable(Kind::Substance)?;
        let mut records = Vec::with_capacity(self.count(Kind::Substance));
        self.bake_each(Kind::Substance, |definition| {
            records.push(bake_record(definition, self.custom_of(definition)?)?);
            Ok(())
        })?;
        SubstanceTable::new(records).map_err(|error| refused_in_file(Kind::Substance.plural(), &error.into()))
    }

    fn bake_reactions(&self) -> Result<Vec<Reaction>, Blocked> {
        self.require_bakeable(Kind::Reaction)?;
        let substances = self.substances()?;
        let mut reactions = Vec::with_capacity(self.count(Kind::Reaction));
        self.bake_each(Kind::Reaction, |definition| {
            reactions.push(bake_reaction(definition, self.custom_of(definition)?, substances)?);
            Ok(())
        })?;
        reactions.sort_by_key(Reaction::id);
        Ok(reactions)
    }

    fn bake_blocks(&self) -> Result<Catalog<Block>, Blocked> {
        self.require_bakeable(Kind::Block)?;
        let substances = self.substances()?;
        let mut blocks = Catalog::<Block>::with_capacity(self.count(Kind::Block));
        self.bake_each(Kind::Block, |definition| {
            let block = bake_block(definition, self.custom_of(definition)?, substances)?;
            Ok(blocks.add(block)?)
        })?;
        Ok(blocks)
    }

    fn bake_items(&self) -> Result<Catalog<Item>, Blocked> {
        self.require_bakeable(Kind::Item)?;
        let mut items = Catalog::<Item>::with_capacity(self.count(Kind::Item));
        self.bake_each(Kind::Item, |definition| {
            let item = definition.as_item().ok_or(BakeError::Broken)?;
            let header = header(definition, self.custom_of(definition)?)?;
            Ok(items.add(item.bake(header, &|kind, key| self.id_of(kind, key))?)?)
        })?;
        Ok(items)
    }

    fn bake_recipes(&self) -> Result<Catalog<Recipe>, Blocked> {
        self.require_bakeable(Kind::Recipe)?;
        let mut recipes = Catalog::<Recipe>::with_capacity(self.count(Kind::Recipe));
        self.bake_each(Kind::Recipe, |definition| {
            let recipe = definition.as_recipe().ok_or(BakeError::Broken)?;
            let header = header(definition, self.custom_of(definition)?)?;
            Ok(recipes.add(recipe.bake(header, &|kind, key| self.id_of(kind, key))?)?)
        })?;
        Ok(recipes)
    }

    /// The labs read no own fields, so the tables that are for them alone have none.
    fn custom_of(&self, definition: Definition<'_>) -> Result<CustomFields, BakeError> {
        let unwritten = || definition.schema().field(CUSTOM).and_then(Field::default);
        match definition.custom.as_deref().or_else(unwritten) {
            Some(values) if self.baked.coverage == Coverage::AllOrNothing => {
                own::values::bake(values, &|kind, key| self.id_of(kind, key))
            }
            _ => Ok(CustomFields::default()),
        }
    }

    /// What a definition names may have no usable id, and then the errors of that catalog are the better answer.
    fn cause_of(&self, error: &BakeError, definition: Definition<'_>) -> Blocked {
        let BakeError::NoId { kind, .. } = error else { return refused(definition, error) };
        self.require_clean(&[*kind]).err().unwrap_or_else(|| refused(definition, error))
    }

    pub(crate) fn id_of(&self, kind: Kind, key: &str) -> Option<u32> {
        self.definitions(kind).find(key, None)?.identity.id
    }

    pub(super) fn bake_each(
        &self,
        kind: Kind,
        mut bake: impl FnMut(Definition<'_>) -> Result<(), BakeError>,
    ) -> Result<(), Blocked> {
        for definition in self.definitions(kind).iter() {
            #[cfg(feature = "gui")]
            if self.baked.coverage == Coverage::WhatIsSound && !self.is_in_sound_part(definition) {
                continue;
            }
            bake(definition).map_err(|error| self.cause_of(&error, definition))?;
        }
        Ok(())
    }
}

pub(super) fn bake_record(definition: Definition<'_>, custom: CustomFields) -> Result<Substance, BakeError> {
    let substance = definition.as_substance().ok_or(BakeError::Broken)?;
    substance.bake(header(definition, custom)?)
}

pub(super) fn bake_reaction(
    definition: Definition<'_>,
    custom: CustomFields,
    substances: &SubstanceTable,
) -> Result<Reaction, BakeError> {
    let reaction = definition.as_reaction().ok_or(BakeError::Broken)?;
    reaction.bake(header(definition, custom)?, substances)
}

pub(super) fn bake_block(
    definition: Definition<'_>,
    custom: CustomFields,
    substances: &SubstanceTable,
) -> Result<Block, BakeError> {
    let block = definition.as_block().ok_or(BakeError::Broken)?;
    block.bake(header(definition, custom)?, substances)
}

fn header(definition: Definition<'_>, custom: CustomFields) -> Result<Header, BakeError> {
    Ok(Header {
        id: required(definition.identity.id, ID)?,
        key: required(definition.identity.key.clone(), KEY)?,
        name: required(definition.name.clone(), NAME)?,
        custom,
        is_deprecated: definition.is_deprecated,
        is_declared_isomer: is_declared_isomer(definition),
    })
}

fn refusal(subject: &str, error: &BakeError) -> Arc<Diagnostic> {
    Arc::new(Diagnostic::new(&CANNOT_BAKE, FieldPath::root(), &format!("this {subject} cannot be baked: {error}")))
}

/// A refusal that no rule foresaw becomes an issue of its own, so that its reason reaches the designer.
pub(super) fn refused(definition: Definition<'_>, error: &BakeError) -> Blocked {
    Blocked::by(Issue::in_definition(refusal(definition.at.kind.name(), error), definition))
}

pub(super) fn refused_in_file(path: &str, error: &BakeError) -> Blocked {
    Blocked::by(Issue::in_file(refusal("table", error), &path.into(), &Document::default(), None))
}
