//! A frame of each module on a huge catalog, against the same frame on the starter catalogs.

use std::process::Command;

use voxel_workshop::internals::frames;

use crate::workload::{Health, Workload};
use crate::{middle, report, seconds};

pub fn run() {
    for (health, what) in [(Health::Clean, "100,000 definitions"), (Health::UnknownReferences, "125,000 issues")] {
        let (starter, huge) = (tempfile::tempdir().unwrap(), Workload::new(100_000, None, health));
        Command::new(env!("CARGO_BIN_EXE_voxel-workshop")).arg("new").arg(starter.path()).output().unwrap();
        if health != Health::Clean {
            // The starter gets the same kind of errors, so that both windows show the same panels.
            for file in ["blocks.ron", "reactions.ron"].map(|name| starter.path().join(name)) {
                std::fs::write(
                    &file,
                    std::fs::read_to_string(&file).unwrap().replace("substance: \"", "substance: \"x"),
                )
                .unwrap();
            }
        }
        let mut windows = [frames(huge.folder.path()), frames(starter.path())];
        for module in 0.. {
            let Some(name) = windows[0](module) else { break };
            let times: Vec<_> = (0..200).map(|_| windows.each_mut().map(|frame| seconds(|| frame(module)))).collect();
            let [large, small] = [0, 1].map(|side| middle(times.iter().map(|pair| pair[side])));
            report(&format!("{name}, {what} / starter"), large, small, 2.0);
        }
    }
}
