//! The bar at the bottom: the folder, the counts, and the state of the bake, the watch and the exports on save.

use std::collections::HashSet;

use eframe::egui::{Align, Frame, Label, Layout, Margin, Panel, Response, RichText, Ui};

use super::export_status::{Standing, StatusWords};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Memo, Tone, palette};
use crate::app::project::Project;
use crate::core::kinds::has_phases;
use crate::core::lab::loose_ends::LooseEnds;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed};
use crate::core::workspace::shown_path::shown;

const HEIGHT: f32 = 26.0;
const ROOM_FOR_THE_FOLDER: f32 = 140.0;

#[derive(Default)]
pub(in crate::app) struct StatusBar {
    /// For a revision.
    counts: Memo<u64, String>,
}

impl StatusBar {
    pub fn show(&mut self, ui: &mut Ui, project: &Project, commands: &mut Vec<Command>) {
        let counts = self.counts.get(project.current.number, || counts(&project.current.snapshot));
        let frame = Frame::new().fill(palette(ui).panel).inner_margin(Margin::symmetric(10, 0));
        Panel::bottom("status").frame(frame).exact_size(HEIGHT).show(ui, |ui| {
            kit::from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                export_status(ui, project, commands);
                watch_status(ui, project);
                if project.awaits_slow_checks() {
                    let has_scenarios = project.current.snapshot.count(Kind::Scenario) > 0;
                    status(ui, Tone::Note, if has_scenarios { "Running scenarios" } else { "Checking recipes" });
                }
                bake_status(ui, project);
                // The counts matter least, so they give way in a narrow window.
                if ui.available_width() > kit::text_width(ui, counts, kit::theme::small_font()) + ROOM_FOR_THE_FOLDER {
                    kit::caption(ui, counts);
                }
                ui.add_space(16.0);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| folder(ui, project, commands));
            });
        });
    }
}

/// The phases of a substance count as one, as they do in the lists.
fn counts(snapshot: &Snapshot) -> String {
    let count = |kind| {
        if !has_phases(kind) {
            return snapshot.count(kind);
        }
        let keys: HashSet<_> = snapshot.definitions(kind).iter().map(|record| record.entry.key()).collect();
        keys.len()
    };
    let counts: Vec<_> = baked_kinds(snapshot).map(|kind| counted(count(kind), kind.name())).collect();
    counts.join("  ·  ")
}

fn baked_kinds(snapshot: &Snapshot) -> impl Iterator<Item = Kind> {
    Kind::WITH_IDS.into_iter().filter(|&kind| snapshot.settings.reads(kind))
}

/// The bar is filled from the right, so the mark stands before the words.
fn status(ui: &mut Ui, tone: Tone, words: &str) -> Response {
    let response = kit::caption(ui, words);
    kit::tone_mark(ui, tone);
    ui.add_space(10.0);
    response
}

/// The most pressing state among the exports on save. A click leads to their list.
fn export_status(ui: &mut Ui, project: &Project, commands: &mut Vec<Command>) {
    let kept_exports = project.kept_exports();
    let Some(worst) = kept_exports.iter().map(StatusWords::of).max_by_key(|words| words.standing) else { return };
    let link = ui.link(RichText::new(&worst.brief).font(kit::theme::small_font()));
    kit::tone_mark(ui, worst.standing.tone());
    ui.add_space(10.0);
    let link = link.on_hover_ui(|ui| {
        for kept in kept_exports {
            let words = StatusWords::of(kept);
            kit::remark(ui, words.standing.tone(), &format!("{}. {}", kept.request.target.description(), words.full));
        }
        // With unsaved edits, the window's scenarios and rates are not those that were exported.
        if worst.standing <= Standing::ImagesLeftOut && !project.has_unsaved() {
            for sentence in LooseEnds::of(&project.current.snapshot, &[]).sentences(|found| found.name.clone()) {
                kit::remark(ui, Tone::Warning, &sentence);
            }
        }
        kit::weak(ui, "Click to see or stop the exports on save.");
    });
    if link.clicked() {
        commands.push(Command::Do(Action::Export));
    }
}

fn watch_status(ui: &mut Ui, project: &Project) {
    let Some(watcher) = &project.watcher else {
        status(ui, Tone::Note, "Not watching");
        return;
    };
    if project.session.out_of_reach_because().is_some() {
        status(ui, Tone::Error, "Waiting for the files");
    } else if project.current.snapshot.sources.failure.is_some() {
        status(ui, Tone::Error, "Waiting for the folder");
    } else if let Some(reason) = &watcher.polling_because {
        status(ui, Tone::Warning, "Polling").on_hover_text(format!("The system cannot watch the folder: {reason}"));
    } else {
        status(ui, Tone::Good, "Watching");
    }
}

fn bake_status(ui: &mut Ui, project: &Project) {
    let is_blocked = |kind: &Kind| !project.current.snapshot.can_bake(*kind);
    let blocked: Vec<_> = baked_kinds(&project.current.snapshot).filter(is_blocked).map(Kind::plural).collect();
    if project.is_loading {
        status(ui, Tone::Note, "Loading");
    } else if project.session.out_of_reach_because().is_some() {
        status(ui, Tone::Error, "Cannot be saved");
    } else if project.is_bake_refused {
        status(ui, Tone::Error, "Bake blocked");
    } else if blocked.is_empty() {
        status(ui, Tone::Good, "Baked");
    } else if blocked.len() == baked_kinds(&project.current.snapshot).count() {
        status(ui, Tone::Error, "Bake blocked");
    } else {
        status(ui, Tone::Error, &format!("Bake blocked: {}", listed(blocked, "and")));
    }
}

fn folder(ui: &mut Ui, project: &Project, commands: &mut Vec<Command>) {
    if kit::icon_button(ui, Icon::FOLDER, "Open another folder").clicked() {
        commands.push(Command::Do(Action::OpenFolder));
    }
    let name = match &project.folder {
        Some(folder) => shown(folder),
        None => "Built-in starter catalogs".to_owned(),
    };
    ui.add(Label::new(RichText::new(name).small().weak()).truncate());
}
