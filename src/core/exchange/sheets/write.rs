//! Tables as CSV and as a workbook.

use rust_xlsxwriter::{DataValidation, DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::cell::looks_like_formula;
use super::table::{ColumnRole, SheetColumn, SheetTable, exported_tables};
use crate::core::schema::common::{KEY, PHASE};
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::BYTE_ORDER_MARK;

const HEADER_ROW: u32 = 0;
const FIRST_DATA_ROW: u32 = 1;
/// Drop-downs reach this far past the last row, for new ones.
const SPARE_ROWS: u32 = 1000;
/// Excel's limit on the characters of a drop-down's list. A column with more choices has none.
const LONGEST_DROP_DOWN: usize = 255;
const MAX_COLUMN_PIXELS: u32 = 320;
const HEADER_COLOUR: &str = "#E8EBF0";
/// The number format that keeps Excel from turning text into a number or a date.
const TEXT_FORMAT: &str = "@";

/// The values of each row, in the order of the table's columns.
fn rows_of(table: &SheetTable, snapshot: &Snapshot) -> Vec<Vec<Value>> {
    let mut definitions: Vec<_> = snapshot.definitions(table.kind).iter().collect();
    definitions.sort_by_key(|definition| (definition.identity.id, definition.identity.phase));
    let mut rows = Vec::new();
    for definition in definitions {
        let owner = definition.value();
        let records = match &table.list {
            Some(list) => owner.at(&list.path).rows(),
            None => std::slice::from_ref(&owner),
        };
        for (position, record) in (1..).zip(records) {
            let value_in = |column: &SheetColumn| match &column.role {
                ColumnRole::Field(path) => record.at(path).clone(),
                ColumnRole::Owner => owner.get(KEY).clone(),
                ColumnRole::OwnerPhase => owner.get(PHASE).clone(),
                ColumnRole::Position => Value::Whole(position),
                ColumnRole::Delete => Value::Absent,
            };
            rows.push(table.columns.iter().map(value_in).collect());
        }
    }
    rows
}

pub(in crate::core::exchange) fn csv(table: &SheetTable, snapshot: &Snapshot) -> Result<Vec<u8>, csv::Error> {
    // Without the mark, Excel does not read the file as UTF-8.
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record(table.columns.iter().map(|column| &*column.name))?;
    for row in rows_of(table, snapshot) {
        writer.write_record(row.iter().map(guarded_text))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
pub(super) fn guarded_text(value: &Value) -> String {
    let text = value.to_plain();
    let is_text = matches!(value, Value::Text(_) | Value::List(_));
    if is_text && looks_like_formula(&text) { format!("'{text}") } else { text }
}

pub(in crate::core::exchange) fn workbook(snapshot: &Snapshot) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // A fixed date gives the same bytes for the same content.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    for table in exported_tables(snapshot) {
        let rows = rows_of(&table, snapshot);
        let sheet = workbook.add_worksheet();
        sheet.set_name(&table.name)?;
        sheet.set_freeze_panes(FIRST_DATA_ROW, 0)?;
        write_columns(sheet, &table.columns, rows.len() as u32 + SPARE_ROWS)?;
        write_rows(sheet, &rows)?;
        sheet.set_autofit_max_width(MAX_COLUMN_PIXELS).autofit();
    }
    workbook.save_to_buffer()
}

/// Gives each column its heading, its format and its drop-down.
fn write_columns(sheet: &mut Worksheet, columns: &[SheetColumn], last_row: u32) -> Result<(), XlsxError> {
    let heading_format = Format::new().set_bold().set_background_color(HEADER_COLOUR);
    let text_format = Format::new().set_num_format(TEXT_FORMAT);
    for (index, column) in (0..).zip(columns) {
        sheet.write_string_with_format(HEADER_ROW, index, &*column.name, &heading_format)?;
        if column.field.as_ref().is_some_and(|field| matches!(field.ty, Type::Text(_) | Type::List(_))) {
            sheet.set_column_format(index, &text_format)?;
        }
        let choices = choices_in(column);
        if !choices.is_empty() && choices.join(",").chars().count() <= LONGEST_DROP_DOWN {
            let drop_down = DataValidation::new().allow_list_strings(&choices)?;
            sheet.add_data_validation(FIRST_DATA_ROW, index, last_row, index, &drop_down)?;
        }
    }
    Ok(())
}

fn choices_in(column: &SheetColumn) -> Vec<&str> {
    if column.role == ColumnRole::Delete {
        return vec!["yes"];
    }
    match column.field.as_ref().map(|field| &field.ty) {
        Some(Type::Variant(names)) => names.iter().map(|name| &**name).collect(),
        Some(Type::Bool) => vec!["TRUE", "FALSE"],
        _ => Vec::new(),
    }
}

fn write_rows(sheet: &mut Worksheet, rows: &[Vec<Value>]) -> Result<(), XlsxError> {
    for (row, values) in (FIRST_DATA_ROW..).zip(rows) {
        for (column, value) in (0..).zip(values) {
            match *value {
                Value::Absent => continue,
                Value::Whole(number) => sheet.write_number(row, column, number as f64)?,
                Value::Real(number) => sheet.write_number(row, column, number)?,
                Value::Bool(flag) => sheet.write_boolean(row, column, flag)?,
                _ => sheet.write_string(row, column, value.to_plain())?,
            };
        }
    }
    Ok(())
}
