//! Blocks.

use std::sync::{Arc, LazyLock};

use super::baking::{BakeError, Header, required};
use super::rows::{self, RecordName, SUBSTANCE, repeats};
use super::textures::{self, TexturesDef};
use super::{occurs, tool};
use crate::core::chemistry::substance::SubstanceTable;
use crate::core::chemistry::units::Moles;
use crate::core::matter::block::{Block, Face, Render, Textures};
use crate::core::matter::composition::{Component, Composition, Role};
use crate::core::matter::occurrence::Occurrence;
use crate::core::matter::stacks::BlockId;
use crate::core::matter::tool::NamedTool;
use crate::core::schema::common;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::image_path;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::{Limit, RealRange};
use crate::core::schema::rule::{RuleInfo, error, warning};
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;

const RENDER_HELP: &str = "Nothing shows through an opaque block. A cutout has holes, as leaves do, and a transparent \
    block blends with what is behind it.";
const ROLE_HELP: &str = "Primary ore is what the player is after, and grows with the grade. Gangue is waste rock, and \
    shrinks as the grade rises. A fixed amount is the same at every grade.";
const MOLES_HELP: &str = "The most that one block holds: primary ore has this much at grade 1, and gangue at grade 0.";

pub(super) static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let fields = vec![
        common::id(u16::MAX.into()),
        common::key(),
        common::name(),
        Field::optional("render", Type::variant_of::<Render>(), RENDER_HELP)
            .labelled("drawn as")
            .defaulting_to(Value::variant(Render::Opaque.name())),
        Field::optional("solid", Type::Bool, "Whether the player bumps into it, or passes through as through water.")
            .labelled("stops the player")
            .defaulting_to(Value::Bool(true)),
        tool::field("The tool that is needed to harvest it."),
        occurs::field(),
        Field::optional("textures", Type::Record(textures::schema()), "The images on its faces.").labelled("images"),
        Field::optional("composition", Type::table(COMPONENT.clone()), "The substances that one block is made of."),
        common::custom("Block", Vec::new()),
        common::deprecated(),
        common::notes(),
        common::allow(),
    ];
    Schema::new("Block", fields)
});

static COMPONENT: LazyLock<Arc<Schema>> = LazyLock::new(component_schema);

fn component_schema() -> Arc<Schema> {
    let amount = RealRange { limit: Limit::Above(0.0), rule: &NON_POSITIVE_MOLES };
    let fields = vec![
        rows::substance_field(),
        rows::phase_field(),
        Field::required("moles", Type::Real(amount), MOLES_HELP)
            .in_moles_of(rows::SUBSTANCE)
            .starting_as(Value::Real(100.0)),
        Field::required("role", Type::variant_of::<Role>(), ROLE_HELP)
            .identifying()
            .starting_after_rows(ore_and_then_gangue),
    ];
    Schema::new("Component", fields)
}

fn ore_and_then_gangue(rows_above: &[Value]) -> Value {
    let role = if rows_above.is_empty() { Role::PrimaryOre } else { Role::Gangue };
    Value::variant(role.name())
}

/// Adds a row to the composition of a block that is yet to be written.
#[cfg(feature = "gui")]
pub(crate) fn add_component(block: &mut Value, record: &RecordName, moles: f64, role: Role) {
    let fields = [
        (SUBSTANCE, record.key.clone().map_or(Value::Absent, Value::Text)),
        (common::PHASE, record.phase.map_or(Value::Absent, |phase| Value::variant(phase.name()))),
        ("moles", Value::Real(moles)),
        ("role", Value::variant(role.name())),
    ];
    let mut rows = block.get("composition").rows().to_vec();
    rows.push(Value::record(&COMPONENT, fields));
    block.put("composition", Value::List(rows));
}

/// Where the substance of a component is written.
#[cfg(feature = "authoring")]
pub(crate) fn substance_path(component: usize) -> FieldPath {
    FieldPath::cell("composition", component, SUBSTANCE)
}

/// Where the amount of a component is written.
#[cfg(feature = "gui")]
pub(crate) fn moles_path(component: usize) -> FieldPath {
    FieldPath::cell("composition", component, "moles")
}

#[derive(Debug, Clone)]
pub(crate) struct BlockDef {
    pub render: Option<Render>,
    pub is_solid: bool,
    pub tool: Option<NamedTool>,
    pub occurrence: Option<Box<Occurrence>>,
    textures: Option<Box<TexturesDef>>,
    pub composition: Vec<ComponentDef>,
}

#[derive(Debug, Clone)]
pub(crate) struct ComponentDef {
    pub record: RecordName,
    pub moles: Option<f64>,
    pub role: Option<Role>,
}

pub(super) fn read(value: &Value, diagnostics: &mut Diagnostics) -> BlockDef {
    let block = BlockDef {
        render: value.get("render").as_variant(),
        is_solid: value.get("solid").is_true(),
        tool: tool::read(value),
        occurrence: occurs::read(value, diagnostics),
        textures: textures::read(value.get("textures")),
        composition: value.get("composition").rows().iter().map(read_component).collect(),
    };
    check_repeats(&block.composition, diagnostics);
    check_ore_and_gangue(&block, diagnostics);
    block
}

#[cfg(feature = "authoring")]
pub(super) fn simplify(block: &mut Value) {
    textures::simplify(block);
    occurs::simplify(block);
}

