//! The `shomate` table of a substance: its fields, and the rules about its ranges and curves.

use std::sync::{Arc, LazyLock};

use crate::core::chemistry::shomate::{Shomate, ShomateRange};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::{Limit, RealRange};
use crate::core::schema::rule::{RuleInfo, error, warning};
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;
use crate::core::text::phrase::{exact, rounded};

pub(crate) const RANGES: &str = "shomate";
/// How far G may jump between ranges, and H(298.15) lie from `h`, in kJ/mol.
const ENERGY_TOLERANCE: f64 = 0.5;
/// How far a new range reaches, in K.
const NEW_RANGE_WIDTH: f64 = 500.0;

const OF_HEAT_CAPACITY: &str = "J/mol·K";
const OF_ENTHALPY: &str = "kJ/mol";

struct Coefficient {
    name: &'static str,
    unit: &'static str,
    help: &'static str,
}

/// In the order of [`ShomateRange::coefficients`].
const COEFFICIENTS: [Coefficient; 8] = [
    Coefficient { name: "a", unit: OF_HEAT_CAPACITY, help: "The constant term of the heat capacity." },
    Coefficient {
        name: "b",
        unit: OF_HEAT_CAPACITY,
        help: "The heat capacity's term in t, which is the temperature in thousands of kelvin.",
    },
    Coefficient { name: "c", unit: OF_HEAT_CAPACITY, help: "The heat capacity's term in t²." },
    Coefficient { name: "d", unit: OF_HEAT_CAPACITY, help: "The heat capacity's term in t³." },
    Coefficient { name: "e", unit: OF_HEAT_CAPACITY, help: "The heat capacity's term in 1/t²." },
    Coefficient { name: "f", unit: OF_ENTHALPY, help: "The constant term of the enthalpy." },
    Coefficient { name: "g", unit: OF_HEAT_CAPACITY, help: "The constant term of the entropy." },
    Coefficient { name: "h", unit: OF_ENTHALPY, help: "The enthalpy of formation at 298.15 K." },
];

static RANGE: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let temperature = || Type::Real(RealRange { limit: Limit::Above(0.0), rule: &BAD_RANGE });
    let mut fields = vec![
        Field::required("t_min", temperature(), "The lowest temperature at which these coefficients hold.")
            .labelled("from")
            .identifying()
            .measured_in("K")
            .starting_after_rows(|rows_above| Value::Real(end_of(rows_above))),
        Field::required("t_max", temperature(), "The highest temperature at which these coefficients hold.")
            .labelled("up to")
            .measured_in("K")
            .starting_after_rows(|rows_above| Value::Real(end_of(rows_above).round() + NEW_RANGE_WIDTH)),
    ];
    for Coefficient { name, unit, help } in COEFFICIENTS {
        let field = Field::required(name, Type::real(Limit::Unlimited), help).labelled(&name.to_uppercase());
        fields.push(field.measured_in(unit).starting_as(Value::Real(0.0)));
    }
    Schema::new("Range", fields)
});

/// The temperature at which a range after `rows` starts.
fn end_of(rows: &[Value]) -> f64 {
    let end = rows.last().and_then(|last| last.get("t_max").as_real());
    end.unwrap_or(Kelvin::STANDARD.get())
}

pub(super) fn field() -> Field {
    let help = "The Shomate coefficients, which give the heat capacity, enthalpy and entropy at any temperature. \
        Each row is one range of temperature, from cold to hot.";
    Field::required(RANGES, Type::table(RANGE.clone()), help).labelled("heat data").starting_as(Value::List(Vec::new()))
}

#[cfg(feature = "authoring")]
pub(super) fn range_value(range: &ShomateRange) -> Value {
    let numbers = [range.t_min, range.t_max].into_iter().chain(range.coefficients);
    // Adding zero turns −0 into 0.
    Value::Record(RANGE.clone(), numbers.map(|number| Value::Real(number + 0.0)).collect())
}

/// A range, if all its numbers are usable.
fn read_range(row: &Value) -> Option<ShomateRange> {
    let mut coefficients = [0.0; COEFFICIENTS.len()];
    for (coefficient, Coefficient { name, .. }) in coefficients.iter_mut().zip(COEFFICIENTS) {
        *coefficient = row.get(name).as_real()?;
    }
    Some(ShomateRange { t_min: row.get("t_min").as_real()?, t_max: row.get("t_max").as_real()?, coefficients })
}

