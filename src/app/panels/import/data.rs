//! The choices and the preview for thermochemical data.

use eframe::egui::{ScrollArea, Ui};

use super::Preview;
use crate::app::kit::{self, Chart, Series, Tone, Trace};
use crate::app::view::View;
use crate::core::chemistry::shomate::Shomate;
use crate::core::exchange::data::Options;
use crate::core::exchange::data::plan::{DataPlan, Record};
use crate::core::text::phrase::{capitalised, counted};
use crate::{Kelvin, Phase};

#[derive(Default)]
pub(super) struct Choices {
    /// Formula, name, key and source, as typed.
    texts: [String; 4],
    /// The rest, with no text in it.
    options: Options,
    species_search: String,
    record: usize,
}

fn toggle<T: PartialEq>(ui: &mut Ui, label: &str, chosen: &mut Vec<T>, item: T) {
    let mut is_chosen = chosen.contains(&item);
    if kit::checkbox(ui, &mut is_chosen, label).changed() {
        chosen.retain(|other| *other != item);
        chosen.extend(is_chosen.then_some(item));
    }
}

impl Choices {
    pub fn options(&self) -> Options {
        let [formula, name, key, source] =
            self.texts.each_ref().map(|text| Some(text.trim().to_owned()).filter(|text| !text.is_empty()));
        Options { formula, name, key, source, ..self.options.clone() }
    }

    pub fn show(&mut self, ui: &mut Ui, preview: &Preview) {
        ui.separator();
        ui.label(kit::strong(if preview.columns.is_empty() {
            "In place of what the file says"
        } else {
            "What the table does not say"
        }));
        for (label, text) in ["Formula", "Name", "Key", "Citation"].into_iter().zip(&mut self.texts) {
            kit::input(ui, label, ui.available_width(), text);
        }
        let phases: Vec<_> = std::iter::once((None, "Phase not given"))
            .chain(Phase::ALL.map(|phase| (Some(phase), phase.name())))
            .collect();
        kit::dropdown(ui, "Phase", ui.available_width(), &mut self.options.phase, &phases);
        if !preview.columns.is_empty() {
            kit::tabs(
                ui,
                &mut self.options.is_in_calories,
                &[(None, "As it says"), (Some(false), "Joules"), (Some(true), "Calories")],
            );
            kit::caption(ui, "Columns. With none ticked, all are taken.");
            preview
                .columns
                .iter()
                .zip(1..)
                .for_each(|(label, number)| toggle(ui, label, &mut self.options.columns, number));
        }
        if preview.species.len() > 1 {
            kit::caption(ui, "Species. With none ticked, all are taken.");
            kit::input(ui, "Search species", ui.available_width(), &mut self.species_search);
            let search = self.species_search.to_lowercase();
            let listed: Vec<_> = preview
                .species
                .iter()
                .filter(|name| search.is_empty() || name.to_lowercase().contains(&search))
                .collect();
            ScrollArea::vertical().id_salt("species").max_height(240.0).auto_shrink([false, true]).show_rows(
                ui,
                24.0,
                listed.len(),
                |ui, rows| {
                    listed[rows].iter().for_each(|&name| toggle(ui, name, &mut self.options.species, name.clone()));
                },
            );
        }
    }

