//! From the baked tables to the export for the game. `core/game` has its form, and the way back.

pub(super) mod own_fields;
pub(super) mod schema;

use self::own_fields::OwnFields;
use crate::core::chemistry::reaction::{Arrhenius, Reaction, Term};
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::Kelvin;
use crate::core::game::format::GameCatalogs;
use crate::core::game::format::chemistry::{
    GameArrhenius, GameAtoms, GameRange, GameReaction, GameSubstance, GameTerm,
};
use crate::core::game::format::matter::{
    GameBlock, GameComponent, GameItem, GameItemCount, GameOccurrence, GamePortion, GameRecipe, GameTextures, GameTool,
};
use crate::core::game::format::settings::{GameAssays, GameGradeField, GameProgression};
use crate::core::game::word::Word;
use crate::core::index::settings::FORMAT;
use crate::core::kinds::occurs::FARTHEST_LEVEL;
use crate::core::matter::block::{Block, Face};
use crate::core::matter::composition::Component;
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::item::Item;
use crate::core::matter::occurrence::Occurrence;
use crate::core::matter::progression::Progression;
use crate::core::matter::recipe::{ItemCount, Portion, Recipe};
use crate::core::matter::tool::Tool;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

/// What the export works out from other fields, so that an import loses nothing without it.
pub(super) const DERIVED_FIELDS: [&str; 1] = ["substances.atoms"];

pub(super) fn catalogs(snapshot: &Snapshot) -> Result<GameCatalogs, Blocked> {
    let of_game = snapshot.grade_field()?;
    let own = |kind: Kind| OwnFields::of(snapshot, kind);
    let records = snapshot.substances()?.records();
    Ok(GameCatalogs {
        format: FORMAT,
        blocks: snapshot.blocks()?.iter().map(|baked| block(baked, of_game, own(Kind::Block))).collect(),
        items: snapshot.items()?.iter().map(|baked| item(baked, own(Kind::Item))).collect(),
        substances: records.iter().map(|baked| substance(baked, own(Kind::Substance))).collect(),
        reactions: snapshot.reactions()?.iter().map(|baked| reaction(baked, own(Kind::Reaction))).collect(),
        recipes: snapshot.recipes()?.iter().map(|baked| recipe(baked, own(Kind::Recipe))).collect(),
        grade_field: grade_field(of_game),
        assays: GameAssays::of(snapshot.instruments()?),
        kinetics: Word(snapshot.rate_law()?),
        progression: progression(snapshot.progression()?),
        tool_kinds: snapshot.settings.declarations.tool_kinds.iter().map(|kind| (**kind).into()).collect(),
        fields: own_fields::declarations(snapshot),
    })
}

fn block(block: &Block, of_game: GradeField, own: OwnFields<'_>) -> GameBlock {
    GameBlock {
        id: block.id().0,
        key: block.key().into(),
        name: block.name().into(),
        deprecated: block.is_deprecated(),
        render: Word(block.render()),
        solid: block.is_solid(),
        tool: tool(block.tool_name(), block.tool()),
        occurs: occurrence(block, of_game),
        textures: textures(block),
        composition: block.composition().components().iter().map(component).collect(),
        custom: own.values(block.custom()),
    }
}

fn tool(name: Option<&str>, tool: Option<Tool>) -> GameTool {
    GameTool { kind: name.unwrap_or_default().into(), tier: tool.map_or(0, |tool| tool.tier) }
}

fn occurrence(block: &Block, of_game: GradeField) -> GameOccurrence {
    let found = block.occurrence();
    GameOccurrence {
        share: found.map_or(0.0, Occurrence::share),
        min_y: found.and_then(Occurrence::min_y).unwrap_or(-FARTHEST_LEVEL),
        max_y: found.and_then(Occurrence::max_y).unwrap_or(FARTHEST_LEVEL),
        grade_field: grade_field(block.grade_field(of_game)),
    }
}

fn textures(block: &Block) -> GameTextures {
    let image_on = |face: Face| block.texture(face).unwrap_or_default().into();
    GameTextures { top: image_on(Face::Top), bottom: image_on(Face::Bottom), side: image_on(Face::Side) }
}

