//! The pressure of a vessel, and its temperature through time.

use crate::core::chemistry::units::{Kelvin, quantity};

/// A temperature on a ramp is rounded to this many parts of a kelvin, so that a step that ends at the edge of a
/// record's data lands on that edge.
const PARTS_OF_A_KELVIN: f64 = 1e8;

quantity!(
    /// A pressure.
    Bar, "a pressure", "a finite number above 0 bar", |bar| bar > 0.0
);
quantity!(
    /// A length of time.
    Seconds, "a time", "a finite number of seconds, 0 or more", |seconds| seconds >= 0.0
);
quantity!(
    /// How fast a ramp moves, up or down.
    KelvinPerSecond, "a ramp", "a finite number above 0 K/s", |rate| rate > 0.0
);

impl Bar {
    /// The pressure of the standard state.
    pub const STANDARD: Self = Self(1.0);
}

/// A steady change of temperature, from the start of a run until it reaches the one that is held.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ramp {
    pub from: Kelvin,
    pub rate: KelvinPerSecond,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Schedule {
    /// Where the temperature ends up and holds.
    pub at: Kelvin,
    pub ramp: Option<Ramp>,
    /// The whole time, with any ramp.
    pub seconds: Seconds,
    pub pressure: Bar,
}

impl Schedule {
    /// The temperature `time` seconds after the start.
    pub(super) fn temperature(&self, time: f64) -> Kelvin {
        let Some(ramp) = self.ramp else { return self.at };
        let whole_rise = self.at.get() - ramp.from.get();
        let moved = ramp.rate.get() * time;
        if moved >= whole_rise.abs() {
            return self.at;
        }
        let kelvin = ramp.from.get() + moved.copysign(whole_rise);
        Kelvin((kelvin * PARTS_OF_A_KELVIN).round() / PARTS_OF_A_KELVIN)
    }

    /// The time at which the ramp passes `temperature`, if it does.
    pub(super) fn time_of(&self, temperature: Kelvin) -> Option<f64> {
        let ramp = self.ramp?;
        let from_start = temperature.get() - ramp.from.get();
        let to_end = self.at.get() - temperature.get();
        let is_on_the_way = from_start * to_end >= 0.0;
        if is_on_the_way { Some(from_start.abs() / ramp.rate.get()) } else { None }
    }

    /// The temperature when the time is up.
    pub fn final_temperature(&self) -> Kelvin {
        self.temperature(self.seconds.get())
    }

    /// Where the ramp stands when the time is up, if that is before it has arrived.
    #[cfg(feature = "gui")]
    pub fn unfinished_ramp(&self) -> Option<Kelvin> {
        let reached = self.final_temperature();
        if reached == self.at { None } else { Some(reached) }
    }
}
