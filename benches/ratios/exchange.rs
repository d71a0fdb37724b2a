//! Imports, exports and the diff against their size.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use voxel_workshop::Snapshot;
use voxel_workshop::internals::{ExportFormat, diff, export, plan_import};

use crate::timing::{TENFOLD_GOAL, median_time, print_ratio};
use crate::workload::{Health, Layout, Workload, WorkloadKind, definitions_per_kind};

const SPECIES_RUNS: usize = 5;
const RUNS: usize = 9;

struct ExchangeTimes {
    json_export: Duration,
    csv_export: Duration,
    xlsx_export: Duration,
    workbook_import: Duration,
    renames_import: Duration,
    diff: Duration,
}

pub fn run() {
    let catalogs = Arc::new(Workload::new(8, Layout::FourFiles, Health::Clean).load());
    let few_species = time_species_import(&catalogs, 300);
    let many_species = time_species_import(&catalogs, 3000);
    print_ratio("import, ten times the species", many_species, few_species, TENFOLD_GOAL);

    let small = measure(1000);
    let large = measure(10_000);
    print_growth("export to json", large.json_export, small.json_export);
    print_growth("export to csv", large.csv_export, small.csv_export);
    print_growth("export to xlsx", large.xlsx_export, small.xlsx_export);
    print_growth("workbook import with every ore changed", large.workbook_import, small.workbook_import);
    print_growth("import of a sheet that renames every substance", large.renames_import, small.renames_import);
    print_growth("diff with every ore changed", large.diff, small.diff);
}

fn print_growth(what: &str, large: Duration, small: Duration) {
    print_ratio(&format!("{what}, ten times the definitions"), large, small, TENFOLD_GOAL);
}

fn time_species_import(catalogs: &Arc<Snapshot>, count: usize) -> Duration {
    let mut file = String::from("species:\n");
    for number in 0..count {
        file.push_str(&species(number));
    }
    median_time(SPECIES_RUNS, || assert_eq!(plan_import(catalogs, file.as_bytes()).unwrap(), count))
}

/// A made-up NASA7 species, which the import must fit.
fn species(number: usize) -> String {
    let hydrogens = number % 9 + 1;
    // A step of 2 kJ/mol keeps each from being the twin of another.
    let enthalpy_over_r = 240 * number;
    let coefficients = format!("[3.{number:04}, 2.0e-3, -6.0e-7, 9.0e-11, -5.0e-15, {enthalpy_over_r}, 4.0]");
    format!(
        "- name: S{number}
  composition: {{C: 1, H: {hydrogens}}}
  thermo:
    model: NASA7
    temperature-ranges: [200, 1000, 3500]
    data: [{coefficients}, {coefficients}]
"
    )
}

/// Blocks and reactions use the substances, so three files change.
fn time_renames(catalogs: &Arc<Snapshot>, count: usize) -> Duration {
    let mut sheet = String::from("id,key,charge\n");
    for id in 1..=count {
        sheet.push_str(&format!("{id},renamed_{id},0\n"));
    }
    median_time(RUNS, || assert_eq!(plan_import(catalogs, sheet.as_bytes()).unwrap(), 3))
}

fn measure(definitions: usize) -> ExchangeTimes {
    let workload = Workload::new(definitions, Layout::FourFiles, Health::Clean);
    let old = workload.load();
    let old_workbook = export(&old, ExportFormat::Xlsx).unwrap().concat();

    let blocks = workload.first_file(WorkloadKind::Block);
    let leaner_ores = fs::read_to_string(blocks).unwrap().replace("120.5", "90");
    fs::write(blocks, leaner_ores).unwrap();
    let new = Arc::new(workload.load());
    let changed_files = 1;
    let changed_ores = definitions_per_kind(definitions);

    let time_export = |format| median_time(RUNS, || export(&old, format).unwrap());
    ExchangeTimes {
        json_export: time_export(ExportFormat::Json),
        csv_export: time_export(ExportFormat::Csv),
        xlsx_export: time_export(ExportFormat::Xlsx),
        workbook_import: median_time(RUNS, || assert_eq!(plan_import(&new, &old_workbook).unwrap(), changed_files)),
        renames_import: time_renames(&new, definitions_per_kind(definitions)),
        diff: median_time(RUNS, || assert_eq!(diff(&old, &new), changed_ores)),
    }
}
