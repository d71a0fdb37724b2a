//! A workbook is read as it shows.

use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet, XlsxError};

use super::{assert_edit, assert_refused, report};
use crate::core::exchange::tests::after_sheet;
use crate::core::schema::kind::Kind;
use crate::tests::fixture::STARTER;

/// A worksheet with these rows of text, which have commas between their cells.
fn worksheet(name: &str, rows: &[&str]) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (index, row) in (0..).zip(rows) {
        sheet.write_row(index, 0, row.split(',')).unwrap();
    }
    sheet
}

fn workbook(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for sheet in sheets {
        workbook.push_worksheet(sheet);
    }
    workbook.save_to_buffer().unwrap()
}

/// A workbook of one sheet, with whatever `finish` does to it.
fn workbook_with(rows: &[&str], finish: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut sheet = worksheet("sheet", rows);
    finish(&mut sheet).unwrap();
    workbook([sheet])
}

#[test]
fn a_formula_counts_by_its_saved_value() {
    let formula = Formula::new("=3+4").set_result("7");
    let book = workbook_with(&["key,max_stack", "crucible"], |sheet| sheet.write_formula(1, 1, formula));
    assert_edit(book, "items.ron", "max_stack: 4", "max_stack: 7");
}

#[test]
fn a_formula_with_no_saved_value_is_refused() {
    // Libraries save either nothing or 0.
    for placeholder in ["", "0"] {
        let book = workbook_with(&["key,solid,tool_tier", "galena_ore,true"], |sheet| {
            sheet.set_formula_result_default(placeholder).write_formula(1, 2, "=1+2")
        });
        assert_refused(book, "row 2, column `tool_tier`: it holds a formula with no saved value");
    }
}

#[test]
fn a_merged_cell_counts_for_each_of_its_rows() {
    let rows = ["", "key,tool_kind,tool_tier", "malachite_ore,,1", "galena_ore,,3"];
    let book = workbook_with(&rows, |sheet| {
        sheet.merge_range(0, 0, 0, 2, "Blocks", &Format::new())?.merge_range(2, 1, 3, 1, "Pickaxe", &Format::new())
    });
    assert_edit(&book, "blocks.ron", "tier: 2", "tier: 3");
    assert_eq!(report(&book), [""; 0]);
}

#[test]
fn a_merged_cell_counts_for_each_of_its_columns() {
    let rows = ["key,max_stack,name,notes", "crucible,4"];
    let book = workbook_with(&rows, |sheet| sheet.merge_range(1, 2, 1, 3, "Crucible", &Format::new()));
    assert_edit(book, "items.ron", "crucible.png\"", "crucible.png\", notes: \"Crucible\"");
}

#[test]
fn a_number_has_fifteen_digits() {
    let book = workbook_with(&["block,position,moles", "malachite_ore,1"], |sheet| sheet.write(1, 2, 110.0 * 1.1));
    assert_edit(book, "blocks.ron", "moles: 120", "moles: 121");
    let book = workbook_with(&["key,max_stack", "crucible"], |sheet| sheet.write(1, 1, 0.07 * 100.0));
    assert_edit(book, "items.ron", "max_stack: 4", "max_stack: 7");
}

#[test]
fn a_percentage_is_no_amount() {
    let shown_as = |format: &str| {
        let format = Format::new().set_num_format(format);
        workbook_with(&["block,position,moles", "malachite_ore,1"], |sheet| sheet.write_with_format(1, 2, 0.9, &format))
    };
    assert_refused(shown_as("0%"), "row 2, column `moles`: `90%` is not");
    assert_refused(shown_as("0.000%"), "`90%` is not");
    assert_edit(shown_as("0.00"), "blocks.ron", "moles: 120", "moles: 0.9");
}

#[test]
fn a_hidden_sheet_and_one_with_no_table_are_listed() {
    let mut old = worksheet("items (old)", &["key,max_stack", "crucible,99"]);
    old.set_hidden(true);
    let items = worksheet("items", &["key,max_stack", "crucible,7"]);
    let book = workbook([items, old, worksheet("To do", &["Balance the ores"]), worksheet("Empty", &[])]);
    assert_edit(&book, "items.ron", "max_stack: 4", "max_stack: 7");
    assert_eq!(
        report(&book),
        ["the hidden sheet `items (old)`", "`To do`, which lacks the headings of a catalog table"]
    );
}

#[test]
fn a_visible_backup_is_refused_with_both_names() {
    let items = worksheet("items", &["key,max_stack", "crucible,7"]);
    let backup = worksheet("backup", &["key,max_stack", "crucible,4"]);
    assert_refused(workbook([items, backup]), "backup, row 2, column `max_stack`: it disagrees with items, row 2");
}

#[test]
fn hidden_rows_and_columns_are_listed_but_a_hidden_id_is_read() {
    let rows = ["id,name,max_stack", "18,Old name,7", "1,Stone,1"];
    let book = workbook_with(&rows, |sheet| sheet.set_row_hidden(2)?.set_column_hidden(0)?.set_column_hidden(1));
    assert_edit(&book, "items.ron", "max_stack: 4", "max_stack: 7");
    let lines = [
        "the hidden row 3 of `sheet`",
        "the hidden column `name` of `sheet`",
        "the hidden column `id` of `sheet` was read, since it tells the rows apart",
    ];
    assert_eq!(report(&book), lines);
}

#[test]
fn a_cell_beside_the_table_is_listed_and_one_past_the_limit_is_refused() {
    let with_note_in = |column| workbook_with(&["key,max_stack", "flask,8"], |sheet| sheet.write(1, column, "Check"));
    assert_eq!(report(with_note_in(27)), ["column AB of `sheet`, which has no heading"]);
    assert_refused(with_note_in(1000), "row 2: it has a cell past column 1000");
}

#[test]
fn a_unit_in_a_number_s_format_must_be_the_field_s() {
    let shown_in = |unit: &str| {
        let format = Format::new().set_num_format(format!("0\" {unit}\""));
        let rows = ["block,substance,moles", "malachite_ore,malachite"];
        workbook_with(&rows, |sheet| sheet.write_with_format(1, 2, 3, &format))
    };
    assert_refused(shown_in("kmol"), "shows it in `kmol`");
    assert_edit(shown_in("mol"), "blocks.ron", "moles: 120", "moles: 3");
}

#[test]
fn a_row_that_copies_the_position_of_a_hidden_one_is_added() {
    let rows =
        ["block,position,substance,role,moles", "malachite_ore,2,quartz,Gangue,350", "malachite_ore,2,gold,Fixed,1"];
    let after = after_sheet(&STARTER, &workbook_with(&rows, |sheet| sheet.set_row_hidden(1))).unwrap();
    let ore = after.find(Kind::Block, "malachite_ore").unwrap().text();
    assert!(ore.contains("quartz") && ore.contains("gold"), "{ore}");
}
