//! Rules about a reaction that need its substances: its balance, and a temperature for all its terms.

use super::phases::has_sound_formula_and_mass;
use crate::core::chemistry::conservation::{Conserved, Tally, TallyTerm, tally};
use crate::core::chemistry::units::TemperatureRange;
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::kinds::reaction::{ReactionDef, TermDef, demo_reaction, substance_path, terms_path};
use crate::core::kinds::rows::repeats;
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics};
use crate::core::schema::kind::Kind::Reaction;
use crate::core::schema::rule::{RuleInfo, error, warning};
use crate::core::text::phrase::{quoted, rounded};

pub(super) static RULES: &[&RuleInfo] = &[&UNBALANCED, &NO_SHARED_RANGE];

pub(super) fn check(reaction: &ReactionDef, substances: &KindIndex, diagnostics: &mut Diagnostics) {
    let record_of = |term: &TermDef| {
        let (key, phase) = term.record.get()?;
        substances.find(key, Some(phase))
    };
    // An unknown substance has its issue already.
    let Some(records) = reaction.terms.iter().map(record_of).collect::<Option<Vec<_>>>() else { return };
    check_balance(reaction, &records, diagnostics);
    check_shared_range(&records, diagnostics);
}

static UNBALANCED: RuleInfo = error(
    "unbalanced-reaction",
    "The two sides of the reaction do not have the same atoms, or the same electric charge, so the game would make or \
     destroy matter. Change the coefficients until each element and the charge total the same on both sides, or add \
     the substance that is missing.",
)
.shown_by(
    Reaction,
    demo_reaction!(
        r#"(substance: "graphite", coefficient: -1),"#,
        r#"(substance: "oxygen", phase: Gas, coefficient: «-1¦-0.5»),"#,
        r#"(substance: "carbon_monoxide", phase: Gas, coefficient: 1),"#
    ),
);

fn sound_term<'a>(term: &TermDef, record: Definition<'a>) -> Option<TallyTerm<'a>> {
    if !has_sound_formula_and_mass(&record) {
        return None;
    }
    let substance = record.entry.as_substance()?;
    Some(TallyTerm { coefficient: term.coefficient?, formula: substance.formula.as_ref()?, charge: substance.charge? })
}

fn check_balance(reaction: &ReactionDef, records: &[Definition<'_>], diagnostics: &mut Diagnostics) {
    // Either of these has its own issue, which explains the imbalance too.
    if reaction.is_one_sided() || !repeats(records, |record| Some(record.at)).is_empty() {
        return;
    }
    let terms = reaction.terms.iter().zip(records).map(|(term, &record)| sound_term(term, record));
    let Some(terms) = terms.collect::<Option<Vec<_>>>() else { return };
    let tallies = tally(terms.iter().copied());
    let uneven: Vec<_> = tallies.iter().filter(|tally| !tally.balances()).map(describe).collect();
    if !uneven.is_empty() {
        let message = format!("this reaction does not balance: {}", uneven.join("; "));
        offer_balance(diagnostics.add(&UNBALANCED, terms_path(), message), &terms);
    }
}

/// It is a guess, since the slip may be in a substance and not in a coefficient.
#[cfg(feature = "authoring")]
fn offer_balance(diagnostic: &mut Diagnostic, terms: &[TallyTerm<'_>]) {
    use crate::core::chemistry::balance::{Species, balance, typeset};
    use crate::core::chemistry::equation::EquationSide;
    use crate::core::kinds::reaction::coefficient_path;
    use crate::core::schema::diagnostic::{Fix, FixAction};
    use crate::core::schema::value::Value;

    let mut species = Vec::new();
    for term in terms {
        let side = EquationSide::of_coefficient(term.coefficient);
        species.push(Species { formula: Some(term.formula.clone()), charge: term.charge, phase: None, side });
    }
    let Ok(coefficients) = balance(&species) else { return };
    let mut fields = Vec::new();
    for (row, &coefficient) in coefficients.iter().enumerate() {
        fields.push((coefficient_path(row), Value::Real(coefficient as f64)));
    }
    diagnostic.help(format!("it balances as {}", typeset(&species, &coefficients)));
    diagnostic.fix(Fix::guess("Balance it", FixAction::Set(fields)));
}

/// A game's build has no balancer.
#[cfg(not(feature = "authoring"))]
fn offer_balance(_: &mut Diagnostic, _: &[TallyTerm<'_>]) {}

fn describe(tally: &Tally) -> String {
    let subject = match tally.of {
        Conserved::Atoms(element) => format!("{} ({element})", element.name()),
        Conserved::Charge => "the charge".to_owned(),
    };
    let reactants = rounded(tally.reactants, 12);
    let products = rounded(tally.products, 12);
    format!("{subject} is {reactants} in the reactants and {products} in the products")
}

static NO_SHARED_RANGE: RuleInfo = warning(
    "no-shared-range",
    "There is no temperature at which all the substances of this reaction have data, in the phases that it names. The \
     Workshop therefore cannot say whether it is favourable as written, or how far it goes. Choose phases that exist \
     at the same heat, or get data that reaches further.",
)
.shown_by(
    Reaction,
    demo_reaction!(
        r#"(substance: "malachite", coefficient: -1),"#,
        r#"(substance: "copper", phase: «Liquid¦Solid», coefficient: 2),"#,
        r#"(substance: "carbon_dioxide", phase: Gas, coefficient: 1),"#,
        r#"(substance: "water", phase: Gas, coefficient: 1),"#,
        r#"(substance: "oxygen", phase: Gas, coefficient: 1),"#
    ),
);

/// Where the substance of one term has data.
struct Coverage {
    row: usize,
    range: TemperatureRange,
}

fn check_shared_range(records: &[Definition<'_>], diagnostics: &mut Diagnostics) {
    let coverage_of = |row: usize| Some(Coverage { row, range: records[row].as_substance()?.shomate.as_ref()?.span() });
    let coverages = || (0..records.len()).filter_map(coverage_of);
    let starts_last = coverages().max_by(|a, b| a.range.low().get().total_cmp(&b.range.low().get()));
    let ends_first = coverages().min_by(|a, b| a.range.high().get().total_cmp(&b.range.high().get()));
    let Some((hot, cold)) = starts_last.zip(ends_first) else { return };
    if hot.range.intersection(cold.range).is_none() {
        let message = format!(
            "the terms share no temperature: {} has data from {}, and {} from {}",
            quoted(records[cold.row].key()),
            cold.range,
            quoted(records[hot.row].key()),
            hot.range
        );
        diagnostics.add(&NO_SHARED_RANGE, substance_path(hot.row), message);
    }
}
