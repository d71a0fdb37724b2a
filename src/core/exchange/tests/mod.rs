//! Imports into the starter catalogs, and exports from them.

mod blame;
mod damaged_input;
mod data;
mod exports;
mod own_fields;
pub(crate) mod samples;
mod sheets;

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
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::STARTER;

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

fn plan_data(text: &str, options: &DataOptions) -> Result<DataPlan, ImportError> {
    match Reading::of(&Input::file("test", text), None, &STARTER).incoming? {
        Incoming::Data(source) => source.plan(&STARTER, options, "test", FitObserver::NONE),
        Incoming::Sheets(_) | Incoming::Catalogs(_) => Err(ImportError::Unrecognised),
    }
}

/// The starter catalogs after the import. It panics if the planned change adds an error.
fn after_data(text: &str, options: &DataOptions) -> Result<Snapshot, ImportError> {
    Ok(plan_data(text, options)?.change.preview(&STARTER).unwrap())
}

fn under_key_x() -> DataOptions {
    DataOptions { key: Some("x".into()), ..DataOptions::default() }
}
