//! Whether the balance is worth buying, in words and with the rankings that say so.

use serde::Serialize;

use super::ores::OrePair;
use super::ranking::{MethodRanking, Ranking};
use crate::core::matter::assay::Method;
use crate::core::matter::instruments::Instruments;

/// How many more choices in a hundred the balance must get right than the eye, to be called worth buying.
const CLEAR_GAIN: f64 = 10.0;
/// The same, to be called any help at all.
const SLIGHT_GAIN: f64 = 2.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct VerdictRequest {
    pub ores: OrePair,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct VerdictResult {
    #[serde(flatten)]
    pub ores: OrePair,
    /// It goes by all ores with this gap, since any one pair may happen to lie across a band's edge.
    pub answer: String,
    /// On the two ores themselves, and on the fire assay.
    pub remarks: Vec<String>,
    pub rankings: [MethodRanking; 3],
}

impl VerdictRequest {
    pub fn answer_for(self, instruments: &Instruments) -> VerdictResult {
        let ores = self.ores;
        let ranking_of = |method| MethodRanking::new(method, ores, instruments);
        let eye = ranking_of(Method::HandSpecimen);
        let balance = ranking_of(Method::Density);
        let fire = ranking_of(Method::FireAssay);

        let answer = format!(
            "For ores {} apart, the balance {}: it picks the richer {}.",
            ores.gap_in_words(),
            worth_of(balance.any_ores, eye.any_ores),
            against_the_eye(balance.any_ores, eye.any_ores),
        );
        let on_fire =
            format!("The fire assay picks it {} of the time, but uses up its samples.", how_often(fire.any_ores));
        let on_these_ores = format!(
            "{} themselves {}. There the balance picks the richer {}.",
            ores.these_ores_in_words(),
            how_they_look(ores, instruments),
            against_the_eye(balance.these_ores, eye.these_ores),
        );
        VerdictResult { ores, answer, remarks: vec![on_fire, on_these_ores], rankings: [eye, balance, fire] }
    }
}

fn whole_percent(ranking: Ranking) -> f64 {
    (ranking.picks_richer * 100.0).round()
}

/// It goes by the percentages as they are printed, so that the reader can check it.
fn worth_of(balance: Ranking, eye: Ranking) -> &'static str {
    let gain = whole_percent(balance) - whole_percent(eye);
    if gain >= CLEAR_GAIN {
        "is worth buying"
    } else if gain >= SLIGHT_GAIN {
        "helps only a little"
    } else {
        "is not worth buying"
    }
}

fn against_the_eye(balance: Ranking, eye: Ranking) -> String {
    format!("{} of the time, against {} by eye", how_often(balance), how_often(eye))
}

/// Only a method that never fails is given 100%.
fn how_often(ranking: Ranking) -> String {
    let percent = whole_percent(ranking);
    if percent == 100.0 && ranking.picks_richer < 1.0 { "over 99%".to_owned() } else { format!("{percent}%") }
}

fn how_they_look(ores: OrePair, instruments: &Instruments) -> String {
    let poorer = instruments.edges.band_of(ores.poorer().get());
    let richer = instruments.edges.band_of(ores.richer().get());
    if poorer == richer {
        format!("both look {}", poorer.name())
    } else {
        format!("look {} and {}", poorer.name(), richer.name())
    }
}
