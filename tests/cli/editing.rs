//! What the commands that write change, and what they leave alone.

use serde_json::json;

use crate::folder::{DONE, Folder, REFUSED};

#[test]
fn edits_change_their_own_bytes_and_released_ids_stay() {
    let folder = Folder::starter();
    let before = folder.read("blocks.ron");
    let refusal = folder.run("set block malachite_ore composition.0.moles -1", REFUSED);
    assert!(refusal.stderr.contains("must be above 0"));
    folder.run("set block malachite_ore composition.0.moles 115.5", DONE);
    assert_eq!(folder.read("blocks.ron"), before.replacen("moles: 120", "moles: 115.5", 1));

    assert!(folder.run("set substance copper name Cu", REFUSED).stderr.contains("--phase"));
    folder.run("set substance copper molar_mass 63.5", DONE);

    folder.run("release", DONE);
    folder.run("rename substance copper red_metal", DONE);
    assert!(folder.read("ids.lock").contains("substance 7 red_metal Solid\nsubstance 7 red_metal Liquid\n"));

    folder.replace("items.ron", "\"Flask\"", "“Flask”");
    folder.run("fix", DONE);
    assert_eq!(folder.json("next-id item", DONE), json!({"id": 29}));
}

#[test]
fn an_export_never_lands_on_a_catalog() {
    let folder = Folder::starter();
    let before = folder.read("blocks.ron");
    let refusal = folder.run("export --to json --out catalogs/blocks.ron", REFUSED);
    assert!(refusal.stderr.contains("blocks.ron"));
    assert_eq!(folder.read("blocks.ron"), before);
}
