//! One chart for each method, of what it reads against the true grade.

use eframe::egui::Ui;

use crate::app::kit::{self, Chart, Ink, Series, Trace};
use crate::core::lab::instruments::spread::{MethodSpread, SAMPLES_AT_EACH_GRADE};
use crate::core::matter::assay::Method;
use crate::core::matter::composition::Grade;

const LEAST_WIDTH: f32 = 290.0;
const HEIGHT: f32 = 230.0;
/// More dots would hide the lines of a narrow spread.
const POINTS_PER_DOT: usize = 3;

/// `grades` are those of the two ores.
pub(super) fn show(ui: &mut Ui, spreads: &[MethodSpread], grades: [Grade; 2]) {
    kit::grid(ui, spreads.len(), LEAST_WIDTH, |ui, index| {
        chart(&spreads[index], grades).show(ui, "spread", HEIGHT);
    });
    let explanation = format!(
        "Each chart is of {SAMPLES_AT_EACH_GRADE} samples at every grade, and marks a few of them. The upright lines \
         are the two ores. Where their readings overlap, the player can be misled."
    );
    kit::caption(ui, explanation);
}

fn chart(spread: &MethodSpread, grades: [Grade; 2]) -> Chart {
    let lowest = spread.points.iter().map(|point| [point.grade, point.lowest]);
    let highest = spread.points.iter().map(|point| [point.grade, point.highest]);
    let with_dots = spread.points.iter().step_by(POINTS_PER_DOT);
    let examples: Vec<_> = with_dots.filter_map(|point| Some([point.grade, point.example?])).collect();

    let mut chart = Chart::new(spread.method.name_with_instrument(), "True grade", "Reading");
    if spread.method == Method::HandSpecimen {
        chart.series.push(Series::new("Top of the band", Ink::Spare(0), highest));
        chart.series.push(Series::new("Bottom of the band", Ink::Spare(1), lowest));
    } else {
        chart.series.push(Series::new("Highest", Ink::Spare(0), highest));
        chart.series.push(Series::new("Lowest", Ink::Spare(1), lowest));
        chart.series.push(Series::new("Sample", Ink::Plain, examples).traced(Trace::Dots));
    }
    chart.edges = grades.map(Grade::get).to_vec();
    chart
}
