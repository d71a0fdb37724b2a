//! The index finds what comparing every pair would find.

use proptest::prelude::*;

use super::*;
use crate::core::chemistry::shomate::ShomateRange;

/// Data of constant Cp, with H and S as at 1000 K.
fn data(t_min: f64, t_max: f64, cp: f64, h: f64, s: f64) -> Shomate {
    let range = ShomateRange { t_min, t_max, coefficients: [cp, 0.0, 0.0, 0.0, 0.0, h - cp, s, 0.0] };
    Shomate::new([range].into()).unwrap()
}

fn gas<'a>(formula: &'a Formula, shomate: &'a Shomate) -> TwinRecord<'a> {
    TwinRecord { formula, charge: 0, phase: Phase::Gas, shomate }
}

fn earliest_twins(records: &[Shomate]) -> Vec<Option<usize>> {
    let formula = Formula::parse("CO2").unwrap();
    let mut index = TwinIndex::default();
    records.iter().enumerate().map(|(position, shomate)| index.add(gas(&formula, shomate), position)).collect()
}

#[test]
fn twins_share_atoms_charge_and_phase_however_they_are_spelled() {
    let shomate = data(300.0, 900.0, 30.0, 0.0, 200.0);
    let ethanol = Formula::parse("C2H5OH").unwrap();
    let respelled = Formula::parse("C2H6O").unwrap();
    let ethane = Formula::parse("C2H6").unwrap();
    let mut index = TwinIndex::default();
    index.add(gas(&ethanol, &shomate), "ethanol");
    assert_eq!(index.earliest_twin(gas(&respelled, &shomate)), Some("ethanol"));
    assert_eq!(index.earliest_twin(gas(&ethane, &shomate)), None);
    assert_eq!(index.earliest_twin(TwinRecord { charge: 1, ..gas(&ethanol, &shomate) }), None);
    assert_eq!(index.earliest_twin(TwinRecord { phase: Phase::Liquid, ..gas(&ethanol, &shomate) }), None);
}

#[test]
fn twins_agree_at_the_lowest_temperature_that_they_share() {
    let first = data(300.0, 2000.0, 30.0, 0.0, 200.0);
    let is_twin = |other: Shomate| earliest_twins(&[first.clone(), other])[1].is_some();
    assert!(is_twin(data(200.0, 900.0, 30.0, 0.99, 199.01)));
    assert!(!is_twin(data(300.0, 900.0, 30.0, 1.01, 200.0)));
    assert!(!is_twin(data(300.0, 900.0, 30.0, 0.0, 201.01)));
    assert!(is_twin(data(1000.0, 3000.0, 90.0, 0.0, 200.0)));
    assert!(!is_twin(data(300.0, 3000.0, 90.0, 0.0, 200.0)));
    assert!(is_twin(data(2000.0, 3000.0, 30.0, 0.0, 200.0)));
    assert!(!is_twin(data(2001.0, 3000.0, 30.0, 0.0, 200.0)));
}

#[test]
fn a_crowd_of_twins_does_not_hide_its_neighbours() {
    let mut records = vec![data(300.0, 900.0, 30.0, 0.0, 200.0); 100];
    records.extend(vec![data(300.0, 900.0, 30.0, 1.5, 200.0); 100]);
    let twins = earliest_twins(&records);
    assert_eq!(twins[1..100], [Some(0); 99]);
    assert_eq!(twins[100], None);
    assert_eq!(twins[101..], [Some(100); 99]);
}

fn any_data() -> impl Strategy<Value = Shomate> {
    let t_min = prop_oneof![Just(298.15), Just(1000.0), 200.0..1500.0];
    let cp = prop_oneof![4 => 29.0..31.0, 1 => -40.0..300.0, 1 => Just(1e7)];
    let figures = (t_min, 1.0..2000.0, cp, -6.0..6.0, 194.0..206.0);
    figures.prop_map(|(t_min, width, cp, h, s)| data(t_min, t_min + width, cp, h, s))
}

proptest! {
    #![proptest_config(crate::tests::fixture::seeded(24))]

    #[test]
    fn the_index_agrees_with_comparing_every_pair(records in prop::collection::vec(any_data(), 90)) {
        for (position, found) in earliest_twins(&records).into_iter().enumerate() {
            let expected = records[..position].iter().position(|earlier| data_agree(earlier, &records[position]));
            prop_assert_eq!(found, expected);
        }
    }
}