pub(super) fn read(table: &Value, phase: Option<Phase>, diagnostics: &mut Diagnostics) -> Option<Shomate> {
    let Value::List(rows) = table else { return None };
    if rows.is_empty() {
        diagnostics.add(&NO_RANGE, FieldPath::of(RANGES), "this record has no Shomate range");
        return None;
    }
    let ranges: Vec<_> = rows.iter().map(read_range).collect();
    let whole: Option<Arc<[ShomateRange]>> = ranges.iter().copied().collect();
    let Some(shomate) = whole.and_then(Shomate::new) else {
        check_each_range(&ranges, diagnostics);
        check_joints(&ranges, diagnostics);
        return None;
    };
    let offset = check_enthalpy(&shomate, diagnostics);
    check_gibbs_jumps(&shomate, offset, diagnostics);
    if phase.is_some_and(|phase| phase != Phase::Aqueous) {
        check_heat_capacity(&shomate, diagnostics);
    }
    Some(shomate)
}

pub(super) static RULES: &[&RuleInfo] =
    &[&NO_RANGE, &BAD_RANGE, &RANGES_APART, &GIBBS_JUMP, &ENTHALPY_MISMATCH, &NON_POSITIVE_CP];

/// An example substance with these ranges.
macro_rules! demo {
    ($($range:literal),+) => {
        concat!(
            "Substance(id: 900, key: \"demo\", name: \"Demo\", formula: \"C\", phase: Solid, molar_mass: 12.011, ",
            "source: \"Made up\", shomate: [\n",
            $("    ", $range, "\n",)+
            "]),"
        )
    };
}

static NO_RANGE: RuleInfo = error(
    "no-shomate-range",
    "This phase of the substance has no heat data, so nothing can be calculated for it. It needs at least one range \
     of Shomate coefficients. Take the substance from the built-in library, estimate it from a handbook, or import \
     its data.",
)
.shown_by(
    Kind::Substance,
    demo!("«// To do¦(t_min: 300, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),»"),
);

static BAD_RANGE: RuleInfo = error(
    "bad-range",
    "A range of the heat data has impossible temperatures. It must start above 0 K, and end higher than it starts. \
     Check that the two are in kelvin, and have not been swapped.",
)
.shown_by(
    Kind::Substance,
    demo!("(«t_min: 400, t_max: 300¦t_min: 300, t_max: 400», a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),"),
);

fn check_each_range(ranges: &[Option<ShomateRange>], diagnostics: &mut Diagnostics) {
    for (row, range) in ranges.iter().enumerate() {
        if let Some(range) = range
            && range.t_min >= range.t_max
        {
            let low = exact(range.t_min);
            let high = exact(range.t_max);
            let message = format!("`t_min` is {low} K, and must be below `t_max`, which is {high} K");
            diagnostics.add(&BAD_RANGE, FieldPath::cell(RANGES, row, "t_min"), message);
        }
    }
}

static RANGES_APART: RuleInfo = error(
    "ranges-do-not-meet",
    "The ranges of the heat data leave a gap or overlap, so some temperatures would have no figures, or two sets. \
     List them from cold to hot, and start each exactly where the one before it ends.",
)
.shown_by(
    Kind::Substance,
    demo!(
        "(t_min: 300, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),",
        "(t_min: «450¦400», t_max: 500, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),"
    ),
);

/// Two neighbouring ranges, each sound in itself.
struct Joint {
    earlier: ShomateRange,
    later: ShomateRange,
    /// The `t_min` of the later one.
    path: FieldPath,
}

fn check_joints(ranges: &[Option<ShomateRange>], diagnostics: &mut Diagnostics) {
    let sound = |row: usize| ranges[row].filter(|range| range.t_min < range.t_max);
    let joint_above = |row: usize| {
        Some(Joint { earlier: sound(row - 1)?, later: sound(row)?, path: FieldPath::cell(RANGES, row, "t_min") })
    };
    let joints: Vec<_> = (1..ranges.len()).filter_map(joint_above).collect();
    // One misplaced range also leaves gaps, which are not faults of their own.
    if let Some(Joint { earlier, later, path }) = joints.iter().find(|joint| joint.later.t_min < joint.earlier.t_min) {
        let message = format!("the ranges are out of order: {} comes after {}", later.span(), earlier.span());
        diagnostics.add(&RANGES_APART, path.clone(), message);
        return;
    }
    for Joint { earlier, later, path } in joints {
        if earlier.t_max == later.t_min {
            continue;
        }
        let fault = if later.t_min > earlier.t_max { "leave a gap" } else { "overlap" };
        let start = exact(later.t_min);
        let end = exact(earlier.t_max);
        let message =
            format!("the ranges {fault}: this one starts at {start} K, and the one before it ends at {end} K");
        diagnostics.add(&RANGES_APART, path, message).offer(Value::Real(earlier.t_max));
    }
}

