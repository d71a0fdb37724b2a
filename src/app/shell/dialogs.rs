//! Which dialog is open. Each has a file of its own, whose `show` says whether it stays open.

use eframe::egui::Ui;

use super::conflicts::ConflictDialog;
use super::copy_image::CopyImageDialog;
use super::declaration::field::FieldDialog;
use super::declaration::removal::RemovalDialog;
use super::declaration::tool_kind::ToolKindDialog;
use super::export::ExportDialog;
use super::help::{about, shortcuts};
use super::new_definition::NewDefinitionDialog;
use super::new_folder::NewFolderDialog;
use super::new_substance::NewSubstanceDialog;
use super::open_folder::OpenFolderDialog;
use super::palette::PaletteDialog;
use super::recovery::RecoveryDialog;
use super::release::ReleaseDialog;
use super::rescue::RescueDialog;
use super::save_plot::SavePlotDialog;
use super::table_edit::TableEditDialog;
use super::unsaved::UnsavedDialog;
use super::{delete, lab_work, preferences, welcome};
use crate::app::command::{Declaring, Departure};
use crate::app::kit::DialogState;
use crate::app::preferences::Preferences;
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

pub(in crate::app) enum Dialog {
    About,
    Conflicts(ConflictDialog),
    CopyImage(Box<CopyImageDialog>),
    Delete(Handle),
    Export(Box<ExportDialog>),
    Field(Box<FieldDialog>),
    LabWork(Departure),
    NewDefinition(Box<NewDefinitionDialog>),
    NewFolder(NewFolderDialog),
    NewSubstance(Box<NewSubstanceDialog>),
    OpenFolder(OpenFolderDialog),
    Palette(PaletteDialog),
    Preferences,
    Recovery(RecoveryDialog),
    Release(ReleaseDialog),
    Removal(Box<RemovalDialog>),
    Rescue(RescueDialog),
    SavePlot(SavePlotDialog),
    Shortcuts,
    TableEdit(Box<TableEditDialog>),
    ToolKind(ToolKindDialog),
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

    /// `None` if the field is no longer declared.
    pub fn for_declaring(declaring: Declaring, snapshot: &Snapshot) -> Option<Self> {
        let declared = |kind: Kind, name: &str| Some(&snapshot.settings.declarations.find(kind, name)?.own);
        let dialog = match declaring {
            Declaring::NewField(kind) => Self::Field(Box::new(FieldDialog::for_new(kind))),
            Declaring::ChangeField(kind, name) => Self::Field(Box::new(FieldDialog::of(kind, declared(kind, &name)?))),
            Declaring::RemoveField(kind, name) => {
                Self::Removal(Box::new(RemovalDialog::of_field(kind, declared(kind, &name)?)))
            }
            Declaring::NewToolKind => Self::ToolKind(ToolKindDialog::new(None)),
            Declaring::RenameToolKind(name) => Self::ToolKind(ToolKindDialog::new(Some(name))),
            Declaring::RemoveToolKind(name) => Self::Removal(Box::new(RemovalDialog::of_tool_kind(name))),
        };
        Some(dialog)
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View<'_>, preferences: &mut Preferences) -> DialogState {
        match self {
            Self::About => about::show(ui),
            Self::Conflicts(dialog) => dialog.show(ui, view),
            Self::CopyImage(dialog) => dialog.show(ui, view),
            Self::Delete(handle) => delete::show(ui, view, *handle),
            Self::Export(dialog) => dialog.show(ui, view),
            Self::Field(dialog) => dialog.show(ui, view),
            Self::LabWork(departure) => lab_work::show(ui, view, departure),
            Self::NewDefinition(dialog) => dialog.show(ui, view),
            Self::NewFolder(dialog) => dialog.show(ui, view),
            Self::NewSubstance(dialog) => dialog.show(ui, view),
            Self::OpenFolder(dialog) => dialog.show(ui, view, &preferences.recent_folders),
            Self::Palette(dialog) => dialog.show(ui, view),
            Self::Preferences => preferences::show(ui, view, preferences),
            Self::Recovery(dialog) => dialog.show(ui, view),
            Self::Release(dialog) => dialog.show(ui, view),
            Self::Removal(dialog) => dialog.show(ui, view),
            Self::Rescue(dialog) => dialog.show(ui),
            Self::SavePlot(dialog) => dialog.show(ui, view),
            Self::Shortcuts => shortcuts::show(ui),
            Self::TableEdit(dialog) => dialog.show(ui, view),
            Self::ToolKind(dialog) => dialog.show(ui, view),
            Self::Unsaved(dialog) => dialog.show(ui, view),
            Self::Welcome => welcome::show(ui, view),
        }
    }
}