    pub fn preview(&mut self, ui: &mut Ui, view: &View<'_>, plan: &DataPlan) {
        kit::card(ui, &format!("{} to add", counted(plan.records.len(), "record")), |ui| {
            let columns = [("Key", 1.4), ("Name", 1.4), ("Formula", 1.2), ("Data", 2.0), ("In the catalog", 1.4)]
                .map(|(heading, share)| kit::text_column(heading, share));
            ScrollArea::vertical().id_salt("records").max_height(200.0).show(ui, |ui| {
                kit::table(ui, &columns, plan.records.len(), |row| {
                    let Record { key, shared, data } = &plan.records[row.index];
                    (row.index == self.record).then(|| row.fill(kit::palette(row.ui).selected));
                    if row.cell(|ui| kit::link(ui, key).clicked()) {
                        self.record = row.index;
                    }
                    row.text(&shared.name);
                    row.text(shared.formula.typeset(shared.charge) + data.phase.tag());
                    let span = data
                        .ranges
                        .iter()
                        .map(|range| range.span())
                        .reduce(|a, b| a.hull(b))
                        .map(|span| span.to_string())
                        .unwrap_or_default();
                    row.text(format!("{span}, {}", counted(data.ranges.len(), "range")));
                    row.weak(if shared.in_catalog > 0 {
                        format!("A new phase of id {}", shared.id)
                    } else {
                        format!("New, with id {}", shared.id)
                    });
                });
            });
            plan.warnings.iter().take(5).for_each(|issue| {
                kit::remark(
                    ui,
                    Tone::Warning,
                    &format!("`{}`: {}", issue.definition().unwrap_or_default(), issue.message()),
                )
            });
        });
        if !plan.skipped.is_empty() {
            kit::card(ui, &format!("{} skipped", plan.skipped.len()), |ui| {
                ScrollArea::vertical().id_salt("skipped").max_height(150.0).show(ui, |ui| {
                    kit::table(
                        ui,
                        &[kit::text_column("Species", 1.0), kit::text_column("Reason", 4.0)],
                        plan.skipped.len(),
                        |row| {
                            let skipped = &plan.skipped[row.index];
                            row.text(&skipped.name);
                            row.text(capitalised(&skipped.reason.replace('`', "")));
                        },
                    );
                });
            });
        }
        plan.records.get(self.record).or(plan.records.first()).inspect(|record| fit(ui, view, record));
    }
}

fn fit(ui: &mut Ui, view: &View<'_>, record: &Record) {
    let (data, colours) = (&record.data, kit::palette(ui));
    let Some(shomate) = Shomate::new(data.ranges.as_slice().into()) else { return };
    kit::card(ui, "", |ui| kit::weak(ui, format!("Source of {}: {}", record.key, data.source)));
    let x_of = |kelvin: f64| Kelvin::new(kelvin).map_or(f64::NAN, |at| view.scale.value(at));
    let edges: Vec<_> = data.ranges.iter().skip(1).map(|range| x_of(range.t_min)).collect();
    let curves = [("Heat capacity", "Cp (J/mol·K)"), ("Entropy", "S (J/mol·K)"), ("Enthalpy", "H (kJ/mol)")]
        .into_iter()
        .enumerate()
        .map(|(index, (title, label))| {
            let mut chart = Chart { edges: edges.clone(), ..Chart::new(title, view.scale.axis(), label) };
            chart.series.push(Series::new(
                "Shomate form",
                colours.accent,
                shomate.curve().map(|(at, state)| [view.scale.value(at), [state.cp, state.s, state.h][index]]),
            ));
            let points = data.points.iter().map(|(_, point)| [x_of(point.kelvin), [point.cp, point.s, point.h][index]]);
            chart.series.extend(
                (!data.points.is_empty()).then(|| Series::new("Source", colours.text, points).traced(Trace::Dots)),
            );
            chart
        });
    let mut residuals = Chart {
        edges: edges.clone(),
        has_zero_line: true,
        ..Chart::new("Residuals", view.scale.axis(), "Share of the tolerance")
    };
    for (index, name) in ["Cp", "S", "H"].into_iter().enumerate() {
        let points =
            data.points.iter().map(|(range, point)| [x_of(point.kelvin), point.residuals(&data.ranges[*range])[index]]);
        residuals.series.push(Series::new(name, colours.series(index as u32 + 1), points).traced(Trace::Dots));
    }
    let charts: Vec<_> = curves.chain((!data.points.is_empty()).then_some(residuals)).collect();
    kit::grid(ui, charts.len(), if charts.len() == 4 { 380.0 } else { 300.0 }, |ui, index| {
        _ = charts[index].show(ui, &format!("{} {}", record.key, data.phase), 180.0)
    });
}
