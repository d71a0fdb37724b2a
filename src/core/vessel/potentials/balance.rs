//! What the species of the mixtures take of one basis species, set against what there is of it.

/// The step for a basis species of which there is no stock, and whose mixed species are all on one side. They must vanish,
/// which no finite step achieves, so they are made negligible by long ones.
const VANISHING_STEP: f64 = 60.0;
/// The bound on a Newton step, which keeps one poor slope from throwing the amounts out of an `f64`'s range.
const LONGEST_STEP: f64 = 200.0;

#[derive(Clone, Copy)]
pub(in crate::core::vessel) enum Stride {
    /// By the slope where it stands.
    Newton,
    /// By the steepest slope there could be, so that it never overshoots.
    Cautious,
}

/// Both sides of one basis species' account.
pub(in crate::core::vessel) struct RowBalance {
    stock: f64,
    /// By the mixed species that contain it, and by the charge if its stock is negative.
    taken: BalanceSide,
    /// From the charge, and from the mixed species whose making sets it free.
    available: BalanceSide,
}

impl RowBalance {
    /// `mixed_moles` has the moles of the first columns: the species of a gas or a liquor.
    pub fn new(stock: f64, shares: &[f64], mixed_moles: &[f64]) -> Self {
        let mut taken = BalanceSide::starting_with((-stock).max(0.0));
        let mut available = BalanceSide::starting_with(stock.max(0.0));
        for (&share, &moles) in shares.iter().zip(mixed_moles) {
            if share < 0.0 {
                available.add(share, moles);
            } else if share != 0.0 {
                taken.add(share, moles);
            }
        }
        Self { stock, taken, available }
    }

    /// The moles of both sides together.
    pub fn turnover(&self) -> f64 {
        self.taken.moles + self.available.moles
    }

    /// The moles that are available and not taken. It may be negative.
    pub fn surplus(&self) -> f64 {
        self.available.moles - self.taken.moles
    }

    /// The moles of a pure phase that holds the row.
    pub fn left_over(&self) -> f64 {
        self.surplus().max(0.0)
    }

    /// How far apart the sides are, from 0 to 1.
    pub fn imbalance(&self) -> f64 {
        self.surplus().abs() / self.turnover()
    }

    /// The step that would make the sides equal, if no phase were in the way.
    pub fn step_length(&self, stride: Stride) -> f64 {
        let is_one_sided = self.taken.moles.min(self.available.moles) == 0.0;
        if is_one_sided {
            // No mixed species can balance a stock, so the step goes on until a solid or a liquid takes it.
            return if self.stock == 0.0 { VANISHING_STEP } else { f64::INFINITY };
        }
        let slope = match stride {
            Stride::Newton => self.taken.slope_of_log() + self.available.slope_of_log(),
            Stride::Cautious => self.taken.largest_share + self.available.largest_share,
        };
        let log_ratio = self.available.moles.ln() - self.taken.moles.ln();
        (log_ratio / slope).abs().min(LONGEST_STEP)
    }
}

struct BalanceSide {
    moles: f64,
    /// How fast `moles` changes with the basis species' log activity, without its sign.
    slope: f64,
    /// The most of the basis species in one mole of any mixed species, which bounds the slope of the log of `moles`.
    largest_share: f64,
}

impl BalanceSide {
    fn starting_with(moles: f64) -> Self {
        Self { moles, slope: 0.0, largest_share: 0.0 }
    }

    fn add(&mut self, share: f64, moles: f64) {
        self.moles += share.abs() * moles;
        self.slope += share * share * moles;
        self.largest_share = self.largest_share.max(share.abs());
    }

    fn slope_of_log(&self) -> f64 {
        self.slope / self.moles
    }
}
