//! What a block is made of, and what it yields at a grade.

use std::num::NonZeroU32;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::{Moles, quantity};
use crate::core::vessel::charge::{Amount, ChargeError, Vessel};

quantity!(
    /// How rich a block is. It scales moles, so it is not a [`MassFraction`].
    Grade, "a grade", "from 0 to 1", |grade| (0.0..=1.0).contains(&grade)
);
quantity!(
    /// One substance's share of a mass.
    MassFraction, "a mass fraction", "from 0 to 1", |fraction| (0.0..=1.0).contains(&fraction)
);

impl Grade {
    pub(crate) const HALF: Self = Self(0.5);
}

impl MassFraction {
    /// `part` of `whole`, and 0 of nothing.
    pub(crate) fn of(part: f64, whole: f64) -> Self {
        let fraction = if whole > 0.0 { part / whole } else { 0.0 };
        // An empty sum is −0, and adding zero makes it 0.
        Self(fraction.clamp(0.0, 1.0) + 0.0)
    }
}

/// How a component's amount follows the grade.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr, VariantArray, Serialize, Deserialize,
)]
#[non_exhaustive]
pub enum Role {
    /// Scales with the grade.
    PrimaryOre,
    /// Scales with 1 − grade.
    Gangue,
    /// The same at every grade.
    Fixed,
}

impl Role {
    /// The name as the catalogs spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn share_at(self, grade: Grade) -> f64 {
        match self {
            Self::PrimaryOre => grade.get(),
            Self::Gangue => 1.0 - grade.get(),
            Self::Fixed => 1.0,
        }
    }
}

/// One substance in a block.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Component {
    /// The substance and its phase.
    pub substance: Substance,
    /// The amount in one block when the role's share is 1.
    pub moles: Moles,
    /// How the amount follows the grade.
    pub role: Role,
}

impl Component {
    /// `None` if there is nothing of it.
    pub(crate) fn new(substance: Substance, moles: Moles, role: Role) -> Option<Self> {
        if moles > Moles::ZERO { Some(Self { substance, moles, role }) } else { None }
    }
}

/// A block's components.
#[derive(Debug, Clone, PartialEq)]
pub struct Composition {
    block_key: Arc<str>,
    components: Vec<Component>,
}

impl Composition {
    pub(crate) fn new(block_key: Arc<str>, components: Vec<Component>) -> Self {
        Self { block_key, components }
    }

    /// The components, in their authored order. A plain building block has none.
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_role(&self, role: Role) -> bool {
        self.components.iter().any(|component| component.role == role)
    }

    /// Whether the grade changes any yield.
    #[cfg(feature = "gui")]
    pub(crate) fn follows_grade(&self) -> bool {
        self.components.iter().any(|component| component.role != Role::Fixed)
    }

    /// What each component yields from `count` blocks, in the order of [`Self::components`].
    pub fn yields(&self, grade: Grade, count: NonZeroU32) -> Result<Vec<Amount>, ChargeError> {
        if self.components.is_empty() {
            return Err(ChargeError::NoComposition(self.block_key.to_string()));
        }
        let mut amounts = Vec::with_capacity(self.components.len());
        for component in &self.components {
            let moles = component.moles.get() * f64::from(count.get()) * component.role.share_at(grade);
            amounts.push(Amount::new(&component.substance, Moles::new(moles)?));
        }
        Ok(amounts)
    }

    /// Puts `count` blocks into `vessel`: all of them, or nothing.
    pub fn charge(&self, grade: Grade, count: NonZeroU32, vessel: &mut Vessel) -> Result<(), ChargeError> {
        vessel.add(self.yields(grade, count)?)
    }
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tests::fixture::{STARTER, seeded};

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_failed_charge_changes_nothing(
            capacity in 0..5usize,
            charges in prop::collection::vec((0..28usize, 0.0..=1.0, 1..9u32), 1..8),
        ) {
            let mut vessel = Vessel::new(capacity);
            for (block_index, grade, count) in charges {
                let block = STARTER.blocks().unwrap().iter().nth(block_index).unwrap();
                let grade = Grade::new(grade).unwrap();
                let count = NonZeroU32::new(count).unwrap();
                let before = vessel.clone();
                let charged = block.composition().charge(grade, count, &mut vessel);
                prop_assert_eq!(charged.is_err(), vessel == before);
                prop_assert!(vessel.contents().len() <= capacity);
            }
        }
    }
}
