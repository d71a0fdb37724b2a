//! Reactions.

use std::sync::{Arc, LazyLock};

use super::baking::{BakeError, Header, required};
use super::rows::{self, RecordName, SUBSTANCE, repeats};
#[cfg(feature = "gui")]
use crate::core::chemistry::half_time::{Pace, Reactant};
#[cfg(feature = "gui")]
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::chemistry::reaction::{Arrhenius, Reaction, ReactionParts, Term};
#[cfg(feature = "gui")]
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::substance::SubstanceTable;
use crate::core::schema::common;
use crate::core::schema::diagnostic::{Diagnostics, Fix, FixAction};
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::{Limit, RealRange};
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;

/// The order of a reactant that has none written.
const USUAL_ORDER: f64 = 1.0;
/// The first word of the `source` of a rate that no one has tuned yet.
const PLACEHOLDER: &str = "Placeholder";

const ORDER_HELP: &str = "How strongly the amount of this reactant drives the rate. At 1, which is usual, twice as \
    much reacts twice as fast, and at 0 the amount does not matter.";
const FACTOR_HELP: &str = "Twice the factor makes the reaction twice as fast at every temperature. It is the A of the \
    Arrhenius equation, k = A·exp(−Ea / RT).";
const ACTIVATION_HELP: &str = "The higher this is, the more the speed depends on heat. It is the Ea of the Arrhenius \
    equation, k = A·exp(−Ea / RT).";

pub(super) static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let fields = vec![
        common::id(u32::MAX),
        common::key(),
        common::name(),
        Field::required("terms", Type::table(TERM.clone()), "What the reaction uses up, and what it makes.")
            .labelled("reactants and products")
            .starting_as(Value::List(Vec::new())),
        Field::required(
            "arrhenius",
            Type::Record(rate_schema()),
            "How fast it goes, and how that rises with the temperature.",
        )
        .labelled("rate"),
        Field::optional(
            "source",
            Type::Text(TextKind::Prose),
            "Where the rate comes from: a measurement, or a design choice.",
        )
        .labelled("source of the rate")
        .starting_as(Value::text(&format!("{PLACEHOLDER} rate, to be tuned"))),
        common::custom("Reaction", Vec::new()),
        common::deprecated(),
        common::notes(),
        common::allow(),
    ];
    Schema::new("Reaction", fields)
});

static TERM: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let sides = Limit::Signed { negative: "a reactant", positive: "a product" };
    let coefficient = RealRange { limit: sides, rule: &ZERO_COEFFICIENT };
    let order = RealRange { limit: Limit::AtLeast(0.0), rule: &BAD_ORDER };
    let fields = vec![
        rows::substance_field(),
        rows::phase_field(),
        Field::required(
            "coefficient",
            Type::Real(coefficient),
            "The moles that the equation makes. A negative number is used up.",
        )
        .starting_after_rows(reactant_and_then_products),
        Field::optional("order", Type::Real(order), ORDER_HELP)
            .labelled("rate order")
            .absent_meaning("the usual")
            .implying(Value::Real(USUAL_ORDER)),
    ];
    Schema::new("Term", fields)
});

fn reactant_and_then_products(rows_above: &[Value]) -> Value {
    Value::Real(if rows_above.is_empty() { -1.0 } else { 1.0 })
}

fn rate_schema() -> Arc<Schema> {
    let number = |limit: Limit| Type::Real(RealRange { limit, rule: &BAD_RATE });
    let fields = vec![
        Field::required("a", number(Limit::Above(0.0)), FACTOR_HELP)
            .labelled("speed factor")
            .starting_as(Value::Real(1.0)),
        Field::required("ea_kj_per_mol", number(Limit::AtLeast(0.0)), ACTIVATION_HELP)
            .labelled("activation energy")
            .measured_in("kJ/mol")
            .starting_as(Value::Real(100.0)),
    ];
    Schema::new("Arrhenius", fields)
}

pub(crate) fn terms_path() -> FieldPath {
    FieldPath::of("terms")
}

#[cfg(feature = "gui")]
pub(crate) fn rate_path() -> FieldPath {
    FieldPath::of("arrhenius")
}

/// The pre-exponential factor.
#[cfg(feature = "gui")]
pub(crate) fn factor_path() -> FieldPath {
    rate_path().join("a")
}

pub(crate) fn substance_path(term: usize) -> FieldPath {
    terms_path().at_row(term).join(SUBSTANCE)
}

