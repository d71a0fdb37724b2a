//! What is known of a vat's liquor beyond its amounts.

use serde::ser::{Serialize, SerializeStruct, Serializer};

/// The ionic strength up to which Davies's equation is trusted, in mol/kg.
pub(crate) const MOST_TRUSTED_STRENGTH: f64 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Solution {
    pub ph: f64,
    /// In mol/kg.
    pub ionic_strength: f64,
    pub water_activity: f64,
    /// Of the liquid water alone.
    pub water_kilograms: f64,
}

impl Solution {
    /// Whether the liquor is too strong for the model, so that its figures show only a trend.
    pub fn is_indicative(&self) -> bool {
        self.ionic_strength > MOST_TRUSTED_STRENGTH
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Solution", 4)?;
        fields.serialize_field("ph", &self.ph)?;
        fields.serialize_field("ionic_strength", &self.ionic_strength)?;
        fields.serialize_field("water_activity", &self.water_activity)?;
        fields.serialize_field("indicative", &self.is_indicative())?;
        fields.end()
    }
}
