//! The columns and the cells, and the order of the rows.

use super::{BLOCKS, Desk};
use crate::core::chemistry::element::Element;
use crate::core::matter::composition::Grade;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::table::cell::Origin;
use crate::core::table::column::{BlockFigure, ColumnId};
use crate::core::table::operation::Operation;
use crate::core::table::subject::Subject;
use crate::tests::fixture::{STARTER, assert_near};

#[test]
fn every_field_of_every_kind_has_a_column_in_some_table() {
    for kind in Kind::ALL {
        for (number, subject) in Subject::all_of(&STARTER, kind).iter().enumerate() {
            let desk = Desk::on(STARTER.sources.clone(), kind, number);
            for leaf in subject.schema(&STARTER).unwrap().leaves() {
                let id = ColumnId::Field(leaf.path);
                assert!(desk.table.all_columns().iter().any(|column| column.id == id), "{id:?}");
            }
        }
    }
    let titles = Subject::all_of(&STARTER, Kind::Reaction).into_iter().map(|subject| subject.title(&STARTER));
    assert_eq!(titles.collect::<Vec<_>>(), ["All reactions", "Reactants and products"]);
}

#[test]
fn cells_speak_in_names_and_tell_a_default_from_what_is_written() {
    let desk = Desk::blocks();
    assert_eq!(desk.shown("Tool tier"), ["0", "2", "", "1"]);
    assert_eq!(desk.shown("Composition"), ["", "Malachite, Quartz", "", "Hematite, Quartz"]);
    let tier = &desk.table.layout().columns[desk.column("Tool tier")].id;
    assert_eq!([0, 1].map(|row| desk.table.reader(row).origin(tier)), [Origin::Default, Origin::Written]);
    assert_eq!(Desk::compositions().shown("Role"), ["Primary ore", "Gangue", "Primary ore", "Gangue"]);
}

#[test]
fn an_issue_is_marked_in_its_cell_and_its_row() {
    let desk = Desk::on(Desk::sources(&BLOCKS.replace("350", "-350")), Kind::Block, 1);
    let counts_in = |heading| {
        let column = &desk.table.layout().columns[desk.column(heading)].id;
        [0, 1, 2, 3].map(|row| desk.table.reader(row).issues_in(column).len())
    };
    assert_eq!(counts_in("Moles (mol)"), [0, 1, 0, 0]);
    assert_eq!(counts_in("Role"), [0; 4]);
    assert_eq!([0, 1].map(|row| desk.table.reader(row).issues().len()), [0, 1]);
}

#[test]
fn mass_and_metal_follow_the_grade() {
    let mut desk = Desk::blocks();
    desk.table.set_grade(Grade::new(0.25).unwrap());
    let copper = Element::from_symbol("Cu").unwrap();
    let figure = |row, figure| desk.table.reader(row).value(&ColumnId::OfBlock(figure));
    let molar_mass = |key| STARTER.find(Kind::Substance, key).unwrap().as_substance().unwrap().molar_mass.unwrap();
    let grams = 0.25 * 120.0 * molar_mass("malachite") + 0.75 * 350.0 * molar_mass("quartz");
    assert_near(figure(1, BlockFigure::Mass).as_real().unwrap(), grams / 1000.0, 1e-9);
    let of_copper = 0.25 * 120.0 * 2.0 * copper.atomic_weight() / 1000.0;
    assert_near(figure(1, BlockFigure::Metal(copper)).as_real().unwrap(), of_copper, 1e-9);
    assert_near(figure(1, BlockFigure::AllMetals).as_real().unwrap(), of_copper, 1e-9);
    assert_eq!([figure(0, BlockFigure::Mass), figure(3, BlockFigure::Metal(copper))], [Value::Absent, Value::Absent]);
}

#[test]
fn a_column_sorts_up_then_down_then_not_at_all_with_empty_cells_last() {
    let mut desk = Desk::blocks();
    for names in [["Stone", "Red", "Green", "Air"], ["Green", "Red", "Stone", "Air"], ["Stone", "Green", "Air", "Red"]]
    {
        desk.sort_by("Tool tier");
        assert_eq!(desk.shown("Name"), names);
    }
}

#[test]
fn an_edit_neither_moves_a_row_nor_hides_it_until_that_is_asked_for() {
    let mut desk = Desk::blocks();
    desk.filter("tool.tier<3");
    desk.sort_by("Tool tier");
    desk.select((0, "Tool tier"), (0, "Tool tier"));
    desk.apply(&Operation::Set(Value::Whole(5)));
    assert_eq!(desk.shown("Name"), ["Stone", "Red", "Green"]);
    assert!(desk.table.is_out_of_order());
    desk.table.arrange_again();
    desk.update();
    assert_eq!(desk.shown("Name"), ["Red", "Green"]);
    assert!(!desk.table.is_out_of_order());
}

#[test]
fn a_row_that_arrives_takes_its_place_in_the_order() {
    let mut desk = Desk::blocks();
    desk.sort_by("Name");
    desk.save_outside("[\n", "[\n    Block(id: 5, key: \"ice\", name: \"Ice\"),\n");
    assert_eq!(desk.shown("Name"), ["Air", "Green", "Ice", "Red", "Stone"]);
}

#[test]
fn a_broken_definition_keeps_its_row_and_refuses_edits() {
    let mut desk = Desk::blocks();
    desk.save_outside("solid: false", "solid: ? false");
    assert_eq!(desk.shown("Name"), ["Stone", "Green", "Air", "Red"]);
    desk.select_column("Stops the player");
    assert!(desk.refusal(&Operation::Set(Value::Bool(false))).contains("syntax error"));
}
