//! Where each element's mass goes, as a diagram or as a table.

use eframe::egui::{Color32, Ui};

use super::wording::{kilograms, percent};
use crate::app::kit::{self, FlowDiagram, FlowNode, Ribbon, Tone};
use crate::core::lab::process::flows::{ElementFlow, Fate};
use crate::core::lab::process::study::Study;
use crate::core::text::phrase::capitalised;

/// A stream with less than this share of its element is not drawn.
const LEAST_DRAWN_SHARE: f64 = 5e-4;

#[derive(Clone, Copy, Default, PartialEq)]
enum Form {
    #[default]
    ByMass,
    /// Every element is as thick as the others, so that a rare one can be followed.
    ByShare,
    Table,
}

const FORMS: [(Form, &str); 3] = [(Form::ByMass, "By mass"), (Form::ByShare, "By share"), (Form::Table, "Table")];

#[derive(Default)]
pub(super) struct Flows {
    form: Form,
}

impl Flows {
    pub fn show(&mut self, ui: &mut Ui, study: &Study) {
        let flows = &study.flows;
        let is_drawn = |fate: &Fate| flows.iter().any(|flow| flow.share_to(*fate) >= LEAST_DRAWN_SHARE);
        let fates: Vec<_> = Fate::ALL.into_iter().filter(is_drawn).collect();
        kit::card(ui, "", |ui| {
            kit::heading_row(ui, "Where each element goes", |ui| kit::segmented(ui, &mut self.form, &FORMS));
            match self.form {
                Form::Table => table(ui, flows, &fates),
                Form::ByMass | Form::ByShare => self.diagram(ui, flows, &fates).show(ui),
            }
        });
    }

    fn diagram(&self, ui: &Ui, flows: &[ElementFlow], fates: &[Fate]) -> FlowDiagram {
        let mut diagram = FlowDiagram::default();
        for &fate in fates {
            let amount = kilograms(flows.iter().map(|flow| flow.kilograms_to(fate)).sum());
            diagram.sinks.push(FlowNode { name: capitalised(name_of(fate)), amount, colour: colour_of(ui, fate) });
        }
        for (source, flow) in flows.iter().enumerate() {
            let name = capitalised(flow.element.name());
            for (sink, &fate) in fates.iter().enumerate() {
                let share = flow.share_to(fate);
                if share < LEAST_DRAWN_SHARE {
                    continue;
                }
                let Some(stream) = flow.streams.get(&fate) else { continue };
                let weight = if self.form == Form::ByMass { stream.kilograms } else { share };
                let amount = format!("{} ({})", kilograms(stream.kilograms), percent(100.0 * share));
                let readout = format!("{name} to {}: {amount}, mostly as {}.", name_of(fate), stream.carrier.name());
                diagram.ribbons.push(Ribbon { source, sink, weight, readout });
            }
            diagram.sources.push(FlowNode { name, amount: kilograms(flow.kilograms()), colour: kit::palette(ui).weak });
        }
        diagram
    }
}

fn table(ui: &mut Ui, flows: &[ElementFlow], fates: &[Fate]) {
    let mut columns = vec![kit::text_column("Element", 1.0), kit::number_column("In (kg)", 1.0)];
    columns.extend(fates.iter().map(|&fate| kit::number_column(format!("{} (kg)", capitalised(name_of(fate))), 1.0)));
    kit::table(ui, &columns, flows.len(), |row| {
        let flow = &flows[row.index];
        row.text(capitalised(flow.element.name()));
        row.text(kit::amount(flow.kilograms(), 3));
        for fate in fates {
            match flow.streams.get(fate) {
                Some(stream) => row.text(kit::amount(stream.kilograms, 3)),
                None => row.weak(kit::NONE_OF_IT),
            };
        }
    });
}

fn name_of(fate: Fate) -> &'static str {
    match fate {
        Fate::Product => "product",
        Fate::Slag => "slag and residue",
        Fate::Liquor => "liquor",
        Fate::Gas => "gas",
    }
}

fn colour_of(ui: &Ui, fate: Fate) -> Color32 {
    let colours = kit::palette(ui);
    match fate {
        Fate::Product => colours.tone(Tone::Good),
        Fate::Slag => colours.tone(Tone::Warning),
        Fate::Liquor => colours.accent,
        Fate::Gas => colours.weak,
    }
}
