//! One temperature range of a species, in the form that its file has.

use strum::{Display, EnumString};

use crate::core::chemistry::GAS_CONSTANT;
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::data::fit::ThermoPoint;
use crate::core::exchange::nasa9::{NASA9_WIDTH, Nasa9};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive)]
pub(in crate::core::exchange::data) enum ThermoModel {
    #[strum(serialize = "NASA7")]
    Nasa7,
    #[strum(serialize = "NASA9")]
    Nasa9,
    Shomate,
    /// Its one row is in Shomate form.
    #[strum(serialize = "constant-cp")]
    ConstantCp,
}

impl ThermoModel {
    /// The number of coefficients in one range.
    pub fn width(self) -> usize {
        match self {
            Self::Nasa7 | Self::Shomate | Self::ConstantCp => 7,
            Self::Nasa9 => NASA9_WIDTH,
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::core::exchange::data) struct ThermoPiece {
    pub t_min: f64,
    pub t_max: f64,
    form: PieceForm,
}

#[derive(Clone, Copy)]
enum PieceForm {
    Shomate([f64; 8]),
    Nasa9(Nasa9),
}

impl ThermoPiece {
    /// `row` has the model's width. `None` if the range holds no temperature.
    pub fn new(model: ThermoModel, t_min: f64, t_max: f64, row: &[f64]) -> Option<Self> {
        // A range from 0 K means that the file sets no lower limit, and the equations have no value there.
        let t_min = if t_min == 0.0 { Kelvin::STANDARD.get() } else { t_min };
        if t_min < 0.0 || t_min >= t_max {
            return None;
        }
        let form = match model {
            ThermoModel::Shomate | ThermoModel::ConstantCp => {
                let mut coefficients = [0.0; 8];
                coefficients[..row.len()].copy_from_slice(row);
                PieceForm::Shomate(coefficients)
            }
            ThermoModel::Nasa7 | ThermoModel::Nasa9 => {
                // NASA7 is NASA9 without the first two coefficients.
                let mut coefficients = [0.0; NASA9_WIDTH];
                coefficients[NASA9_WIDTH - row.len()..].copy_from_slice(row);
                PieceForm::Nasa9(Nasa9(coefficients))
            }
        };
        Some(Self { t_min, t_max, form })
    }

    /// Brings the entropy of a gas from its reference pressure to 1 bar.
    pub fn move_to_one_bar(&mut self, reference_bars: f64) {
        let shift_in_units_of_r = reference_bars.ln();
        match &mut self.form {
            PieceForm::Shomate([.., entropy_constant, _]) => *entropy_constant += GAS_CONSTANT * shift_in_units_of_r,
            PieceForm::Nasa9(Nasa9([.., entropy_constant])) => *entropy_constant += shift_in_units_of_r,
        }
    }

    /// The same curves in Shomate form, if that has all their terms. Its coefficient H is left at zero.
    pub fn as_shomate(&self) -> Option<ShomateRange> {
        let coefficients = match self.form {
            PieceForm::Shomate(coefficients) => coefficients,
            PieceForm::Nasa9(polynomial) => polynomial.to_shomate()?,
        };
        Some(self.range_with(coefficients))
    }

    pub fn point_at(&self, kelvin: f64) -> ThermoPoint {
        match self.form {
            PieceForm::Shomate(coefficients) => ThermoPoint::on_range(&self.range_with(coefficients), kelvin),
            PieceForm::Nasa9(polynomial) => polynomial.point_at(kelvin),
        }
    }

    fn range_with(&self, coefficients: [f64; 8]) -> ShomateRange {
        ShomateRange { t_min: self.t_min, t_max: self.t_max, coefficients }
    }
}
