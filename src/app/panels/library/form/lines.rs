//! The fields of a form that stand one to a line, each after its label.

use eframe::egui::Ui;

use super::{DefinitionForm, heading, is_table};
use crate::app::kit::{self, Tone};
use crate::app::view::View;
use crate::app::widgets::field;
use crate::core::edit::intent::Intent;
use crate::core::schema::common::ALLOW;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Leaf, TextKind, Type};

pub(in crate::app) const LABEL_WIDTH: f32 = 132.0;
pub(in crate::app) const NUMBER_WIDTH: f32 = 130.0;
pub(in crate::app) const TEXT_WIDTH: f32 = 340.0;

impl DefinitionForm<'_> {
    /// A line for each field, or for each part of one that is a record.
    pub(super) fn fields(&self, ui: &mut Ui, view: &mut View<'_>, fields: &[&Field]) {
        let leaves = self.definition.schema().leaves();
        for field in fields {
            let is_within = |path: &FieldPath| path.top_field() == Some(&field.name);
            for leaf in leaves.iter().filter(|leaf| is_within(&leaf.path) && !is_table(leaf.field)) {
                self.line(ui, view, leaf);
            }
            self.half_time(ui, view, &FieldPath::of(&field.name));
            self.issues_where(ui, view, is_within);
        }
    }

    pub(super) fn line(&self, ui: &mut Ui, view: &mut View<'_>, leaf: &Leaf<'_>) {
        let line = ui.horizontal(|ui| {
            field::show_help(&kit::fixed_label(ui, &heading(leaf.field), LABEL_WIDTH), leaf.field);
            if leaf.path.is(ALLOW) && !self.value.at(&leaf.path).is_faulty() {
                self.allowed_warnings(ui, view, leaf);
                return None;
            }
            let width = match leaf.field.ty {
                Type::Whole(_) | Type::Real(_) | Type::Variant(_) => NUMBER_WIDTH,
                Type::Text(TextKind::Prose) => ui.available_width(),
                _ => ui.available_width().min(TEXT_WIDTH),
            };
            let problem = self.input(leaf, width).show(ui, view);
            self.offer_derived_value(ui, view, leaf);
            problem
        });
        if let Some(problem) = line.inner {
            kit::remark(ui, Tone::Error, &problem);
        }
    }

    fn offer_derived_value(&self, ui: &mut Ui, view: &mut View<'_>, leaf: &Leaf<'_>) {
        let Some(derivation) = leaf.field.derivation else { return };
        let Some(derived) = (derivation.derive)(self.value) else { return };
        if derived == *self.value.at(&leaf.path) {
            return;
        }
        if kit::link(ui, format!("Use {} {}", derivation.source, derived.to_plain())).clicked() {
            view.edit(Intent::Set { at: self.definition.at, path: leaf.path.clone(), value: derived });
        }
    }
}
