//! The numbers that a field takes.

use super::rule::RuleInfo;

/// The largest whole number that a spreadsheet keeps exactly. A range that reaches it is open at that end.
pub(crate) const LARGEST_WHOLE: i64 = 999_999_999_999_999;

#[derive(Debug, Clone)]
pub(crate) struct WholeRange {
    pub min: i64,
    pub max: i64,
    /// The rule that a number below `min` breaks. One above `max` is always `out-of-range`.
    pub rule_below: &'static RuleInfo,
}

impl WholeRange {
    pub fn contains(&self, number: i64) -> bool {
        (self.min..=self.max).contains(&number)
    }

    /// The words that follow "must be", for a number that is outside.
    pub fn words_for(&self, outside: i128) -> String {
        if outside < self.min.into() && self.max == LARGEST_WHOLE {
            format!("{} or more", self.min)
        } else if outside > self.max.into() && self.min == -LARGEST_WHOLE {
            format!("{} or less", self.max)
        } else {
            format!("from {} to {}", self.min, self.max)
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct RealRange {
    pub limit: Limit,
    /// The rule that a number past the limit breaks.
    pub rule: &'static RuleInfo,
}

impl RealRange {
    #[inline]
    pub fn takes(&self, number: f64) -> bool {
        number.is_finite() && self.limit.allows(number)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Limit {
    Unlimited,
    Above(f64),
    AtLeast(f64),
    AtMost(f64),
    /// Both ends are inside.
    Between(f64, f64),
    /// Any number but 0. The sign has a meaning, which the words give.
    Signed {
        negative: &'static str,
        positive: &'static str,
    },
}

impl Limit {
    pub fn allows(self, number: f64) -> bool {
        match self {
            Self::Unlimited => true,
            Self::Above(low) => number > low,
            Self::AtLeast(low) => number >= low,
            Self::AtMost(high) => number <= high,
            Self::Between(low, high) => (low..=high).contains(&number),
            Self::Signed { .. } => number != 0.0,
        }
    }
}

/// The words that follow "must be".
impl std::fmt::Display for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unlimited => write!(f, "a finite number"),
            Self::Above(low) => write!(f, "above {low}"),
            Self::AtLeast(low) => write!(f, "{low} or more"),
            Self::AtMost(high) => write!(f, "{high} or less"),
            Self::Between(low, high) => write!(f, "from {low} to {high}"),
            Self::Signed { negative, positive } => write!(f, "below 0 for {negative} or above 0 for {positive}"),
        }
    }
}
