//! How much of a block is ore. Its grade scales the ore's amount, and is neither of these shares.

#[cfg(feature = "gui")]
use std::num::NonZeroU32;

use crate::core::chemistry::substance::Substance;
use crate::core::matter::assay::Band;
use crate::core::matter::audit::{Audit, ComponentYield};
#[cfg(feature = "gui")]
use crate::core::matter::block::Block;
use crate::core::matter::composition::{Grade, MassFraction, Role};
use crate::core::matter::instruments::BandEdges;
use crate::core::text::phrase::{printable, rounded};

/// Enough to tell a share from a band's edge.
const PERCENT_DIGITS: usize = 3;

#[derive(Debug, Clone)]
pub(crate) struct OreShare {
    /// Of all the moles, from 0 to 1.
    pub by_moles: f64,
    /// What a hand specimen of the block says. It reads the grade.
    pub block_band: Band,
    /// What one of the mined matter says. It reads the target's share of the mass.
    pub carried_band: Band,
    /// A carried batch is assayed for one substance. This is the ore of which there is the most by mass.
    target: Substance,
    target_share: MassFraction,
}

impl OreShare {
    /// `None` also if the block's amounts are too large to work with.
    #[cfg(feature = "gui")]
    pub fn of_block(block: &Block, grade: Grade, edges: BandEdges) -> Option<Self> {
        Self::of(&Audit::new(block.composition(), grade, NonZeroU32::MIN, usize::MAX).ok()?, grade, edges)
    }

    /// `None` if no component is an ore.
    pub(super) fn of(audit: &Audit, grade: Grade, edges: BandEdges) -> Option<Self> {
        let is_ore = |part: &&ComponentYield| part.component.role == Role::PrimaryOre;
        let ores = audit.components.iter().filter(is_ore);
        let heaviest = ores.clone().max_by(|one, other| one.amount.grams().total_cmp(&other.amount.grams()))?;
        let target = heaviest.amount.substance.clone();

        // A batch knows neither roles nor phases.
        let of_target = audit.components.iter().filter(|part| part.amount.substance.id() == target.id());
        let target_share = MassFraction::of(of_target.map(|part| part.amount.grams()).sum(), audit.total.get());

        let ore_moles: f64 = ores.map(|part| part.amount.moles.get()).sum();
        let all_moles: f64 = audit.components.iter().map(|part| part.amount.moles.get()).sum();
        Some(Self {
            by_moles: if all_moles > 0.0 { ore_moles / all_moles } else { 0.0 },
            block_band: edges.band_of(grade.get()),
            carried_band: edges.band_of(target_share.get()),
            target,
            target_share,
        })
    }

    /// `None` if the player is told the same of the block and of what is mined from it.
    pub fn difference_of_bands(&self) -> Option<String> {
        if self.block_band == self.carried_band {
            return None;
        }
        Some(format!(
            "The block reads as {} ore, but once it is mined and carried it reads as {}. A block is judged by its \
             grade and a carried batch by mass, and {} is {}% of the mass.",
            self.block_band.name(),
            self.carried_band.name(),
            printable(self.target.name()),
            rounded(self.target_share.get() * 100.0, PERCENT_DIGITS),
        ))
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;

    use super::*;
    use crate::tests::fixture::{STARTER, assert_near};

    fn share_of(key: &str, grade: f64) -> Option<OreShare> {
        let grade = Grade::new(grade).unwrap();
        let audit = Audit::new(STARTER.block(key).unwrap().composition(), grade, NonZeroU32::MIN, 8).unwrap();
        OreShare::of(&audit, grade, STARTER.instruments().unwrap().edges)
    }

    #[test]
    fn the_share_by_moles_is_not_the_grade() {
        // A fifth of 120 mol of malachite, beside four fifths of 350 mol of quartz.
        assert_near(share_of("malachite_ore", 0.2).unwrap().by_moles, 24.0 / 304.0, 1e-12);
    }

    #[test]
    fn only_bands_that_differ_are_remarked_on() {
        let gold = share_of("gold_quartz", 0.9).unwrap();
        assert_eq!((gold.block_band, gold.carried_band), (Band::Rich, Band::Lean));
        assert!(gold.difference_of_bands().is_some());
        assert_eq!(share_of("malachite_ore", 0.5).unwrap().difference_of_bands(), None);
    }

    #[test]
    fn water_is_no_ore() {
        assert!(share_of("water", 0.9).is_none());
    }
}
