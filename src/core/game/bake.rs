//! From each definition of the export to its baked type, whose constructor checks it again.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::error::{Damage, require};
use super::format::Text;
use super::format::chemistry::{GameRange, GameReaction, GameSubstance};
use super::format::matter::{GameBlock, GameItem, GameItemCount, GameOccurrence, GameRecipe, GameTool};
use super::format::own_values::OwnValues;
use super::ids::{KnownIds, NO_ID, RecordsBySlot};
use super::own_fields::DeclaredFields;
use super::settings::grade_field;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::reaction::{Arrhenius, Reaction, ReactionParts, Term};
use crate::core::chemistry::shomate::{Shomate, ShomateRange};
use crate::core::chemistry::substance::{Substance, SubstanceId, SubstanceParts};
use crate::core::chemistry::units::{Kelvin, Moles};
use crate::core::custom::CustomFields;
use crate::core::kinds::baking::required;
use crate::core::kinds::occurs::{FARTHEST_LEVEL, OCCURS};
use crate::core::kinds::shomate::RANGES;
use crate::core::kinds::tool::{TOOL, built_in_kinds};
use crate::core::matter::block::{Block, Textures};
use crate::core::matter::composition::{Component, Composition};
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::item::Item;
use crate::core::matter::occurrence::{Occurrence, OwnGradeField};
use crate::core::matter::recipe::{ItemCount, Portion, Recipe, RecipeId};
use crate::core::matter::stacks::{BlockId, ItemId};
use crate::core::matter::tool::NamedTool;
use crate::core::schema::common::{ID, KEY};
use crate::core::schema::identity::is_key;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::is_plain_image_path;

/// What every definition of one export is read against.
pub(super) struct Baker<'a> {
    ids: &'a KnownIds,
    own_fields: DeclaredFields,
    tool_kinds: Vec<Arc<str>>,
    field_of_game: GradeField,
}

impl<'a> Baker<'a> {
    pub fn new(
        ids: &'a KnownIds,
        own_fields: DeclaredFields,
        own_tool_kinds: &[Text],
        field_of_game: GradeField,
    ) -> Self {
        let mut tool_kinds = built_in_kinds();
        tool_kinds.extend(own_tool_kinds.iter().map(|kind| Arc::from(&**kind)));
        Self { ids, own_fields, tool_kinds, field_of_game }
    }

    pub fn substance(&self, record: &GameSubstance) -> Result<Substance, Damage> {
        Ok(Substance::new(SubstanceParts {
            id: SubstanceId(record.id),
            key: checked_key(record.id, &record.key)?,
            name: Arc::from(&*record.name),
            formula: Formula::parse(&record.formula).map_err(Damage::Formula)?,
            charge: record.charge,
            phase: record.phase.0,
            molar_mass: record.molar_mass,
            source: Arc::from(&*record.source),
            shomate: required(Shomate::new(record.shomate.iter().map(range).collect()), RANGES)?,
            is_vat_inert: record.vat_inert,
            custom: self.custom(Kind::Substance, &record.custom)?,
            deprecated: record.deprecated,
            is_declared_isomer: record.isomer,
        })?)
    }

    pub fn reaction(&self, reaction: &GameReaction, records: &RecordsBySlot<'_>) -> Result<Reaction, Damage> {
        let mut terms = Vec::with_capacity(reaction.terms.len());
        for term in &reaction.terms {
            let substance = records.require(term.substance, term.phase.0)?;
            terms.push(Term { substance, coefficient: term.coefficient, order: term.order });
        }
        Ok(Reaction::new(ReactionParts {
            id: reaction.id,
            key: checked_key(reaction.id, &reaction.key)?,
            name: Arc::from(&*reaction.name),
            terms,
            arrhenius: Arrhenius { a: reaction.arrhenius.a, ea_kj_per_mol: reaction.arrhenius.ea_kj_per_mol },
            source: unless_empty(&reaction.source).map(Arc::from),
            custom: self.custom(Kind::Reaction, &reaction.custom)?,
            deprecated: reaction.deprecated,
        })?)
    }

    pub fn block(&self, block: &GameBlock, records: &RecordsBySlot<'_>) -> Result<Block, Damage> {
        let key = checked_key(block.id.into(), &block.key)?;
        let mut components = Vec::with_capacity(block.composition.len());
        for component in &block.composition {
            let substance = records.require(component.substance, component.phase.0)?;
            let baked = Component::new(substance, Moles::new(component.moles)?, component.role.0);
            components.push(required(baked, "moles")?);
        }
        Ok(Block {
            id: BlockId(block.id),
            key: key.clone(),
            name: Arc::from(&*block.name),
            is_deprecated: block.deprecated,
            render: block.render.0,
            is_solid: block.solid,
            tool: self.tool(&block.tool)?,
            custom: self.custom(Kind::Block, &block.custom)?,
            textures: Textures {
                top: image(&block.textures.top, "top")?,
                bottom: image(&block.textures.bottom, "bottom")?,
                side: image(&block.textures.side, "side")?,
            },
            composition: Composition::new(key, components),
            occurrence: self.occurrence(&block.occurs)?,
        })
    }

