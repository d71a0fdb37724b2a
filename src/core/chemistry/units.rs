//! Quantities that carry their unit and their range in their type.

use std::fmt;

pub(in crate::core) const JOULES_PER_KILOJOULE: f64 = 1000.0;
pub(crate) const GRAMS_PER_KILOGRAM: f64 = 1000.0;

/// The most steps in a table of round temperatures.
#[cfg(feature = "gui")]
const TABLE_STEPS: u32 = 20;
/// The steps that such a table prefers, in K.
#[cfg(feature = "gui")]
const ROUND_STEPS: [f64; 5] = [10.0, 50.0, 100.0, 200.0, 500.0];

/// A number that a quantity cannot take.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{quantity} must be {expected}, not {value:?}")]
pub struct QuantityError {
    pub(crate) quantity: &'static str,
    pub(crate) expected: &'static str,
    pub(crate) value: f64,
}

/// Defines a finite `f64` that passes a test.
macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident, $quantity:literal, $expected:literal, $test:expr) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
        pub struct $name(pub(in crate::core) f64);

        impl $name {
            #[doc = concat!("Refuses all that is not ", $expected, ".")]
            pub fn new(value: f64) -> Result<Self, $crate::core::chemistry::units::QuantityError> {
                let test: fn(f64) -> bool = $test;
                if !value.is_finite() || !test(value) {
                    return Err($crate::core::chemistry::units::QuantityError {
                        quantity: $quantity,
                        expected: $expected,
                        value,
                    });
                }
                // Adding zero turns −0 into 0, which would otherwise print with its sign.
                Ok(Self(value + 0.0))
            }

            /// The bare number.
            pub const fn get(self) -> f64 {
                self.0
            }
        }
    };
}
pub(in crate::core) use quantity;

quantity!(
    /// An absolute temperature.
    Kelvin, "a temperature", "a finite number above 0 K", |kelvin| kelvin > 0.0
);
quantity!(
    /// An amount of substance.
    Moles, "an amount", "a finite number of moles, 0 or more", |moles| moles >= 0.0
);
quantity!(
    /// A mass.
    Grams, "a mass", "a finite number of grams, 0 or more", |grams| grams >= 0.0
);

impl Kelvin {
    /// The reference temperature of thermochemical tables.
    pub const STANDARD: Self = Self(298.15);
    pub(crate) const CELSIUS_ZERO: f64 = 273.15;

    /// The same temperature in °C.
    pub fn celsius(self) -> f64 {
        self.0 - Self::CELSIUS_ZERO
    }

    #[cfg(feature = "authoring")]
    pub(crate) fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// 1000 K / T, the axis of an Arrhenius plot.
    #[cfg(feature = "gui")]
    pub(crate) fn thousand_over(self) -> f64 {
        1000.0 / self.0
    }
}

impl Moles {
    /// Nothing.
    pub const ZERO: Self = Self(0.0);
}

impl Grams {
    /// Nothing.
    pub const ZERO: Self = Self(0.0);

    /// The same mass in kilograms.
    pub fn kilograms(self) -> f64 {
        self.0 / GRAMS_PER_KILOGRAM
    }
}

/// A span of temperatures that includes both of its ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TemperatureRange {
    pub(in crate::core) low: f64,
    pub(in crate::core) high: f64,
}

impl TemperatureRange {
    /// The lower end.
    pub fn low(self) -> Kelvin {
        Kelvin(self.low)
    }

    /// The upper end.
    pub fn high(self) -> Kelvin {
        Kelvin(self.high)
    }

    /// Whether `temperature` is inside the range or at an end.
    pub fn contains(self, temperature: Kelvin) -> bool {
        (self.low..=self.high).contains(&temperature.0)
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let low = self.low.max(other.low);
        let high = self.high.min(other.high);
        if low <= high { Some(Self { low, high }) } else { None }
    }

    /// The temperatures that are in every one of `ranges`.
    pub(crate) fn shared_by(mut ranges: impl Iterator<Item = Self>) -> Option<Self> {
        let first = ranges.next()?;
        ranges.try_fold(first, Self::intersection)
    }

    /// The smallest range that holds both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

#[cfg(feature = "gui")]
impl TemperatureRange {
    /// From cold to as hot as the game's furnaces get.
    pub(crate) const FURNACE: Self = Self { low: 300.0, high: 1900.0 };
    /// From room temperature to the boiling of water.
    pub(crate) const VAT: Self = Self { low: 298.15, high: 373.15 };

    /// The range, widened if need be to hold `temperature`.
    pub(crate) fn reaching(self, temperature: Kelvin) -> Self {
        self.hull(Self { low: temperature.0, high: temperature.0 })
    }

    /// Both ends, and the round temperatures between them that suit a table.
    pub(crate) fn round_steps(self) -> Vec<Kelvin> {
        let step = self.round_step();
        let steps_below = (self.low / step).floor();
        let mut temperatures = vec![self.low()];
        // The lower end may lie inside a step, and then one more fits.
        for count in 1..=TABLE_STEPS + 1 {
            let kelvin = (steps_below + f64::from(count)) * step;
            if kelvin < self.high {
                temperatures.push(Kelvin(kelvin));
            }
        }
        temperatures.push(self.high());
        temperatures
    }

    fn round_step(self) -> f64 {
        let width = self.high - self.low;
        let most_steps = f64::from(TABLE_STEPS);
        let preferred = ROUND_STEPS.into_iter().find(|step| width <= most_steps * step);
        preferred.unwrap_or((width / most_steps).round())
    }
}

impl TemperatureRange {
    /// The end that is nearer to a temperature outside the range.
    pub(crate) fn nearest_end(self, outside: Kelvin) -> Kelvin {
        if outside < self.low() { self.low() } else { self.high() }
    }

    /// `steps + 1` evenly spaced temperatures, with both ends exact.
    #[cfg(feature = "authoring")]
    pub(crate) fn samples(self, steps: usize) -> impl Iterator<Item = Kelvin> {
        let width = (self.high - self.low) / steps as f64;
        (0..=steps).map(move |step| if step == steps { self.high() } else { Kelvin(self.low + width * step as f64) })
    }
}

impl fmt::Display for TemperatureRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {} K", self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_refuse_what_they_cannot_be() {
        for bad in [f64::NAN, f64::INFINITY, -1.0] {
            assert!(Kelvin::new(bad).is_err());
            assert!(Moles::new(bad).is_err());
            assert!(Grams::new(bad).is_err());
        }
        assert!(Kelvin::new(0.0).is_err());
        assert_eq!(Moles::new(-0.0).unwrap().get().to_string(), "0");
    }

    #[test]
    #[cfg(feature = "gui")]
    fn a_table_has_both_ends_and_round_steps_between() {
        let steps = TemperatureRange { low: 298.15, high: 325.0 }.round_steps();
        assert_eq!(steps, [298.15, 300.0, 310.0, 320.0, 325.0].map(Kelvin));
    }
}
