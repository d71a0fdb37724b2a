//! Definitions as they were authored. A `None` where a value is required has already been reported.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::kind::Kind;
use super::path::FieldPath;
use super::tables::{Render, Tool, ToolKind};
use super::value::Value;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::reaction::Arrhenius;
use crate::core::chemistry::shomate::{Shomate, ShomateRange};
use crate::core::chemistry::substance::Phase;
use crate::core::matter::composition::Role;

pub(crate) fn phase_of(record: &Value) -> Option<Phase> {
    record.get("phase").as_variant(&Phase::NAMES, &Phase::ALL)
}

fn text_of(record: &Value, field: &str) -> Option<Arc<str>> {
    record.get(field).as_text().cloned()
}

fn tool_of(record: &Value) -> Option<Tool> {
    let tool = record.get("tool");
    Some(Tool {
        kind: tool.get("kind").as_variant(&ToolKind::NAMES, &ToolKind::ALL)?,
        tier: tool.get("tier").as_whole()?,
    })
}

/// A row's way of naming a substance record.
#[derive(Debug, Clone)]
pub(crate) struct RecordName {
    pub key: Option<Arc<str>>,
    pub phase: Option<Phase>,
}

impl RecordName {
    fn new(row: &Value) -> Self {
        Self { key: text_of(row, "substance"), phase: phase_of(row) }
    }

    pub fn get(&self) -> Option<(&str, Phase)> {
        self.key.as_deref().zip(self.phase)
    }

    fn reference(&self, list: &'static str, row: usize) -> Option<Reference<'_>> {
        Some(Reference {
            kind: Kind::Substance,
            key: self.key.as_deref()?,
            phase: self.phase,
            path: FieldPath::cell(list, row, "substance"),
        })
    }
}

/// One definition's mention of another.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reference<'a> {
    pub kind: Kind,
    pub key: &'a str,
    pub phase: Option<Phase>,
    pub path: FieldPath,
}

#[derive(Debug, Clone)]
pub(crate) struct ComponentDef {
    pub record: RecordName,
    pub moles: Option<f64>,
    pub role: Option<Role>,
}

#[derive(Debug, Clone)]
pub(crate) struct BlockDef {
    pub render: Option<Render>,
    pub is_solid: bool,
    pub tool: Option<Tool>,
    /// The written faces, each with its field's name.
    pub textures: Vec<(&'static str, Arc<str>)>,
    pub composition: Vec<ComponentDef>,
}

impl BlockDef {
    fn new(value: &Value) -> Self {
        let component = |row: &Value| ComponentDef {
            record: RecordName::new(row),
            moles: row.get("moles").as_real(),
            role: row.get("role").as_variant(&Role::NAMES, &Role::ALL),
        };
        Self {
            render: value.get("render").as_variant(&Render::NAMES, &Render::ALL),
            is_solid: value.get("solid").is_true(),
            tool: tool_of(value),
            textures: value
                .get("textures")
                .written_fields()
                .filter_map(|(face, path)| Some((face, path.as_text()?.clone())))
                .collect(),
            composition: value.get("composition").rows().iter().map(component).collect(),
        }
    }

