//! The `progression` record of `workshop.ron`.

use std::sync::{Arc, LazyLock};

use super::baking::{BakeError, IdOf, id_of_named, required};
use crate::core::chemistry::substance::SubstanceId;
use crate::core::matter::progression::Progression;
use crate::core::matter::stacks::ItemId;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::Limit;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;

pub(crate) const PROGRESSION: &str = "progression";
const START: &str = "start";
const AMBIENT: &str = "ambient";
pub(crate) const PATIENCE: &str = "patience";

/// In s.
pub(crate) const USUAL_PATIENCE: f64 = 3600.0;

const PATIENCE_HELP: &str = "How long a player will wait for a reaction. A slower one counts as needing more heat.";

static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let list_of = |kind: Kind| Type::List(Box::new(Type::reference(kind)));
    let fields = vec![
        Field::optional(START, list_of(Kind::Item), "The items that a new player has.")
            .labelled("starting items")
            .absent_meaning("nothing"),
        Field::optional(AMBIENT, list_of(Kind::Substance), "The substances that are there for the taking, as air is.")
            .labelled("free substances")
            .absent_meaning("nothing"),
        Field::optional(PATIENCE, Type::real(Limit::Above(0.0)), PATIENCE_HELP)
            .measured_in("s")
            .defaulting_to(Value::Real(USUAL_PATIENCE))
            .standing_for_its_record(),
    ];
    Schema::new("Progression", fields)
});

pub(super) fn field() -> Field {
    let help =
        "What a player starts with. With it, recipes are read, and the game is checked for whether it can be finished.";
    Field::optional(PROGRESSION, Type::Record(SCHEMA.clone()), help)
}

/// The record with nothing in it, which is enough to ask for recipes and their checks.
#[cfg(feature = "authoring")]
pub(crate) fn blank() -> Value {
    Value::record(&SCHEMA, [])
}

/// A definition that the player has from the start.
pub(crate) struct Given {
    pub kind: Kind,
    pub key: Arc<str>,
    /// From the root of the settings.
    pub path: FieldPath,
}

/// The starting items, and then the ambient substances.
pub(crate) fn given(settings: &Value) -> Vec<Given> {
    let mut all = Vec::new();
    for (kind, list) in [(Kind::Item, START), (Kind::Substance, AMBIENT)] {
        for (row, value) in settings.get(PROGRESSION).get(list).rows().iter().enumerate() {
            if let Some(key) = value.as_text() {
                all.push(Given { kind, key: key.clone(), path: FieldPath::of(PROGRESSION).join(list).at_row(row) });
            }
        }
    }
    all
}

pub(crate) fn patience_seconds(settings: &Value) -> Option<f64> {
    settings.get(PROGRESSION).get(PATIENCE).as_real()
}

pub(crate) fn bake(settings: &Value, id_of: IdOf<'_>) -> Result<Progression, BakeError> {
    let patience_seconds = required(patience_seconds(settings), PATIENCE)?;
    let mut start = Vec::new();
    let mut ambient = Vec::new();
    for Given { kind, key, .. } in given(settings) {
        let id = id_of_named(id_of, kind, &key)?;
        if kind == Kind::Item {
            start.push(ItemId(id));
        } else {
            ambient.push(SubstanceId(id));
        }
    }
    required(Progression::new(start, ambient, patience_seconds), PATIENCE)
}
