//! The pins of `import`, `export` and `diff`.

use serde_json::{Value, json};

use crate::folder::{BAD_USAGE, DONE, Folder, REFUSED, copy_tree};
use crate::pin::pin_document;

/// Made-up figures, in the layout of a NIST WebBook table.
const WEBBOOK_TABLE: &str = "\
Temperature (K)\t298. to 1000.
A\t30.0
B\t0.0
C\t0.0
D\t0.0
E\t0.0
F\t-108.9445
G\t86.3
H\t-100.0
";

/// Made-up figures. The second species has a model that cannot be imported.
const CANTERA_SPECIES: &str = "\
species:
- name: CO
  composition: {C: 1, O: 1}
  thermo:
    model: NASA7
    temperature-ranges: [200, 3000]
    data:
    - [3.5, 0, 0, 0, 0, -14000, 4]
- name: O2
  composition: {O: 2}
  thermo:
    model: unheard-of
";

#[test]
fn import_of_a_webbook_table() {
    let folder = Folder::format_1();
    folder.write("../table.txt", WEBBOOK_TABLE);
    folder.pin_json("webbook-without-phase", "import table.txt", REFUSED);

    let import = "import table.txt --name 'Made-up oxide' --formula CuO --phase solid";
    folder.pin_json("webbook-dry-run", &format!("{import} --dry-run"), DONE);
    folder.pin_json("webbook", import, DONE);
    folder.pin_file("import/substances.ron", "substances.ron");
}

#[test]
fn import_of_cantera_species() {
    let folder = Folder::format_1();
    folder.write("../species.yaml", CANTERA_SPECIES);
    folder.pin_json("cantera", "import species.yaml", DONE);
}

#[test]
fn the_built_in_library() {
    let folder = Folder::format_1();
    folder.pin_json_and_text("search", "library search rutile", DONE);
    folder.pin_json_and_text("search-in-vain", "library search rutlie", DONE);
    folder.pin_json("add-unclear", "library add nickel HgS", REFUSED);
    folder.pin_json_and_text("add-dry-run", "library add Ni water --dry-run", DONE);
    folder.pin_json("add", "library add argon", DONE);
    folder.pin_file("library/substances.ron", "substances.ron");
}

#[test]
fn an_estimate_from_a_handbook() {
    let folder = Folder::format_1();
    let estimate = "estimate NiO --enthalpy -200 --entropy 40 --name 'Made-up oxide' --source 'Made up'";
    folder.pin_json("in-kilojoules", &format!("{estimate} --heat-capacity 0.05"), REFUSED);
    folder.pin_json_and_text("dry-run", &format!("{estimate} --heat-capacity 50 --up-to 600C --dry-run"), DONE);
    folder.pin_json("added", &format!("{estimate} --heat-capacity 50"), DONE);
    folder.pin_file("estimate/substances.ron", "substances.ron");
}

#[test]
fn import_of_a_sheet() {
    let folder = Folder::format_1();
    folder.write("../bad.csv", "id,key,name,render\n3,marl,Marl,Shiny\n");
    folder.pin_json("sheet-with-a-bad-cell", "import bad.csv", REFUSED);

    folder.write("../blocks.csv", "id,key,name,render\n3,marlstone,Marlstone,Opaque\n4,glass,Glass,Transparent\n");
    folder.pin_json_and_text("sheet-dry-run", "import blocks.csv --renames --dry-run", DONE);
    folder.pin_json("sheet", "import blocks.csv --renames", DONE);
    folder.pin_file("import/blocks.ron", "blocks.ron");
}

#[test]
fn import_of_something_else() {
    let folder = Folder::format_1();
    folder.write("../letter.txt", "Dear reader\n");
    folder.pin_json("unknown-content", "import letter.txt", REFUSED);
    folder.run("import missing.txt", BAD_USAGE);
}

#[test]
fn export_for_the_game() {
    let folder = Folder::format_1();
    folder.pin_json("json", "export --to json --out baked.json", DONE);
    folder.pin_file("export/written/baked.json", "../baked.json");

    folder.pin_json("schema", "export --to schema --out schema.json", DONE);
    let schema: Value = serde_json::from_str(&folder.read("../schema.json")).unwrap();
    pin_document("export/written/schema.json", &schema);

    folder.pin_json("onto-a-catalog", "export --to json --out catalogs/blocks.ron", REFUSED);
    folder.replace("blocks/ores/lime.ron", "moles: 9", "moles: -9");
    folder.pin_json("blocked", "export --to json --out baked.json", REFUSED);
}

#[test]
fn export_with_images() {
    let folder = Folder::format_1();
    folder.write("items/more.ron", r#"[Item(id: 7, key: "pick", name: "Pick", max_stack: 1, icon: "pick.png")]"#);
    folder.pin_json("images", "export --to json --out baked.json --images art", DONE);
    folder.pin_text("images", "export --to json --out baked.json --images more-art", DONE);
    folder.pin_json("images-among-the-catalogs", "export --to json --out baked.json --images catalogs", REFUSED);
}

#[test]
fn export_and_release_with_loose_ends() {
    let folder = Folder::format_1();
    folder.replace("scenarios.ron", "at_least_kg: 13, at_most_kg: 14", "at_least_kg: 130");
    folder.replace("reactions/lime.ron", "Tuned for play", "Placeholder rate, to be tuned");
    folder.pin_json_and_text("loose-ends", "export --to json --out baked.json", DONE);
    folder.pin_json_and_text("loose-ends", "release", DONE);
}

#[test]
fn export_for_cantera() {
    let folder = Folder::format_1();
    folder.pin_json("cantera", "export --to cantera --out species.yaml", DONE);
    let species: Value = serde_saphyr::from_str(&folder.read("../species.yaml")).unwrap();
    pin_document("export/written/cantera.json", &species);
}

#[test]
fn export_of_sheets() {
    let folder = Folder::format_1();
    folder.pin_json("csv", "export --to csv --out sheets", DONE);
    for entry in std::fs::read_dir(folder.path("../sheets")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        folder.pin_file(&format!("export/written/{file}"), &format!("../sheets/{file}"));
    }

    folder.pin_json("xlsx", "export --to xlsx --out book.xlsx", DONE);
    assert_eq!(folder.json("import book.xlsx", DONE)["changes"], json!([]));
}

#[test]
fn diff() {
    let folder = Folder::format_1();
    copy_tree(&folder.path(""), &folder.path("../old"));
    folder.pin_json_and_text("same", "diff old", DONE);

    folder.run("rename block stone rock", DONE);
    folder.replace("blocks/ores/lime.ron", "moles: 9", "moles: 6");
    folder.replace("blocks.ron", "id: 65535", "id: 9");
    folder.replace("substances.ron", "f: -652.9714", "f: -654");
    folder.replace("reactions/lime.ron", "ea_kj_per_mol: 180", "ea_kj_per_mol: 170");
    folder.replace("workshop.ron", "seed: -7", "seed: 7");
    folder.write("items/more.ron", r#"[Item(id: 7, key: "pick", name: "Pick", max_stack: 1)]"#);
    folder.write("scenarios/settled.ron", "[]");
    folder.write("ids.lock", "");
    folder.pin_json_and_text("changes", "diff old", DONE);
    folder.pin_text("changes-as-markdown", "diff old --format markdown", DONE);
    folder.pin_json("no-folder", "diff nowhere", BAD_USAGE);
}
