//! Which oxides charcoal can reduce, and how hot the furnace must be.

use std::collections::{BTreeSet, HashMap};

use eframe::egui::Ui;

use crate::app::kit::{self, Chart, Icon, Ink, Memo, Series, Tone, Trace};
use crate::app::preferences::TemperatureScale;
use crate::app::revision::Revision;
use crate::app::view::View;
use crate::app::widgets::links;
use crate::core::chemistry::ellingham::Reduction;
use crate::core::chemistry::oxide_line::GibbsPoint;
use crate::core::chemistry::substance::SubstanceId;
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::ellingham::{
    EllinghamRequest, EllinghamResult, Oxidation, OxideCurvesRequest, OxideCurvesResult, ReductionRequest,
};
use crate::core::snapshot::error::Blocked;
use crate::core::text::phrase::counted;

/// More lines than this cannot be told apart.
const FIRST_SHOWN: usize = 8;
/// The chart's share of the page's height, and its limits.
const HEIGHT_SHARE: f32 = 0.52;
const LEAST_HEIGHT: f32 = 240.0;
const MOST_HEIGHT: f32 = 560.0;

#[derive(Default)]
pub(super) struct Diagram {
    /// By the number of the revision.
    oxides: Memo<u64, Result<EllinghamResult, Blocked>>,
    /// The oxides in the plot. `None` until the first of them have been picked.
    shown: Option<BTreeSet<SubstanceId>>,
    plotted: Memo<DiagramInputs, Plotted>,
    reductions: KnownReductions,
}

#[derive(PartialEq)]
struct DiagramInputs {
    revision: u64,
    request: OxideCurvesRequest,
    scale: TemperatureScale,
}

struct Plotted {
    verdict: String,
    chart: Chart,
}

/// Each answer takes a scan, so it is worked out only when its row comes into view.
#[derive(Default)]
struct KnownReductions {
    revision: u64,
    by_oxide: HashMap<SubstanceId, Option<Reduction>>,
}

impl KnownReductions {
    fn of(&mut self, oxide: SubstanceId, diagram: &EllinghamResult) -> Option<Reduction> {
        *self.by_oxide.entry(oxide).or_insert_with(|| ReductionRequest { oxide }.answer_for(diagram))
    }
}

impl Diagram {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, good: &Revision) {
        let diagram = match self.oxides.get(good.number, || EllinghamRequest.answer(&good.snapshot)) {
            Ok(diagram) if !diagram.oxides.is_empty() => diagram,
            _ => {
                let advice = "The diagram needs oxygen gas, an element, and an oxide of that element.";
                kit::empty_state(ui, Icon::FLASK, "No oxides to draw", advice, |_| {});
                return;
            }
        };
        let shown = self.shown.get_or_insert_with(|| first_shown(diagram));
        let request = OxideCurvesRequest { oxides: shown.clone() };
        let inputs = DiagramInputs { revision: good.number, request: request.clone(), scale: view.scale };
        if self.reductions.revision != good.number {
            self.reductions = KnownReductions { revision: good.number, by_oxide: HashMap::new() };
        }
        let plotted = self.plotted.get(inputs, || {
            let curves = request.answer_for(diagram);
            let verdict = verdict(&curves, diagram, &mut self.reductions, view.scale);
            Plotted { verdict, chart: chart(view.scale, &curves) }
        });
        kit::title(ui, "Which oxides charcoal can smelt");
        kit::banner(ui, Tone::Note, &plotted.verdict);
        let height = (ui.clip_rect().height() * HEIGHT_SHARE).clamp(LEAST_HEIGHT, MOST_HEIGHT);
        plotted.chart.show(ui, "", height);
        kit::card(ui, "Every oxide", |ui| oxide_table(ui, view, diagram, shown, &mut self.reductions));
    }
}

fn first_shown(diagram: &EllinghamResult) -> BTreeSet<SubstanceId> {
    diagram.one_per_metal.iter().take(FIRST_SHOWN).copied().collect()
}

