//! The limits of a route, and why there may be none.

use crate::core::schema::kind::Kind;
use crate::core::snapshot::error::{Blocked, UnknownKey};
use crate::core::snapshot::reach::NoReach;
use crate::core::text::phrase::quoted;

/// Beyond these the solver's tolerance would show in the amounts.
pub(crate) const LEAST_KILOGRAMS: f64 = 0.001;
pub(crate) const GREATEST_AMOUNT: f64 = 1e6;

pub(super) const MOST_MOVES: usize = 5000;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum RouteError {
    #[error(transparent)]
    NoReach(#[from] NoReach),
    #[error(transparent)]
    Blocked(#[from] Blocked),
    #[error(transparent)]
    Unknown(#[from] UnknownKey),
    #[error("a route leads to an item or a substance, and not to a {0}")]
    WrongKind(Kind),
    #[error("the count of an item must be a whole number from 1 to {GREATEST_AMOUNT}")]
    BadCount,
    #[error("the mass must be from {LEAST_KILOGRAMS} to {GREATEST_AMOUNT} kg")]
    BadMass,
    #[error("{} is deprecated, and takes no part in the game", quoted(.key))]
    Deprecated { key: String },
    #[error("no player can reach {}: {reason}", quoted(.key))]
    Unreachable { key: String, reason: String },
    #[error(
        "no route gives any of it. A mined block gives its composition at a typical grade, and gives the item that \
         places it only if it has no composition"
    )]
    NoYield,
    #[error("more than {MOST_MOVES} blocks, reactions and recipes lead to it, which is the limit for a route")]
    TooLarge,
    #[error("the route cannot be worked out, since its amounts are too unlike in size")]
    Unsolved,
}
