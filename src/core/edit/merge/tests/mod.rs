//! The merge by definition and field.

mod damaged;
mod examples;
mod generated;
mod one_file;
mod own_fields;
mod stages;

use std::sync::Arc;

use super::{Merge, Merged, Side, Versions};
use crate::core::index::sources::Sources;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::put;

const BLOCKS: &str = r#"[
    // Ores
    Block(
        id: 1,
        key: "a",
        name: "A",
        tool: (kind: Pickaxe, tier: 1),
        composition: [
            (substance: "tin", moles: 120, role: PrimaryOre), // rich
            (substance: "quartz", moles: 350, role: Gangue),
        ],
    ),
    Block(id: 2, key: "b", name: "B", solid: false),
]
"#;
const B: &str = "    Block(id: 2, key: \"b\", name: \"B\", solid: false),\n";

/// In each pair, the first text is replaced by the second.
type Edits<'a> = &'a [(&'a str, &'a str)];

#[track_caller]
fn edited(text: &str, edits: Edits<'_>) -> String {
    let mut text = text.to_owned();
    for (old, new) in edits {
        assert!(text.contains(old), "{old} is not in {text}");
        text = text.replacen(old, new, 1);
    }
    text
}

/// A folder of just these files.
fn folder(files: &[(&str, &str)]) -> Arc<Snapshot> {
    let mut sources = Sources::default();
    for (path, text) in files {
        put(&mut sources, path, text);
    }
    Arc::new(Snapshot::new(sources, None))
}

/// Merges, and takes one side in every conflict.
fn merge(snapshots: &Versions<Arc<Snapshot>>, side: Side) -> Merged {
    let snapshots = snapshots.as_ref().map(|snapshot| &**snapshot);
    Merge::new(snapshots, Side::Resident).run(&|_| side)
}
