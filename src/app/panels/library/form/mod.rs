//! A form for any definition, made from its schema.

mod allowed;
mod cells;
mod folded;
pub(super) mod lines;
mod own_fields;
mod rate;
mod switched;
mod tables;

use eframe::egui::Ui;

use self::tables::tables_below;
use super::input::FieldInput;
use crate::app::kit;
use crate::app::kit::theme::SMALL_GAP;
use crate::app::view::View;
use crate::app::widgets::{field, fixes};
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Leaf, Schema, Type};
use crate::core::schema::value::Value;
use crate::core::words::heading;

const LEAST_HALF_WIDTH: f32 = 400.0;
/// The most issues that are shown beside one field.
const MOST_ISSUES: usize = 8;

pub(super) struct DefinitionForm<'a> {
    pub definition: Definition<'a>,
    pub value: &'a Value,
    pub issues: &'a [Issue],
}

/// The fields of a definition, by where the form shows them.
#[derive(Default)]
struct Sections<'a> {
    plain: Vec<&'a Field>,
    records: Vec<&'a Field>,
    switches: Vec<&'a Field>,
    upkeep: Vec<&'a Field>,
}

impl<'a> Sections<'a> {
    fn of(schema: &'a Schema) -> Self {
        let mut sections = Self::default();
        for field in schema.fields.iter().filter(|field| !is_table(field) && *field.name != *CUSTOM) {
            match field.ty {
                _ if field.is_upkeep => sections.upkeep.push(field),
                _ if field.is_switch() => sections.switches.push(field),
                Type::Record(_) => sections.records.push(field),
                _ => sections.plain.push(field),
            }
        }
        sections
    }
}

fn is_table(field: &Field) -> bool {
    field.ty.row_schema().is_some()
}

impl DefinitionForm<'_> {
    pub fn show(&self, ui: &mut Ui, view: &mut View<'_>) {
        let schema = self.definition.schema();
        let sections = Sections::of(schema);
        kit::card(ui, "", |ui| {
            let halves = [&sections.plain, &sections.records];
            let half_count = if sections.records.is_empty() { 1 } else { 2 };
            kit::grid(ui, half_count, LEAST_HALF_WIDTH, |ui, half| {
                self.fields(ui, view, halves[half]);
                ui.add_space(SMALL_GAP);
            });
        });
        let tables = tables_below(&FieldPath::root(), schema, self.value);
        let (own, built_in): (Vec<_>, Vec<_>) = tables.iter().partition(|list| list.path.top_field() == Some(CUSTOM));
        self.table_cards(ui, view, &built_in);
        for switch in &sections.switches {
            self.switched_card(ui, view, switch);
        }
        self.own_fields(ui, view);
        self.table_cards(ui, view, &own);
        kit::card(ui, "Upkeep", |ui| self.fields(ui, view, &sections.upkeep));
    }

    fn table_cards(&self, ui: &mut Ui, view: &mut View<'_>, lists: &[&Leaf<'_>]) {
        for list in lists {
            kit::card(ui, "", |ui| {
                let heading = field::label(self.definition.schema(), &list.path);
                field::show_help(&ui.label(kit::strong(heading)), list.field);
                ui.push_id(&list.path, |ui| self.table(ui, view, list));
            });
        }
    }

    fn input<'a>(&'a self, leaf: &'a Leaf<'a>, width: f32) -> FieldInput<'a> {
        FieldInput {
            definition: self.definition,
            definition_value: self.value,
            field: leaf.field,
            path: &leaf.path,
            issue: self.issues.iter().find(|issue| *issue.path() == leaf.path),
            width,
        }
    }

    fn issues_where(&self, ui: &mut Ui, view: &mut View<'_>, is_here: impl Fn(&FieldPath) -> bool) {
        for issue in self.issues.iter().filter(|issue| is_here(issue.path())).take(MOST_ISSUES) {
            fixes::inline(ui, view, issue);
        }
    }
}
