//! What a new definition would be like, found by making it in a copy of the catalogs.

use eframe::egui::Ui;

use crate::app::kit::{self, Tone};
use crate::app::preferences::TemperatureScale;
use crate::app::refusal;
use crate::app::widgets::links::tone_of;
use crate::app::widgets::meaning;
use crate::core::edit::EditError;
use crate::core::edit::intent::Intent;
use crate::core::lab::meaning::Meaning;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::words::issue::IssueWords;

#[derive(Default)]
pub(super) struct Outlook {
    /// An error among them keeps the definition from being made.
    faults: Vec<Fault>,
    meaning: Option<Meaning>,
    id: Option<u32>,
}

struct Fault {
    tone: Tone,
    sentence: String,
}

impl Outlook {
    pub fn of(snapshot: &Snapshot, kind: Kind, creation: &Intent) -> Self {
        let sources = match creation.plan(snapshot).and_then(|change| change.apply(&snapshot.sources)) {
            Ok(sources) => sources,
            Err(error) => return Self::refused(snapshot, &error),
        };
        let after = Snapshot::unchecked(sources, Some(snapshot));
        let Some(made) = creation.made(&after) else { return Self::default() };
        let mut faults = Vec::new();
        for issue in after.issues_of(made) {
            let message = IssueWords::new(&after, issue).message();
            // The dialog does not ask for own fields, so one that is required must not keep it from being made.
            faults.push(match issue.path().top_field() {
                Some(CUSTOM) => {
                    Fault { tone: Tone::Warning, sentence: format!("{message} Its form will ask for that.") }
                }
                _ => Fault { tone: tone_of(issue), sentence: message },
            });
        }
        Self { faults, meaning: Meaning::of(&after, made), id: snapshot.next_id(kind).ok() }
    }

    /// A blank definition has errors, as is meant, so they are not looked for.
    pub fn of_blank(snapshot: &Snapshot, kind: Kind, creation: &Intent) -> Self {
        match creation.plan(snapshot) {
            Ok(_) => Self { id: snapshot.next_id(kind).ok(), ..Self::default() },
            Err(error) => Self::refused(snapshot, &error),
        }
    }

    fn refused(snapshot: &Snapshot, error: &EditError) -> Self {
        Self {
            faults: vec![Fault { tone: Tone::Error, sentence: refusal::of_edit(snapshot, error) }],
            ..Self::default()
        }
    }

    pub fn refusal(&self) -> Option<&str> {
        let error = self.faults.iter().find(|fault| fault.tone == Tone::Error)?;
        Some(&error.sentence)
    }

    pub fn show(&self, ui: &mut Ui, scale: TemperatureScale) {
        for fault in &self.faults {
            kit::remark(ui, fault.tone, &fault.sentence);
        }
        if self.refusal().is_some() {
            return;
        }
        if let Some(meaning) = &self.meaning {
            meaning::show(ui, scale, meaning);
        }
        if let Some(id) = self.id {
            kit::weak(ui, format!("It gets id {id}."));
        }
    }
}
