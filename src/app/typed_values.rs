//! What may be typed for a number of the catalogs: arithmetic, other units, a mass for moles, and a time for a rate.

use super::kit::{NumberError, TIME_UNITS, Unit, read_number, read_whole_number};
use crate::core::chemistry::half_time::Pace;
use crate::core::chemistry::units::{GRAMS_PER_KILOGRAM, Kelvin};
use crate::core::index::definition::Definition;
use crate::core::kinds::reaction::rate_path;
use crate::core::lab::amounts::molar_mass_beside;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::exact;

const GRAMS_PER_TONNE: f64 = 1e6;
/// It parts the time from the temperature in the draft of a rate.
const BEFORE_TEMPERATURE: &str = " at ";

/// Why the text in a number's input makes no value.
#[derive(Debug, thiserror::Error)]
pub(super) enum NumberProblem {
    #[error(transparent)]
    Unread(#[from] NumberError),
    #[error("a mass can be turned into moles only when the row has a substance with a molar mass")]
    NoMolarMass,
    #[error("the time must be above 0")]
    NoTime,
    /// The input shows times in many units, so none of them goes without saying.
    #[error("the time needs a unit, as in 30 s or 30 min")]
    NoTimeUnit,
    #[error("no speed factor gives that time at this temperature")]
    NoFactor,
}

pub(super) fn is_number(field: &Field) -> bool {
    matches!(field.ty, Type::Whole(_) | Type::Real(_))
}

/// The units in which a number may be typed, if it is kept in `unit`.
pub(super) fn units_for(unit: &str) -> Vec<Unit> {
    match unit {
        "K" => vec![Unit::own("K"), Unit::starting_at("°C", Kelvin::CELSIUS_ZERO)],
        "°C" => vec![Unit::own("°C"), Unit::starting_at("K", -Kelvin::CELSIUS_ZERO)],
        "s" => {
            let mut units = vec![Unit::own("s")];
            units.extend(TIME_UNITS.map(|(seconds, name)| Unit::worth(name, seconds)));
            units
        }
        "g" => masses(1.0),
        "kg" => masses(GRAMS_PER_KILOGRAM),
        _ => vec![Unit::own(unit)],
    }
}

/// The units for an amount in moles. They include masses if the molar mass is known.
pub(super) fn units_for_moles(molar_mass: Option<f64>) -> Vec<Unit> {
    let mut units = vec![Unit::own("mol")];
    units.extend(molar_mass.map(masses).unwrap_or_default());
    units
}

/// For an input whose own unit weighs `grams`.
fn masses(grams: f64) -> Vec<Unit> {
    vec![
        Unit::worth("g", 1.0 / grams),
        Unit::worth("kg", GRAMS_PER_KILOGRAM / grams),
        Unit::worth("t", GRAMS_PER_TONNE / grams),
    ]
}

/// A sentence on what can be typed, for a number's help.
pub(super) fn typing_advice(field: &Field) -> Option<&'static str> {
    match field.unit.as_deref() {
        _ if !is_number(field) => None,
        _ if field.amount_of.is_some() => Some("You can type arithmetic, such as 320*1.1, or a mass, such as 25 kg."),
        Some("K") => Some("You can type arithmetic, or degrees Celsius, such as 900 C."),
        Some("s") => Some("You can type arithmetic, or a time such as 5 min or 2 h."),
        _ => Some("You can type arithmetic, such as 4*16."),
    }
}

/// What `text` comes to in the number `field` at `path`.
pub(super) fn number_value(
    snapshot: &Snapshot,
    definition: Definition<'_>,
    field: &Field,
    path: &FieldPath,
    text: &str,
) -> Result<Value, NumberProblem> {
    if field.amount_of.is_some() {
        let molar_mass = molar_mass_beside(snapshot, field, definition.value().at(&path.parent()));
        return Ok(Value::Real(read_moles(text, molar_mass)?));
    }
    number_in_its_units(field, text)
}

/// What `text` comes to in a number `field` that stands by itself.
pub(super) fn number_in_its_units(field: &Field, text: &str) -> Result<Value, NumberProblem> {
    let units = field.unit.as_deref().map(units_for).unwrap_or_default();
    match field.ty {
        _ if field.is_share => Ok(Value::Real(read_number(text, &[Unit::worth("%", 0.01)])?)),
        Type::Whole(_) => Ok(Value::Whole(read_whole_number(text, &units)?)),
        _ => Ok(Value::Real(read_number(text, &units)?)),
    }
}

fn read_moles(text: &str, molar_mass: Option<f64>) -> Result<f64, NumberProblem> {
    match read_number(text, &units_for_moles(molar_mass)) {
        Ok(moles) => Ok(moles),
        Err(_) if read_number(text, &units_for("g")).is_ok() && molar_mass.is_none() => Err(NumberProblem::NoMolarMass),
        Err(error) => Err(error.into()),
    }
}

/// The reaction's pace, if `path` is that of its rate as a whole, and the game's rate law has no error.
pub(super) fn pace_at(snapshot: &Snapshot, definition: Definition<'_>, path: &FieldPath) -> Option<Pace> {
    if *path == rate_path() { definition.as_reaction()?.pace(snapshot.rate_law().ok()?) } else { None }
}

/// The draft of a rate: `60 s at 1173.15`. It holds the temperature, since a draft must settle without its form.
pub(super) fn rate_draft(time: &str, temperature: Kelvin) -> String {
    format!("{time}{BEFORE_TEMPERATURE}{}", exact(temperature.get()))
}

/// What the user typed of a [`rate_draft`].
pub(super) fn time_in(rate_draft: &str) -> &str {
    rate_draft.rsplit_once(BEFORE_TEMPERATURE).map_or(rate_draft, |(time, _)| time)
}

/// The speed factor that a [`rate_draft`] asks for.
pub(super) fn factor_for(pace: &Pace, rate_draft: &str) -> Result<Value, NumberProblem> {
    let (time, kelvins) = rate_draft.rsplit_once(BEFORE_TEMPERATURE).ok_or(NumberError::Unfinished)?;
    let seconds = read_number(time, &units_for("s"))?;
    if !time.trim_end().ends_with(char::is_alphabetic) {
        return Err(NumberProblem::NoTimeUnit);
    }
    if seconds <= 0.0 {
        return Err(NumberProblem::NoTime);
    }
    let temperature = Kelvin::new(read_number(kelvins, &[])?).map_err(|_| NumberProblem::NoFactor)?;
    let factor = pace.factor_for(seconds, temperature).ok_or(NumberProblem::NoFactor)?;
    Ok(Value::Real(factor))
}