static ENTHALPY_MISMATCH: RuleInfo = warning(
    "enthalpy-mismatch",
    "The heat data contradicts itself. The enthalpy that it gives at 298.15 K (25 °C) should equal its coefficient H, \
     the enthalpy of formation, but is more than 0.5 kJ/mol away. The coefficient F or H is probably mistyped, so \
     compare both with their source.",
)
.shown_by(Kind::Substance, demo!("(t_min: 298, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: «2.7¦-2.7», g: 0, h: 0),"));

/// How far the enthalpy of one range lies from its `h`.
#[derive(Clone, Copy)]
struct EnthalpyOffset {
    row: usize,
    kj_per_mol: f64,
}

fn check_enthalpy(shomate: &Shomate, diagnostics: &mut Diagnostics) -> Option<EnthalpyOffset> {
    let row = shomate.range_at(Kelvin::STANDARD)?;
    let range = &shomate.ranges()[row];
    let state = range.evaluate(Kelvin::STANDARD.get());
    let is_off = state.h_above_298.abs() > ENERGY_TOLERANCE;
    if !is_off {
        return None;
    }
    let [.., h] = range.coefficients;
    let message =
        format!("at 298.15 K the coefficients give H = {} kJ/mol, but `h` is {}", rounded(state.h, 7), exact(h));
    diagnostics
        .add(&ENTHALPY_MISMATCH, FieldPath::cell(RANGES, row, "f"), message)
        .help("check `f` and `h` against the source");
    Some(EnthalpyOffset { row, kj_per_mol: state.h_above_298 })
}

static GIBBS_JUMP: RuleInfo = warning(
    "gibbs-jump",
    "The Gibbs energy, which decides which way reactions go, jumps by more than 0.5 kJ/mol where two ranges of the \
     heat data meet. Enthalpy, entropy and heat capacity can jump in a real substance, but the Gibbs energy never \
     does. A coefficient is probably mistyped, so compare both ranges with their source.",
)
.shown_by(
    Kind::Substance,
    demo!(
        "(t_min: 300, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: -2.7, g: 0, h: 0),",
        "(t_min: 400, t_max: 500, a: 9, b: 0, c: 0, d: 0, e: 0, f: «2.7¦-2.7», g: 0, h: 0),"
    ),
);

fn check_gibbs_jumps(shomate: &Shomate, offset: Option<EnthalpyOffset>, diagnostics: &mut Diagnostics) {
    for (row, [earlier, later]) in shomate.ranges().array_windows().enumerate() {
        let jump = later.evaluate(later.t_min).g - earlier.evaluate(later.t_min).g;
        // A mistyped `f` shifts H and G alike, and is one fault.
        let is_explained =
            offset.is_some_and(|offset| offset.row == row && (jump + offset.kj_per_mol).abs() <= ENERGY_TOLERANCE);
        if jump.abs() > ENERGY_TOLERANCE && !is_explained {
            let jump = rounded(jump, 3);
            let at = exact(later.t_min);
            let message = format!("G jumps by {jump} kJ/mol at {at} K, where two ranges meet; the limit is 0.5");
            diagnostics
                .add(&GIBBS_JUMP, FieldPath::cell(RANGES, row + 1, "f"), message)
                .help("check `f` and `g` of both ranges against the source");
        }
    }
}

static NON_POSITIVE_CP: RuleInfo = warning(
    "non-positive-heat-capacity",
    "Somewhere in this range the heat capacity is zero or less, as if warming the substance took no heat. Either a \
     coefficient is mistyped, or the range reaches further than its data. Compare it with its source. Dissolved \
     substances are not checked, since theirs really can be negative.",
)
.shown_by(Kind::Substance, demo!("(t_min: 300, t_max: «3000¦600», a: 9, b: -5, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),"));

fn check_heat_capacity(shomate: &Shomate, diagnostics: &mut Diagnostics) {
    for (row, range) in shomate.ranges().iter().enumerate() {
        if let Some(kelvin) = range.non_positive_cp_at() {
            let cp = rounded(range.evaluate(kelvin).cp, 3);
            let message = format!("Cp is {cp} J/(mol·K) at {} K, and should be above 0", rounded(kelvin, 5));
            diagnostics.add(&NON_POSITIVE_CP, FieldPath::cell(RANGES, row, "a"), message);
        }
    }
}
