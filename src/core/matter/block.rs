//! A baked block.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::composition::Composition;
use super::grade_field::GradeField;
use super::occurrence::Occurrence;
use super::stacks::BlockId;
use super::tool::{NamedTool, Tool};
use crate::core::custom::CustomFields;

/// How a block is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, IntoStaticStr, VariantArray, Serialize, Deserialize)]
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
    /// The name as the catalogs spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }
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

/// The image on each face, relative to the catalog folder.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Textures {
    pub top: Option<String>,
    pub bottom: Option<String>,
    pub side: Option<String>,
}

/// A baked block.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    pub(crate) id: BlockId,
    pub(crate) key: Arc<str>,
    pub(crate) name: Arc<str>,
    pub(crate) is_deprecated: bool,
    pub(crate) render: Render,
    pub(crate) is_solid: bool,
    pub(crate) tool: Option<NamedTool>,
    pub(crate) custom: CustomFields,
    pub(crate) textures: Textures,
    pub(crate) composition: Composition,
    pub(crate) occurrence: Option<Occurrence>,
}

impl Block {
    /// The permanent id.
    pub fn id(&self) -> BlockId {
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
        self.tool.as_ref().map(NamedTool::tool)
    }

    /// The kind of tool that it needs, as the catalogs spell it. Only this tells a studio's own kinds apart.
    pub fn tool_name(&self) -> Option<&str> {
        self.tool.as_ref().map(|tool| &*tool.kind)
    }

    /// The values of the studio's own fields.
    pub fn custom(&self) -> &CustomFields {
        &self.custom
    }

    /// The image on a face, relative to the catalog folder.
    pub fn texture(&self, face: Face) -> Option<&str> {
        match face {
            Face::Top => self.textures.top.as_deref(),
            Face::Bottom => self.textures.bottom.as_deref(),
            Face::Side => self.textures.side.as_deref(),
        }
    }

    /// What it is made of.
    pub fn composition(&self) -> &Composition {
        &self.composition
    }

    /// Where it is found. `None` for a block that only players place.
    pub fn occurrence(&self) -> Option<&Occurrence> {
        self.occurrence.as_ref()
    }

    /// The field that gives its grades: the game's, with the parts that it has of its own.
    pub fn grade_field(&self, of_game: GradeField) -> GradeField {
        match &self.occurrence {
            Some(occurrence) => occurrence.own_field.over(of_game),
            None => of_game,
        }
    }
}
