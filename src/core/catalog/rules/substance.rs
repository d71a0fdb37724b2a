//! Rules about a substance's formula, mass and Shomate data.

use super::{RuleInfo, error, warning};
use crate::core::catalog::definitions::{SubstanceDef, phase_of, shomate_range};
use crate::core::catalog::finding::Report;
use crate::core::catalog::kind::Kind::Substance;
use crate::core::catalog::path::FieldPath;
use crate::core::catalog::value::Value;
use crate::core::chemistry::formula::{Formula, FormulaError, recased};
use crate::core::chemistry::shomate::{Shomate, ShomateRange};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::text::phrase::{exact, quoted, rounded, significant};

/// How far the molar mass may be from the formula's, as a share of it.
const MASS_TOLERANCE: f64 = 0.01;
/// How far G may jump between ranges, and H(298.15) lie from `h`, in kJ/mol.
const ENERGY_TOLERANCE: f64 = 0.5;

pub(super) static RULES: &[&RuleInfo] = &[
    &BAD_FORMULA,
    &MOLAR_MASS_MISMATCH,
    &BLANK_SOURCE,
    &NO_RANGE,
    &BAD_RANGE,
    &RANGES_APART,
    &GIBBS_JUMP,
    &ENTHALPY_MISMATCH,
    &NON_POSITIVE_CP,
];

/// An example substance with these fields, or with these ranges.
macro_rules! demo {
    (fields: $fields:literal) => {
        concat!("Substance(id: 900, key: \"demo\", name: \"Demo\", phase: Solid,\n    ", $fields,
            ",\n    shomate: [(t_min: 300, t_max: 400, a: 50, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),")
    };
    (ranges: $($range:literal),+) => {
        concat!("Substance(id: 900, key: \"demo\", name: \"Demo\", formula: \"C\", phase: Solid, molar_mass: 12.011, source: \"Made up\", shomate: [\n",
            $("    ", $range, "\n",)+ "]),")
    };
}

