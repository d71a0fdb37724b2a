//! Tools, which items are and blocks need.

use std::sync::Arc;

use strum::IntoStaticStr;

/// A family of tools.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, IntoStaticStr)]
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
    /// Any of the kinds that `workshop.ron` declares. [`Block::tool_name`](crate::Block::tool_name) and
    /// [`Item::tool_name`](crate::Item::tool_name) say which.
    Custom,
}

impl ToolKind {
    pub(crate) const BUILT_IN: [Self; 5] = [Self::Pickaxe, Self::Axe, Self::Shovel, Self::Hoe, Self::Hammer];

    /// The name as the catalogs spell it, or `Custom` for any of a studio's own kinds.
    pub fn name(self) -> &'static str {
        self.into()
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

/// A tool with the name of its kind. [`Tool`] is `Copy`, and so cannot hold that.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NamedTool {
    pub kind: Arc<str>,
    pub tier: u8,
}

impl NamedTool {
    pub fn tool(&self) -> Tool {
        let built_in = ToolKind::BUILT_IN.into_iter().find(|kind| kind.name() == &*self.kind);
        Tool { kind: built_in.unwrap_or(ToolKind::Custom), tier: self.tier }
    }
}
