//! What an assay promises, under every setting that is allowed.

use proptest::prelude::*;

use super::*;
use crate::core::chemistry::substance::SubstanceId;
use crate::core::chemistry::units::Grams;
use crate::core::matter::batch::{Batch, Origin};
use crate::tests::fixture::seeded;

/// The ids whose scatter is the least and the greatest that there is, found by running the hash backwards.
const LOWEST_SAMPLE: SampleId = SampleId(7_046_029_254_386_353_131);
const HIGHEST_SAMPLE: SampleId = SampleId(3_558_559_446_808_474_027);

/// Round figures are where ties in rounding lie, so they come up often.
fn any_grade() -> impl Strategy<Value = Grade> {
    let in_half_percents = (0..=200).prop_map(|halves| f64::from(halves) / 200.0);
    prop_oneof![0.0..=1.0, in_half_percents].prop_map(Grade)
}

fn any_sample() -> impl Strategy<Value = SampleId> {
    prop_oneof![any::<u64>().prop_map(SampleId), Just(LOWEST_SAMPLE), Just(HIGHEST_SAMPLE)]
}

fn any_instruments() -> impl Strategy<Value = Instruments> {
    let any_uncertainty = || Uncertainty::ALLOWED_POINTS.prop_map(Uncertainty);
    (any_grade(), any_grade(), any_uncertainty(), any_uncertainty()).prop_map(|(one, other, density, fire_assay)| {
        let edges = BandEdges::new(one, other).or(BandEdges::new(other, one)).unwrap();
        Instruments { edges, density, fire_assay }
    })
}

/// The grade and the margin, as the player reads them in the narrative.
fn printed_numbers(reading: &Reading) -> Vec<f64> {
    let narrative = reading.narrative();
    narrative.split([' ', '%']).filter_map(|word| word.parse().ok()).collect()
}

#[track_caller]
fn assert_holds_the_truth(instruments: &Instruments, method: Method, grade: Grade, sample: SampleId) {
    let reading = instruments.read_grade(method, grade, sample);
    let (least, greatest) = instruments.bracket(&reading);
    assert!((least..=greatest).contains(&grade.get()), "{reading:?} for {grade:?}");

    let Some(uncertainty) = instruments.uncertainty_of(method) else { return };
    let [percent, points] = printed_numbers(&reading)[..] else { panic!("{}", reading.narrative()) };
    assert_eq!(points, f64::from(uncertainty.points()));
    let printed = (percent - points) / 100.0..=(percent + points) / 100.0;
    assert!(printed.contains(&grade.get()), "{reading:?} for {grade:?}");
}

#[test]
fn the_extreme_samples_are_the_extremes() {
    assert_eq!(LOWEST_SAMPLE.scatter(), -1.0);
    assert_eq!(HIGHEST_SAMPLE.scatter(), 1.0 - f64::EPSILON);
}

#[test]
fn the_worst_samples_stay_inside_every_printed_bracket() {
    for points in Uncertainty::ALLOWED_POINTS {
        let instruments = Instruments { density: Uncertainty(points), ..Instruments::default() };
        for quarters in 0..=400 {
            let grade = Grade(f64::from(quarters) / 400.0);
            assert_holds_the_truth(&instruments, Method::Density, grade, LOWEST_SAMPLE);
            assert_holds_the_truth(&instruments, Method::Density, grade, HIGHEST_SAMPLE);
        }
    }
}

#[test]
fn every_allowed_percent_is_read_as_it_is_written_and_no_other_number() {
    for points in Uncertainty::ALLOWED_POINTS {
        let written: f64 = format!("0.{points:02}").parse().unwrap();
        assert_eq!(Uncertainty::of_share(written).map(Uncertainty::share), Some(written));
    }
    for refused in [0.0, 0.01, 0.019_999, 0.085, 0.51, -0.08, 8.0, 1e300, f64::NAN] {
        assert_eq!(Uncertainty::of_share(refused), None, "{refused}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_bracket_holds_the_true_grade(instruments in any_instruments(), grade in any_grade(), id in any_sample()) {
        for method in Method::ALL {
            assert_holds_the_truth(&instruments, method, grade, id);
        }
    }

    #[test]
    fn a_batch_on_an_edge_is_middling_whatever_the_sample_s_size(
        instruments in any_instruments(),
        total_grams in 1e-3..1e6f64,
        sampled_share in 0.001..0.999f64,
    ) {
        let ore = SubstanceId(1);
        for edge in [instruments.edges.lean_below.get(), instruments.edges.rich_above.get()] {
            let parts = [(ore, Grams(edge * total_grams)), (SubstanceId(2), Grams((1.0 - edge) * total_grams))];
            let batch = Batch::new(parts.into_iter().filter(|(_, mass)| mass.get() > 0.0), Origin::MIXED).unwrap();
            let mass = Grams(sampled_share * total_grams);
            let assayed = batch.assay_with(&instruments, ore, Method::HandSpecimen, mass, SampleId(1)).unwrap();
            prop_assert_eq!(assayed.reading, Reading::Band(Band::Middling));
        }
    }

    #[test]
    fn a_value_that_is_truly_past_an_edge_is_in_the_next_band(instruments in any_instruments()) {
        let edges = instruments.edges;
        prop_assert_eq!(edges.band_of(edges.lean_below.get() - 1e-9), Band::Lean);
        prop_assert_eq!(edges.band_of(edges.rich_above.get() + 1e-9), Band::Rich);
    }
}
