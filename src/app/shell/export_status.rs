//! How the exports on save stand, in words for the status bar and for the Export dialog.

use crate::app::kit::Tone;
use crate::app::project::export_on_save::KeptExport;
use crate::core::text::phrase::{counted, listed_up_to, sentence};
use crate::core::workspace::export::ExportWriteError;
use crate::core::workspace::export_thread::ExportStatus;
use crate::core::workspace::exporter::NotExported;

const MOST_NAMED_IMAGES: usize = 3;

/// From the least pressing to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Exported,
    ImagesLeftOut,
    Exporting,
    Altered,
    HeldBack,
    Failed,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Exported | Self::ImagesLeftOut => "Exported",
            Self::Exporting => "Exporting",
            Self::Altered => "Out of date",
            Self::HeldBack => "Held back",
            Self::Failed => "Failed",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Exported => Tone::Good,
            Self::Exporting => Tone::Note,
            Self::ImagesLeftOut | Self::Altered | Self::HeldBack => Tone::Warning,
            Self::Failed => Tone::Error,
        }
    }
}

pub(super) struct StatusWords {
    pub standing: Standing,
    /// For the status bar.
    pub brief: String,
    /// Whole sentences.
    pub full: String,
}

impl StatusWords {
    pub fn of(kept: &KeptExport) -> Self {
        let new = |standing, brief: &str, full: &str| Self { standing, brief: brief.to_owned(), full: full.to_owned() };
        match &kept.status {
            ExportStatus::Exporting => new(Standing::Exporting, "Exporting", "It is being written."),
            ExportStatus::Exported(report) if report.images.left_out.is_empty() => {
                new(Standing::Exported, "Exported", "It has what was last saved.")
            }
            ExportStatus::Exported(report) => {
                let left_out = &report.images.left_out;
                let brief = format!("Exported without {}", counted(left_out.len(), "image"));
                new(Standing::ImagesLeftOut, &brief, &describe_left_out(left_out))
            }
            ExportStatus::Altered(path) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let full = format!("Another program has changed or removed {name}. The next save writes it again.");
                new(Standing::Altered, "Export out of date", &full)
            }
            ExportStatus::NotExported(NotExported::Blocked(blocked)) => {
                let errors = counted(blocked.errors().len(), "error");
                let full = format!("The saved catalogs have {errors}, so the last export stays as it is.");
                new(Standing::HeldBack, "Export held back by errors", &full)
            }
            ExportStatus::NotExported(reason) => {
                let mut full = sentence(&reason.to_string());
                if reason.may_pass() {
                    full.push_str(" The Workshop keeps trying.");
                }
                new(Standing::Failed, &format!("Export failed: {}", brief_reason(reason)), &full)
            }
            ExportStatus::Crashed => {
                new(Standing::Failed, "Export failed", &sentence(&kept.failure().unwrap_or_default()))
            }
        }
    }
}

pub(super) fn describe_left_out(images: &[String]) -> String {
    let names = listed_up_to(MOST_NAMED_IMAGES, images.iter());
    format!("It leaves out {}: {names}.", counted(images.len(), "missing or damaged image"))
}

pub(super) fn describe_replaced(images: &[String]) -> String {
    let names = listed_up_to(MOST_NAMED_IMAGES, images.iter());
    format!("That replaced {} there: {names}.", counted(images.len(), "different image"))
}

fn brief_reason(reason: &NotExported) -> &'static str {
    let NotExported::Writing(error) = reason else { return "it cannot be made" };
    match error {
        ExportWriteError::OntoCatalog { .. }
        | ExportWriteError::AmongCatalogImages { .. }
        | ExportWriteError::OutOfImageFolder { .. } => "choose another place",
        ExportWriteError::UnreadableImage { .. } => "an image cannot be read",
        ExportWriteError::FolderGone(_) => "its folder is gone",
        ExportWriteError::Held(_) => "a file is in use",
        ExportWriteError::NoFolder { .. } | ExportWriteError::Write(_) => "a file cannot be written",
    }
}
