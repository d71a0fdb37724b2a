//! A frame of each tab of each module, and of each table, on a huge catalog, against the same frame on the starter catalogs.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use voxel_workshop::internals::Headless;

use crate::timing::{median, print_ratio, time};
use crate::whole_game::{PROGRESSION, Shape, make_playable};
use crate::workload::{Health, LARGE, Layout, Workload, definitions_per_kind};

const FRAMES: usize = 200;
/// Some pages work out their figures on another thread, and a frame that shows only a spinner would prove nothing.
const WARMING_TIME: Duration = Duration::from_secs(1);
const GOAL: f64 = 2.0;

pub fn run() {
    compare(Health::Clean, "125,000 definitions");
    compare(Health::UnknownReferences, "125,000 issues");
}

fn compare(health: Health, what: &str) {
    let starter = starter();
    // Both games have the starter's own fields, and enough drops to fill the table of those.
    let settings = fs::read_to_string(starter.path().join("workshop.ron")).unwrap();
    let start = settings.lines().find(|line| line.trim_start().starts_with("progression:")).unwrap();
    let settings = settings.replace(start, PROGRESSION);
    let huge = Workload::new(LARGE, Layout::FourFiles, health).with_own_fields(&settings, own_values);
    make_playable(&huge, definitions_per_kind(LARGE), Shape::Open);
    give_every_block_a_drop(&starter);
    if health == Health::UnknownReferences {
        // The starter gets the same kind of errors, so that both windows show the same panels.
        misspell_references(&starter);
    }

    let mut huge_window = Headless::open(huge.path());
    let mut starter_window = Headless::open(starter.path());
    for page in starter_window.pages() {
        huge_window.go_to(&page);
        starter_window.go_to(&page);
        let warming_began = Instant::now();
        while warming_began.elapsed() < WARMING_TIME {
            huge_window.frame();
            starter_window.frame();
        }

        let mut huge_times = Vec::new();
        let mut starter_times = Vec::new();
        // The windows take turns, so that a busy machine slows both alike.
        for _ in 0..FRAMES {
            huge_times.push(time(|| huge_window.frame()));
            starter_times.push(time(|| starter_window.frame()));
        }
        print_ratio(&format!("{}, {what} / starter", page.name), median(huge_times), median(starter_times), GOAL);
    }
}

fn starter() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_voxel-workshop")).arg("new").arg(folder.path()).output().unwrap();
    assert!(output.status.success());
    folder
}

fn misspell_references(starter: &TempDir) {
    for name in ["blocks.ron", "reactions.ron"] {
        let path = starter.path().join(name);
        let misspelled = fs::read_to_string(&path).unwrap().replace("substance: \"", "substance: \"x");
        fs::write(&path, misspelled).unwrap();
    }
}

fn own_values(number: usize) -> String {
    format!("\n        custom: (hardness: 2.5, drops: [(item: \"item_{number}\")]),")
}

fn give_every_block_a_drop(starter: &TempDir) {
    const DROPS: &str = r#"drops: [(item: "dirt")]"#;
    let path = starter.path().join("blocks.ron");
    let with_none = fs::read_to_string(&path).unwrap().replace(&format!(", {DROPS}"), "");
    fs::write(&path, with_none.replace("custom: (", &format!("custom: ({DROPS}, "))).unwrap();
}
