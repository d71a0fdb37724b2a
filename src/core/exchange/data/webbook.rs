//! A Shomate table as it is copied from the NIST Chemistry WebBook.

use super::{Candidate, Options, PhaseData, number};
use crate::core::chemistry::formula::superscript_digit;
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::exchange::import::ImportError;
use crate::core::text::literal::MINUS_SIGNS;
use crate::core::text::phrase::{listed, quoted, significant};

const JOULES_PER_CALORIE: f64 = 4.184;
const ROWS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];
const MAX_COLUMNS: usize = 64;

pub(crate) struct Table {
    columns: Vec<ShomateRange>,
    references: Vec<String>,
    comments: Vec<String>,
    mentions_calories: bool,
}

/// Writes each `×10⁻⁸` as `e-8`, and each separator as a space.
fn normalised(text: &str) -> String {
    let plain_digit = |next: char| {
        superscript_digit(next).and_then(|digit| char::from_digit(digit, 10)).unwrap_or(if next == '⁻' {
            '-'
        } else {
            next
        })
    };
    let mut text: String =
        text.replace(MINUS_SIGNS, "-").replace([';', '"', '|'], " ").chars().map(plain_digit).collect();
    if text.contains("\nA,") {
        text = text.replace(',', " ");
    }
    [" × 10", "×10", " x 10", "x10"].iter().fold(text, |text, power| text.replace(power, "e")).replace("e^", "e")
}

impl Table {
    pub(super) fn read(text: &str) -> Option<Result<Self, ImportError>> {
        let heading = text.to_ascii_lowercase().find("temperature (k)")?;
        let (body, table) = (&text[heading..], normalised(&text[heading + "temperature (k)".len()..]));
        // A sheet may have a column of this name too, but no row of ranges follows it.
        table.split(|next: char| next.is_whitespace() || next == '-').find(|word| !word.is_empty()).and_then(number)?;
        let cells_of = |name: &str| -> Vec<String> {
            let row = body.lines().find_map(|line| line.trim_start().strip_prefix(name)).unwrap_or_default();
            row.split('\t').map(str::trim).filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
        };
        let mentions_calories = text.contains("cal/mol");
        Some(columns(&table).map(|columns| Self {
            columns,
            references: cells_of("Reference"),
            comments: cells_of("Comment"),
            mentions_calories,
        }))
    }

    pub(super) fn column_labels(&self) -> Vec<String> {
        let comment = |index: usize| {
            self.comments
                .get(index)
                .filter(|_| self.comments.len() == self.columns.len())
                .map(|comment| format!(", {comment}"))
        };
        self.columns
            .iter()
            .enumerate()
            .map(|(index, column)| format!("{}: {}{}", index + 1, column.span(), comment(index).unwrap_or_default()))
            .collect()
    }

    pub(super) fn candidate(&self, options: &Options) -> Result<Candidate, ImportError> {
        let choose = |problem: &str| {
            ImportError::NeedsChoice(format!(
                "{problem}. Choose among the columns:\n{}",
                self.column_labels().join("\n")
            ))
        };
        let chosen =
            if options.columns.is_empty() { (1..=self.columns.len()).collect() } else { options.columns.clone() };
        let column = |number: &usize| {
            number
                .checked_sub(1)
                .and_then(|index| self.columns.get(index))
                .copied()
                .ok_or_else(|| choose(&format!("there is no column {number}")))
        };
        let mut ranges = chosen.iter().map(column).collect::<Result<Vec<_>, _>>()?;
        ranges.sort_by(|a, b| a.t_min.total_cmp(&b.t_min));
        if ranges.array_windows().any(|[a, b]| b.t_min < a.t_max) {
            return Err(choose("columns overlap, so they are different forms of the substance"));
        }
        let is_in_calories = options.is_in_calories.unwrap_or(self.mentions_calories);
        for value in ranges.iter_mut().flat_map(|range| &mut range.coefficients).filter(|_| is_in_calories) {
            *value = significant(*value * JOULES_PER_CALORIE, 11);
        }
        let phase = options.phase.ok_or_else(|| {
            ImportError::NeedsChoice("a WebBook table does not name its formula or its phase: give both".to_owned())
        })?;
        let mut references = self.references.clone();
        references.dedup();
        let cited = if references.is_empty() { String::new() } else { format!(" ({})", listed(references, "and")) };
        let source = format!(
            "NIST Chemistry WebBook, Shomate table{cited}{}",
            if is_in_calories { "; converted from calories" } else { "" }
        );
        let name =
            [&options.name, &options.formula, &options.key].into_iter().flatten().next().cloned().unwrap_or_default();
        let phases = vec![PhaseData { label: name.clone(), phase, source, ranges, points: Vec::new() }];
        Ok(Candidate { key: super::key_for(&name, 0), name, formula: None, charge: 0, phases })
    }
}

/// Goes by words and not by lines, since browsers differ in where they break a copied table.
fn columns(table: &str) -> Result<Vec<ShomateRange>, ImportError> {
    let mut words = table.split_whitespace().peekable();
    let heading: Vec<_> = std::iter::from_fn(|| words.next_if(|word| *word != "A")).take(4 * MAX_COLUMNS).collect();
    let edges: Option<Vec<_>> = heading
        .iter()
        .flat_map(|word| word.split('-'))
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("to"))
        .map(number)
        .collect();
    let edges = edges.filter(|edges| edges.len().is_multiple_of(2) && edges.len() <= 2 * MAX_COLUMNS);
    let edges = edges.ok_or_else(|| {
        ImportError::Malformed("the table's ranges must read like `298. to 847.`, and be followed by row A".to_owned())
    })?;
    let mut columns: Vec<_> =
        edges.chunks(2).map(|edge| ShomateRange { t_min: edge[0], t_max: edge[1], coefficients: [0.0; 8] }).collect();
    for (row, name) in ROWS.into_iter().enumerate() {
        let count = columns.len();
        let malformed = |found: Option<&str>| {
            let found = found.map_or("the table is cut short".to_owned(), |word| format!("found {}", quoted(word)));
            ImportError::Malformed(format!(
                "row {name} must have one number for each of the {count} ranges, but {found}"
            ))
        };
        words.next_if_eq(&name).ok_or_else(|| malformed(words.peek().copied()))?;
        for column in &mut columns {
            let word = words.next();
            column.coefficients[row] = word.and_then(number).ok_or_else(|| malformed(word))?;
        }
    }
    Ok(columns)
}
