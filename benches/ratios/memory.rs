//! Peak memory of a cold check, each in a process of its own. Only Linux reports it.

use std::path::Path;
use std::process::Command;

use crate::workload::{Health, Workload};

pub const MEASURED_FOLDER: &str = "MEASURED_FOLDER";

pub fn print_peak(folder: &Path) {
    let _checked = voxel_workshop::internals::Reloader::cold(folder);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!(
        "{}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()).unwrap_or("NaN")
    );
}

/// The peak and the size of the files, in MiB.
fn peak(workload: &Workload) -> (f64, f64) {
    let output =
        Command::new(std::env::current_exe().unwrap()).env(MEASURED_FOLDER, workload.folder.path()).output().unwrap();
    let bytes: u64 = workload.files.iter().map(|(_, path)| path.metadata().unwrap().len()).sum();
    (String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().unwrap() / 1024.0, bytes as f64 / 1024.0 / 1024.0)
}

pub fn run() {
    for (layout, per_file) in crate::loading::LAYOUTS {
        for health in Health::ALL {
            let [(small, _), (large, files)] =
                crate::loading::SIZES.map(|size| peak(&Workload::new(size, per_file, health)));
            println!(
                "  {health:?}, {layout}: {large:.0} MiB = {:.2}× the files (goal ≤ 8×), {:.2}× a tenth of them (goal ≤ 12×)",
                large / files,
                large / small
            );
        }
    }
}
