//! The baked tables of an export.

use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::bake::Baker;
use super::error::{Damage, Failure, LoadError};
use super::format::GameCatalogs;
use super::format::chemistry::{GameReaction, GameSubstance};
use super::ids::{KnownIds, RecordsBySlot};
use super::own_fields::DeclaredFields;
use super::settings;
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::SubstanceTable;
use crate::core::index::settings::FORMAT;
use crate::core::kinds::assays::ASSAYS;
use crate::core::kinds::baking::BakeError;
use crate::core::kinds::grade_field::GRADE_FIELD;
use crate::core::kinds::own::syntax::FIELDS;
use crate::core::kinds::progression::PROGRESSION;
use crate::core::kinds::settings::FORMAT_FIELD;
use crate::core::matter::block::Block;
use crate::core::matter::catalog::{Catalog, DuplicateError};
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::instruments::Instruments;
use crate::core::matter::item::Item;
use crate::core::matter::progression::Progression;
use crate::core::matter::recipe::Recipe;
use crate::core::schema::kind::Kind;
use crate::core::vessel::solver::Solver;

/// All that a game needs, loaded from an export in memory. Loading touches no file and starts no thread.
///
/// ```
/// use voxel_workshop::GameTables;
///
/// # let bytes = include_bytes!("../../../tests/fixtures/format-1.json");
/// let tables = GameTables::from_json(bytes)?;
/// assert!(tables.blocks().by_key("stone").is_some());
/// assert!(GameTables::from_json(&bytes[..100]).is_err());
/// # Ok::<(), voxel_workshop::LoadError>(())
/// ```
#[derive(Debug, Clone)]
pub struct GameTables {
    blocks: Catalog<Block>,
    items: Catalog<Item>,
    substances: SubstanceTable,
    reactions: Vec<Reaction>,
    recipes: Catalog<Recipe>,
    grade_field: GradeField,
    instruments: Instruments,
    rate_law: RateLaw,
    progression: Option<Progression>,
}

impl GameTables {
    /// Loads what `export --to json` wrote, with this or any earlier release.
    pub fn from_json(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::load(bytes, Notation::Json).map_err(LoadError::of)
    }

    /// Loads what `export --to ron` wrote.
    pub fn from_ron(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::load(bytes, Notation::Ron).map_err(LoadError::of)
    }

    /// Every block.
    pub fn blocks(&self) -> &Catalog<Block> {
        &self.blocks
    }

    /// Every item.
    pub fn items(&self) -> &Catalog<Item> {
        &self.items
    }

    /// Every substance record.
    pub fn substances(&self) -> &SubstanceTable {
        &self.substances
    }

    /// Every reaction, sorted by id.
    pub fn reactions(&self) -> &[Reaction] {
        &self.reactions
    }

    /// Every recipe.
    pub fn recipes(&self) -> &Catalog<Recipe> {
        &self.recipes
    }

    /// The game's grade field. [`Block::grade_field`] gives an ore's.
    pub fn grade_field(&self) -> GradeField {
        self.grade_field
    }

    /// The game's band edges and uncertainties.
    pub fn instruments(&self) -> Instruments {
        self.instruments
    }

    /// What the reactions' rate constants mean.
    pub fn rate_law(&self) -> RateLaw {
        self.rate_law
    }

    /// What a player starts with, or `None` if the game has no progression.
    pub fn progression(&self) -> Option<&Progression> {
        self.progression.as_ref()
    }

