//! The figures are PHREEQC's, on a database that was written from the same records and with Davies's equation.

use super::{ROOM, STARTER, charge_of, moles, solved};
use crate::core::chemistry::substance::Phase::{self, Aqueous, Gas, Solid};
use crate::core::vessel::analysis::recoveries;
use crate::tests::fixture::assert_near;

struct Case {
    /// Beside 55.5 mol of water.
    added: &'static [(&'static str, f64)],
    at: f64,
    ph: f64,
    ionic_strength: f64,
    water_activity: f64,
    amounts: &'static [(&'static str, Phase, f64)],
}

const CASES: [Case; 7] = [
    Case {
        added: &[],
        at: ROOM,
        ph: 6.994005,
        ionic_strength: 1.01428e-7,
        water_activity: 1.0,
        amounts: &[("hydroxide_ion", Aqueous, 1.01412656e-7)],
    },
    Case {
        added: &[("sodium_hydroxide", 0.1)],
        at: ROOM,
        ph: 12.882301,
        ionic_strength: 0.1000151,
        water_activity: 0.9966323,
        amounts: &[("sodium_ion", Aqueous, 0.1), ("water", Gas, 0.0)],
    },
    Case {
        added: &[("carbon_dioxide", 1.0)],
        at: ROOM,
        ph: 3.913357,
        ionic_strength: 1.236612e-4,
        water_activity: 0.9994112,
        amounts: &[("carbon_dioxide", Aqueous, 0.0324236833), ("water", Gas, 0.0316143434)],
    },
    Case {
        added: &[("copper_sulfate", 3.0)],
        at: ROOM,
        ph: 4.447469,
        ionic_strength: 0.647649,
        water_activity: 0.9854956,
        amounts: &[("chalcanthite", Solid, 2.48368696), ("tenorite", Solid, 1.07059087e-4)],
    },
    Case {
        added: &[("malachite", 0.1), ("quartz", 0.16), ("sulfuric_acid", 0.25)],
        at: ROOM,
        ph: 1.615588,
        ionic_strength: 0.3760142,
        water_activity: 0.9934033,
        amounts: &[("copper_ii_ion", Aqueous, 0.0903223972), ("quartz", Solid, 0.16), ("malachite", Solid, 0.0)],
    },
    Case {
        added: &[("copper_sulfate", 0.1), ("sulfuric_acid", 0.02), ("zinc", 0.11)],
        at: ROOM,
        ph: 2.22113,
        ionic_strength: 0.2154087,
        water_activity: 0.9972328,
        amounts: &[("copper", Solid, 0.1), ("hydrogen", Gas, 0.00923929905), ("zinc_ion", Aqueous, 0.0523027428)],
    },
    Case {
        added: &[("gibbsite", 0.5), ("hematite", 0.1), ("sodium_hydroxide", 0.5)],
        at: 323.15,
        ph: 12.782468,
        ionic_strength: 0.5000754,
        water_activity: 0.9827629,
        amounts: &[("aluminate_ion", Aqueous, 0.0540925399), ("hematite", Solid, 0.1)],
    },
];

#[test]
fn vats_of_any_size_agree_with_phreeqc() {
    for case in CASES {
        for size in [1e-9, 1.0, 1e9] {
            let parts: Vec<_> =
                case.added.iter().chain(&[("water", 55.5)]).map(|part| (part.0, part.1 * size)).collect();
            let found = solved(&STARTER, &charge_of(&STARTER, &parts), case.at).unwrap();
            let solution = found.solution.unwrap();
            assert_near(solution.ph, case.ph, 1e-4);
            assert_near(solution.ionic_strength, case.ionic_strength, 1e-4 * case.ionic_strength);
            assert_near(solution.water_activity, case.water_activity, 1e-5);
            assert_eq!(solution.is_indicative(), case.ionic_strength > 0.5);
            for &(key, phase, expected) in case.amounts {
                assert_near(moles(&found, key, phase) / size, expected, 1e-4 * expected);
            }
        }
    }
}

#[test]
fn a_metal_s_ions_are_dissolved_and_not_recovered() {
    let charge = charge_of(&STARTER, &[("water", 55.5), ("halite", 0.1)]);
    let sodium = recoveries(&charge, &solved(&STARTER, &charge, ROOM).unwrap().amounts)[0];
    assert_eq!(sodium.percent, 0.0);
    assert_near(sodium.dissolved_percent.unwrap(), 100.0, 1e-6);
}
