//! The dialog that copies an image into the folder, for one field.

use std::path::{Path, PathBuf};

use eframe::egui::{Response, Ui};

use crate::app::command::Command;
use crate::app::file_picker::{PathField, Pick};
use crate::app::kit::{self, DialogAnswer, DialogState, Memo, Tone};
use crate::app::view::View;
use crate::core::edit::identity::handles::Spot;
use crate::core::text::phrase::sentence;
use crate::core::workspace::image_intake::{ImageIntake, IntakeError};

const WIDTH: f32 = 540.0;

pub(in crate::app) struct CopyImageDialog {
    /// The field that gets the image.
    spot: Spot,
    /// Where in the catalog folder the copy goes, unless the user says otherwise.
    home: String,
    original: PathField,
    /// Until the user has typed one, the copy's path follows the original's name.
    typed_path: Option<String>,
    plan: Memo<PlanInputs, Result<ImageIntake, IntakeError>>,
}

#[derive(PartialEq)]
struct PlanInputs {
    from: PathBuf,
    to: String,
    revision: u64,
}

impl CopyImageDialog {
    pub fn new(spot: Spot, home: String) -> Self {
        Self { spot, home, original: PathField::default(), typed_path: None, plan: Memo::default() }
    }

    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        let Some(folder) = view.folder else { return DialogState::Closed };
        kit::ask(ui, "Copy an image in", WIDTH, |ui| {
            kit::weak(ui, "The game finds only images in the catalog folder. The original stays where it is.");
            let inputs = self.inputs(ui);
            let Some(plan) = self.plan(folder, view) else {
                return DialogState::after(kit::confirm(ui, "Copy and use it", Some("Give an image first"), &[]));
            };
            let intake = match plan {
                Ok(intake) => intake,
                Err(error) => return self.show_refusal(ui, &error),
            };
            let mut action = "Copy and use it";
            if matches!(intake, ImageIntake::AlreadyHere(_)) {
                kit::remark(ui, Tone::Note, "The folder has this very image already, so nothing needs copying.");
                action = "Use it";
            }
            let answer = kit::confirm(ui, action, None, &inputs);
            if answer == Some(DialogAnswer::Confirmed) {
                view.send(Command::TakeImage(self.spot.clone(), intake));
            }
            DialogState::after(answer)
        })
    }

    fn inputs(&mut self, ui: &mut Ui) -> [Response; 2] {
        kit::caption(ui, "The image: type its path, or browse for it");
        let original = self.original.show(ui, "Path of the image", Pick::Image);
        kit::focus_first(&original);
        kit::caption(ui, "Its place in the catalog folder");
        let mut path = self.path_of_copy();
        let copy = kit::input(ui, "Path of the copy", ui.available_width(), &mut path);
        if copy.changed() {
            self.typed_path = Some(path);
        }
        [original, copy]
    }

    fn path_of_copy(&self) -> String {
        if let Some(typed) = &self.typed_path {
            return typed.clone();
        }
        let original = self.original.path().unwrap_or_default();
        let name = original.file_name().unwrap_or_default().to_string_lossy();
        if self.home.is_empty() { name.into_owned() } else { format!("{}/{name}", self.home) }
    }

    /// `None` until an image is given.
    fn plan(&mut self, folder: &Path, view: &View<'_>) -> Option<Result<ImageIntake, IntakeError>> {
        let from = self.original.path()?;
        let to = self.path_of_copy();
        let inputs = PlanInputs { from: from.clone(), to: to.clone(), revision: view.revision };
        let plan = self.plan.get(inputs, || ImageIntake::plan(folder, &view.snapshot.sources.images, &from, &to));
        Some(plan.clone())
    }

    fn show_refusal(&mut self, ui: &mut Ui, error: &IntakeError) -> DialogState {
        let reason = sentence(&error.to_string());
        // A path that is still being typed is no cause for alarm.
        let tone = if *error == IntakeError::NoFile { Tone::Note } else { Tone::Error };
        kit::remark(ui, tone, &reason);
        if let IntakeError::Taken { free_path: Some(free_path), .. } = error
            && ui.button(format!("Call the copy {free_path}")).clicked()
        {
            self.typed_path = Some(free_path.clone());
        }
        DialogState::after(kit::confirm(ui, "Copy and use it", Some(&reason.replace('`', "")), &[]))
    }
}
