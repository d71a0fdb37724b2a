//! What `import`, `library add` and `estimate` tell of their work.

use serde::Serialize;

use super::failure::{MessageLevel, tell};
use super::output::{MOST_LISTED, Output};
use crate::core::diff::difference::Difference;
use crate::core::exchange::data::account::Skipped;
use crate::core::exchange::data::placing::PlannedRecord;
use crate::core::exchange::data::plan::DataPlan;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::counted;

#[derive(Serialize, Default)]
pub(super) struct ImportJson<'a> {
    pub imported: Vec<ImportedJson<'a>>,
    pub skipped: Vec<SkippedJson<'a>>,
    /// Whatever was passed over, other than a species.
    pub ignored: Vec<String>,
    /// How the file was read, where it could have been read otherwise.
    pub notes: Vec<String>,
    /// Only a spreadsheet's import has this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<&'a [Difference]>,
    /// Only an import from another game has this field: the paths here of the images that are copied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub images: Option<Vec<&'a str>>,
}

#[derive(Serialize)]
pub(super) struct ImportedJson<'a> {
    pub kind: &'a str,
    pub key: &'a str,
    pub phase: Option<&'a str>,
    /// Only for a definition from another game.
    #[serde(flatten)]
    pub ids: Option<IdsJson>,
}

#[derive(Serialize)]
pub(super) struct IdsJson {
    pub id: Option<u32>,
    /// Only where the id that it had is taken here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub former_id: Option<u32>,
}

#[derive(Serialize)]
pub(super) struct SkippedJson<'a> {
    /// Only for a definition from another game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<&'a str>,
    pub name: &'a str,
    pub reason: String,
}

pub(super) fn tell_notes(notes: &[String]) {
    for note in notes.iter().take(MOST_LISTED) {
        tell(MessageLevel::Note, note);
    }
}

pub(super) fn tell_warnings(warnings: &[Issue]) {
    for issue in warnings.iter().take(MOST_LISTED) {
        tell(MessageLevel::Warning, &format!("{}: {}", issue.definition().unwrap_or_default(), issue.message()));
    }
}

pub(super) fn print_ignored(ignored: &[String], out: &mut Output) {
    out.capped(ignored.iter().map(|what| format!("Passed over {what}.")));
}

/// `told_notes` are on standard error already.
pub(super) fn report_records(plan: &DataPlan, told_notes: Vec<String>, is_dry_run: bool, out: &mut Output) {
    let own_notes: Vec<_> = plan.account.notes.iter().map(ToString::to_string).collect();
    tell_notes(&own_notes);
    tell_warnings(&plan.warnings);
    let json = ImportJson {
        imported: plan.records.iter().map(imported_json).collect(),
        skipped: plan.account.skipped.iter().map(skipped_json).collect(),
        ignored: plan.account.passed_over.iter().map(ToString::to_string).collect(),
        notes: [told_notes, own_notes].concat(),
        ..ImportJson::default()
    };
    out.either(&json, |out| {
        print_ignored(&json.ignored, out);
        out.capped(plan.records.iter().map(added_line));
        out.capped(json.skipped.iter().map(|skipped| format!("Skipped {}: {}", skipped.name, skipped.reason)));
        let verb = if is_dry_run { "Would import" } else { "Imported" };
        let records = counted(plan.records.len(), "record");
        out.line(format!("{verb} {records}, and skipped {}.", json.skipped.len()));
    });
}

fn imported_json(record: &PlannedRecord) -> ImportedJson<'_> {
    ImportedJson {
        kind: Kind::Substance.name(),
        key: &record.substance.key,
        phase: Some(record.data.phase.name()),
        ids: None,
    }
}

fn skipped_json(skipped: &Skipped) -> SkippedJson<'_> {
    SkippedJson { kind: None, name: &skipped.name, reason: skipped.reason.to_string() }
}

fn added_line(PlannedRecord { substance, data }: &PlannedRecord) -> String {
    format!("+ {} ({}), {}", substance.key, data.phase, data.coverage())
}
