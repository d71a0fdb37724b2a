//! A cold check against the number of gases, all of one formula.

use std::fs;
use std::time::Duration;

use voxel_workshop::load;

use crate::timing::{TENFOLD_GOAL, median_time, print_ratio};

const RUNS: usize = 9;
const FEW: usize = 1_000;
const MANY: usize = 10 * FEW;

/// How the gases differ from each other.
#[derive(Debug, Clone, Copy)]
enum Spread {
    Enthalpy,
    Entropy,
    /// No two share a temperature.
    Ranges,
    /// They differ in H, and start at many temperatures from 200 to 1200 K.
    EnthalpyAndStart,
    AllTwins,
}

impl Spread {
    const ALL: [Self; 5] = [Self::Enthalpy, Self::Entropy, Self::Ranges, Self::EnthalpyAndStart, Self::AllTwins];

    fn figures(self, number: usize) -> Figures {
        let usual = Figures { t_min: 300.0, t_max: 3000.0, f: -400.0, g: 250.0 };
        let step = 2.0 * number as f64;
        match self {
            Self::Enthalpy => Figures { f: usual.f + step, ..usual },
            Self::Entropy => Figures { g: usual.g + step, ..usual },
            Self::Ranges => Figures { t_min: usual.t_min + step, t_max: usual.t_min + step + 1.0, ..usual },
            Self::EnthalpyAndStart => {
                Figures { t_min: 200.0 + (number * 37 % 1000) as f64, f: usual.f + step, ..usual }
            }
            Self::AllTwins => usual,
        }
    }

    fn twins_among(self, gases: usize) -> usize {
        match self {
            Self::AllTwins => gases - 1,
            Self::Enthalpy | Self::Entropy | Self::Ranges | Self::EnthalpyAndStart => 0,
        }
    }
}

struct Figures {
    t_min: f64,
    t_max: f64,
    f: f64,
    g: f64,
}

pub fn run() {
    for spread in Spread::ALL {
        let few = time_check(FEW, spread);
        let many = time_check(MANY, spread);
        print_ratio(&format!("ten times the gases of one formula, {spread:?}"), many, few, TENFOLD_GOAL);
    }
}

fn time_check(gases: usize, spread: Spread) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let entries: String = (0..gases).map(|number| gas(number, spread)).collect();
    fs::write(folder.path().join("substances.ron"), format!("[\n{entries}]\n")).unwrap();
    median_time(RUNS, || {
        let snapshot = load(folder.path()).unwrap();
        let twins = snapshot.issues().iter().filter(|issue| issue.rule() == "duplicate-substance");
        assert_eq!(twins.count(), spread.twins_among(gases));
        snapshot
    })
}

fn gas(number: usize, spread: Spread) -> String {
    let id = number + 1;
    let Figures { t_min, t_max, f, g } = spread.figures(number);
    format!(
        r#"    Substance(
        id: {id},
        key: "gas_{number}",
        name: "Gas {number}",
        formula: "CO2",
        phase: Gas,
        molar_mass: 44.009,
        source: "Generated",
        shomate: [(t_min: {t_min}, t_max: {t_max}, a: 40, b: 0, c: 0, d: 0, e: 0, f: {f}, g: {g}, h: 0)],
    ),
"#
    )
}
