//! What `import` tells of a sheet, and the flags that answer it.

use crate::folder::Folder;

/// `Камень` in Windows-1251.
const CYRILLIC_NAME: &[u8] = b"\xCA\xE0\xEC\xE5\xED\xFC";

#[test]
fn a_code_page_is_reported_in_json_and_in_a_refusal() {
    let folder = Folder::starter();
    folder.write("../items.csv", [b"key;max_stack;name\nstone;64;", CYRILLIC_NAME].concat());
    let note = folder.json("import items.csv", 0)["notes"][0].to_string();
    assert!(note.contains("windows-1251") && note.contains("--encoding"), "{note}");
    assert!(folder.read("items.ron").contains("Камень"));

    folder.write("../items.csv", [b"key;max_stack;name\nstone;many;", CYRILLIC_NAME].concat());
    assert!(folder.run("import items.csv", 1).stderr.contains("--encoding"));
    assert!(folder.run("import items.csv --encoding utf-8", 1).stderr.contains("line 2"));
    folder.run("import items.csv --encoding klingon", 2);
}

#[test]
fn a_released_id_takes_a_new_key_and_name_only_with_the_flag() {
    let folder = Folder::starter();
    folder.run("release", 0);
    folder.write("../items.csv", "id,key,name,max_stack\n4,torch,Torch,64\n");
    assert!(folder.run("import items.csv", 1).stderr.contains("--renames"));
    folder.run("import items.csv --renames", 0);
    assert!(folder.read("ids.lock").contains("item 4 torch"));
}

#[test]
fn a_folder_of_tables_is_one_import() {
    let folder = Folder::starter();
    std::fs::create_dir(folder.path("../tables")).unwrap();
    folder.write("../tables/reactions.csv", "key,name,arrhenius_a,arrhenius_ea_kj_per_mol\nboil,Boiling,1,40\n");
    folder
        .write("../tables/terms.csv", "reaction,substance,phase,coefficient\nboil,water,Liquid,-1\nboil,water,Gas,1\n");
    folder.write("../tables/notes.txt", "");
    let report = folder.json("import tables", 0);
    assert_eq!(report["imported"][0]["key"], "boil");
    assert_eq!(report["ignored"][0], "`notes.txt`, which is not a CSV table");
}