fn read_component(row: &Value) -> ComponentDef {
    ComponentDef {
        record: RecordName::read(row),
        moles: row.get("moles").as_real(),
        role: row.get("role").as_variant(),
    }
}

impl BlockDef {
    /// The image on a face, as its path is written.
    pub fn texture(&self, face: Face) -> Option<&str> {
        self.textures.as_ref()?.on(face)
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.first_row_with(role).is_some()
    }

    fn first_row_with(&self, role: Role) -> Option<usize> {
        self.composition.iter().position(|component| component.role == Some(role))
    }

    pub fn bake(&self, header: Header, substances: &SubstanceTable) -> Result<Block, BakeError> {
        let mut components = Vec::with_capacity(self.composition.len());
        for component in &self.composition {
            let substance = component.record.bake(substances)?;
            let moles = Moles::new(required(component.moles, "moles")?)?;
            let role = required(component.role, "role")?;
            components.push(required(Component::new(substance, moles, role), "moles")?);
        }
        let texture = |face: Face| self.texture(face).and_then(image_path);
        Ok(Block {
            id: BlockId(required(header.id.try_into().ok(), common::ID)?),
            key: header.key.clone(),
            name: header.name,
            is_deprecated: header.is_deprecated,
            render: required(self.render, "render")?,
            is_solid: self.is_solid,
            tool: self.tool.clone(),
            occurrence: self.occurrence.as_deref().copied(),
            custom: header.custom,
            textures: Textures { top: texture(Face::Top), bottom: texture(Face::Bottom), side: texture(Face::Side) },
            composition: Composition::new(header.key, components),
        })
    }
}

pub(super) static RULES: &[&RuleInfo] =
    &[&NON_POSITIVE_MOLES, &DUPLICATE_COMPONENT, &ORE_WITHOUT_GANGUE, &GANGUE_WITHOUT_ORE];

static NON_POSITIVE_MOLES: RuleInfo = error(
    "non-positive-moles",
    "A substance in the block has an amount of zero or less, which cannot be mined. Give it an amount above zero, or \
     remove its row to leave it out.",
)
.shown_by(
    Kind::Block,
    r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "quartz", moles: «0¦400», role: Fixed)]),"#,
);

static DUPLICATE_COMPONENT: RuleInfo = error(
    "duplicate-component",
    "Two rows of the block have the same substance, phase and role. Add their amounts together in one row, and remove \
     the other. A substance may appear once in each role.",
)
.shown_by(
    Kind::Block,
    r#"Block(id: 900, key: "dune", name: "Dune", composition: [
    (substance: "quartz", moles: «300, role: Fixed),
    (substance: "quartz", moles: 100¦400», role: Fixed),
]),"#,
);

fn check_repeats(components: &[ComponentDef], diagnostics: &mut Diagnostics) {
    for repeat in repeats(components, |component| component.record.get().zip(component.role)) {
        let key = components[repeat.row].record.quoted_key();
        let message = format!("{key} is already in row {} with this phase and role", repeat.first + 1);
        diagnostics.add(&DUPLICATE_COMPONENT, FieldPath::cell("composition", repeat.row, SUBSTANCE), message);
    }
}

static ORE_WITHOUT_GANGUE: RuleInfo = warning(
    "ore-without-gangue",
    "The block has a primary ore but no gangue, which is waste rock. It would be pure at every grade, and would smelt \
     to pure metal. Add a substance such as quartz as gangue. If you mean it to be pure, as a nugget is, allow this \
     warning.",
)
.shown_by(
    Kind::Block,
    r#"Block(id: 900, key: "green_ore", name: "Green Ore", composition: [
    (substance: "malachite", moles: 120, role: PrimaryOre),«¦
    (substance: "quartz", moles: 350, role: Gangue),»
]),"#,
);

static GANGUE_WITHOUT_ORE: RuleInfo = warning(
    "gangue-without-ore",
    "The block has gangue, which is waste rock, but no primary ore. Gangue shrinks as the grade rises, so at grade 1 \
     none of it would be left. Add a primary ore, or if the block is plain rock, change the role to fixed.",
)
.shown_by(
    Kind::Block,
    r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "quartz", moles: 400, role: «Gangue¦Fixed»)]),"#,
);

fn check_ore_and_gangue(block: &BlockDef, diagnostics: &mut Diagnostics) {
    // A role that cannot be read may be the one that is missing.
    if block.composition.iter().any(|component| component.role.is_none()) {
        return;
    }
    let role_path = |row: usize| FieldPath::cell("composition", row, "role");
    match (block.first_row_with(Role::PrimaryOre), block.first_row_with(Role::Gangue)) {
        (Some(ore), None) => {
            diagnostics
                .add(&ORE_WITHOUT_GANGUE, role_path(ore), "this ore has no `Gangue`, so it would smelt to pure metal")
                .help("add its waste rock, or allow this warning (`allow: [\"ore-without-gangue\"]`)");
        }
        (None, Some(gangue)) => {
            let message = "this block has `Gangue` but no `PrimaryOre`, so it shrinks as its grade rises";
            diagnostics
                .add(&GANGUE_WITHOUT_ORE, role_path(gangue), message)
                .help("add the ore, or make this component `Fixed`");
        }
        _ => {}
    }
}
