//! The tick box for a record that is either there or not.

use eframe::egui::{Response, Ui};

use crate::app::kit;
use crate::app::view::View;
use crate::core::schema::value::Value;

pub(in crate::app) struct Switched {
    pub checkbox: Response,
    /// `None` unless the box has just been clicked.
    pub new_value: Option<Value>,
}

/// Ticking it again brings back what unticking took away, and otherwise gives `blank`. `ui` has the record's own id.
pub(in crate::app) fn show(ui: &mut Ui, view: &View<'_>, label: &str, current: &Value, blank: Value) -> Switched {
    let memory = ui.scope_id().with((label, view.folder));
    let mut is_there = !current.is_absent();
    let checkbox = kit::checkbox(ui, &mut is_there, label);
    let new_value = if !checkbox.changed() {
        None
    } else if is_there {
        Some(ui.data(|data| data.get_temp(memory)).unwrap_or(blank))
    } else {
        ui.data_mut(|data| data.insert_temp(memory, current.clone()));
        Some(Value::Absent)
    };
    Switched { checkbox, new_value }
}
