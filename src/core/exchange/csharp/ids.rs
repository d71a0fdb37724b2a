//! A constant for the id of each key.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::code::Code;
use super::spelling::constant_name;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

/// The catalogs have been baked, so every definition has an id.
pub(super) fn write(snapshot: &Snapshot) -> Code {
    let mut code = Code::new();
    for kind in Kind::WITH_IDS {
        let class = format!("{}Ids", kind.struct_name());
        let id_type = if kind == Kind::Block { "ushort" } else { "uint" };
        code.gap();
        code.summary(&format!("The id of each {kind}, by its key."));
        code.open(&format!("public static class {class}"));
        for (id, key) in keys_by_id(snapshot, kind) {
            code.line(&format!("public const {id_type} {} = {id};", constant_name(&key, id, &class)));
        }
        code.close();
    }
    code
}

/// The phases of a substance give one entry.
fn keys_by_id(snapshot: &Snapshot, kind: Kind) -> BTreeMap<u32, Arc<str>> {
    let mut keys = BTreeMap::new();
    for definition in snapshot.definitions(kind).iter() {
        if let Some(id) = definition.identity.id {
            keys.insert(id, definition.key().into());
        }
    }
    keys
}
