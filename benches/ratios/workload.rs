//! Generated catalogs: a quarter each of substances, blocks, items and reactions.

use std::path::PathBuf;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Health {
    Clean,
    /// Every entry has an unclosed string.
    Broken,
    /// Every key that an entry names is misspelled.
    UnknownReferences,
}

impl Health {
    pub const ALL: [Self; 3] = [Self::Clean, Self::Broken, Self::UnknownReferences];
}

pub struct Workload {
    pub folder: tempfile::TempDir,
    /// Each file, with the name of its catalog.
    pub files: Vec<(&'static str, PathBuf)>,
}

fn substance(n: usize) -> String {
    let (formula, mass) = [("CuO", 79.545), ("Cu2CO3(OH)2", 221.114), ("CaMg(CO3)2", 184.399)][n / 2 % 3];
    // Made-up figures, with as many digits as real ones have.
    let range = |low: f64, high: f64| {
        format!(
            "            (t_min: {low}, t_max: {high}, a: 48.{n:05}, b: 7.498607, c: -0.05598, d: 0.013851, e: -0.760082, f: -173.4269, g: 94.8511, h: -156.063),\n"
        )
    };
    let ranges = if n.is_multiple_of(3) { range(298.0, 900.0) + &range(900.0, 2000.0) } else { range(298.0, 2000.0) };
    format!(
        "    Substance(\n        id: {},\n        key: \"mineral_{n}\",\n        name: \"Mineral {n}\",\n        formula: \"{formula}\",\n        phase: Solid,\n        \
         molar_mass: {mass},\n        source: \"Generated\",\n        shomate: [\n{ranges}        ],\n    ),\n",
        n + 1
    )
}

fn block(n: usize) -> String {
    format!(
        "    // Ore {n}\n    Block(\n        id: {},\n        key: \"ore_{n}\",\n        name: \"Ore {n}\",\n        composition: [\n            \
         (substance: \"mineral_{n}\", moles: 120.5, role: PrimaryOre),\n            (substance: \"mineral_{}\", moles: 350, role: Gangue),\n        ],\n    ),\n",
        n + 1,
        n ^ 1
    )
}

fn item(n: usize) -> String {
    format!("    Item(id: {}, key: \"item_{n}\", name: \"Item {n}\", max_stack: 1, places: \"ore_{n}\"),\n", n + 1)
}

fn reaction(n: usize) -> String {
    format!(
        "    Reaction(\n        id: {},\n        key: \"change_{n}\",\n        name: \"Change {n}\",\n        terms: [\n            \
         (substance: \"mineral_{n}\", phase: Solid, coefficient: -1),\n            (substance: \"mineral_{}\", phase: Solid, coefficient: 1),\n        ],\n        \
         arrhenius: (a: 1e6, ea_kj_per_mol: 120),\n    ),\n",
        n + 1,
        n ^ 1
    )
}

impl Workload {
    pub fn new(definitions: usize, per_file: Option<usize>, health: Health) -> Self {
        let (folder, each, mut files) = (tempfile::tempdir().unwrap(), definitions / 4, Vec::new());
        let step = per_file.unwrap_or(each);
        for (catalog, entry) in [
            ("substances", substance as fn(usize) -> String),
            ("blocks", block),
            ("items", item),
            ("reactions", reaction),
        ] {
            std::fs::create_dir(folder.path().join(catalog)).unwrap();
            for first in (0..each).step_by(step) {
                let entries = (first..each.min(first + step)).map(entry).map(|text| match health {
                    Health::Clean => text,
                    Health::Broken => text.replacen("\",", ",", 1),
                    Health::UnknownReferences => {
                        text.replace("substance: \"m", "substance: \"n").replace("places: \"o", "places: \"a")
                    }
                });
                let path = folder.path().join(format!("{catalog}/{first:06}.ron"));
                std::fs::write(&path, format!("[\n{}]\n", entries.collect::<String>())).unwrap();
                files.push((catalog, path));
            }
        }
        Self { folder, files }
    }
}
