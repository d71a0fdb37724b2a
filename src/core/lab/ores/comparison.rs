//! All ores side by side, and how each stands to what is saved.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use serde::Serialize;

use super::{OreMeasure, OreYield, OreYieldRequest};
use crate::core::matter::block::Block;
use crate::core::matter::catalog::Catalog;
use crate::core::matter::composition::Grade;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

/// Every live ore at one grade.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OreComparisonRequest<'a> {
    pub grade: Grade,
    /// The blocks as they are saved. Without them, every ore counts as unchanged.
    pub saved: Option<&'a Catalog<Block>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct OreComparisonResult {
    /// The whole block, and then each metal that any of the ores is mined for, now or as it is saved.
    #[serde(skip)]
    pub measures: Vec<OreMeasure>,
    /// In order of id, until they are sorted.
    pub ores: Vec<ComparedOre>,
}

#[derive(Debug, Serialize)]
pub(crate) struct ComparedOre {
    pub key: String,
    pub name: String,
    pub per_block: OreYield,
    #[serde(skip)]
    pub since_saved: SinceSaved,
}

#[derive(Debug, PartialEq)]
pub(crate) enum SinceSaved {
    Unchanged,
    /// What is saved lacks the block, or has it as no ore.
    New,
    Changed {
        saved: OreYield,
    },
}

impl OreComparisonRequest<'_> {
    pub fn answer(self, snapshot: &Snapshot) -> Result<OreComparisonResult, Blocked> {
        let mut ores = Vec::new();
        let mut metals = BTreeSet::new();
        for block in snapshot.blocks()?.iter().filter(|block| !block.is_deprecated()) {
            let Some(per_block) = self.yield_of(block) else { continue };
            let since_saved = self.since_saved(block, &per_block);
            metals.extend(per_block.metals.iter().map(|held| held.metal));
            if let SinceSaved::Changed { saved } = &since_saved {
                metals.extend(saved.metals.iter().map(|held| held.metal));
            }
            ores.push(ComparedOre {
                key: block.key().to_owned(),
                name: block.name().to_owned(),
                per_block,
                since_saved,
            });
        }
        let mut measures = vec![OreMeasure::WholeBlock];
        measures.extend(metals.into_iter().map(OreMeasure::Metal));
        Ok(OreComparisonResult { measures, ores })
    }

    fn yield_of(self, block: &Block) -> Option<OreYield> {
        OreYieldRequest { grade: self.grade, count: NonZeroU32::MIN }.answer_for(block)
    }

    fn since_saved(self, block: &Block, now: &OreYield) -> SinceSaved {
        let Some(saved_blocks) = self.saved else { return SinceSaved::Unchanged };
        let saved_block = saved_blocks.get(block.id()).or_else(|| saved_blocks.by_key(block.key()));
        match saved_block.and_then(|saved_block| self.yield_of(saved_block)) {
            None => SinceSaved::New,
            Some(saved) if saved.is_same_as(now) => SinceSaved::Unchanged,
            Some(saved) => SinceSaved::Changed { saved },
        }
    }
}

impl OreComparisonResult {
    pub fn sort_by_name(&mut self) {
        self.ores.sort_by_cached_key(|ore| ore.name.to_lowercase());
    }

    /// The least comes first. An ore that is not mined for a metal comes before one that yields none of it.
    pub fn sort_by(&mut self, measure: OreMeasure) {
        let rank = |ore: &ComparedOre| ore.per_block.kilograms(measure).unwrap_or(f64::NEG_INFINITY);
        self.ores.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::chemistry::element::Element;
    use crate::tests::fixture::STARTER;

    #[test]
    fn ores_that_are_not_mined_for_a_metal_sort_first() {
        let copper = OreMeasure::Metal(Element::from_symbol("Cu").unwrap());
        let mut comparison = OreComparisonRequest { grade: Grade::HALF, saved: None }.answer(&STARTER).unwrap();
        assert!(comparison.measures.contains(&copper));
        comparison.sort_by(copper);
        let kilograms: Vec<_> = comparison.ores.iter().map(|ore| ore.per_block.kilograms(copper)).collect();
        assert!(kilograms.is_sorted() && matches!(kilograms[..], [None, .., Some(_)]), "{kilograms:?}");
    }

    #[test]
    fn an_ore_is_new_only_if_it_is_not_among_the_saved_blocks() {
        let mut saved = Catalog::<Block>::default();
        saved.add(STARTER.block("malachite_ore").unwrap()).unwrap();
        let comparison = OreComparisonRequest { grade: Grade::HALF, saved: Some(&saved) }.answer(&STARTER).unwrap();
        assert_eq!(comparison.ores[0].since_saved, SinceSaved::Unchanged);
        assert_eq!(comparison.ores[1].since_saved, SinceSaved::New);
    }
}
