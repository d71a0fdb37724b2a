//! What the benchmarks measure. None of this is public API, and it may change in any release.

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;
use std::sync::Arc;

#[cfg(feature = "gui")]
pub use crate::app::headless::{Headless, Page};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::SubstanceTable;
use crate::core::chemistry::units::Kelvin;
use crate::core::diff::differences;
use crate::core::edit::adjust::Rounding;
use crate::core::edit::adjust_request::{AdjustRequest, AskedAdjustment};
use crate::core::edit::gesture::Gesture;
use crate::core::edit::identity::handles::{Author, Handles};
use crate::core::edit::intent::Intent;
use crate::core::edit::session::Session;
use crate::core::exchange::catalogs::plan::CatalogImport;
use crate::core::exchange::data::candidate::FitObserver;
use crate::core::exchange::data::options::DataOptions;
use crate::core::exchange::export::ExportTarget;
use crate::core::exchange::import::{Incoming, Reading};
use crate::core::exchange::input::Input;
use crate::core::exchange::options::Renames;
use crate::core::exchange::sheets;
use crate::core::index::sources::Sources;
use crate::core::lab::progression::free_matter;
use crate::core::query::filter::Filter;
use crate::core::schema::common::NAME;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::adiabatic::HeatBalance;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::equilibrium::System;
use crate::core::vessel::heat::enthalpy_at;
use crate::core::vessel::schedule::Bar;
use crate::core::vessel::settling::Settling;
use crate::core::vessel::vat::Vat;
use crate::core::workspace::folder::{FolderError, FolderReader};
use crate::core::workspace::save::save;

/// Most of the core's error types are private to the crate, and a benchmark only prints them.
pub type AnyError = Box<dyn Error>;

#[derive(Debug, thiserror::Error)]
#[error("the outside change conflicts with an unsaved edit")]
struct UnmergedChange;

/// A folder that takes form edits and outside changes, as it does in the window.
pub struct WorkingCopy {
    session: Session,
    handles: Handles,
    disk: Reloader,
}

impl WorkingCopy {
    /// Opens a folder.
    pub fn open(folder: &Path) -> Result<Self, FolderError> {
        let disk = Reloader::cold(folder)?;
        let empty = Snapshot::new(Sources::default(), None);
        let handles = Handles::default().carried_over(&empty, &disk.snapshot, Author::Outside);
        let session = Session::new(disk.snapshot.clone());
        Ok(Self { session, handles, disk })
    }

    /// Sets a substance's name as one undo step, and gives the number of issues.
    pub fn set_name(&mut self, key: &str, name: &str) -> Result<usize, AnyError> {
        let before = self.session.snapshot().clone();
        let substance = before.find(Kind::Substance, key)?;
        let intent = Intent::Set { at: substance.at, path: FieldPath::of(NAME), value: Value::text(name) };
        let change = intent.plan(&before)?;
        self.session.apply(&intent.label(&before), Gesture::begin(), &change)?;
        self.follow_change(&before, Author::Workshop);
        Ok(self.session.snapshot().issues().len())
    }

    /// Reads what has changed on disk and merges it. It gives the number of unsaved definitions.
    pub fn take_outside_change(&mut self) -> Result<usize, AnyError> {
        let before = self.session.snapshot().clone();
        self.disk.read_changes()?;
        self.session.merge_disk_state(&self.disk.snapshot);
        self.session.snapshot().check();
        let unsaved_definitions = self.follow_change(&before, Author::Outside);
        if !self.session.is_merged() {
            return Err(UnmergedChange.into());
        }
        Ok(unsaved_definitions)
    }

    /// Writes what is unsaved. The history stays.
    pub fn save(&mut self, folder: &Path) -> Result<(), AnyError> {
        save(folder, &self.session.unsaved())?;
        self.session.mark_saved();
        self.take_outside_change()?;
        Ok(())
    }

    /// What the window does after each change. It gives the number of unsaved definitions.
    fn follow_change(&mut self, before: &Snapshot, author: Author) -> usize {
        self.handles = self.handles.carried_over(before, self.session.snapshot(), author);
        self.session.edited().len()
    }
}

/// A folder that is read again and again, as the watcher reads it.
pub struct Reloader {
    reader: FolderReader,
    snapshot: Arc<Snapshot>,
}

impl Reloader {
    /// All that `check` does but print: read, parse, every rule, bake.
    pub fn cold(folder: &Path) -> Result<Self, FolderError> {
        let mut reader = FolderReader::new(folder);
        let sources = reader.read(&HashSet::new())?;
        let snapshot = Snapshot::new(sources, None);
        // Catalogs with errors are measured too, so a blocked bake is no failure.
        let _baked_or_blocked = snapshot.bake();
        Ok(Self { reader, snapshot: Arc::new(snapshot) })
    }

