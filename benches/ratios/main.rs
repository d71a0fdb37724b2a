//! Speed as ratios within one run. `cargo bench -- WORD` runs the groups whose names hold WORD.

mod balancing;
mod bulk;
mod cantera;
mod editor;
mod exchange;
#[cfg(feature = "gui")]
mod frames;
mod game_load;
mod history;
mod language_client;
mod loading;
mod memory;
mod own_fields;
mod progression;
mod ron_alone;
mod timing;
mod twins;
mod vats;
mod whole_game;
mod workload;

use std::env;
use std::path::Path;

struct Group {
    name: &'static str,
    run: fn(),
}

const GROUPS: &[Group] = &[
    Group { name: "loading", run: loading::run },
    Group { name: "editor", run: editor::run },
    Group { name: "own-fields", run: own_fields::run },
    Group { name: "history", run: history::run },
    Group { name: "memory", run: memory::run },
    #[cfg(feature = "gui")]
    Group { name: "frames", run: frames::run },
    Group { name: "filters", run: balancing::run_filters },
    Group { name: "adjust", run: balancing::run_adjust },
    Group { name: "bulk", run: bulk::run },
    Group { name: "cantera", run: cantera::run },
    Group { name: "vats", run: vats::run },
    Group { name: "progression", run: progression::run },
    Group { name: "exchange", run: exchange::run },
    Group { name: "game-load", run: game_load::run },
    Group { name: "twins", run: twins::run },
];

fn main() {
    if let Some(folder) = env::var_os(memory::MEASURED_FOLDER) {
        memory::print_peak(Path::new(&folder));
        return;
    }
    // Cargo adds flags of its own, such as `--bench`.
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for group in GROUPS {
        if group.name.contains(&wanted) {
            println!("\n{}", group.name);
            (group.run)();
        }
    }
}