fn component(component: &Component) -> GameComponent {
    GameComponent {
        substance: component.substance.id().0,
        phase: Word(component.substance.phase()),
        moles: component.moles.get(),
        role: Word(component.role),
    }
}

fn item(item: &Item, own: OwnFields<'_>) -> GameItem {
    GameItem {
        id: item.id().0,
        key: item.key().into(),
        name: item.name().into(),
        deprecated: item.is_deprecated(),
        max_stack: item.max_stack().get(),
        places: item.places().map_or(0, |block| block.0),
        tool: tool(item.tool_name(), item.tool()),
        heat: item.heat().map_or(0.0, Kelvin::get),
        icon: item.icon().unwrap_or_default().into(),
        custom: own.values(item.custom()),
    }
}

fn substance(record: &Substance, own: OwnFields<'_>) -> GameSubstance {
    let mut atoms = Vec::new();
    for &(element, count) in record.formula().atoms() {
        atoms.push(GameAtoms { symbol: element.symbol(), count });
    }
    GameSubstance {
        id: record.id().0,
        key: record.key().into(),
        name: record.name().into(),
        deprecated: record.is_deprecated(),
        formula: record.formula().as_str().into(),
        atoms,
        charge: record.charge(),
        phase: Word(record.phase()),
        molar_mass: record.molar_mass(),
        source: record.source().into(),
        vat_inert: record.is_vat_inert(),
        isomer: record.is_declared_isomer(),
        shomate: record.shomate().ranges().iter().map(range).collect(),
        custom: own.values(record.custom()),
    }
}

fn range(range: &ShomateRange) -> GameRange {
    let [a, b, c, d, e, f, g, h] = range.coefficients;
    GameRange { t_min: range.t_min, t_max: range.t_max, a, b, c, d, e, f, g, h }
}

fn reaction(reaction: &Reaction, own: OwnFields<'_>) -> GameReaction {
    let Arrhenius { a, ea_kj_per_mol } = reaction.arrhenius();
    GameReaction {
        id: reaction.id(),
        key: reaction.key().into(),
        name: reaction.name().into(),
        deprecated: reaction.is_deprecated(),
        terms: reaction.terms().iter().map(term).collect(),
        arrhenius: GameArrhenius { a, ea_kj_per_mol },
        source: reaction.source().unwrap_or_default().into(),
        custom: own.values(reaction.custom()),
    }
}

fn term(term: &Term) -> GameTerm {
    GameTerm {
        substance: term.substance.id().0,
        phase: Word(term.substance.phase()),
        coefficient: term.coefficient,
        order: term.order,
    }
}

fn recipe(recipe: &Recipe, own: OwnFields<'_>) -> GameRecipe {
    GameRecipe {
        id: recipe.id().0,
        key: recipe.key().into(),
        name: recipe.name().into(),
        deprecated: recipe.is_deprecated(),
        items: recipe.items().iter().copied().map(item_count).collect(),
        matter: recipe.matter().iter().map(portion).collect(),
        needs: recipe.needs().iter().map(|item| item.0).collect(),
        heat: recipe.heat().map_or(0.0, Kelvin::get),
        makes: item_count(recipe.makes()),
        custom: own.values(recipe.custom()),
    }
}

fn item_count(counted: ItemCount) -> GameItemCount {
    GameItemCount { item: counted.item.0, count: counted.count.get() }
}

fn portion(portion: &Portion) -> GamePortion {
    GamePortion { substance: portion.substance.0, kg: portion.kilograms }
}

fn grade_field(field: GradeField) -> GameGradeField {
    GameGradeField { seed: field.seed, min: field.min.get(), max: field.max.get(), scale: field.scale }
}

fn progression(baked: Option<Progression>) -> GameProgression {
    let Some(baked) = baked else { return GameProgression::default() };
    GameProgression {
        start: baked.start().iter().map(|item| item.0).collect(),
        ambient: baked.ambient().iter().map(|substance| substance.0).collect(),
        patience: baked.patience_seconds(),
    }
}
