//! Uses run one way, and each concern stays in its own place.

mod source_file;

use std::collections::BTreeSet;

use self::source_file::{SOURCE_FILES, SourceFile, paths_in};

/// The folders of the core. Each may use only those before it.
const CORE: [&str; 22] = [
    "cancellation",
    "text",
    "custom",
    "chemistry",
    "vessel",
    "matter",
    "schema",
    "kinds",
    "index",
    "check",
    "progression",
    "snapshot",
    "game",
    "words",
    "query",
    "lab",
    "edit",
    "assist",
    "diff",
    "exchange",
    "table",
    "workspace",
];

/// The folders of the window, likewise. The files beside them hold what they share.
const APP: [&str; 7] = ["kit", "images", "project", "widgets", "panels", "shell", "workshop"];

/// Types that hold each other, as a schema and its values do, may take this many files.
const LARGEST_CIRCLE: usize = 4;

fn files_in(folder: &str) -> impl Iterator<Item = &'static SourceFile> {
    SOURCE_FILES.iter().filter(move |file| file.is_in(folder))
}

#[track_caller]
fn assert_free_of(files: impl Iterator<Item = &'static SourceFile>, forbidden: &[&str]) {
    let mut found = Vec::new();
    for file in files {
        for word in forbidden.iter().filter(|word| file.code.contains(**word)) {
            found.push(format!("{} has {word}", file.module));
        }
    }
    assert_eq!(found, [""; 0]);
}

#[track_caller]
fn assert_uses_none_of(folder: &str, forbidden: &str) {
    for file in files_in(folder) {
        for used in file.uses() {
            assert!(!used.is_in(forbidden), "{} uses {}", file.module, used.module);
        }
    }
}

#[track_caller]
fn assert_runs_one_way(parent: &str, folders: &[&str]) {
    for (position, folder) in folders.iter().enumerate() {
        for later in &folders[position + 1..] {
            assert_uses_none_of(&format!("{parent}::{folder}"), &format!("{parent}::{later}"));
        }
    }
}

#[test]
fn each_folder_uses_only_those_before_it() {
    assert_runs_one_way("crate", &["core", "app", "lsp", "cli"]);
    assert_runs_one_way("crate::core", &CORE);
    assert_runs_one_way("crate::app", &APP);
}

#[test]
fn every_folder_of_the_core_has_its_place_in_the_order() {
    for file in files_in("crate::core").filter(|file| file.module != "crate::core") {
        assert!(CORE.iter().any(|folder| file.is_in(&format!("crate::core::{folder}"))), "{}", file.module);
    }
}

/// `crate::Snapshot` would hide from the other tests which folder is used.
#[test]
fn no_path_goes_through_the_public_exports() {
    let goes_through_root = |file: &&SourceFile| file.uses().iter().any(|used| used.module == "crate");
    let offenders: Vec<_> = SOURCE_FILES.iter().filter(goes_through_root).map(|file| &file.module).collect();
    assert_eq!(offenders, [""; 0]);
}

/// The modules that `start` uses, at first hand or not.
fn reached_from(start: &'static SourceFile) -> BTreeSet<&'static str> {
    let mut reached = BTreeSet::new();
    let mut pending = vec![start];
    while let Some(file) = pending.pop() {
        for &used in file.uses() {
            if reached.insert(used.module.as_str()) {
                pending.push(used);
            }
        }
    }
    reached
}

#[test]
fn no_large_circle_of_files_use_each_other() {
    let reaches: Vec<_> = SOURCE_FILES.iter().map(|file| (file.module.as_str(), reached_from(file))).collect();
    let mut large_circles = BTreeSet::new();
    for (module, reached) in &reaches {
        let in_circle = reaches.iter().filter(|(other, back)| reached.contains(other) && back.contains(module));
        let circle: Vec<_> = in_circle.map(|(other, _)| *other).collect();
        if circle.len() > LARGEST_CIRCLE {
            large_circles.insert(circle);
        }
    }
    assert_eq!(large_circles, BTreeSet::new());
}

#[test]
fn the_core_has_no_interface_and_only_the_workspace_touches_files_or_a_clock() {
    assert_free_of(files_in("crate::core"), &["egui", "clap", "lsp_types"]);
    let pure = files_in("crate::core").filter(|file| !file.is_in("crate::core::workspace"));
    assert_free_of(pure, &["std::fs", "Instant", "SystemTime"]);
}

#[test]
fn the_kit_knows_nothing_outside_itself_and_owns_every_colour() {
    for file in files_in("crate::app::kit") {
        for used in file.uses() {
            assert!(used.is_in("crate::app::kit"), "{} uses {}", file.module, used.module);
        }
    }
    assert_free_of(files_in("crate::app").filter(|file| !file.is_in("crate::app::kit")), &["Color32::"]);
}

#[test]
fn no_panel_uses_another() {
    let panel_of = |file: &'static SourceFile| file.module.strip_prefix("crate::app::panels::")?.split("::").next();
    for file in SOURCE_FILES.iter() {
        let Some(own) = panel_of(file) else { continue };
        for &used in file.uses() {
            assert!(panel_of(used).is_none_or(|panel| panel == own), "{} uses {}", file.module, used.module);
        }
    }
}

#[test]
fn only_its_kind_picks_a_field_out_by_name() {
    // The Cantera reader's names are those of its own format.
    let may_name_fields =
        |file: &SourceFile| file.is_in("crate::core::kinds") || file.is_in("crate::core::exchange::data::cantera");
    let elsewhere = SOURCE_FILES.iter().filter(|file| !may_name_fields(file));
    assert_free_of(elsewhere, &["FieldPath::of(\"", "FieldPath::cell(\"", ".field(\"", ".put(\"", ".get(\""]);
}

#[test]
fn no_error_is_a_bare_string() {
    for file in SOURCE_FILES.iter() {
        for line in file.code.lines() {
            if line.contains("Result<") {
                assert!(!line.contains(", String>"), "{} has {}", file.module, line.trim());
            }
        }
    }
}

#[test]
fn paths_are_found_in_groups_and_in_expressions() {
    let code = "use crate::{Kind, core::{edit, text::span::Span}};\nlet id = super::super::next(block::read);";
    let expected =
        ["crate::Kind", "crate::core::edit", "crate::core::text::span::Span", "super::super::next", "block::read"];
    assert_eq!(paths_in(code), expected);
}
