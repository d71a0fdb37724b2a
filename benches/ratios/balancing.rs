//! A filter and an adjustment against a cold check.

use voxel_workshop::Kind;
use voxel_workshop::internals::{Reloader, count_matches, scale};

use crate::timing::{median, print_ratio, time};
use crate::workload::{Health, LARGE, Layout, Workload, definitions_per_kind};

const RUNS: usize = 9;
/// As multiples of the cold check.
const FILTER_GOAL: f64 = 0.1;
const ADJUST_GOAL: f64 = 2.0;

/// The dearest are those that find nothing, so that every row is read, and those on the last field of a definition.
const FILTERS: [(Kind, &str); 7] = [
    (Kind::Block, "copper"),
    (Kind::Block, "pickaxe"),
    (Kind::Block, "element=Mg"),
    (Kind::Block, "composition.role=Gangue composition.moles>1000"),
    (Kind::Substance, "molar_mass>100"),
    (Kind::Substance, "shomate.h>0"),
    (Kind::Reaction, "arrhenius.ea_kj_per_mol<200"),
];

pub fn run_filters() {
    for layout in Layout::ALL {
        let workload = Workload::new(LARGE, layout, Health::Clean);
        for (kind, filter) in FILTERS {
            let what = format!("{} {filter}, {layout}", kind.plural());
            against_a_cold_check(&what, &workload, FILTER_GOAL, |fresh| {
                count_matches(fresh.snapshot(), kind, filter).unwrap()
            });
        }
    }
}

pub fn run_adjust() {
    let values = definitions_per_kind(LARGE);
    for layout in Layout::ALL {
        let workload = Workload::new(LARGE, layout, Health::Clean);
        against_a_cold_check(&format!("adjust on {values} values, {layout}"), &workload, ADJUST_GOAL, |fresh| {
            let changed = scale(fresh.snapshot(), Kind::Block, "composition.moles", "composition.role=Gangue", 1.1);
            assert_eq!(changed.unwrap(), values);
        });
    }
}

/// Each run of `work` is the first on the snapshot that the cold check has just made.
fn against_a_cold_check<T>(what: &str, workload: &Workload, goal: f64, work: impl Fn(&Reloader) -> T) {
    let mut cold_times = Vec::new();
    let mut work_times = Vec::new();
    for _ in 0..RUNS {
        let mut checked = None;
        cold_times.push(time(|| checked = Some(Reloader::cold(workload.path()).unwrap())));
        let fresh = checked.unwrap();
        work_times.push(time(|| work(&fresh)));
    }
    print_ratio(what, median(work_times), median(cold_times), goal);
}
