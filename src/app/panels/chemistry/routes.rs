//! When a reaction works, and how fast.

use eframe::egui::Ui;

use crate::app::kit::{self, Chart, Series, Tone, Trace};
use crate::app::view::View;
use crate::core::chemistry::transitions::Followed;
use crate::{Kelvin, ReactionState};

pub(super) fn show(ui: &mut Ui, view: &View<'_>, reaction: Followed<'_>, at: &mut Kelvin) {
    let (curve, turnings, scale, colours) = (reaction.curve(), reaction.turnings(), view.scale, kit::palette(ui));
    let (Some((low, coldest)), Some((high, _))) = (curve.first(), curve.last()) else { return };
    let verdict = match &turnings[..] {
        [] => format!(
            "{} from {} to {}, where the data ends.",
            if coldest.dg < 0.0 { "Favourable all the way" } else { "Not favourable anywhere" },
            scale.shown(*low),
            scale.shown(*high)
        ),
        some => some
            .iter()
            .map(|turning| {
                format!(
                    "Favourable {} {}, where ΔG changes sign. ",
                    if turning.is_favourable_above { "above" } else { "below" },
                    scale.shown(turning.at)
                )
            })
            .collect(),
    };
    kit::banner(ui, Tone::Note, &verdict);
    let against_t = |title: &str, label: &str, of: fn(&ReactionState) -> f64| {
        let mut chart =
            Chart { has_zero_line: true, cursor: Some(scale.value(*at)), ..Chart::new(title, scale.axis(), label) };
        chart.series.push(Series::new(
            "Through melting",
            colours.series(7),
            curve.iter().map(|(at, state)| [scale.value(*at), of(state)]),
        ));
        chart.series.extend(turnings.iter().map(|turning| {
            Series::new(
                format!("ΔG = 0 at {}", scale.shown(turning.at)),
                colours.text,
                [[scale.value(turning.at), 0.0]],
            )
            .traced(Trace::Dots)
        }));
        chart
    };
    let rate = reaction.0.arrhenius();
    let mut arrhenius =
        Chart { cursor: Some(1000.0 / at.get()), ..Chart::new("Arrhenius plot", "1000 K / T", "log₁₀ k") };
    let legend = format!("Half-life at {}: {}, if first order", scale.shown(*at), kit::duration(rate.half_life(*at)));
    arrhenius.series.push(Series::new(
        legend,
        colours.series(3),
        curve.iter().map(|(at, state)| [1000.0 / at.get(), state.rate_constant.log10()]),
    ));
    let charts = [
        against_t("Gibbs energy of reaction", "ΔG (kJ/mol)", |state| state.dg),
        against_t("Equilibrium constant", "log₁₀ K", ReactionState::log10_k),
        arrhenius,
    ];
    kit::grid(ui, charts.len(), 310.0, |ui, index| {
        let clicked = charts[index].show(ui, reaction.0.key(), 210.0).filter(|_| index < 2);
        *at = clicked.and_then(|value| scale.temperature(value.round())).unwrap_or(*at);
    });
}
