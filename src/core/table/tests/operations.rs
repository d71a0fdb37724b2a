//! Filling, setting, scaling, duplicating, deprecating and deleting.

use super::{BLOCKS, Desk};
use crate::core::edit::adjust::Rounding;
use crate::core::edit::identity::handles::Author;
use crate::core::matter::composition::Grade;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::table::column::{BlockFigure, ColumnId};
use crate::core::table::operation::Operation;
use crate::core::table::selection::{Reach, Selecting};
use crate::tests::fixture::{put, rules_broken};

const TEN_PERCENT_MORE: Operation = Operation::Scale { factor: 1.1, rounding: Rounding::Refuse };

#[test]
fn filling_down_copies_the_top_of_each_column() {
    let mut desk = Desk::blocks();
    desk.select((1, "Tool"), (3, "Tool tier"));
    desk.apply(&Operation::FillDown);
    assert_eq!(desk.shown("Tool tier"), ["0", "2", "2", "2"]);
    assert_eq!(desk.shown("Tool"), ["Pickaxe"; 4]);
}

#[test]
fn a_single_row_is_filled_from_the_one_above_and_no_tool_removes_the_tool() {
    let mut desk = Desk::blocks();
    desk.select((3, "Tool"), (3, "Tool tier"));
    desk.apply(&Operation::FillDown);
    assert_eq!(desk.text(), BLOCKS.replace("tool: (kind: Pickaxe, tier: 1), ", ""));
    desk.select((0, "Tool"), (0, "Tool"));
    assert!(desk.refusal(&Operation::FillDown).starts_with("there is no row above"));
}

#[test]
fn scaling_the_gangue_touches_only_its_numbers_and_tells_of_the_yields() {
    let mut desk = Desk::compositions();
    desk.filter("composition.role=Gangue");
    desk.table.select(Selecting::All);
    let plan = desk.plan(&TEN_PERCENT_MORE).unwrap();
    let preview = plan.preview(&desk.snapshot, Grade::HALF);
    assert_eq!(plan.label, "scaling 2 values");
    assert_eq!(preview.consequences.len(), 2);
    assert!(preview.consequences[0].starts_with("Green: ") && preview.consequences[0].contains("Si +10%"));
    assert_eq!((preview.definition_count, preview.changes.len(), preview.is_incomplete), (2, 2, false));
    let mass_and_share = |desk: &Desk| {
        let figure = |figure| desk.table.reader(0).value(&ColumnId::OfBlock(figure)).as_real().unwrap();
        (figure(BlockFigure::Mass), 100.0 * figure(BlockFigure::AllMetals) / figure(BlockFigure::Mass))
    };
    let (old_mass, old_share) = mass_and_share(&desk);
    desk.apply(&TEN_PERCENT_MORE);
    let (mass, share) = mass_and_share(&desk);
    let weighed = format!("Green: {old_mass:.2} → {mass:.2} kg, metal {old_share:.1}% → {share:.1}%; ");
    assert!(preview.consequences[0].starts_with(&weighed), "{}", preview.consequences[0]);
    assert_eq!(desk.text(), BLOCKS.replace("350", "385").replace("3e2", "330"));
}

#[test]
fn ids_are_never_scaled_and_fractions_are_rounded_only_on_request() {
    let mut desk = Desk::blocks();
    desk.table.select(Selecting::All);
    assert_eq!(desk.refusal(&TEN_PERCENT_MORE), "Green › Tool tier would be 2.2, but takes only whole numbers");
    desk.apply(&Operation::Scale { factor: 1.1, rounding: Rounding::Up });
    assert_eq!(desk.shown("Tool tier"), ["0", "3", "", "2"]);
    assert_eq!(desk.shown("Id"), ["1", "2", "3", "4"]);
}

#[test]
fn what_would_break_the_game_is_refused_with_its_place() {
    let mut desk = Desk::compositions();
    desk.select_column("Moles (mol)");
    let refusal = desk.refusal(&Operation::Add { amount: -200.0, rounding: Rounding::Refuse });
    assert!(refusal.starts_with("that would add 2 errors. Green › Malachite, primary ore: moles: "), "{refusal}");
    assert_eq!(desk.refusal(&Operation::Set(Value::Absent)), "Green › Malachite, primary ore: moles must have a value");
    let mut desk = Desk::blocks();
    desk.select_column("Key");
    assert!(desk.refusal(&Operation::FillDown).starts_with("Green › Key is changed one definition at a time"));
}

