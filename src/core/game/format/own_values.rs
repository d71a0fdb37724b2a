//! The values of own fields, as the export has them. Their declarations come last in it, so they are read untyped.
//!
//! A `serde_json::Value` would serve, but its hash map and its allocation of each name double the time of a load.

use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::Serializer;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Text;

/// The values of one definition or one row, by name.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct OwnValues(pub Vec<(Text, OwnValue)>);

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum OwnValue {
    Whole(i64),
    Real(f64),
    Bool(bool),
    Text(Text),
    List(Vec<OwnValue>),
    Row(OwnValues),
}

impl OwnValues {
    /// An export has the values in the order of their fields, so `usual_place` is tried first.
    pub fn find(&self, name: &str, usual_place: usize) -> Option<&OwnValue> {
        let mut candidates = self.0.get(usual_place).into_iter().chain(&self.0);
        let (_, value) = candidates.find(|(own_name, _)| **own_name == *name)?;
        Some(value)
    }
}

impl Serialize for OwnValues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for OwnValues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ValuesVisitor)
    }
}

impl<'de> Deserialize<'de> for OwnValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

/// A list gathered here takes one allocation of its own size, where a growing one would take several.
type Gathered<T> = SmallVec<[T; 16]>;

struct ValuesVisitor;

impl<'de> Visitor<'de> for ValuesVisitor {
    type Value = OwnValues;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the values of own fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut values = Gathered::new();
        while let Some(named_value) = map.next_entry()? {
            values.push(named_value);
        }
        Ok(OwnValues(values.into_vec()))
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = OwnValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value of an own field")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(OwnValue::Bool(flag))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Self::Value, E> {
        Ok(OwnValue::Whole(whole))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Self::Value, E> {
        Ok(i64::try_from(whole).map_or(OwnValue::Real(whole as f64), OwnValue::Whole))
    }

    fn visit_f64<E>(self, real: f64) -> Result<Self::Value, E> {
        Ok(OwnValue::Real(real))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(OwnValue::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut values = Gathered::new();
        while let Some(value) = list.next_element()? {
            values.push(value);
        }
        Ok(OwnValue::List(values.into_vec()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        ValuesVisitor.visit_map(map).map(OwnValue::Row)
    }
}

/// `exchange/game/schema.rs` puts the game's own fields in its place.
#[cfg(feature = "authoring")]
impl schemars::JsonSchema for OwnValues {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "OwnValues".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "object"})
    }
}
