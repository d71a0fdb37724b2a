use std::num::NonZeroU32;

use proptest::prelude::*;

use super::fixture::{STARTER, assert_near, record, rules_broken, seeded, starter_with};
use crate::core::matter::playthrough::{Step, World};
use crate::{
    Band, Batch, BatchError, Grade, Grams, Inventory, ItemId, Method, Origin, Phase, Reading, SampleId, StackError,
    SubstanceId, WorldPosition,
};

fn grams(value: f64) -> Grams {
    Grams::new(value).unwrap()
}

fn batch(parts: &[(u32, f64)]) -> Result<Batch, BatchError> {
    Batch::new(parts.iter().map(|&(id, mass)| (SubstanceId(id), grams(mass))), Origin(1))
}

fn step() -> impl Strategy<Value = Step> {
    let mass = || (-3.0..5.0f64).prop_map(|power| grams(10f64.powf(power)));
    let mined = (9..23usize, 0.0..=1.0, 1..5u32, 0..3u64).prop_map(|(block, grade, count, vein)| {
        let block = STARTER.blocks().unwrap().iter().nth(block).unwrap();
        Batch::mined(block.composition(), Grade::new(grade).unwrap(), NonZeroU32::new(count).unwrap(), Origin(vein))
            .unwrap()
    });
    let assay = (prop::sample::select(Method::ALL.to_vec()), mass(), any::<u64>());
    prop_oneof![
        mined.prop_map(Step::Gain),
        mass().prop_map(Step::Split),
        Just(Step::Drop),
        (0..3usize).prop_map(Step::PickUp),
        (0..3usize).prop_map(Step::Merge),
        assay.prop_map(|(method, mass, id)| Step::Assay(
            record("quartz", Phase::Solid).clone(),
            method,
            mass,
            SampleId(id)
        )),
        prop::sample::select(vec![Phase::Solid, Phase::Liquid]).prop_map(Step::Charge),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn long_plays_conserve_matter_and_tell_only_what_was_measured(capacity in 2..20usize, steps in prop::collection::vec(step(), 200)) {
        let (substances, mut world, mut is_measured) = (STARTER.substances().unwrap(), World::new(capacity), false);
        for step in steps {
            let before = world.clone();
            if world.take(&step, substances).is_err() {
                prop_assert_eq!(&world, &before);
                continue;
            }
            match step {
                Step::Assay(_, method, ..) => is_measured = method != Method::HandSpecimen,
                Step::Split(_) => for part in [world.inventory.bulk(), world.piles.last().unwrap()] {
                    prop_assert_eq!(part.origin(), before.inventory.bulk().origin());
                    for &(id, _) in before.inventory.bulk().components() {
                        assert_near(part.mass_fraction(id).get() / before.inventory.bulk().mass_fraction(id).get(), 1.0, 1e-12);
                    }
                },
                Step::Merge(_) => {}
                _ => is_measured = false,
            }
            let (mass, elements) = world.books(substances);
            prop_assert!(mass.balances() && elements.iter().all(|(_, account)| account.balances()));
            let told = world.inventory.describe().map(|told| told.to_string()).unwrap_or_default();
            prop_assert_eq!((told.contains('%'), told.contains("Quartz")), (is_measured, is_measured), "{}", told);
        }
    }

    #[test]
    fn the_field_is_bounded_and_continuous_far_and_near(seed: i32, at in prop::array::uniform3(prop_oneof![-500.0..500.0, -1e8..9.9e7f64])) {
        let field = starter_with("workshop.ron", &format!("(grade_field: (seed: {seed}, min: 0.2, max: 0.7, scale: 1))")).grade_field().unwrap();
        let [here, near] = [0.0, 1e-4].map(|step| field.grade_at(WorldPosition::new(at[0] + step, at[1], at[2]).unwrap()).get());
        prop_assert!((0.2..=0.7).contains(&here) && (here - near).abs() < 1e-3);
    }
}

#[test]
fn creation_sorts_sums_and_refuses() {
    assert_eq!(batch(&[(2, 1.0), (1, 2.0), (2, 3.0)]), batch(&[(1, 2.0), (2, 4.0)]));
    assert_eq!(batch(&[(1, 0.0)]), Err(BatchError::EmptyComponent));
    assert!(matches!(batch(&[(1, 1e308), (2, 1e308)]), Err(BatchError::Overflow(_))));
    assert_eq!(batch(&[(1, 1e-300), (2, 1.0)]).unwrap().split(grams(1e-100)), Err(BatchError::EmptyComponent));
    assert_eq!(Batch::default().merged(&batch(&[(1, 2.0)]).unwrap()), batch(&[(1, 2.0)]));
}

#[test]
fn a_sample_s_size_never_moves_it_across_an_edge() {
    for (ore, tenths) in [30.0, 65.0].into_iter().flat_map(|ore| (1..1000).map(move |tenths| (ore, f64::from(tenths))))
    {
        let whole = batch(&[(1, ore), (2, 100.0 - ore)]).unwrap();
        let assayed = whole.assay(SubstanceId(1), Method::HandSpecimen, grams(tenths / 10.0), SampleId(1)).unwrap();
        assert_eq!((assayed.reading, assayed.remaining), (Reading::Band(Band::Middling), whole));
    }
}

#[test]
fn stacks_keep_to_the_catalog_s_limits() {
    let (rules, stone, mut inventory) = (STARTER.items().unwrap(), ItemId(1), Inventory::new(2));
    inventory.add_items(rules, stone, 70).unwrap();
    assert_eq!(inventory.add_items(rules, stone, 59), Err(StackError::NoRoom(58)));
    assert_eq!(inventory.remove_items(stone, 71), Err(StackError::NotEnough(70)));
    assert_eq!(inventory.stacks(), [(stone, 64), (stone, 6)]);
    inventory.remove_items(stone, 7).unwrap();
    assert_eq!(inventory.stacks(), [(stone, 63)]);
}

#[test]
fn the_field_s_settings_are_validated_and_block_only_the_field() {
    for bad in ["min: 0.8, max: 0.2", "max: 1.5", "scale: 0", "seed: 4000000000"] {
        let snapshot = starter_with("workshop.ron", &format!("(grade_field: ({bad}))"));
        assert_eq!(rules_broken(&snapshot), ["out-of-range"], "{bad}");
        assert!(snapshot.grade_field().is_err() && snapshot.bake().is_ok());
    }
}

/// The manual's vectors are a promise to ports, so the test reads them from there.
#[test]
fn the_documented_vectors_hold() {
    let (field, mut checked) = (starter_with("workshop.ron", "").grade_field().unwrap(), 0);
    for line in include_str!("../../docs/models.md").lines().filter(|line| line.starts_with("    ")) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["scatter", id, "=", value] => {
                assert_eq!(SampleId(id.parse().unwrap()).scatter(), value.parse::<f64>().unwrap())
            }
            ["grade", x, y, z, "=", value] => {
                let [x, y, z, value] = [x, y, z, value].map(|number| number.parse().unwrap());
                assert_near(field.grade_at(WorldPosition::new(x, y, z).unwrap()).get(), value, 1e-6);
            }
            _ => continue,
        }
        checked += 1;
    }
    assert_eq!(checked, 8);
}
