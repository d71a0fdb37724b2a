//! Which dialog is open. Each has a file of its own, whose `show` says whether it stays open.

use eframe::egui::Ui;

use super::conflicts::ConflictDialog;
use super::copy_image::CopyImageDialog;
use super::export::ExportDialog;
use super::help::{about, shortcuts};
use super::new_definition::NewDefinitionDialog;
use super::new_folder::NewFolderDialog;
use super::new_substance::NewSubstanceDialog;
use super::open_folder::OpenFolderDialog;
use super::palette::PaletteDialog;
use super::recovery::RecoveryDialog;
use super::rescue::RescueDialog;
use super::save_plot::SavePlotDialog;
use super::table_edit::TableEditDialog;
use super::unsaved::UnsavedDialog;
use super::{delete, preferences, release, welcome};
use crate::app::kit::DialogState;
use crate::app::preferences::Preferences;
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::schema::kind::Kind;

pub(in crate::app) enum Dialog {
    About,
    Conflicts(ConflictDialog),
    CopyImage(Box<CopyImageDialog>),
    Delete(Handle),
    Export(ExportDialog),
    NewDefinition(Box<NewDefinitionDialog>),
    NewFolder(NewFolderDialog),
    NewSubstance(Box<NewSubstanceDialog>),
    OpenFolder(OpenFolderDialog),
    Palette(PaletteDialog),
    Preferences,
    Recovery(RecoveryDialog),
    Release { unreleased_count: usize },
    Rescue(RescueDialog),
    SavePlot(SavePlotDialog),
    Shortcuts,
    TableEdit(Box<TableEditDialog>),
    Unsaved(UnsavedDialog),
    Welcome,
}

impl Dialog {
    pub fn for_new(kind: Kind) -> Self {
        match kind {
            Kind::Substance => Self::for_substance_like(String::new()),
            _ => Self::NewDefinition(Box::new(NewDefinitionDialog::new(kind))),
        }
    }

    pub fn for_substance_like(search: String) -> Self {
        Self::NewSubstance(Box::new(NewSubstanceDialog::new(search)))
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View<'_>, preferences: &mut Preferences) -> DialogState {
        match self {
            Self::About => about::show(ui),
            Self::Conflicts(dialog) => dialog.show(ui, view),
            Self::CopyImage(dialog) => dialog.show(ui, view),
            Self::Delete(handle) => delete::show(ui, view, *handle),
            Self::Export(dialog) => dialog.show(ui, view),
            Self::NewDefinition(dialog) => dialog.show(ui, view),
            Self::NewFolder(dialog) => dialog.show(ui, view),
            Self::NewSubstance(dialog) => dialog.show(ui, view),
            Self::OpenFolder(dialog) => dialog.show(ui, view, &preferences.recent_folders),
            Self::Palette(dialog) => dialog.show(ui, view),
            Self::Preferences => preferences::show(ui, view, preferences),
            Self::Recovery(dialog) => dialog.show(ui, view),
            Self::Release { unreleased_count } => release::show(ui, view, *unreleased_count),
            Self::Rescue(dialog) => dialog.show(ui),
            Self::SavePlot(dialog) => dialog.show(ui, view),
            Self::Shortcuts => shortcuts::show(ui),
            Self::TableEdit(dialog) => dialog.show(ui, view),
            Self::Unsaved(dialog) => dialog.show(ui, view),
            Self::Welcome => welcome::show(ui, view),
        }
    }
}
