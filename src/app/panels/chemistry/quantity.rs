//! The figures of a state, as the window names them.

use strum::VariantArray;

use crate::core::chemistry::shomate::State;

#[derive(Clone, Copy, Default, PartialEq, Eq, VariantArray)]
pub(super) enum StateQuantity {
    #[default]
    HeatCapacity,
    Enthalpy,
    HeatFrom298,
    Entropy,
    GibbsEnergy,
}

impl StateQuantity {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        match self {
            Self::HeatCapacity => "Heat capacity",
            Self::Enthalpy => "Enthalpy",
            Self::HeatFrom298 => "Heat from 25 °C",
            Self::Entropy => "Entropy",
            Self::GibbsEnergy => "Gibbs energy",
        }
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::HeatCapacity => "Cp",
            Self::Enthalpy => "H",
            Self::HeatFrom298 => "H − H₂₉₈",
            Self::Entropy => "S",
            Self::GibbsEnergy => "G",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::HeatCapacity => "Cp: the heat that warms one mole by one degree.",
            Self::Enthalpy => {
                "H: the energy that one mole holds, counted from its elements at 25 °C. Below zero, making it \
                 from them gives off heat."
            }
            Self::HeatFrom298 => {
                "H − H₂₉₈: the heat that it takes to bring one mole from 25 °C (298 K) to this temperature."
            }
            Self::Entropy => "S: how disordered one mole is. Gases have the most, so heat favours them.",
            Self::GibbsEnergy => {
                "G: the enthalpy, less the temperature times the entropy. Matter tends towards the form \
                 that has the least of it."
            }
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::HeatCapacity | Self::Entropy => "J/mol·K",
            Self::Enthalpy | Self::HeatFrom298 | Self::GibbsEnergy => "kJ/mol",
        }
    }

    /// The heading of a column: `Heat capacity (J/mol·K)`.
    pub fn heading(self) -> String {
        format!("{} ({})", self.name(), self.unit())
    }

    /// For a chart whose title has the name: `Cp (J/mol·K)`.
    pub fn axis(self) -> String {
        format!("{} ({})", self.symbol(), self.unit())
    }

    pub fn of(self, state: &State) -> f64 {
        match self {
            Self::HeatCapacity => state.cp,
            Self::Enthalpy => state.h,
            Self::HeatFrom298 => state.h_above_298,
            Self::Entropy => state.s,
            Self::GibbsEnergy => state.g,
        }
    }
}
