//! What the Export dialog asks: the format, the places, and whether the export follows the saves.

use std::path::{self, Path, PathBuf};

use eframe::egui::{Response, Ui};
use strum::VariantArray;

use crate::app::file_picker::{PathField, Pick};
use crate::app::kit::{self, Tone};
use crate::app::project::export_on_save::KeptExport;
use crate::app::view::View;
use crate::core::exchange::export::ExportTarget;
use crate::core::workspace::exporter::ExportRequest;
use crate::core::workspace::shown_path::shown;

const NO_FOLDER: &str = "The built-in starter is not on disk. Save it as a folder first.";
const PATH_IS_KEPT: &str = "This path is exported after each save. Choose another, or stop that export first.";
/// Unity ships what is in this folder as it is, and compiles none of it.
const UNITY_DATA_FOLDER: &str = "StreamingAssets";

pub(super) struct ExportForm {
    target: ExportTarget,
    pub follows_saves: bool,
    path: PathField,
    copies_images: bool,
    image_folder: PathField,
    /// While the folder for the images reads so, nobody has chosen it, and it follows the export's path.
    suggested_image_folder: String,
}

impl ExportForm {
    /// Where there are exports on save, it suggests a target that they lack, beside the last of them.
    pub fn new(catalog_folder: Option<&Path>, kept_exports: &[KeptExport]) -> Self {
        let is_kept = |target| kept_exports.iter().any(|kept| kept.request.target == target);
        let target =
            ExportTarget::VARIANTS.iter().copied().find(|&target| !is_kept(target)).unwrap_or(ExportTarget::Json);
        let last_export = kept_exports.last().map(|kept| kept.request.out.as_path());
        let path = match last_export.or(catalog_folder) {
            Some(neighbour) => PathField::starting_at(shown(&usual_path_beside(neighbour, target))),
            None => PathField::for_new_file(target.usual_file_name()),
        };
        Self {
            target,
            follows_saves: false,
            path,
            copies_images: false,
            image_folder: PathField::default(),
            suggested_image_folder: String::new(),
        }
    }

    /// Gives its text inputs.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> Vec<Response> {
        self.choose_target(ui);
        let pick = if writes_a_folder(self.target) { Pick::Folder } else { Pick::NewFile };
        let typed_path = self.path.show(ui, "Export path", pick);
        kit::focus_first(&typed_path);
        let mut inputs = vec![typed_path];
        if self.is_onto_a_kept_export(view) {
            kit::remark(ui, Tone::Warning, PATH_IS_KEPT);
        } else {
            kit::weak(ui, self.what_is_there());
        }

        choice_for_a_folder(ui, view, &mut self.copies_images, "Copy the images in use");
        if self.copies_images {
            self.suggest_image_folder();
            inputs.push(self.image_folder.show(ui, "Folder for the images", Pick::Folder));
            kit::weak(ui, "A file there that has the path of one of your images is replaced.");
        }
        choice_for_a_folder(ui, view, &mut self.follows_saves, "Export again after each save");
        if self.follows_saves {
            kit::weak(
                ui,
                "The export is written at once. It has what is saved, by the window or by any other program.",
            );
        } else {
            kit::weak(ui, "The export has what the window shows, unsaved changes included.");
        }
        inputs
    }

    fn choose_target(&mut self, ui: &mut Ui) {
        let choices: Vec<_> = ExportTarget::VARIANTS.iter().map(|&target| (target, target.description())).collect();
        if kit::dropdown(ui, "Export as", ui.available_width(), &mut self.target, &choices) {
            let earlier_path = self.path.path().unwrap_or_default();
            self.path.text = shown(&usual_path_beside(&earlier_path, self.target));
        }
    }

    /// It always has something to say, so that the dialog keeps its height while a path is typed.
    fn what_is_there(&self) -> &'static str {
        let Some(out) = self.path.path().map(absolute) else { return "Type or choose where the export goes." };
        if out.parent().is_some_and(|folder| !folder.exists()) {
            return "The folder that this lies in does not exist yet, and will be made.";
        }
        match (writes_a_folder(self.target), out.exists()) {
            (false, false) => "This will be a new file.",
            (false, true) => "There is a file at this path, which an export would replace.",
            (true, false) => "This will be a new folder.",
            (true, true) => "In this folder, any file with the name of an exported one will be replaced.",
        }
    }

    /// Beside the export, the images are where its relative paths lead.
    fn suggest_image_folder(&mut self) {
        if self.image_folder.text != self.suggested_image_folder {
            return;
        }
        let out = self.path.path().unwrap_or_default();
        self.suggested_image_folder = out.parent().map(shown).unwrap_or_default();
        self.image_folder.text.clone_from(&self.suggested_image_folder);
    }

    pub fn request(&self) -> ExportRequest {
        let images = if self.copies_images { self.image_folder.path() } else { None };
        // An export on save is remembered, and the next run may start in another working directory.
        let out = self.path.path().map(absolute).unwrap_or_default();
        ExportRequest { target: self.target, out, images: images.map(absolute) }
    }

    pub fn obstacle(&self, view: &View<'_>) -> Option<&'static str> {
        if self.path.path().is_none() {
            return Some("Give a path first");
        }
        if self.is_onto_a_kept_export(view) {
            return Some(PATH_IS_KEPT);
        }
        if self.copies_images && self.image_folder.path().is_none() {
            return Some("Give a folder for the images first");
        }
        None
    }

    /// A single export would put unsaved edits where the status bar promises what is saved.
    fn is_onto_a_kept_export(&self, view: &View<'_>) -> bool {
        let out = self.request().out;
        !self.follows_saves && view.kept_exports.iter().any(|kept| kept.request.out == out)
    }
}

fn usual_path_beside(neighbour: &Path, target: ExportTarget) -> PathBuf {
    let data_folder = neighbour.ancestors().find(|folder| folder.ends_with(UNITY_DATA_FOLDER));
    let neighbour = match data_folder {
        Some(data_folder) if target == ExportTarget::CSharp => data_folder,
        _ => neighbour,
    };
    neighbour.with_file_name(target.usual_file_name())
}

fn writes_a_folder(target: ExportTarget) -> bool {
    Path::new(target.usual_file_name()).extension().is_none()
}

/// A checkbox that the built-in starter has no use for.
fn choice_for_a_folder(ui: &mut Ui, view: &View<'_>, flag: &mut bool, text: &str) {
    let shown = ui.add_enabled_ui(view.folder.is_some(), |ui| kit::checkbox(ui, flag, text));
    shown.inner.on_disabled_hover_text(NO_FOLDER);
}

fn absolute(typed: PathBuf) -> PathBuf {
    path::absolute(&typed).unwrap_or(typed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_are_suggested_where_unity_compiles_them() {
        let data = Path::new("Assets/StreamingAssets/data/catalogs.json");
        assert_eq!(usual_path_beside(data, ExportTarget::CSharp), Path::new("Assets/Generated"));
        assert_eq!(usual_path_beside(data, ExportTarget::Ron), Path::new("Assets/StreamingAssets/data/catalogs.ron"));
        assert_eq!(usual_path_beside(Path::new("out/a.json"), ExportTarget::CSharp), Path::new("out/Generated"));
    }
}
