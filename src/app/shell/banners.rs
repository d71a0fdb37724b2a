//! Strips below the menus, for what holds until the user does something about it.

use eframe::egui::{Align, Frame, Layout, Margin, Panel, Ui};

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Region, Tone, palette};
use crate::app::project::Project;
use crate::core::edit::session::Session;
use crate::core::index::leftover::Leftover;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted};

struct Banner {
    tone: Tone,
    message: String,
    /// The first is the main one.
    buttons: &'static [BannerButton],
}

struct BannerButton {
    label: &'static str,
    action: Action,
}

pub(in crate::app) fn show(ui: &mut Ui, project: &Project, commands: &mut Vec<Command>) {
    let banners = [
        of_starter(project),
        of_files_out_of_reach(&project.session),
        of_interrupted_save(&project.current.snapshot),
        of_conflicts(&project.session),
    ];
    kit::begin_region(ui, Region::Banners);
    for banner in banners.iter().flatten() {
        banner.show(ui, commands);
    }
}

fn of_starter(project: &Project) -> Option<Banner> {
    if project.folder.is_some() {
        return None;
    }
    let message = "These are the built-in starter catalogs. Save a copy to make them your own.".to_owned();
    let buttons = &[
        BannerButton { label: "Save a copy…", action: Action::NewFolder },
        BannerButton { label: "Start an empty game…", action: Action::NewEmptyGame },
        BannerButton { label: "Open a folder…", action: Action::OpenFolder },
    ];
    Some(Banner { tone: Tone::Note, message, buttons })
}

fn of_files_out_of_reach(session: &Session) -> Option<Banner> {
    let issue = session.out_of_reach_because()?;
    let is_of_whole_folder = issue.file() == ".";
    let place = if is_of_whole_folder { String::new() } else { format!("`{}:{}`: ", issue.file(), issue.line()) };
    let reason = capitalised(issue.message());
    let message = format!(
        "{place}{reason}. Your unsaved changes are kept here until that is mended, or you save them elsewhere."
    );
    let buttons = &[BannerButton { label: "Save as…", action: Action::SaveAs }];
    Some(Banner { tone: Tone::Error, message, buttons })
}

/// The record of the save comes before any copy, since the Workshop can clear that up itself.
fn of_interrupted_save(snapshot: &Snapshot) -> Option<Banner> {
    let leftovers = &snapshot.sources.leftovers;
    let record = leftovers.iter().find(|leftover| matches!(leftover, Leftover::Record { .. }));
    let leftover = record.or(leftovers.first())?;
    let issue = snapshot.issue_in_file(leftover.path())?;
    let what_happened = capitalised(issue.message());
    match leftover {
        Leftover::Record { .. } => {
            let buttons = &[BannerButton { label: "Clear up", action: Action::ClearUp }];
            Some(Banner { tone: Tone::Warning, message: format!("{what_happened}."), buttons })
        }
        Leftover::Copy { .. } => {
            let advice = capitalised(issue.help().unwrap_or_default());
            Some(Banner { tone: Tone::Warning, message: format!("{what_happened}. {advice}."), buttons: &[] })
        }
    }
}

fn of_conflicts(session: &Session) -> Option<Banner> {
    if session.conflicts().is_empty() {
        return None;
    }
    let places = counted(session.conflicts().len(), "place");
    let message = format!(
        "The files changed in {places} that you have edited too. Their changes are not shown until you choose."
    );
    let buttons = &[BannerButton { label: "Resolve…", action: Action::Resolve }];
    Some(Banner { tone: Tone::Warning, message, buttons })
}

impl Banner {
    fn show(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        // No two banners have the same main button.
        let id = ("banner", self.buttons.first().map(|button| button.label));
        let frame = Frame::new().fill(palette(ui).tint(self.tone)).inner_margin(Margin::symmetric(10, 6));
        Panel::top(id).frame(frame).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                self.show_buttons(ui, commands);
                kit::column(ui, ui.available_width(), |ui| {
                    // This sets the first line level with the buttons' words.
                    ui.add_space(4.0);
                    kit::remark(ui, self.tone, &self.message);
                });
            });
        });
    }

    fn show_buttons(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        for (index, button) in self.buttons.iter().enumerate() {
            let response = if index == 0 { kit::primary_button(ui, button.label) } else { ui.button(button.label) };
            if response.clicked() {
                commands.push(Command::Do(button.action));
            }
        }
    }
}
