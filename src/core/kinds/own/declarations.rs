//! All that `workshop.ron` declares, and the schemas that follow from it.
//!
//! A fault in a declaration is one issue. So the values that it speaks of become [`Type::Unchecked`], and get none.

use std::sync::Arc;

use super::field::OwnField;
use super::rules::{MOST_FIELDS, check_choices, check_field, is_field_name};
use super::syntax::{COLUMNS, DEFAULT, FIELDS, ON, TOOL_KINDS};
use crate::core::kinds::tool::{self, TOOL};
use crate::core::schema::common::{self, CUSTOM, NAME};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Declarations {
    /// In the order of [`Kind::ALL`].
    by_kind: [KindFields; Kind::ALL.len()],
    pub tool_kinds: Vec<Arc<str>>,
    are_tool_kinds_faulty: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
struct KindFields {
    declared: Vec<Declared>,
    /// Whether a declaration that has no usable name may be of this kind.
    is_incomplete: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Declared {
    pub own: OwnField,
    pub is_sound: bool,
}

/// The default of a sound field or column.
pub(crate) struct DeclaredDefault {
    pub kind: Kind,
    /// Of the field, also where the default is a column's.
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window lists what uses a definition"))]
    pub field_name: Arc<str>,
    /// Where it stands in the settings.
    pub path: FieldPath,
    pub ty: Type,
    pub value: Value,
}

impl Declarations {
    /// `diagnostics` has what the decoder said of `settings`.
    pub fn read(settings: &Value, diagnostics: &mut Diagnostics) -> Self {
        let mut declarations = Self::default();
        declarations.read_tool_kinds(settings.get(TOOL_KINDS), diagnostics);
        let faulty_rows = rows_with_diagnostics(diagnostics);
        if settings.get(FIELDS).is_faulty() {
            declarations.lose_fields_of(&Kind::WITH_IDS);
        }
        for (row, declaration) in settings.get(FIELDS).rows().iter().enumerate() {
            let is_well_typed = !declaration.has_fault() && faulty_rows.binary_search(&row).is_err();
            declarations.read_field(declaration, is_well_typed, &FieldPath::of(FIELDS).at_row(row), diagnostics);
        }
        declarations
    }

    /// For settings that do not parse. They may declare whatever their text mentions.
    pub fn hidden_in(text: &str) -> Self {
        let mut declarations = Self { are_tool_kinds_faulty: text.contains(TOOL_KINDS), ..Self::default() };
        if text.contains(FIELDS) {
            declarations.lose_fields_of(&Kind::WITH_IDS);
        }
        declarations
    }

    /// For settings that have no text.
    pub fn unknown() -> Self {
        let mut declarations = Self { are_tool_kinds_faulty: true, ..Self::default() };
        declarations.lose_fields_of(&Kind::WITH_IDS);
        declarations
    }

    fn lose_fields_of(&mut self, kinds: &[Kind]) {
        for &kind in kinds {
            self.by_kind[kind as usize].is_incomplete = true;
        }
    }

    fn read_tool_kinds(&mut self, list: &Value, diagnostics: &mut Diagnostics) {
        self.tool_kinds = list.rows().iter().filter_map(Value::as_text).cloned().collect();
        if list.has_fault() {
            self.are_tool_kinds_faulty = true;
        } else if let Err(fault) = check_choices(&self.tool_kinds, &tool::built_in_kinds(), &FieldPath::of(TOOL_KINDS))
        {
            self.are_tool_kinds_faulty = true;
            diagnostics.list.push(*fault);
        }
    }

    fn read_field(
        &mut self,
        declaration: &Value,
        is_well_typed: bool,
        path: &FieldPath,
        diagnostics: &mut Diagnostics,
    ) {
        let Some(kind) = kind_of(declaration) else { return self.lose_fields_of(&Kind::WITH_IDS) };
        let fields = &mut self.by_kind[kind as usize];
        if fields.declared.len() > MOST_FIELDS {
            // The first that is over the limit has said so.
            fields.is_incomplete = true;
            return;
        }
        let own = OwnField::read(declaration);
        let earlier: Vec<_> = fields.declared.iter().map(|declared| &*declared.own.name).collect();
        let mut is_sound = is_well_typed;
        if is_well_typed && let Err(fault) = check_field(&own, &earlier, path) {
            is_sound = false;
            diagnostics.list.push(*fault);
        }
        if !is_field_name(&own.name) {
            fields.is_incomplete = true;
        } else if let Some(namesake) = fields.declared.iter_mut().find(|declared| declared.own.name == own.name) {
            // Either may be the one that is meant.
            namesake.is_sound = false;
        } else {
            fields.declared.push(Declared { own, is_sound });
        }
    }

    pub fn of(&self, kind: Kind) -> &[Declared] {
        &self.by_kind[kind as usize].declared
    }

    #[cfg(feature = "authoring")]
    pub fn find(&self, kind: Kind, name: &str) -> Option<&Declared> {
        self.of(kind).iter().find(|declared| *declared.own.name == *name)
    }

    /// Whether some values of a kind go unchecked. `built_in` is its schema.
    pub fn are_in_doubt(&self, kind: Kind, built_in: &Schema) -> bool {
        let fields = &self.by_kind[kind as usize];
        let has_faulty_tools = self.are_tool_kinds_faulty && built_in.field(TOOL).is_some();
        has_faulty_tools || fields.is_incomplete || fields.declared.iter().any(|declared| !declared.is_sound)
    }

    /// Whether `other` makes the same schema of `built_in`.
    pub fn agree_with(&self, other: &Self, kind: Kind, built_in: &Schema) -> bool {
        let has_same_tools =
            self.tool_kinds == other.tool_kinds && self.are_tool_kinds_faulty == other.are_tool_kinds_faulty;
        self.by_kind[kind as usize] == other.by_kind[kind as usize]
            && (has_same_tools || built_in.field(TOOL).is_none())
    }

    /// The schema `built_in` of a kind, with the studio's own fields and kinds of tool.
    pub fn extend(&self, kind: Kind, built_in: &Arc<Schema>) -> Arc<Schema> {
        if self.agree_with(&Self::default(), kind, built_in) {
            return built_in.clone();
        }
        let extended = |field: &Field| match &*field.name {
            CUSTOM => self.custom_field(kind, field, &built_in.name),
            TOOL => tool::field_with(&field.help, self.tool_kind_type()),
            _ => field.clone(),
        };
        Schema::new(&built_in.name, built_in.fields.iter().map(extended).collect())
    }

    fn custom_field(&self, kind: Kind, built_in: &Field, owner: &str) -> Field {
        let fields = &self.by_kind[kind as usize];
        if fields.is_incomplete {
            return Field::optional(CUSTOM, Type::Unchecked, &built_in.help).labelled(&built_in.label);
        }
        common::custom(owner, fields.declared.iter().map(Declared::to_field).collect())
    }

    fn tool_kind_type(&self) -> Type {
        if self.are_tool_kinds_faulty {
            return Type::Unchecked;
        }
        Type::Variant([tool::built_in_kinds(), self.tool_kinds.clone()].concat())
    }

    /// `settings` are those that it was read from.
    pub fn defaults(&self, settings: &Value) -> Vec<DeclaredDefault> {
        let mut defaults = Vec::new();
        for kind in Kind::WITH_IDS {
            for Declared { own, .. } in self.of(kind).iter().filter(|declared| declared.is_sound) {
                let Some(path) = path_of_declaration(settings, kind, &own.name) else { continue };
                defaults.extend(DeclaredDefault::of(own, kind, &own.name, &path));
                for (row, column) in own.columns.iter().enumerate() {
                    defaults.extend(DeclaredDefault::of(column, kind, &own.name, &path.join(COLUMNS).at_row(row)));
                }
            }
        }
        defaults
    }
}

impl Declared {
    fn to_field(&self) -> Field {
        if self.is_sound {
            return self.own.to_field();
        }
        Field::optional(&self.own.name, Type::Unchecked, "Its declaration has a fault, so its values are not checked.")
    }
}

impl DeclaredDefault {
    fn of(own: &OwnField, kind: Kind, field_name: &Arc<str>, declaration: &FieldPath) -> Option<Self> {
        own.default.as_ref()?;
        let path = declaration.join(DEFAULT);
        let value = own.default_value(&path, &mut Diagnostics::default());
        Some(Self { kind, field_name: field_name.clone(), path, ty: own.field_type(), value })
    }
}

fn kind_of(declaration: &Value) -> Option<Kind> {
    Kind::from_name(declaration.get(ON).as_variant_name()?)
}

/// Where a field is declared in `settings`.
pub(crate) fn path_of_declaration(settings: &Value, kind: Kind, name: &str) -> Option<FieldPath> {
    let is_it = |row: &Value| kind_of(row) == Some(kind) && row.get(NAME).as_text().is_some_and(|own| **own == *name);
    let row = settings.get(FIELDS).rows().iter().position(is_it)?;
    Some(FieldPath::of(FIELDS).at_row(row))
}

/// The rows of `fields` that have a diagnostic, in order.
fn rows_with_diagnostics(diagnostics: &Diagnostics) -> Vec<usize> {
    let in_fields = diagnostics.list.iter().filter(|diagnostic| diagnostic.path.top_field() == Some(FIELDS));
    let mut rows: Vec<_> = in_fields.filter_map(|diagnostic| diagnostic.path.outermost_row()).collect();
    rows.sort_unstable();
    rows
}
