//! One `PATH=VALUE` of a filter, or the like with another sign.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::error::{FilterError, Problem};
use super::pattern::{FieldPattern, PatternStep};
use super::read::Part;
use super::search_word::{contains_in_any_case, equals_in_any_case};
use super::terms::{Compared, Sign};
use crate::core::chemistry::formula::Formula;
use crate::core::schema::decode::variant_named;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::literal::real_number;
use crate::core::text::suggest::nearest;

/// Stands for no value, unless it is quoted.
pub(super) const NONE: &str = "none";

#[derive(Debug, Clone)]
pub(super) struct Comparison {
    pub steps: Vec<PatternStep>,
    test: Test,
    /// `!=` holds exactly where `=` does not, so in a list it asks that no row is equal.
    is_negated: bool,
    /// For the decoder, which wants one.
    root_path: FieldPath,
}

/// What one value must be.
#[derive(Debug, Clone)]
enum Test {
    IsSet,
    Is(Value),
    IsKeyAmong(FxHashSet<Arc<str>>),
    Number(Sign, f64),
    /// In lower case, as the next is.
    IsText(String),
    HasText(String),
}

impl Comparison {
    pub fn new(snapshot: &Snapshot, kind: Kind, term: &Compared) -> Result<Self, FilterError> {
        let Compared { field, sign, value, .. } = term;
        let pattern = FieldPattern::parse(snapshot.schema(kind), &field.text).map_err(|mut error| {
            error.span = if field.is_quoted { field.span } else { error.span.shifted(field.span.start) };
            error
        })?;
        require_value(term)?;
        let is_unequal = *sign == Sign::Unequal;
        let root_path = FieldPath::root();
        if !value.is_quoted && value.text.eq_ignore_ascii_case(NONE) && !has_choice_named_none(&pattern.ty) {
            if !sign.is_equality() {
                return Err(Problem::OrderedNone.at(term.sign_span));
            }
            return Ok(Self { steps: pattern.steps, test: Test::IsSet, is_negated: !is_unequal, root_path });
        }
        let pattern = pattern.into_rows();
        if let Some(problem) = pattern.parts_problem() {
            return Err(problem.at(field.span));
        }
        check_sign(&pattern, *sign).map_err(|problem| problem.at(term.sign_span))?;
        let test = test_for(snapshot, kind, &pattern.ty, term).map_err(|problem| problem.at(value.span))?;
        Ok(Self { steps: pattern.steps, test, is_negated: is_unequal, root_path })
    }

    /// Whether it holds of `part`, to which the first `steps_taken` of its steps have led.
    ///
    /// Nothing is known of a value that cannot be read, so no comparison holds of it.
    pub fn holds(&self, part: Part<'_>, steps_taken: usize) -> bool {
        self.finds(part, &self.steps[steps_taken..]).is_some_and(|is_found| is_found != self.is_negated)
    }

    /// Whether any value that `steps` lead to passes the test. `None` if that rests on one that cannot be read.
    fn finds(&self, part: Part<'_>, steps: &[PatternStep]) -> Option<bool> {
        if part.is_faulty() {
            return None;
        }
        match steps.split_first() {
            None => Some(self.passes(part)),
            Some((PatternStep::One(step), rest)) => self.finds(part.step(step), rest),
            Some((PatternStep::EveryRow, rest)) => {
                let mut verdict = Some(false);
                for row in part.rows() {
                    match self.finds(row, rest) {
                        Some(true) => return Some(true),
                        Some(false) => {}
                        None => verdict = None,
                    }
                }
                verdict
            }
        }
    }

    fn passes(&self, part: Part<'_>) -> bool {
        let value = || part.value(&self.root_path);
        match &self.test {
            Test::IsSet => part.is_set(),
            Test::Is(wanted) => match (wanted, part.plain_variant()) {
                (Value::Variant(name), Some(written)) => **name == *written,
                _ => *value() == *wanted,
            },
            Test::IsKeyAmong(keys) => value().as_text().is_some_and(|key| keys.contains(key)),
            Test::Number(sign, bound) => match *value() {
                Value::Whole(whole) => compares(whole as f64, *sign, *bound),
                Value::Real(real) => compares(real, *sign, *bound),
                _ => false,
            },
            Test::IsText(wanted) => value().as_text().is_some_and(|text| equals_in_any_case(text, wanted)),
            Test::HasText(wanted) => value().as_text().is_some_and(|text| contains_in_any_case(text, wanted)),
        }
    }
}

