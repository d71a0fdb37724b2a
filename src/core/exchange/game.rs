//! The baked catalogs as JSON for an engine. It has no nulls, maps or unions, so that Unity's reader can load it.
//!
//! The doc comments of these structs are the descriptions in the exported schema, so users read them.

use schemars::JsonSchema;
use serde::Serialize;

use super::game_custom::{self, Object, OwnFields};
use super::game_progression::{
    GameGradeField, GameOccurrence, GameProgression, GameRecipe, grade_field, heat, occurrence, progression, recipe,
};
use crate::core::chemistry::reaction::{Arrhenius, Reaction, Term};
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::chemistry::substance::Substance;
use crate::core::index::settings::FORMAT;
use crate::core::kinds::own::syntax::{DECLARATION, FIELDS};
use crate::core::matter::assay::Band;
use crate::core::matter::block::{Block, Face};
use crate::core::matter::composition::Component;
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::instruments::Instruments;
use crate::core::matter::item::Item;
use crate::core::matter::tool::Tool;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

/// What the export works out from other fields, so that an import loses nothing without it.
pub(super) const DERIVED_FIELDS: [&str; 1] = ["substances.atoms"];

/// The baked catalogs of a Voxel Workshop folder. Each list is sorted by id.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Catalogs")]
struct GameCatalogs<'a> {
    format: u32,
    blocks: Vec<GameBlock<'a>>,
    items: Vec<GameItem<'a>>,
    /// One record for each phase of each substance.
    substances: Vec<GameSubstance<'a>>,
    reactions: Vec<GameReaction<'a>>,
    recipes: Vec<GameRecipe<'a>>,
    grade_field: GameGradeField,
    assays: GameAssays,
    /// The rate law. With Moles, a rate is k times each reactant's moles to its order. With Fractions, those moles are
    /// divided by all the moles charged, and the rate is multiplied by them.
    kinetics: &'static str,
    progression: GameProgression,
    /// The game's own kinds of tool, beside the built-in five.
    tool_kinds: Vec<&'a str>,
    /// The declarations of the game's own fields, whose values each definition has under `custom`.
    fields: Vec<serde_json::Value>,
}

/// How much the player's assays tell. Each number is on the grade's scale, from 0 to 1.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Assays")]
struct GameAssays {
    /// A hand specimen below this is lean.
    lean_below: f64,
    /// A hand specimen above this is rich.
    rich_above: f64,
    /// The uncertainty of a density reading: half the width of its bracket.
    density: f64,
    /// The uncertainty of a fire assay.
    fire_assay: f64,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Tool")]
struct GameTool<'a> {
    /// Pickaxe, Axe, Shovel, Hoe, Hammer or one of `tool_kinds`; empty for no tool.
    kind: &'a str,
    tier: u8,
}

/// Paths from the catalog folder; empty for no image.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Textures")]
struct GameTextures<'a> {
    top: &'a str,
    bottom: &'a str,
    side: &'a str,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Component")]
