//! Peak memory of a cold check, each in a process of its own. Only Linux reports it.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use voxel_workshop::internals::Reloader;

use crate::timing::TENFOLD_GOAL;
use crate::workload::{Health, LARGE, Layout, SMALL, Workload};

/// The environment variable that makes the benchmark's process check one folder and print its peak.
pub const MEASURED_FOLDER: &str = "MEASURED_FOLDER";

/// As a multiple of the size of the files.
const GOAL: f64 = 8.0;
pub const KIB_PER_MIB: f64 = 1024.0;
const BYTES_PER_MIB: f64 = 1024.0 * 1024.0;

pub fn run() {
    for layout in Layout::ALL {
        for health in Health::ALL {
            let small_peak = peak_mib(&Workload::new(SMALL, layout, health));
            let large = Workload::new(LARGE, layout, health);
            let large_peak = peak_mib(&large);
            let per_file_size = large_peak / files_mib(&large);
            let growth = large_peak / small_peak;
            println!(
                "  {health:?}, {layout}: {large_peak:.0} MiB = {per_file_size:.2}× the files (goal ≤ {GOAL}×), \
                 {growth:.2}× a tenth of them (goal ≤ {TENFOLD_GOAL}×)"
            );
        }
    }
}

/// Checks a folder, and prints the peak of this process in KiB, or `NaN` where the system does not tell it.
pub fn print_peak(folder: &Path) {
    let _checked = Reloader::cold(folder).unwrap();
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!("{}", kib_in(&status, "VmHWM:"));
}

/// One figure of the status that Linux gives for a process, or else `NaN`.
pub fn kib_in(status: &str, label: &str) -> f64 {
    let figure = status.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next());
    figure.and_then(|kib| kib.parse().ok()).unwrap_or(f64::NAN)
}

fn peak_mib(workload: &Workload) -> f64 {
    let mut child = Command::new(env::current_exe().unwrap());
    child.env(MEASURED_FOLDER, workload.path());
    let output = child.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let kib: f64 = String::from_utf8_lossy(&output.stdout).trim().parse().unwrap();
    kib / KIB_PER_MIB
}

fn files_mib(workload: &Workload) -> f64 {
    let bytes: u64 = workload.files.iter().map(|file| file.path.metadata().unwrap().len()).sum();
    bytes as f64 / BYTES_PER_MIB
}
