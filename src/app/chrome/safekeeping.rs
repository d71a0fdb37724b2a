//! The dialogs that stand between the user and losing work.

use eframe::egui::{Label, ScrollArea, Ui};

use crate::app::command::{Command, Departure};
use crate::app::kit::{self, Tone};
use crate::app::view::View;
use crate::core::edit::change::text_of;
use crate::core::edit::merge::{Choice, line_diff};
use crate::core::edit::session::{Conflict, Unsaved};
use crate::core::text::phrase::{counted, printable, quoted};
use crate::core::workspace::journal::LeftBehind;

/// The changes to some files, line by line.
pub(in crate::app) fn diff_lines(files: &[Unsaved]) -> Vec<String> {
    let lines = |file: &Unsaved| {
        std::iter::once(format!("# {}", file.path)).chain(line_diff(text_of(&file.saved), text_of(&file.current)))
    };
    files.iter().flat_map(lines).map(|line| printable(&line.replace('\t', "    ")).into_owned()).collect()
}

pub(super) fn unsaved(ui: &Ui, view: &mut View<'_>, lines: &[String], departure: Option<&Departure>) -> bool {
    kit::ask(ui, if departure.is_some() { "Save your changes first?" } else { "Unsaved changes" }, 780.0, |ui| {
        kit::diff_view(ui, lines);
        kit::dialog_buttons(ui, |ui| {
            let saves = kit::primary_button(ui, "Save all");
            kit::focus_first(&saves);
            let discards = departure.filter(|_| ui.button("Discard them").clicked());
            view.commands.extend(saves.clicked().then(|| Command::Save(departure.cloned())));
            view.commands.extend(discards.cloned().map(Command::Depart));
            saves.clicked()
                || discards.is_some()
                || ui.button(if departure.is_some() { "Cancel" } else { "Close" }).clicked()
        })
    })
}

pub(super) fn recover(ui: &Ui, view: &mut View<'_>, work: &LeftBehind, lines: &[String]) -> bool {
    kit::ask(ui, "Unsaved work was found", 780.0, |ui| {
        kit::weak(ui, "The Workshop stopped before these changes were saved.");
        kit::diff_view(ui, lines);
        kit::dialog_buttons(ui, |ui| {
            let restores = kit::primary_button(ui, "Restore it");
            kit::focus_first(&restores);
            let is_answered = restores.clicked() || ui.button("Discard it").clicked();
            view.commands.extend(is_answered.then(|| Command::Recover(work.clone(), restores.clicked())));
            is_answered || ui.button("Ask me next time").clicked()
        })
    })
}

pub(super) fn conflict(ui: &Ui, view: &mut View<'_>, conflict: &Conflict, choices: &mut [Option<Choice>]) -> bool {
    kit::ask(ui, "Changed here and on disk", 860.0, |ui| {
        let gone = if conflict.on_disk.is_none() { " The file has been deleted there." } else { "" };
        let places = counted(choices.len(), "place");
        kit::remark(
            ui,
            Tone::Warning,
            &format!(
                "{} changed on disk in {places} that you have edited too. The rest is merged.{gone}",
                quoted(&conflict.file.path)
            ),
        );
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 260.0).show(ui, |ui| {
            for (index, (clash, choice)) in conflict.merge.clashes.iter().zip(&mut *choices).enumerate() {
                ui.push_id(index, |ui| {
                    let sides = clash.in_context(text_of(&conflict.file.saved));
                    ui.separator();
                    kit::grid(ui, 2, 200.0, |ui, side| {
                        kit::caption(ui, ["Yours", "On disk"][side]);
                        let text = unindented(&sides[side][..sides[side].floor_char_boundary(4000)]);
                        ui.add(
                            Label::new(kit::code(if text.is_empty() { "(nothing)" } else { &text }))
                                .wrap()
                                .selectable(true),
                        );
                        ui.add_space(6.0);
                    });
                    kit::segmented(
                        ui,
                        choice,
                        &[
                            (Some(Choice::Mine), "Keep mine"),
                            (Some(Choice::Theirs), "Take theirs"),
                            (Some(Choice::Both), "Keep both"),
                        ],
                    );
                });
            }
        });
        let chosen: Option<Vec<_>> = choices.iter().copied().collect();
        let answer = kit::confirm(ui, "Merge", chosen.is_none().then_some("Choose a side in each place first"), false);
        view.commands.extend(
            chosen.filter(|_| answer == Some(true)).map(|chosen| Command::Resolve(Box::new(conflict.clone()), chosen)),
        );
        answer.is_some()
    })
}

fn unindented(text: &str) -> String {
    let indent = &text[..text.len() - text.trim_start_matches([' ', '\t']).len()];
    text.lines().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

pub(super) fn rescue(ui: &Ui, text: &str) -> bool {
    kit::ask(ui, "Your text was not applied", 640.0, |ui| {
        kit::weak(ui, "The definition changed on disk while you were typing. Here is what you wrote.");
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.add(Label::new(kit::code(text)).selectable(true)));
        let answer = kit::confirm(ui, "Copy it", None, false);
        (answer == Some(true)).then(|| ui.ctx().copy_text(text.to_owned()));
        answer.is_some()
    })
}
