//! `diff --git` compares with what a checkout of the revision would show.

use std::fs;

use serde_json::{Value, json};

use crate::folder::{DONE, Folder, REFUSED};

pub const TORCH: &str = r#"[Item(id: 90, key: "torch", name: "Torch", max_stack: 8)]"#;
pub const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";

pub fn repository() -> Folder {
    let folder = Folder::starter();
    fs::create_dir(folder.path("items")).unwrap();
    folder.git("init -b main", DONE);
    folder.commit_all();
    folder
}

/// Commits a submodule at `catalogs/items/shared`, whose `torch.ron` holds [`TORCH`].
pub fn add_submodule(folder: &Folder) {
    let shared = Folder::empty();
    fs::write(shared.path("").with_file_name("torch.ron"), TORCH).unwrap();
    shared.git("init", DONE);
    shared.commit_all();
    let source = shared.path("").parent().unwrap().display().to_string();
    folder.git(&format!("-c protocol.file.allow=always submodule add '{source}' catalogs/items/shared"), DONE);
    folder.commit_all();
}

/// Each change as `changed torch`.
pub fn changes_in(answer: &Value) -> Vec<String> {
    let changes = answer["changes"].as_array().unwrap().iter();
    changes.map(|change| format!("{} {}", change["change"], change["key"]).replace('"', "")).collect()
}

#[track_caller]
fn assert_changes(folder: &Folder, revision: &str, expected: &[&str]) {
    let answer = folder.json(&format!("diff --git {revision}"), DONE);
    assert_eq!(changes_in(&answer), expected);
    assert_eq!(answer["notes"], json!([]));
}

#[track_caller]
fn assert_only_a_note(folder: &Folder, revision: &str, start: &str) {
    let answer = folder.json(&format!("diff --git {revision}"), DONE);
    assert_eq!(answer["changes"], json!([]));
    let [note] = &answer["notes"].as_array().unwrap()[..] else { panic!("{answer}") };
    assert!(note.as_str().unwrap().starts_with(start), "{note}");
}

/// That is how Git for Windows is usually set up.
#[test]
fn a_checkout_that_converts_line_ends_shows_only_the_real_change() {
    let folder = repository();
    folder.git("config core.autocrlf true", DONE);
    fs::remove_file(folder.path("items.ron")).unwrap();
    folder.git("checkout -- catalogs", DONE);
    folder.run("set item flask max_stack 3", DONE);

    let items = folder.read("items.ron");
    assert_eq!(items.matches("\r\n").count(), items.lines().count());
    assert_changes(&folder, "HEAD", &["changed flask"]);
}

#[test]
fn a_bad_revision_is_named() {
    let folder = repository();
    for revision in ["nowhere", "HEAD~9", "main..main", "^main"] {
        let refusal = folder.run(&format!("diff --git {revision}"), REFUSED).stderr;
        assert!(refusal.contains(&format!("git knows no revision `{revision}`")), "{refusal}");
    }
}

#[test]
fn a_submodule_is_read_at_the_commit_that_the_revision_pins() {
    let folder = repository();
    add_submodule(&folder);
    assert_changes(&folder, "HEAD", &[]);
    assert_changes(&folder, "HEAD~", &["added torch"]);

    folder.replace("items/shared/torch.ron", "8", "9");
    folder.git("-C catalogs/items/shared commit -am more", DONE);
    assert_changes(&folder, "HEAD", &["changed torch"]);

    folder.git("mv catalogs/items/shared catalogs/items/moved", DONE);
    assert_changes(&folder, "HEAD", &["changed torch"]);
    folder.git("rm -f catalogs/items/moved", DONE);
    assert_changes(&folder, "HEAD", &["removed torch"]);
}

#[test]
fn a_submodule_that_cannot_be_read_is_said_and_is_no_change() {
    let folder = repository();
    add_submodule(&folder);
    folder.git(&format!("update-index --cacheinfo 160000,{},catalogs/items/shared", "1".repeat(40)), DONE);
    folder.git("commit -m elsewhere", DONE);
    assert_only_a_note(&folder, "HEAD", "`items/shared` is in a submodule whose commit this clone does not have");

    folder.git("submodule deinit -f --all", DONE);
    assert_only_a_note(&folder, "HEAD~", "`items/shared` is in a submodule that is not checked out");
}

#[test]
fn for_catalogs_in_a_submodule_the_revision_is_that_of_the_working_directory() {
    let folder = Folder::starter();
    folder.git("-C catalogs init", DONE);
    folder.git("-C catalogs add -A", DONE);
    folder.git("-C catalogs commit -m first", DONE);
    folder.git("-C catalogs tag inner", DONE);
    folder.git("init", DONE);
    folder.git("submodule add ./catalogs catalogs", DONE);
    folder.commit_all();
    folder.run("set item flask max_stack 3", DONE);
    folder.git("-C catalogs commit -am second", DONE);

    assert_changes(&folder, "HEAD", &["changed flask"]);
    assert_changes(&folder, "inner", &["changed flask"]);
    let inside = folder.command("diff --git HEAD").current_dir(folder.path("")).output().unwrap();
    assert_eq!(inside.stdout, b"No change in meaning.\n");
}

