//! What a workbook says of how it is shown. `calamine` does not tell which rows and columns are hidden, and the same
//! pass gives the merged cells, for which it would read the sheet once more.

use std::collections::{BTreeSet, HashMap};
use std::io::{BufReader, Cursor};
use std::ops::RangeInclusive;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::error::SheetFileError;
use super::grid::MAX_COLUMNS;

const USUAL_WORKBOOK_PART: &str = "xl/workbook.xml";

#[derive(Debug, PartialEq)]
pub(super) struct MergedRange {
    /// From 1.
    pub rows: RangeInclusive<u64>,
    /// From 0.
    pub columns: RangeInclusive<usize>,
}

#[derive(Default)]
pub(super) struct SheetLayout {
    /// From 1.
    pub hidden_rows: BTreeSet<u64>,
    /// From 0.
    pub hidden_columns: BTreeSet<usize>,
    pub merged: Vec<MergedRange>,
}

pub(super) struct WorkbookLayout<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The archive's member for each sheet's name.
    parts: HashMap<String, String>,
    /// Whether the program that wrote the workbook left its formulas for Excel to work out.
    pub awaits_calculation: bool,
}

impl<'a> WorkbookLayout<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, SheetFileError> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(SheetFileError::damaged)?;
        let mut workbook_part = USUAL_WORKBOOK_PART.to_owned();
        for_each_element(&mut archive, "_rels/.rels", |element| {
            if attribute(element, "Type").ends_with("/officeDocument") {
                workbook_part = part_at("", &attribute(element, "Target"));
            }
        })?;
        let (folder, file) = workbook_part.rsplit_once('/').unwrap_or(("", &workbook_part));

        let mut targets = HashMap::new();
        for_each_element(&mut archive, &part_at(folder, &format!("_rels/{file}.rels")), |element| {
            targets.insert(attribute(element, "Id"), part_at(folder, &attribute(element, "Target")));
        })?;

        let mut parts = HashMap::new();
        let mut awaits_calculation = false;
        for_each_element(&mut archive, &workbook_part, |element| match element.local_name().as_ref() {
            "sheet" => {
                if let Some(part) = targets.get(&attribute(element, "id")) {
                    parts.insert(attribute(element, "name"), part.clone());
                }
            }
            "calcPr" => awaits_calculation = is_set(element, "fullCalcOnLoad"),
            _ => {}
        })?;
        Ok(Self { archive, parts, awaits_calculation })
    }

    pub fn of_sheet(&mut self, name: &str) -> Result<SheetLayout, SheetFileError> {
        let part = self.parts.get(name).map_or("", String::as_str);
        let mut layout = SheetLayout::default();
        let mut row: u64 = 0;
        for_each_element(&mut self.archive, part, |element| match element.local_name().as_ref() {
            "row" => {
                row = attribute(element, "r").parse().unwrap_or(row.saturating_add(1));
                if is_set(element, "hidden") {
                    layout.hidden_rows.insert(row);
                }
            }
            "col" if is_set(element, "hidden") => {
                let number = |name| attribute(element, name).parse::<usize>().unwrap_or(0).min(MAX_COLUMNS + 1);
                layout.hidden_columns.extend(number("min").saturating_sub(1)..number("max"));
            }
            "mergeCell" => layout.merged.extend(merged_range(&attribute(element, "ref"))),
            _ => {}
        })?;
        Ok(layout)
    }
}

/// The member that a link from `folder` leads to.
fn part_at(folder: &str, target: &str) -> String {
    let path = if target.starts_with('/') { target.to_owned() } else { format!("{folder}/{target}") };
    path.trim_start_matches('/').to_owned()
}

fn for_each_element(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    part: &str,
    mut visit: impl FnMut(&BytesStart<'_>),
) -> Result<(), SheetFileError> {
    // The format ignores case in the names of parts, and some programs write them with backslashes.
    let is_the_part = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(part);
    let index = archive.file_names().position(|name| name.is_ok_and(|name| is_the_part(&name)));
    let index = index.ok_or_else(|| SheetFileError::damaged(zip::result::ZipError::FileNotFound))?;
    let member = archive.by_index(index).map_err(SheetFileError::damaged)?;
    let mut reader = Reader::from_reader(BufReader::new(member));
    reader.config_mut().check_end_names = false;
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).map_err(SheetFileError::damaged)? {
            Event::Start(element) | Event::Empty(element) => visit(&element),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

/// Empty if the element has no such attribute.
fn attribute(element: &BytesStart<'_>, name: &str) -> String {
    let mut attributes = element.attributes();
    let found = attributes.with_checks(false).flatten().find(|attribute| attribute.key.local_name().as_ref() == name);
    let value = found.and_then(|attribute| attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok());
    value.unwrap_or_default().into_owned()
}

fn is_set(element: &BytesStart<'_>, name: &str) -> bool {
    matches!(attribute(element, name).as_str(), "1" | "true")
}

/// Reads `B2:C3`.
fn merged_range(reference: &str) -> Option<MergedRange> {
    let (first, last) = reference.split_once(':')?;
    let (first_row, first_column) = row_and_column(first)?;
    let (last_row, last_column) = row_and_column(last)?;
    Some(MergedRange { rows: first_row..=last_row, columns: first_column..=last_column })
}

fn row_and_column(reference: &str) -> Option<(u64, usize)> {
    const LETTERS: usize = 26;
    let digits = reference.trim_start_matches(|character: char| character.is_ascii_uppercase());
    let mut column_number: usize = 0;
    for letter in reference.bytes().take_while(u8::is_ascii_uppercase) {
        column_number = column_number.checked_mul(LETTERS)?.checked_add(usize::from(letter - b'A') + 1)?;
    }
    Some((digits.parse().ok()?, column_number.checked_sub(1)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_read_or_passed_over() {
        assert_eq!(merged_range("B2:AA30"), Some(MergedRange { rows: 2..=30, columns: 1..=26 }));
        for reference in ["", "B2", "2:3", "B:C", "ZZZZZZZZZZZZZZZZZZZZ1:A1"] {
            assert_eq!(merged_range(reference), None);
        }
    }
}
