//! Each kind of export, as bytes.

use std::path::{Path, PathBuf};

use rust_xlsxwriter::XlsxError;
use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::sheets::table::exported_tables;
use super::sheets::write;
use super::{cantera_export, csharp, game};
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ExportTarget {
    Json,
    CSharp,
    Ron,
    Schema,
    Cantera,
    Csv,
    Xlsx,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error(transparent)]
    Blocked(#[from] Blocked),
    #[error("the export cannot be made: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the export cannot be made: {0}")]
    Ron(#[from] ron::Error),
    #[error("the export cannot be made: {0}")]
    Csv(#[from] csv::Error),
    #[error("the export cannot be made: {0}")]
    Xlsx(#[from] XlsxError),
}

impl ExportTarget {
    /// The word for it on the command line.
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// The target with this word, in any letter case.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|target| target.word().eq_ignore_ascii_case(word))
    }

    #[cfg(feature = "gui")]
    pub fn usual_file_name(self) -> &'static str {
        match self {
            Self::Json => "catalogs.json",
            Self::Ron => "catalogs.ron",
            Self::CSharp => "Generated",
            Self::Schema => "catalogs.schema.json",
            Self::Cantera => "substances.yaml",
            Self::Csv => "tables",
            Self::Xlsx => "catalogs.xlsx",
        }
    }

    #[cfg(feature = "gui")]
    pub fn description(self) -> &'static str {
        match self {
            Self::Json => "JSON for the game",
            Self::Ron => "RON for the game",
            Self::CSharp => "C# classes for the JSON",
            Self::Schema => "The schema of the JSON",
            Self::Cantera => "Substances for Cantera",
            Self::Csv => "A folder of CSV tables",
            Self::Xlsx => "An Excel workbook",
        }
    }

    /// The path and the bytes of each file to write for an export to `out`.
    pub fn files(self, snapshot: &Snapshot, out: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, ExportError> {
        if self.needs_every_catalog_baked() {
            snapshot.bake()?;
        }
        let bytes = match self {
            Self::Json => pretty_json(&game::catalogs(snapshot)?)?,
            Self::Ron => pretty_ron(&game::catalogs(snapshot)?)?,
            Self::CSharp => return Ok(csharp::files(snapshot, out)?),
            Self::Schema => pretty_json(&game::schema::schema(snapshot)?)?,
            Self::Cantera => cantera_export::yaml(snapshot)?.into_bytes(),
            Self::Csv => return csv_files(snapshot, out),
            Self::Xlsx => write::workbook(snapshot)?,
        };
        Ok(vec![(out.to_owned(), bytes)])
    }

    fn needs_every_catalog_baked(self) -> bool {
        match self {
            Self::Json | Self::Ron | Self::CSharp | Self::Csv | Self::Xlsx => true,
            Self::Schema | Self::Cantera => false,
        }
    }
}

fn pretty_json(value: &impl Serialize) -> Result<Vec<u8>, serde_json::Error> {
    let mut bytes = serde_json::to_vec_pretty(value)?;
    bytes.push(b'\n');
    Ok(bytes)
}

fn pretty_ron(value: &impl Serialize) -> Result<Vec<u8>, ron::Error> {
    /// The root, a catalog, a definition and one of its lists. A row then takes one line.
    const OPENED_DEPTH: usize = 4;

    // On Windows the usual line end would give other bytes for the same content.
    let layout = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(OPENED_DEPTH);
    let text = ron::ser::to_string_pretty(value, layout)? + "\n";
    Ok(text.into_bytes())
}

fn csv_files(snapshot: &Snapshot, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, ExportError> {
    let mut files = Vec::new();
    for table in exported_tables(snapshot) {
        let path = folder.join(format!("{}.csv", table.name));
        files.push((path, write::csv(&table, snapshot)?));
    }
    Ok(files)
}
