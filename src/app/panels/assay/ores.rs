//! Every ore's mass and metals side by side, for balancing them against each other.

use eframe::egui::{RichText, Ui};

use super::baseline::Baseline;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Memo, Sort, TableColumn, TableRow, Tone};
use crate::app::module::Module;
use crate::app::revision::Revision;
use crate::app::view::View;
use crate::core::lab::ores::comparison::{ComparedOre, OreComparisonRequest, OreComparisonResult, SinceSaved};
use crate::core::lab::ores::{OreMeasure, OreYield};
use crate::core::matter::composition::Grade;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::capitalised;

#[derive(Default)]
pub(super) struct OreTable {
    /// The table is in order of name without one.
    sorted_by: Option<OreMeasure>,
    is_descending: bool,
    page: Memo<PageInputs, Option<OrePage>>,
}

#[derive(PartialEq)]
struct PageInputs {
    revision: u64,
    baseline: Baseline,
    grade: Grade,
    sorted_by: Option<OreMeasure>,
    is_descending: bool,
}

struct OrePage {
    comparison: OreComparisonResult,
    columns: Vec<TableColumn>,
    sort: Sort,
    /// What differs from the saved state.
    summary: String,
}

impl OreTable {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, good: &Revision, grade: Grade) {
        let Self { sorted_by, is_descending, .. } = *self;
        let baseline = Baseline::of(view);
        let inputs = PageInputs { revision: good.number, baseline: baseline.clone(), grade, sorted_by, is_descending };
        let make_page = || OrePage::new(&good.snapshot, &baseline, grade, sorted_by, is_descending);
        let Some(page) = self.page.get(inputs, make_page) else {
            let advice = "A block is an ore once one of its components has the role of primary ore.";
            return kit::empty_state(ui, Icon::BALANCE, "No ores", advice, |_| {});
        };
        let OreComparisonResult { measures, ores } = &page.comparison;
        let mut sort = page.sort;
        kit::card(ui, "What one block holds", |ui| {
            kit::weak(ui, &page.summary);
            kit::sortable_table(ui, &page.columns, Some(&mut sort), ores.len(), |row| {
                let ore = &ores[row.index];
                name_cell(row, view, ore);
                for &measure in measures {
                    measure_cell(row, ore, measure);
                }
            });
        });
        if sort != page.sort {
            self.sorted_by = sort.column.checked_sub(1).map(|index| measures[index]);
            self.is_descending = sort.is_descending;
        }
    }
}

impl OrePage {
    /// `None` if there are no ores.
    fn new(
        snapshot: &Snapshot,
        baseline: &Baseline,
        grade: Grade,
        sorted_by: Option<OreMeasure>,
        is_descending: bool,
    ) -> Option<Self> {
        let saved_part = baseline.sound_part();
        let saved = saved_part.as_ref().and_then(|part| part.blocks().ok());
        let mut comparison = OreComparisonRequest { grade, saved }.answer(snapshot).ok()?;
        if comparison.ores.is_empty() {
            return None;
        }
        comparison.sort_by_name();
        let summary = baseline.summary_of_changes(&comparison.ores);

        let mut sort = Sort { column: 0, is_descending };
        if let Some(index) = comparison.measures.iter().position(|&measure| Some(measure) == sorted_by) {
            comparison.sort_by(comparison.measures[index]);
            sort.column = index + 1;
        }
        if is_descending {
            comparison.ores.reverse();
        }
        Some(Self { columns: columns_for(&comparison.measures), comparison, sort, summary })
    }
}

/// The name, and then one column for each measure.
fn columns_for(measures: &[OreMeasure]) -> Vec<TableColumn> {
    let mut columns = vec![kit::text_column("Ore", 1.6)];
    for measure in measures {
        let heading = match measure {
            OreMeasure::WholeBlock => "Mass (kg)".to_owned(),
            OreMeasure::Metal(metal) => format!("{} (kg)", capitalised(metal.name())),
        };
        columns.push(kit::number_column(heading, 1.0));
    }
    columns
}

fn name_cell(row: &mut TableRow<'_>, view: &mut View<'_>, ore: &ComparedOre) {
    row.cell_copied_as(&ore.name, |ui| {
        if kit::link(ui, &ore.name).clicked()
            && let Some(definition) = view.snapshot.definitions(Kind::Block).find(&ore.key, None)
        {
            view.send(Command::Show(Module::Assay, definition.at));
        }
    });
}

fn measure_cell(row: &mut TableRow<'_>, ore: &ComparedOre, measure: OreMeasure) {
    let now = kilograms_text(&ore.per_block, measure);
    let saved = match &ore.since_saved {
        SinceSaved::Unchanged => now.clone(),
        SinceSaved::New => kit::NONE_OF_IT.to_owned(),
        SinceSaved::Changed { saved } => kilograms_text(saved, measure),
    };
    if saved == now {
        row.text(now);
        return;
    }
    row.cell_copied_as(&now, |ui| {
        ui.spacing_mut().item_spacing.x = kit::theme::SMALL_GAP;
        ui.label(kit::strong(&now).color(kit::palette(ui).tone(Tone::Note)));
        if saved != kit::NONE_OF_IT {
            let struck_out = RichText::new(&saved).small().weak().strikethrough();
            ui.label(struck_out).accessible_name(format!("was {saved}"));
        }
    });
}

fn kilograms_text(ore: &OreYield, measure: OreMeasure) -> String {
    match ore.kilograms(measure) {
        Some(kilograms) => kit::amount(kilograms, 2),
        None => kit::NONE_OF_IT.to_owned(),
    }
}
