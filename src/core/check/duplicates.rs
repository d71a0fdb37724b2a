//! Rules about two definitions with one id or one key.

use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::schema::common::{ID, KEY};
use crate::core::schema::diagnostic::{Diagnostics, Fix};
use crate::core::schema::kind::Kind::Block;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::text::phrase::quoted;

/// How many earlier definitions one is compared with. It keeps a catalog that is full of one id linear.
const MOST_RIVALS: usize = 4;

pub(super) static RULES: &[&RuleInfo] = &[&DUPLICATE_ID, &DUPLICATE_KEY];

pub(super) static DUPLICATE_ID: RuleInfo = error(
    "duplicate-id",
    "Two definitions have the same id. Players' saves store ids, so both would load as the same thing. The issue is \
     shown on the later one: give it a free id.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "loam", name: "Loam"),
Block(id: «900¦901», key: "peat", name: "Peat"),"#,
);

static DUPLICATE_KEY: RuleInfo = error(
    "duplicate-key",
    "Two definitions in one catalog have the same key, so anything that uses the key could mean either. Give one of \
     them another key. Only the phases of one substance share a key, and they must share its id too.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "loam", name: "Loam"),
Block(id: 901, key: "«loam¦peat»", name: "Peat"),"#,
);

/// The earlier definitions that share a definition's id or its key.
pub(super) struct Rivals<'a> {
    pub with_id: Vec<Definition<'a>>,
    pub with_key: Vec<Definition<'a>>,
}

impl<'a> Rivals<'a> {
    pub fn of(own: Definition<'_>, catalog: &'a KindIndex) -> Self {
        let is_earlier = |other: &Definition<'_>| other.at < own.at;
        let mut rivals = Self { with_id: Vec::new(), with_key: Vec::new() };
        if !catalog.may_repeat_key_or_id(own.at.index) {
            return rivals;
        }
        if let Some(id) = own.identity.id {
            rivals.with_id.extend(catalog.with_id(id).take(MOST_RIVALS).take_while(is_earlier));
        }
        if let Some(key) = &own.identity.key {
            rivals.with_key.extend(catalog.with_key(key).take(MOST_RIVALS).take_while(is_earlier));
        }
        rivals
    }
}

/// For a kind that has no phases.
pub(super) fn check(own: Definition<'_>, rivals: &Rivals<'_>, diagnostics: &mut Diagnostics) {
    if let Some(&first) = rivals.with_id.first() {
        report_id(own, first, diagnostics);
    }
    if let Some(&first) = rivals.with_key.first() {
        report_key(own, first, diagnostics);
    }
}

pub(super) fn report_id(own: Definition<'_>, first: Definition<'_>, diagnostics: &mut Diagnostics) {
    let id = own.identity.id.unwrap_or_default();
    let message = format!("{} has id {id}, which {} already has", quoted(own.key()), quoted(first.key()));
    diagnostics
        .add(&DUPLICATE_ID, FieldPath::of(ID), message)
        .related(first.at, FieldPath::of(ID), "the id is first used here")
        .fix(Fix::next_free_id());
}

pub(super) fn report_key(own: Definition<'_>, first: Definition<'_>, diagnostics: &mut Diagnostics) {
    let key = quoted(own.key());
    let message = format!("{} has the key {key}, which {} already has", name_and_id(own), name_and_id(first));
    let diagnostic = diagnostics.add(&DUPLICATE_KEY, FieldPath::of(KEY), message);
    diagnostic.related(first.at, FieldPath::of(KEY), "the key is first used here");
}

fn name_and_id(definition: Definition<'_>) -> String {
    let name = quoted(definition.title());
    match definition.identity.id {
        Some(id) => format!("{name} (id {id})"),
        None => name,
    }
}
