//! Delimited text is read as it shows, or refused with the cause.

use super::{after, assert_edit, assert_refused, report};
use crate::tests::fixture::{STARTER, text_of};

fn moles_sheet(heading: &str, moles: &str) -> String {
    format!("block\tposition\t{heading}\nmalachite_ore\t1\t{moles}\n")
}

#[test]
fn a_short_row_leaves_its_last_fields_alone() {
    let sheet = "id,key,max_stack,places,icon\n1,stone,10\n";
    assert_edit(sheet, "items.ron", "max_stack: 64", "max_stack: 10");
    assert_eq!(report(sheet), ["the last cells are missing in row 2 of `sheet`, so those fields stay as they are"]);
}

#[test]
fn an_emptied_tier_is_removed() {
    assert_edit("key,tool_kind,tool_tier\ngalena_ore,Pickaxe,\n", "blocks.ron", "Pickaxe, tier: 2", "Pickaxe");
}

#[test]
fn an_unclosed_quote_is_refused_at_its_row() {
    for rest in ["2,dirt,soft\n", "2,dirt,\"soft\"\n", "2,dirt,\"soft, wet\"\n3,clay,\n", ""] {
        assert_refused(format!("id,key,notes\n1,stone,\"big one\n{rest}"), "row 2: a cell opens a quote");
    }
}

#[test]
fn quotes_that_are_closed_or_inside_a_cell_are_text() {
    let sheet = "key,max_stack,notes\nstone,64,\"a \"\"big\"\"\none\"\ndirt,64,6\" deep\n";
    let imported = after(&STARTER, sheet);
    assert!(text_of(&imported, "items.ron").contains(r#"notes: "a \"big\"\none""#));
    assert!(text_of(&imported, "items.ron").contains(r#"notes: "6\" deep""#));
}

#[test]
fn a_space_in_a_number_parts_thousands_or_is_refused() {
    for written in ["1 234.5", "1\u{202F}234,5", "1'234.5", "'1234.5", "1 234.500 0"] {
        assert_edit(moles_sheet("moles", written), "blocks.ron", "moles: 120", "moles: 1234.5");
    }
    for written in ["2 5", "12 34", "1234 567", "0 125", "1. 5", "1.5 2", "5'6", "1 e3", "12,34,567"] {
        assert_refused(moles_sheet("moles", written), &format!("`{written}` is not"));
    }
}

#[test]
fn a_unit_in_a_heading_must_be_the_field_s() {
    assert_refused(moles_sheet("moles (kmol)", "0.12"), "row 1, column `moles`: the heading gives the unit `kmol`");
    assert_refused("substance,position,t_max [°C]\nmalachite,1,500\n", "`°C`, but the field is in K");
    assert_refused("substance,position,H (kcal/mol)\nmalachite,1,-251.9\n", "`kcal/mol`");
}

#[test]
fn a_misspelt_heading_is_listed_with_the_nearest() {
    let line = "the column `max_stak` of `sheet`, which is not a field; the nearest is `max_stack`";
    assert_eq!(report("key,places,max_stak\nstone,stone,1\n"), [line]);
}

#[test]
fn a_misspelt_heading_is_refused_where_rows_would_be_misread() {
    assert_refused("block,position,substanse,moles\ngalena_ore,2,silver,1\n", "misread without `substance`");
    assert_refused("key,max_stack,delet\nflask,8,x\n", "misread without `delete`");
    let terms = "reacton,position,substance,phase,coefficient\nlime_burning,1,calcite,Solid,-1\n";
    assert_refused(terms, "row 1: this looks like a table of terms, but has `reacton` where the heading `reaction`");
    assert_refused("ore,substance,phase,moles\nsand,quartz,Solid,1\n", "composition, but has no heading `block`");
}

#[test]
fn a_file_with_no_table_says_what_came_nearest() {
    assert_refused("kye;max_stack\nflask;9\n", "a table of items, but has `kye` where the heading `key` should be");
    assert_refused("key;max_stak\nflask;9\n", "has `max_stak` where the heading `max_stack` should be");
}

#[test]
fn cells_under_no_heading_or_above_the_header_are_listed() {
    let sheet = "Stacks\nOwner,Ann\nkey,,max_stack\nflask,check,8\n";
    assert_eq!(
        report(sheet),
        ["rows 1 to 2 of `sheet`, above the header", "column B of `sheet`, which has no heading"]
    );
}

#[test]
fn a_cell_past_the_last_column_is_refused() {
    let gap = ",".repeat(1200);
    assert_refused(format!("key,max_stack{gap}icon\nflask,8\n"), "row 1: it has a cell past column 1000");
    assert_eq!(report(format!("key,max_stack{gap}\nflask,8{gap}\n")), [""; 0]);
}

#[test]
fn a_second_table_is_read_under_its_own_header_and_title() {
    let sheet = "key,max_stack\ncrucible,7\n\nBlocks\nkey,name\nglass,Pane\n";
    assert_edit(sheet, "items.ron", "max_stack: 4", "max_stack: 7");
    assert_edit(sheet, "blocks.ron", "name: \"Glass\"", "name: \"Pane\"");
}

#[test]
fn an_item_named_like_a_heading_is_no_header() {
    let imported = after(&STARTER, "key,name,max_stack\nkey,Key,1\n");
    assert!(text_of(&imported, "items.ron").contains("key: \"key\", name: \"Key\""));
}
