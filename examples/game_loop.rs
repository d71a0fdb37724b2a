//! A small game loop that reloads the export while it runs. Each second it mines an ore, assays it, and roasts it.
//!
//! ```sh
//! voxel-workshop export --to json --out game.json --watch &
//! cargo run --example game_loop --no-default-features -- game.json malachite_ore
//! ```
//!
//! Then change the ore's moles in the catalogs, and save.

use std::error::Error;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use voxel_workshop::{
    Batch, GameTables, Grams, Inventory, Kelvin, KelvinPerSecond, Method, Origin, Phase, Role, SampleId, Seconds,
    Vessel, WorldPosition,
};

type AnyError = Box<dyn Error>;

const TICK: Duration = Duration::from_secs(1);

/// The tables of an export file, as it last loaded.
struct LiveTables {
    path: PathBuf,
    modified: SystemTime,
    tables: GameTables,
}

impl LiveTables {
    fn open(path: PathBuf) -> Result<Self, AnyError> {
        // The time is read first, so that a write in between is noticed at the next tick.
        let modified = fs::metadata(&path)?.modified()?;
        let bytes = fs::read(&path)?;
        let is_ron = path.extension().is_some_and(|extension| extension == "ron");
        let tables = if is_ron { GameTables::from_ron(&bytes)? } else { GameTables::from_json(&bytes)? };
        Ok(Self { path, modified, tables })
    }

    /// Gives whether there are new tables. After an error the old ones are still there.
    fn reload_if_changed(&mut self) -> Result<bool, AnyError> {
        if fs::metadata(&self.path)?.modified()? == self.modified {
            return Ok(false);
        }
        *self = Self::open(self.path.clone())?;
        Ok(true)
    }
}

fn main() -> Result<(), AnyError> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [path, ore_key] = &arguments[..] else { return Err("give the export's path and an ore's key".into()) };
    let mut live = LiveTables::open(path.into())?;
    for tick in 0.. {
        match live.reload_if_changed() {
            Ok(true) => println!("The catalogs were reloaded."),
            Ok(false) => {}
            Err(error) => eprintln!("The old catalogs stay: {error}"),
        }
        if let Err(error) = play(&live.tables, ore_key, tick) {
            eprintln!("Nothing was mined: {error}");
        }
        thread::sleep(TICK);
    }
    Ok(())
}

/// The player digs one block further along X at each tick.
fn play(tables: &GameTables, ore_key: &str, tick: u32) -> Result<(), AnyError> {
    let ore = tables.blocks().by_key(ore_key).ok_or("there is no such block")?;
    let position = WorldPosition::new(tick.into(), -40.0, 0.0)?;
    let grade = ore.grade_field(tables.grade_field()).grade_at(position);
    let mut hands = Inventory::new(36);
    hands.pick_up(&Batch::mined(ore.composition(), grade, NonZeroU32::MIN, Origin(1))?)?;

    let components = ore.composition().components();
    let mineral = components.iter().find(|part| part.role == Role::PrimaryOre).ok_or("the block is no ore")?;
    let sample = SampleId(tick.into());
    hands.assay_with(&tables.instruments(), &mineral.substance, Method::FireAssay, Grams::new(20.0)?, sample)?;
    if let Some(told) = hands.describe() {
        println!("{told}");
    }

    let mut furnace = Vessel::new(16);
    hands.charge(tables.substances(), Phase::Solid, &mut furnace)?;
    let heat = Kelvin::new(700.0)?;
    let outcome = tables.solver().ramp(&furnace, heat, KelvinPerSecond::new(1.0)?, Seconds::new(3600.0)?)?;
    furnace.replace(outcome.amounts)?;
    for amount in furnace.contents() {
        let mass = amount.substance.grams(amount.moles)?;
        println!("    {:7.2} kg of {}", mass.kilograms(), amount.substance.name());
    }
    Ok(())
}
