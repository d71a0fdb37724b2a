//! The yardstick: ron and serde read the same files into plain structs on one thread, and check nothing.

#![allow(dead_code, reason = "the fields exist to be deserialized")]

use std::any::Any;

use serde::Deserialize;

use crate::workload::Workload;

#[derive(Deserialize)]
enum Word {
    Solid,
    PrimaryOre,
    Gangue,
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
struct Substance {
    id: u32,
    key: String,
    name: String,
    formula: String,
    phase: Word,
    molar_mass: f64,
    source: String,
    shomate: Vec<Range>,
}

#[derive(Deserialize)]
struct Component {
    substance: String,
    moles: f64,
    role: Word,
}

#[derive(Deserialize)]
struct Block {
    id: u16,
    key: String,
    name: String,
    composition: Vec<Component>,
}

#[derive(Deserialize)]
struct Item {
    id: u32,
    key: String,
    name: String,
    max_stack: u32,
    places: String,
}

#[derive(Deserialize)]
struct Term {
    substance: String,
    phase: Word,
    coefficient: f64,
}

#[derive(Deserialize)]
struct Arrhenius {
    a: f64,
    ea_kj_per_mol: f64,
}

#[derive(Deserialize)]
struct Reaction {
    id: u32,
    key: String,
    name: String,
    terms: Vec<Term>,
    arrhenius: Arrhenius,
}

pub fn parse(workload: &Workload) -> Vec<Box<dyn Any>> {
    fn list<T: serde::de::DeserializeOwned + 'static>(text: &str) -> Box<dyn Any> {
        Box::new(ron::from_str::<Vec<T>>(text).unwrap())
    }
    let parse = |(catalog, path): &(&str, _)| {
        let text = std::fs::read_to_string(path).unwrap();
        match *catalog {
            "substances" => list::<Substance>(&text),
            "blocks" => list::<Block>(&text),
            "items" => list::<Item>(&text),
            _ => list::<Reaction>(&text),
        }
    };
    workload.files.iter().map(parse).collect()
}
