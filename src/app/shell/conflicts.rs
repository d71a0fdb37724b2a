//! The dialog for what was changed both here and on disk.

use eframe::egui::{Frame, Label, Margin, ScrollArea, Ui};

use crate::app::command::Command;
use crate::app::kit::{self, DialogState, Tone};
use crate::app::view::View;
use crate::app::widgets::diff_rows::{self, displayable};
use crate::core::diff::conflict_in_words::WordedConflict;
use crate::core::edit::merge::{Cause, Choices, Conflict, Side};
use crate::core::edit::session::Session;
use crate::core::text::parser::parse_value;
use crate::core::text::phrase::{counted, printable};

/// The session merges the unsaved edits into what is on disk.
const MINE: Side = Side::Incoming;
const THEIRS: Side = Side::Resident;

/// With more conflicts than this, a side is chosen for all at once.
const MOST_LISTED: usize = 50;
/// A longer text is cut short in its card.
const MOST_BYTES_SHOWN: usize = 2000;
/// An earlier value that is longer is not quoted in the explanation.
const MOST_BYTES_QUOTED: usize = 60;
/// The room that the heading, the buttons and the margins take.
const HEIGHT_AROUND_LIST: f32 = 220.0;

/// It shows the conflicts as they are in each frame, so it closes by itself when they are gone.
#[derive(Default)]
pub(in crate::app) struct ConflictDialog {
    choices: Choices,
}

impl ConflictDialog {
    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        let conflicts = view.session.conflicts();
        if conflicts.is_empty() {
            return DialogState::Closed;
        }
        kit::ask(ui, "Changed here and on disk", 760.0, |ui| {
            let places = counted(conflicts.len(), "place");
            let summary = format!("The files changed in {places} that you have edited too. All else will be merged.");
            kit::remark(ui, Tone::Warning, &summary);
            ui.add_space(4.0);
            self.list(ui, view.session);
            kit::dialog_buttons(ui, |ui| self.buttons(ui, view))
        })
    }

    fn list(&mut self, ui: &mut Ui, session: &Session) {
        let conflicts = session.conflicts();
        let height = ui.ctx().content_rect().height() - HEIGHT_AROUND_LIST;
        let clear_of_scroll_bar = Margin { right: 10, ..Margin::ZERO };
        let area =
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).content_margin(clear_of_scroll_bar);
        area.show(ui, |ui| {
            for conflict in conflicts.iter().take(MOST_LISTED) {
                ui.push_id(conflict.site.to_string(), |ui| self.ask_about(ui, session, conflict));
            }
            if conflicts.len() > MOST_LISTED {
                kit::weak(ui, format!("and {} more", conflicts.len() - MOST_LISTED));
            }
        });
    }

    fn ask_about(&mut self, ui: &mut Ui, session: &Session, conflict: &Conflict) {
        ui.separator();
        let mut choice = self.choices.get(conflict).copied();
        let sides = [(Some(MINE), "Keep mine"), (Some(THEIRS), "Take theirs")];
        let worded = WordedConflict::new(conflict, &[session.snapshot(), session.saved()]);
        let has_changed = kit::heading_row(ui, &worded.heading, |ui| kit::segmented(ui, &mut choice, &sides));
        if has_changed && let Some(side) = choice {
            self.choices.insert(conflict.clone(), side);
        }
        kit::caption(ui, explanation(session, conflict, &worded));
        let columns = [MINE, THEIRS];
        kit::grid(ui, columns.len(), 200.0, |ui, column| side_card(ui, conflict, &worded, columns[column], choice));
    }

    fn buttons(&mut self, ui: &mut Ui, view: &mut View<'_>) -> DialogState {
        let conflicts = view.session.conflicts();
        // Those past the list can only be chosen all at once, so the first of them stands for the rest.
        let is_decided = conflicts.iter().take(MOST_LISTED + 1).all(|conflict| self.choices.contains_key(conflict));
        let obstacle = if is_decided { None } else { Some("Choose a side in each place first") };
        let merge_button = kit::primary_button_unless(ui, "Merge", obstacle);
        let later_button = ui.button("Decide later");
        if conflicts.len() > 1 {
            ui.add_space(16.0);
            if ui.button("All theirs").clicked() {
                self.choose_for_all(conflicts, THEIRS);
            }
            if ui.button("All mine").clicked() {
                self.choose_for_all(conflicts, MINE);
            }
        }
        if merge_button.clicked() {
            view.send(Command::Resolve(self.choices.clone()));
        }
        DialogState::closed_by(&[merge_button, later_button])
    }

    fn choose_for_all(&mut self, conflicts: &[Conflict], side: Side) {
        self.choices = conflicts.iter().map(|conflict| (conflict.clone(), side)).collect();
    }
}

