use std::num::NonZeroU32;

use proptest::prelude::*;

use super::fixture::{STARTER, assert_near, record, seeded};
use crate::core::matter::audit::Audit;
use crate::{Amount, Band, ChargeError, Grade, Method, Moles, Phase, Reading, SampleId, Vessel};

fn audit(grade: f64, count: u32, capacity: usize) -> Audit {
    Audit::new(
        STARTER.block("malachite_ore").unwrap().composition(),
        Grade::new(grade).unwrap(),
        NonZeroU32::new(count).unwrap(),
        capacity,
    )
    .unwrap()
}

#[test]
fn yields_follow_the_grade_and_differ_from_the_mass_fraction() {
    for ((_, amount), want) in audit(0.65, 4, 8).components.iter().zip([312.0, 490.0]) {
        assert_near(amount.moles.get(), want, 1e-9);
    }
    assert_near(audit(0.5, 1, 8).ore_mass_fraction.get(), 0.558, 5e-4);
}

#[test]
fn a_zero_yield_takes_no_slot() {
    assert_eq!(audit(0.5, 1, 1).refusal, Some(ChargeError::Full { needed: 2, free: 1 }));
    assert_eq!(audit(1.0, 1, 1).refusal, None);
}

#[test]
fn no_more_can_be_removed_than_is_there() {
    let (quartz, mut vessel, moles) =
        (record("quartz", Phase::Solid), Vessel::new(1), |moles| Moles::new(moles).unwrap());
    vessel.add([Amount::new(quartz, moles(2.0)), Amount::new(quartz, moles(1.0))]).unwrap();
    assert!(matches!(vessel.remove(quartz.id(), Phase::Solid, moles(3.5)), Err(ChargeError::NotEnough { .. })));
    vessel.remove(quartz.id(), Phase::Solid, moles(3.0)).unwrap();
    assert_eq!(vessel, Vessel::new(1));
}

#[test]
fn both_edges_of_the_middle_band_are_inside_it() {
    let bands = [0.2999, 0.3, 0.65, 0.6501]
        .map(|grade| Method::HandSpecimen.read_grade(Grade::new(grade).unwrap(), SampleId(1)));
    assert_eq!(bands, [Band::Lean, Band::Middling, Band::Middling, Band::Rich].map(Reading::Band));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_bracket_holds_the_true_grade(grade in prop_oneof![0.0..=1.0, Just(0.0), Just(1.0)], id: u64) {
        for method in Method::ALL {
            let reading = method.read_grade(Grade::new(grade).unwrap(), SampleId(id));
            prop_assert!((reading.bracket().0..=reading.bracket().1).contains(&grade));
            if let Reading::Measurement(read) = reading {
                let (percent, points) = read.in_percent();
                prop_assert!((f64::from(percent) - 100.0 * grade).abs() <= f64::from(points));
            }
        }
    }

    #[test]
    fn a_failed_charge_changes_nothing(capacity in 0..5usize, charges in prop::collection::vec((0..28usize, 0.0..=1.0, 1..9u32), 1..8)) {
        let mut vessel = Vessel::new(capacity);
        for (block, grade, count) in charges {
            let (before, block) = (vessel.clone(), STARTER.blocks().unwrap().iter().nth(block).unwrap());
            let charged = block.composition().charge(Grade::new(grade).unwrap(), NonZeroU32::new(count).unwrap(), &mut vessel);
            prop_assert_eq!(charged.is_err(), vessel == before);
            prop_assert!(vessel.contents().len() <= capacity);
        }
    }
}
