//! The limits of a route, and why there may be none.

use crate::core::schema::kind::Kind;
use crate::core::snapshot::error::{Blocked, UnknownKey};
use crate::core::snapshot::reach::NoReach;
use crate::core::text::phrase::quoted;

/// Beyond these the solver's tolerance would show in the amounts.
pub(crate) const LEAST_KILOGRAMS: f64 = 0.001;
pub(crate) const GREATEST_AMOUNT: f64 = 1e6;

pub(super) const MOST_MOVES: usize = 5000;

/// Beyond this many blocks or recipes, the solver's rounding would be more than one of them.
pub(super) const MOST_TIMES: f64 = 1e8;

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
        "no route gives any of it. In a route, a mined block gives its composition at a typical grade, and gives the \
         item that places it only if it has no composition"
    )]
    NoYield,
    #[error(
        "it needs the item that places {}, and no route gives that. In a route, mining that block gives its \
         composition and not its item, so add a recipe for the item",
        quoted(.block)
    )]
    NoItemOf { block: String },
    #[error("it needs {}, and the block {} holds none of that at its typical grade", quoted(.substance), quoted(.block))]
    NoneAtItsGrade { substance: String, block: String },
    #[error("more than {MOST_MOVES} blocks, reactions and recipes lead to it, which is the limit for a route")]
    TooLarge,
    #[error("the search for a route has met its bound on work, since so many recipes lead to it")]
    TooMuchWork,
    #[error("it takes {count} of {}, and a player has only the one that they start with", quoted(.key))]
    TooFewAtTheStart { key: String, count: f64 },
    #[error("it takes more than {MOST_TIMES} of one step, which is the limit for a route")]
    TooManyTimes,
    #[error("the route cannot be worked out, since its amounts are too unlike in size")]
    Unsolved,
}
