//! Processes of several stages.

mod laws;
mod stages;
#[cfg(feature = "gui")]
mod studies;
mod vats;

use super::ProcessResult;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::kinds::scenario::typed::{Process, Scenario};
use crate::core::schema::kind::Kind;
use crate::tests::fixture::{STARTER, starter_with};

/// The process of a scenario that has these fields.
fn process(fields: &str) -> Process {
    let text =
        format!(r#"[Scenario(key: "demo", name: "Demo", {fields}, expect: [(substance: "lime", at_most_kg: 1)])]"#);
    let snapshot = starter_with("scenarios.ron", &text);
    let definition = snapshot.find(Kind::Scenario, "demo").unwrap();
    assert_eq!(snapshot.issues_of(definition.at), []);
    Scenario::read(&definition.value()).unwrap().process
}

fn solved(fields: &str) -> ProcessResult {
    process(fields).answer(&STARTER, NEVER_CANCELLED).unwrap()
}
