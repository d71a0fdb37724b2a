//! A cold check against ron alone, a reload against the cold check, and growth with size.

use std::fs;
use std::time::Duration;

use voxel_workshop::internals::{Reloader, WorkingCopy};

use crate::ron_alone;
use crate::timing::{TENFOLD_GOAL, median, median_time, median_times_by_turns, print_ratio, time};
use crate::workload::{Health, LARGE, Layout, SMALL, Workload, WorkloadKind};

const RUNS: usize = 9;
/// As a multiple of ron alone.
const COLD_GOAL: f64 = 0.4;
/// As a multiple of the cold check.
const CHANGE_GOAL: f64 = 0.02;

/// A new name for one substance, and the number of issues that the catalogs then have.
struct NameChange {
    name: &'static str,
    issues: usize,
}

/// The runs make an error and mend it by turns, so that each one changes the issues.
fn name_change(run: usize) -> NameChange {
    if run.is_multiple_of(2) { NameChange { name: "", issues: 1 } } else { NameChange { name: "Mended", issues: 0 } }
}

pub fn run() {
    for layout in Layout::ALL {
        compare_with_a_cold_check(SMALL, layout);
        compare_with_a_cold_check(LARGE, layout);
        for health in Health::ALL {
            let small = time_cold_check(&Workload::new(SMALL, layout, health));
            let large = time_cold_check(&Workload::new(LARGE, layout, health));
            print_ratio(&format!("ten times the definitions, {health:?}, {layout}"), large, small, TENFOLD_GOAL);
        }
    }
}

fn compare_with_a_cold_check(definitions: usize, layout: Layout) {
    let workload = Workload::new(definitions, layout, Health::Clean);
    let case = format!("{definitions} in {layout}");

    let (cold, ron_alone) = median_times_by_turns(|| cold_check(&workload), || ron_alone::parse(&workload));
    print_ratio(&format!("cold check / ron alone, {case}"), cold, ron_alone, COLD_GOAL);

    let reload = time_reload(&workload);
    print_ratio(&format!("one changed substance / cold check, {case}"), reload, cold, CHANGE_GOAL);

    let edit = time_edit(&workload);
    print_ratio(&format!("one form edit / cold check, {case}"), edit, cold, CHANGE_GOAL);
}

fn cold_check(workload: &Workload) -> Reloader {
    Reloader::cold(workload.path()).unwrap()
}

fn time_cold_check(workload: &Workload) -> Duration {
    median_time(RUNS, || cold_check(workload))
}

/// A substance is the dearest change: its file is the largest, and blocks and reactions read it.
fn time_reload(workload: &Workload) -> Duration {
    let mut reloader = Reloader::cold(workload.path()).unwrap();
    let path = workload.first_file(WorkloadKind::Substance);
    let text = fs::read_to_string(path).unwrap();
    let mut times = Vec::new();
    for run in 0..RUNS {
        let change = name_change(run);
        let changed = text.replacen("name: \"Mineral 50\"", &format!("name: \"{}\"", change.name), 1);
        fs::write(path, changed).unwrap();
        times.push(time(|| assert_eq!(reloader.reload().unwrap(), change.issues)));
    }
    median(times)
}

fn time_edit(workload: &Workload) -> Duration {
    let mut copy = WorkingCopy::open(workload.path()).unwrap();
    let mut times = Vec::new();
    for run in 0..RUNS {
        let change = name_change(run);
        times.push(time(|| assert_eq!(copy.set_name("mineral_50", change.name).unwrap(), change.issues)));
    }
    median(times)
}
