//! `check` on the starter catalogs: for people, under a watch and in a pull request.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::folder::{DONE, Folder, REFUSED};

#[test]
fn check_shows_the_line_and_no_control_character() {
    let folder = Folder::starter();
    folder.replace("blocks.ron", "\"malachite\"", "\"malachit\u{1b}\"");

    let shown = folder.run("check", REFUSED).stdout;
    assert!(shown.contains("error[unknown-reference]"), "{shown}");
    assert!(shown.contains("^^^^^^^^^^^"), "{shown}");
    assert!(shown.contains("did you mean `malachite`?"), "{shown}");
    assert!(!shown.contains('\u{1b}'));
    assert_eq!(folder.json("check", REFUSED)["issues"][0]["definition"], "malachite_ore");
}

#[test]
fn lone_carriage_returns_are_named() {
    let folder = Folder::starter();
    folder.write("items.ron", folder.read("items.ron").replace('\n', "\r"));
    assert!(folder.run("check", REFUSED).stdout.contains("carriage return"));
}

#[test]
fn watch_reports_each_change() {
    let folder = Folder::starter();
    let mut watch = folder.command("check --watch --format json").stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let mut error_counts = lines.map(|line| {
        let report: Value = serde_json::from_str(&line.unwrap()).unwrap();
        report["errors"].clone()
    });

    let at_the_start = error_counts.next();
    folder.replace("items.ron", "max_stack: 64", "max_stack: 0");
    let after_the_change = error_counts.find(|count| *count != 0);
    watch.kill().unwrap();
    watch.wait().unwrap();

    assert_eq!(at_the_start, Some(json!(0)));
    assert_eq!(after_the_change, Some(json!(1)));
}

#[test]
#[cfg(unix)]
fn pipes_link_loops_and_damaged_images_are_issues_or_nothing() {
    use std::fs;
    use std::os::unix::fs::symlink;
    use std::process::Command;

    let folder = Folder::starter();
    fs::create_dir(folder.path("blocks")).unwrap();
    symlink(folder.path(""), folder.path("blocks/loop")).unwrap();
    let mkfifo = Command::new("mkfifo").arg(folder.path("blocks/pipe.ron")).status().unwrap();
    assert!(mkfifo.success());
    let flask = fs::read(folder.path("icons/flask.png")).unwrap();
    folder.write("icons/flask.png", &flask[..60]);
    folder.write("item.ron", "[]");

    let report = folder.json("check", REFUSED);
    let issues = report["issues"].as_array().unwrap();
    let rules: Vec<_> = issues.iter().map(|issue| issue["rule"].as_str().unwrap()).collect();
    assert_eq!(rules, ["unreadable-file", "stray-file", "unreadable-image"]);
}

#[test]
fn a_failed_scenario_fails_check_and_blocks_nothing() {
    let folder = Folder::starter();
    folder.run("set block malachite_ore composition.0.moles 60", DONE);

    let issue = &folder.json("check", REFUSED)["issues"][0];
    assert_eq!(issue["rule"], "scenario-failed");
    assert_eq!(issue["file"], "scenarios.ron");
    assert_eq!(issue["line"], 14);

    folder.run("export --to json --out baked.json", DONE);
    folder.run("release", DONE);
    folder.run("equilibrium --block malachite_ore --grade 65% --at 900", DONE);
}

#[test]
fn a_pull_request_gets_a_diff_and_annotations() {
    let folder = Folder::starter();
    folder.git("init", DONE);
    folder.commit_all();
    assert_eq!(folder.json("diff --git HEAD", DONE)["changes"], json!([]));

    folder.replace("blocks.ron", "moles: 120", "moles: 90");
    folder.replace("scenarios.ron", "at_least_kg: 35", "at_least_kg: 25");
    folder.replace("scenarios.ron", "at_least_kg: 2.2", "at_least_kg: 1.5");
    assert!(folder.run("diff --git HEAD --format markdown", DONE).stdout.contains("Malachite Ore: Cu −25%"));
    folder.run("diff --git nowhere", REFUSED);

    folder.replace("items.ron", "icons/flask.png", "icons/100%.png");
    let annotations = folder.run("check --format github", DONE).stdout;
    assert!(annotations.starts_with(
        "::warning file=catalogs/items.ron,line=36,col=67,title=missing-image::there is no image `icons/100%25.png`"
    ));
}
