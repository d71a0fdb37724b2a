//! Rules about a reaction's terms, balance and rate.

use super::{RuleInfo, error, repeats, warning};
use crate::core::catalog::definitions::{ReactionDef, TermDef};
use crate::core::catalog::finding::{Action, Finding, Report};
use crate::core::catalog::kind::Kind::Reaction;
use crate::core::catalog::path::FieldPath;
use crate::core::catalog::shelf::{Definition, Shelf};
use crate::core::catalog::value::Value;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::reaction::{Conserved, Tally, tally};
use crate::core::text::phrase::{quoted, rounded};

pub(super) static RULES: &[&RuleInfo] =
    &[&UNBALANCED, &ONE_SIDED, &ZERO_COEFFICIENT, &DUPLICATE_TERM, &BAD_ORDER, &BAD_RATE, &NO_SHARED_RANGE];

/// An example reaction with these terms.
macro_rules! demo {
    ($($term:literal),+) => {
        concat!("Reaction(id: 900, key: \"demo\", name: \"Demo\", arrhenius: (a: 1e6, ea_kj_per_mol: 180), terms: [\n", $("    ", $term, "\n",)+ "]),")
    };
}

static UNBALANCED: RuleInfo = error(
    "unbalanced-reaction",
    "Each element, and the charge, must total the same on both sides, or the game would make or destroy matter.",
)
.shown_by(
    Reaction,
    demo!(
        r#"(substance: "graphite", coefficient: -1),"#,
        r#"(substance: "oxygen", phase: Gas, coefficient: «-1¦-0.5»),"#,
        r#"(substance: "carbon_monoxide", phase: Gas, coefficient: 1),"#
    ),
);

