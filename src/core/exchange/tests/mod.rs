//! Imports into the starter catalogs, and exports from them.

mod blame;
mod damaged_input;
mod data;
mod exports;
mod loading;
mod own_fields;
pub(crate) mod samples;
mod sheets;

use std::sync::LazyLock;

use std::path::Path;
use std::sync::Arc;

use super::data::candidate::FitObserver;
use super::data::options::DataOptions;
use super::data::plan::DataPlan;
use super::error::ImportError;
use super::export::ExportTarget;
use super::import::{Incoming, Reading};
use super::input::Input;
use super::options::Renames;
use super::sheets::plan::{SheetPlan, plan};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::STARTER;
use crate::tests::fixture::planted;

/// The bytes of each file.
pub(crate) fn exported(snapshot: &Snapshot, target: ExportTarget) -> Vec<Vec<u8>> {
    let files = target.files(snapshot, Path::new("")).unwrap();
    files.into_iter().map(|(_, bytes)| bytes).collect()
}

fn plan_sheet(before: &Arc<Snapshot>, bytes: &[u8]) -> Result<SheetPlan, ImportError> {
    match Reading::of(&Input::file("sheet", bytes), None, before).incoming? {
        Incoming::Sheets(sheets) => plan(&sheets, before, Renames::Refused),
        Incoming::Data(_) | Incoming::Catalogs(_) => Err(ImportError::Unrecognised),
    }
}

/// The snapshot after the import. It panics if the planned change adds an error.
fn after_sheet(before: &Arc<Snapshot>, bytes: &[u8]) -> Result<Snapshot, ImportError> {
    Ok(plan_sheet(before, bytes)?.change.preview(before).unwrap())
}

/// The starter, less the one of its gases that the samples have too.
static GAME: LazyLock<Snapshot> = LazyLock::new(|| {
    let nitric_oxide = STARTER.find(Kind::Substance, "nitric_oxide").unwrap();
    planted("substances.ron", &format!("{},", nitric_oxide.text()), "")
});

fn plan_data(text: &str, options: &DataOptions) -> Result<DataPlan, ImportError> {
    match Reading::of(&Input::file("test", text), None, &GAME).incoming? {
        Incoming::Data(source) => source.plan(&GAME, options, "test", FitObserver::NONE),
        Incoming::Sheets(_) | Incoming::Catalogs(_) => Err(ImportError::Unrecognised),
    }
}

/// The game after the import. It panics if the planned change adds an error.
fn after_data(text: &str, options: &DataOptions) -> Result<Snapshot, ImportError> {
    Ok(plan_data(text, options)?.change.preview(&GAME).unwrap())
}

fn under_key_x() -> DataOptions {
    DataOptions { key: Some("x".into()), ..DataOptions::default() }
}
