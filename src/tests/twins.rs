//! Twins of the starter's substances.

use super::fixture::STARTER;
use crate::core::schema::kind::Kind;

/// The text of every record of a starter substance under another key and id, each with `more_fields`.
pub(crate) fn copy_of(original: &str, key: &str, id: u32, more_fields: &str) -> String {
    let mut copies = String::new();
    for record in STARTER.definitions(Kind::Substance).with_key(original) {
        let own_id = record.identity.id.unwrap();
        let renumbered = record.text().replacen(&format!("id: {own_id},"), &format!("id: {id}, {more_fields}"), 1);
        copies += &renumbered.replacen(&format!("key: \"{original}\""), &format!("key: \"{key}\""), 1);
        copies += ",\n";
    }
    copies
}
