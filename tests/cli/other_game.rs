//! `import` from another catalog folder, and from a JSON export.

use std::fs;

use serde_json::json;

use crate::folder::Folder;

/// The starter, beside a game whose one block has another picture under the name of the starter's stone.
fn beside_another_game() -> Folder {
    let folder = Folder::starter();
    fs::create_dir_all(folder.path("../other/textures")).unwrap();
    fs::copy(folder.path("textures/dirt.png"), folder.path("../other/textures/stone.png")).unwrap();
    folder
        .write("../other/blocks.ron", r#"[(id: 1, key: "peat", name: "Peat", textures: (all: "textures/stone.png"))]"#);
    folder
}

#[test]
fn an_image_is_copied_beside_a_different_one_and_only_once() {
    let folder = beside_another_game();
    let stone = fs::read(folder.path("textures/stone.png")).unwrap();
    let planned = folder.json("import other --only peat --dry-run", 0);
    assert!(!folder.path("textures/stone_2.png").exists());

    let report = folder.json("import other --only peat", 0);
    assert_eq!(report, planned);
    assert_eq!(report["images"], json!(["textures/stone_2.png"]));
    assert_eq!(report["imported"][0]["former_id"], 1);
    assert_eq!(fs::read(folder.path("textures/stone.png")).unwrap(), stone);
    folder.run("check --deny-warnings", 0);

    let again = folder.json("import other", 0);
    assert_eq!(again["skipped"], json!([{ "kind": "block", "name": "peat", "reason": "it is here already" }]));
    assert_eq!(again["images"], json!([]));
}

#[test]
fn a_refusal_copies_nothing() {
    let folder = beside_another_game();
    assert!(folder.run("import other --only peat --only paet", 1).stderr.contains("did you mean `peat`"));
    folder.run("import other --only rock:peat", 2);
    folder.run("import other --key peat", 2);
    folder.write("../items.csv", "key,max_stack\nstone,8\n");
    folder.run("import items.csv --only stone", 2);
    assert!(!folder.path("textures/stone_2.png").exists());
}

#[test]
fn a_substance_of_an_export_is_chosen_as_a_species() {
    let folder = Folder::starter();
    folder.run("export --to json --out game.json", 0);
    let report = folder.json("import game.json --species quartz", 0);
    assert_eq!(report["skipped"], json!([{ "kind": "substance", "name": "quartz", "reason": "it is here already" }]));
}
