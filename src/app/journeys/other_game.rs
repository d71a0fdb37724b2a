//! Taking definitions from another game.

use std::fs;

use super::driver::Designer;
use crate::core::schema::kind::Kind;

#[test]
fn a_ticked_item_brings_its_block_and_its_image_as_one_undo_step() {
    let mut designer = Designer::start();
    let other = designer.scratch_path("other");
    fs::create_dir(&other).unwrap();
    fs::copy(designer.folder().join("textures/dirt.png"), other.join("peat.png")).unwrap();
    let blocks =
        r#"[(id: 1, key: "peat", name: "Peat", textures: (all: "peat.png")), (id: 2, key: "ice", name: "Ice")]"#;
    fs::write(other.join("blocks.ron"), blocks).unwrap();
    fs::write(other.join("items.ron"), r#"[(id: 90, key: "turf", name: "Turf", max_stack: 8, places: "peat")]"#)
        .unwrap();

    designer.clicks("Import").enters("File to import", other.to_str().unwrap()).sees("3 records and 1 image to add");
    designer.types("Search definitions", "max_stack>0").sees("Turf (item)").sees_no("Peat (block)");
    designer.types("Search definitions", "tur").sees_no("Ice (block)").clicks("Turf (item)");
    designer.sees("2 records and 1 image to add").sees("since 1 is taken here").sees("1 block not chosen");
    assert!(!designer.folder().join("peat.png").exists());

    designer.clicks("Import these").sees("Unsaved");
    assert!(designer.shown().find(Kind::Block, "peat").is_ok());
    assert!(designer.folder().join("peat.png").exists());
    designer.undoes();
    assert!(designer.shown().find(Kind::Block, "peat").is_err());
    assert!(designer.shown().find(Kind::Item, "turf").is_err());
}
