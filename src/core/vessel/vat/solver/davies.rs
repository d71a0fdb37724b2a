//! The molalities of solutes from their activities, by Davies's equation, and the activity of water that goes with it.
//!
//! Both follow from one excess Gibbs energy, f(I) in RT for each kg of water:
//!
//! ```text
//! f(I)   = −2·ln10·A·(I − 2√I + 2·ln(1 + √I) − 0.15·I²)
//! ln γ   = z²·f′(I)/2
//! ln a_w = −0.0180153·(Σm − f + I·f′)
//! ```

use std::f64::consts::LN_10;

use crate::core::chemistry::units::Kelvin;

pub(super) const WATER_KILOGRAMS_PER_MOLE: f64 = 0.0180153;
/// The Debye–Hückel A of water, as the coefficients of a parabola in T − 298.15 K.
const A_AT_STANDARD: f64 = 0.510025;
const A_SLOPE: f64 = 8.7525e-4;
const A_CURVATURE: f64 = 4.276e-6;
/// Davies's term in I, in kg/mol.
const LINEAR_TERM: f64 = 0.3;

/// The ionic strength is found when a step would change it by less than this share.
const STRENGTH_TOLERANCE: f64 = 4e-15;
const MOST_STEPS: usize = 60;
/// For ions of up to three charges the stiffness never falls this far. For others the floor keeps each step downhill.
const LEAST_STIFFNESS: f64 = 0.1;

/// The solutes of one z², which share an activity coefficient.
struct ChargeClass {
    /// z²/2
    weight: f64,
    activity: f64,
    /// 1/γ
    molality_per_activity: f64,
}

pub(super) struct Liquor {
    /// 2·ln10·A
    scale: f64,
    classes: Vec<ChargeClass>,
    /// Of each solute.
    class_positions: Vec<usize>,
    /// In mol/kg.
    pub ionic_strength: f64,
    /// f′(I)
    slope: f64,
    /// f″(I)
    curvature: f64,
    /// How many times less I follows the activities than it would if no γ changed.
    stiffness: f64,
}

impl Liquor {
    pub fn new(charges: &[f64], temperature: Kelvin) -> Self {
        let mut classes: Vec<ChargeClass> = Vec::new();
        let mut class_positions = Vec::with_capacity(charges.len());
        for charge in charges {
            let weight = charge * charge / 2.0;
            let position = classes.iter().position(|class| class.weight == weight).unwrap_or(classes.len());
            if position == classes.len() {
                classes.push(ChargeClass { weight, activity: 0.0, molality_per_activity: 1.0 });
            }
            class_positions.push(position);
        }
        let warming = temperature.get() - Kelvin::STANDARD.get();
        let scale = 2.0 * LN_10 * (A_AT_STANDARD + A_SLOPE * warming + A_CURVATURE * warming * warming);
        Self { scale, classes, class_positions, ionic_strength: 1e-7, slope: 0.0, curvature: 0.0, stiffness: 1.0 }
    }

    /// Finds the ionic strength that these activities give, by Newton's method on its log from the last one.
    pub fn take_activities(&mut self, activities: &[f64]) {
        for class in &mut self.classes {
            class.activity = 0.0;
        }
        for (&position, activity) in self.class_positions.iter().zip(activities) {
            self.classes[position].activity += activity;
        }
        for _ in 0..MOST_STEPS {
            let step = self.step_of_log_strength();
            if step.abs() < STRENGTH_TOLERANCE {
                return;
            }
            // γ grows as the exponential of a large I, so a long step upwards would overshoot far.
            let most = (2.0 * self.ionic_strength).max(1.0);
            self.ionic_strength = (self.ionic_strength * step.exp()).clamp(f64::MIN_POSITIVE, most);
        }
    }

    /// Brings each γ in line with the present ionic strength, and sets that against the one which they give.
    fn step_of_log_strength(&mut self) -> f64 {
        let strength = self.ionic_strength;
        let root = strength.sqrt();
        self.slope = -self.scale * (root / (1.0 + root) - LINEAR_TERM * strength);
        self.curvature = -self.scale * (0.5 / (root * (1.0 + root).powi(2)) - LINEAR_TERM);
        let mut given = f64::MIN_POSITIVE;
        let mut second_moment = 0.0;
        for class in self.classes.iter_mut().filter(|class| class.weight > 0.0) {
            class.molality_per_activity = (-class.weight * self.slope).exp();
            let part = class.weight * class.activity * class.molality_per_activity;
            given += part;
            second_moment += class.weight * part;
        }
        self.stiffness = (1.0 + self.curvature * strength * (second_moment / given)).max(LEAST_STIFFNESS);
        (given / strength).ln() / self.stiffness
    }

    /// 1/γ of each solute.
    pub fn molalities_per_activity(&self) -> impl Iterator<Item = f64> {
        self.class_positions.iter().map(|&position| self.classes[position].molality_per_activity)
    }

    /// z²/2 of each solute.
    pub fn weights(&self) -> impl Iterator<Item = f64> {
        self.class_positions.iter().map(|&position| self.classes[position].weight)
    }

    /// How much f′ rises with what solutes would add to I if no γ changed, in kg/mol.
    pub fn response(&self) -> f64 {
        self.curvature / self.stiffness
    }

    /// The log activity of the water that holds these solutes.
    pub fn log_water_activity(&self) -> f64 {
        let strength = self.ionic_strength;
        let root = strength.sqrt();
        let long_range = strength - 2.0 * root + 2.0 * root.ln_1p();
        let excess_energy = -self.scale * (long_range - LINEAR_TERM / 2.0 * strength * strength);
        let molality: f64 = self.classes.iter().map(|class| class.activity * class.molality_per_activity).sum();
        -WATER_KILOGRAMS_PER_MOLE * (molality - excess_energy + strength * self.slope)
    }
}