#[test]
fn duplicates_get_keys_and_ids_of_their_own() {
    let mut desk = Desk::blocks();
    desk.select((0, "Name"), (1, "Name"));
    desk.apply(&Operation::Duplicate);
    assert_eq!(desk.shown("Key"), ["stone", "stone_copy", "green", "green_copy", "air", "red"]);
    assert_eq!(desk.shown("Id"), ["1", "5", "2", "6", "3", "4"]);
}

#[test]
fn a_substance_is_duplicated_once_however_many_of_its_phases_are_selected() {
    let mut desk = Desk::on(Desk::sources("[]"), Kind::Substance, 0);
    desk.filter("key=water");
    let phase_count = desk.table.layout().rows().len();
    let before = desk.snapshot.count(Kind::Substance);
    desk.table.select(Selecting::All);
    desk.apply(&Operation::Duplicate);
    assert!(phase_count > 1);
    assert_eq!(desk.snapshot.count(Kind::Substance), before + phase_count);
}

#[test]
fn deprecating_and_reviving_lead_back_to_the_same_bytes() {
    let mut desk = Desk::blocks();
    desk.select((1, "Name"), (2, "Name"));
    desk.apply(&Operation::Deprecate);
    assert_eq!(desk.shown("Deprecated"), ["No", "Yes", "Yes", "No"]);
    assert!(desk.table.targets().unwrap().are_all_deprecated);
    desk.apply(&Operation::Revive);
    assert_eq!(desk.text(), BLOCKS);
}

#[test]
fn any_neighbours_can_be_deleted_in_any_layout() {
    let block = |id: usize| format!("Block(id: {id}, key: \"b{id}\", name: \"B{id}\")");
    for (separator, end) in [(",", ""), (", ", ""), (", ", ","), (",\n", ""), (",\r\n  ", ",\r\n"), (" /* x */ , ", "")]
    {
        for chosen in 1..16_usize {
            let text = format!("[{}{end}]", [1, 2, 3, 4].map(block).join(separator));
            let mut desk = Desk::on(Desk::sources(&text), Kind::Block, 0);
            let (gone, kept): (Vec<_>, Vec<_>) = (0..4).partition(|row| chosen & (1 << row) != 0);
            desk.table.select(Selecting::Only(Reach::Row(gone[0])));
            for &row in &gone[1..] {
                desk.table.select(Selecting::Toggle(Reach::Row(row)));
            }
            desk.apply(&Operation::Delete);
            assert_eq!(desk.shown("Name"), kept.iter().map(|row| format!("B{}", row + 1)).collect::<Vec<_>>());
            assert_eq!(rules_broken(&desk.snapshot), [""; 0], "{}", desk.text());
        }
    }
}

#[test]
fn rows_of_lists_are_deleted_across_definitions() {
    let mut desk = Desk::compositions();
    desk.select((1, "Role"), (3, "Role"));
    let warnings = desk.plan(&Operation::Delete).unwrap().preview(&desk.snapshot, Grade::HALF).new_warnings;
    assert!(matches!(&warnings[..], [only] if only.starts_with("the block Green")), "{warnings:?}");
    desk.apply(&Operation::Delete);
    assert_eq!(desk.shown("Substance"), ["Malachite"]);
}

#[test]
fn what_is_released_or_in_use_is_not_deleted() {
    let mut sources = Desk::sources(BLOCKS);
    put(&mut sources, "ids.lock", "block 3 air\n");
    let mut desk = Desk::on(sources.clone(), Kind::Block, 0);
    desk.table.select(Selecting::All);
    assert!(desk.refusal(&Operation::Delete).starts_with("Air has been released"));
    let mut desk = Desk::on(sources, Kind::Substance, 0);
    desk.filter("key=malachite");
    assert!(desk.refusal(&Operation::Delete).starts_with("Malachite is used by the block Green. "));
}

