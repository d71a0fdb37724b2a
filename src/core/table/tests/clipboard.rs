//! To a spreadsheet and back.

use proptest::prelude::*;

use super::{BLOCKS, Desk};
use crate::core::edit::identity::handles::Author;
use crate::core::schema::kind::Kind;
use crate::core::table::clipboard::Headings;
use crate::core::table::selection::Selecting;
use crate::core::table::subject::Subject;
use crate::core::text::literal::string_literal;
use crate::tests::fixture::{STARTER, seeded};

const MOLES: &str = "Moles (mol)";

impl Desk {
    #[track_caller]
    fn paste(&mut self, text: &str) {
        self.advance(self.table.paste(&self.handles, text).unwrap().after, Author::Workshop);
    }

    /// The row and the heading of the cell that is blamed, and the reason.
    #[track_caller]
    fn refused_paste(&self, text: &str) -> (usize, String, String) {
        let refused = self.table.paste(&self.handles, text).err().unwrap();
        let position = self.table.layout().position(&refused.cell.unwrap()).unwrap();
        (position.row, self.table.layout().columns[position.column].heading.clone(), refused.reason.to_string())
    }

    fn show_every_column(&mut self) {
        for column in self.table.all_columns().to_vec() {
            self.table.show_column(&column.id, true);
        }
    }
}

#[test]
fn copying_and_pasting_any_table_changes_no_byte() {
    for kind in Kind::ALL {
        for number in 0..Subject::all_of(&STARTER, kind).len() {
            let mut desk = Desk::on(STARTER.sources.clone(), kind, number);
            if desk.table.layout().rows().is_empty() {
                continue;
            }
            desk.show_every_column();
            desk.table.select(Selecting::All);
            for headings in [Headings::Without, Headings::With] {
                let text = desk.table.copied_text(headings).unwrap();
                assert!(desk.table.paste(&desk.handles, &text).unwrap().change.is_empty(), "{kind} {number}");
            }
        }
    }
}

#[test]
fn a_value_with_an_error_is_shown_and_copied_as_it_is_written_and_a_paste_can_mend_it() {
    let mut desk = Desk::on(Desk::sources(&BLOCKS.replace("350", "-350").replace("170", "lots")), Kind::Block, 1);
    assert_eq!(desk.shown(MOLES), ["120", "-350", "lots", "300"]);
    desk.table.select(Selecting::All);
    let text = desk.table.copied_text(Headings::Without).unwrap();
    assert!(desk.table.paste(&desk.handles, &text).unwrap().change.is_empty());
    desk.paste(&text.replace("'-350", "350").replace("lots", "170"));
    assert_eq!(desk.text(), BLOCKS);
}

