//! Imports, exports and the diff against their size.

use voxel_workshop::internals::{diff, export, plan_import};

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
    let catalogs = voxel_workshop::load(Workload::new(8, None, Health::Clean).folder.path()).unwrap().into();
    let [small, large] = [300, 3000].map(|count| {
        let file = species_file(count);
        median(5, || assert_eq!(plan_import(&catalogs, file.as_bytes()), Some(count)))
    });
    report("import, ten times the species", large, small, 12.0);
    let [small, large] = [1000, 10_000].map(|size| {
        let workload = Workload::new(size, None, Health::Clean);
        let old = voxel_workshop::load(workload.folder.path()).unwrap();
        let blocks = &workload.files[1].1;
        std::fs::write(blocks, std::fs::read_to_string(blocks).unwrap().replace("120.5", "90")).unwrap();
        let (new, book) =
            (voxel_workshop::load(workload.folder.path()).unwrap().into(), export(&old, "xlsx").unwrap().concat());
        let [json, csv, xlsx] = ["json", "csv", "xlsx"].map(|to| median(9, || export(&old, to)));
        [
            json,
            csv,
            xlsx,
            median(9, || assert_eq!(plan_import(&new, &book), Some(1))),
            median(9, || assert_eq!(diff(&old, &new), size / 4)),
        ]
    });
    for (index, what) in [
        "export to json",
        "export to csv",
        "export to xlsx",
        "workbook import with every ore changed",
        "diff with every ore changed",
    ]
    .into_iter()
    .enumerate()
    {
        report(&format!("{what}, ten times the definitions"), large[index], small[index], 12.0);
    }
}
