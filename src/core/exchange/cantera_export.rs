//! The substances as a Cantera YAML file, with a phase for each to be loaded in.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::data::species::composition::{CANTERA_TRITIUM, is_water};
use super::nasa9::Nasa9;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::schema::common::ALLOW;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

const DESCRIPTION: &str = "Substances from Voxel Workshop, with their Shomate data rewritten exactly as NASA9. \
    The catalogs hold no densities, so each solid, liquid and solute has a negligible volume, and its G does not \
    depend on the pressure.";
/// Without a volume Cantera assumes a density of 0.001 kg/m³, which ruins G away from 1 bar. This one moves G by
/// 0.1 J/mol in 1000 bar.
const NEGLIGIBLE_VOLUME: &str = "0.001 cm^3/mol";
/// Cantera's symbol for the electron, by which it counts charge.
const ELECTRON: &str = "E";
/// The field of a species that holds its [`RecordExtras`]. Cantera passes over fields that it does not know.
pub(super) const RECORD_FIELD: &str = "voxel-workshop";

/// What a record has and a Cantera species lacks. With it, the export imports back as it left.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct RecordExtras {
    pub id: u32,
    pub key: String,
    pub name: String,
    pub formula: String,
    pub molar_mass: f64,
    /// The coefficient H of each range.
    pub h_298: Vec<f64>,
    /// The exports of earlier releases lack it.
    #[serde(default)]
    pub vat_inert: bool,
    pub deprecated: bool,
    pub allow: Vec<String>,
}

pub(super) fn yaml(snapshot: &Snapshot) -> Result<String, Blocked> {
    let records = snapshot.substances()?.records();
    let mut yaml = format!("description: {DESCRIPTION}\n");
    if records.is_empty() {
        return Ok(yaml + "\nspecies: []\n");
    }
    // Cantera has no weight of its own for an element without a stable isotope.
    yaml += "\nelements:\n";
    for element in elements_of(records.iter()) {
        yaml +=
            &format!("- {{symbol: \"{}\", atomic-weight: {:?}}}\n", cantera_symbol(element), element.atomic_weight());
    }
    let phases = phases(records);
    if !phases.is_empty() {
        yaml += "\nphases:\n";
        yaml += &phases;
    }
    yaml += "\nspecies:\n";
    for record in records {
        yaml += &species(record, snapshot);
    }
    Ok(yaml)
}

/// The gases come first, since Cantera loads a file's first phase unless another is named.
fn phases(records: &[Substance]) -> String {
    let in_phase = |phase: Phase| records.iter().filter(move |record| record.phase() == phase);
    let mut yaml = String::new();
    let gases: Vec<_> = in_phase(Phase::Gas).collect();
    if !gases.is_empty() {
        yaml += &phase("gas", "ideal-gas", &gases);
    }
    for record in records.iter().filter(|record| record.phase().is_condensed()) {
        yaml += &phase(&name_of(record), "fixed-stoichiometry", &[record]);
    }
    // A solution's first species is its solvent, so there is none without water.
    if let Some(water) = in_phase(Phase::Liquid).find(|record| is_water(record.formula(), record.charge()))
        && in_phase(Phase::Aqueous).next().is_some()
    {
        let members: Vec<_> = [water].into_iter().chain(in_phase(Phase::Aqueous)).collect();
        yaml += &phase("aqueous", "ideal-molal-solution", &members);
    }
    yaml
}

fn phase(name: &str, model: &str, members: &[&Substance]) -> String {
    let mut symbols: Vec<_> = elements_of(members.iter().copied()).into_iter().map(cantera_symbol).collect();
    if members.iter().any(|record| record.charge() != 0) {
        symbols.push(ELECTRON);
    }
    let names: Vec<_> = members.iter().map(|record| name_of(record)).collect();
    let mut yaml = format!("- name: {}\n", flow(&name));
    yaml += &format!("  thermo: {model}\n");
    yaml += &format!("  elements: {}\n", flow(&symbols));
    yaml += &format!("  species: {}\n", flow(&names));
    yaml
}