#[test]
fn numbers_are_copied_in_full_and_text_stays_text() {
    let blocks = BLOCKS.replace("350", "0.30000000000000004").replace("\"Green\"", r#""=1+\"2\"""#);
    let mut desk = Desk::on(Desk::sources(&blocks), Kind::Block, 1);
    desk.select((1, "Block"), (1, MOLES));
    let copied = desk.table.copied_text(Headings::Without).unwrap();
    assert_eq!(copied, "\"'=1+\"\"2\"\"\"\tquartz\tSolid\t0.30000000000000004\n");
}

#[test]
fn one_value_goes_into_every_selected_cell_and_several_start_at_the_cursor() {
    let mut desk = Desk::compositions();
    desk.select((0, MOLES), (0, MOLES));
    desk.table.select(Selecting::Toggle(desk.cell(2, MOLES)));
    desk.paste("5\r\n");
    assert_eq!(desk.shown(MOLES), ["5", "350", "5", "300"]);
    desk.select((1, MOLES), (1, MOLES));
    desk.paste("1200,5\t9\tgangue\n2,500\t9\tPrimary ore\n");
    assert_eq!(desk.shown(MOLES), ["5", "1200.5", "2.5", "300"]);
    desk.select_column(MOLES);
    desk.paste("1\n2\n");
    assert_eq!(desk.shown(MOLES), ["1", "2", "1", "2"]);
}

#[test]
fn a_reference_is_pasted_as_its_key_or_its_name() {
    let mut desk = Desk::compositions();
    desk.select((0, "Substance"), (0, "Substance"));
    desk.paste("Azurite\nQuartz\n");
    assert_eq!(desk.text(), BLOCKS.replace("malachite", "azurite"));
}

#[test]
fn an_empty_line_in_a_column_is_an_empty_cell() {
    let mut desk = Desk::blocks();
    desk.select((0, "Tool"), (0, "Tool"));
    desk.paste("\r\naxe\r\nhoe\r\n\r\n");
    assert_eq!(desk.shown("Tool"), ["", "Axe", "Hoe", ""]);
}

#[test]
fn a_bad_paste_is_refused_at_its_cell() {
    let mut desk = Desk::compositions();
    desk.select((1, MOLES), (1, MOLES));
    for (text, row, reason) in [
        ("1\nlots\n", 2, "`lots` is not a finite number"),
        ("1,200", 1, "is ambiguous: write 1.2 or 1200"),
        ("1\n2\n-3\n", 3, "that would add 1 error. Red › Quartz, gangue: moles"),
        ("1\n\n3", 2, "it is empty"),
        ("1\n2\n3\n4\n", 1, "has 4 rows and 1 column, and from this cell on there is room for 3 rows"),
        ("Moles (kmol)\n1\n", 1, "the heading gives the unit `kmol`"),
    ] {
        let (blamed_row, heading, message) = desk.refused_paste(text);
        assert!((blamed_row, heading.as_str()) == (row, MOLES) && message.contains(reason), "{blamed_row} {message}");
    }
    let unclosed = desk.table.paste(&desk.handles, "1\n\"2\n3\n").err().unwrap().reason.to_string();
    assert!(unclosed.starts_with("in line 2 of the pasted text, a cell opens a quote"), "{unclosed}");
}

#[test]
fn lines_that_have_slipped_to_another_definition_are_refused() {
    let mut desk = Desk::compositions();
    desk.select((0, "Block"), (0, "Block"));
    let (row, _, message) = desk.refused_paste("Green\tmalachite\nRed\tquartz\n");
    assert!(row == 1 && message.contains("the line with `Red` would land on Green"), "{message}");
}

#[test]
fn a_name_a_key_or_an_id_of_another_definition_shows_that_the_order_differs() {
    let mut desk = Desk::blocks();
    desk.filter("pickaxe");
    for (heading, text, row) in [
        ("Name", "Green\t2\nStone\t1\n", 0),
        ("Name", "Rock\nair\n", 1),
        ("Id", "1\n4\n2\n", 1),
        ("Key", "stone\tOpaque\nred\tnonsense\n", 1),
    ] {
        desk.select((0, heading), (0, heading));
        let (blamed_row, blamed_heading, message) = desk.refused_paste(text);
        assert_eq!((blamed_row, blamed_heading.as_str()), (row, heading));
        assert!(message.starts_with("the pasted rows are in another order"), "{message}");
    }
    desk.select((0, "Name"), (0, "Name"));
    desk.paste("STONE\t1\nVerdant\t2\n");
    assert_eq!(desk.shown("Name"), ["STONE", "Verdant", "Red"]);
}

#[test]
fn a_heading_may_be_the_table_s_or_a_sheet_s() {
    for heading in ["Hint", "hint", "custom_hint", "custom.hint"] {
        let mut desk = Desk::with_own_fields(0);
        desk.select((0, "Hint"), (0, "Hint"));
        desk.paste(&format!("{heading}\nHard\nBright\n"));
        assert_eq!(desk.shown("Hint"), ["Hard", "Bright", "", ""], "{heading}");
    }
    let mut desk = Desk::blocks();
    desk.select((0, "Tool"), (0, "Tool"));
    desk.paste("tool_kind\ttool_tier\nAxe\t3\n");
    assert_eq!(desk.shown("Tool tier"), ["3", "2", "", "1"]);
}

#[test]
fn a_first_line_that_names_other_columns_is_refused() {
    let mut desk = Desk::with_own_fields(0);
    desk.select((0, "Hint"), (0, "Hint"));
    for text in ["name\nA\n", "Notes\nA\n", "tool_tier\n1\n", "delete\nno\n", "custom_hint\tMy remarks\nA\tB\n"] {
        let (_, _, message) = desk.refused_paste(text);
        assert!(message.starts_with("the first pasted line reads as headings"), "{text}: {message}");
    }
    desk.paste("Hint\nName\nB\n");
    assert_eq!(desk.shown("Hint"), ["Name", "B", "", ""]);
}

#[test]
fn a_metal_s_name_is_a_value_although_a_column_has_it() {
    let mut desk = Desk::blocks();
    desk.select((0, "Name"), (0, "Name"));
    desk.paste("Copper\nIron\n");
    assert_eq!(desk.shown("Name"), ["Copper", "Iron", "Air", "Red"]);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_note_is_carried_from_one_cell_to_another(note in r#"[a=+@'"-]([a1=,'"\t\n ]{0,6}[a"])?"#) {
        let blocks = BLOCKS.replace("solid: false", &format!("notes: {}", string_literal(&note)));
        let mut desk = Desk::on(Desk::sources(&blocks), Kind::Block, 0);
        desk.show_every_column();
        desk.select((2, "Notes"), (3, "Notes"));
        let copied = desk.table.copied_text(Headings::Without).unwrap();
        prop_assert!(!copied.trim_start_matches('"').starts_with(['=', '+', '-', '@']) || note.starts_with('"'));
        desk.select((0, "Notes"), (0, "Notes"));
        desk.paste(&copied);
        prop_assert_eq!(desk.shown("Notes"), [note.as_str(), "", &note, ""]);
    }

    #[test]
    fn no_pasted_text_adds_an_error(text in r#"([0-9]{1,3}|-|,|\.|\t|\r?\n|"|Gas|gangue|quartz| ){0,8}"#, column in 0..6_usize) {
        let mut desk = Desk::compositions();
        let heading = desk.table.layout().columns[column].heading.clone();
        desk.select((0, &heading), (1, &heading));
        if let Ok(plan) = desk.table.paste(&desk.handles, &text) {
            prop_assert_eq!(plan.after.error_count(), 0);
        }
    }
}