    /// The image on `top`, `bottom` or `side`.
    pub fn texture(&self, face: &str) -> Option<&Arc<str>> {
        let written = |name: &str| self.textures.iter().find(|(own, _)| *own == name).map(|(_, path)| path);
        written(face).or_else(|| written("all"))
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.composition.iter().any(|component| component.role == Some(role))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct ItemDef {
    pub max_stack: Option<NonZeroU32>,
    pub places: Option<Arc<str>>,
    pub tool: Option<Tool>,
    pub icon: Option<Arc<str>>,
}

#[derive(Debug, Clone)]
pub(crate) struct SubstanceDef {
    pub formula: Option<Formula>,
    pub charge: Option<i32>,
    pub molar_mass: Option<f64>,
    pub source: Option<Arc<str>>,
    pub shomate: Option<Shomate>,
}

/// A Shomate row, if all ten of its numbers are usable.
pub(crate) fn shomate_range(row: &Value) -> Option<ShomateRange> {
    let Value::Record(_, slots) = row else { return None };
    let mut numbers = [0.0; 10];
    for (number, slot) in numbers.iter_mut().zip(slots) {
        *number = slot.as_real()?;
    }
    let [t_min, t_max, coefficients @ ..] = numbers;
    Some(ShomateRange { t_min, t_max, coefficients })
}

#[derive(Debug, Clone)]
pub(crate) struct TermDef {
    pub record: RecordName,
    pub coefficient: Option<f64>,
    pub order: Option<f64>,
}

#[derive(Debug, Clone)]
pub(crate) struct ReactionDef {
    pub terms: Vec<TermDef>,
    pub arrhenius: Option<Arrhenius>,
    pub source: Option<Arc<str>>,
}

#[derive(Debug, Clone)]
pub(crate) enum Body {
    /// Text that does not parse. It still counts as existing.
    Broken,
    Block(BlockDef),
    Item(ItemDef),
    Substance(SubstanceDef),
    Reaction(ReactionDef),
    /// The keys that a scenario names. The rest of it is read when it runs.
    Scenario(Vec<(Kind, RecordName, FieldPath)>),
}

impl Body {
    pub fn new(kind: Kind, value: &Value) -> Self {
        match kind {
            _ if !matches!(value, Value::Record(..)) => Self::Broken,
            Kind::Block => Self::Block(BlockDef::new(value)),
            Kind::Item => Self::Item(ItemDef {
                max_stack: value.get("max_stack").as_whole().and_then(NonZeroU32::new),
                places: text_of(value, "places"),
                tool: tool_of(value),
                icon: text_of(value, "icon"),
            }),
            Kind::Substance => Self::Substance(SubstanceDef {
                formula: value.get("formula").as_text().and_then(|text| Formula::parse(text).ok()),
                charge: value.get("charge").as_whole(),
                molar_mass: value.get("molar_mass").as_real(),
                source: text_of(value, "source"),
                shomate: value
                    .get("shomate")
                    .rows()
                    .iter()
                    .map(shomate_range)
                    .collect::<Option<_>>()
                    .and_then(Shomate::new),
            }),
            Kind::Scenario => {
                let lists = [("blocks", Kind::Block), ("add", Kind::Substance), ("expect", Kind::Substance)];
                let rows = lists.into_iter().flat_map(|(list, kind)| {
                    value
                        .get(list)
                        .rows()
                        .iter()
                        .enumerate()
                        .map(move |(row, record)| (kind, record, FieldPath::cell(list, row, kind.name())))
                });
                Self::Scenario(
                    rows.map(|(kind, record, path)| {
                        (kind, RecordName { key: text_of(record, kind.name()), phase: phase_of(record) }, path)
                    })
                    .collect(),
                )
            }
            Kind::Reaction => {
                let term = |row: &Value| TermDef {
                    record: RecordName::new(row),
                    coefficient: row.get("coefficient").as_real(),
                    order: row.get("order").as_real(),
                };
                let rate = value.get("arrhenius");
                let arrhenius = rate.get("a").as_real().zip(rate.get("ea_kj_per_mol").as_real());
                Self::Reaction(ReactionDef {
                    terms: value.get("terms").rows().iter().map(term).collect(),
                    arrhenius: arrhenius.map(|(a, ea_kj_per_mol)| Arrhenius { a, ea_kj_per_mol }),
                    source: text_of(value, "source"),
                })
            }
        }
    }

    /// Calls `visit` with each key that the definition names.
    pub fn references<'a>(&'a self, mut visit: impl FnMut(Reference<'a>)) {
        match self {
            Self::Block(block) => block
                .composition
                .iter()
                .enumerate()
                .filter_map(|(row, part)| part.record.reference("composition", row))
                .for_each(visit),
            Self::Reaction(reaction) => reaction
                .terms
                .iter()
                .enumerate()
                .filter_map(|(row, term)| term.record.reference("terms", row))
                .for_each(visit),
            Self::Scenario(named) => named
                .iter()
                .filter_map(|(kind, name, path)| {
                    Some(Reference { kind: *kind, key: name.key.as_deref()?, phase: name.phase, path: *path })
                })
                .for_each(visit),
            Self::Item(ItemDef { places: Some(key), .. }) => {
                visit(Reference { kind: Kind::Block, key, phase: None, path: FieldPath::of("places") })
            }
            _ => {}
        }
    }

    /// Calls `visit` with each image path, as it is written.
    pub fn images(&self, mut visit: impl FnMut(FieldPath, &str)) {
        match self {
            Self::Block(block) => {
                block.textures.iter().for_each(|(face, path)| visit(FieldPath::of("textures").join(face), path))
            }
            Self::Item(ItemDef { icon: Some(path), .. }) => visit(FieldPath::of("icon"), path),
            _ => {}
        }
    }
}
