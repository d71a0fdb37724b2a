//! The counted figures against those that the model's equations give.

use super::ranking::Ranking;
use super::*;
use crate::core::matter::composition::Grade;
use crate::tests::fixture::{assert_near, starter_with_assays};

/// About three times what chance moves a share by.
const BY_CHANCE: f64 = 0.006;

fn compared(settings: &str, grades: [f64; 2]) -> InstrumentsResult {
    let ores = OrePair::new(grades.map(|grade| Grade::new(grade).unwrap())).unwrap();
    InstrumentsRequest { ores }.answer(&starter_with_assays(settings)).unwrap()
}

/// The chance of being told each whole percent. The reading is evenly spread over ¾ of the uncertainty on each side
/// of the truth, and what lies beyond an end of the scale is told as that end. All figures are in points.
fn chances_of_each_percent(truth: f64, uncertainty: f64) -> Vec<f64> {
    let reach = 0.75 * uncertainty;
    let chance_below = |value: f64| ((value - truth + reach) / (2.0 * reach)).clamp(0.0, 1.0);
    let mut chances = Vec::new();
    for percent in 0..=100 {
        let from = if percent == 0 { 0.0 } else { chance_below(f64::from(percent) - 0.5) };
        let to = if percent == 100 { 1.0 } else { chance_below(f64::from(percent) + 0.5) };
        chances.push(to - from);
    }
    chances
}

/// The chances of a right, a tied and a wrong ranking.
fn worked_out(poorer: f64, richer: f64, uncertainty: f64) -> [f64; 3] {
    let of_poorer = chances_of_each_percent(poorer, uncertainty);
    let of_richer = chances_of_each_percent(richer, uncertainty);
    let mut chances = [0.0; 3];
    for (told_of_poorer, one) in of_poorer.iter().enumerate() {
        for (told_of_richer, other) in of_richer.iter().enumerate() {
            let outcome = match told_of_poorer.cmp(&told_of_richer) {
                std::cmp::Ordering::Less => 0,
                std::cmp::Ordering::Equal => 1,
                std::cmp::Ordering::Greater => 2,
            };
            chances[outcome] += one * other;
        }
    }
    chances
}

#[track_caller]
fn assert_shares(ranking: Ranking, [right, tied, wrong]: [f64; 3], tolerance: f64) {
    assert_near(ranking.right, right, tolerance);
    assert_near(ranking.tied, tied, tolerance);
    assert_near(ranking.wrong, wrong, tolerance);
    assert_near(ranking.picks_richer, right + tied / 2.0, tolerance);
}

#[test]
fn two_ores_are_ranked_as_often_as_the_chances_of_each_percent_say() {
    for (poorer, richer, density, fire_assay) in [(45.0, 55.0, 15, 3), (0.0, 2.5, 50, 2), (97.3, 99.0, 8, 20)] {
        let settings = format!("density: 0.{density:02}, fire_assay: 0.{fire_assay:02}");
        let [_, balance, fire] = compared(&settings, [richer / 100.0, poorer / 100.0]).verdict.rankings;
        assert_shares(balance.these_ores, worked_out(poorer, richer, density.into()), BY_CHANCE);
        assert_shares(fire.these_ores, worked_out(poorer, richer, fire_assay.into()), BY_CHANCE);
    }
}

/// The difference of two even spreads of width w is triangular, and passes a gap d with the chance (1 − d/w)² / 2.
#[test]
fn away_from_the_ends_the_balance_follows_the_triangular_law() {
    let width = 1.5 * 0.15;
    for gap in [0.02, 0.1, 0.2] {
        let [_, balance, _] = compared("", [0.4, 0.4 + gap]).verdict.rankings;
        assert_near(balance.these_ores.picks_richer, 1.0 - (1.0 - gap / width).powi(2) / 2.0, BY_CHANCE);
    }
}

#[test]
fn any_ores_are_the_mean_of_all_pairs_with_that_gap() {
    let [eye, balance, _] = compared("density: 0.3", [0.45, 0.55]).verdict.rankings;
    // The poorer lies from 0 to 0.9, and within 0.1 below either edge the two are in different bands.
    let across_an_edge = 0.2 / 0.9;
    assert_shares(eye.any_ores, [across_an_edge, 1.0 - across_an_edge, 0.0], BY_CHANCE);

    let pairs: Vec<_> = (0..90).map(|point| f64::from(point) + 0.5).map(|at| worked_out(at, at + 10.0, 30.0)).collect();
    let mean = [0, 1, 2].map(|outcome| pairs.iter().map(|chances| chances[outcome]).sum::<f64>() / 90.0);
    assert_shares(balance.any_ores, mean, BY_CHANCE);
}

#[test]
fn the_eye_ties_within_a_band_and_never_errs_across_an_edge() {
    let by_eye = |settings| compared(settings, [0.45, 0.55]).verdict.rankings[0].these_ores;
    assert_shares(by_eye(""), [0.0, 1.0, 0.0], 0.0);
    assert_shares(by_eye("rich_above: 0.5"), [1.0, 0.0, 0.0], 0.0);
}

#[test]
fn the_spread_reaches_three_quarters_of_the_uncertainty_and_stays_on_the_scale() {
    let spreads = compared("lean_below: 0.2, density: 0.08, fire_assay: 0.04", [0.0, 1.0]).spreads;
    for (spread, reach) in [(&spreads[1], 0.06), (&spreads[2], 0.03)] {
        assert_eq!(spread.points.len(), 11);
        for point in &spread.points {
            assert_near(point.lowest, (point.grade - reach).max(0.0), 1e-12);
            assert_near(point.highest, (point.grade + reach).min(1.0), 1e-12);
        }
    }
    let by_eye = |tenths: usize| (spreads[0].points[tenths].lowest, spreads[0].points[tenths].highest);
    assert_eq!([1, 2, 7].map(by_eye), [(0.0, 0.2), (0.2, 0.65), (0.65, 1.0)]);
}

#[test]
fn the_answer_follows_the_gain_over_the_eye() {
    let answer = |settings, grades| compared(settings, grades).verdict.answer;
    assert!(answer("", [0.45, 0.55]).starts_with("For ores 10 points apart, the balance is worth buying"));
    assert!(answer("", [0.45, 0.46]).starts_with("For ores 1 point apart, the balance helps only a little"));
    assert!(answer("density: 0.5", [0.3, 0.65]).contains("is not worth buying"));
    assert!(answer("", [0.0, 1.0]).ends_with("100% of the time, against 100% by eye."));
    // A gap of 21 points is all but the 22.5 over which two readings can cross.
    assert!(answer("", [0.4, 0.61]).contains("over 99% of the time"));
}

#[test]
fn equal_ores_have_no_ranking() {
    assert_eq!(OrePair::new([Grade::HALF; 2]), Err(ores::SameGrade));
}