    pub fn item(&self, item: &GameItem) -> Result<Item, Damage> {
        let mut places = None;
        if u32::from(item.places) != NO_ID {
            self.ids.require(Kind::Block, item.places.into())?;
            places = Some(BlockId(item.places));
        }
        Ok(Item {
            id: ItemId(item.id),
            key: checked_key(item.id, &item.key)?,
            name: Arc::from(&*item.name),
            is_deprecated: item.deprecated,
            max_stack: required(NonZeroU32::new(item.max_stack), "max_stack")?,
            places,
            tool: self.tool(&item.tool)?,
            heat: heat(item.heat)?,
            custom: self.custom(Kind::Item, &item.custom)?,
            icon: image(&item.icon, "icon")?,
        })
    }

    pub fn recipe(&self, recipe: &GameRecipe) -> Result<Recipe, Damage> {
        let mut matter = Vec::with_capacity(recipe.matter.len());
        for portion in &recipe.matter {
            matter.push(required(Portion::new(self.ids.substance(portion.substance)?, portion.kg), "kg")?);
        }
        Ok(Recipe {
            id: RecipeId(recipe.id),
            key: checked_key(recipe.id, &recipe.key)?,
            name: Arc::from(&*recipe.name),
            is_deprecated: recipe.deprecated,
            items: recipe.items.iter().map(|counted| self.item_count(counted)).collect::<Result<_, _>>()?,
            matter,
            needs: recipe.needs.iter().map(|&id| self.ids.item(id)).collect::<Result<_, _>>()?,
            heat: heat(recipe.heat)?,
            makes: self.item_count(&recipe.makes)?,
            custom: self.custom(Kind::Recipe, &recipe.custom)?,
        })
    }

    fn custom(&self, kind: Kind, values: &OwnValues) -> Result<CustomFields, Damage> {
        self.own_fields.values(kind, values, self.ids)
    }

    fn item_count(&self, counted: &GameItemCount) -> Result<ItemCount, Damage> {
        Ok(ItemCount { item: self.ids.item(counted.item)?, count: required(NonZeroU32::new(counted.count), "count")? })
    }

    fn tool(&self, tool: &GameTool) -> Result<Option<NamedTool>, Damage> {
        let Some(name) = unless_empty(&tool.kind) else { return Ok(None) };
        let kind = required(self.tool_kinds.iter().find(|&kind| **kind == *name), TOOL)?;
        Ok(Some(NamedTool { kind: kind.clone(), tier: tool.tier }))
    }

    fn occurrence(&self, occurs: &GameOccurrence) -> Result<Option<Occurrence>, Damage> {
        if occurs.share == 0.0 {
            return Ok(None);
        }
        let min_y = if occurs.min_y == -FARTHEST_LEVEL { None } else { Some(occurs.min_y) };
        let max_y = if occurs.max_y == FARTHEST_LEVEL { None } else { Some(occurs.max_y) };
        let own_field = OwnGradeField::differing(grade_field(&occurs.grade_field)?, self.field_of_game);
        Ok(Some(required(Occurrence::new(occurs.share, min_y, max_y, own_field), OCCURS)?))
    }
}

/// The key of a definition whose id and key are both well formed.
fn checked_key(id: u32, key: &str) -> Result<Arc<str>, Damage> {
    require(id != NO_ID, ID)?;
    require(is_key(key), KEY)?;
    Ok(key.into())
}

fn range(range: &GameRange) -> ShomateRange {
    let &GameRange { t_min, t_max, a, b, c, d, e, f, g, h } = range;
    ShomateRange { t_min, t_max, coefficients: [a, b, c, d, e, f, g, h] }
}

fn unless_empty(text: &str) -> Option<&str> {
    if text.is_empty() { None } else { Some(text) }
}

/// A game opens this path, so it must not lead out of the folder.
fn image(path: &str, field: &'static str) -> Result<Option<String>, Damage> {
    let Some(path) = unless_empty(path) else { return Ok(None) };
    require(is_plain_image_path(path), field)?;
    Ok(Some(path.to_owned()))
}

fn heat(kelvin: f64) -> Result<Option<Kelvin>, Damage> {
    if kelvin == 0.0 { Ok(None) } else { Ok(Some(Kelvin::new(kelvin)?)) }
}
