//! Every field of a definition, from its schema.

use eframe::egui::Ui;

use crate::app::kit;
use crate::app::parts::links;
use crate::app::view::View;
use crate::core::catalog::schema::{TextKind, Type};
use crate::core::catalog::shelf::Definition;
use crate::core::catalog::value::Value;
use crate::core::text::phrase::capitalised;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>, value: &Value) {
    if definition.is_broken() {
        return kit::card(ui, "Source", |ui| drop(ui.label(kit::code(definition.text()))));
    }
    let is_table = |ty: &Type| matches!(ty, Type::List(Type::Record(_)));
    let (tables, plain): (Vec<_>, Vec<_>) =
        definition.at.kind.schema().fields.iter().partition(|field| is_table(&field.ty));
    kit::card(ui, "", |ui| {
        kit::table(ui, &[kit::text_column("Field", 1.0), kit::text_column("Value", 4.0)], plain.len(), |row| {
            let field = plain[row.index];
            row.weak(field.name);
            row.cell(|ui| cell(ui, view, &field.ty, value.get(field.name)));
        });
    });
    for (list, schema) in tables.iter().filter_map(|list| Some((list, list.ty.inner_schema()?))) {
        let column = |field: &crate::core::catalog::schema::Field| {
            if matches!(field.ty, Type::Real(_)) {
                kit::number_column(field.name, 1.0)
            } else {
                kit::text_column(field.name, 1.0)
            }
        };
        let (columns, rows) = (schema.fields.iter().map(column).collect::<Vec<_>>(), value.get(list.name).rows());
        kit::card(ui, &capitalised(list.name), |ui| {
            kit::table(ui, &columns, rows.len(), |row| {
                let record = &rows[row.index];
                schema.fields.iter().for_each(|field| row.cell(|ui| cell(ui, view, &field.ty, record.get(field.name))));
            });
        });
    }
}

fn cell(ui: &mut Ui, view: &mut View<'_>, ty: &Type, value: &Value) {
    match (ty, value) {
        (Type::Text(TextKind::Reference(kind)), Value::Text(key)) => links::to_key(ui, view, key, *kind, key, None),
        (_, Value::Absent | Value::Faulty) => drop(kit::weak(ui, "—")),
        _ => drop(ui.label(value.to_plain())),
    }
}
