//! What a player can reach, and the search for free matter, against the rest of a cold check.

use std::fs;
use std::time::Duration;

use voxel_workshop::internals::{Reloader, free_matter, reachability};

use crate::timing::{TENFOLD_GOAL, median_times_by_turns, print_ratio, time};
use crate::whole_game::{PROGRESSION, Shape, make_playable};
use crate::workload::{Health, LARGE, Layout, SMALL, Workload};

const GOAL: f64 = 1.0;
const KINDS: usize = 5;

pub fn run() {
    for shape in [Shape::Open, Shape::CutOff, Shape::OneRound] {
        let small = game(SMALL, shape);
        let large = game(LARGE, shape);
        let snapshot = large.load();
        assert_eq!(snapshot.error_count(), 0);

        let reach = || reachability(&snapshot).unwrap();
        let (reach_time, cold_time) = median_times_by_turns(reach, || Reloader::cold(large.path()).unwrap());
        // A cold check of such a game includes its reachability.
        let rest = cold_time.saturating_sub(reach_time);
        let what = format!("reachability with {} warnings, {shape:?} / rest of a cold check", reach());
        print_ratio(&what, reach_time, rest, GOAL);

        let small_snapshot = small.load();
        let (large_time, small_time) = median_times_by_turns(reach, || reachability(&small_snapshot).unwrap());
        print_ratio(&format!("ten times the definitions, {shape:?}"), large_time, small_time, TENFOLD_GOAL);

        let mut rules = Vec::new();
        let search_time = time(|| rules = free_matter(&snapshot).unwrap());
        print_search(&rules, search_time, rest);
    }
}

/// A fifth each of substances, blocks, items, reactions and recipes.
fn game(definitions: usize, shape: Shape) -> Workload {
    let per_kind = definitions / KINDS;
    let workload = Workload::new(definitions - per_kind, Layout::FourFiles, Health::Clean);
    make_playable(&workload, per_kind, shape);
    fs::write(workload.path().join("workshop.ron"), format!("({PROGRESSION})")).unwrap();
    workload
}

/// It has no goal, since nothing waits for it.
fn print_search(rules: &[&str], search_time: Duration, cold_time: Duration) {
    let ratio = search_time.as_secs_f64() / cold_time.as_secs_f64();
    println!("  free matter: {search_time:.0?}, or {ratio:.2}× the rest of a cold check, and it warns of {rules:?}");
}
