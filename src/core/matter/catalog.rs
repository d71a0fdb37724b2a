//! The table that holds baked blocks, items or recipes.

use std::collections::{BTreeMap, btree_map, hash_map};
use std::num::NonZeroU32;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::block::Block;
use super::item::Item;
use super::recipe::{Recipe, RecipeId};
use super::stacks::{BlockId, ItemId, StackRules};

/// Why a definition cannot join a catalog.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DuplicateError {
    /// The catalog already has this id.
    #[error("id {0} is taken")]
    Id(u32),
    /// The catalog already has this key.
    #[error("the key `{0}` is taken")]
    Key(String),
    /// A live item already places the block with this id.
    #[error("another item already places block {0}")]
    Placement(u16),
}

/// Blocks, items or recipes by id and by key. Iteration is in order of id.
#[derive(Debug, Clone)]
pub struct Catalog<T> {
    /// In the order in which they were added. The two maps give places in it.
    definitions: Vec<T>,
    by_id: BTreeMap<u32, usize>,
    by_key: FxHashMap<Arc<str>, usize>,
    /// The live item that places each block. It stays empty unless this is a catalog of items.
    placers: FxHashMap<BlockId, ItemId>,
}

impl<T> Default for Catalog<T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<T> Catalog<T> {
    /// The definition with this key.
    pub fn by_key(&self, key: &str) -> Option<&T> {
        Some(&self.definitions[*self.by_key.get(key)?])
    }

    /// Every definition, in order of id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.by_id.values().map(|&place| &self.definitions[place])
    }

    pub(crate) fn with_capacity(count: usize) -> Self {
        Self {
            definitions: Vec::with_capacity(count),
            by_id: BTreeMap::new(),
            by_key: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher),
            placers: FxHashMap::default(),
        }
    }

    fn with_id(&self, id: u32) -> Option<&T> {
        Some(&self.definitions[*self.by_id.get(&id)?])
    }

    fn insert(&mut self, id: u32, key: Arc<str>, definition: T) -> Result<(), DuplicateError> {
        let btree_map::Entry::Vacant(by_id) = self.by_id.entry(id) else { return Err(DuplicateError::Id(id)) };
        let place = self.definitions.len();
        match self.by_key.entry(key) {
            hash_map::Entry::Occupied(taken) => return Err(DuplicateError::Key(taken.key().to_string())),
            hash_map::Entry::Vacant(by_key) => by_key.insert(place),
        };
        by_id.insert(place);
        self.definitions.push(definition);
        Ok(())
    }
}

impl Catalog<Block> {
    /// The block with this id. Air is not found.
    pub fn get(&self, id: BlockId) -> Option<&Block> {
        self.with_id(id.0.into())
    }

    /// Adds a block, unless its id or key is taken.
    pub fn add(&mut self, block: Block) -> Result<(), DuplicateError> {
        self.insert(block.id.0.into(), block.key.clone(), block)
    }
}

impl Catalog<Item> {
    /// The item with this id.
    pub fn get(&self, id: ItemId) -> Option<&Item> {
        self.with_id(id.0)
    }

    /// Adds an item, unless its id or key is taken or a live item already places its block.
    pub fn add(&mut self, item: Item) -> Result<(), DuplicateError> {
        let id = item.id;
        let placed = if item.is_deprecated { None } else { item.places };
        if let Some(block) = placed
            && self.item_placing(block).is_some_and(|other| other != id)
        {
            return Err(DuplicateError::Placement(block.0));
        }
        self.insert(id.0, item.key.clone(), item)?;
        if let Some(block) = placed {
            self.placers.insert(block, id);
        }
        Ok(())
    }
}

impl Catalog<Recipe> {
    /// The recipe with this id.
    pub fn get(&self, id: RecipeId) -> Option<&Recipe> {
        self.with_id(id.0)
    }

    /// Adds a recipe, unless its id or key is taken.
    pub(crate) fn add(&mut self, recipe: Recipe) -> Result<(), DuplicateError> {
        self.insert(recipe.id.0, recipe.key.clone(), recipe)
    }
}

impl StackRules for Catalog<Item> {
    fn max_stack(&self, item: ItemId) -> Option<NonZeroU32> {
        self.get(item).map(Item::max_stack)
    }

    fn item_placing(&self, block: BlockId) -> Option<ItemId> {
        self.placers.get(&block).copied()
    }
}
