//! `new --empty`.

use serde_json::json;

use crate::folder::{DONE, Folder, REFUSED};

#[test]
fn an_empty_game_checks_clean_and_exports() {
    let folder = Folder::empty();
    folder.run("new catalogs --empty", DONE);
    let report = folder.json("check --deny-warnings", DONE);
    assert_eq!(report["counts"], json!({"blocks": 0, "items": 0, "substances": 0, "reactions": 0, "recipes": 0}));
    assert_eq!(folder.json("next-id block", DONE)["id"], 1);
    folder.run("export --to json --out game.json", DONE);
}

#[test]
fn an_empty_game_never_overwrites() {
    let folder = Folder::starter();
    let blocks = folder.read("blocks.ron");
    folder.run("new catalogs --empty", REFUSED);
    assert_eq!(folder.read("blocks.ron"), blocks);
}
