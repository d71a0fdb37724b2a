//! The pins of the commands that calculate.

use crate::folder::{BAD_USAGE, DONE, Folder, REFUSED};

#[test]
fn state() {
    let folder = Folder::format_1();
    folder.pin_json_and_text("two-ranges", "state calcite --at 400 --at 500C --at 1603", DONE);
    folder.pin_json_and_text("one-phase", "state water --phase gas --at 2000", DONE);
    folder.pin_json_and_text("ion", "state sulfate_ion --at 310", DONE);
    folder.pin_json("several-phases", "state water --at 300", REFUSED);
    folder.pin_json("missing-phase", "state water --phase solid --at 300", REFUSED);
    folder.pin_json("out-of-range", "state calcite --at 5000", REFUSED);
    folder.pin_json("unknown-key", "state calcit --at 300", REFUSED);
    folder.run("state calcite --at 0", BAD_USAGE);
}

#[test]
fn reaction() {
    let folder = Folder::format_1();
    folder.pin_json_and_text("table", "reaction lime_burning --at 600 --at 1200", DONE);
    folder.pin_json("out-of-range", "reaction lime_burning --at 2000", REFUSED);
    folder.pin_json("unknown-key", "reaction lime_burnin --at 600", REFUSED);
}

#[test]
fn assay() {
    let folder = Folder::format_1();
    folder.pin_json_and_text("ore-and-gangue", "assay marl --grade 65%", DONE);
    folder.pin_json_and_text("several-blocks", "assay limestone --grade 0.2 --count 3 --sample-id 9", DONE);
    folder.pin_json_and_text("small-vessel", "assay marl --grade 0.9 --capacity 1", REFUSED);
    folder.pin_json("no-composition", "assay stone --grade 0.5", REFUSED);
}

#[test]
fn balance() {
    let folder = Folder::empty();
    folder.pin_json_and_text("roasting", "balance 'PbS + O2 -> PbO + SO2'", DONE);
    folder.pin_json_and_text("ions", "balance 'Cu^2+ + Al = Cu + Al^3+'", DONE);
    folder.pin_json("impossible", "balance 'Cu → Fe'", REFUSED);
    folder.pin_json("ambiguous", "balance 'C + O2 -> CO + CO2'", REFUSED);
}

#[test]
fn grade() {
    let folder = Folder::format_1();
    folder.pin_json_and_text("underground", "grade 120 -40 35", DONE);
}

#[test]
fn sample() {
    let folder = Folder::format_1();
    let sample = "sample --batch calcite=700 lime=300 --target calcite";
    for method in ["hand-specimen", "density", "fire-assay"] {
        folder.pin_json_and_text(method, &format!("{sample} --method {method} --grams 20 --sample-id 3"), DONE);
    }
    folder.pin_json("too-large", &format!("{sample} --method fire-assay --grams 2000"), REFUSED);
}

#[test]
fn instruments() {
    let folder = Folder::format_1();
    folder.pin_json_and_text("usual", "instruments", DONE);
    folder.run("instruments --grades 0.5 50%", BAD_USAGE);
    folder.run("instruments --grades 0.5", BAD_USAGE);
    folder.run("instruments --grades 0.5 1.5", BAD_USAGE);
    folder.run("instruments --grades 0.1 0.2 --grades 0.3 0.4", BAD_USAGE);
    Folder::with_tuned_assays().pin_text("tuned", "instruments --grades 12% 0.08", DONE);
}

#[test]
fn assays_follow_the_settings_and_are_refused_while_those_are_wrong() {
    let folder = Folder::with_tuned_assays();
    let assay = "assay marl --grade 0.2";
    let sample = "sample --batch calcite=700 lime=300 --target calcite --method density --grams 20";
    folder.pin_json("tuned", assay, DONE);
    folder.pin_json("tuned", sample, DONE);
    folder.replace("workshop.ron", "0.08", "8");
    folder.pin_json_and_text("bad-assay-setting", "check", REFUSED);
    folder.run(assay, REFUSED);
    folder.run(sample, REFUSED);
    folder.run("instruments", REFUSED);
}

#[test]
fn equilibrium() {
    let folder = Folder::format_1();
    let kiln = "equilibrium --block marl --grade 50% --count 2 --add water:liquid=2 --at 1300";
    folder.pin_json_and_text("kiln", kiln, DONE);
    let vapour = "equilibrium --add water:liquid=2 --add carbon_dioxide:gas=1 --at 350 --pressure 0.8";
    folder.pin_json_and_text("vapour", vapour, DONE);
    folder.pin_json("no-data", "equilibrium --add calcite:solid=1 --at 7000", REFUSED);
    folder.pin_json("missing-phase", "equilibrium --add calcite:gas=1 --at 900", REFUSED);
    folder.run("equilibrium --at 900", BAD_USAGE);
}

#[test]
fn heat() {
    let folder = Folder::format_1();
    let kiln = "equilibrium --add calcite:solid=1@500 --adiabatic --heat-in 160";
    folder.pin_json_and_text("adiabatic", kiln, DONE);
    folder.pin_json_and_text("past-the-data", "equilibrium --add lime:solid=1 --adiabatic --heat-in 9000", REFUSED);
    folder.pin_json("no-fuel", "equilibrium --add calcite:solid=1 --at 1200 --fuel lime", REFUSED);
    folder.run("equilibrium --add calcite:solid=1 --at 900 --adiabatic", BAD_USAGE);
    folder.run("equilibrium --add calcite:solid=1 --at 900 --heat-in 5", BAD_USAGE);
}

#[test]
fn scenario() {
    let folder = Folder::format_1();
    folder.pin_json_and_text("board", "scenario", DONE);
    folder.replace("scenarios.ron", "notes:", "then: [(at: 800, keep: [Solid, Gas])], notes:");
    folder.pin_json_and_text("sealed", "scenario kiln", REFUSED);
    folder.pin_json("unknown-key", "scenario kilm", REFUSED);
}

#[test]
fn run() {
    let folder = Folder::format_1();
    folder.pin_json_and_text("steady", "run --block marl --grade 0.5 --at 1200 --seconds 60 --pressure 0.5", DONE);
    let ramp = "run --add calcite:solid=2 --add water:liquid=1 --at 1200 --from 300 --ramp 2 --seconds 500";
    folder.pin_json_and_text("ramp", ramp, DONE);
    folder.pin_json_and_text("beyond-the-data", "run --add calcite:solid=1 --at 1700 --seconds 10", DONE);
    folder.pin_json("no-composition", "run --block stone --grade 0.5 --at 900 --seconds 10", REFUSED);
}

#[test]
fn a_calculation_is_refused_only_by_errors_in_what_it_reads() {
    let folder = Folder::format_1();
    folder.replace("blocks/ores/lime.ron", "moles: 9", "moles: -9");
    folder.pin_json("blocked", "assay marl --grade 0.5", REFUSED);
    folder.run("state calcite --at 400", DONE);
}
