//! Names where keys are wanted. A cell shows the name of what it refers to, so it takes that name too.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::core::schema::kind::Kind;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// For each name in lower case its key, or `None` if definitions with several keys have that name.
type KeysByName = FxHashMap<String, Option<String>>;

pub(crate) struct Names<'a> {
    snapshot: &'a Snapshot,
    /// A catalog is read when a name is first looked for in it.
    by_kind: [OnceLock<KeysByName>; Kind::ALL.len()],
}

impl<'a> Names<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, by_kind: Default::default() }
    }

    /// `value` with a key for each reference that is a name. A key stays, and so does a name that is not one
    /// definition's alone, which the rules then mark.
    pub fn with_keys(&self, ty: &Type, value: Value) -> Value {
        match (ty, value) {
            (Type::Text(TextKind::Reference(kind)), Value::Text(text)) => {
                self.key_named(*kind, &text).map_or(Value::Text(text), Value::text)
            }
            (Type::List(single_type), Value::List(singles)) => {
                Value::List(singles.into_iter().map(|single| self.with_keys(single_type, single)).collect())
            }
            (_, value) => value,
        }
    }

    fn key_named(&self, kind: Kind, text: &str) -> Option<&str> {
        if self.snapshot.definitions(kind).with_key(text).next().is_some() {
            return None;
        }
        let keys = self.by_kind[kind as usize].get_or_init(|| keys_by_name(self.snapshot, kind));
        keys.get(&text.trim().to_lowercase())?.as_deref()
    }
}

fn keys_by_name(snapshot: &Snapshot, kind: Kind) -> KeysByName {
    let mut keys = KeysByName::default();
    for definition in snapshot.definitions(kind).iter().filter(|definition| definition.identity.key.is_some()) {
        let key = Some(definition.key());
        let known = keys.entry(definition.title().trim().to_lowercase()).or_insert_with(|| key.map(str::to_owned));
        if known.as_deref() != key {
            *known = None;
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::starter_with;

    #[test]
    fn a_name_becomes_its_key_unless_it_is_a_key_or_is_shared() {
        let more = r#"[Block(id: 900, key: "loam", name: "Dirt")]"#;
        let snapshot = starter_with("blocks/more.ron", more);
        let ty = Type::List(Box::new(Type::Text(TextKind::Reference(Kind::Block))));
        let list = |texts: [&str; 4]| Value::List(texts.map(Value::text).into());
        let read = Names::of(&snapshot).with_keys(&ty, list(["oak LOG", "dirt", "Dirt", "Nothing"]));
        assert_eq!(read, list(["oak_log", "dirt", "Dirt", "Nothing"]));
    }
}
