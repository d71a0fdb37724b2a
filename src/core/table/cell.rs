//! What the cells of one row hold: as values, and in a designer's words.

use std::cell::OnceCell;

use super::column::{BlockFigure, Column, ColumnId};
use super::subject::{RowPlace, Subject};
use crate::core::edit::phases::all_records;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::lab::amounts::kilograms;
use crate::core::lab::meaning::{BlockMasses, masses};
use crate::core::matter::composition::Grade;
use crate::core::query::read::value_at;
use crate::core::schema::common::NAME;
use crate::core::schema::field::Field;
use crate::core::schema::path::{FieldPath, Step};
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted};
use crate::core::words;

/// Where a cell's value comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Written,
    Default,
    Computed,
}

/// Reads as little of a definition as it is asked for.
pub(crate) struct RowReader<'a> {
    snapshot: &'a Snapshot,
    subject: &'a Subject,
    place: RowPlace,
    grade: Grade,
    whole: OnceCell<Value>,
    masses: OnceCell<Option<BlockMasses>>,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, subject: &'a Subject, place: RowPlace, grade: Grade) -> Self {
        Self { snapshot, subject, place, grade, whole: OnceCell::new(), masses: OnceCell::new() }
    }

    pub fn definition(&self) -> Definition<'a> {
        self.snapshot.definition(self.place.at)
    }

    /// All the fields of the definition.
    pub fn whole(&self) -> &Value {
        self.whole.get_or_init(|| self.definition().value())
    }

    /// The way from the definition to a column's field.
    pub fn path(&self, column: &ColumnId) -> Option<FieldPath> {
        Some(self.subject.path_of_cell(self.place, column.field_path()?))
    }

    /// `Water (gas)`, where the name alone would not tell a substance's records apart.
    fn title(&self) -> String {
        let definition = self.definition();
        let has_other_phases = all_records(self.snapshot, definition).len() > 1;
        let phase = if has_other_phases { definition.identity.phase } else { None };
        words::with_phase(definition.title(), phase)
    }

    /// `Malachite Ore`, or for a list's row `Malachite Ore, Quartz, gangue`.
    pub fn name(&self) -> String {
        let row = self.subject.path_of_row(self.place);
        if row.is_root() {
            return self.title();
        }
        format!("{}, {}", self.title(), words::place(self.snapshot, self.definition().schema(), self.whole(), &row))
    }

    /// What a cell holds, with the default for what is not written.
    pub fn value(&self, column: &ColumnId) -> Value {
        match column {
            ColumnId::Owner => Value::text(&self.title()),
            ColumnId::Field(field) => self.value_at(&self.subject.path_of_cell(self.place, field)),
            ColumnId::MassOfMoles(field) => self.mass_of_moles(field).map_or(Value::Absent, Value::Real),
            ColumnId::OfBlock(figure) => self.block_figure(*figure).unwrap_or_default(),
        }
    }

    /// What the file has in a cell whose value cannot be used.
    pub(super) fn as_written(&self, column: &ColumnId) -> String {
        self.path(column).map(|path| self.definition().as_written(&path)).unwrap_or_default()
    }

    fn value_at(&self, path: &FieldPath) -> Value {
        match self.whole.get() {
            Some(whole) => whole.at(path).clone(),
            None => value_at(self.definition(), path),
        }
    }

    fn mass_of_moles(&self, field: &FieldPath) -> Option<f64> {
        let path = self.subject.path_of_cell(self.place, field);
        kilograms(self.snapshot, self.definition().schema().field_at(&path)?, self.whole().at(&path.parent()))
    }

    fn block_figure(&self, figure: BlockFigure) -> Option<Value> {
        let masses = self.masses.get_or_init(|| masses(self.snapshot, self.place.at, self.grade)).as_ref()?;
        let mut metals = masses.metals.iter();
        Some(match figure {
            BlockFigure::Mass => Value::Real(masses.kilograms),
            _ if masses.metals.is_empty() => return None,
            BlockFigure::AllMetals => Value::Real(metals.map(|held| held.kilograms).sum()),
            BlockFigure::MetalSymbols => Value::List(metals.map(|held| Value::text(held.metal.symbol())).collect()),
            BlockFigure::Metal(metal) => Value::Real(metals.find(|held| held.metal == metal)?.kilograms),
        })
    }

    pub fn origin(&self, column: &ColumnId) -> Origin {
        match self.path(column) {
            None => Origin::Computed,
            Some(path) if is_written(self.whole(), &path) => Origin::Written,
            Some(_) => Origin::Default,
        }
    }

    /// `value`, which is the cell's, as a designer reads it. A number is in full, and has no unit.
    pub fn words(&self, column: &Column, value: &Value) -> String {
        let Some(field) = &column.field else { return value.to_plain() };
        match (&field.ty, value) {
            _ if self.subject.list.is_none() && column.id.field_path().is_some_and(|path| path.is(NAME)) => {
                self.title()
            }
            (_, Value::Absent) => String::new(),
            (_, Value::Faulty) => self.as_written(&column.id),
            (_, Value::Whole(_) | Value::Real(_)) => value.to_plain(),
            (_, Value::List(rows)) if field.ty.row_schema().is_some() => self.summary_of_rows(field, rows),
            (Type::Text(_) | Type::List(_), Value::Text(_) | Value::List(_)) => {
                words::value(self.snapshot, field, value)
            }
            _ => capitalised(&words::value(self.snapshot, field, value)),
        }
    }

    /// What the rows name, or else how many they are.
    fn summary_of_rows(&self, list: &Field, rows: &[Value]) -> String {
        let fields = list.ty.row_schema().map_or(&[][..], |schema| &schema.fields);
        let Some(naming) = fields.iter().find(|field| matches!(field.ty, Type::Text(TextKind::Reference(_)))) else {
            let steps = list.ty.row_schema().filter(|schema| schema.first_step_number.is_some());
            return counted(rows.len(), &steps.map_or("row".to_owned(), |schema| schema.noun()));
        };
        let names: Vec<_> = rows.iter().map(|row| words::value(self.snapshot, naming, row.get(&naming.name))).collect();
        names.join(", ")
    }

    pub fn issues(&self) -> Vec<&'a Issue> {
        self.issues_within(&self.subject.path_of_row(self.place))
    }

    pub fn issues_in(&self, column: &ColumnId) -> Vec<&'a Issue> {
        self.path(column).map(|path| self.issues_within(&path)).unwrap_or_default()
    }

    fn issues_within(&self, path: &FieldPath) -> Vec<&'a Issue> {
        let issues = self.snapshot.issues_of(self.place.at).iter();
        issues.filter(|issue| issue.path().steps().starts_with(path.steps())).collect()
    }
}

/// Whether the file gives the value at `path`, which otherwise has its default or none.
fn is_written(definition: &Value, path: &FieldPath) -> bool {
    let mut value = definition;
    for step in path.steps() {
        let inner = match (step, value) {
            (Step::Field(name), Value::Record(schema, slots)) => schema.position(name).map(|index| &slots[index]),
            (Step::Row(row), Value::List(rows)) => rows.get(*row),
            _ => return value.is_faulty(),
        };
        let Some(inner) = inner else { return false };
        value = inner;
    }
    !value.is_absent()
}