struct GameComponent {
    /// A substance's id.
    substance: u32,
    phase: &'static str,
    moles: f64,
    /// PrimaryOre, Gangue or Fixed.
    role: &'static str,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Block")]
struct GameBlock<'a> {
    id: u16,
    key: &'a str,
    name: &'a str,
    deprecated: bool,
    /// Opaque, Cutout or Transparent.
    render: &'static str,
    solid: bool,
    tool: GameTool<'a>,
    occurs: GameOccurrence,
    textures: GameTextures<'a>,
    composition: Vec<GameComponent>,
    custom: Object,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Item")]
struct GameItem<'a> {
    id: u32,
    key: &'a str,
    name: &'a str,
    deprecated: bool,
    max_stack: u32,
    /// A block's id; 0 for none.
    places: u16,
    tool: GameTool<'a>,
    /// The hottest that it makes a vessel, in K; 0 for none.
    heat: f64,
    /// Empty for no image.
    icon: &'a str,
    custom: Object,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Atoms")]
struct GameAtoms {
    symbol: &'static str,
    count: f64,
}

/// Shomate coefficients in the NIST WebBook's convention, between two temperatures in K.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Range")]
struct GameRange {
    t_min: f64,
    t_max: f64,
    a: f64,
    b: f64,
    c: f64,
    d: f64,
    e: f64,
    f: f64,
    g: f64,
    h: f64,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Substance")]
struct GameSubstance<'a> {
    id: u32,
    key: &'a str,
    name: &'a str,
    deprecated: bool,
    formula: &'a str,
    atoms: Vec<GameAtoms>,
    charge: i32,
    /// Solid, Liquid, Gas or Aqueous.
    phase: &'static str,
    /// In g/mol.
    molar_mass: f64,
    source: &'a str,
    /// Whether the record passes through a vat unchanged, and never forms there.
    vat_inert: bool,
    shomate: Vec<GameRange>,
    custom: Object,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Term")]
struct GameTerm {
    /// A substance's id.
    substance: u32,
    phase: &'static str,
    /// Negative for a reactant.
    coefficient: f64,
    /// 0 for a product.
    order: f64,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Arrhenius")]
struct GameArrhenius {
    a: f64,
    ea_kj_per_mol: f64,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Reaction")]
struct GameReaction<'a> {
    id: u32,
    key: &'a str,
    name: &'a str,
    deprecated: bool,
    terms: Vec<GameTerm>,
    arrhenius: GameArrhenius,
    source: &'a str,
    custom: Object,
}

fn tool(name: Option<&str>, tool: Option<Tool>) -> GameTool<'_> {
    GameTool { kind: name.unwrap_or_default(), tier: tool.map_or(0, |tool| tool.tier) }
}

fn textures(block: &Block) -> GameTextures<'_> {
    let image_on = |face: Face| block.texture(face).unwrap_or_default();
    GameTextures { top: image_on(Face::Top), bottom: image_on(Face::Bottom), side: image_on(Face::Side) }
}

fn component(component: &Component) -> GameComponent {
    GameComponent {
        substance: component.substance.id().0,
        phase: component.substance.phase().name(),
        moles: component.moles.get(),
        role: component.role.name(),
    }
}

fn block<'a>(block: &'a Block, of_game: GradeField, own: OwnFields<'_>) -> GameBlock<'a> {
    GameBlock {
        id: block.id().0,
        key: block.key(),
        name: block.name(),
        deprecated: block.is_deprecated(),
        render: block.render().name(),
        solid: block.is_solid(),
        tool: tool(block.tool_name(), block.tool()),
        occurs: occurrence(block, of_game),
        textures: textures(block),
        composition: block.composition().components().iter().map(component).collect(),
        custom: own.values(block.custom()),
    }
}

fn item<'a>(item: &'a Item, own: OwnFields<'_>) -> GameItem<'a> {
    GameItem {
        id: item.id().0,
        key: item.key(),
        name: item.name(),
        deprecated: item.is_deprecated(),
        max_stack: item.max_stack().get(),
        places: item.places().map_or(0, |block| block.0),
        tool: tool(item.tool_name(), item.tool()),
        heat: heat(item.heat()),
        icon: item.icon().unwrap_or_default(),
        custom: own.values(item.custom()),
    }
}

fn range(range: &ShomateRange) -> GameRange {
    let [a, b, c, d, e, f, g, h] = range.coefficients;
    GameRange { t_min: range.t_min, t_max: range.t_max, a, b, c, d, e, f, g, h }
}

fn substance<'a>(record: &'a Substance, own: OwnFields<'_>) -> GameSubstance<'a> {
    let mut atoms = Vec::new();
    for &(element, count) in record.formula().atoms() {
        atoms.push(GameAtoms { symbol: element.symbol(), count });
    }
    GameSubstance {
        id: record.id().0,
        key: record.key(),
        name: record.name(),
        deprecated: record.is_deprecated(),
        formula: record.formula().as_str(),
        atoms,
        charge: record.charge(),
        phase: record.phase().name(),
        molar_mass: record.molar_mass(),
        source: record.source(),
        vat_inert: record.is_vat_inert(),
        shomate: record.shomate().ranges().iter().map(range).collect(),
        custom: own.values(record.custom()),
    }
}

fn term(term: &Term) -> GameTerm {
    GameTerm {
        substance: term.substance.id().0,
        phase: term.substance.phase().name(),
        coefficient: term.coefficient,
        order: term.order,
    }
}

fn reaction<'a>(reaction: &'a Reaction, own: OwnFields<'_>) -> GameReaction<'a> {
    let Arrhenius { a, ea_kj_per_mol } = reaction.arrhenius();
    GameReaction {
        id: reaction.id(),
        key: reaction.key(),
        name: reaction.name(),
        deprecated: reaction.is_deprecated(),
        terms: reaction.terms().iter().map(term).collect(),
        arrhenius: GameArrhenius { a, ea_kj_per_mol },
        source: reaction.source().unwrap_or_default(),
        custom: own.values(reaction.custom()),
    }
}

fn assays(instruments: Instruments) -> GameAssays {
    GameAssays {
        lean_below: instruments.edges.upper(Band::Lean),
        rich_above: instruments.edges.lower(Band::Rich),
        density: instruments.density.share(),
        fire_assay: instruments.fire_assay.share(),
    }
}

pub(super) fn catalogs(snapshot: &Snapshot) -> Result<impl Serialize, Blocked> {
    let of_game = snapshot.grade_field()?;
    let own = |kind: Kind| OwnFields::of(snapshot, kind);
    Ok(GameCatalogs {
        format: FORMAT,
        blocks: snapshot.blocks()?.iter().map(|baked| block(baked, of_game, own(Kind::Block))).collect(),
        items: snapshot.items()?.iter().map(|baked| item(baked, own(Kind::Item))).collect(),
        substances: snapshot
            .substances()?
            .records()
            .iter()
            .map(|baked| substance(baked, own(Kind::Substance)))
            .collect(),
        reactions: snapshot.reactions()?.iter().map(|baked| reaction(baked, own(Kind::Reaction))).collect(),
        recipes: snapshot.recipes()?.iter().map(|baked| recipe(baked, own(Kind::Recipe))).collect(),
        grade_field: grade_field(of_game),
        assays: assays(snapshot.instruments()?),
        kinetics: snapshot.rate_law()?.name(),
        progression: progression(snapshot.progression()?),
        tool_kinds: snapshot.settings.declarations.tool_kinds.iter().map(|kind| &**kind).collect(),
        fields: game_custom::declarations(snapshot),
    })
}

/// It describes the game's own fields too, so it needs their declarations.
pub(super) fn schema(snapshot: &Snapshot) -> Result<impl Serialize, Blocked> {
    let mut schema = schemars::schema_for!(GameCatalogs<'_>);
    let mut replace = |pointer: String, part: serde_json::Value| {
        if let Some(place) = schema.pointer_mut(&pointer) {
            *place = part;
        }
    };
    replace(format!("/properties/{FIELDS}/items"), game_custom::declaration_schema(&DECLARATION));
    for kind in Kind::WITH_IDS {
        snapshot.require_declarations(kind)?;
        replace(format!("/$defs/{}/properties/{CUSTOM}", kind.struct_name()), OwnFields::of(snapshot, kind).schema());
    }
    Ok(schema)
}
