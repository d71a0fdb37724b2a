//! What differs between two versions of the catalogs: in words, and on request as the lines of the files.

use eframe::egui::{ScrollArea, Ui};

use super::diff_rows;
use crate::app::kit::{self, TableRow};
use crate::core::diff::difference::{ChangeKind, Difference, OldAndNew};
use crate::core::diff::in_words::WordedChange;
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
    rows: Vec<ChangeRow>,
    lines: Vec<kit::DiffRow>,
}

struct ChangeRow {
    definition: String,
    change: WordedChange,
}

impl ChangeList {
    pub fn new(differences: &[Difference], snapshots: OldAndNew<&Snapshot>) -> Self {
        let mut rows = Vec::new();
        for difference in differences.iter().filter(|difference| difference.change != ChangeKind::Affected) {
            let mut changes = difference.fields_in_words(snapshots);
            if changes.is_empty() {
                changes.push(WordedChange { place: difference.what_happened(), values: OldAndNew::default() });
            }
            rows.extend(changes.into_iter().map(|change| ChangeRow { definition: difference.title(), change }));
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
                ScrollArea::vertical().id_salt("changes").max_height(most_height).show(ui, |ui| self.table(ui));
            }
        }
    }

    fn table(&self, ui: &mut Ui) {
        let [what, was, now] = change_columns();
        let columns = [kit::text_column("Definition", 1.3), what, was, now];
        kit::table(ui, &columns, self.rows.len(), |row| {
            let ChangeRow { definition, change } = &self.rows[row.index];
            row.text(definition);
            change_cells(row, change);
        });
    }
}

/// The name means nothing to the game's rules, so it is not among the differences.
fn change_of_name(snapshots: OldAndNew<&Snapshot>) -> Option<ChangeRow> {
    let values = snapshots.map(|snapshot| snapshot.name().unwrap_or_default().to_owned());
    let change = WordedChange { place: "Name".to_owned(), values };
    (change.values.old != change.values.new).then(|| ChangeRow { definition: "Game".to_owned(), change })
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
