//! Several definitions deleted as one change.

use crate::core::edit::EditError;
use crate::core::edit::deletion::deletion_of;
use crate::core::index::sources::Sources;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::put;

fn sound_keys(snapshot: &Snapshot) -> Vec<String> {
    let sound = snapshot.definitions(Kind::Block).iter().filter(|block| !block.is_broken());
    sound.map(|block| block.key().to_owned()).collect()
}

#[test]
fn no_sound_definition_is_lost_beside_a_broken_one() {
    let block = |id: usize| format!("Block(id: {id}, key: \"b{id}\", name: \"B\")");
    let mut deletion_count = 0;
    for fault in ["\"B\" ?)", "\"B\"", "\"B)", "\"B\", tool: (", "\"B\"))", "[\"B\")"] {
        for separator in [", ", ",\n    ", ",\n"] {
            let mut blocks = [1, 2, 3, 4, 5].map(block);
            blocks[1] = blocks[1].replace("\"B\")", fault);
            let mut sources = Sources::default();
            put(&mut sources, "blocks.ron", &format!("[\n    {}\n]", blocks.join(separator)));
            let before = Snapshot::new(sources, None);
            let all: Vec<_> = before.definitions(Kind::Block).iter().collect();
            for pair in all.windows(2) {
                let change = match deletion_of(&before, pair) {
                    Err(EditError::BrokenDefinition { .. }) => continue,
                    planned => planned.unwrap(),
                };
                let after = sound_keys(&Snapshot::new(change.apply(&before.sources).unwrap(), None));
                for key in sound_keys(&before) {
                    let is_deleted = pair.iter().any(|block| block.key() == key);
                    assert_eq!(after.contains(&key), !is_deleted, "{key} beside {fault}");
                }
                deletion_count += 1;
            }
        }
    }
    assert!(deletion_count > 20);
}
