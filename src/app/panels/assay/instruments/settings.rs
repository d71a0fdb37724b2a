//! The inputs for the `assays` of `workshop.ron`.

use eframe::egui::Ui;

use crate::app::kit;
use crate::app::view::View;
use crate::app::widgets::field;
use crate::app::widgets::setting::{self, SettingInput};
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::kinds::assays::ASSAYS;
use crate::core::kinds::settings::SCHEMA;
use crate::core::schema::types::Leaf;
use crate::core::text::phrase::capitalised;

const LABEL_WIDTH: f32 = 144.0;
const INPUT_WIDTH: f32 = 64.0;
const ADVICE: &str = "Type a share such as 0.08, or 8%. An empty box takes the default.";

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let snapshot = view.snapshot;
    if !setting::has_form(snapshot) || snapshot.settings.value.get(ASSAYS).is_faulty() {
        kit::weak(ui, format!("They come back when {SETTINGS_FILE} can be read. Mend it in your editor."));
        return;
    }
    for leaf in SCHEMA.leaves().iter().filter(|leaf| leaf.path.top_field() == Some(ASSAYS)) {
        line(ui, view, leaf);
    }
    kit::caption(ui, ADVICE);
}

fn line(ui: &mut Ui, view: &mut View<'_>, leaf: &Leaf<'_>) {
    let input = SettingInput { field: leaf.field, path: &leaf.path };
    let shown = ui.horizontal(|ui| {
        kit::fixed_label(ui, &capitalised(&leaf.field.label), LABEL_WIDTH).on_hover_text(&leaf.field.help);
        input.show(ui, view, INPUT_WIDTH)
    });
    field::show_help(&shown.inner.input, leaf.field);
    input.show_problems(ui, view, shown.inner.problem);
}
