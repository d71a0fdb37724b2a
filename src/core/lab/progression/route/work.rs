//! The bound on the work for a route. It is counted and not timed, so that the same game gives the same answer.

use std::cell::Cell;

use crate::core::cancellation::IsCancelled;

/// The time of a linear program grows about as the square of its moves. This bounds the sum of those squares.
const MOST_WORK: u64 = 20 * 5000 * 5000;

/// A branch in the search among whole counts takes about this much for each move.
const WORK_OF_A_BRANCH: u64 = 500;

/// No one program may branch for more than this share of all the work.
const SHARES: u64 = 10;

pub(super) struct Work<'a> {
    left: Cell<u64>,
    is_cancelled: IsCancelled<'a>,
}

impl<'a> Work<'a> {
    pub fn new(is_cancelled: IsCancelled<'a>) -> Self {
        Self { left: Cell::new(MOST_WORK), is_cancelled }
    }

    pub fn is_used_up(&self) -> bool {
        self.left.get() == 0 || (self.is_cancelled)()
    }

    pub fn most_branches(moves: usize) -> u64 {
        MOST_WORK / SHARES / WORK_OF_A_BRANCH / moves.max(1) as u64
    }

    pub fn count_program(&self, moves: usize, branches: u64) {
        let moves = moves as u64;
        self.left.set(self.left.get().saturating_sub(moves * moves + branches * moves * WORK_OF_A_BRANCH));
    }
}
