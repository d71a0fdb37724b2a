//! Loading an export, the solvers, save games, and an issue's fixes.

use std::ops::Range;

use voxel_workshop::{
    Amount, Band, Bar, Batch, Block, Blocked, Catalog, ChargeError, Fix, GameTables, GradeField, Grams, Instruments,
    Inventory, Issue, Item, Kelvin, KelvinPerSecond, Kilojoules, Knowledge, LoadError, Method, Outcome, Phase,
    Progression, QuantityError, RateLaw, Reaction, Recipe, Render, Role, SavedVessel, Seconds, Snapshot, Solver,
    SolverError, SubstanceId, SubstanceTable, TextEdit, Vessel,
};

use super::bounds::{is_clone, is_copy_value, is_error, is_saved, is_shareable, is_value};

const _: () = is_shareable::<GameTables>();
const _: () = is_clone::<GameTables>();
const _: fn(&[u8]) -> Result<GameTables, LoadError> = GameTables::from_json;
const _: fn(&[u8]) -> Result<GameTables, LoadError> = GameTables::from_ron;
const _: fn(&GameTables) -> &Catalog<Block> = GameTables::blocks;
const _: fn(&GameTables) -> &Catalog<Item> = GameTables::items;
const _: fn(&GameTables) -> &SubstanceTable = GameTables::substances;
const _: fn(&GameTables) -> &[Reaction] = GameTables::reactions;
const _: fn(&GameTables) -> &Catalog<Recipe> = GameTables::recipes;
const _: fn(&GameTables) -> GradeField = GameTables::grade_field;
const _: fn(&GameTables) -> Instruments = GameTables::instruments;
const _: fn(&GameTables) -> RateLaw = GameTables::rate_law;
const _: fn(&GameTables) -> Option<&Progression> = GameTables::progression;
const _: fn(&GameTables) -> Solver<'_> = GameTables::solver;

const _: () = is_shareable::<LoadError>();
const _: () = is_error::<LoadError>();
const _: fn(&LoadError) -> bool = LoadError::is_too_new;

type Solved = Result<Outcome, SolverError>;

const _: () = is_shareable::<Solver<'static>>();
const _: fn(&Snapshot) -> Result<Solver<'_>, Blocked> = Snapshot::solver;
const _: fn(Solver<'static>, Bar) -> Solver<'static> = Solver::at_pressure;
const _: fn(Solver<'static>, Kelvin) -> Solver<'static> = Solver::starting_at;
const _: fn(&Solver<'static>, &Vessel, Kelvin, Seconds) -> Solved = Solver::run;
const _: fn(&Solver<'static>, &Vessel, Kelvin, KelvinPerSecond, Seconds) -> Solved = Solver::ramp;
const _: fn(&Solver<'static>, &Vessel, Kelvin) -> Solved = Solver::equilibrium;
const _: fn(&Solver<'static>, &Vessel, Kilojoules) -> Solved = Solver::adiabatic;
const _: fn(&Solver<'static>, &Vessel, Kelvin) -> Solved = Solver::vat;
const _: () = is_value::<SolverError>();
const _: () = is_error::<SolverError>();

const _: () = is_value::<Outcome>();
const _: fn(Outcome) -> Vec<Amount> = |outcome| outcome.amounts;
const _: fn(Outcome) -> Kelvin = |outcome| outcome.temperature;
const _: fn(Outcome) -> Option<Kilojoules> = |outcome| outcome.heat;
const _: fn(Outcome) -> Option<f64> = |outcome| outcome.ph;
const _: fn(Outcome) -> Option<f64> = |outcome| outcome.ionic_strength;
const _: fn(Outcome) -> bool = |outcome| outcome.is_doubtful;
const _: fn(Outcome) -> Vec<String> = |outcome| outcome.notes;

const _: () = is_copy_value::<Bar>();
const _: Bar = Bar::STANDARD;
const _: fn(f64) -> Result<Bar, QuantityError> = Bar::new;
const _: fn(Bar) -> f64 = Bar::get;
const _: () = is_copy_value::<Seconds>();
const _: fn(f64) -> Result<Seconds, QuantityError> = Seconds::new;
const _: fn(Seconds) -> f64 = Seconds::get;
const _: () = is_copy_value::<KelvinPerSecond>();
const _: fn(f64) -> Result<KelvinPerSecond, QuantityError> = KelvinPerSecond::new;
const _: fn(KelvinPerSecond) -> f64 = KelvinPerSecond::get;
const _: () = is_copy_value::<Kilojoules>();
const _: Kilojoules = Kilojoules::ZERO;
const _: fn(f64) -> Result<Kilojoules, QuantityError> = Kilojoules::new;
const _: fn(Kilojoules) -> f64 = Kilojoules::get;

const _: fn(&mut Vessel, Vec<Amount>) -> Result<(), ChargeError> = Vessel::replace;
const _: fn(&Vessel) -> SavedVessel = Vessel::save;
const _: fn(&SavedVessel, &SubstanceTable) -> Result<Vessel, ChargeError> = Vessel::restore;
const _: fn(SubstanceId, Phase) -> ChargeError = ChargeError::UnknownRecord;
const _: fn(&Batch, SubstanceId) -> Grams = Batch::mass_of;
const _: fn(&Inventory) -> usize = Inventory::slots;
const _: fn(&Inventory) -> &Knowledge = Inventory::knowledge;

const _: () = is_value::<SavedVessel>();
const _: () = is_saved::<SavedVessel>();
const _: () = is_saved::<Batch>();
const _: () = is_saved::<Inventory>();
const _: () = is_saved::<Knowledge>();
const _: () = is_saved::<(Band, Method, Phase, RateLaw, Render, Role)>();

const _: fn(&Issue) -> u32 = Issue::end_line;
const _: fn(&Issue) -> u32 = Issue::end_column;
const _: fn(&Issue) -> Range<usize> = Issue::span;
const _: fn(&Issue) -> &[Fix] = Issue::fixes;
const _: () = is_value::<Fix>();
const _: fn(&Fix) -> &str = Fix::title;
const _: fn(&Fix) -> bool = Fix::is_safe;
const _: fn(&Snapshot, &Issue, &Fix) -> Option<Vec<TextEdit>> = Snapshot::edits_of;
const _: () = is_value::<TextEdit>();
const _: fn(&TextEdit) -> &str = TextEdit::file;
const _: fn(&TextEdit) -> Range<usize> = TextEdit::span;
const _: fn(&TextEdit) -> &str = TextEdit::text;
