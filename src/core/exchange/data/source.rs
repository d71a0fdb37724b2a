//! A data file in any of the formats that can be read.

use std::borrow::Cow;

use super::account::DataAccount;
use super::candidate::{Candidate, FitObserver};
use super::error::DataChoiceError;
use super::janaf::JanafTable;
use super::options::{DataOptions, EnergyUnit};
use super::plan::DataPlan;
use super::species::file::{SpeciesFile, SpeciesFormat};
use super::webbook::page::WebBookPage;
use super::{choices, find_species, markdown};
use crate::core::exchange::error::ImportError;
use crate::core::snapshot::Snapshot;

pub(crate) enum DataSource {
    WebBook(WebBookPage),
    Janaf(JanafTable),
    Species(SpeciesFile),
}

impl DataSource {
    pub(in crate::core::exchange) fn read(text: &str) -> Result<Self, ImportError> {
        // Old Mac programs end lines with a carriage return alone.
        let text = if text.contains('\n') { Cow::Borrowed(text) } else { Cow::Owned(text.replace('\r', "\n")) };
        if let Some(file) = find_species::read(&text)? {
            return Ok(Self::Species(file));
        }
        let text = markdown::with_plain_tables(&text);
        if let Some(table) = JanafTable::read(&text)? {
            return Ok(Self::Janaf(table));
        }
        if let Some(page) = WebBookPage::read(&text)? {
            return Ok(Self::WebBook(page));
        }
        Err(ImportError::Unrecognised)
    }

    pub fn format_name(&self) -> &'static str {
        match self {
            Self::WebBook(_) => "NIST WebBook table",
            Self::Janaf(_) => "NIST-JANAF table",
            Self::Species(file) => match file.format {
                SpeciesFormat::Cantera => "Cantera species file",
                SpeciesFormat::NasaGlenn => "NASA Glenn file",
                SpeciesFormat::Chemkin => "CHEMKIN file",
            },
        }
    }

    /// The labels of the columns that can be chosen among, once the phase is as `options` have it.
    #[cfg(feature = "gui")]
    pub fn columns(&self, options: &DataOptions) -> Vec<String> {
        match self {
            Self::WebBook(page) => page.column_labels(options.phase),
            Self::Janaf(_) | Self::Species(_) => Vec::new(),
        }
    }

    /// The names of the species that can be chosen among, each once.
    #[cfg(feature = "gui")]
    pub fn species(&self) -> Vec<String> {
        let Self::Species(file) = self else { return Vec::new() };
        let mut seen = std::collections::HashSet::new();
        file.species_names().filter(|name| seen.insert(*name)).map(str::to_owned).collect()
    }

    /// `origin` is the file's name, for the citation.
    pub fn plan(
        &self,
        snapshot: &Snapshot,
        options: &DataOptions,
        origin: &str,
        observer: FitObserver<'_>,
    ) -> Result<DataPlan, ImportError> {
        self.check_options_apply(options)?;
        let mut account = DataAccount::default();
        let found = self.candidates(options, origin, observer, &mut account)?;
        let chosen = choices::apply(found, options, snapshot, &mut account)?;
        DataPlan::new(chosen, snapshot, account)
    }

    fn candidates(
        &self,
        options: &DataOptions,
        origin: &str,
        observer: FitObserver<'_>,
        account: &mut DataAccount,
    ) -> Result<Vec<Candidate>, ImportError> {
        match self {
            Self::WebBook(page) => Ok(vec![page.candidate(options, account)?]),
            Self::Janaf(table) => Ok(vec![table.candidate(origin, account)?]),
            Self::Species(file) => file.candidates(options, origin, observer, account),
        }
    }

    fn check_options_apply(&self, options: &DataOptions) -> Result<(), DataChoiceError> {
        let format = self.format_name();
        let has_webbook_options = !options.columns.is_empty() || options.energy_unit == Some(EnergyUnit::Calories);
        if has_webbook_options && !matches!(self, Self::WebBook(_)) {
            return Err(DataChoiceError::NoColumnsToChoose { format });
        }
        let has_species_options = !options.species.is_empty() || options.skips_ions;
        if has_species_options && !matches!(self, Self::Species(_)) {
            return Err(DataChoiceError::NoSpeciesToChoose { format });
        }
        Ok(())
    }
}
