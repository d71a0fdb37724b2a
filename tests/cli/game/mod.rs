//! The library as a game or a script uses it, beside what the program says of the same catalogs.

mod fixes;
mod saves;
mod solvers;

use std::fs;

use voxel_workshop::{Amount, GameTables, Moles, Phase, Vessel};

use crate::folder::{DONE, Folder};

fn exported_tables(folder: &Folder) -> GameTables {
    folder.run("export --to ron --out catalogs/game.export", DONE);
    GameTables::from_ron(&fs::read(folder.path("game.export")).unwrap()).unwrap()
}

fn vessel_of(tables: &GameTables, contents: &[(&str, Phase, f64)]) -> Vessel {
    let mut vessel = Vessel::new(16);
    for &(key, phase, moles) in contents {
        let record = tables.substances().by_key(key, phase).unwrap();
        vessel.add([Amount::new(record, Moles::new(moles).unwrap())]).unwrap();
    }
    vessel
}
