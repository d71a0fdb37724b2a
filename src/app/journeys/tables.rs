//! Comparing ores, and taking tables into a spreadsheet.

use std::fs;
use std::path::Path;

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;
use crate::core::chemistry::element::Element;

const COPY_ORES: &str = "Copy the table: Ore";

#[test]
fn all_ores_compares_with_what_is_saved_and_not_with_a_half_typed_number() {
    let mut designer = Designer::start();
    designer.clicks("Assay Lab").clicks("All ores").sees("as it was saved").sees("8.31").clicks("Cassiterite Ore");
    designer.types("Composition 1 moles", "7").types_on("0").presses(Modifiers::NONE, Key::Enter);
    designer.clicks("All ores").sees("Cassiterite Ore has changed since the last save").sees("was 8.31");
    assert!(designer.has_label("4.15"));
    assert!(designer.copies_with(COPY_ORES).contains("\nCassiterite Ore\t14.89\t\t\t\t\t\t4.15\t"));
    designer.saves().sees_no("was 8.31").sees("4.15");
}

/// Adds an ore of each metal, made of a substance whose heat data are made up.
fn add_ores_of(metals: &[Element], folder: &Path) {
    let mut substances = String::new();
    let mut blocks = String::new();
    for (id, metal) in (900..).zip(metals) {
        let weight = metal.atomic_weight();
        substances += &format!(
            "Substance(id: {id}, key: \"m{id}\", name: \"M{id}\", formula: \"{metal}\", phase: Solid, \
             molar_mass: {weight}, source: \"Made up\", \
             shomate: [(t_min: 300, t_max: 400, a: 25, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),\n"
        );
        blocks += &format!(
            "Block(id: {id}, key: \"ore{id}\", name: \"=Ore {id}\", \
             composition: [(substance: \"m{id}\", phase: Solid, moles: 123456, role: PrimaryOre), \
             (substance: \"quartz\", phase: Solid, moles: 1, role: Gangue)]),\n"
        );
    }
    for (file, entries) in [("substances.ron", substances), ("blocks.ron", blocks)] {
        let mut text = fs::read_to_string(folder.join(file)).unwrap();
        text.insert_str(text.rfind(']').unwrap(), &entries);
        fs::write(folder.join(file), text).unwrap();
    }
}

#[test]
fn thirty_metals_are_all_within_reach_of_a_small_window_and_all_in_the_copy() {
    let symbols = "Li Be Ti V Cr Mn Co Ni Ga Rb Sr Y Zr Nb Mo Ru Rh Pd Cd In W";
    let metals: Vec<_> = symbols.split(' ').map(|symbol| Element::from_symbol(symbol).unwrap()).collect();
    let mut designer = Designer::start_after(|folder| add_ores_of(&metals, folder));
    designer.shrinks_the_window().clicks("Assay Lab").clicks("All ores").sees("more columns ›");

    let copied = designer.copies_with(COPY_ORES);
    let mut unseen: Vec<_> = copied.lines().next().unwrap().split('\t').collect();
    assert_eq!(unseen.len(), ["Ore", "Mass"].len() + 30);
    assert!(copied.contains("\n'=Ore 920\t"), "{copied}");
    loop {
        unseen.retain(|heading| !designer.has_label(&format!("Sort by {heading}")));
        let Some(next_page) = designer.label_ending_in(" ›") else { break };
        designer.clicks(&next_page);
    }
    assert_eq!(unseen, [""; 0]);
}

#[test]
fn a_table_with_inputs_and_links_is_copied_whole_or_by_the_row() {
    let mut designer = Designer::start();
    designer.clicks("Assay Lab");
    let table = designer.copies_with("Copy the table: Substance");
    assert!(table.contains("\nQuartz\tSiO₂(s)\tGangue\t350\t175.00\t"), "{table}");
    designer.sees("Copied the headings and 2 rows");
    let row = designer.right_clicks("SiO₂(s)").copies_with("Copy this row");
    assert!(row.contains("\nQuartz\t") && !row.contains("Malachite"), "{row}");
}
