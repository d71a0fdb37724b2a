//! C# for the JSON export: data classes, enums, id constants and look-ups.
//!
//! It is C# 6 for netstandard 2.0, and keeps to what Unity's JsonUtility reads: public fields of serializable classes,
//! with arrays for lists. A word such as `Solid` is therefore a string field, with a property that gives its enum.

mod classes;
mod code;
mod enums;
mod ids;
mod lookups;
mod model;
mod spelling;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use self::model::Model;
use super::game::schema::schema;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

/// Every game gets the same four files, so an export leaves no stale one. Their ending marks them as generated, and
/// keeps them from replacing a file that someone wrote.
pub(super) fn files(snapshot: &Snapshot, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, Blocked> {
    let model = Model::of(&schema(snapshot)?);
    let files = [
        ("CatalogData.g.cs", classes::write(&model)),
        ("CatalogEnums.g.cs", enums::write(&model)),
        ("CatalogIds.g.cs", ids::write(snapshot)),
        ("CatalogLookups.g.cs", lookups::write()),
    ];
    Ok(files.into_iter().map(|(name, code)| (folder.join(name), code.into_bytes())).collect())
}