    /// The folder as it was last read.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Reads what has changed, and gives the number of issues.
    pub fn reload(&mut self) -> Result<usize, FolderError> {
        self.read_changes()?;
        Ok(self.snapshot.issues().len())
    }

    fn read_changes(&mut self) -> Result<(), FolderError> {
        let sources = self.reader.read(&HashSet::new())?;
        self.snapshot = Arc::new(Snapshot::unchecked(sources, Some(&self.snapshot)));
        Ok(())
    }
}

/// Reads a filter, and gives the number of records that it picks.
pub fn count_matches(snapshot: &Snapshot, kind: Kind, filter: &str) -> Result<usize, AnyError> {
    Ok(Filter::parse(snapshot, kind, filter)?.definitions(snapshot).len())
}

/// All that `adjust --times` does between reading the folder and saving it: filter, plan, apply, and look for new
/// errors. It gives the number of changed values.
pub fn scale(snapshot: &Snapshot, kind: Kind, field: &str, filter: &str, factor: f64) -> Result<usize, AnyError> {
    let request =
        AdjustRequest { kind, field, filter, operation: AskedAdjustment::Times(factor), rounding: Rounding::Refuse };
    Ok(request.plan(snapshot)?.adjusted.changes.len())
}

/// Plans the import of a file, and gives the number of records that it adds or of files that it changes.
pub fn plan_import(snapshot: &Arc<Snapshot>, bytes: &[u8]) -> Result<usize, AnyError> {
    match Reading::of(&Input::file("", bytes), None, snapshot).incoming? {
        Incoming::Data(source) => {
            let plan = source.plan(snapshot, &DataOptions::default(), "", FitObserver::NONE)?;
            Ok(plan.records.len())
        }
        Incoming::Sheets(found) => {
            let plan = sheets::plan::plan(&found, snapshot, Renames::Allowed)?;
            Ok(plan.change.files.len())
        }
        Incoming::Catalogs(other) => {
            let import = CatalogImport { other: &other, here: snapshot, wishes: &[], look: None };
            Ok(import.plan(NEVER_CANCELLED)?.taken.len())
        }
    }
}

/// The exports that are measured.
#[derive(Clone, Copy)]
pub enum ExportFormat {
    /// The baked catalogs, for the game.
    Json,
    /// The substances, as Cantera's YAML.
    Cantera,
    /// One file for each table.
    Csv,
    /// One workbook.
    Xlsx,
}

/// The content of each file of an export.
pub fn export(snapshot: &Snapshot, format: ExportFormat) -> Result<Vec<Vec<u8>>, AnyError> {
    let target = match format {
        ExportFormat::Json => ExportTarget::Json,
        ExportFormat::Cantera => ExportTarget::Cantera,
        ExportFormat::Csv => ExportTarget::Csv,
        ExportFormat::Xlsx => ExportTarget::Xlsx,
    };
    let files = target.files(snapshot, Path::new(""))?;
    Ok(files.into_iter().map(|(_, bytes)| bytes).collect())
}

/// Works out anew all that a player can reach, with the working temperatures. It gives the number of warnings.
pub fn reachability(snapshot: &Snapshot) -> Result<usize, AnyError> {
    Ok(snapshot.play_anew()?)
}

/// The rule of each warning that the search for free matter gives.
pub fn free_matter(snapshot: &Snapshot) -> Result<Vec<&'static str>, AnyError> {
    Ok(free_matter::search(snapshot.reach()?, NEVER_CANCELLED).iter().map(|issue| issue.rule()).collect())
}

/// The number of differences in meaning.
pub fn diff(old: &Snapshot, new: &Snapshot) -> usize {
    differences(old, new).len()
}

/// Solves one equilibrium at 1 bar, from finding its records to checking its result. It gives the number of products.
pub fn equilibrium(table: &SubstanceTable, charge: &[Amount], temperature: Kelvin) -> Result<usize, AnyError> {
    let system = System::new(table, charge)?;
    let products = system.solve(temperature, Bar::new(1.0)?)?;
    Ok(products.amounts.len())
}

/// As [`equilibrium`], in a vat.
pub fn vat(table: &SubstanceTable, charge: &[Amount], temperature: Kelvin) -> Result<usize, AnyError> {
    let products = Vat::new(table, charge)?.solve(temperature, Bar::STANDARD)?;
    Ok(products.amounts.len())
}

/// The temperature that a charge at room temperature reaches by its own heat, at 1 bar.
pub fn adiabatic_temperature(table: &SubstanceTable, charge: &[Amount]) -> Result<Kelvin, AnyError> {
    let enthalpy = enthalpy_at(table, charge, Kelvin::STANDARD)?;
    let system = System::new(table, charge)?;
    Ok(HeatBalance { table, system: &system, enthalpy, pressure: Bar::STANDARD }.solve()?.at)
}