fn elements_of<'a>(records: impl Iterator<Item = &'a Substance>) -> BTreeSet<Element> {
    records.flat_map(|record| record.formula().atoms()).map(|&(element, _)| element).collect()
}

fn species(record: &Substance, snapshot: &Snapshot) -> String {
    let ranges = record.shomate().ranges();
    let mut edges: Vec<_> = ranges.iter().map(|range| range.t_min).collect();
    edges.push(record.valid_range().high().get());

    let mut yaml = format!("- name: {}\n", flow(&name_of(record)));
    yaml += &format!("  composition: {{{}}}\n", composition(record.formula(), record.charge()));
    yaml += "  thermo:\n";
    yaml += "    model: NASA9\n";
    yaml += "    reference-pressure: 1 bar\n";
    yaml += &format!("    temperature-ranges: [{}]\n", numbers(&edges));
    yaml += "    data:\n";
    for range in ranges {
        yaml += &format!("    - [{}]\n", numbers(&Nasa9::from_shomate(range.coefficients).0));
    }
    yaml += &format!("    note: {}\n", flow(&record.source()));
    if record.phase() != Phase::Gas {
        yaml += &format!("  equation-of-state: {{model: constant-volume, molar-volume: {NEGLIGIBLE_VOLUME}}}\n");
    }
    yaml += &format!("  {RECORD_FIELD}: {}\n", flow(&extras_of(record, snapshot)));
    yaml
}

fn extras_of(record: &Substance, snapshot: &Snapshot) -> RecordExtras {
    let definition = snapshot.definitions(Kind::Substance).find(record.key(), Some(record.phase()));
    let authored = definition.map(|definition| definition.value()).unwrap_or_default();
    let h_298 = record.shomate().ranges().iter().map(|range| {
        let [.., h] = range.coefficients;
        h
    });
    RecordExtras {
        id: record.id().0,
        key: record.key().to_owned(),
        name: record.name().to_owned(),
        formula: record.formula().as_str().to_owned(),
        molar_mass: record.molar_mass(),
        h_298: h_298.collect(),
        vat_inert: record.is_vat_inert(),
        deprecated: record.is_deprecated(),
        allow: authored.get(ALLOW).rows().iter().map(|rule| rule.to_plain()).collect(),
    }
}

fn name_of(record: &Substance) -> String {
    species_name(record.key(), record.phase())
}

/// The key with its phase.
pub(super) fn species_name(key: &str, phase: Phase) -> String {
    let tag = match phase {
        Phase::Solid => "(S)",
        Phase::Liquid => "(L)",
        Phase::Gas => "(g)",
        Phase::Aqueous => "(aq)",
    };
    format!("{key}{tag}")
}

fn composition(formula: &Formula, charge: i32) -> String {
    let mut counts = Vec::new();
    for &(element, count) in formula.atoms() {
        counts.push(format!("\"{}\": {count:?}", cantera_symbol(element)));
    }
    if charge != 0 {
        counts.push(format!("{ELECTRON}: {}", -charge));
    }
    counts.join(", ")
}

fn cantera_symbol(element: Element) -> &'static str {
    match element.symbol() {
        "T" => CANTERA_TRITIUM,
        symbol => symbol,
    }
}

fn numbers(values: &[f64]) -> String {
    let written: Vec<_> = values.iter().map(|value| format!("{value:?}")).collect();
    written.join(", ")
}

/// The value on one line. JSON is YAML too, once the characters that only YAML minds are escaped.
fn flow(value: &impl Serialize) -> String {
    let mut yaml = String::new();
    for character in serde_json::json!(value).to_string().chars() {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
        {
            yaml += &format!("\\u{:04X}", u32::from(character));
        } else {
            yaml.push(character);
        }
    }
    yaml
}
