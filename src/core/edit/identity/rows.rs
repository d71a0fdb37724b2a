//! A row is known by the fields that its schema marks as identifying, and a plain value in a list by itself. A step, such
//! as a stage, has no such fields, and is known by all that it holds.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::pairing::{Pairer, Pairing};
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;

/// In longer lists, which no valid definition has, a changed step counts as another. Comparing them would be slow.
const MOST_COMPARED_STEPS: usize = 32;
/// A value that has changed is one fact gone, and one new.
const ONE_CHANGED_VALUE: usize = 2;

pub(crate) fn pair_rows(old: &[Value], new: &[Value]) -> Pairing {
    let mut pairer = Pairer::new(old, new);
    pairer.equals_in_step(Value::eq);
    pairer.in_order_by(|row| Some(row.to_ron()));
    if !old.iter().any(is_step) {
        pairer.by(|row| Some(row_identity(row)));
        pairer.by_if(lasting_part, differ_in_one_identifying_field);
    } else if old.len().max(new.len()) <= MOST_COMPARED_STEPS {
        pairer.by_distance(distance_between_steps);
    }
    pairer.finish()
}

pub(crate) fn is_step(row: &Value) -> bool {
    row.schema().is_some_and(|schema| schema.first_step_number.is_some())
}

/// Of two pairs that differ as much, the one with more in common is the nearer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StepDistance {
    differing_facts: usize,
    shared_facts: Reverse<usize>,
}

/// `None` if they have nothing in common, and differ in more than one value.
fn distance_between_steps(old: &Value, new: &Value) -> Option<StepDistance> {
    let old_facts = facts_of(old);
    let new_facts = facts_of(new);
    let differing_facts = old_facts.symmetric_difference(&new_facts).count();
    let shared_facts = old_facts.intersection(&new_facts).count();
    if shared_facts == 0 && differing_facts > ONE_CHANGED_VALUE {
        return None;
    }
    Some(StepDistance { differing_facts, shared_facts: Reverse(shared_facts) })
}

/// Each value that is not the usual one. Each row of a table gives two: what it is about, and all that it says.
fn facts_of(step: &Value) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    for field in step.schema().iter().flat_map(|schema| &schema.fields) {
        let name = &field.name;
        let value = step.get(name);
        if field.ty.row_schema().is_some() {
            for row in value.rows() {
                facts.insert(format!("{name} has {}", row_identity(row)));
                facts.insert(format!("{name} has {}", row.to_ron()));
            }
        } else if !value.is_absent() && field.default() != Some(value) {
            facts.insert(format!("{name} is {}", value.to_ron()));
        }
    }
    facts
}

/// What a row is known by, in words: `quartz, Solid, Gangue`.
pub(crate) fn row_identity(row: &Value) -> String {
    let Value::Record(schema, _) = row else { return row.to_plain() };
    if is_step(row) {
        return row.to_ron();
    }
    let identifying = schema.fields.iter().filter(|field| field.is_identifying);
    let values = identifying.map(|field| row.get(&field.name)).filter(|value| !value.is_absent());
    values.map(Value::to_plain).collect::<Vec<_>>().join(", ")
}

/// What still tells a row after its identity was edited: the substance of a row with a new role, or the upper end
/// of a range with a new lower one. A row about another substance is always another row.
fn lasting_part(row: &Value) -> Option<String> {
    let Value::Record(schema, _) = row else { return None };
    let reference = schema.fields.iter().find(|field| matches!(field.ty, Type::Text(TextKind::Reference(_))));
    let field = reference.or_else(|| schema.fields.iter().find(|field| !field.is_identifying))?;
    Some(row.get(&field.name).to_plain())
}

fn differ_in_one_identifying_field(old: &Value, new: &Value) -> bool {
    let Value::Record(schema, _) = old else { return false };
    let identifying = schema.fields.iter().filter(|field| field.is_identifying);
    let differing = identifying.filter(|field| old.get(&field.name) != new.get(&field.name));
    differing.count() == 1
}