/// What charcoal does to the oxides in the plot.
fn verdict(
    curves: &OxideCurvesResult,
    diagram: &EllinghamResult,
    reductions: &mut KnownReductions,
    scale: TemperatureScale,
) -> String {
    if curves.oxides.is_empty() {
        return "Tick an oxide in the table below to put it in the plot.".to_owned();
    }
    let mut reduced_count = 0;
    let mut unknown_count = 0;
    let mut hardest: Option<(&str, Kelvin)> = None;
    for curve in &curves.oxides {
        let oxide = &curve.oxidation.oxide;
        match reductions.of(oxide.id(), diagram) {
            Some(Reduction::Always(_)) => reduced_count += 1,
            Some(Reduction::Above(needed)) => {
                reduced_count += 1;
                if hardest.is_none_or(|(_, hottest)| needed > hottest) {
                    hardest = Some((oxide.name(), needed));
                }
            }
            Some(Reduction::NotBy(_)) => {}
            None => unknown_count += 1,
        }
    }
    if unknown_count == curves.oxides.len() {
        return "What charcoal can reduce is unknown until the game has data for carbon and its oxides.".to_owned();
    }
    let plotted = counted(curves.oxides.len(), "oxide");
    let verdict = format!("Charcoal can reduce {reduced_count} of the {plotted} in the plot.");
    let Some((name, needed)) = hardest else { return verdict };
    format!("{verdict} Of those, {name} needs the most heat: above {}.", scale.shown(needed))
}

fn chart(scale: TemperatureScale, curves: &OxideCurvesResult) -> Chart {
    let series = |oxidation: &Oxidation, ink: Ink, points: &[GibbsPoint]| {
        let placed = points.iter().map(|point| [scale.value(point.temperature), point.gibbs]);
        Series::new(&oxidation.name, ink, placed)
    };
    let mut chart = Chart::new("Ellingham diagram", scale.axis(), "ΔG (kJ per mol O₂)");
    for curve in &curves.oxides {
        let ink = links::ink_of(&curve.oxidation.oxide);
        chart.series.push(series(&curve.oxidation, ink, &curve.points));
        chart.series.push(series(&curve.oxidation, ink, &curve.kinks).traced(Trace::Dots));
    }
    for curve in &curves.carbon {
        chart.series.push(series(&curve.oxidation, Ink::Plain, &curve.points).traced(Trace::Dashed));
    }
    chart
}

fn oxide_table(
    ui: &mut Ui,
    view: &mut View<'_>,
    diagram: &EllinghamResult,
    shown: &mut BTreeSet<SubstanceId>,
    reductions: &mut KnownReductions,
) {
    let explanation = "Charcoal wins wherever a dashed line that starts from C lies below those of the oxide and its \
                       lower oxides. A dot is a melting or boiling point.";
    kit::weak(ui, explanation);
    let columns = [
        kit::text_column("In the plot", 1.2),
        kit::text_column("Oxide", 1.4),
        kit::text_column("Does charcoal free the element, at 1 bar?", 2.6),
    ];
    kit::table(ui, &columns, diagram.oxides.len(), |row| {
        let oxidation = &diagram.oxides[row.index];
        let reduction = reductions.of(oxidation.oxide.id(), diagram);
        row.cell(|ui| plot_checkbox(ui, oxidation, shown));
        row.cell(|ui| links::to_substance(ui, view, &oxidation.oxide));
        row.text(describe(reduction, view.scale));
    });
}

fn plot_checkbox(ui: &mut Ui, oxidation: &Oxidation, shown: &mut BTreeSet<SubstanceId>) {
    let id = oxidation.oxide.id();
    let mut is_shown = shown.contains(&id);
    if !kit::checkbox(ui, &mut is_shown, &oxidation.name).changed() {
        return;
    }
    if is_shown {
        shown.insert(id);
    } else {
        shown.remove(&id);
    }
}

fn describe(reduction: Option<Reduction>, scale: TemperatureScale) -> String {
    match reduction {
        Some(Reduction::Always(from)) => format!("Yes, at any heat from {}", scale.shown(from)),
        Some(Reduction::Above(at)) => format!("Yes, above {}", scale.shown(at)),
        Some(Reduction::NotBy(end)) => format!("Not up to {}", scale.shown(end)),
        None => "Unknown: it needs data for carbon and its oxides".to_owned(),
    }
}
