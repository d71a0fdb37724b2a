//! The places that the user has been, for Back and Forward.

use super::module::Module;
use crate::core::edit::identity::handles::Handle;

const MOST_STOPS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Stop {
    pub module: Module,
    pub definition: Option<Handle>,
    /// Whether the Library showed a table.
    pub is_in_table: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum NavDirection {
    Back,
    Forward,
}

#[derive(Debug, Default)]
pub(super) struct NavHistory {
    stops: Vec<Stop>,
    /// The index of the stop that is on show.
    position: usize,
    /// Whether the next place that is noted was reached by Back or Forward, and so is no new stop.
    is_retracing: bool,
}

impl NavHistory {
    /// Takes note of the place that is on show. A new one ends the way forward.
    pub fn note(&mut self, stop: Stop) {
        let was_retracing = std::mem::take(&mut self.is_retracing);
        if let Some(current) = self.stops.get_mut(self.position)
            && (was_retracing || *current == stop)
        {
            *current = stop;
            return;
        }
        self.stops.truncate(self.position + 1);
        self.stops.push(stop);
        if self.stops.len() > MOST_STOPS {
            self.stops.remove(0);
        }
        self.position = self.stops.len() - 1;
    }

    pub fn can_go(&self, direction: NavDirection) -> bool {
        self.next_position(direction).is_some()
    }

    pub fn go(&mut self, direction: NavDirection) -> Option<Stop> {
        self.position = self.next_position(direction)?;
        self.is_retracing = true;
        Some(self.stops[self.position])
    }

    fn next_position(&self, direction: NavDirection) -> Option<usize> {
        let next = match direction {
            NavDirection::Back => self.position.checked_sub(1)?,
            NavDirection::Forward => self.position + 1,
        };
        if next < self.stops.len() { Some(next) } else { None }
    }
}
