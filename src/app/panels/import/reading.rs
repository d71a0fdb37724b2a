//! The controls for how a file is read.

use eframe::egui::Ui;

use super::preview::ImportPreview;
use crate::app::kit;
use crate::core::exchange::encoding::TextEncoding;
use crate::core::exchange::options::Renames;
use crate::core::exchange::sheets::sheet::TableChoice;

/// The label of each encoding that is offered, and what a designer would call it.
const ENCODINGS: [(&str, &str); 21] = [
    ("windows-1252", "Western (Windows)"),
    ("macintosh", "Western (Mac)"),
    ("windows-1250", "Central European (Windows)"),
    ("iso-8859-2", "Central European (ISO)"),
    ("windows-1251", "Cyrillic (Windows)"),
    ("koi8-u", "Cyrillic (KOI8)"),
    ("ibm866", "Cyrillic (DOS)"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-1257", "Baltic"),
    ("windows-1258", "Vietnamese"),
    ("windows-874", "Thai"),
    ("shift_jis", "Japanese (Shift JIS)"),
    ("euc-jp", "Japanese (EUC)"),
    ("gb18030", "Chinese, simplified"),
    ("big5", "Chinese, traditional"),
    ("euc-kr", "Korean"),
    ("utf-8", "Unicode (UTF-8)"),
    ("utf-16le", "Unicode (UTF-16)"),
];

#[derive(Default)]
pub(super) struct ReadingChoices {
    pub encoding: Option<TextEncoding>,
    pub renames: Renames,
    pub tables: Vec<TableChoice>,
}

impl ReadingChoices {
    /// Each control shows when it matters, and stays once it is used, so that the choice can be taken back.
    pub fn show(&mut self, ui: &mut Ui, preview: &ImportPreview) {
        if preview.needs_encoding() || self.encoding.is_some() {
            self.choose_encoding(ui);
        }
        if preview.needs_renames() || self.renames == Renames::Allowed {
            self.choose_renames(ui);
        }
    }

    fn choose_encoding(&mut self, ui: &mut Ui) {
        let mut choices = vec![(None, "As detected")];
        for (label, name) in ENCODINGS {
            choices.push((label.parse().ok(), name));
        }
        ui.separator();
        ui.label(kit::strong("Encoding"));
        kit::dropdown(ui, "Encoding", ui.available_width(), &mut self.encoding, &choices);
        kit::caption(ui, "If letters come out wrong, choose another.");
    }

    fn choose_renames(&mut self, ui: &mut Ui) {
        ui.separator();
        let mut is_allowed = self.renames == Renames::Allowed;
        kit::checkbox(ui, &mut is_allowed, "Allow renames");
        self.renames = if is_allowed { Renames::Allowed } else { Renames::Refused };
        kit::caption(
            ui,
            "An id may then take a new key and name together, or another's key. Saved worlds follow the id.",
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offered_encoding_exists() {
        for (label, _) in ENCODINGS {
            assert!(label.parse::<TextEncoding>().is_ok(), "{label}");
        }
    }
}
