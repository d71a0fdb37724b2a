//! Places and issues in words, on the starter catalogs.

use super::issue::IssueWords;
use super::place;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::tests::fixture::{STARTER, planted};

fn place_in(kind: Kind, key: &str, path: &FieldPath) -> String {
    let definition = STARTER.find(kind, key).unwrap();
    place(&STARTER, definition.schema(), &definition.value(), path)
}

#[test]
fn a_row_is_named_by_what_it_is_known_by() {
    let moles = FieldPath::cell("composition", 1, "moles");
    assert_eq!(place_in(Kind::Block, "malachite_ore", &moles), "Quartz, gangue: moles");
    let coefficient = FieldPath::cell("shomate", 0, "h");
    assert_eq!(place_in(Kind::Substance, "malachite", &coefficient), "Heat data from 298.15 K: H");
    assert_eq!(place_in(Kind::Block, "stone", &FieldPath::of("textures").join("top")), "Top image");
}

/// The row, the message and the help of the first issue.
fn told_after(file: &str, old: &str, new: &str) -> String {
    let snapshot = planted(file, old, new);
    let words = IssueWords::new(&snapshot, &snapshot.issues()[0]);
    let parts = [words.row(), Some(words.message()), words.help()];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" | ")
}

#[test]
fn an_issue_speaks_of_labels_and_names() {
    assert_eq!(
        told_after("blocks.ron", "moles: 120,", "moles: -1,"),
        "Malachite, primary ore | “Moles” must be above 0, not `-1`."
    );
    assert_eq!(
        told_after("blocks.ron", "moles: 350, role: Gangue", "moles: 350, role: Fixed"),
        "Malachite, primary ore | This ore has no gangue, so it would smelt to pure metal. | \
         Add its waste rock, or allow this warning."
    );
    let misspelt = told_after("blocks.ron", r#"substance: "malachite""#, r#"substance: "malachit""#);
    assert!(misspelt.contains("`malachit`") && misspelt.ends_with("Did you mean Malachite?"), "{misspelt}");
}

#[test]
fn an_issue_about_the_spelling_keeps_its_quotations() {
    assert!(told_after("items.ron", "max_stack", "max_stak").ends_with("Did you mean `max_stack`?"));
    assert!(told_after("blocks.ron", r#"key: "dirt""#, r#"key: "stone""#).contains("the key `stone`"));
}