#[test]
fn an_ignored_file_is_said_and_an_untracked_one_is_new() {
    let folder = repository();
    folder.write(".gitignore", "local*\n");
    folder.write("items/local.ron", TORCH);
    assert_only_a_note(&folder, "HEAD", "`items` is ignored by git");
    assert!(folder.run("diff --git HEAD --format markdown", DONE).stdout.contains("is ignored by git"));

    folder.write("items/new.ron", TORCH.replace("90", "91").replace("torch", "lamp"));
    let answer = folder.json("diff --git HEAD", DONE);
    assert_eq!(changes_in(&answer), ["added lamp"]);
    assert_eq!(answer["notes"], json!(["`items/local.ron` is ignored by git, so it is taken as it is now on disk"]));
}

#[test]
fn what_a_sparse_checkout_leaves_out_is_not_removed() {
    let folder = repository();
    folder.write("items/torch.ron", TORCH);
    folder.commit_all();
    folder.git("sparse-checkout set --no-cone /* !torch.ron", DONE);
    assert_only_a_note(&folder, "HEAD", "`items/torch.ron` is left out of this sparse checkout");
}

#[test]
fn a_folder_that_did_not_exist_is_all_new() {
    let folder = Folder::empty();
    folder.git("init", DONE);
    folder.run("new catalogs --empty", DONE);
    assert!(folder.run("diff --git HEAD", REFUSED).stderr.contains("no commit yet"));

    folder.git("commit --allow-empty -m nothing", DONE);
    folder.write("items.ron", TORCH);
    folder.write("workshop.ron", "(format: 1, grade_field: (seed: 7))");
    let answer = folder.json("diff --git HEAD", DONE);
    assert_eq!(changes_in(&answer), ["added torch"]);
    assert_eq!(answer["notes"], json!(["that version of the repository has no catalogs in this folder"]));
}

#[test]
fn files_are_converted_as_a_checkout_converts_them() {
    let folder = repository();
    folder.write(".gitattributes", "items/*.ron text eol=crlf ident\nitems/wide.ron working-tree-encoding=UTF-16\n");
    folder.write("items/torch.ron", TORCH.replace("8)", "8, notes: \"$Id$\nnext\")"));
    let lamp = format!("\u{FEFF}{}", TORCH.replace("90", "91").replace("torch", "lamp").replace("Torch", "Лампа"));
    folder.write("items/wide.ron", lamp.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.commit_all();
    fs::remove_dir_all(folder.path("items")).unwrap();
    folder.git("checkout -- .", DONE);

    assert!(folder.read("items/torch.ron").contains(" $\r\nnext"));
    assert_changes(&folder, "HEAD", &[]);
}

#[test]
fn an_lfs_pointer_is_named_as_one() {
    let folder = repository();
    folder.write("icons/flask.png", LFS_POINTER);
    let issue = &folder.json("check", DONE)["issues"][0];
    assert!(issue["message"].as_str().unwrap().contains("it is a Git LFS pointer"), "{issue}");
    assert_changes(&folder, "HEAD", &[]);

    folder.write("items/torch.ron", LFS_POINTER);
    folder.commit_all();
    folder.write("items/torch.ron", TORCH);
    let refusal = folder.run("diff --git HEAD", REFUSED).stderr;
    assert!(refusal.contains("the old catalogs") && refusal.contains("it is a Git LFS pointer"), "{refusal}");
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn links_within_the_repository_are_followed_as_they_were() {
        let folder = repository();
        for (name, stack) in [("first", "8"), ("second", "9")] {
            fs::create_dir(folder.path(&format!("../{name}"))).unwrap();
            folder.write(&format!("../{name}/torch.ron"), TORCH.replace('8', stack));
        }
        symlink("../../first", folder.path("items/linked")).unwrap();
        symlink("..", folder.path("items/circle")).unwrap();
        fs::rename(folder.path("blocks.ron"), folder.path("../.blocks")).unwrap();
        symlink("../.blocks", folder.path("blocks.ron")).unwrap();
        folder.commit_all();
        assert_changes(&folder, "HEAD", &[]);

        fs::remove_file(folder.path("items/linked")).unwrap();
        symlink("../../second", folder.path("items/linked")).unwrap();
        folder.replace("blocks.ron", "\"Stone\"", "\"Rock\"");
        assert_changes(&folder, "HEAD", &["changed stone", "changed torch"]);
    }

    #[test]
    fn the_folder_itself_may_have_become_a_link() {
        let folder = repository();
        let catalogs = folder.path("").components().as_path().to_owned();
        folder.git("mv catalogs data", DONE);
        symlink("data", catalogs).unwrap();
        assert_changes(&folder, "HEAD", &[]);
        folder.commit_all();
        assert_changes(&folder, "HEAD", &[]);
    }

    #[test]
    fn a_link_out_of_the_repository_is_said_and_is_no_change() {
        let folder = repository();
        let elsewhere = tempfile::tempdir().unwrap();
        fs::write(elsewhere.path().join("torch.ron"), TORCH).unwrap();
        symlink(elsewhere.path(), folder.path("items/linked")).unwrap();
        assert_changes(&folder, "HEAD", &["added torch"]);
        folder.commit_all();
        assert_only_a_note(&folder, "HEAD", "`items/linked` leads out of the repository");
    }
}