static ONE_SIDED: RuleInfo = error(
    "one-sided-reaction",
    "A reaction needs a reactant, with a negative coefficient, and a product, with a positive one.",
)
.shown_by(
    Reaction,
    demo!(r#"(substance: "tin", coefficient: «1¦-1»),"#, r#"(substance: "tin", phase: Liquid, coefficient: 1),"#),
);

pub(crate) static ZERO_COEFFICIENT: RuleInfo =
    error("zero-coefficient", "A term with coefficient 0 is neither a reactant nor a product.").shown_by(
        Reaction,
        demo!(r#"(substance: "tin", coefficient: «0¦-1»),"#, r#"(substance: "tin", phase: Liquid, coefficient: 1),"#),
    );

static DUPLICATE_TERM: RuleInfo = error(
    "duplicate-term",
    "A substance takes part once in each phase. Write the net coefficient.",
)
.shown_by(
    Reaction,
    demo!(r#"(substance: "tin", coefficient: -1),"#, r#"(substance: "tin", phase: «Solid¦Liquid», coefficient: 1),"#),
);

pub(crate) static BAD_ORDER: RuleInfo = error(
    "bad-order",
    "A reactant's order is 0 or more, and 1 if it is not written. Products are not in the rate law, and take none.",
)
.shown_by(
    Reaction,
    demo!(
        r#"(substance: "tin", coefficient: -1, order: «-1¦1»),"#,
        r#"(substance: "tin", phase: Liquid, coefficient: 1),"#
    ),
);

pub(crate) static BAD_RATE: RuleInfo =
    error("bad-rate", "In k = a·exp(−Ea / RT), the factor `a` is above 0 and the activation energy is 0 or more.")
        .shown_by(
            Reaction,
            r#"Reaction(id: 900, key: "demo", name: "Demo", arrhenius: (a: «0¦1e6», ea_kj_per_mol: 180),
    terms: [(substance: "tin", coefficient: -1), (substance: "tin", phase: Liquid, coefficient: 1)]),"#,
        );

static NO_SHARED_RANGE: RuleInfo = warning(
    "no-shared-range",
    "There is no temperature at which all terms have data, so ΔG and K have no value as written.",
)
.shown_by(
    Reaction,
    demo!(
        r#"(substance: "malachite", coefficient: -1),"#,
        r#"(substance: "copper", phase: «Liquid¦Solid», coefficient: 2),"#,
        r#"(substance: "carbon_dioxide", phase: Gas, coefficient: 1),"#,
        r#"(substance: "water", phase: Gas, coefficient: 1),"#,
        r#"(substance: "oxygen", phase: Gas, coefficient: 1),"#
    ),
);

const TERMS: FieldPath = FieldPath::of("terms");

/// The side that the reaction lacks, when every coefficient is known.
fn missing_side(terms: &[TermDef]) -> Option<&'static str> {
    let lacks =
        |sign: f64| terms.iter().all(|term| term.coefficient.is_some_and(|coefficient| coefficient * sign < 0.0));
    [(-1.0, "reactant: give one a negative coefficient"), (1.0, "product: give one a positive coefficient")]
        .into_iter()
        .find_map(|(sign, side)| lacks(sign).then_some(side))
}

pub(super) fn check(value: &Value, reaction: &ReactionDef, report: &mut Report) {
    let terms = &reaction.terms;
    if let Some(side) = missing_side(terms).filter(|_| *value.get("terms") != Value::Faulty) {
        report.add(&ONE_SIDED, TERMS, format!("this reaction has no {side}"));
    }
    for (row, first) in repeats(terms.iter().map(|term| term.record.get())) {
        let key = quoted(terms[row].record.key.as_deref().unwrap_or_default());
        report.add(
            &DUPLICATE_TERM,
            FieldPath::cell("terms", row, "substance"),
            format!("{key} is already in row {} with this phase", first + 1),
        );
    }
    for (row, _) in terms.iter().enumerate().filter(|(_, term)| term.order.is_some() && term.coefficient > Some(0.0)) {
        let path = FieldPath::cell("terms", row, "order");
        report.add(&BAD_ORDER, path, "a product takes no `order`").fix(
            "Remove the order",
            false,
            Action::Set(vec![(path, Value::Absent)]),
        );
    }
}

pub(super) fn check_chemistry(reaction: &ReactionDef, substances: &Shelf, report: &mut Report) {
    let record = |term: &TermDef| term.record.get().and_then(|(key, phase)| substances.find(key, Some(phase)));
    let Some(records) = reaction.terms.iter().map(record).collect::<Option<Vec<_>>>() else { return };
    check_balance(&reaction.terms, &records, report);
    check_shared_range(&records, report);
}

fn check_balance(terms: &[TermDef], records: &[Definition<'_>], report: &mut Report) -> Option<()> {
    let sound = terms.iter().zip(records).map(|(term, record)| {
        // A formula that disagrees with its molar mass may be the mistyped one.
        let substance = record
            .entry
            .as_substance()
            .filter(|_| !record.has_error_at("formula") && !record.has_error_at("molar_mass"))?;
        Some((term.coefficient?, substance.formula.as_ref()?, substance.charge?))
    });
    let sound: Vec<_> = sound.collect::<Option<_>>()?;
    let uneven: Vec<_> = tally(sound.iter().copied()).iter().filter(|tally| !tally.balances()).map(describe).collect();
    if uneven.is_empty()
        || missing_side(terms).is_some()
        || !repeats(records.iter().map(|record| Some(record.at))).is_empty()
    {
        return None;
    }
    offer_balance(
        report.add(&UNBALANCED, TERMS, format!("this reaction does not balance: {}", uneven.join("; "))),
        &sound,
    );
    Some(())
}

/// It is a guess, since the slip may be in a substance and not in a coefficient.
#[cfg(feature = "authoring")]
fn offer_balance(finding: &mut Finding, terms: &[(f64, &Formula, i32)]) {
    use crate::core::chemistry::balance::{Species, balance, typeset};
    let species = |&(coefficient, formula, charge): &(f64, &Formula, i32)| Species {
        formula: Some(formula.clone()),
        charge,
        phase: None,
        is_product: coefficient > 0.0,
    };
    let species: Vec<_> = terms.iter().map(species).collect();
    if let Ok(coefficients) = balance(&species) {
        let fields = coefficients
            .iter()
            .enumerate()
            .map(|(row, &value)| (FieldPath::cell("terms", row, "coefficient"), Value::Real(value as f64)));
        finding.help(format!("it balances as {}", typeset(&species, &coefficients))).fix(
            "Balance it",
            false,
            Action::Set(fields.collect()),
        );
    }
}

#[cfg(not(feature = "authoring"))]
fn offer_balance(_: &mut Finding, _: &[(f64, &Formula, i32)]) {}

fn describe(tally: &Tally) -> String {
    let subject = match tally.of {
        Conserved::Atoms(element) => format!("{} ({element})", element.name()),
        Conserved::Charge => "the charge".to_owned(),
    };
    format!(
        "{subject} is {} in the reactants and {} in the products",
        rounded(tally.reactants, 12),
        rounded(tally.products, 12)
    )
}

fn check_shared_range(records: &[Definition<'_>], report: &mut Report) -> Option<()> {
    let spans = records
        .iter()
        .enumerate()
        .filter_map(|(row, record)| Some((row, record.as_substance()?.shomate.as_ref()?.span())));
    let (hot_row, hot) = spans.clone().max_by(|a, b| a.1.low().get().total_cmp(&b.1.low().get()))?;
    let (cold_row, cold) = spans.min_by(|a, b| a.1.high().get().total_cmp(&b.1.high().get()))?;
    if hot.intersection(cold).is_none() {
        let (hot_key, cold_key) = (quoted(records[hot_row].key()), quoted(records[cold_row].key()));
        let message =
            format!("the terms share no temperature: {cold_key} has data from {cold}, and {hot_key} from {hot}");
        report.add(&NO_SHARED_RANGE, FieldPath::cell("terms", hot_row, "substance"), message);
    }
    Some(())
}
