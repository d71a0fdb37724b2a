//! Tables that are kept in a Markdown page.

use super::{assert_edit, assert_refused, report};
use crate::tests::fixture::{STARTER, text_of};

const PAGE: &str = "# Balance pass

Stacks, and what a pipe | does.

## Items

| Key | Name |
|:----|-----:|
| `glass` | **Glass \\| pane** |

| Who | When |
|-----|------|
| Ann | May  |

## Ores

Block | Substance | Moles (mol)
--- | --- | ---
malachite\\_ore | malachite | 95.5

That is all.
";

#[test]
fn every_table_of_a_page_is_read_as_it_renders() {
    for page in [PAGE.to_owned(), PAGE.replace('\n', "\r\n")] {
        assert_edit(&page, "items.ron", "name: \"Glass\"", "name: \"Glass | pane\"");
        assert_edit(&page, "blocks.ron", "moles: 120", "moles: 95.5");
        assert_eq!(report(&page), ["the table at row 11 of `sheet`, which lacks the headings of a catalog table"]);
    }
}

#[test]
fn a_fault_is_placed_by_its_line() {
    assert_refused(PAGE.replace("95.5", "much"), "row 19, column `moles`");
}

#[test]
fn an_empty_cell_removes_a_field_and_a_missing_one_does_not() {
    let header = "| key | max_stack | places |\n|---|---|---|\n";
    for row in ["| stone | 64 | |\n", "|stone|64||"] {
        assert_edit(format!("{header}{row}"), "items.ron", ", places: \"stone\"", "");
    }
    for row in ["| stone | 9 |\n", "stone | 9\n", "| stone | 9 |  "] {
        assert_edit(format!("{header}{row}"), "items.ron", "max_stack: 64", "max_stack: 9");
    }
}

#[test]
fn a_pipe_that_is_not_escaped_is_refused() {
    let page = "| key | max_stack | name |\n|---|---|---|\n| glass | 64 | Glass | pane |\n";
    assert_refused(page, "row 3: it has more cells than the header");
}

#[test]
fn a_code_fence_around_a_table_is_taken_off() {
    for table in ["key,max_stack\ncrucible,7", "|key|max_stack|\n|-|-|\n|crucible|7|"] {
        assert_edit(format!("```text\n{table}\n```\n"), "items.ron", "max_stack: 4", "max_stack: 7");
    }
    assert_refused("```\nkey,max_stack\ncrucible,many\n```", "row 3");
}

#[test]
fn a_table_is_read_in_any_fence_and_every_other_block_is_listed() {
    let fenced = "Here you go:\n\n~~~\n|key|max_stack|\n|-|-|\n|crucible|7|\n~~~\n";
    assert_edit(fenced, "items.ron", "max_stack: 4", "max_stack: 7");
    let page = format!("|key|solid|\n|-|-|\n|stone|true|\n\n{fenced}```sh\nls\n```\n\n<table><tr></tr></table>\n");
    assert_edit(&page, "items.ron", "max_stack: 4", "max_stack: 7");
    assert_eq!(report(&page), ["the HTML table at line 16 of `sheet`", "the code block at line 12 of `sheet`"]);
}

#[test]
fn a_fence_in_a_cell_of_csv_is_text() {
    let after = super::after(&STARTER, "key,max_stack,notes\ncrucible,4,\"Run:\n```\nls\n```\nand wait\"\n");
    assert!(text_of(&after, "items.ron").contains("ls\\n```"));
}

#[test]
fn too_many_tables_are_refused_at_once() {
    assert_refused("|key|max_stack|\n|-|-|\n|crucible|4|\n\n".repeat(257), "more than 256 tables");
}

#[test]
fn rows_that_a_blank_line_cuts_off_are_listed() {
    let page = "| key | max_stack |\n|---|---|\n| flask | 8 |\n\n| stone | 9 |\n| dirt | 9 |\n";
    assert!(report(page)[0].starts_with("rows 5 to 6 of `sheet`, outside any table"));
}