#[cfg(feature = "authoring")]
pub(crate) fn coefficient_path(term: usize) -> FieldPath {
    terms_path().at_row(term).join("coefficient")
}

/// A row for the list at [`terms_path`].
#[cfg(feature = "gui")]
pub(crate) fn term_value(record: &Substance, coefficient: f64) -> Value {
    let fields = [
        (SUBSTANCE, Value::text(record.key())),
        (common::PHASE, Value::variant(record.phase().name())),
        ("coefficient", Value::Real(coefficient)),
    ];
    Value::record(&TERM, fields)
}

#[derive(Debug, Clone)]
pub(crate) struct ReactionDef {
    pub terms: Vec<TermDef>,
    pub arrhenius: Option<Arrhenius>,
    pub source: Option<Arc<str>>,
}

#[derive(Debug, Clone)]
pub(crate) struct TermDef {
    pub record: RecordName,
    pub coefficient: Option<f64>,
    pub order: Option<f64>,
}

pub(super) fn read(value: &Value, diagnostics: &mut Diagnostics) -> ReactionDef {
    let terms = value.get("terms");
    let reaction = ReactionDef {
        terms: terms.rows().iter().map(read_term).collect(),
        arrhenius: read_rate(value.get("arrhenius")),
        source: value.get("source").as_text().cloned(),
    };
    if !terms.is_faulty() {
        check_sides(&reaction, diagnostics);
    }
    check_repeats(&reaction.terms, diagnostics);
    check_orders(&reaction.terms, diagnostics);
    reaction
}

fn read_term(row: &Value) -> TermDef {
    TermDef {
        record: RecordName::read(row),
        coefficient: row.get("coefficient").as_real(),
        order: row.get("order").as_real(),
    }
}

/// A product's order is 0 once it is baked, and is never written.
#[cfg(feature = "authoring")]
pub(super) fn simplify(reaction: &mut Value) {
    let terms: Vec<_> = reaction.get("terms").rows().iter().map(read_term).collect();
    for (row, term) in terms.iter().enumerate() {
        if term.is_product() && term.order == Some(0.0) {
            reaction.put_at(&terms_path().at_row(row).join("order"), Value::Absent);
        }
    }
}

fn read_rate(rate: &Value) -> Option<Arrhenius> {
    Some(Arrhenius { a: rate.get("a").as_real()?, ea_kj_per_mol: rate.get("ea_kj_per_mol").as_real()? })
}

impl TermDef {
    pub fn is_product(&self) -> bool {
        self.coefficient.is_some_and(|coefficient| coefficient > 0.0)
    }

    fn is_reactant(&self) -> bool {
        self.coefficient.is_some_and(|coefficient| coefficient < 0.0)
    }
}

impl ReactionDef {
    #[cfg(feature = "authoring")]
    pub fn has_placeholder_rate(&self) -> bool {
        let Some(source) = &self.source else { return false };
        source.get(..PLACEHOLDER.len()).is_some_and(|start| start.eq_ignore_ascii_case(PLACEHOLDER))
    }

    /// Whether every term is known to be on the same side.
    pub fn is_one_sided(&self) -> bool {
        self.terms.iter().all(TermDef::is_product) || self.terms.iter().all(TermDef::is_reactant)
    }

    /// `None` until the reaction has a rate and a reactant.
    #[cfg(feature = "gui")]
    pub fn pace(&self, law: RateLaw) -> Option<Pace> {
        let mut reactants = Vec::new();
        for term in self.terms.iter().filter(|term| term.is_reactant()) {
            reactants.push(Reactant { moles: -term.coefficient?, order: term.order.unwrap_or(USUAL_ORDER) });
        }
        if reactants.is_empty() { None } else { Some(Pace { law, arrhenius: self.arrhenius?, reactants }) }
    }

    pub fn bake(&self, header: Header, substances: &SubstanceTable) -> Result<Reaction, BakeError> {
        let mut terms = Vec::with_capacity(self.terms.len());
        for term in &self.terms {
            terms.push(Term {
                substance: term.record.bake(substances)?,
                coefficient: required(term.coefficient, "coefficient")?,
                order: if term.is_reactant() { term.order.unwrap_or(USUAL_ORDER) } else { 0.0 },
            });
        }
        Ok(Reaction::new(ReactionParts {
            id: header.id,
            key: header.key,
            name: header.name,
            terms,
            arrhenius: required(self.arrhenius, "arrhenius")?,
            source: self.source.clone(),
            custom: header.custom,
            deprecated: header.is_deprecated,
        })?)
    }
}