    /// The vessel solvers, on these substances and reactions.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(&self.substances, &self.reactions, self.rate_law)
    }

    fn load(bytes: &[u8], notation: Notation) -> Result<Self, Failure> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err(Failure::NotText);
        }
        match notation.parse::<GameCatalogs>(&text) {
            Ok(export) => Self::bake(export),
            Err(failure) => {
                // A later format need not have this one's fields, and its number is then the better answer.
                if let Ok(FormatAlone { format }) = notation.parse(&text) {
                    require_known(format)?;
                }
                Err(failure)
            }
        }
    }

    /// Each definition is dropped as soon as it is baked, so that the next one reuses its memory.
    fn bake(export: GameCatalogs) -> Result<Self, Failure> {
        require_known(export.format)?;
        let ids = KnownIds::of(&export);
        let own_fields = DeclaredFields::read(&export.fields).map_err(|damage| damage.in_part(FIELDS))?;
        let grade_field = settings::grade_field(&export.grade_field).map_err(|damage| damage.in_part(GRADE_FIELD))?;
        let baker = Baker::new(&ids, own_fields, &export.tool_kinds, grade_field);
        let substances = bake_substances(export.substances, &baker)?;
        let records = RecordsBySlot::of(&substances);
        let reactions = bake_reactions(export.reactions, &baker, &records)?;

        let mut blocks = Catalog::<Block>::with_capacity(export.blocks.len());
        for block in export.blocks {
            in_definition(Kind::Block, &block.key, || Ok(blocks.add(baker.block(&block, &records)?)?))?;
        }
        let mut items = Catalog::<Item>::with_capacity(export.items.len());
        for item in export.items {
            in_definition(Kind::Item, &item.key, || Ok(items.add(baker.item(&item)?)?))?;
        }
        let mut recipes = Catalog::<Recipe>::with_capacity(export.recipes.len());
        for recipe in export.recipes {
            in_definition(Kind::Recipe, &recipe.key, || Ok(recipes.add(baker.recipe(&recipe)?)?))?;
        }
        Ok(Self {
            blocks,
            items,
            substances,
            reactions,
            recipes,
            grade_field,
            instruments: settings::instruments(&export.assays).map_err(|damage| damage.in_part(ASSAYS))?,
            rate_law: export.kinetics.0,
            progression: settings::progression(&export.progression, &ids)
                .map_err(|damage| damage.in_part(PROGRESSION))?,
        })
    }
}

#[derive(Clone, Copy)]
enum Notation {
    Json,
    Ron,
}

impl Notation {
    fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T, Failure> {
        match self {
            Self::Json => serde_json::from_str(text).map_err(Failure::Json),
            Self::Ron => ron::from_str(text).map_err(Failure::Ron),
        }
    }
}

#[derive(Deserialize)]
struct FormatAlone {
    format: u32,
}

fn require_known(format: u32) -> Result<(), Failure> {
    match format {
        0 => Err(Damage::from(BakeError::Unusable(FORMAT_FIELD)).in_part(FORMAT_FIELD)),
        1..=FORMAT => Ok(()),
        _ => Err(Failure::TooNew { format }),
    }
}

fn in_definition<T>(kind: Kind, key: &str, bake: impl FnOnce() -> Result<T, Damage>) -> Result<T, Failure> {
    bake().map_err(|damage| damage.in_definition(kind, key))
}

fn bake_substances(exported: Vec<GameSubstance>, baker: &Baker<'_>) -> Result<SubstanceTable, Failure> {
    let mut records = Vec::with_capacity(exported.len());
    for record in exported {
        records.push(in_definition(Kind::Substance, &record.key, || baker.substance(&record))?);
    }
    SubstanceTable::new(records).map_err(|error| Damage::from(error).in_part(Kind::Substance.plural()))
}

fn bake_reactions(
    exported: Vec<GameReaction>,
    baker: &Baker<'_>,
    records: &RecordsBySlot<'_>,
) -> Result<Vec<Reaction>, Failure> {
    let mut reactions = Vec::with_capacity(exported.len());
    let mut ids = FxHashSet::with_capacity_and_hasher(exported.len(), FxBuildHasher);
    let mut keys = FxHashSet::with_capacity_and_hasher(exported.len(), FxBuildHasher);
    for reaction in exported {
        let baked = in_definition(Kind::Reaction, &reaction.key, || {
            if !ids.insert(reaction.id) {
                return Err(DuplicateError::Id(reaction.id).into());
            }
            if !keys.insert(reaction.key.clone()) {
                return Err(DuplicateError::Key(reaction.key.to_string()).into());
            }
            baker.reaction(&reaction, records)
        })?;
        reactions.push(baked);
    }
    reactions.sort_by_key(Reaction::id);
    Ok(reactions)
}
