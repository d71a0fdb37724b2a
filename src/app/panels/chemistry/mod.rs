//! States of substances and of reactions, at any temperature.

mod reaction;
mod substance;

use eframe::egui::Ui;

use crate::app::kit::{self, Icon, Tone};
use crate::app::parts::browser::Browser;
use crate::app::parts::stale;
use crate::app::view::View;
use crate::core::catalog::kind::Kind;
use crate::core::catalog::shelf::Definition;
use crate::core::chemistry::substance::StateError;
use crate::core::chemistry::units::Kelvin;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Substances,
    Reactions,
}

pub(super) struct ChemistryLab {
    tab: Tab,
    substances: Browser,
    reactions: Browser,
    temperature: Kelvin,
}

impl Default for ChemistryLab {
    fn default() -> Self {
        let [substances, reactions] = [Kind::Substance, Kind::Reaction].map(|kind| Browser::new(kind, |_| true));
        Self {
            tab: Tab::Substances,
            substances,
            reactions,
            temperature: Kelvin::new(600.0).unwrap_or(Kelvin::STANDARD),
        }
    }
}

impl ChemistryLab {
    fn browser(&mut self) -> &mut Browser {
        if self.tab == Tab::Reactions { &mut self.reactions } else { &mut self.substances }
    }

    pub fn selected<'a>(&mut self, view: &View<'a>) -> Option<Definition<'a>> {
        self.browser().selected(view)
    }

    pub fn select(&mut self, definition: Definition<'_>, revision: u64) {
        self.tab = match definition.at.kind {
            Kind::Substance => Tab::Substances,
            Kind::Reaction => Tab::Reactions,
            _ => return,
        };
        self.browser().select(definition, revision);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        kit::sidebar(ui, |ui| {
            kit::tabs(ui, &mut self.tab, &[(Tab::Substances, "Substances"), (Tab::Reactions, "Reactions")]);
            self.browser().show(ui, view);
        });
        let kind = self.browser().kind;
        kit::page(ui, kind.name(), |ui| {
            let Some(good) = stale::good_revision(ui, view, kind) else { return };
            let chosen = good.snapshot.shelf(kind).follow(self.browser().selection.identity());
            let is_shown = chosen.and_then(|chosen| match self.tab {
                Tab::Substances => {
                    let record = good.snapshot.substance(chosen.key(), chosen.identity.phase).ok()?;
                    substance::show(ui, view, good.snapshot.substances().ok()?, record, &mut self.temperature);
                    Some(())
                }
                Tab::Reactions => good
                    .snapshot
                    .reaction(chosen.key())
                    .ok()
                    .map(|found| reaction::show(ui, view, found, &mut self.temperature)),
            });
            if is_shown.is_none() {
                kit::empty_state(
                    ui,
                    Icon::FLASK,
                    &format!("No {kind} to show"),
                    "Pick one from the list, or add one in the Library.",
                    |_| {},
                );
            }
        });
    }
}

/// Stands in for the figures outside the data, and offers the nearest temperature inside it.
fn no_state(ui: &mut Ui, view: &View<'_>, error: &StateError, temperature: &mut Kelvin) {
    let StateError::OutOfRange { key, phase, valid, .. } = error else {
        return kit::remark(ui, Tone::Error, &error.to_string());
    };
    let in_scale = if view.scale.unit() == "K" {
        String::new()
    } else {
        format!(" ({} to {})", view.scale.shown(valid.low()), view.scale.shown(valid.high()))
    };
    kit::remark(ui, Tone::Warning, &format!("Out of range: `{key}` ({phase}) has data from {valid}{in_scale}."));
    let nearest = if *temperature < valid.low() { valid.low() } else { valid.high() };
    if kit::link(ui, format!("Go to {}", view.scale.shown(nearest))).clicked() {
        *temperature = nearest;
    }
}
