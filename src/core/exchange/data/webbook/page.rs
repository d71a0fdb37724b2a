//! Finds the Shomate tables in text from the NIST Chemistry WebBook, and what the text around each says of it.

use super::table::{self, WebBookColumn};
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::error::WebBookError;
use crate::core::exchange::data::options::EnergyUnit;

/// How a table starts, in lower case.
const TABLE_OPENING: &str = "temperature (k)";
const MAX_TABLES: usize = 64;
/// How a line of a legend starts, in lower case: `Cp = heat capacity (J/mol*K)`.
const LEGEND_OPENINGS: [&str; 8] = ["cp", "h°", "h ", "s°", "s ", "unit", "heat capacit", "in "];
/// A longer line above the formula is no title, in bytes.
const LONGEST_NAME: usize = 60;

pub(crate) struct WebBookPage {
    /// There is at least one.
    pub(super) tables: Vec<PageTable>,
    pub(super) name: Option<String>,
    pub(super) formula: Option<String>,
    /// The first line that speaks of calories, in a legend or not.
    pub(super) calories_line: Option<usize>,
}

pub(super) struct PageTable {
    /// From 1.
    pub line: usize,
    /// The one that its heading names.
    pub phase: Option<Phase>,
    pub legend: Vec<LegendLine>,
    /// A page has other tables that start as a Shomate table does. Only one that is chosen must be sound.
    pub columns: Result<Vec<WebBookColumn>, WebBookError>,
}

#[derive(Clone, Copy)]
pub(super) struct LegendLine {
    pub line: usize,
    pub unit: EnergyUnit,
}

/// A stretch of the text.
#[derive(Clone, Copy)]
struct Passage<'a> {
    /// In lower case.
    text: &'a str,
    first_line: usize,
}

impl<'a> Passage<'a> {
    fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        (self.first_line..).zip(self.text.lines().map(str::trim))
    }

    fn last_line(self) -> usize {
        self.first_line + self.text.matches('\n').count()
    }
}

impl WebBookPage {
    /// `None` if the text has no such table.
    pub(in crate::core::exchange::data) fn read(text: &str) -> Result<Option<Self>, WebBookError> {
        let lower_case = text.to_ascii_lowercase();
        let starts = table_starts(&lower_case)?;
        if starts.is_empty() {
            return Ok(None);
        }
        let mut tables = Vec::new();
        let mut above = Passage { text: &lower_case[..starts[0]], first_line: 1 };
        for (index, &start) in starts.iter().enumerate() {
            let end = starts.get(index + 1).copied().unwrap_or(text.len());
            let own = Passage { text: &lower_case[start..end], first_line: above.last_line() };
            let heading = last_heading(above);
            let mut legend = legend_in(above, heading.map_or(0, |heading| heading.line));
            // Below one of several tables, a legend is the next one's.
            if legend.is_empty() && starts.len() == 1 {
                legend = legend_in(own, 0);
            }
            let columns = table::read(&text[start + TABLE_OPENING.len()..end], own.first_line);
            tables.push(PageTable {
                line: own.first_line,
                phase: heading.map(|heading| heading.phase),
                legend,
                columns,
            });
            above = own;
        }
        let mut all_lines = Passage { text: &lower_case, first_line: 1 }.lines();
        let calories_line = all_lines.find(|(_, line)| speaks_of_calories(line)).map(|(number, _)| number);
        let PageTitle { name, formula } = read_title(text)?;
        Ok(Some(Self { tables, name, formula, calories_line }))
    }
}

fn table_starts(lower_case: &str) -> Result<Vec<usize>, WebBookError> {
    let mut starts = Vec::new();
    for (start, opening) in lower_case.match_indices(TABLE_OPENING) {
        if !table::starts_with_range(&lower_case[start + opening.len()..]) {
            continue;
        }
        if starts.len() == MAX_TABLES {
            return Err(WebBookError::TooManyTables { limit: MAX_TABLES });
        }
        starts.push(start);
    }
    Ok(starts)
}

#[derive(Clone, Copy)]
struct PhaseHeading {
    line: usize,
    phase: Phase,
}

fn last_heading(passage: Passage<'_>) -> Option<PhaseHeading> {
    let headings = passage.lines().filter_map(|(line, text)| Some(PhaseHeading { line, phase: phase_named_by(text)? }));
    headings.last()
}

/// A heading is `Solid Phase Heat Capacity (Shomate Equation)`, or as much of its start as someone kept. The page's
/// other headings, such as `Gas phase ion energetics data`, are not.
fn phase_named_by(line: &str) -> Option<Phase> {
    let mut words = line.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    let phase = Phase::from_name(words.next()?)?;
    let is_heading = words.all(|word| ["phase", "heat", "capacity", "shomate", "equation"].contains(&word));
    if is_heading { Some(phase) } else { None }
}

/// The lines of a legend that stand below the line `after`.
fn legend_in(passage: Passage<'_>, after: usize) -> Vec<LegendLine> {
    let mut legend = Vec::new();
    for (line, text) in passage.lines() {
        let is_legend = line > after && LEGEND_OPENINGS.into_iter().any(|opening| text.starts_with(opening));
        if is_legend {
            legend.extend(bare_units_in(text).into_iter().map(|unit| LegendLine { line, unit }));
        }
    }
    legend
}

/// The molar units that follow no number. One that does is that number's, and says nothing of the table.
fn bare_units_in(line: &str) -> Vec<EnergyUnit> {
    let mut units = Vec::new();
    for (spelling, unit) in [("j/", EnergyUnit::Joules), ("cal/", EnergyUnit::Calories)] {
        for (offset, _) in line.match_indices(spelling) {
            let before = line[..offset].trim_end_matches('k').trim_end();
            let is_molar = line[offset + spelling.len()..].trim_start_matches(['(', 'k', '/']).starts_with("mol");
            if is_molar && !before.ends_with(|last: char| last.is_ascii_digit() || last == '.') {
                units.push(unit);
            }
        }
    }
    units
}

fn speaks_of_calories(line: &str) -> bool {
    let mut words = line.split(|character: char| !character.is_alphabetic());
    words.any(|word| matches!(word, "cal" | "kcal" | "calories" | "kilocalories"))
}

#[derive(Default)]
struct PageTitle {
    name: Option<String>,
    formula: Option<String>,
}

/// A whole page opens with the substance's name, and a line such as `Formula: O2Si`.
fn read_title(text: &str) -> Result<PageTitle, WebBookError> {
    let mut title = PageTitle::default();
    let mut line_above = "";
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let formula = line.trim_start_matches(['-', '•', ' ']).strip_prefix("Formula:").map(str::trim);
        match (formula, &title.formula) {
            (Some(second), Some(first)) if second != first => {
                return Err(WebBookError::SeveralFormulas { first: first.clone(), second: second.to_owned() });
            }
            (Some(formula), None) => {
                title.formula = Some(formula.to_owned());
                if (1..=LONGEST_NAME).contains(&line_above.len()) {
                    title.name = Some(line_above.to_owned());
                }
            }
            _ => {}
        }
        line_above = line;
    }
    Ok(title)
}
