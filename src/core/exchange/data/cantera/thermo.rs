//! Reads the `thermo` of one species of a Cantera file.

use serde_json::Value as Yaml;

use super::units::{self, UnitScope};
use super::yaml::items_of;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{JOULES_PER_KILOJOULE, Kelvin};
use crate::core::exchange::data::candidate::parse_number;
use crate::core::exchange::data::error::SpeciesError;
use crate::core::exchange::data::fit::ThermoPoint;
use crate::core::exchange::data::species::piece::{ThermoModel, ThermoPiece};

/// Where a `constant-cp` species with no `T-max` ends, in K. A record must end, and the JANAF tables end here.
const OPEN_RANGE_END: f64 = 6000.0;

pub(super) fn read_model(thermo: &Yaml) -> Result<ThermoModel, SpeciesError> {
    let model = thermo["model"].as_str().ok_or(SpeciesError::NoModel)?;
    model.parse().map_err(|_| SpeciesError::UnknownModel { model: model.to_owned() })
}

/// There is at least one, and their entropy is at 1 bar.
pub(super) fn read_pieces(
    thermo: &Yaml,
    model: ThermoModel,
    phase: Phase,
    units: UnitScope<'_>,
) -> Result<Vec<ThermoPiece>, SpeciesError> {
    let mut pieces = match model {
        ThermoModel::ConstantCp => vec![read_constant_cp(thermo, units)?],
        ThermoModel::Nasa7 | ThermoModel::Nasa9 | ThermoModel::Shomate => read_polynomials(thermo, model)?,
    };
    // Only a gas's entropy depends on the reference pressure.
    if let Some(written) = thermo.get("reference-pressure")
        && phase == Phase::Gas
    {
        let bars = units.bars(written).filter(|&bars| bars > 0.0).ok_or(SpeciesError::BadPressure)?;
        for piece in &mut pieces {
            piece.move_to_one_bar(bars);
        }
    }
    Ok(pieces)
}

fn read_polynomials(thermo: &Yaml, model: ThermoModel) -> Result<Vec<ThermoPiece>, SpeciesError> {
    let edges = read_edges(&thermo["temperature-ranges"]).ok_or(SpeciesError::BadRanges)?;
    let width = model.width();
    let rows: Option<Vec<_>> = items_of(&thermo["data"]).iter().map(read_row).collect();
    let rows = rows.ok_or(SpeciesError::BadRows { width })?;
    if rows.len() + 1 != edges.len() || rows.iter().any(|row| row.len() != width) {
        return Err(SpeciesError::BadRows { width });
    }
    let mut pieces = Vec::new();
    for (row, &[t_min, t_max]) in rows.iter().zip(edges.array_windows()) {
        pieces.extend(ThermoPiece::new(model, t_min, t_max, row));
    }
    if pieces.is_empty() { Err(SpeciesError::BadRanges) } else { Ok(pieces) }
}

/// At least two temperatures, from 0 K up, that never fall.
fn read_edges(list: &Yaml) -> Option<Vec<f64>> {
    let edges: Vec<_> = items_of(list).iter().map(units::kelvin).collect::<Option<_>>()?;
    let [coldest, _, ..] = edges[..] else { return None };
    if coldest >= 0.0 && edges.is_sorted() { Some(edges) } else { None }
}

fn read_row(list: &Yaml) -> Option<Vec<f64>> {
    let read_number = |value: &Yaml| match value {
        Yaml::String(text) => parse_number(text),
        _ => value.as_f64(),
    };
    items_of(list).iter().map(read_number).collect()
}

/// A field that is left out has the value that Cantera gives it.
fn read_constant_cp(thermo: &Yaml, units: UnitScope<'_>) -> Result<ThermoPiece, SpeciesError> {
    let molar = |field: &'static str| match thermo.get(field) {
        Some(written) => units.joules_per_mole(written).ok_or(SpeciesError::BadQuantity { field }),
        None => Ok(0.0),
    };
    let temperature = |field: &'static str, default: f64| match thermo.get(field) {
        Some(written) => units::kelvin(written).ok_or(SpeciesError::BadQuantity { field }),
        None => Ok(default),
    };
    let point = ThermoPoint {
        kelvin: temperature("T0", Kelvin::STANDARD.get())?,
        cp: molar("cp0")?,
        s: molar("s0")?,
        h: molar("h0")? / JOULES_PER_KILOJOULE,
    };
    if point.kelvin <= 0.0 {
        return Err(SpeciesError::BadQuantity { field: "T0" });
    }
    let [row @ .., _h_298] = point.at_constant_heat_capacity();
    let t_min = temperature("T-min", 0.0)?;
    let t_max = temperature("T-max", OPEN_RANGE_END)?;
    ThermoPiece::new(ThermoModel::ConstantCp, t_min, t_max, &row).ok_or(SpeciesError::BadRanges)
}
