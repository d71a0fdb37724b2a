//! Only the designer moves the cursor, and what was set up comes back with its cells.

use super::Desk;
use crate::core::table::layout::Position;
use crate::core::table::operation::Operation;
use crate::core::table::selection::Selecting;

const SOUND: &str = "fields: [";
const BROKEN: &str = "fields: [[(";
const STONE: &str = r#"Block(id: 1, key: "stone", name: "Stone", tool: (kind: Pickaxe)),"#;

#[test]
fn there_is_no_cursor_while_its_column_is_gone() {
    for (old, new) in [(SOUND, BROKEN), ("\"hint\"", "\"tip\"")] {
        let mut desk = Desk::with_own_fields(0);
        desk.select((1, "Hint"), (1, "Hint"));
        let cursor = desk.table.cursor();
        desk.save_outside_in("workshop.ron", old, new);
        desk.sort_by("Id");
        assert!(desk.table.cursor().is_none() && desk.table.targets().is_none());
        desk.save_outside_in("workshop.ron", new, old);
        assert_eq!(desk.table.cursor(), cursor);
    }
}

#[test]
fn the_table_of_a_list_comes_back_with_its_cursor_and_its_order() {
    let mut desk = Desk::with_own_fields(2);
    desk.save_outside("key: 1.5)", "key: 1.5), (id: 1, key: 7)");
    desk.sort_by("Id");
    desk.select((1, "Key"), (1, "Key"));
    let cursor = desk.table.cursor();
    desk.save_outside_in("workshop.ron", SOUND, BROKEN);
    assert!(!desk.table.is_declared() && desk.table.layout().rows().is_empty());
    desk.save_outside_in("workshop.ron", BROKEN, SOUND);
    assert_eq!(desk.shown("Key"), ["7", "1.5"]);
    assert_eq!(desk.table.cursor(), cursor);
}

#[test]
fn a_row_that_is_deleted_outside_takes_the_cursor_along_but_the_table_s_delete_does_not() {
    let mut desk = Desk::blocks();
    desk.select((0, "Tool"), (0, "Tool"));
    desk.save_outside(STONE, "/* Gone */");
    assert!(desk.table.cursor().is_none() && desk.selected().is_empty());
    desk.save_outside("/* Gone */", STONE);
    assert_eq!(desk.selected(), ["Stone: Tool"]);
    desk.apply(&Operation::Delete);
    assert_eq!(desk.selected(), ["Green: Tool"]);
}

#[test]
fn a_cursor_that_the_filter_has_moved_returns_to_its_selected_cell() {
    let mut desk = Desk::blocks();
    desk.select((2, "Tool"), (2, "Tool"));
    let cursor = desk.table.cursor();
    desk.filter("red");
    assert_eq!(desk.selected(), ["Red: Tool"]);
    desk.filter("");
    assert_eq!(desk.table.cursor(), cursor);
}

#[test]
fn a_range_cannot_start_from_a_cursor_that_is_gone() {
    let mut desk = Desk::blocks();
    desk.save_outside(STONE, "");
    desk.table.select(Selecting::UpTo(desk.cell(1, "Tool")));
    assert_eq!(desk.selected(), ["Air: Tool"]);
}

#[test]
fn a_filter_and_a_sort_are_applied_again_when_their_field_comes_back() {
    for (filter, names) in [("", &["Red", "Stone", "Green", "Air"][..]), ("custom.hint!=none bad=1", &["Red", "Stone"])]
    {
        let mut desk = Desk::with_own_fields(0);
        desk.save_outside("\"Stone\",", "\"Stone\", custom: (hint: \"b\"),");
        desk.save_outside("\"Red\",", "\"Red\", custom: (hint: \"a\"),");
        desk.filter(filter);
        desk.sort_by("Hint");
        desk.save_outside_in("workshop.ron", "\"hint\"", "\"tip\"");
        desk.table.arrange_again();
        desk.update();
        assert_eq!(desk.shown("Name"), ["Stone", "Green", "Air", "Red"]);
        desk.save_outside_in("workshop.ron", "\"tip\"", "\"hint\"");
        assert_eq!(desk.shown("Name"), names);
    }
}

#[test]
fn the_copies_are_selected_even_if_the_filter_would_hide_them() {
    let mut desk = Desk::blocks();
    desk.filter("id<3");
    desk.select((0, "Key"), (1, "Key"));
    desk.apply(&Operation::Duplicate);
    assert_eq!(desk.table.cursor(), Some(Position { row: 2, column: desk.column("Key") }));
    desk.apply(&Operation::Deprecate);
    assert_eq!(desk.shown("Key"), ["stone", "green", "stone_copy", "green_copy"]);
    assert_eq!(desk.shown("Deprecated"), ["No", "No", "Yes", "Yes"]);

    let mut desk = Desk::compositions();
    desk.select((0, "Role"), (0, "Role"));
    desk.apply(&Operation::Duplicate);
    assert_eq!(desk.table.selected().iter().map(|row| row.number).collect::<Vec<_>>(), [2]);
}
