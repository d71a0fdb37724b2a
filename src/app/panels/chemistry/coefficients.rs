//! The heat data of a record as it is written: the working behind the page's figures.

use eframe::egui::{Label, RichText, Ui};

use crate::app::kit;
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::Kelvin;
use crate::core::text::phrase::exact;

/// The width beyond which the coefficients have room for four decimals.
const WIDE_TABLE: f32 = 860.0;

pub(super) fn show(ui: &mut Ui, record: &Substance, at: Kelvin) {
    let ranges = record.shomate().ranges();
    let in_force = record.shomate().range_at(at);
    let mut columns = vec![kit::text_column("Range (K)", 1.5)];
    for letter in 'A'..='H' {
        columns.push(kit::number_column(letter, 1.0));
    }
    kit::card(ui, "Heat data", |ui| {
        kit::weak(ui, "Every figure above is worked out from these Shomate coefficients.");
        let decimals = if ui.available_width() > WIDE_TABLE { 4 } else { 2 };
        kit::table(ui, &columns, ranges.len(), |row| {
            let range = &ranges[row.index];
            let span = format!("{} – {}", exact(range.t_min), exact(range.t_max));
            if in_force == Some(row.index) {
                row.fill(kit::palette(row.ui).selected);
                row.text(kit::strong(span)).on_hover_text("The chosen temperature is in this range.");
            } else {
                row.text(span);
            }
            for value in range.coefficients {
                // Rounded coefficients would give other figures, so a copy has every digit.
                let in_full = exact(value);
                row.cell_copied_as(&in_full, |ui| {
                    ui.label(kit::fixed(value, decimals)).on_hover_text(&in_full);
                });
            }
        });
        let source = RichText::new(format!("Source: {}", record.source())).weak();
        ui.add(Label::new(source).wrap().selectable(true));
    });
}
