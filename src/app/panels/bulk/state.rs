//! Where everything is: in the player's hands, on the ground or in the vessel.

use eframe::egui::{RichText, Ui};

use super::wording::origin_name;
use crate::app::command::Command;
use crate::app::kit;
use crate::app::kit::theme::strong_font;
use crate::app::view::View;
use crate::app::widgets::links;
use crate::core::chemistry::substance::SubstanceTable;
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec};
use crate::core::lab::step_log::{Move, StepLog};
use crate::core::matter::batch::Batch;
use crate::core::matter::inventory::Inventory;
use crate::core::matter::narrator::Knowledge;
use crate::core::vessel::charge::{Amount, Vessel};

#[derive(Clone, Copy)]
enum StateCard {
    Told,
    Carried,
    Piles,
    Vessel,
}

const CARDS: [StateCard; 4] = [StateCard::Told, StateCard::Carried, StateCard::Piles, StateCard::Vessel];

/// Gives the move that a pile's button asks for.
pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, log: &StepLog, substances: &SubstanceTable) -> Option<Move> {
    // Wide enough that no more than two cards share a row.
    let least_width = (ui.available_width() / 2.5).max(280.0);
    let mut wanted = None;
    kit::grid(ui, CARDS.len(), least_width, |ui, index| match CARDS[index] {
        StateCard::Told => kit::card(ui, "What the player sees", |ui| told(ui, &log.play.inventory)),
        StateCard::Carried => kit::card(ui, "What is there", |ui| carried(ui, view, log, substances)),
        StateCard::Piles => wanted = kit::card(ui, "On the ground", |ui| piles(ui, log, substances)),
        StateCard::Vessel => kit::card(ui, "In the vessel", |ui| charged(ui, view, &log.play.vessel)),
    });
    wanted
}

fn told(ui: &mut Ui, inventory: &Inventory) {
    let Some(description) = inventory.describe() else {
        kit::weak(ui, "Empty hands");
        return;
    };
    ui.set_min_height(100.0);
    ui.add_space(8.0);
    ui.label(RichText::new(description.title).font(strong_font(17.0)));
    if let Some(detail) = description.detail {
        ui.label(RichText::new(detail).size(15.0));
    }
}

fn carried(ui: &mut Ui, view: &mut View<'_>, log: &StepLog, substances: &SubstanceTable) {
    let batch = log.play.inventory.bulk();
    if batch.is_empty() {
        kit::weak(ui, "Nothing is carried");
        return;
    }
    let columns = [
        kit::text_column("Substance", 1.3),
        kit::number_column("Mass (g)", 1.0),
        kit::number_column("By mass (%)", 1.0),
    ];
    kit::table(ui, &columns, batch.components().len(), |row| {
        let (id, mass) = batch.components()[row.index];
        row.cell(|ui| {
            if let Some(record) = substances.phases(id).first() {
                links::to_substance(ui, view, record);
            }
        });
        row.text(kit::amount(mass.get(), 2));
        row.text(kit::amount(batch.mass_fraction(id).get() * 100.0, 1));
    });
    let total = kit::amount(batch.mass().get(), 2);
    kit::weak(ui, format!("{total} g in all. Origin: {}.", origin_name(log, batch.origin())));
}

fn piles(ui: &mut Ui, log: &StepLog, substances: &SubstanceTable) -> Option<Move> {
    if log.play.piles.is_empty() {
        kit::weak(ui, "Nothing. A split or a drop leaves a pile here.");
        return None;
    }
    let mut wanted = None;
    for (index, pile) in log.play.piles.iter().enumerate() {
        let number = index + 1;
        ui.horizontal(|ui| {
            let description = Knowledge::Unassayed.describe(pile.mass());
            ui.label(format!("{number}. {}", description.title));
            kit::from_right(ui, |ui| {
                if ui.button("Pick up").accessible_name(format!("Pick up pile {number}")).clicked() {
                    wanted = Some(Move::PickUp { pile: index });
                }
                if index > 0 && ui.button("Merge").on_hover_text("Merge it into the pile above").clicked() {
                    wanted = Some(Move::Merge { pile: index });
                }
            });
        });
        kit::caption(ui, format!("{}. Origin: {}.", shares_of(pile, substances), origin_name(log, pile.origin())));
    }
    wanted
}

/// `30.0% Malachite, 70.0% Quartz`.
fn shares_of(pile: &Batch, substances: &SubstanceTable) -> String {
    let mut shares = Vec::new();
    for &(id, _) in pile.components() {
        if let Some(record) = substances.phases(id).first() {
            let percent = pile.mass_fraction(id).get() * 100.0;
            shares.push(format!("{percent:.1}% {}", record.name()));
        }
    }
    shares.join(", ")
}

fn charged(ui: &mut Ui, view: &mut View<'_>, vessel: &Vessel) {
    let contents: Vec<_> = vessel.contents().collect();
    if !contents.is_empty() {
        contents_table(ui, view, &contents);
    }
    ui.horizontal(|ui| {
        kit::weak(ui, format!("{} of {} slots used", contents.len(), vessel.capacity()));
        let obstacle = if contents.is_empty() { Some("Charge the vessel first") } else { None };
        let send = kit::from_right(ui, |ui| kit::button_unless(ui, "Send to Vessel Lab", obstacle));
        if send.clicked() {
            view.send(Command::SendToVessel(charge_spec_of(vessel)));
        }
    });
}

fn contents_table(ui: &mut Ui, view: &mut View<'_>, contents: &[&Amount]) {
    let columns = [
        kit::text_column("Substance", 1.5),
        kit::text_column("Phase", 0.8),
        kit::number_column("Amount (mol)", 1.2),
        kit::number_column("Mass (g)", 1.0),
    ];
    kit::table(ui, &columns, contents.len(), |row| {
        let amount = contents[row.index];
        row.cell(|ui| links::to_substance(ui, view, &amount.substance));
        row.weak(amount.substance.phase().name());
        row.text(kit::amount(amount.moles.get(), 3));
        row.text(kit::amount(amount.grams(), 2));
    });
}

fn charge_spec_of(vessel: &Vessel) -> ChargeSpec {
    let mut substances = Vec::new();
    for amount in vessel.contents() {
        substances.push(Addition::new(amount.substance.key(), Some(amount.substance.phase()), amount.moles));
    }
    ChargeSpec { blocks: Vec::new(), substances }
}
