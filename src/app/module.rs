//! The modules on the rail. The rail, the Go menu and the shortcuts are all made from this list.

use eframe::egui::Key;
use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::kit::Icon;

/// In the order of the rail. The preferences store the name of the variant.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, EnumCount, VariantArray)]
pub(super) enum Module {
    #[default]
    Library,
    Chemistry,
    Assay,
    Bulk,
    Vessel,
    Progression,
    Import,
    Changes,
}

pub(super) struct ModuleInfo {
    pub name: &'static str,
    /// The short name under its icon on the rail.
    pub caption: &'static str,
    pub icon: Icon,
    /// Ctrl with this key goes to the module.
    pub key: Key,
}

impl Module {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.as_array().unwrap();

    pub fn info(self) -> ModuleInfo {
        match self {
            Self::Library => ModuleInfo { name: "Library", caption: "Library", icon: Icon::CUBE, key: Key::Num1 },
            Self::Chemistry => {
                ModuleInfo { name: "Chemistry Lab", caption: "Chemistry", icon: Icon::FLASK, key: Key::Num2 }
            }
            Self::Assay => ModuleInfo { name: "Assay Lab", caption: "Assay", icon: Icon::BALANCE, key: Key::Num3 },
            Self::Bulk => ModuleInfo { name: "Bulk Matter", caption: "Bulk", icon: Icon::HEAP, key: Key::Num4 },
            Self::Vessel => ModuleInfo { name: "Vessel Lab", caption: "Vessel", icon: Icon::CRUCIBLE, key: Key::Num5 },
            Self::Progression => {
                ModuleInfo { name: "Progression", caption: "Progress", icon: Icon::TREE, key: Key::Num7 }
            }
            Self::Import => ModuleInfo { name: "Import", caption: "Import", icon: Icon::IMPORT, key: Key::I },
            Self::Changes => ModuleInfo { name: "Changes", caption: "Changes", icon: Icon::BRANCH, key: Key::Num6 },
        }
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }
}
