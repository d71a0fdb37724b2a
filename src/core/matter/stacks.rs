//! What inventory code must know about items, without a catalog.

use std::num::NonZeroU32;

/// A block's permanent id. 0 is air.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u16);

impl BlockId {
    /// The empty block, which no catalog defines.
    pub const AIR: Self = Self(0);
}

/// An item's permanent id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub u32);

/// The two questions that an inventory asks about items.
pub trait StackRules {
    /// The largest stack of `item`, or `None` for an unknown item.
    fn max_stack(&self, item: ItemId) -> Option<NonZeroU32>;

    /// The live item that places `block`, if there is one.
    fn item_placing(&self, block: BlockId) -> Option<ItemId>;
}
