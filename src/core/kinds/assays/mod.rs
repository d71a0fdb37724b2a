//! The `assays` record of `workshop.ron`: its fields, its rules and its bake.

use std::sync::{Arc, LazyLock};

use super::baking::{BakeError, required};
use crate::core::matter::assay::Band;
use crate::core::matter::composition::Grade;
use crate::core::matter::instruments::{BandEdges, Instruments, Uncertainty};
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics, Fix, FixAction};
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::Limit;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;
use crate::core::schema::value_rules::OUT_OF_RANGE;
use crate::core::text::phrase::{exact, significant};

pub(crate) const ASSAYS: &str = "assays";
pub(crate) const LEAN_BELOW: &str = "lean_below";
const RICH_ABOVE: &str = "rich_above";
pub(crate) const DENSITY: &str = "density";
pub(crate) const FIRE_ASSAY: &str = "fire_assay";

/// Enough to keep all that was written of a percentage, and to drop the noise of dividing it by 100.
const SUGGESTED_DIGITS: usize = 15;

static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let defaults = Instruments::default();
    // `check` holds the limits. Unlike the decoder, it can tell what was meant by a number past them.
    let number = |name: &str, default: f64, help: &str| {
        Field::optional(name, Type::real(Limit::Unlimited), help)
            .measured_as_share()
            .defaulting_to(Value::Real(default))
    };
    let fields = vec![
        number(LEAN_BELOW, defaults.edges.upper(Band::Lean), "Ore below this grade looks lean, from 0 to 1."),
        number(RICH_ABOVE, defaults.edges.lower(Band::Rich), "Ore above this grade looks rich, from 0 to 1."),
        number(DENSITY, defaults.density.share(), "How far off the balance may be: a whole percent from 0.02 to 0.5.")
            .labelled("balance uncertainty"),
        number(
            FIRE_ASSAY,
            defaults.fire_assay.share(),
            "How far off the fire assay may be: a whole percent from 0.02 to 0.5.",
        )
        .labelled("fire assay uncertainty"),
    ];
    Schema::new("Assays", fields)
});

pub(super) fn field() -> Field {
    Field::optional(ASSAYS, Type::Record(SCHEMA.clone()), "How much the player's assays tell.")
}

/// The `assays` record, which is all defaults where it is not written.
pub(crate) fn assays_value(settings: &Value) -> Value {
    match settings.get(ASSAYS) {
        Value::Absent => Value::record(&SCHEMA, []),
        written => written.clone(),
    }
}

fn path_of(name: &str) -> FieldPath {
    FieldPath::of(ASSAYS).join(name)
}

pub(super) fn check(settings: &Value, diagnostics: &mut Diagnostics) {
    let assays = settings.get(ASSAYS);
    let lean_below = checked_edge(assays, LEAN_BELOW, diagnostics);
    let rich_above = checked_edge(assays, RICH_ABOVE, diagnostics);
    if let Some(lean_below) = lean_below
        && let Some(rich_above) = rich_above
        && BandEdges::new(lean_below, rich_above).is_none()
    {
        report_disorder(assays, lean_below.get(), rich_above.get(), diagnostics);
    }
    check_uncertainty(assays, DENSITY, diagnostics);
    check_uncertainty(assays, FIRE_ASSAY, diagnostics);
}

/// `None` if it has an issue already, as a number in quotes has.
fn unreported_number(assays: &Value, name: &str, diagnostics: &Diagnostics) -> Option<f64> {
    let number = assays.get(name).as_real()?;
    let path = path_of(name);
    if diagnostics.list.iter().any(|diagnostic| diagnostic.path == path) { None } else { Some(number) }
}

/// `None` if it has an issue.
fn checked_edge(assays: &Value, name: &str, diagnostics: &mut Diagnostics) -> Option<Grade> {
    let number = unreported_number(assays, name, diagnostics)?;
    if let Ok(grade) = Grade::new(number) {
        return Some(grade);
    }
    let message = format!("`{name}` must be from 0 to 1, not {}", exact(number));
    let diagnostic = diagnostics.add(&OUT_OF_RANGE, path_of(name), message);
    if let Ok(meant) = Grade::new(significant(number / 100.0, SUGGESTED_DIGITS)) {
        offer_for_percentage(diagnostic, number, meant.get());
    }
    None
}

/// The issue stands at an edge that is written, since the other may be a default.
fn report_disorder(assays: &Value, lean_below: f64, rich_above: f64, diagnostics: &mut Diagnostics) {
    let lean = exact(lean_below);
    let rich = exact(rich_above);
    if !assays.has_written(LEAN_BELOW) {
        let message = format!("`{RICH_ABOVE}` is {rich}, and must not be below `{LEAN_BELOW}`, which is {lean}");
        diagnostics.add(&OUT_OF_RANGE, path_of(RICH_ABOVE), message);
        return;
    }
    let message = format!("`{LEAN_BELOW}` is {lean}, and must not be above `{RICH_ABOVE}`, which is {rich}");
    let diagnostic = diagnostics.add(&OUT_OF_RANGE, path_of(LEAN_BELOW), message);
    if assays.has_written(RICH_ABOVE) {
        let swapped =
            vec![(path_of(LEAN_BELOW), Value::Real(rich_above)), (path_of(RICH_ABOVE), Value::Real(lean_below))];
        diagnostic.fix(Fix::guess("Swap the two", FixAction::Set(swapped)));
    }
}

fn check_uncertainty(assays: &Value, name: &str, diagnostics: &mut Diagnostics) {
    let Some(number) = unreported_number(assays, name, diagnostics) else { return };
    if Uncertainty::of_share(number).is_some() {
        return;
    }
    let (least, most) = Uncertainty::ALLOWED_POINTS.into_inner();
    let shares = format!("{} to {}", f64::from(least) / 100.0, f64::from(most) / 100.0);
    let message =
        format!("`{name}` must be a whole percent from {shares} ({least}% to {most}%), not {}", exact(number));
    let diagnostic = diagnostics.add(&OUT_OF_RANGE, path_of(name), message);
    if let Some(meant) = Uncertainty::of_share(number / 100.0) {
        offer_for_percentage(diagnostic, number, meant.share());
    } else if (0.0..1.0).contains(&number) {
        let points = number * 100.0;
        let mut neighbours = [points.floor(), points.ceil()].map(|whole| (whole as u32).clamp(least, most)).to_vec();
        neighbours.dedup();
        for neighbour in neighbours.into_iter().filter_map(Uncertainty::of_points) {
            diagnostic.offer(Value::Real(neighbour.share()));
        }
    }
}

fn offer_for_percentage(diagnostic: &mut Diagnostic, percent: f64, share: f64) {
    diagnostic.help(format!("{percent}% is written as {share}")).offer(Value::Real(share));
}

pub(crate) fn bake_instruments(settings: &Value) -> Result<Instruments, BakeError> {
    let assays = assays_value(settings);
    let number = |name: &'static str| required(assays.get(name).as_real(), name);
    let lean_below = Grade::new(number(LEAN_BELOW)?)?;
    let rich_above = Grade::new(number(RICH_ABOVE)?)?;
    Ok(Instruments {
        edges: required(BandEdges::new(lean_below, rich_above), LEAN_BELOW)?,
        density: required(Uncertainty::of_share(number(DENSITY)?), DENSITY)?,
        fire_assay: required(Uncertainty::of_share(number(FIRE_ASSAY)?), FIRE_ASSAY)?,
    })
}

#[cfg(all(test, feature = "gui"))]
mod tests;