pub(super) static RULES: &[&RuleInfo] = &[&ONE_SIDED, &ZERO_COEFFICIENT, &DUPLICATE_TERM, &BAD_ORDER, &BAD_RATE];

/// An example reaction with these terms.
macro_rules! demo_reaction {
    ($($term:literal),+) => {
        concat!("Reaction(id: 900, key: \"demo\", name: \"Demo\", arrhenius: (a: 1e6, ea_kj_per_mol: 180), terms: [\n", $("    ", $term, "\n",)+ "]),")
    };
}
pub(crate) use demo_reaction;

static ZERO_COEFFICIENT: RuleInfo = error(
    "zero-coefficient",
    "A substance in the reaction has the coefficient 0, so it is neither used up nor made. Give it a negative number \
     to use it up or a positive one to make it, or remove its row.",
)
.shown_by(
    Kind::Reaction,
    demo_reaction!(
        r#"(substance: "tin", coefficient: «0¦-1»),"#,
        r#"(substance: "tin", phase: Liquid, coefficient: 1),"#
    ),
);

static BAD_RATE: RuleInfo = error(
    "bad-rate",
    "The reaction's rate is impossible. Its speed factor must be above 0, or it would never go forward. Its \
     activation energy must be 0 or more, or heat would slow it down. Correct the figure that is marked.",
)
.shown_by(
    Kind::Reaction,
    r#"Reaction(id: 900, key: "demo", name: "Demo", arrhenius: (a: «0¦1e6», ea_kj_per_mol: 180),
    terms: [(substance: "tin", coefficient: -1), (substance: "tin", phase: Liquid, coefficient: 1)]),"#,
);

static ONE_SIDED: RuleInfo = error(
    "one-sided-reaction",
    "The reaction uses nothing up, or makes nothing. Give it at least one reactant and one product. A reactant has a \
     negative coefficient, and a product has a positive one.",
)
.shown_by(
    Kind::Reaction,
    demo_reaction!(
        r#"(substance: "tin", coefficient: «1¦-1»),"#,
        r#"(substance: "tin", phase: Liquid, coefficient: 1),"#
    ),
);

fn check_sides(reaction: &ReactionDef, diagnostics: &mut Diagnostics) {
    if !reaction.is_one_sided() {
        return;
    }
    let message = if reaction.terms.iter().any(TermDef::is_reactant) {
        "this reaction has no product: give one a positive coefficient"
    } else {
        "this reaction has no reactant: give one a negative coefficient"
    };
    diagnostics.add(&ONE_SIDED, terms_path(), message);
}

static DUPLICATE_TERM: RuleInfo = error(
    "duplicate-term",
    "The reaction lists the same substance twice in the same phase. Keep one row, and give it the sum of the two \
     coefficients. For example, -2 and 1 become -1.",
)
.shown_by(
    Kind::Reaction,
    demo_reaction!(
        r#"(substance: "tin", coefficient: -1),"#,
        r#"(substance: "tin", phase: «Solid¦Liquid», coefficient: 1),"#
    ),
);

fn check_repeats(terms: &[TermDef], diagnostics: &mut Diagnostics) {
    for repeat in repeats(terms, |term| term.record.get()) {
        let key = terms[repeat.row].record.quoted_key();
        let message = format!("{key} is already in row {} with this phase", repeat.first + 1);
        diagnostics.add(&DUPLICATE_TERM, substance_path(repeat.row), message);
    }
}

static BAD_ORDER: RuleInfo = error(
    "bad-order",
    "The rate order says how strongly a reactant's amount drives the speed of the reaction. It must be 0 or more, and \
     products cannot have one, since they do not drive it. Correct the order, or remove it: a reactant then has the \
     usual order of 1.",
)
.shown_by(
    Kind::Reaction,
    demo_reaction!(
        r#"(substance: "tin", coefficient: -1, order: «-1¦1»),"#,
        r#"(substance: "tin", phase: Liquid, coefficient: 1),"#
    ),
);

fn check_orders(terms: &[TermDef], diagnostics: &mut Diagnostics) {
    for (row, term) in terms.iter().enumerate() {
        if term.is_product() && term.order.is_some() {
            let path = terms_path().at_row(row).join("order");
            let removal = Fix::guess("Remove the order", FixAction::Set(vec![(path.clone(), Value::Absent)]));
            diagnostics.add(&BAD_ORDER, path, "a product takes no `order`").fix(removal);
        }
    }
}
