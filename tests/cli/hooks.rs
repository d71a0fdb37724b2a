//! The program as git's hooks, its merge and a CI job run it.

use std::fs;

use crate::folder::{DONE, Folder, REFUSED};
use crate::revisions::{TORCH, add_submodule, repository};

const PROGRAM: &str = env!("CARGO_BIN_EXE_voxel-workshop");

/// Git for Windows brings its own `sh`, and runs a hook whatever its mode.
fn install_pre_commit_hook(folder: &Folder, arguments: &str) {
    let hook = folder.path("../.git/hooks/pre-commit");
    fs::create_dir_all(hook.parent().unwrap()).unwrap();
    fs::write(&hook, format!("#!/bin/sh\nexec '{PROGRAM}' {arguments}\n")).unwrap();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;

        fs::set_permissions(hook, fs::Permissions::from_mode(0o755)).unwrap();
    }
}

#[test]
fn a_hook_in_a_linked_worktree_sees_only_the_real_change() {
    let folder = repository();
    folder.git("worktree add linked", DONE);
    install_pre_commit_hook(&folder, "diff --git HEAD");
    folder.run("-C linked/catalogs set item flask max_stack 30", DONE);
    let told = folder.git("-C linked commit -am more", DONE).stderr;
    assert!(told.starts_with("Changed item flask") && told.ends_with("\n1 change.\n"), "{told}");
}

#[test]
fn the_hook_checks_what_is_staged_and_not_what_is_on_disk() {
    let folder = repository();
    add_submodule(&folder);
    install_pre_commit_hook(&folder, "check --staged");

    // This clashes only with the submodule's item.
    folder.write("items/twin.ron", TORCH.replace("90", "91"));
    folder.git("add -A", DONE);
    folder.write("items/twin.ron", "[]");
    assert!(folder.git("commit -m twin", REFUSED).stderr.contains("duplicate-key"));
    folder.git("commit -am mended", DONE);

    folder.write("items/twin.ron", "[");
    folder.git("commit --allow-empty -m unstaged", DONE);
    folder.git("commit -am broken", REFUSED);
}

#[test]
fn a_hook_may_change_to_the_catalog_folder() {
    let folder = repository();
    let mut diff = folder.command("diff --git HEAD");
    diff.current_dir(folder.path("")).env("GIT_DIR", folder.path("../.git"));
    diff.env("GIT_WORK_TREE", ".").env("GIT_INDEX_FILE", ".git/index");
    assert_eq!(diff.output().unwrap().stdout, b"No change in meaning.\n");
}

#[test]
fn a_work_tree_may_be_tied_to_its_repository_by_variables_alone() {
    let folder = repository();
    fs::rename(folder.path("../.git"), folder.path("../history")).unwrap();
    let mut diff = folder.command("diff --git HEAD");
    let output = diff.env("GIT_DIR", "history").env("GIT_WORK_TREE", ".").output().unwrap();
    assert_eq!(output.stdout, b"No change in meaning.\n");
}

#[test]
fn a_merge_in_a_linked_worktree_passes_over_the_other_branchs_ids() {
    let folder = repository();
    folder.run("merge --install", DONE);
    folder.commit_all();
    folder.git("worktree add -b ours .linked", DONE);
    let add_block = |file: &str, key: &str| {
        folder.replace(file, "\n]", &format!("\n    Block(id: 34, key: \"{key}\", name: \"N\"),\n]"));
    };
    add_block("../.linked/catalogs/blocks.ron", "loam");
    folder.git("-C .linked commit -am loam", DONE);
    add_block("blocks.ron", "marl");
    fs::create_dir(folder.path("blocks")).unwrap();
    folder.write("blocks/more.ron", r#"[Block(id: 35, key: "peat", name: "Peat")]"#);
    folder.git("add catalogs", DONE);
    folder.git("commit -m marl", DONE);

    let told = folder.git("-C .linked merge --no-edit main", DONE).stderr;
    assert!(told.contains("`marl` now has id 36"), "{told}");
}

#[test]
fn annotations_name_files_from_the_root_of_the_repository() {
    let folder = repository();
    add_submodule(&folder);
    folder.replace("items/shared/torch.ron", "8", "0");
    let annotations = || {
        let mut check = folder.command("check --format github");
        check.current_dir(folder.path("")).env("GITHUB_WORKSPACE", folder.path(".."));
        String::from_utf8(check.output().unwrap().stdout).unwrap()
    };
    let expected = "::error file=catalogs/items/shared/torch.ron,line=1,";
    assert!(annotations().starts_with(expected), "{}", annotations());
    fs::rename(folder.path("../.git"), folder.path("../history")).unwrap();
    assert!(annotations().starts_with(expected), "{}", annotations());
}
