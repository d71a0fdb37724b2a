//! The yardstick: ron and serde read the same files into plain structs on one thread, and check nothing.

#![allow(dead_code, reason = "the fields exist to be deserialized")]

use std::any::Any;
use std::fs;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::workload::{Workload, WorkloadKind};

#[derive(Deserialize)]
enum Phase {
    Solid,
}

#[derive(Deserialize)]
enum Role {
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
    phase: Phase,
    molar_mass: f64,
    source: String,
    shomate: Vec<Range>,
}

#[derive(Deserialize)]
pub struct Component {
    substance: String,
    moles: f64,
    role: Role,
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
    phase: Phase,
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

/// Gives each file's list, so that freeing them is not timed.
pub fn parse(workload: &Workload) -> Vec<Box<dyn Any>> {
    parse_with_blocks_as::<Block>(workload)
}

pub fn parse_with_blocks_as<B: DeserializeOwned + 'static>(workload: &Workload) -> Vec<Box<dyn Any>> {
    let mut lists = Vec::new();
    for file in &workload.files {
        let text = fs::read_to_string(&file.path).unwrap();
        let list = match file.kind {
            WorkloadKind::Substance => parse_list::<Substance>(&text),
            WorkloadKind::Block => parse_list::<B>(&text),
            WorkloadKind::Item => parse_list::<Item>(&text),
            WorkloadKind::Reaction => parse_list::<Reaction>(&text),
        };
        lists.push(list);
    }
    lists
}

fn parse_list<T: DeserializeOwned + 'static>(text: &str) -> Box<dyn Any> {
    Box::new(ron::from_str::<Vec<T>>(text).unwrap())
}
