//! The blocks and substances that go into the vessel.

use std::num::NonZeroU32;

use eframe::egui::Ui;

use super::row_ids::RowIds;
use crate::app::kit::{self, Icon};
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::app::widgets::browser::has_composition;
use crate::app::widgets::temperature::TYPED_DEGREES;
use crate::app::widgets::{amount, links, picker};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{Kelvin, Moles};
use crate::core::index::definition::Definition;
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec, MinedBlocks};
use crate::core::kinds::scenario::stage::Solver;
use crate::core::lab::amounts::molar_mass;
use crate::core::matter::composition::Grade;
use crate::core::schema::kind::Kind;
use crate::core::words::{name_of, with_phase};

/// The amount of a substance that has just been added.
const FIRST_MOLES: f64 = 100.0;

#[derive(PartialEq)]
enum RowFate {
    Kept,
    Removed,
}

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, charge: &mut ChargeSpec, solver: Solver) {
    kit::section(ui, "Charge");
    let mut blocks = RowIds::default();
    charge.blocks.retain_mut(|mined| {
        let id = (ui.scope_id(), Kind::Block, blocks.next(&mined.key, None));
        kit::with_id(ui, id, |ui| block_row(ui, view, mined)) == RowFate::Kept
    });
    let has_inlets = charge.substances.iter().any(|addition| addition.inlet.is_some());
    let mut substances = RowIds::default();
    charge.substances.retain_mut(|addition| {
        let id = (ui.scope_id(), Kind::Substance, substances.next(&addition.key, addition.phase));
        kit::with_id(ui, id, |ui| {
            let fate = substance_row(ui, view, addition);
            if has_inlets {
                inlet_row(ui, view, addition);
            }
            fate == RowFate::Kept
        })
    });
    ui.horizontal(|ui| {
        if let Some(mined) = pick_block(ui, view) {
            charge.blocks.push(mined);
        }
        if let Some(addition) = pick_substance(ui, view, solver) {
            charge.substances.push(addition);
        }
    });
    if !charge.substances.is_empty() {
        preheating_switch(ui, &mut charge.substances);
    }
}

fn preheating_switch(ui: &mut Ui, additions: &mut [Addition]) {
    let mut is_preheated = additions.iter().any(|addition| addition.inlet.is_some());
    let switch = kit::checkbox(ui, &mut is_preheated, "Substances come in hot");
    if switch.on_hover_text("Otherwise they come in at room temperature.").changed() {
        for addition in additions.iter_mut() {
            addition.inlet = if is_preheated { Some(Kelvin::STANDARD) } else { None };
        }
    }
}

fn block_row(ui: &mut Ui, view: &mut View<'_>, mined: &mut MinedBlocks) -> RowFate {
    let name = name_of(view.snapshot, Kind::Block, &mined.key);
    let fate = row_title(ui, view, Kind::Block, &mined.key, None);
    let mut grade = mined.grade.get();
    ui.horizontal(|ui| {
        kit::number(ui, &format!("Count of {name}"), &mut mined.count, NonZeroU32::MIN..=NonZeroU32::MAX, 0);
        kit::weak(ui, if mined.count == NonZeroU32::MIN { "block, grade" } else { "blocks, grade" });
        kit::number(ui, &format!("Grade of {name}"), &mut grade, 0.0..=1.0, 2);
    });
    if let Ok(grade) = Grade::new(grade) {
        mined.grade = grade;
    }
    fate
}

fn substance_row(ui: &mut Ui, view: &mut View<'_>, addition: &mut Addition) -> RowFate {
    let key = &addition.key;
    let name = name_of(view.snapshot, Kind::Substance, key);
    let fate = row_title(ui, view, Kind::Substance, key, addition.phase);
    let mut moles = addition.moles.get();
    ui.horizontal(|ui| {
        amount::moles(ui, &format!("Moles of {name}"), &mut moles, molar_mass(view.snapshot, key, addition.phase));
    });
    if let Ok(moles) = Moles::new(moles) {
        addition.moles = moles;
    }
    fate
}

fn inlet_row(ui: &mut Ui, view: &View<'_>, addition: &mut Addition) {
    let scale = view.scale;
    let label = format!("Inlet temperature of {}", name_of(view.snapshot, Kind::Substance, &addition.key));
    let mut degrees = scale.value(addition.inlet.unwrap_or(Kelvin::STANDARD));
    ui.horizontal(|ui| {
        let input = kit::number_in(ui, &label, &mut degrees, TYPED_DEGREES, 1, &units_for(scale.unit()));
        kit::weak(ui, format!("{} as it comes in", scale.unit()));
        if input.changed() {
            addition.inlet = scale.temperature(degrees).or(addition.inlet);
        }
    });
}

/// A link to the definition, and a button that removes the row.
fn row_title(ui: &mut Ui, view: &mut View<'_>, kind: Kind, key: &str, phase: Option<Phase>) -> RowFate {
    let name = name_of(view.snapshot, kind, key);
    let title = with_phase(name, phase);
    let remove = ui.horizontal(|ui| {
        links::to_key(ui, view, &title, kind, key, phase);
        kit::from_right(ui, |ui| kit::icon_button(ui, Icon::CLOSE, &format!("Remove {name}")))
    });
    if remove.inner.clicked() { RowFate::Removed } else { RowFate::Kept }
}

fn pick_block(ui: &mut Ui, view: &mut View<'_>) -> Option<MinedBlocks> {
    let button = ui.button("Add a block");
    let block = picker::definition(&button, view, Kind::Block, has_composition)?;
    Some(MinedBlocks { key: block.key().to_owned(), grade: Grade::HALF, count: NonZeroU32::MIN })
}

fn pick_substance(ui: &mut Ui, view: &mut View<'_>, solver: Solver) -> Option<Addition> {
    let button = ui.button("Add a substance");
    let admits = if solver == Solver::Vat { |_: &Definition<'_>| true } else { is_dry };
    let record = picker::definition(&button, view, Kind::Substance, admits)?;
    let moles = Moles::new(FIRST_MOLES).ok()?;
    Some(Addition::new(record.key(), record.identity.phase, moles))
}

fn is_dry(record: &Definition<'_>) -> bool {
    record.identity.phase != Some(Phase::Aqueous)
}
