//! A charge by its keys, as scenarios, the Vessel Lab and the command line all give it.

use std::num::NonZeroU32;

use super::{ADDITIONS, BLOCKS, INLET};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{Kelvin, Moles};
use crate::core::kinds::baking::{BakeError, required};
use crate::core::kinds::rows::SUBSTANCE;
use crate::core::matter::composition::Grade;
use crate::core::schema::common::PHASE;
#[cfg(feature = "gui")]
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct ChargeSpec {
    pub blocks: Vec<MinedBlocks>,
    pub substances: Vec<Addition>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct MinedBlocks {
    pub key: String,
    pub grade: Grade,
    pub count: NonZeroU32,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Addition {
    pub key: String,
    /// It may be left out for a substance that has only one.
    pub phase: Option<Phase>,
    pub moles: Moles,
    /// With none, it comes in at room temperature.
    pub inlet: Option<Kelvin>,
}

impl Addition {
    /// At room temperature.
    #[cfg(any(feature = "gui", test))]
    pub fn new(key: &str, phase: Option<Phase>, moles: Moles) -> Self {
        Self { key: key.to_owned(), phase, moles, inlet: None }
    }
}

impl ChargeSpec {
    pub(super) fn read(stage: &Value) -> Result<Self, BakeError> {
        let mut charge = Self::default();
        for row in stage.get(BLOCKS).rows() {
            charge.blocks.push(MinedBlocks {
                key: row.get("block").to_plain(),
                grade: Grade::new(required(row.get("grade").as_real(), "grade")?)?,
                count: required(row.get("count").as_whole().and_then(NonZeroU32::new), "count")?,
            });
        }
        for row in stage.get(ADDITIONS).rows() {
            charge.substances.push(Addition {
                key: row.get(SUBSTANCE).to_plain(),
                phase: row.get(PHASE).as_variant(),
                moles: Moles::new(required(row.get("moles").as_real(), "moles")?)?,
                inlet: row.get(INLET).as_real().map(Kelvin::new).transpose()?,
            });
        }
        Ok(charge)
    }
}

#[cfg(feature = "gui")]
impl ChargeSpec {
    /// Each key that it names, with its kind.
    pub fn keys_mut(&mut self) -> impl Iterator<Item = (Kind, &mut String)> {
        let blocks = self.blocks.iter_mut().map(|row| (Kind::Block, &mut row.key));
        blocks.chain(self.substances.iter_mut().map(|row| (Kind::Substance, &mut row.key)))
    }
}
