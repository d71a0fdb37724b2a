//! The columns of a table. They follow from the schema, and the computed ones from the ores that there are.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::subject::Subject;
use crate::core::chemistry::element::Element;
use crate::core::edit::identity::handles::Spot;
use crate::core::edit::many::is_identity;
use crate::core::kinds::occurs::OCCURS;
use crate::core::matter::composition::Role;
use crate::core::schema::common::{DEPRECATED, NAME};
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Leaf, TextKind, Type};
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::capitalised;
use crate::core::words::heading;

/// What a column is known by, wherever it stands.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum ColumnId {
    /// The definition that a list's row belongs to.
    Owner,
    /// A field of the definition, or of the list's row.
    Field(FieldPath),
    /// What the moles in this field weigh.
    MassOfMoles(FieldPath),
    OfBlock(BlockFigure),
}

/// What is worked out for one block at a grade.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum BlockFigure {
    Mass,
    AllMetals,
    MetalSymbols,
    Metal(Element),
}

/// A cell, wherever its row and its column go.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct CellId {
    pub row: Spot,
    pub column: ColumnId,
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub id: ColumnId,
    /// With its unit: `Moles (mol)`.
    pub heading: String,
    pub help: String,
    /// `None` for a column that is read-only.
    pub field: Option<Field>,
    pub is_numeric: bool,
    /// Whether it holds the key or the id of a definition. A field of a list's rows may have such a name, and is neither.
    pub is_identity: bool,
    /// Whether it is shown until the user chooses otherwise.
    pub is_usual: bool,
}

impl ColumnId {
    pub fn field_path(&self) -> Option<&FieldPath> {
        if let Self::Field(path) = self { Some(path) } else { None }
    }
}

impl Column {
    /// An id is a number only in how it is written.
    pub fn can_be_scaled(&self) -> bool {
        self.is_numeric && self.field.is_some() && !self.is_identity
    }

    fn of_field(leaf: &Leaf<'_>, subject: &Subject) -> Self {
        let field = leaf.field;
        let is_image = matches!(field.ty, Type::Text(TextKind::Image));
        // The depths and the grade field would push a studio's own fields out of sight.
        let is_detail = leaf.path.starts_with(&FieldPath::of(OCCURS)) && !field.stands_for_record;
        Self {
            id: ColumnId::Field(leaf.path.clone()),
            heading: heading(field),
            help: field.help.clone(),
            field: Some(field.clone()),
            is_numeric: matches!(field.ty, Type::Whole(_) | Type::Real(_)),
            is_identity: subject.list.is_none() && is_identity(&leaf.path),
            is_usual: leaf.path.is(DEPRECATED) || !(field.is_upkeep || is_image || is_detail),
        }
    }

    fn of_text(id: ColumnId, heading: &str, help: &str) -> Self {
        let heading = heading.to_owned();
        Self { id, heading, help: help.to_owned(), field: None, is_numeric: false, is_identity: false, is_usual: true }
    }

    fn of_kilograms(id: ColumnId, name: &str, help: &str) -> Self {
        Self { is_numeric: true, ..Self::of_text(id, &format!("{name} (kg)"), help) }
    }
}

/// The first names the row. Then come the fields, what is computed, the lists, and the fields for upkeep.
pub(super) fn columns_of(snapshot: &Snapshot, subject: &Subject) -> Vec<Column> {
    let mut leaves = subject.schema(snapshot).map(|schema| schema.leaves()).unwrap_or_default();
    let mut columns = Vec::new();
    if subject.list.is_some() {
        let help = format!("The {} that the row belongs to.", subject.kind);
        columns.push(Column::of_text(ColumnId::Owner, &capitalised(subject.kind.name()), &help));
    } else {
        leaves.sort_by_key(|leaf| !leaf.path.is(NAME));
    }
    let comes_last = |leaf: &&Leaf<'_>| leaf.field.is_upkeep || leaf.field.ty.row_schema().is_some();
    let (last, first): (Vec<_>, Vec<_>) = leaves.iter().partition(comes_last);
    for leaf in first {
        columns.push(Column::of_field(leaf, subject));
        if leaf.field.amount_of.is_some() {
            let id = ColumnId::MassOfMoles(leaf.path.clone());
            columns.push(Column::of_kilograms(id, "Mass", "What these moles weigh."));
        }
    }
    if subject.kind == Kind::Block {
        columns.extend(block_figures(snapshot));
    }
    columns.extend(last.into_iter().map(|leaf| Column::of_field(leaf, subject)));
    columns
}

fn block_figures(snapshot: &Snapshot) -> Vec<Column> {
    let id = ColumnId::OfBlock;
    let mut columns = vec![
        Column::of_kilograms(id(BlockFigure::Mass), "Block mass", "What one block weighs at the chosen grade."),
        Column::of_kilograms(
            id(BlockFigure::AllMetals),
            "Metal",
            "The metal in one block of ore at the chosen grade. Metal that only the gangue holds is not counted.",
        ),
        Column::of_text(id(BlockFigure::MetalSymbols), "Mined for", "The metals that are counted for this ore."),
    ];
    for metal in metals_of_ores(snapshot) {
        let help = format!("The {} in one block of ore at the chosen grade.", metal.name().to_lowercase());
        let column = Column::of_kilograms(id(BlockFigure::Metal(metal)), &capitalised(metal.name()), &help);
        columns.push(Column { is_usual: false, ..column });
    }
    columns
}

fn metals_of_ores(snapshot: &Snapshot) -> BTreeSet<Element> {
    let blocks = snapshot.definitions(Kind::Block).iter().filter_map(|definition| definition.entry.as_block());
    let components = blocks.filter(|block| block.has_role(Role::PrimaryOre)).flat_map(|ore| &ore.composition);
    let mined = components.filter(|component| component.role != Some(Role::Gangue));
    let keys: FxHashSet<_> = mined.filter_map(|component| component.record.key.as_deref()).collect();
    let records = keys.into_iter().filter_map(|key| snapshot.definitions(Kind::Substance).find(key, None));
    let formulas = records.filter_map(|record| record.entry.as_substance()?.formula.as_ref());
    let elements = formulas.flat_map(|formula| formula.atoms()).map(|&(element, _)| element);
    elements.filter(|element| element.is_metal()).collect()
}
