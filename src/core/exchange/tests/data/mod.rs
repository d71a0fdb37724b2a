//! The importers of thermochemical data.

mod cantera;
mod fixed_width;
mod handbook;
mod janaf;
mod twins;
mod webbook;

use super::{after_data, plan_data};
use crate::core::chemistry::shomate::State;
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::options::DataOptions;
use crate::tests::fixture::kelvin;

/// Each record as `key Phase`, and then each thing skipped as `not name`.
fn account_of(text: &str, options: &DataOptions) -> Vec<String> {
    let plan = plan_data(text, options).unwrap();
    let added = plan.records.iter().map(|record| format!("{} {}", record.substance.key, record.data.phase));
    let skipped = plan.account.skipped.iter().map(|skipped| format!("not {}", skipped.name));
    added.chain(skipped).collect()
}

#[track_caller]
fn assert_refused(text: &str, options: &DataOptions, words: &str) {
    let message = plan_data(text, options).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn passed_over_in(text: &str, options: &DataOptions) -> Vec<String> {
    plan_data(text, options).unwrap().account.passed_over.iter().map(ToString::to_string).collect()
}

/// The reason for the first species that is skipped.
fn skip_reason(text: &str, options: &DataOptions) -> String {
    plan_data(text, options).unwrap().account.skipped[0].reason.to_string()
}

/// The state of the only record of `key`, after the import.
fn state_of(key: &str, at: f64, text: &str, options: &DataOptions) -> State {
    after_data(text, options).unwrap().substance(key, None).unwrap().state_at(kelvin(at)).unwrap()
}

fn in_phase(phase: Phase, options: DataOptions) -> DataOptions {
    DataOptions { phase: Some(phase), ..options }
}