#[test]
fn the_yields_are_previewed_at_the_table_s_grade() {
    let mut desk = Desk::compositions();
    desk.table.set_grade(Grade::new(0.25).unwrap());
    desk.select((1, "Moles (mol)"), (1, "Moles (mol)"));
    let plan = desk.plan(&TEN_PERCENT_MORE).unwrap();
    let at_a_quarter = plan.preview(&desk.snapshot, desk.table.targets().unwrap().grade).consequences.remove(0);
    let at_a_half = plan.preview(&desk.snapshot, Grade::HALF).consequences.remove(0);
    assert!(at_a_quarter.ends_with("(at grade 0.25)"), "{at_a_quarter}");
    assert_ne!(at_a_quarter.replace("0.25)", "0.5)"), at_a_half);
}

#[test]
fn several_rows_are_not_changed_while_a_word_of_the_filter_is_ignored() {
    let mut desk = Desk::compositions();
    desk.filter("composition.role=Gangeu");
    desk.select_column("Moles (mol)");
    for operation in [TEN_PERCENT_MORE, Operation::FillDown, Operation::Delete] {
        assert!(desk.refusal(&operation).starts_with("a word of the filter is ignored"));
    }
    desk.select((0, "Moles (mol)"), (0, "Moles (mol)"));
    assert!(desk.plan(&TEN_PERCENT_MORE).is_ok() && desk.table.paste(&desk.handles, "1").is_ok());
    let refused = desk.table.paste(&desk.handles, "1\n2\n").err().unwrap();
    assert!(refused.reason.to_string().starts_with("a word of the filter is ignored"));
}

#[test]
fn a_substance_is_deprecated_and_revived_in_all_its_phases() {
    let mut desk = Desk::on(Desk::sources("[]"), Kind::Substance, 0);
    desk.filter("key=water");
    let phase_count = desk.table.layout().rows().len();
    desk.select((0, "Name"), (0, "Name"));
    desk.apply(&Operation::Deprecate);
    assert_eq!(desk.shown("Deprecated"), vec!["Yes"; phase_count]);
    desk.select((1, "Name"), (1, "Name"));
    desk.apply(&Operation::Revive);
    assert_eq!(desk.shown("Deprecated"), vec!["No"; phase_count]);
}

#[test]
fn columns_of_rows_that_are_named_id_and_key_are_numbers_like_any() {
    let mut desk = Desk::with_own_fields(2);
    desk.table.select(Selecting::All);
    desk.apply(&Operation::Scale { factor: 2.0, rounding: Rounding::Refuse });
    assert!(desk.text().contains("(id: 4, key: 3)"), "{}", desk.text());
}

#[test]
fn rows_of_lists_are_duplicated() {
    let mut desk = Desk::compositions();
    desk.filter("composition.role=Gangue");
    desk.table.select(Selecting::All);
    assert_eq!(desk.plan(&Operation::Duplicate).unwrap().preview(&desk.snapshot, Grade::HALF).new_error_count, 2);
    desk.apply(&Operation::Duplicate);
    assert_eq!(desk.shown("Moles (mol)"), ["350", "350", "300", "300"]);
}

#[test]
fn a_new_row_is_shown_and_selected_although_the_filter_does_not_pick_it() {
    let mut desk = Desk::compositions();
    desk.filter("composition.substance=quartz");
    let green = desk.snapshot.find(Kind::Block, "green").unwrap().at;
    let change = desk.table.add_row_to(&desk.handles, green).unwrap().plan(&desk.snapshot).unwrap();
    desk.advance(Snapshot::new(change.apply(&desk.snapshot.sources).unwrap(), None), Author::Workshop);
    assert_eq!(desk.shown("Block"), ["Green", "Green", "Red"]);
    assert_eq!(desk.table.cursor().map(Reach::Cell), Some(desk.cell(1, "Substance")));
}

#[test]
fn a_table_that_rests_lets_go_of_its_snapshot_and_keeps_its_selection() {
    let mut desk = Desk::blocks();
    desk.select((1, "Tool"), (2, "Tool"));
    let old = std::sync::Arc::downgrade(&desk.snapshot);
    desk.snapshot = Snapshot::new(desk.snapshot.sources.clone(), None).into();
    desk.table.rest_if_behind(&desk.snapshot);
    assert!(old.upgrade().is_none() && desk.table.targets().is_none());
    desk.save_outside("[", "[(id: 9, key: \"ice\", name: \"Ice\"),");
    assert_eq!(desk.selected(), ["Green: Tool", "Air: Tool"]);
}
