//! Which of a page's tables and columns make the records, and in which unit they are.

use super::page::{PageTable, WebBookPage};
use super::table::WebBookColumn;
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::account::{DataAccount, DataNote, PassedOverPart};
use crate::core::exchange::data::candidate::{Candidate, JOULES_PER_CALORIE, Naming, PhaseData, key_for_either};
use crate::core::exchange::data::choices::parse_formula;
use crate::core::exchange::data::error::DataChoiceError;
use crate::core::exchange::data::options::{DataOptions, EnergyUnit};
use crate::core::exchange::error::ImportError;
use crate::core::text::phrase::{capitalised, listed, significant};

/// The significant digits of a converted coefficient: those of the table's figure and of the factor together.
const CONVERTED_DIGITS: usize = 11;

/// A column among those of one phase.
struct OfferedColumn<'a> {
    /// From 1.
    number: usize,
    table: &'a PageTable,
    column: &'a WebBookColumn,
}

impl OfferedColumn<'_> {
    fn label(&self) -> String {
        let mut label = format!("{}: {}", self.number, self.column.range.span());
        if let Some(comment) = &self.column.comment {
            label += &format!(", {comment}");
        }
        label
    }
}

fn labels_of(columns: &[OfferedColumn<'_>]) -> Vec<String> {
    columns.iter().map(OfferedColumn::label).collect()
}

/// The columns of the tables that can be read, numbered through.
fn columns_of<'a>(tables: &[&'a PageTable]) -> Vec<OfferedColumn<'a>> {
    let mut offered = Vec::new();
    for &table in tables {
        for column in table.columns.iter().flatten() {
            offered.push(OfferedColumn { number: offered.len() + 1, table, column });
        }
    }
    offered
}

impl WebBookPage {
    /// The columns that can be chosen among. There are none while several phases are taken.
    #[cfg(feature = "gui")]
    pub(in crate::core::exchange::data) fn column_labels(&self, asked: Option<Phase>) -> Vec<String> {
        match (asked, &self.headed_phases()[..]) {
            (Some(phase), _) | (None, &[phase]) => labels_of(&columns_of(&self.tables_for(phase))),
            (None, []) => labels_of(&columns_of(&self.tables_headed(None))),
            (None, _) => Vec::new(),
        }
    }

    pub(in crate::core::exchange::data) fn candidate(
        &self,
        options: &DataOptions,
        account: &mut DataAccount,
    ) -> Result<Candidate, ImportError> {
        let name = self.name_for(options);
        let mut taken = Vec::new();
        let mut phases = Vec::new();
        for phase in self.phases_to_take(options)? {
            let tables = self.tables_for(phase);
            phases.push(self.phase_data(&name, phase, &tables, options, account)?);
            taken.extend(tables.iter().map(|table| table.line));
        }
        for &PageTable { line, phase, ref columns, .. } in &self.tables {
            if taken.contains(&line) && columns.is_ok() {
                continue;
            }
            account.passed_over.push(match phase {
                Some(phase) => PassedOverPart::TableOfPhase { line, phase },
                None => PassedOverPart::UnheadedTable { line },
            });
        }
        // A formula that is given takes the place of the page's, which need not be sound then.
        let written = options.formula.as_deref().or(self.formula.as_deref());
        let formula = written.map(parse_formula).transpose()?;
        Ok(Candidate {
            key: key_for_either(&name, written.unwrap_or_default(), 0),
            name,
            naming: Naming::FromSource,
            formula,
            charge: 0,
            phases,
        })
    }

    fn name_for(&self, options: &DataOptions) -> String {
        let own_name = self.name.as_deref().map(capitalised);
        let names = [&options.name, &own_name, &options.formula, &self.formula, &options.key];
        names.into_iter().flatten().next().cloned().unwrap_or_default()
    }

    fn headed_phases(&self) -> Vec<Phase> {
        let mut phases: Vec<_> = self.tables.iter().filter_map(|table| table.phase).collect();
        phases.sort();
        phases.dedup();
        phases
    }

    fn tables_headed(&self, phase: Option<Phase>) -> Vec<&PageTable> {
        self.tables.iter().filter(|table| table.phase == phase).collect()
    }

    /// The tables that are headed with `phase`, or else those with no heading.
    fn tables_for(&self, phase: Phase) -> Vec<&PageTable> {
        let headed = self.tables_headed(Some(phase));
        if headed.is_empty() { self.tables_headed(None) } else { headed }
    }

