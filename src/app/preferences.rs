//! What the window remembers between runs. eframe keeps its size.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::kit;
use super::module::Module;
use super::stored_exports::StoredExports;
use crate::core::chemistry::units::Kelvin;
use crate::core::index::definition::Definition;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

const MOST_RECENT_FOLDERS: usize = 8;
/// A typed temperature is rounded to a millionth of a kelvin. Otherwise 25 °C would land just below a range that
/// starts at 298.15 K.
const STEPS_PER_KELVIN: f64 = 1e6;

/// The names and shapes of these fields are what is stored, so a change to one loses what users have set.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    pub is_light: bool,
    pub scale: TemperatureScale,
    /// The latest first.
    pub recent_folders: Vec<PathBuf>,
    pub module: Module,
    /// The kind and key of the definition that was last shown.
    last_definition: Option<(String, String)>,
    /// A command with `{file}`, `{line}` and `{column}`. If it is empty, an editor is looked for.
    pub editor: String,
    /// Whether the Issues drawer stays closed even when a change from outside brings a new issue.
    pub hides_issues: bool,
    /// Those of every catalog folder. They are kept here because their paths hold on this computer only.
    pub exports_on_save: StoredExports,
}

impl Preferences {
    pub fn remember_folder(&mut self, folder: &Path) {
        self.recent_folders.retain(|known| known != folder);
        self.recent_folders.insert(0, folder.to_owned());
        self.recent_folders.truncate(MOST_RECENT_FOLDERS);
    }

    pub fn remember_definition(&mut self, definition: Definition<'_>) {
        self.last_definition = Some((definition.at.kind.name().to_owned(), definition.key().to_owned()));
    }

    pub fn find_last_definition<'a>(&self, snapshot: &'a Snapshot) -> Option<Definition<'a>> {
        let (kind_name, key) = self.last_definition.as_ref()?;
        snapshot.find(Kind::from_name(kind_name)?, key).ok()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum TemperatureScale {
    #[default]
    Kelvin,
    Celsius,
}

impl TemperatureScale {
    pub fn unit(self) -> &'static str {
        match self {
            Self::Kelvin => "K",
            Self::Celsius => "°C",
        }
    }

    /// Where the scale has its zero, in K.
    fn zero(self) -> f64 {
        match self {
            Self::Kelvin => 0.0,
            Self::Celsius => Kelvin::CELSIUS_ZERO,
        }
    }

    pub fn value(self, temperature: Kelvin) -> f64 {
        temperature.get() - self.zero()
    }

    pub fn temperature(self, value: f64) -> Option<Kelvin> {
        let kelvins = value + self.zero();
        Kelvin::new((kelvins * STEPS_PER_KELVIN).round() / STEPS_PER_KELVIN).ok()
    }

    pub fn shown(self, temperature: Kelvin) -> String {
        format!("{} {}", kit::fixed(self.value(temperature), 0), self.unit())
    }

    pub fn axis(self) -> String {
        format!("Temperature ({})", self.unit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preferences_from_before_export_on_save_still_open() {
        let stored = r#"(is_light:true,scale:Celsius,recent_folders:["/game"],module:Library,
            last_definition:Some(("block","stone")),editor:"",hides_issues:false)"#;
        let preferences: Preferences = ron::from_str(stored).unwrap();
        assert!(preferences.is_light);
        assert_eq!(preferences.exports_on_save, StoredExports::default());
    }
}
