//! Baked blocks and items, and the catalog that holds them.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::core::matter::composition::Composition;
use crate::core::matter::stacks::{BlockId, ItemId, StackRules};

/// How a block is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Render {
    /// Nothing shows through.
    Opaque,
    /// Each pixel is either there or not.
    Cutout,
    /// Blended with what is behind it.
    Transparent,
}

impl Render {
    pub(crate) const ALL: [Self; 3] = [Self::Opaque, Self::Cutout, Self::Transparent];
    pub(crate) const NAMES: [&str; 3] = ["Opaque", "Cutout", "Transparent"];

    /// The name as the catalogs spell it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A family of tools.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ToolKind {
    /// For rock and ore.
    Pickaxe,
    /// For wood.
    Axe,
    /// For soil and sand.
    Shovel,
    /// For crops.
    Hoe,
    /// For metal and masonry.
    Hammer,
}

impl ToolKind {
    pub(crate) const ALL: [Self; 5] = [Self::Pickaxe, Self::Axe, Self::Shovel, Self::Hoe, Self::Hammer];
    pub(crate) const NAMES: [&str; 5] = ["Pickaxe", "Axe", "Shovel", "Hoe", "Hammer"];

    /// The name as the catalogs spell it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The tool that an item is, or that a block needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tool {
    /// Its family.
    pub kind: ToolKind,
    /// Its quality, from 0.
    pub tier: u8,
}

/// A side of a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Face {
    /// The upper face.
    Top,
    /// The lower face.
    Bottom,
    /// The four upright faces.
    Side,
}

/// What blocks and items have in common.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Label {
    pub key: Arc<str>,
    pub name: Arc<str>,
    pub is_deprecated: bool,
}

/// A baked block.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    pub(super) id: BlockId,
    pub(super) label: Label,
    pub(super) render: Render,
    pub(super) is_solid: bool,
    pub(super) tool: Option<Tool>,
    pub(super) textures: [Option<String>; 3],
    pub(super) composition: Composition,
}

/// A baked item.
#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub(super) id: ItemId,
    pub(super) label: Label,
    pub(super) max_stack: NonZeroU32,
    pub(super) places: Option<BlockId>,
    pub(super) tool: Option<Tool>,
    pub(super) icon: Option<String>,
}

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

/// Blocks or items by id and by key. Iteration is in order of id.
#[derive(Debug, Clone)]
pub struct Catalog<T> {
    by_id: BTreeMap<u32, T>,
    ids: FxHashMap<Arc<str>, u32>,
    placers: FxHashMap<BlockId, ItemId>,
}

impl<T> Default for Catalog<T> {
    fn default() -> Self {
        Self { by_id: BTreeMap::new(), ids: FxHashMap::default(), placers: FxHashMap::default() }
    }
}

impl<T> Catalog<T> {
    /// The definition with this key.
    pub fn by_key(&self, key: &str) -> Option<&T> {
        self.by_id.get(self.ids.get(key)?)
    }

    /// Every definition, in order of id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.by_id.values()
    }

    fn insert(&mut self, id: u32, key: Arc<str>, definition: T) -> Result<(), DuplicateError> {
        if self.by_id.contains_key(&id) {
            return Err(DuplicateError::Id(id));
        }
        if self.ids.contains_key(&key) {
            return Err(DuplicateError::Key(key.to_string()));
        }
        self.ids.insert(key, id);
        self.by_id.insert(id, definition);
        Ok(())
    }
}

impl Catalog<Block> {
    /// The block with this id. Air is not found.
    pub fn get(&self, id: BlockId) -> Option<&Block> {
        self.by_id.get(&id.0.into())
    }

    /// Adds a block, unless its id or key is taken.
    pub fn add(&mut self, block: Block) -> Result<(), DuplicateError> {
        self.insert(block.id.0.into(), block.label.key.clone(), block)
    }
}

impl Catalog<Item> {
    /// The item with this id.
    pub fn get(&self, id: ItemId) -> Option<&Item> {
        self.by_id.get(&id.0)
    }

    /// Adds an item, unless its id or key is taken or a live item already places its block.
    pub fn add(&mut self, item: Item) -> Result<(), DuplicateError> {
        let (id, placed) = (item.id, item.places.filter(|_| !item.is_deprecated()));
        if let Some(block) = placed.filter(|block| self.placers.get(block).is_some_and(|&other| other != id)) {
            return Err(DuplicateError::Placement(block.0));
        }
        self.insert(id.0, item.label.key.clone(), item)?;
        self.placers.extend(placed.map(|block| (block, id)));
        Ok(())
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

macro_rules! label_accessors {
    ($id:ty) => {
        /// The permanent id.
        pub fn id(&self) -> $id {
            self.id
        }

        /// The key.
        pub fn key(&self) -> &str {
            &self.label.key
        }

        /// The name for players.
        pub fn name(&self) -> &str {
            &self.label.name
        }

        /// Whether it is kept only for old saves.
        pub fn is_deprecated(&self) -> bool {
            self.label.is_deprecated
        }
    };
}

impl Block {
    label_accessors!(BlockId);

    /// How it is drawn.
    pub fn render(&self) -> Render {
        self.render
    }

    /// Whether it stops the player.
    pub fn is_solid(&self) -> bool {
        self.is_solid
    }

    /// The tool needed to harvest it.
    pub fn tool(&self) -> Option<Tool> {
        self.tool
    }

    /// The image on a face, relative to the catalog folder.
    pub fn texture(&self, face: Face) -> Option<&str> {
        self.textures[face as usize].as_deref()
    }

    /// What it is made of.
    pub fn composition(&self) -> &Composition {
        &self.composition
    }
}

impl Item {
    label_accessors!(ItemId);

    /// The largest stack.
    pub fn max_stack(&self) -> NonZeroU32 {
        self.max_stack
    }

    /// The block that it places.
    pub fn places(&self) -> Option<BlockId> {
        self.places
    }

    /// The tool that it is.
    pub fn tool(&self) -> Option<Tool> {
        self.tool
    }

    /// Its image, relative to the catalog folder.
    pub fn icon(&self) -> Option<&str> {
        self.icon.as_deref()
    }
}
