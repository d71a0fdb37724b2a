//! Quantities that carry their unit and their range in their type.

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
                if value.is_finite() && test(value) {
                    // Adding zero turns −0 into 0, which would otherwise print with its sign.
                    Ok(Self(value + 0.0))
                } else {
                    Err($crate::core::chemistry::units::QuantityError { quantity: $quantity, expected: $expected, value })
                }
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
        self.0 / 1000.0
    }
}

/// A span of temperatures that includes both of its ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TemperatureRange {
    pub(in crate::core) low: f64,
    pub(in crate::core) high: f64,
}

impl TemperatureRange {
    /// From cold to as hot as the game's furnaces get.
    pub(crate) const FURNACE: Self = Self { low: 300.0, high: 1900.0 };

    pub(crate) fn reaching(self, temperature: Kelvin) -> Self {
        self.hull(Self { low: temperature.0, high: temperature.0 })
    }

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
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Self { low, high })
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Both ends, and the round temperatures between them that suit a table.
    pub(crate) fn round_steps(self) -> Vec<Kelvin> {
        let width = self.high - self.low;
        let step = [10.0, 50.0, 100.0, 200.0, 500.0]
            .into_iter()
            .find(|step| width <= 20.0 * step)
            .unwrap_or((width / 20.0).round());
        let inner = (1..=21)
            .map(|count| ((self.low / step).floor() + f64::from(count)) * step)
            .filter(|&kelvin| kelvin < self.high);
        [self.low].into_iter().chain(inner).chain([self.high]).map(Kelvin).collect()
    }

    /// `steps + 1` evenly spaced temperatures, with both ends exact.
    pub(crate) fn samples(self, steps: usize) -> impl Iterator<Item = Kelvin> {
        let width = (self.high - self.low) / steps as f64;
        (0..=steps).map(move |step| Kelvin(if step == steps { self.high } else { self.low + width * step as f64 }))
    }
}

impl std::fmt::Display for TemperatureRange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} to {} K", self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_refuse_what_they_cannot_be() {
        for bad in [f64::NAN, f64::INFINITY, -1.0] {
            assert!(Kelvin::new(bad).is_err() && Moles::new(bad).is_err() && Grams::new(bad).is_err());
        }
        assert!(Kelvin::new(0.0).is_err());
        assert_eq!(Moles::new(-0.0).unwrap().get().to_string(), "0");
    }
}
