//! The parts of an input for a list: a button for each value, which removes it, and one that adds a definition.

use eframe::egui::{Response, Ui};

use super::picker;
use crate::app::view::View;
use crate::core::schema::kind::Kind;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;

pub(in crate::app) const ADD_WIDTH: f32 = 84.0;
pub(in crate::app) const ADD: &str = "Add…";

/// It says whether it was clicked.
pub(in crate::app) fn removal_button(ui: &mut Ui, name: &str, list_name: &str) -> bool {
    let label = format!("Remove {name} from {list_name}");
    ui.button(format!("{name}  ×")).accessible_name(&label).on_hover_text(label).clicked()
}

/// For a list of type `ty`, which names definitions. The key that is chosen goes into `picked`.
pub(in crate::app) fn definition_adder(
    ui: &mut Ui,
    view: &mut View<'_>,
    ty: &Type,
    label: &str,
    picked: &mut Value,
) -> Response {
    let button = picker::button(ui, label, ADD_WIDTH, ADD);
    let kind = Kind::WITH_IDS.into_iter().find(|&kind| ty.refers_to(kind));
    if let Some(definition) = kind.and_then(|kind| picker::definition(&button, view, kind, |_| true)) {
        *picked = Value::text(definition.key());
    }
    button
}