/// `!=` is tested as `=`, and negated afterwards.
fn compares(number: f64, sign: Sign, bound: f64) -> bool {
    match sign {
        Sign::Equal | Sign::Unequal => number == bound,
        Sign::Below => number < bound,
        Sign::AtMost => number <= bound,
        Sign::Above => number > bound,
        Sign::AtLeast => number >= bound,
        Sign::Contains => false,
    }
}

pub(super) fn require_value(term: &Compared) -> Result<(), FilterError> {
    if term.value.span.is_empty() {
        return Err(Problem::NoValue { sign: term.sign.spelling() }.at(term.value.span));
    }
    Ok(())
}

fn has_choice_named_none(ty: &Type) -> bool {
    matches!(ty, Type::Variant(names) if variant_named(NONE, names).is_some())
}

fn check_sign(pattern: &FieldPattern, sign: Sign) -> Result<(), Problem> {
    let path = pattern.to_string();
    match (&pattern.ty, sign) {
        (_, Sign::Equal | Sign::Unequal) | (Type::Text(_), Sign::Contains) => Ok(()),
        (_, Sign::Contains) => Err(Problem::NotText { path }),
        (Type::Whole(_) | Type::Real(_), _) => Ok(()),
        _ => Err(Problem::NotOrdered { path, sign: sign.spelling() }),
    }
}

fn test_for(snapshot: &Snapshot, kind: Kind, ty: &Type, term: &Compared) -> Result<Test, Problem> {
    let word = term.value.text.as_str();
    match ty {
        Type::Whole(_) | Type::Real(_) => Ok(Test::Number(term.sign, number(word)?)),
        Type::Bool => flag(word).map(Test::Is),
        Type::Variant(names) => choice(word, names).map(Test::Is),
        _ if term.sign == Sign::Contains => Ok(Test::HasText(word.to_lowercase())),
        Type::Text(TextKind::Reference(target)) => keys(snapshot, kind, *target, word).map(Test::IsKeyAmong),
        // `CO` is not `Co`.
        Type::Text(TextKind::Formula) if Formula::parse(word).is_ok() => Ok(Test::Is(Value::text(word))),
        _ => Ok(Test::IsText(word.to_lowercase())),
    }
}

/// A comma is refused, because it may part thousands as well as decimals.
fn number(word: &str) -> Result<f64, Problem> {
    match real_number(word) {
        Some(number) if number.is_finite() && !word.contains(',') => Ok(number),
        _ => Err(Problem::NotANumber { word: word.to_owned() }),
    }
}

/// The window says yes and no.
fn flag(word: &str) -> Result<Value, Problem> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "yes" => Ok(Value::Bool(true)),
        "false" | "no" => Ok(Value::Bool(false)),
        _ => Err(unknown_choice(word, &["true".into(), "false".into()])),
    }
}

fn choice(word: &str, names: &[Arc<str>]) -> Result<Value, Problem> {
    let lower_case = word.to_lowercase();
    let in_any_case = || names.iter().find(|name| equals_in_any_case(name, &lower_case)).cloned().map(Value::Variant);
    variant_named(word, names).or_else(in_any_case).ok_or_else(|| unknown_choice(word, names))
}

fn unknown_choice(word: &str, choices: &[Arc<str>]) -> Problem {
    let nearest = nearest(word, choices.iter().map(Arc::as_ref)).map(str::to_owned);
    Problem::UnknownChoice { word: word.to_owned(), choices: choices.to_vec(), nearest }
}

/// A key, spelled just as it is, stands for itself alone. Any other word stands for each `target` that has it as its
/// name or its key. A key that names nothing serves only where a definition of `kind` uses it, so that a broken
/// reference can be found and a slip is still caught.
fn keys(snapshot: &Snapshot, kind: Kind, target: Kind, word: &str) -> Result<FxHashSet<Arc<str>>, Problem> {
    let catalog = snapshot.definitions(target);
    if catalog.find(word, None).is_some() {
        return Ok(FxHashSet::from_iter([word.into()]));
    }
    let lower_case = word.to_lowercase();
    let named =
        catalog.iter().filter(|other| other.key() == lower_case || equals_in_any_case(other.title(), &lower_case));
    let keys: FxHashSet<_> = named.filter_map(|other| other.identity.key.clone()).collect();
    if !keys.is_empty() {
        return Ok(keys);
    }
    let mut references = snapshot.definitions(kind).iter().flat_map(|user| user.entry.references());
    if references.any(|reference| reference.kind == target && *reference.key == *word) {
        return Ok(FxHashSet::from_iter([word.into()]));
    }
    let nearest = catalog.nearest_key(word).map(str::to_owned);
    Err(Problem::UnknownKey { word: word.to_owned(), kind: target, nearest })
}
