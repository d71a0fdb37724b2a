//! Which table a row of headings means, or nearly means.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::table::{SheetColumn, SheetTable, letters_of};
use crate::core::schema::common::CUSTOM;
use crate::core::text::phrase::quoted;
use crate::core::text::suggest::nearest;

/// One known heading alone is more likely a title than a header.
const LEAST_KNOWN_HEADINGS: usize = 2;
/// In letters. A shorter heading starts too many words to be taken for one that was cut short.
const SHORTEST_ABBREVIATION: usize = 8;

/// One way to read a header.
#[derive(Debug)]
pub(super) struct TableFit {
    pub table: Arc<SheetTable>,
    /// For each heading, the index of the table's column that it means.
    meanings: Vec<Option<usize>>,
}

impl TableFit {
    fn new(table: &Arc<SheetTable>, letters: &[String]) -> Self {
        // An own field also goes by its bare name, unless a built-in column has that.
        let meaning_of = |letters: &String| {
            let position_of = |letters: &str| table.columns.iter().position(|column| column.letters == letters);
            position_of(letters).or_else(|| position_of(&[CUSTOM, letters].concat()))
        };
        Self { table: table.clone(), meanings: letters.iter().map(meaning_of).collect() }
    }

    /// The column that each heading means, from left to right.
    pub fn columns(&self) -> impl Iterator<Item = Option<&SheetColumn>> {
        self.meanings.iter().map(|meaning| meaning.map(|index| &self.table.columns[index]))
    }

    /// A column that is headed twice counts once, so that the row of an item `key` named Key is no header.
    pub fn known_column_count(&self) -> usize {
        self.meanings.iter().flatten().collect::<BTreeSet<_>>().len()
    }

    fn names_definitions(&self) -> bool {
        self.columns().flatten().any(|column| self.table.names_the_definition(column))
    }

    fn knows_all_headings_of(&self, other: &Self) -> bool {
        self.meanings.iter().zip(&other.meanings).all(|(own, others)| own.is_some() || others.is_none())
    }

    /// The column that the sheet lacks, and that an unknown heading is most likely a slip for.
    pub fn column_near(&self, heading: &str) -> Option<&SheetColumn> {
        let mut lacking = Vec::new();
        for (index, column) in self.table.columns.iter().enumerate() {
            if column.is_named_by_a_word() && !self.meanings.contains(&Some(index)) {
                lacking.push(column);
            }
        }
        // `Arrhenius Ea` is cut short from its column's name, though it is only one letter from `arrhenius_a`.
        let written = letters_of(heading);
        let completions: Vec<_> = lacking.iter().filter(|column| column.letters.starts_with(&written)).collect();
        if let [only] = completions[..]
            && written.len() >= SHORTEST_ABBREVIATION
        {
            return Some(only);
        }
        let letters = nearest(&written, lacking.iter().map(|column| column.letters.as_str()))?;
        lacking.into_iter().find(|column| column.letters == letters)
    }

    fn as_near_miss(&self, headings: &[String]) -> NearMiss {
        let mut known_count = 0;
        let mut slips = Vec::new();
        for (heading, column) in headings.iter().zip(self.columns()) {
            if let Some(column) = column {
                known_count += usize::from(column.is_named_by_a_word());
            } else if let Some(meant) = self.column_near(heading) {
                slips.push((heading, meant));
            }
        }
        let lacking = if self.names_definitions() {
            slips.first().map(|&(_, meant)| meant)
        } else {
            let slip = slips.iter().map(|&(_, meant)| meant).find(|meant| self.table.names_the_definition(meant));
            slip.or(Some(self.table.naming_column()))
        };
        let lacking = lacking.unwrap_or(self.table.naming_column()).name.clone();
        let written = slips.iter().find(|(_, meant)| meant.name == lacking).map(|&(heading, _)| heading.clone());
        NearMiss { table: self.table.name.clone(), lacking, written, known_count, slip_count: slips.len() }
    }
}

/// Headings that would be a table's, but for one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct NearMiss {
    table: String,
    lacking: Arc<str>,
    /// The heading that is nearest to the one that is lacking.
    written: Option<String>,
    known_count: usize,
    slip_count: usize,
}

impl NearMiss {
    pub(super) fn likeness(&self) -> usize {
        self.known_count + self.slip_count
    }
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "looks like a table of {}, but has ", self.table)?;
        match &self.written {
            Some(written) => write!(f, "{} where the heading `{}` should be", quoted(written), self.lacking),
            None => write!(f, "no heading `{}`", self.lacking),
        }
    }
}

fn all_fits(headings: &[String], tables: &[Arc<SheetTable>]) -> Vec<TableFit> {
    let letters: Vec<_> = headings.iter().map(|heading| letters_of(heading)).collect();
    tables.iter().map(|table| TableFit::new(table, &letters)).collect()
}

/// Of the tables whose rows these headings can tell apart, those that know the most of them.
pub(super) fn best_fits(headings: &[String], tables: &[Arc<SheetTable>]) -> Vec<TableFit> {
    let mut fits = all_fits(headings, tables);
    fits.retain(|fit| fit.names_definitions() && fit.known_column_count() >= LEAST_KNOWN_HEADINGS);
    let most_known = fits.iter().map(TableFit::known_column_count).max().unwrap_or(0);
    fits.retain(|fit| fit.known_column_count() == most_known);
    fits
}

/// A table that would fit better than `fit`, if it had its first heading. Terms with no `reaction` fit the Shomate table.
pub(super) fn better_but_for_a_heading(
    fit: &TableFit,
    headings: &[String],
    tables: &[Arc<SheetTable>],
) -> Option<NearMiss> {
    let mut rivals = all_fits(headings, tables);
    rivals.retain(|rival| rival.knows_all_headings_of(fit) && rival.known_column_count() > fit.known_column_count());
    let best = rivals.into_iter().max_by_key(TableFit::known_column_count)?;
    Some(best.as_near_miss(headings))
}

/// The table that headings which fit none come nearest to.
pub(super) fn near_miss(headings: &[String], tables: &[Arc<SheetTable>]) -> Option<NearMiss> {
    let mut fits = all_fits(headings, tables);
    fits.retain(|fit| fit.known_column_count() > 0);
    let mut misses: Vec<_> = fits.iter().map(|fit| fit.as_near_miss(headings)).collect();
    misses.retain(|miss| miss.known_count > 0 && miss.likeness() >= LEAST_KNOWN_HEADINGS);
    misses.into_iter().max_by_key(NearMiss::likeness)
}
