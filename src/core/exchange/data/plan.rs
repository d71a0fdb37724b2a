//! The one edit that adds an import's records, and all that is to be told of it.

use std::collections::HashSet;

use super::account::DataAccount;
use super::candidate::Candidate;
use super::placing::{PlannedRecord, place};
use crate::core::edit::append::{append, default_file};
use crate::core::edit::change::Change;
use crate::core::exchange::error::ImportError;
use crate::core::index::issue::Issue;
use crate::core::kinds::substance::{NewRecord, VAT_INERT};
use crate::core::schema::common::{ALLOW, DEPRECATED};
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::printable;

#[derive(Debug)]
pub(crate) struct DataPlan {
    pub records: Vec<PlannedRecord>,
    pub account: DataAccount,
    /// The warnings that the new records would have.
    pub warnings: Vec<Issue>,
    pub change: Change,
}

impl DataPlan {
    pub(in crate::core::exchange) fn new(
        candidates: Vec<Candidate>,
        snapshot: &Snapshot,
        mut account: DataAccount,
    ) -> Result<Self, ImportError> {
        let records = place(candidates, snapshot, &mut account)?;
        let values: Vec<_> = records.iter().map(value_of).collect();
        let file = default_file(snapshot, Kind::Substance);
        let mut change = Change::default();
        append(snapshot, Kind::Substance, &file, &values, &mut change)?;
        let warnings = warnings_of(&records, &change.preview(snapshot)?);
        Ok(Self { records, account, warnings, change })
    }

    /// The key of the substance to show after the import.
    #[cfg(feature = "gui")]
    pub fn first_key(&self) -> Option<String> {
        self.records.first().map(|record| record.substance.key.clone())
    }
}

fn warnings_of(records: &[PlannedRecord], after: &Snapshot) -> Vec<Issue> {
    let keys: HashSet<_> = records.iter().map(|record| record.substance.key.as_str()).collect();
    let mut warnings = Vec::new();
    for issue in after.issues() {
        let has_imported_key = issue.definition().is_some_and(|key| keys.contains(key));
        if issue.kind == Some(Kind::Substance) && has_imported_key && !issue.is_error() {
            warnings.push(issue.clone());
        }
    }
    warnings
}

fn value_of(record: &PlannedRecord) -> Value {
    let PlannedRecord { substance, data } = record;
    let new_record = NewRecord {
        id: substance.id,
        key: &substance.key,
        name: &printable(record.name()),
        formula: substance.formula.as_str(),
        charge: substance.charge,
        phase: data.phase,
        molar_mass: substance.molar_mass,
        source: &data.source,
        ranges: &data.ranges,
    };
    let mut value = new_record.to_value();
    let Some(details) = &data.details else { return value };
    if details.is_vat_inert {
        value.put(VAT_INERT, Value::Bool(true));
    }
    if details.is_deprecated {
        value.put(DEPRECATED, Value::Bool(true));
    }
    if !details.allowed_rules.is_empty() {
        value.put(ALLOW, Value::List(details.allowed_rules.iter().map(|rule| Value::text(rule)).collect()));
    }
    value
}