static BAD_FORMULA: RuleInfo = error(
    "bad-formula",
    "A formula is element symbols with counts, in at most 256 characters. It may have nested `()` and `[]`, decimal \
     counts, subscripts, and a hydrate's water after `·` or `*`. Symbols are case-sensitive, and the charge has a field \
     of its own.",
)
.shown_by(Substance, demo!(fields: r#"formula: "«NACl¦NaCl»", molar_mass: 58.44, source: "Made up""#));

static MOLAR_MASS_MISMATCH: RuleInfo = error(
    "molar-mass-mismatch",
    "The molar mass is more than 1% from the sum of the formula's atomic weights, so one of the two is mistyped. A full \
     stop in a formula is always a decimal point: a hydrate takes `·` or `*`.",
)
.shown_by(Substance, demo!(fields: r#"formula: "NaCl", molar_mass: «85.44¦58.44», source: "Made up""#));

static BLANK_SOURCE: RuleInfo = error(
    "blank-source",
    "Thermochemical figures cannot be checked without their citation. If they are made up, say so.",
)
.shown_by(Substance, demo!(fields: r#"formula: "NaCl", molar_mass: 58.44, source: "«¦Made up»""#));

static NO_RANGE: RuleInfo = error("no-shomate-range", "A record needs at least one Shomate range to have any state.")
    .shown_by(
        Substance,
        demo!(ranges: "«// To do¦(t_min: 300, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),»"),
    );

pub(crate) static BAD_RANGE: RuleInfo = error(
    "bad-range",
    "A range runs from a `t_min` above 0 K to a higher `t_max`.",
)
.shown_by(
    Substance,
    demo!(ranges: "(«t_min: 400, t_max: 300¦t_min: 300, t_max: 400», a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),"),
);

static RANGES_APART: RuleInfo = error(
    "ranges-do-not-meet",
    "Ranges go from cold to hot, and each starts exactly where the one before it ends: no gap and no overlap.",
)
.shown_by(
    Substance,
    demo!(ranges:
    "(t_min: 300, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),",
    "(t_min: «450¦400», t_max: 500, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),"),
);

static GIBBS_JUMP: RuleInfo = warning(
    "gibbs-jump",
    "G jumps by more than 0.5 kJ/mol where two ranges meet. H, S and Cp may jump at a real transition, but G never \
     does, so a coefficient is probably mistyped.",
)
.shown_by(
    Substance,
    demo!(ranges:
    "(t_min: 300, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: -2.7, g: 0, h: 0),",
    "(t_min: 400, t_max: 500, a: 9, b: 0, c: 0, d: 0, e: 0, f: «2.7¦-2.7», g: 0, h: 0),"),
);

static ENTHALPY_MISMATCH: RuleInfo = warning(
    "enthalpy-mismatch",
    "At 298.15 K the equation should give `h`, the enthalpy of formation. It is more than 0.5 kJ/mol away, so `f` or \
     `h` is probably mistyped.",
)
.shown_by(
    Substance,
    demo!(ranges: "(t_min: 298, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: «2.7¦-2.7», g: 0, h: 0),"),
);

static NON_POSITIVE_CP: RuleInfo = warning(
    "non-positive-heat-capacity",
    "Cp is zero or negative inside a range: a coefficient is mistyped, or the range is stretched past its data. \
     Aqueous species are exempt, since theirs can be negative.",
)
.shown_by(
    Substance,
    demo!(ranges: "(t_min: 300, t_max: «3000¦600», a: 9, b: -5, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0),"),
);

const FORMULA: FieldPath = FieldPath::of("formula");

pub(super) fn check(value: &Value, substance: &SubstanceDef, report: &mut Report) {
    match (&substance.formula, value.get("formula").as_text(), substance.molar_mass) {
        (Some(formula), _, Some(mass)) if !fits(formula, mass) => mass_mismatch(formula, mass, report),
        (None, Some(written), mass) => {
            Formula::parse(written).err().into_iter().for_each(|error| bad_formula(written, &error, mass, report))
        }
        _ => {}
    }
    if substance.source.as_ref().is_some_and(|source| source.trim().is_empty()) {
        report
            .add(&BLANK_SOURCE, FieldPath::of("source"), "the source is blank")
            .help("give the citation for these figures");
    }
    let rows = value.get("shomate");
    match &substance.shomate {
        Some(shomate) => check_curves(shomate, phase_of(value), report),
        None if *rows == Value::List(Vec::new()) => {
            report.add(&NO_RANGE, FieldPath::of("shomate"), "this record has no Shomate range");
        }
        None => check_ranges(&rows.rows().iter().map(shomate_range).collect::<Vec<_>>(), report),
    }
}

fn fits(formula: &Formula, molar_mass: f64) -> bool {
    (molar_mass - formula.molar_mass()).abs() <= MASS_TOLERANCE * formula.molar_mass()
}

/// The molar mass to write for a formula.
pub(crate) fn molar_mass_of(formula: &Formula) -> f64 {
    significant(formula.molar_mass(), 7)
}

fn bad_formula(written: &str, error: &FormulaError, mass: Option<f64>, report: &mut Report) {
    let finding = report.add(&BAD_FORMULA, FORMULA, format!("{} is not a formula: {error}", quoted(written)));
    let spellings = recased(written);
    if let Some(meant) =
        spellings.iter().find(|formula| mass.is_some_and(|mass| fits(formula, mass))).or(spellings.first())
    {
        finding.suggest(Value::text(meant.as_str()));
    }
}

fn mass_mismatch(formula: &Formula, mass: f64, report: &mut Report) {
    let (written, weight) = (formula.as_str(), formula.molar_mass());
    let away = rounded((mass / weight - 1.0).abs() * 100.0, 3);
    let message = format!(
        "the molar mass is {} g/mol, but {} weighs {} g/mol: {away}% apart, and the limit is 1%",
        exact(mass),
        quoted(written),
        rounded(weight, 7)
    );
    let dotted = written
        .match_indices('.')
        .filter_map(|(at, _)| Formula::parse(&format!("{}·{}", &written[..at], &written[at + 1..])).ok());
    if let Some(hydrate) = dotted.into_iter().find(|hydrate| fits(hydrate, mass)) {
        report
            .add(&MOLAR_MASS_MISMATCH, FORMULA, message)
            .help(format!("a full stop is a decimal point; the mass fits the hydrate {}", quoted(hydrate.as_str())))
            .offer(Value::text(hydrate.as_str()), true);
    } else if let Some(meant) = recased(written).iter().find(|other| fits(other, mass)) {
        report.add(&MOLAR_MASS_MISMATCH, FORMULA, message).suggest(Value::text(meant.as_str()));
    } else {
        report
            .add(&MOLAR_MASS_MISMATCH, FieldPath::of("molar_mass"), message)
            .offer(Value::Real(molar_mass_of(formula)), false);
    }
}

fn check_ranges(ranges: &[Option<ShomateRange>], report: &mut Report) {
    let t_min_of = |row| FieldPath::cell("shomate", row, "t_min");
    for (row, range) in ranges.iter().enumerate() {
        if let Some(range) = range.filter(|range| range.t_min >= range.t_max) {
            let message = format!(
                "`t_min` is {} K, and must be below `t_max`, which is {} K",
                exact(range.t_min),
                exact(range.t_max)
            );
            report.add(&BAD_RANGE, t_min_of(row), message);
        }
    }
    let sound = |row: usize| ranges[row].filter(|range| range.t_min < range.t_max);
    let pairs: Vec<_> = (1..ranges.len()).filter_map(|row| Some((row, sound(row - 1)?, sound(row)?))).collect();
    // One misplaced range also leaves gaps, which are not faults of their own.
    if let Some((row, earlier, later)) = pairs.iter().find(|(_, earlier, later)| later.t_min < earlier.t_min) {
        let message = format!("the ranges are out of order: {} comes after {}", later.span(), earlier.span());
        report.add(&RANGES_APART, t_min_of(*row), message);
        return;
    }
    for (row, earlier, later) in pairs.into_iter().filter(|(_, earlier, later)| earlier.t_max != later.t_min) {
        let fault = if later.t_min > earlier.t_max { "leave a gap" } else { "overlap" };
        let message = format!(
            "the ranges {fault}: this one starts at {} K, and the one before it ends at {} K",
            exact(later.t_min),
            exact(earlier.t_max)
        );
        report.add(&RANGES_APART, t_min_of(row), message).offer(Value::Real(earlier.t_max), false);
    }
}

fn check_curves(shomate: &Shomate, phase: Option<Phase>, report: &mut Report) {
    let ranges = shomate.ranges();
    let mut misplaced = None;
    if let Some(row) = shomate.range_at(Kelvin::STANDARD) {
        let state = ranges[row].evaluate(Kelvin::STANDARD.get());
        if state.h_above_298.abs() > ENERGY_TOLERANCE {
            let (computed, written) = (rounded(state.h, 7), exact(ranges[row].coefficients[7]));
            let message = format!("at 298.15 K the coefficients give H = {computed} kJ/mol, but `h` is {written}");
            report
                .add(&ENTHALPY_MISMATCH, FieldPath::cell("shomate", row, "f"), message)
                .help("check `f` and `h` against the source");
            misplaced = Some((row, state.h_above_298));
        }
    }
    for (row, [earlier, later]) in ranges.array_windows().enumerate() {
        let jump = later.evaluate(later.t_min).g - earlier.evaluate(later.t_min).g;
        // A mistyped `f` shifts H and G alike, and is one fault.
        let explained =
            misplaced.filter(|(at, _)| *at == row).is_some_and(|(_, shift)| (jump + shift).abs() <= ENERGY_TOLERANCE);
        if jump.abs() > ENERGY_TOLERANCE && !explained {
            let message = format!(
                "G jumps by {} kJ/mol at {} K, where two ranges meet; the limit is 0.5",
                rounded(jump, 3),
                exact(later.t_min)
            );
            report
                .add(&GIBBS_JUMP, FieldPath::cell("shomate", row + 1, "f"), message)
                .help("check `f` and `g` of both ranges against the source");
        }
    }
    for (row, range) in ranges.iter().enumerate().filter(|_| phase.is_some_and(|phase| phase != Phase::Aqueous)) {
        if let Some(kelvin) = range.non_positive_cp_at() {
            let message = format!(
                "Cp is {} J/(mol·K) at {} K, and should be above 0",
                rounded(range.evaluate(kelvin).cp, 3),
                rounded(kelvin, 5)
            );
            report.add(&NON_POSITIVE_CP, FieldPath::cell("shomate", row, "a"), message);
        }
    }
}
