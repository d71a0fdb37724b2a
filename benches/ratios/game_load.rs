//! Loading the JSON export into baked tables, against serde_json reading it into plain structs.

#![expect(dead_code, reason = "the fields exist to be deserialized")]

use serde::Deserialize;
use serde::de::DeserializeOwned;
use voxel_workshop::GameTables;
use voxel_workshop::internals::{ExportFormat, export};

use crate::own_fields;
use crate::timing::{median_times_by_turns, print_ratio};
use crate::workload::{Health, LARGE, Layout, Workload};

const GOAL: f64 = 1.5;

pub fn run() {
    compare::<NoOwnFields>("no own fields", &Workload::new(LARGE, Layout::FourFiles, Health::Clean));
    compare::<TenOwnFields>("ten own fields on each block", &own_fields::workload(Layout::FourFiles));
}

fn compare<Own: DeserializeOwned>(case: &str, workload: &Workload) {
    let json = export(&workload.load(), ExportFormat::Json).unwrap().concat();
    let (baked, plain) = median_times_by_turns(
        || GameTables::from_json(&json).unwrap(),
        // Checking the whole text first is the faster of serde_json's two ways.
        || serde_json::from_str::<Catalogs<Own>>(str::from_utf8(&json).unwrap()).unwrap(),
    );
    print_ratio(&format!("load / plain structs, {LARGE}, {case}"), baked, plain, GOAL);
}

/// The settings are a few dozen bytes, and the workload has no recipes.
#[derive(Deserialize)]
struct Catalogs<Own> {
    blocks: Vec<Block<Own>>,
    items: Vec<Item>,
    substances: Vec<Substance>,
    reactions: Vec<Reaction>,
}

#[derive(Deserialize)]
enum Word {
    Opaque,
    Solid,
    PrimaryOre,
    Gangue,
    Stone,
}

#[derive(Deserialize)]
struct NoOwnFields {}

#[derive(Deserialize)]
struct TenOwnFields {
    hardness: f64,
    friction: f64,
    light: i64,
    price: i64,
    burns: bool,
    sound: Word,
    hint: String,
    tags: Vec<String>,
    weathers_to: u32,
    drops: Vec<Loot>,
}

#[derive(Deserialize)]
struct Loot {
    item: u32,
    count: i64,
}

#[derive(Deserialize)]
struct Block<Own> {
    id: u16,
    key: String,
    name: String,
    deprecated: bool,
    render: Word,
    solid: bool,
    tool: Tool,
    occurs: Occurs,
    textures: Textures,
    composition: Vec<Component>,
    custom: Own,
}

#[derive(Deserialize)]
struct Tool {
    kind: String,
    tier: u8,
}

#[derive(Deserialize)]
struct Occurs {
    share: f64,
    min_y: i32,
    max_y: i32,
    grade_field: GradeField,
}

#[derive(Deserialize)]
struct GradeField {
    seed: i32,
    min: f64,
    max: f64,
    scale: f64,
}

#[derive(Deserialize)]
struct Textures {
    top: String,
    bottom: String,
    side: String,
}

#[derive(Deserialize)]
struct Component {
    substance: u32,
    phase: Word,
    moles: f64,
    role: Word,
}

#[derive(Deserialize)]
struct Item {
    id: u32,
    key: String,
    name: String,
    deprecated: bool,
    max_stack: u32,
    places: u16,
    tool: Tool,
    heat: f64,
    icon: String,
    custom: NoOwnFields,
}

#[derive(Deserialize)]
struct Substance {
    id: u32,
    key: String,
    name: String,
    deprecated: bool,
    formula: String,
    atoms: Vec<Atoms>,
    charge: i32,
    phase: Word,
    molar_mass: f64,
    source: String,
    vat_inert: bool,
    isomer: bool,
    shomate: Vec<Range>,
    custom: NoOwnFields,
}

#[derive(Deserialize)]
struct Atoms {
    symbol: String,
    count: f64,
}

#[derive(Deserialize)]
struct Range {
    t_min: f64,
    t_max: f64,
    a: f64,
    b: f64,
    c: f64,
    d: f64,
    e: f64,
    f: f64,
    g: f64,
    h: f64,
}

#[derive(Deserialize)]
struct Reaction {
    id: u32,
    key: String,
    name: String,
    deprecated: bool,
    terms: Vec<Term>,
    arrhenius: Arrhenius,
    source: String,
    custom: NoOwnFields,
}

#[derive(Deserialize)]
struct Term {
    substance: u32,
    phase: Word,
    coefficient: f64,
    order: f64,
}

#[derive(Deserialize)]
struct Arrhenius {
    a: f64,
    ea_kj_per_mol: f64,
}
