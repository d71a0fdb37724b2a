//! What differs between two versions of the catalogs: in words, and on request as the lines of the files.

use eframe::egui::{ScrollArea, Ui};

use super::diff_rows;
use crate::app::kit::{self, TableRow};
use crate::core::diff::difference::{ChangeKind, Difference, OldAndNew};
use crate::core::diff::in_words::{DefinitionChange, WordedChange};
use crate::core::edit::session::unsaved_files;
use crate::core::snapshot::Snapshot;

const MOST_SHARE_OF_WINDOW: f32 = 0.45;

#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::app) enum ChangeView {
    #[default]
    Words,
    Files,
}

pub(in crate::app) struct ChangeList {
    rows: Vec<DefinitionChange>,
    lines: Vec<kit::DiffRow>,
}

impl ChangeList {
    pub fn new(differences: &[Difference], snapshots: OldAndNew<&Snapshot>) -> Self {
        let mut rows = Vec::new();
        for difference in differences.iter().filter(|difference| difference.change != ChangeKind::Affected) {
            rows.extend(difference.lines_in_words(snapshots));
        }
        rows.extend(change_of_name(snapshots));
        let lines = diff_rows::of_files(&unsaved_files(&snapshots.old.sources, &snapshots.new.sources));
        Self { rows, lines }
    }

    pub fn show(&self, ui: &mut Ui, shown: &mut ChangeView) {
        if self.lines.is_empty() {
            return;
        }
        kit::segmented(ui, shown, &[(ChangeView::Words, "In words"), (ChangeView::Files, "In the files")]);
        match shown {
            ChangeView::Files => kit::diff_view(ui, &self.lines),
            ChangeView::Words if self.rows.is_empty() => {
                kit::weak(ui, "No definition means anything else. The files show what has changed in their text.");
            }
            ChangeView::Words => {
                let most_height = ui.ctx().content_rect().height() * MOST_SHARE_OF_WINDOW;
                ScrollArea::vertical()
                    .id_salt("changes")
                    .max_height(most_height)
                    .show(ui, |ui| table_of_definitions(ui, &self.rows));
            }
        }
    }
}

pub(in crate::app) fn table_of_definitions(ui: &mut Ui, rows: &[DefinitionChange]) {
    let [what, was, now] = change_columns();
    let columns = [kit::text_column("Definition", 1.3), what, was, now];
    kit::table(ui, &columns, rows.len(), |row| {
        let DefinitionChange { definition, change } = &rows[row.index];
        row.text(definition);
        change_cells(row, change);
    });
}

/// The name means nothing to the game's rules, so it is not among the differences.
fn change_of_name(snapshots: OldAndNew<&Snapshot>) -> Option<DefinitionChange> {
    let values = snapshots.map(|snapshot| snapshot.name().unwrap_or_default().to_owned());
    let change = WordedChange { place: "Name".to_owned(), values };
    if change.values.old == change.values.new {
        return None;
    }
    Some(DefinitionChange { definition: "Game".to_owned(), change })
}

/// The changes in one definition.
pub(in crate::app) fn table(ui: &mut Ui, changes: &[WordedChange]) {
    kit::table(ui, &change_columns(), changes.len(), |row| change_cells(row, &changes[row.index]));
}

fn change_columns() -> [kit::TableColumn; 3] {
    [kit::text_column("What", 2.0), kit::text_column("Was", 1.3), kit::text_column("Now", 1.3)]
}

fn change_cells(row: &mut TableRow<'_>, change: &WordedChange) {
    row.text(&change.place);
    row.weak(&change.values.old);
    row.text(&change.values.new);
}
