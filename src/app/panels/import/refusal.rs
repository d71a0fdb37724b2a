//! Why an input cannot be imported as it is, and what would help.

use eframe::egui::Ui;

use super::reading::ReadingChoices;
use crate::app::kit::{self, Tone};
use crate::core::exchange::error::ImportError;
use crate::core::exchange::sheets::error::UnclearTable;
use crate::core::exchange::sheets::sheet::TableChoice;
use crate::core::text::phrase::{quoted, sentence};

pub(super) fn show(ui: &mut Ui, error: &ImportError, choices: &mut ReadingChoices) {
    match error {
        ImportError::UnclearTable(unclear) => ask_which_table(ui, unclear, choices),
        // These start with a file's name, whose letter case is not ours to change.
        ImportError::Sheet(_) if error.needs_renames() => {
            let advice = "If that is meant, tick Allow renames. If not, mend the id.";
            kit::banner(ui, Tone::Warning, &format!("{error}. {advice}"));
        }
        ImportError::Sheet(_) => kit::banner(ui, Tone::Error, &format!("{error}.")),
        // The file is sound, and the user must say more, or something else.
        ImportError::DataChoice(_) => kit::banner(ui, Tone::Warning, &sentence(&error.to_string())),
        _ => kit::banner(ui, Tone::Error, &sentence(&error.to_string())),
    }
}

fn ask_which_table(ui: &mut Ui, unclear: &UnclearTable, choices: &mut ReadingChoices) {
    let question = format!("The headings of {} fit several tables. Which is it?", quoted(&unclear.sheet));
    kit::banner_with(ui, Tone::Warning, &question, |ui| {
        ui.horizontal(|ui| {
            for table in &unclear.tables {
                if ui.button(format!("It holds {table}")).clicked() {
                    choices.tables.push(TableChoice { sheet: unclear.sheet.clone(), table: table.clone() });
                }
            }
        });
    });
}
