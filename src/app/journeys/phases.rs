//! The phases of a substance are one row and one page.

use std::fs;

use super::driver::Designer;
use crate::core::schema::kind::Kind;

fn names_of(designer: &Designer, key: &str) -> Vec<String> {
    let shown = designer.shown();
    shown.definitions(Kind::Substance).with_key(key).map(|record| record.title().to_owned()).collect()
}

#[test]
fn a_name_changes_in_every_phase_as_one_step() {
    let mut designer = Designer::start();
    designer.clicks("Substances").types("Search substances", "zinc").clicks("Zinc, zinc").sees_no("zinc (l)");
    designer.clicks("Gas").sees("the gas phase alone").enters("Name", "Spelter").reads_plainly();
    assert_eq!(names_of(&designer, "zinc"), ["Spelter"; 3]);
    designer.undoes().sees_no("Unsaved");
    designer.enters("Name", "Spelter").clicks("Discard changes").sees_no("Unsaved");
}

#[test]
fn a_phase_keeps_a_name_of_its_own_until_that_is_given_up() {
    let mut designer = Designer::start_after(|folder| {
        let path = folder.join("substances.ron");
        let text = fs::read_to_string(&path).unwrap();
        let (before, after) = text.rsplit_once(r#"name: "Water""#).unwrap();
        fs::write(path, format!(r#"{before}name: "Steam"{after}"#)).unwrap();
    });
    designer.clicks("Substances").enters("Search substances", "steam").sees("a name of its own, “Steam”");
    designer.types("Name", "Steam").types_on("ing water").clicks("Form");
    assert_eq!(names_of(&designer, "water"), ["Steaming water", "Steam"]);
    designer.clicks("Name every phase “Steaming water”").sees_no("a name of its own");
    assert_eq!(names_of(&designer, "water"), ["Steaming water"; 2]);
}

#[test]
fn a_substance_is_duplicated_and_deleted_whole() {
    let mut designer = Designer::start();
    designer.asks_for("zinc").duplicates().sees("Zinc (copy), zinc_copy");
    assert_eq!(names_of(&designer, "zinc_copy"), ["Zinc (copy)"; 3]);
    designer.clicks("Liquid").clicks("Remove this phase").sees("the solid phase alone");
    assert_eq!(names_of(&designer, "zinc_copy").len(), 2);
    designer.clicks("Delete…").sees("2 phases go together").clicks("Delete it").sees_no("Unsaved");
}

#[test]
fn an_issue_of_another_phase_is_a_click_away() {
    let mut designer = Designer::start();
    designer.asks_for("cassiterite").clicks("Add a phase").clicks("Liquid").sees("the liquid phase alone");
    designer.clicks("Solid").sees("The liquid phase has");
    designer.clicks("Discard changes").sees_no("Unsaved");
}

#[test]
fn the_phases_of_a_substance_are_one_row_in_the_lab_and_count_as_one() {
    let mut designer = Designer::start_in_an_empty_game();
    designer.asks_for("new substance").enters("Search by name or formula", "cassiterite");
    designer.sees("It melts at").sees("1 substance  ·").sees("Cassiterite, cassiterite");
    assert_eq!(designer.shown().count(Kind::Substance), 3);
}
