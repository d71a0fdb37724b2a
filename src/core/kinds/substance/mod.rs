//! Substances. Each definition is the record of one phase, and its Shomate ranges are in [`shomate`].

/// An example substance with these fields.
macro_rules! demo {
    ($fields:literal) => {
        concat!(
            "Substance(id: 900, key: \"demo\", name: \"Demo\", phase: Solid,\n    ",
            $fields,
            ",\n    shomate: [(t_min: 300, t_max: 400, a: 50, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),"
        )
    };
}

mod formula_rules;

use std::sync::{Arc, LazyLock};

use self::formula_rules::{BAD_FORMULA, HYDRATE_WITH_FULL_STOP, MOLAR_MASS_MISMATCH, read_formula};
use super::baking::{BakeError, Header, required};
use super::shomate;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::shomate::Shomate;
#[cfg(feature = "authoring")]
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId, SubstanceParts};
use crate::core::schema::common::{self, PHASE};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::{Derivation, Field};
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::Limit;
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::text::phrase::significant;

// The rules that compare records speak of these.
pub(crate) const FORMULA: &str = "formula";
pub(crate) const CHARGE: &str = "charge";
pub(crate) const MOLAR_MASS: &str = "molar_mass";
pub(crate) const VAT_INERT: &str = "vat_inert";

/// The significant digits of a molar mass that is worked out from a formula.
const MASS_DIGITS: usize = 7;

pub(super) static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let fields = vec![
        common::id(u32::MAX),
        common::key(),
        common::name(),
        Field::required(FORMULA, Type::Text(TextKind::Formula), "The atoms of one unit, such as CaCO3.")
            .shared_by_phases()
            .starting_as(Value::text("")),
        Field::optional(
            CHARGE,
            Type::whole(-99, 99),
            "The electric charge of an ion, such as 2 for Cu²⁺. Anything else has 0.",
        )
        .labelled("electric charge")
        .shared_by_phases()
        .defaulting_to(Value::Whole(0)),
        Field::required(PHASE, Type::variant_of::<Phase>(), "The state of matter that these figures are for.")
            .starting_as(Value::variant(Phase::Solid.name())),
        Field::required(MOLAR_MASS, Type::real(Limit::Above(0.0)), "The mass of one mole, which must fit the formula.")
            .shared_by_phases()
            .measured_in("g/mol")
            .derived(Derivation { source: "the formula's", derive: derive_molar_mass }),
        Field::required(
            "source",
            Type::Text(TextKind::Prose),
            "Where the figures come from, so that anyone can check them.",
        )
        .labelled("source of the data")
        .starting_as(Value::text("")),
        Field::optional(
            VAT_INERT,
            Type::Bool,
            "Whether it passes through a vat unchanged, and never forms there. Mark what is too slow to react in cold \
             water, such as quartz, charcoal and sulfide ores.",
        )
        .labelled("inert in a vat")
        .defaulting_to(Value::Bool(false)),
        shomate::field(),
        common::custom("Substance", Vec::new()),
        common::deprecated(),
        common::notes(),
        common::allow(),
    ];
    Schema::new("Substance", fields)
});

/// The molar mass to write for a formula.
pub(crate) fn molar_mass_of(formula: &Formula) -> f64 {
    significant(formula.molar_mass(), MASS_DIGITS)
}

fn derive_molar_mass(definition: &Value) -> Option<Value> {
    let formula = Formula::parse(definition.get(FORMULA).as_text()?).ok()?;
    Some(Value::Real(molar_mass_of(&formula)))
}

/// A record that is to be written to a file.
#[cfg(feature = "authoring")]
pub(crate) struct NewRecord<'a> {
    pub id: u32,
    pub key: &'a str,
    pub name: &'a str,
    pub formula: &'a str,
    pub charge: i32,
    pub phase: Phase,
    pub molar_mass: f64,
    pub source: &'a str,
    pub ranges: &'a [ShomateRange],
}

#[cfg(feature = "authoring")]
impl NewRecord<'_> {
    pub fn to_value(&self) -> Value {
        let charge = if self.charge == 0 { Value::Absent } else { Value::Whole(self.charge.into()) };
        let fields = [
            (common::ID, Value::Whole(self.id.into())),
            (common::KEY, Value::text(self.key)),
            (common::NAME, Value::text(self.name)),
            (FORMULA, Value::text(self.formula)),
            (CHARGE, charge),
            (PHASE, Value::variant(self.phase.name())),
            (MOLAR_MASS, Value::Real(self.molar_mass)),
            ("source", Value::text(self.source)),
            (shomate::RANGES, Value::List(self.ranges.iter().map(shomate::range_value).collect())),
        ];
        Value::record(&SCHEMA, fields)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct SubstanceDef {
    pub formula: Option<Formula>,
    pub charge: Option<i32>,
    pub phase: Option<Phase>,
    pub molar_mass: Option<f64>,
    pub source: Option<Arc<str>>,
    pub is_vat_inert: bool,
    pub shomate: Option<Shomate>,
}

pub(super) fn read(value: &Value, diagnostics: &mut Diagnostics) -> SubstanceDef {
    let phase = value.get(PHASE).as_variant();
    let molar_mass = value.get(MOLAR_MASS).as_real();
    let formula = value.get(FORMULA).as_text().and_then(|written| read_formula(written, molar_mass, diagnostics));
    let source = value.get("source").as_text().cloned();
    check_source(source.as_deref(), diagnostics);
    let shomate = shomate::read(value.get(shomate::RANGES), phase, diagnostics);
    let is_vat_inert = value.get(VAT_INERT).is_true();
    SubstanceDef { formula, charge: value.get(CHARGE).as_whole(), phase, molar_mass, source, is_vat_inert, shomate }
}

impl SubstanceDef {
    pub fn bake(&self, header: Header) -> Result<Substance, BakeError> {
        Ok(Substance::new(SubstanceParts {
            id: SubstanceId(header.id),
            key: header.key,
            name: header.name,
            formula: required(self.formula.clone(), FORMULA)?,
            charge: required(self.charge, CHARGE)?,
            phase: required(self.phase, PHASE)?,
            molar_mass: required(self.molar_mass, MOLAR_MASS)?,
            source: required(self.source.clone(), "source")?,
            shomate: required(self.shomate.clone(), shomate::RANGES)?,
            is_vat_inert: self.is_vat_inert,
            custom: header.custom,
            deprecated: header.is_deprecated,
            is_declared_isomer: header.is_declared_isomer,
        })?)
    }
}

pub(super) static RULES: &[&RuleInfo] = &[&BAD_FORMULA, &MOLAR_MASS_MISMATCH, &HYDRATE_WITH_FULL_STOP, &BLANK_SOURCE];

static BLANK_SOURCE: RuleInfo = error(
    "blank-source",
    "The substance does not say where its figures come from, so nobody can check them. Name the book, the paper or \
     the database as its source. If the figures are made up, say so.",
)
.shown_by(Kind::Substance, demo!(r#"formula: "NaCl", molar_mass: 58.44, source: "«¦Made up»""#));

fn check_source(source: Option<&str>, diagnostics: &mut Diagnostics) {
    if source.is_some_and(|source| source.trim().is_empty()) {
        diagnostics
            .add(&BLANK_SOURCE, FieldPath::of("source"), "the source is blank")
            .help("give the citation for these figures");
    }
}
