//! What differs on Windows: how a path is spelled, and that an open file cannot be replaced.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use crate::folder::{BAD_USAGE, DONE, Folder, REFUSED};

/// Opens a file as a game or a virus scanner does, which lets others read it and nothing more.
fn hold(path: &Path) -> File {
    const FILE_SHARE_READ: u32 = 1;
    File::options().read(true).share_mode(FILE_SHARE_READ).open(path).unwrap()
}

#[track_caller]
fn assert_has(printed: &str, wanted: &str) {
    assert!(printed.contains(wanted), "no {wanted} in {printed}");
}

#[test]
fn a_printed_path_has_only_backslashes() {
    let folder = Folder::starter();
    assert_has(&folder.run("export --to csv --out out/sheets", DONE).stdout, r"Wrote out\sheets\blocks.csv");
    assert_has(&folder.run(r"check no\such/folder", BAD_USAGE).stderr, r"no\such\folder");

    std::fs::create_dir(folder.path("items")).unwrap();
    folder.write("items/broken.ron", "[");
    assert_has(&folder.run("check", REFUSED).stdout, r"catalogs\items\broken.ron:1");
}

#[test]
fn a_real_path_is_printed_without_its_prefix() {
    let folder = Folder::starter();
    folder.run("new other", DONE);
    let refusal = folder.run("export --to json --out other/blocks.ron", REFUSED).stderr;
    assert_has(&refusal, r"\other reads");
    assert!(!refusal.contains(r"\\?\"), "{refusal}");
}

#[test]
fn a_save_names_a_file_that_stays_held_and_changes_nothing() {
    let folder = Folder::starter();
    let before = folder.read("items.ron");
    let held = hold(&folder.path("items.ron"));
    assert_has(&folder.run("set item flask max_stack 30", REFUSED).stderr, "items.ron");
    assert_eq!(folder.read("items.ron"), before);

    drop(held);
    folder.run("set item flask max_stack 30", DONE);
    assert_ne!(folder.read("items.ron"), before);
}
