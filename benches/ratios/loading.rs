//! A cold check against ron alone, a reload against the cold check, and growth with size.

use voxel_workshop::internals::{Editor, Reloader};

use crate::workload::{Health, Workload};
use crate::{median, middle, report, ron_alone, seconds};

pub const LAYOUTS: [(&str, Option<usize>); 2] = [("four files", None), ("100 per file", Some(100))];
pub const SIZES: [usize; 2] = [10_000, 100_000];
const RUNS: usize = 9;

fn cold(workload: &Workload) -> f64 {
    median(RUNS, || Reloader::cold(workload.folder.path()))
}

pub fn run() {
    for (layout, per_file) in LAYOUTS {
        for size in SIZES {
            let workload = Workload::new(size, per_file, Health::Clean);
            let cold = cold(&workload);
            report(
                &format!("cold check / ron alone, {size} in {layout}"),
                cold,
                median(RUNS, || ron_alone::parse(&workload)),
                1.0,
            );
            report(&format!("one changed substance / cold check, {size} in {layout}"), reload(&workload), cold, 0.25);
            report(&format!("one form edit / cold check, {size} in {layout}"), edit(&workload), cold, 0.25);
        }
        for health in Health::ALL {
            let [small, large] = SIZES.map(|size| cold(&Workload::new(size, per_file, health)));
            report(&format!("ten times the definitions, {health:?}, {layout}"), large, small, 12.0);
        }
    }
}

/// A substance is the dearest change: its file is the largest, and blocks and reactions read it.
fn reload(workload: &Workload) -> f64 {
    let (mut reloader, path) = (Reloader::cold(workload.folder.path()), &workload.files[0].1);
    let text = std::fs::read_to_string(path).unwrap();
    middle((0..RUNS).map(|run| {
        let is_faulty = run % 2 == 0;
        std::fs::write(
            path,
            text.replacen("name: \"Mineral 50\"", if is_faulty { "name: \"\"" } else { "name: \"Mended\"" }, 1),
        )
        .unwrap();
        seconds(|| assert_eq!(reloader.reload(), usize::from(is_faulty)))
    }))
}

fn edit(workload: &Workload) -> f64 {
    let mut editor = Editor::open(workload.folder.path());
    middle(
        (0..RUNS).map(|run| {
            seconds(|| assert_eq!(editor.set_name("mineral_50", ["", "Mended"][run % 2]), Some(1 - run % 2)))
        }),
    )
}
