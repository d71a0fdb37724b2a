//! A baked item.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::stacks::{BlockId, ItemId};
use super::tool::{NamedTool, Tool};
use crate::core::chemistry::units::Kelvin;
use crate::core::custom::CustomFields;

/// A baked item.
#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub(crate) id: ItemId,
    pub(crate) key: Arc<str>,
    pub(crate) name: Arc<str>,
    pub(crate) is_deprecated: bool,
    pub(crate) max_stack: NonZeroU32,
    pub(crate) places: Option<BlockId>,
    pub(crate) tool: Option<NamedTool>,
    pub(crate) heat: Option<Kelvin>,
    pub(crate) custom: CustomFields,
    pub(crate) icon: Option<String>,
}

impl Item {
    /// The permanent id.
    pub fn id(&self) -> ItemId {
        self.id
    }

    /// The key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The name for players.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is kept only for old saves.
    pub fn is_deprecated(&self) -> bool {
        self.is_deprecated
    }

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
        self.tool.as_ref().map(NamedTool::tool)
    }

    /// The kind of tool that it is, as the catalogs spell it. Only this tells a studio's own kinds apart.
    pub fn tool_name(&self) -> Option<&str> {
        self.tool.as_ref().map(|tool| &*tool.kind)
    }

    /// The hottest that it makes a vessel, if it is an apparatus that heats.
    pub fn heat(&self) -> Option<Kelvin> {
        self.heat
    }

    /// The values of the studio's own fields.
    pub fn custom(&self) -> &CustomFields {
        &self.custom
    }

    /// Its image, relative to the catalog folder.
    pub fn icon(&self) -> Option<&str> {
        self.icon.as_deref()
    }
}