    fn phases_to_take(&self, options: &DataOptions) -> Result<Vec<Phase>, ImportError> {
        let headed = self.headed_phases();
        let unheaded = self.tables_headed(None);
        if let Some(asked) = options.phase {
            let could_be_unheaded = headed.is_empty() || unheaded.iter().any(|table| table.columns.is_ok());
            if !headed.contains(&asked) && !could_be_unheaded {
                return Err(DataChoiceError::NoDataForPhase { asked, found: headed }.into());
            }
            return Ok(vec![asked]);
        }
        if headed.is_empty() {
            check_sound(&unheaded)?;
            let lacks_formula = self.formula.is_none() && options.formula.is_none();
            return Err(DataChoiceError::PhaseMissing { line: self.tables[0].line, lacks_formula }.into());
        }
        if headed.len() > 1 && !options.columns.is_empty() {
            return Err(DataChoiceError::ColumnsOfWhichPhase { phases: headed }.into());
        }
        Ok(headed)
    }

    fn phase_data(
        &self,
        name: &str,
        phase: Phase,
        tables: &[&PageTable],
        options: &DataOptions,
        account: &mut DataAccount,
    ) -> Result<PhaseData, ImportError> {
        check_sound(tables)?;
        let offered = columns_of(tables);
        let unheaded_count = tables.iter().filter(|table| table.phase.is_none()).count();
        if unheaded_count > 1 && options.columns.is_empty() {
            return Err(DataChoiceError::SeveralTables { labels: labels_of(&offered) }.into());
        }
        let chosen = choose_columns(&offered, &options.columns, phase, account)?;

        let mut ranges = Vec::new();
        let mut is_converted = false;
        for offered in &chosen {
            let mut range = offered.column.range;
            if self.unit_of(offered.table, options.energy_unit, account)? == EnergyUnit::Calories {
                range = in_joules(range);
                is_converted = true;
            }
            ranges.push(range);
        }
        let mut source = citation(&chosen);
        if is_converted {
            source += "; converted from calories";
        }
        Ok(PhaseData::new(name, phase, source, ranges))
    }

    /// The legend decides, or else the user. With neither it is joules, unless something hints at calories.
    fn unit_of(
        &self,
        table: &PageTable,
        given: Option<EnergyUnit>,
        account: &mut DataAccount,
    ) -> Result<EnergyUnit, DataChoiceError> {
        if let Some(first) = table.legend.first()
            && table.legend.iter().all(|other| other.unit == first.unit)
        {
            if given.is_some_and(|given| given != first.unit) {
                return Err(DataChoiceError::UnitContradicted { line: first.line, stated: first.unit });
            }
            return Ok(first.unit);
        }
        if let Some(given) = given {
            return Ok(given);
        }
        if let Some(line) = self.calories_line {
            return Err(DataChoiceError::UnclearUnit { line });
        }
        if !account.notes.contains(&DataNote::JoulesAssumed) {
            account.notes.push(DataNote::JoulesAssumed);
        }
        Ok(EnergyUnit::Joules)
    }
}

fn check_sound(tables: &[&PageTable]) -> Result<(), ImportError> {
    match tables.iter().find_map(|table| table.columns.as_ref().err()) {
        Some(error) => Err(error.clone().into()),
        None => Ok(()),
    }
}

/// The columns with these numbers, or all if there are no numbers, from cold to hot.
fn choose_columns<'a>(
    offered: &'a [OfferedColumn<'a>],
    numbers: &[usize],
    phase: Phase,
    account: &mut DataAccount,
) -> Result<Vec<&'a OfferedColumn<'a>>, DataChoiceError> {
    if let Some(&number) = numbers.iter().find(|number| !(1..=offered.len()).contains(number)) {
        return Err(DataChoiceError::UnknownColumn { number, labels: labels_of(offered) });
    }
    let mut chosen = Vec::new();
    for column in offered {
        if numbers.is_empty() || numbers.contains(&column.number) {
            chosen.push(column);
        } else {
            account.passed_over.push(PassedOverPart::Column { label: column.label() });
        }
    }
    chosen.sort_by(|a, b| a.column.range.t_min.total_cmp(&b.column.range.t_min));
    if chosen.array_windows().any(|[colder, hotter]| hotter.column.range.t_min < colder.column.range.t_max) {
        return Err(DataChoiceError::ColumnsOverlap { phase, labels: labels_of(offered) });
    }
    Ok(chosen)
}

fn in_joules(range: ShomateRange) -> ShomateRange {
    let coefficients = range.coefficients.map(|calories| significant(calories * JOULES_PER_CALORIE, CONVERTED_DIGITS));
    ShomateRange { coefficients, ..range }
}

fn citation(columns: &[&OfferedColumn<'_>]) -> String {
    let mut citation = String::from("NIST Chemistry WebBook, Shomate table");
    let mut references: Vec<_> = columns.iter().filter_map(|offered| offered.column.reference.as_ref()).collect();
    references.dedup();
    if !references.is_empty() {
        citation += &format!(" ({})", listed(references, "and"));
    }
    citation
}
