//! A game that starts from nothing, and a formula that is typed with a slip.

use std::fs;

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;
use crate::app::module::Module;
use crate::core::workspace::folder::load;

#[test]
fn an_empty_folder_is_offered_an_empty_game_and_every_module_opens_on_it() {
    let mut designer = Designer::start();
    let folder = designer.scratch_path("blank");
    fs::create_dir_all(folder.join(".git")).unwrap();
    designer.presses(Modifiers::COMMAND, Key::O).enters("Folder path", folder.to_str().unwrap());
    designer.sees("This folder is empty").clicks("An empty game").clicks("Save and open");
    designer.sees("No blocks yet").sees("No issues");
    assert!(load(&folder).unwrap().issues().is_empty());
    for module in Module::ALL {
        designer.presses(Modifiers::COMMAND, module.info().key).sees("No issues");
    }
    designer.clicks("Vessel Lab").sees("Add the first substance");
    designer.clicks("Assay Lab").sees("Add the first block");
}

#[test]
fn an_empty_folder_may_take_the_starter_instead() {
    let mut designer = Designer::start();
    let folder = designer.scratch_path("blank");
    fs::create_dir(&folder).unwrap();
    designer.presses(Modifiers::COMMAND, Key::O).enters("Folder path", folder.to_str().unwrap());
    designer.sees("This folder is empty").clicks("Save and open").sees_no("This folder is empty");
    assert!(folder.join("textures").is_dir());
}

#[test]
fn a_hydrate_with_a_full_stop_is_questioned_and_mended_with_one_click() {
    let mut designer = Designer::start();
    designer.clicks("Chemistry Lab").clicks("Balance").types("Equation to balance", "CaSO4.2H2O -> CaSO4 + H2O");
    designer.sees("did you mean the hydrate").clicks("Write CaSO4·2H2O");
    designer.sees("CaSO₄·2H₂O → CaSO₄ + 2 H₂O").sees_no("did you mean");
}

#[test]
fn a_molar_mass_taken_from_such_a_formula_does_not_silence_the_question() {
    let mut designer = Designer::start_after(|folder| {
        let record = r#"[Substance(id: 900, key: "bitter_salt", name: "Bitter salt", formula: "MgSO4.7H2O", phase: Solid,
            molar_mass: 149.6, source: "Made up",
            shomate: [(t_min: 300, t_max: 400, a: 50, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)])]"#;
        fs::create_dir(folder.join("substances")).unwrap();
        fs::write(folder.join("substances/salts.ron"), record).unwrap();
    });
    designer.goes_to_the_next_issue().sees("mean the hydrate");
    designer.clicks("Write MgSO4·7H2O and its molar mass").sees("No issues");
}
