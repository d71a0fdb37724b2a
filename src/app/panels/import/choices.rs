//! The controls for what the user says in place of a data file, or in addition to it.

use eframe::egui::{ScrollArea, Ui};

use super::preview::DataOutline;
use super::ticks;
use crate::app::kit;
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::options::{DataOptions, EnergyUnit};

const SPECIES_ROW_HEIGHT: f32 = 24.0;
const SPECIES_LIST_HEIGHT: f32 = 240.0;

/// The texts are as they were typed.
#[derive(Default)]
pub(super) struct DataChoices {
    formula: String,
    name: String,
    key: String,
    citation: String,
    phase: Option<Phase>,
    energy_unit: Option<EnergyUnit>,
    columns: Vec<usize>,
    species: Vec<String>,
    skips_ions: bool,
    species_search: String,
}

impl DataChoices {
    pub fn options(&self) -> DataOptions {
        DataOptions {
            key: kit::unless_blank(&self.key),
            name: kit::unless_blank(&self.name),
            formula: kit::unless_blank(&self.formula),
            phase: self.phase,
            source: kit::unless_blank(&self.citation),
            energy_unit: self.energy_unit,
            species: self.species.clone(),
            skips_ions: self.skips_ions,
            columns: self.columns.clone(),
        }
    }

    /// The ticks belong to the text that they were made for.
    pub fn clear_ticks(&mut self) {
        self.columns.clear();
        self.species.clear();
        self.skips_ions = false;
    }

    pub fn show(&mut self, ui: &mut Ui, outline: &DataOutline) {
        ui.separator();
        ui.label(kit::strong("Add to the file, or correct it"));
        kit::input(ui, "Formula", ui.available_width(), &mut self.formula);
        kit::input(ui, "Name", ui.available_width(), &mut self.name);
        kit::input(ui, "Key", ui.available_width(), &mut self.key);
        kit::input(ui, "Citation", ui.available_width(), &mut self.citation);
        self.choose_phase(ui);
        if outline.has_units {
            self.choose_energy_unit(ui);
        }
        if outline.columns.len() > 1 {
            self.choose_columns(ui, &outline.columns);
        }
        if outline.species.len() > 1 {
            self.choose_species(ui, &outline.species);
        }
    }

    fn choose_phase(&mut self, ui: &mut Ui) {
        let mut choices = vec![(None, "Phase not given")];
        for phase in Phase::ALL {
            choices.push((Some(phase), phase.name()));
        }
        let before = self.phase;
        kit::dropdown(ui, "Phase", ui.available_width(), &mut self.phase, &choices);
        // Another phase may have another table, whose columns have the same numbers.
        if before.is_some() && self.phase != before {
            self.columns.clear();
        }
    }

    fn choose_energy_unit(&mut self, ui: &mut Ui) {
        let choices =
            [(None, "As it says"), (Some(EnergyUnit::Joules), "Joules"), (Some(EnergyUnit::Calories), "Calories")];
        kit::tabs(ui, &mut self.energy_unit, &choices);
    }

    fn choose_columns(&mut self, ui: &mut Ui, labels: &[String]) {
        kit::caption(ui, "Columns. With none ticked, all are taken.");
        for (number, label) in (1..).zip(labels) {
            ticks::toggle(ui, label, &mut self.columns, number);
        }
    }

    fn choose_species(&mut self, ui: &mut Ui, names: &[String]) {
        kit::checkbox(ui, &mut self.skips_ions, "Neutral species only");
        kit::caption(ui, "Species. With none ticked, all are taken.");
        kit::input(ui, "Search species", ui.available_width(), &mut self.species_search);
        let search = self.species_search.to_lowercase();
        let is_found = |name: &&String| search.is_empty() || name.to_lowercase().contains(&search);
        let found: Vec<_> = names.iter().filter(is_found).collect();
        let scroll = ScrollArea::vertical()
            .id_salt("species")
            .min_scrolled_height(SPECIES_LIST_HEIGHT)
            .max_height(SPECIES_LIST_HEIGHT)
            .auto_shrink([false, true]);
        scroll.show_rows(ui, SPECIES_ROW_HEIGHT, found.len(), |ui, rows| {
            for &name in &found[rows] {
                ticks::toggle(ui, name, &mut self.species, name.clone());
            }
        });
        ticks::untick_all(ui, &mut self.species);
    }
}
