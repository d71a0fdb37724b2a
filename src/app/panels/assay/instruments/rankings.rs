//! The answer, and how often each method ranks two ores rightly.

use eframe::egui::{RichText, Ui};

use crate::app::kit;
use crate::app::kit::theme::{HEADING_SIZE, strong_font};
use crate::core::lab::instruments::ranking::{MethodRanking, Ranking, SAMPLES};
use crate::core::lab::instruments::verdict::VerdictResult;

const LEAST_TABLE_WIDTH: f32 = 480.0;
const TIE_HELP: &str = "Both ores are given the same band, or the same whole percent.";
const PICK_HELP: &str = "The right rankings, and half of the ties.";

pub(super) fn show(ui: &mut Ui, verdict: &VerdictResult) {
    kit::card(ui, "", |ui| {
        ui.label(RichText::new(&verdict.answer).font(strong_font(HEADING_SIZE)));
        for remark in &verdict.remarks {
            ui.label(remark);
        }
        kit::caption(ui, how_it_is_counted());
    });
    kit::grid(ui, 2, LEAST_TABLE_WIDTH, |ui, index| {
        if index == 0 {
            table(ui, &verdict.ores.any_ores_in_words(), &verdict.rankings, |method| method.any_ores);
        } else {
            table(ui, &verdict.ores.these_ores_in_words(), &verdict.rankings, |method| method.these_ores);
        }
    });
}

fn how_it_is_counted() -> String {
    format!(
        "The player assays each ore once, and takes the one that reads higher. The same band or the same whole \
         percent is a tie, where a guess is right half of the time. Counted over {} samples of each ore.",
        kit::fixed(SAMPLES.into(), 0)
    )
}

fn table(ui: &mut Ui, heading: &str, methods: &[MethodRanking], ranking_of: fn(&MethodRanking) -> Ranking) {
    let columns = [
        kit::text_column("Method", 1.6),
        kit::number_column("Right (%)", 1.0),
        kit::number_column("Tied (%)", 1.0).explained(TIE_HELP),
        kit::number_column("Wrong (%)", 1.0),
        kit::number_column("Picks the richer (%)", 1.6).explained(PICK_HELP),
    ];
    kit::card(ui, heading, |ui| {
        kit::table(ui, &columns, methods.len(), |row| {
            let method = &methods[row.index];
            let ranking = ranking_of(method);
            row.text(method.method.name_with_instrument());
            for share in [ranking.right, ranking.tied, ranking.wrong, ranking.picks_richer] {
                row.text(kit::fixed(share * 100.0, 1));
            }
        });
    });
}
