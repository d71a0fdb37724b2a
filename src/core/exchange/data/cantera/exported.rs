//! Reads back what the Workshop's own export adds to a species.

use serde::Deserialize;
use serde_json::Value as Yaml;

use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::cantera_export::{RECORD_FIELD, RecordExtras, species_name};
use crate::core::exchange::data::candidate::CatalogDetails;
use crate::core::exchange::data::species::composition::ChargedFormula;
use crate::core::exchange::data::species::file::ExportedRecord;
use crate::core::schema::identity::is_key;

/// It also gives `composition` the spelling that the catalog had.
///
/// `None` unless the additions still fit the species. One that was copied and given another name or other atoms is
/// then read like any other.
pub(super) fn read(
    entry: &Yaml,
    name: &str,
    phase: Phase,
    note: &str,
    composition: &mut ChargedFormula,
) -> Option<ExportedRecord> {
    let extras = RecordExtras::deserialize(entry.get(RECORD_FIELD)?).ok()?;
    let formula = Formula::parse(&extras.formula).ok()?;
    let is_same_species = name == species_name(&extras.key, phase) && formula.has_atoms_of(&composition.formula);
    if !is_same_species || !is_key(&extras.key) || note.trim().is_empty() {
        return None;
    }
    composition.formula = formula;
    Some(ExportedRecord {
        key: extras.key,
        name: extras.name,
        source: note.to_owned(),
        details: CatalogDetails {
            wished_id: Some(extras.id),
            molar_mass: extras.molar_mass,
            is_vat_inert: extras.vat_inert,
            is_deprecated: extras.deprecated,
            allowed_rules: extras.allow,
        },
        enthalpies_at_298: extras.h_298,
    })
}
