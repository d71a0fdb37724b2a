//! `merge`, as git calls it and as a person does.

use std::fs;

use serde_json::json;

use crate::folder::{BAD_USAGE, DONE, Folder, REFUSED};

/// The status with which `git merge` stops at a conflict.
const CONFLICT: i32 = 1;

/// Commits each change on a branch of its own, and stays on `ours`.
fn diverge(folder: &Folder, our_change: impl FnOnce(), their_change: impl FnOnce()) {
    folder.git("init -b main", DONE);
    folder.run("merge --install", DONE);
    folder.commit_all();

    folder.git("checkout -b theirs main", DONE);
    their_change();
    folder.commit_all();

    folder.git("checkout -b ours main", DONE);
    our_change();
    folder.commit_all();
}

fn add_block_34(folder: &Folder, key: &str) {
    folder.replace("blocks.ron", "\n]", &format!("\n    Block(id: 34, key: \"{key}\", name: \"N\"),\n]"));
}

#[test]
fn git_merges_two_new_blocks_and_passes_over_the_ids_in_other_files() {
    let folder = Folder::starter();
    fs::create_dir(folder.path("blocks")).unwrap();
    folder.write("blocks/more.ron", r#"[Block(id: 35, key: "peat", name: "Peat")]"#);
    diverge(&folder, || add_block_34(&folder, "loam"), || add_block_34(&folder, "marl"));

    let told = folder.git("merge --no-edit theirs", DONE).stderr;
    assert!(told.contains("`marl` now has id 36, because `loam` took id 34"), "{told}");
    assert_eq!(folder.json("check", DONE)["counts"]["blocks"], 36);

    let attributes = folder.read(".gitattributes");
    folder.run("merge --install", DONE);
    assert_eq!(folder.read(".gitattributes"), attributes);
}

#[test]
fn git_is_told_of_a_conflict_by_definition_and_field() {
    let folder = Folder::starter();
    let set_stack = |size: u32| {
        folder.run(&format!("set item flask max_stack {size}"), DONE);
    };
    diverge(&folder, || set_stack(2), || set_stack(3));

    let told = folder.git("merge --no-edit theirs", CONFLICT).stderr;
    assert!(told.contains("item `flask`: Flask › max_stack was changed in two ways"), "{told}");
    assert_eq!(folder.json("check", REFUSED)["issues"][0]["rule"], "merge-conflict");
}

#[test]
fn git_leaves_its_id_to_a_block_that_the_other_branch_has_released() {
    let folder = Folder::starter();
    let add_and_release = || {
        add_block_34(&folder, "marl");
        folder.run("release", DONE);
    };
    diverge(&folder, || add_block_34(&folder, "loam"), add_and_release);

    let told = folder.git("merge --no-edit theirs", DONE).stderr;
    assert!(told.contains("`loam` now has id 35, because `marl` took id 34"), "{told}");
    folder.run("check", DONE);
}

#[test]
fn merge_tells_the_catalog_by_the_path_or_else_by_the_content() {
    let folder = Folder::starter();
    let items = |name: &str, stack: u32| format!("[(id: 1, key: \"a\", name: \"{name}\", max_stack: {stack})]");
    for path_flag in ["", "--path blocks/items.ron"] {
        folder.write("../base", items("A", 1));
        folder.write("../ours", items("B", 1));
        folder.write("../theirs", items("A", 2));
        let answer = folder.json(&format!("merge base ours theirs {path_flag}"), DONE);
        assert_eq!(answer, json!({"conflicts": [], "renumbered": []}));
        assert_eq!(folder.read("../ours"), items("B", 2));
    }

    let refusal = folder.run("merge base ours theirs --path scene.ron", REFUSED);
    assert!(refusal.stderr.contains("not a file of a catalog folder"));
    assert!(folder.run("merge base ours missing", BAD_USAGE).stderr.contains("missing"));
}

#[test]
fn git_merges_the_cells_of_an_own_field_s_row() {
    let folder = Folder::starter();
    folder.replace("blocks.ron", r#"[(item: "dirt")]"#, r#"[(item: "dirt", count: 1), (item: "clay", count: 1)]"#);
    let set = |row: usize, count: u32| folder.run(&format!("set block grass custom.drops.{row}.count {count}"), DONE);
    diverge(&folder, || drop(set(0, 2)), || drop(set(1, 3)));

    folder.git("merge --no-edit theirs", DONE);
    assert!(folder.read("blocks.ron").contains(r#"[(item: "dirt", count: 2), (item: "clay", count: 3)]"#));
}

#[test]
fn own_fields_do_not_hide_which_catalog_a_file_is() {
    let folder = Folder::starter();
    for version in ["../base", "../ours", "../theirs"] {
        folder.write(version, folder.read("blocks.ron").replace("kind: Hoe", "kind: Shears"));
    }
    assert_eq!(folder.json("merge base ours theirs", DONE), json!({"conflicts": [], "renumbered": []}));
}

#[test]
fn git_merges_two_new_recipes_and_two_fields_of_one() {
    let folder = Folder::starter();
    let work = |key: &str, field: &str| {
        let recipe =
            format!(r#"Recipe(id: 25, key: "{key}", name: "N", items: [(item: "clay")], makes: (item: "dirt"))"#);
        folder.replace("recipes.ron", "\n]", &format!("\n    {recipe},\n]"));
        folder.run(&format!("set recipe saw_planks {field} 6"), DONE);
    };
    diverge(&folder, || work("ours", "makes.count"), || work("theirs", "items.0.count"));

    let told = folder.git("merge --no-edit theirs", DONE).stderr;
    assert!(told.contains("`theirs` now has id 26, because `ours` took id 25"), "{told}");
    let both = "items: [(item: \"oak_log\", count: 6)],\n        makes: (item: \"oak_planks\", count: 6),";
    assert!(folder.read("recipes.ron").contains(both));
}