fn explanation(session: &Session, conflict: &Conflict, worded: &WordedConflict) -> String {
    let place = match &conflict.site.subject {
        Some(subject) => format!("This {} is in {}", subject.kind, conflict.site.file),
        None => format!("This is in {}", conflict.site.file),
    };
    let what_happened = match conflict.cause {
        Cause::Unreadable => explain_unreadable(conflict),
        Cause::ChangedInTwoWays => explain_two_changes(conflict, worded),
        Cause::ChangedAndRemoved | Cause::RenumberedAndRemoved => explain_removal(session, conflict).to_owned(),
    };
    printable(&format!("{place}. {what_happened}")).into_owned()
}

fn explain_unreadable(conflict: &Conflict) -> String {
    if conflict.site.subject.is_none() {
        return "It cannot be merged by definition, so the side that you choose replaces the whole file.".to_owned();
    }
    let is_mine_sound = conflict.texts.incoming.as_deref().is_some_and(|mine| parse_value(mine).is_ok());
    let whose = if is_mine_sound { "Theirs" } else { "Yours" };
    format!("{whose} has a syntax error. Once that is mended, the two are merged field by field.")
}

fn explain_two_changes(conflict: &Conflict, worded: &WordedConflict) -> String {
    match worded.versions.base.as_ref().or(conflict.texts.base.as_ref()) {
        Some(base) if base.len() <= MOST_BYTES_QUOTED && !base.contains('\n') => format!("It was {base}."),
        Some(_) => "Both changed it.".to_owned(),
        None => "Both added it.".to_owned(),
    }
}

fn explain_removal(session: &Session, conflict: &Conflict) -> &'static str {
    if session.is_gone_from_disk(&conflict.site.file) {
        "You changed it, and the whole file is gone from disk. Keeping yours brings back only this."
    } else if conflict.texts.resident.is_none() {
        "You changed it, and it was removed on disk."
    } else {
        "You removed it, and it was changed on disk."
    }
}

fn side_card(ui: &mut Ui, conflict: &Conflict, worded: &WordedConflict, side: Side, choice: Option<Side>) {
    let caption = if side == MINE { "Mine" } else { "Theirs, on disk" };
    let fill = if choice == Some(side) { kit::palette(ui).selected } else { kit::palette(ui).canvas };
    Frame::new().fill(fill).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        kit::caption(ui, caption);
        // Two sides that differ only in what words leave out, such as a key, must still be told apart.
        let are_told_apart = worded.versions.resident != worded.versions.incoming;
        match worded.versions.as_ref().of(side) {
            Some(words) if are_told_apart => {
                ui.add(Label::new(excerpt(words)).wrap().selectable(true));
            }
            _ => side_text(ui, conflict.texts.base.as_deref(), conflict.texts.as_ref().of(side).as_deref()),
        }
    });
    ui.add_space(6.0);
}

/// A short value is shown whole, and a long one by the lines in which it differs from `base`.
fn side_text(ui: &mut Ui, base: Option<&str>, text: Option<&str>) {
    let Some(text) = text else {
        ui.label("Removed");
        return;
    };
    let shown = excerpt(text);
    let changes = match base {
        Some(base) if text.contains('\n') => diff_rows::between(&excerpt(base), &shown),
        _ => Vec::new(),
    };
    if changes.is_empty() {
        ui.add(Label::new(kit::code(shown)).wrap().selectable(true));
    } else {
        kit::wrapped_diff(ui, &changes);
    }
}

/// The start of a value, without the indentation that its later lines have in the file.
fn excerpt(text: &str) -> String {
    let last_line = text.lines().last().unwrap_or_default();
    let indent_length = last_line.len() - last_line.trim_start().len();
    let indent = &last_line[..indent_length];
    let start = &text[..text.floor_char_boundary(MOST_BYTES_SHOWN)];
    let lines: Vec<_> = start.lines().map(|line| displayable(line.strip_prefix(indent).unwrap_or(line))).collect();
    let mut excerpt = lines.join("\n");
    if start.len() < text.len() {
        excerpt.push('…');
    }
    excerpt
}
