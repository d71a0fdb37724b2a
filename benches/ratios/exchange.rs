//! Imports against their size.

use voxel_workshop::internals::plan_import;

use crate::workload::{Health, Workload};
use crate::{median, report};

/// Made-up NASA7 species, each of which must be fitted.
fn species_file(count: usize) -> String {
    let species = (0..count).map(|n| {
        let row = format!("[3.{n:04}, 2.0e-3, -6.0e-7, 9.0e-11, -5.0e-15, -1000.0, 4.0]");
        format!("- name: S{n}\n  composition: {{C: 1, H: {}}}\n  thermo:\n    model: NASA7\n    temperature-ranges: [200, 1000, 3500]\n    data: [{row}, {row}]\n", n % 9 + 1)
    });
    format!("species:\n{}", species.collect::<String>())
}

pub fn run() {
    let catalogs = voxel_workshop::load(Workload::new(8, None, Health::Clean).folder.path()).unwrap();
    let [small, large] = [300, 3000].map(|count| {
        let file = species_file(count);
        median(5, || assert_eq!(plan_import(&catalogs, file.as_bytes()), Some(count)))
    });
    report("import, ten times the species", large, small, 12.0);
}
