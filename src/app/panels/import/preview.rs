//! What an input turns out to be, and what importing it would do. It is worked out off the UI thread.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::other_game::GameOutline;
use super::sheet::SheetPreview;
use super::worded::WordedAccount;
use crate::core::edit::change::Change;
use crate::core::exchange::catalogs::images::ImageCopy;
use crate::core::exchange::catalogs::other_game::OtherGame;
use crate::core::exchange::catalogs::plan::{CatalogImport, CatalogPlan};
use crate::core::exchange::data::candidate::FitObserver;
use crate::core::exchange::data::plan::DataPlan;
use crate::core::exchange::data::source::DataSource;
use crate::core::exchange::encoding::CodePage;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::import::{Incoming, Reading};
use crate::core::exchange::input::Input;
use crate::core::exchange::options::ImportOptions;
use crate::core::exchange::sheets;
use crate::core::exchange::sheets::sheet::TableChoice;
use crate::core::snapshot::Snapshot;
use crate::core::workspace::image_copies::occupant;
use crate::core::workspace::import::{InputVersion, name_of, read_input};

#[derive(Clone, PartialEq)]
pub(super) enum ImportInput {
    Pasted(Arc<str>),
    /// The nonce tells one choosing of a file from the next, so that it is read again.
    File {
        path: PathBuf,
        nonce: u64,
    },
}

impl ImportInput {
    /// What messages and citations call it.
    pub fn name(&self) -> String {
        match self {
            Self::Pasted(_) => "pasted text".to_owned(),
            Self::File { path, .. } => name_of(path),
        }
    }

    pub fn version(&self) -> Option<InputVersion> {
        match self {
            Self::Pasted(_) => None,
            Self::File { path, .. } => Some(InputVersion::of(path)),
        }
    }

    fn read(&self, options: &ImportOptions, game: &Snapshot) -> Reading {
        let input = match self {
            Self::Pasted(text) => Ok(Input::file(&self.name(), text.as_bytes())),
            Self::File { path, .. } => read_input(path),
        };
        match input {
            Ok(input) => Reading::of(&input, options.encoding, game),
            Err(error) => Reading { incoming: Err(error), code_pages: Vec::new() },
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct PreviewRequest {
    pub input: ImportInput,
    /// With it, a file that is saved again is read again.
    pub version: Option<InputVersion>,
    pub options: ImportOptions,
    pub tables: Vec<TableChoice>,
    pub revision: u64,
    /// `None` for the built-in starter.
    pub folder: Option<PathBuf>,
}

pub(super) enum Recognised {
    Nothing,
    Spreadsheet,
    Data(DataOutline),
    OtherGame(GameOutline),
}

/// The format of a data file, and what can be chosen from it.
pub(super) struct DataOutline {
    pub format_name: &'static str,
    /// Whether the figures could be in calories.
    pub has_units: bool,
    pub columns: Vec<String>,
    pub species: Vec<String>,
}

pub(super) enum ImportPlan {
    Data(DataPlan, WordedAccount),
    Sheet(SheetPreview),
    OtherGame(CatalogPlan, WordedAccount),
}

impl ImportPlan {
    pub fn change(&self) -> &Change {
        match self {
            Self::Data(plan, _) => &plan.change,
            Self::Sheet(preview) => &preview.change,
            Self::OtherGame(plan, _) => &plan.change,
        }
    }

    pub fn copies(&self) -> BTreeSet<ImageCopy> {
        match self {
            Self::OtherGame(plan, _) => plan.copies.clone(),
            Self::Data(..) | Self::Sheet(_) => BTreeSet::new(),
        }
    }

    /// The key of the substance to show after the import.
    pub fn first_substance(&self) -> Option<String> {
        match self {
            Self::Data(plan, _) => plan.first_key(),
            Self::Sheet(_) | Self::OtherGame(..) => None,
        }
    }
}

pub(super) struct ImportPreview {
    /// The revision that the plan's change applies to.
    pub revision: u64,
    pub code_pages: Vec<CodePage>,
    pub recognised: Recognised,
    pub plan: Result<ImportPlan, ImportError>,
}

impl ImportPreview {
    pub fn new(request: &PreviewRequest, snapshot: &Arc<Snapshot>, observer: FitObserver<'_>) -> Self {
        let revision = request.revision;
        let options = &request.options;
        let Reading { incoming, code_pages } = request.input.read(options, snapshot);
        match incoming {
            Err(error) => Self { revision, code_pages, recognised: Recognised::Nothing, plan: Err(error) },
            Ok(Incoming::Sheets(mut found)) => {
                for choice in &request.tables {
                    found.settle(choice);
                }
                let plan = sheets::plan::plan(&found, snapshot, options.renames);
                let preview = plan.map(|plan| SheetPreview::new(plan, snapshot));
                Self { revision, code_pages, recognised: Recognised::Spreadsheet, plan: preview.map(ImportPlan::Sheet) }
            }
            Ok(Incoming::Catalogs(other)) => {
                let plan = plan_other_game(&other, request, snapshot, observer).map(|plan| {
                    let account = WordedAccount::of_other_game(&plan, &other, snapshot);
                    ImportPlan::OtherGame(plan, account)
                });
                Self { revision, code_pages, recognised: Recognised::OtherGame(GameOutline::new(other)), plan }
            }
            Ok(Incoming::Data(source)) => {
                let outline = DataOutline {
                    format_name: source.format_name(),
                    has_units: matches!(source, DataSource::WebBook(_)),
                    columns: source.columns(&options.data),
                    species: source.species(),
                };
                let plan = source.plan(snapshot, &options.data, &request.input.name(), observer).map(|plan| {
                    let account = WordedAccount::of_data(&plan, snapshot);
                    ImportPlan::Data(plan, account)
                });
                Self { revision, code_pages, recognised: Recognised::Data(outline), plan }
            }
        }
    }

    pub fn format_name(&self) -> Option<&'static str> {
        match &self.recognised {
            Recognised::Nothing => None,
            Recognised::Spreadsheet => Some("Spreadsheet"),
            Recognised::Data(outline) => Some(outline.format_name),
            Recognised::OtherGame(outline) => Some(outline.format_name),
        }
    }

    pub fn needs_encoding(&self) -> bool {
        !self.code_pages.is_empty() || self.plan.as_ref().is_err_and(ImportError::needs_encoding)
    }

    pub fn needs_renames(&self) -> bool {
        self.plan.as_ref().is_err_and(ImportError::needs_renames)
    }

    /// The plan, if there is one and it changes something.
    pub fn ready_plan(&self) -> Option<&ImportPlan> {
        match &self.plan {
            Ok(plan) if !plan.change().is_empty() => Some(plan),
            _ => None,
        }
    }
}

/// Without a folder there is nowhere to copy images to.
fn plan_other_game(
    other: &OtherGame,
    request: &PreviewRequest,
    here: &Arc<Snapshot>,
    observer: FitObserver<'_>,
) -> Result<CatalogPlan, ImportError> {
    let import = CatalogImport { other, here, wishes: &request.options.wishes, look: None };
    let Some(folder) = &request.folder else { return import.plan(observer.is_cancelled) };
    let look = |copy: &ImageCopy| occupant(folder, copy);
    CatalogImport { look: Some(&look), ..import }.plan(observer.is_cancelled)
}
