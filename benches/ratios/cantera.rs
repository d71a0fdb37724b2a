//! The comparisons with Cantera. They run if `PYTHON`, or `python3`, has the `cantera` package.

use std::process::Command;

use voxel_workshop::internals::{equilibrium, export};
use voxel_workshop::{Amount, Kelvin, Moles, SampleId};

use crate::workload::{Health, Workload};
use crate::{median, middle, report};

const ORES: [&str; 9] =
    ["malachite", "cuprite", "cassiterite", "hematite", "magnetite", "zincite", "galena", "sphalerite", "chalcopyrite"];
const CHARGES: u64 = 300;

/// The seconds that the script prints, given files with these contents.
fn cantera(task: &str, files: &[Vec<u8>]) -> Option<f64> {
    let scratch = tempfile::tempdir().unwrap();
    let paths: Vec<_> = (0..files.len()).map(|index| scratch.path().join(format!("{index}.yaml"))).collect();
    paths.iter().zip(files).for_each(|(path, bytes)| std::fs::write(path, bytes).unwrap());
    let output = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()))
        .args(["scripts/time_cantera.py", task])
        .args(paths)
        .output()
        .ok()?;
    String::from_utf8_lossy(&output.stdout).lines().last()?.parse().ok()
}

pub fn run() {
    let catalogs = voxel_workshop::load("catalogs").unwrap();
    let table = catalogs.substances().unwrap();
    // The last three ores are sulfides, which are roasted in air; the others are smelted with charcoal.
    let charges = (0..CHARGES).map(|number| {
        let (ore, share) =
            (number as usize % ORES.len(), |part: u64| (SampleId(number * 8 + part).scatter() + 1.0) / 2.0);
        let keys = [
            ORES[ore],
            ["quartz", "calcite"][number as usize / ORES.len() % 2],
            if ore < 6 { "graphite" } else { "oxygen" },
            "nitrogen",
        ];
        let amounts = keys.into_iter().zip(0..).map(|(key, part)| {
            Amount::new(&table.phases_by_key(key)[0], Moles::new(1.0 + 300.0 * share(part)).unwrap())
        });
        (amounts.collect::<Vec<_>>(), Kelvin::new(700.0 + 800.0 * share(7)).unwrap())
    });
    let charges: Vec<_> = charges.collect();
    let ours = middle(charges.iter().map(|(charge, at)| median(9, || equilibrium(table, charge, *at).unwrap())));
    let listed = charges.iter().map(|(charge, at)| {
        serde_json::json!([
            at.get(),
            charge.iter().map(|amount| (amount.substance.key(), amount.moles.get())).collect::<Vec<_>>()
        ])
    });
    let files =
        [export(&catalogs, "cantera").unwrap().concat(), serde_json::to_vec(&listed.collect::<Vec<_>>()).unwrap()];
    let Some(theirs) = cantera("equilibrate", &files) else {
        return println!("  Cantera is not installed. One equilibrium takes {:.1} µs.", ours * 1e6);
    };
    report("one equilibrium / Cantera's gibbs solver", ours, theirs, 1.0);

    let workload = Workload::new(40_000, None, Health::Clean);
    workload.files[1..].iter().for_each(|(_, path)| std::fs::remove_file(path).unwrap());
    let ours = median(9, || {
        assert!(
            Command::new(env!("CARGO_BIN_EXE_voxel-workshop"))
                .arg("check")
                .arg(workload.folder.path())
                .output()
                .unwrap()
                .status
                .success()
        )
    });
    let species = export(&voxel_workshop::load(workload.folder.path()).unwrap(), "cantera").unwrap();
    report("`check` as a process / Cantera loading 10,000 species", ours, cantera("load", &species).unwrap(), 0.1);
}
