//! Issues as JSON, with their spans and their fixes.

use serde::{Serialize, Serializer};

use crate::core::edit::text_edits::TextEdit;
use crate::core::index::issue::{Issue, Place};
use crate::core::schema::diagnostic::Fix;
use crate::core::snapshot::Snapshot;

pub(super) struct IssuesJson<'a> {
    pub snapshot: &'a Snapshot,
    pub list: Vec<&'a Issue>,
}

/// Streams the issues, since a list of a hundred thousand would take more memory than the catalogs.
impl Serialize for IssuesJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.list.iter().map(|issue| IssueJson::new(issue, self.snapshot)))
    }
}

#[derive(Serialize)]
struct IssueJson<'a> {
    severity: String,
    rule: &'a str,
    #[serde(flatten)]
    place: PlaceJson,
    definition: Option<&'a str>,
    message: &'a str,
    help: Option<&'a str>,
    related: Vec<RelatedJson<'a>>,
    fixes: Vec<FixJson<'a>>,
}

#[derive(Serialize)]
struct PlaceJson {
    file: String,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

#[derive(Serialize)]
struct RelatedJson<'a> {
    #[serde(flatten)]
    place: PlaceJson,
    message: &'a str,
}

#[derive(Serialize)]
struct FixJson<'a> {
    title: &'a str,
    safe: bool,
    edits: Option<Vec<EditJson>>,
}

#[derive(Serialize)]
struct EditJson {
    #[serde(flatten)]
    place: PlaceJson,
    text: String,
}

impl<'a> IssueJson<'a> {
    fn new(issue: &'a Issue, snapshot: &Snapshot) -> Self {
        let mut related = Vec::new();
        if let Some((place, message)) = issue.related() {
            related.push(RelatedJson { place: PlaceJson::new(place), message });
        }
        Self {
            severity: issue.severity().to_string(),
            rule: issue.rule(),
            place: PlaceJson::new(&issue.place),
            definition: issue.definition(),
            message: issue.message(),
            help: issue.help(),
            related,
            fixes: issue.fixes().iter().map(|fix| FixJson::new(issue, fix, snapshot)).collect(),
        }
    }
}

impl PlaceJson {
    fn new(place: &Place) -> Self {
        Self {
            file: place.file.to_string(),
            line: place.position.line,
            column: place.position.column,
            end_line: place.end.line,
            end_column: place.end.column,
        }
    }
}

impl<'a> FixJson<'a> {
    fn new(issue: &Issue, fix: &'a Fix, snapshot: &Snapshot) -> Self {
        let edits = snapshot.edits_of(issue, fix).map(|edits| edits.iter().map(EditJson::new).collect());
        Self { title: fix.title(), safe: fix.is_safe(), edits }
    }
}

impl EditJson {
    fn new(edit: &TextEdit) -> Self {
        Self { place: PlaceJson::new(&edit.place), text: edit.text().to_owned() }
    }
}
