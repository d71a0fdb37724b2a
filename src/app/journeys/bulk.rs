//! Matter in bulk: mining, mixing and assaying it, and the map and the table of ores.

use super::driver::Designer;

#[test]
fn a_fire_assay_takes_its_sample_and_the_rest_is_charged() {
    let mut designer = Designer::start();
    designer.clicks("Bulk Matter").clicks("Mixture").enters("Grams 1", "30").enters("Grams 2", "70").clicks("Take it");
    designer.sees("Granular material (100 g)");
    designer.enters("Sample (g)", "100").clicks("Assay a sample").sees("Refused, and nothing has changed");
    designer.sees("100.00 g in all");
    designer.enters("Sample (g)", "20").clicks("Assay a sample").sees("Granular Malachite Mix (80 g)").sees("± 3%");
    designer.sees("24.00").sees("30.0");
    designer.clicks("Charge the vessel").sees("Empty hands").sees("2 of 8 slots used").sees("0.109");
    designer.sees("The books balance");
    designer.clicks("Step back").sees("80.00 g in all").sees("0 of 8 slots used");
}

#[test]
fn the_first_assay_is_for_the_ore_of_the_first_sound_block() {
    let mut designer = Designer::start_after(|folder| {
        let blocks = r#"[
            (id: 1, key: "odd", name: "Odd", allow: ["nothing"], composition: [(substance: "tin", moles: 9, role: PrimaryOre)]),
            (id: 2, key: "vein", name: "Vein", composition: [
                (substance: "quartz", moles: 100, role: Gangue), (substance: "galena", moles: 100, role: PrimaryOre)]),
        ]"#;
        std::fs::write(folder.join("blocks.ron"), blocks).unwrap();
    });
    designer
        .clicks("Bulk Matter")
        .clicks("Mine")
        .clicks("Assay a sample")
        .sees("Assayed 20 g for Lead sulfide (galena)");
}

#[test]
fn an_origin_is_lost_when_veins_mix() {
    let mut designer = Designer::start();
    designer.clicks("Bulk Matter").clicks("Mine").clicks("Split").clicks("Pick up pile 1");
    designer.sees("in all. Origin: North vein");
    designer.enters("Vein", "South vein").picks("Block to mine", "galena").clicks("Mine");
    designer.sees("Galena Ore at grade 0.50").sees("in all. Origin: mixed or unknown");
}

#[test]
fn the_map_gives_the_lab_its_grade_and_the_table_shows_what_a_save_changed() {
    let mut designer = Designer::start();
    designer.clicks("Assay Lab").clicks("All ores").sees("7.63");
    designer.saves_outside("blocks.ron", "moles: 120", "moles: 90");
    designer.sees("5.72").sees("was 7.63").clicks("Deposit").sees("% of the view").comes_to_rest();
    designer.clicks("Deposit heat map").clicks("Charge");
    assert_ne!(designer.text_in("Grade"), "0.50");
}
