//! Generated catalogs: a quarter each of substances, blocks, items and reactions.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use tempfile::TempDir;
use voxel_workshop::{Snapshot, load};

/// A number of definitions.
pub const SMALL: usize = 10_000;
pub const LARGE: usize = 10 * SMALL;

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

    fn apply_to(self, entry: String) -> String {
        match self {
            Self::Clean => entry,
            Self::Broken => entry.replacen("\",", ",", 1),
            Self::UnknownReferences => {
                entry.replace("substance: \"m", "substance: \"n").replace("places: \"o", "places: \"a")
            }
        }
    }
}

#[derive(Clone, Copy)]
pub enum Layout {
    /// One file for each catalog.
    FourFiles,
    /// This many definitions in each file.
    PerFile(usize),
}

impl Layout {
    pub const ALL: [Self; 2] = [Self::FourFiles, Self::PerFile(100)];
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FourFiles => write!(f, "four files"),
            Self::PerFile(definitions) => write!(f, "{definitions} per file"),
        }
    }
}

/// The kinds of definition that a workload has.
#[derive(Clone, Copy, PartialEq)]
pub enum WorkloadKind {
    Substance,
    Block,
    Item,
    Reaction,
}

impl WorkloadKind {
    const ALL: [Self; 4] = [Self::Substance, Self::Block, Self::Item, Self::Reaction];

    fn folder_name(self) -> &'static str {
        match self {
            Self::Substance => "substances",
            Self::Block => "blocks",
            Self::Item => "items",
            Self::Reaction => "reactions",
        }
    }

    fn entry(self, number: usize) -> String {
        match self {
            Self::Substance => substance(number),
            Self::Block => block(number),
            Self::Item => item(number),
            Self::Reaction => reaction(number),
        }
    }
}

pub fn definitions_per_kind(definitions: usize) -> usize {
    definitions / WorkloadKind::ALL.len()
}

pub struct WorkloadFile {
    pub kind: WorkloadKind,
    pub path: PathBuf,
}

pub struct Workload {
    folder: TempDir,
    pub files: Vec<WorkloadFile>,
}

impl Workload {
    pub fn new(definitions: usize, layout: Layout, health: Health) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let per_kind = definitions_per_kind(definitions);
        let per_file = match layout {
            Layout::FourFiles => per_kind,
            Layout::PerFile(per_file) => per_file,
        };

        let mut files = Vec::new();
        for kind in WorkloadKind::ALL {
            let catalog = folder.path().join(kind.folder_name());
            fs::create_dir(&catalog).unwrap();
            for first in (0..per_kind).step_by(per_file) {
                let end = per_kind.min(first + per_file);
                let entries: String = (first..end).map(|number| health.apply_to(kind.entry(number))).collect();
                let path = catalog.join(format!("{first:06}.ron"));
                fs::write(&path, format!("[\n{entries}]\n")).unwrap();
                files.push(WorkloadFile { kind, path });
            }
        }
        Self { folder, files }
    }

    /// Declares own fields by `settings`, and ends each block with the `values` for its number.
    pub fn with_own_fields(self, settings: &str, values: fn(usize) -> String) -> Self {
        const END_OF_BLOCK: &str = "\n    ),\n";
        fs::write(self.path().join("workshop.ron"), settings).unwrap();
        let mut numbers = 0..;
        for file in self.files.iter().filter(|file| file.kind == WorkloadKind::Block) {
            let mut text = String::new();
            for piece in fs::read_to_string(&file.path).unwrap().split_inclusive(END_OF_BLOCK) {
                match piece.strip_suffix(END_OF_BLOCK) {
                    Some(block) => text += &[block, &values(numbers.next().unwrap()), END_OF_BLOCK].concat(),
                    None => text += piece,
                }
            }
            fs::write(&file.path, text).unwrap();
        }
        self
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn first_file(&self, kind: WorkloadKind) -> &Path {
        &self.files.iter().find(|file| file.kind == kind).unwrap().path
    }

    pub fn load(&self) -> Snapshot {
        load(self.path()).unwrap()
    }
}

struct Compound {
    formula: &'static str,
    molar_mass: f64,
}

const COMPOUNDS: [Compound; 3] = [
    Compound { formula: "CuO", molar_mass: 79.545 },
    Compound { formula: "Cu2CO3(OH)2", molar_mass: 221.114 },
    Compound { formula: "CaMg(CO3)2", molar_mass: 184.399 },
];

/// Substances come in pairs with one formula, so that a reaction from one to its twin is balanced.
fn twin_of(number: usize) -> usize {
    if number.is_multiple_of(2) { number + 1 } else { number - 1 }
}

fn substance(number: usize) -> String {
    let id = number + 1;
    let pair = number / 2;
    let Compound { formula, molar_mass } = COMPOUNDS[pair % COMPOUNDS.len()];
    let ranges = if number.is_multiple_of(3) {
        shomate_range(number, 298.0, 900.0) + &shomate_range(number, 900.0, 2000.0)
    } else {
        shomate_range(number, 298.0, 2000.0)
    };
    format!(
        r#"    Substance(
        id: {id},
        key: "mineral_{number}",
        name: "Mineral {number}",
        formula: "{formula}",
        phase: Solid,
        molar_mass: {molar_mass},
        source: "Generated",
        shomate: [
{ranges}        ],
    ),
"#
    )
}

/// Made-up figures, with as many digits as real ones have.
fn shomate_range(number: usize, t_min: f64, t_max: f64) -> String {
    format!(
        "            (t_min: {t_min}, t_max: {t_max}, a: 48.{number:05}, b: 7.498607, c: -0.05598, d: 0.013851, \
         e: -0.760082, f: -173.4269, g: 94.8511, h: -156.063),\n"
    )
}

fn block(number: usize) -> String {
    let id = number + 1;
    let twin = twin_of(number);
    format!(
        r#"    // Ore {number}
    Block(
        id: {id},
        key: "ore_{number}",
        name: "Ore {number}",
        composition: [
            (substance: "mineral_{number}", moles: 120.5, role: PrimaryOre),
            (substance: "mineral_{twin}", moles: 350, role: Gangue),
        ],
    ),
"#
    )
}

fn item(number: usize) -> String {
    let id = number + 1;
    format!(
        r#"    Item(id: {id}, key: "item_{number}", name: "Item {number}", max_stack: 1, places: "ore_{number}"),
"#
    )
}

fn reaction(number: usize) -> String {
    let id = number + 1;
    let twin = twin_of(number);
    format!(
        r#"    Reaction(
        id: {id},
        key: "change_{number}",
        name: "Change {number}",
        terms: [
            (substance: "mineral_{number}", phase: Solid, coefficient: -1),
            (substance: "mineral_{twin}", phase: Solid, coefficient: 1),
        ],
        arrhenius: (a: 1e6, ea_kj_per_mol: 120),
    ),
"#
    )
}
