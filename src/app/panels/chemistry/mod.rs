//! States of substances and of reactions, at any temperature.

mod balancer;
mod coefficients;
mod comparison;
mod ellingham;
mod no_state;
mod phases;
mod quantity;
mod reaction;
mod routes;
mod state_table;
mod substance;

use eframe::egui::Ui;

use self::balancer::Balancer;
use self::ellingham::Diagram;
use self::reaction::ReactionPage;
use self::substance::SubstancePage;
use crate::app::kit::{self, Icon, Tone};
use crate::app::revision::Revision;
use crate::app::revision::sound_parts::Reads;
use crate::app::view::View;
use crate::app::widgets::browser::Browser;
use crate::app::widgets::{first_definition, stale};
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::{Substance, SubstanceTable};
use crate::core::chemistry::units::Kelvin;
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::error::LookupError;
use crate::core::text::phrase::sentence;

/// The temperature that the lab opens with, in K.
const FIRST_TEMPERATURE: f64 = 600.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum ChemistryTab {
    Substances,
    Reactions,
    Ellingham,
    Balance,
}

impl ChemistryTab {
    const ALL: [(Self, &str); 4] = [
        (Self::Substances, "Substances"),
        (Self::Reactions, "Reactions"),
        (Self::Ellingham, "Ellingham"),
        (Self::Balance, "Balance"),
    ];

    /// The catalog that its page calculates with.
    fn reads(self) -> Kind {
        match self {
            Self::Reactions => Kind::Reaction,
            Self::Substances | Self::Ellingham | Self::Balance => Kind::Substance,
        }
    }
}

pub(super) struct ChemistryLab {
    tab: ChemistryTab,
    substances: Browser,
    reactions: Browser,
    temperature: Kelvin,
    substance_page: SubstancePage,
    reaction_page: ReactionPage,
    diagram: Diagram,
    balancer: Balancer,
}

impl Default for ChemistryLab {
    fn default() -> Self {
        Self {
            tab: ChemistryTab::Substances,
            substances: Browser::new(Kind::Substance, |_| true),
            reactions: Browser::new(Kind::Reaction, |_| true),
            temperature: Kelvin::new(FIRST_TEMPERATURE).unwrap_or(Kelvin::STANDARD),
            substance_page: SubstancePage::default(),
            reaction_page: ReactionPage::default(),
            diagram: Diagram::default(),
            balancer: Balancer::default(),
        }
    }
}

impl ChemistryLab {
    /// The list in the sidebar.
    fn browser(&mut self) -> &mut Browser {
        match self.tab {
            ChemistryTab::Substances | ChemistryTab::Ellingham => &mut self.substances,
            ChemistryTab::Reactions | ChemistryTab::Balance => &mut self.reactions,
        }
    }

    pub fn selected<'a>(&self, view: &View<'a>) -> Option<Definition<'a>> {
        match self.tab {
            ChemistryTab::Substances => self.substances.selected(view),
            ChemistryTab::Reactions => self.reactions.selected(view),
            ChemistryTab::Ellingham | ChemistryTab::Balance => None,
        }
    }

    pub fn select(&mut self, definition: Definition<'_>, handle: Handle) {
        self.tab = match definition.at.kind {
            Kind::Substance => ChemistryTab::Substances,
            Kind::Reaction => ChemistryTab::Reactions,
            _ => return,
        };
        self.browser().select(handle);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        kit::tab_bar(ui, &mut self.tab, &ChemistryTab::ALL);
        if matches!(self.tab, ChemistryTab::Substances | ChemistryTab::Reactions) {
            kit::sidebar(ui, |ui| self.show_sidebar(ui, view));
        }
        let selection = self.selected(view).map(|definition| view.handles.of(definition.at));
        kit::page(ui, (self.tab, selection), |ui| self.show_page(ui, view));
    }

    fn show_sidebar(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        if let Some(chosen) = self.browser().show(ui, view) {
            self.select(chosen, view.handles.of(chosen.at));
        }
    }

    fn show_page(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let good = match self.selected(view) {
            Some(selected) => stale::revision_for(ui, view, Reads::Definition(view.handles.of(selected.at))),
            // A substance with errors is only missing from what it offers.
            None if self.tab == ChemistryTab::Balance => view.last_good.sound_parts.current(),
            None => stale::good_revision(ui, view, self.tab.reads()),
        };
        let Some(good) = good else { return };
        if let Err(error) = self.show_tab(ui, view, good) {
            kit::banner(ui, Tone::Error, &sentence(&error.to_string()));
        }
    }

    fn show_tab(&mut self, ui: &mut Ui, view: &mut View<'_>, good: &Revision) -> Result<(), LookupError> {
        match self.tab {
            ChemistryTab::Substances => self.show_substance(ui, view, good)?,
            ChemistryTab::Reactions => self.show_reaction(ui, view, good)?,
            ChemistryTab::Ellingham => self.diagram.show(ui, view, good),
            ChemistryTab::Balance => self.balancer.show(ui, view),
        }
        Ok(())
    }

    fn show_substance(&mut self, ui: &mut Ui, view: &mut View<'_>, good: &Revision) -> Result<(), LookupError> {
        let table = good.snapshot.substances()?;
        let Some(record) = self.chosen_record(good, table) else {
            nothing_chosen(ui, view, Kind::Substance);
            return Ok(());
        };
        self.substance_page.show(ui, view, good, record, &mut self.temperature)
    }

    fn chosen_record<'a>(&self, good: &Revision, table: &'a SubstanceTable) -> Option<&'a Substance> {
        let chosen = good.definition(self.substances.selection?)?;
        table.by_key(chosen.key(), chosen.identity.phase?)
    }

    fn show_reaction(&mut self, ui: &mut Ui, view: &mut View<'_>, good: &Revision) -> Result<(), LookupError> {
        let Some(chosen) = self.chosen_reaction(good) else {
            nothing_chosen(ui, view, Kind::Reaction);
            return Ok(());
        };
        self.reaction_page.show(ui, view, good, chosen, &mut self.temperature)
    }

    fn chosen_reaction<'a>(&self, good: &'a Revision) -> Option<&'a Reaction> {
        let chosen = good.definition(self.reactions.selection?)?;
        good.snapshot.reaction(chosen.key()).ok()
    }
}

fn nothing_chosen(ui: &mut Ui, view: &mut View<'_>, kind: Kind) {
    if first_definition::is_needed(view, kind) {
        return first_definition::offer(ui, view, Icon::FLASK, kind);
    }
    let heading = format!("No {kind} to show");
    kit::empty_state(ui, Icon::FLASK, &heading, "Pick one from the list, or add one in the Library.", |_| {});
}
