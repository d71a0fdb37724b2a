//! What a block yields at a grade, and what the player's instruments would say of it.

mod baseline;
mod charge;
mod deposit;
mod inputs;
mod instruments;
mod legend;
mod methods;
mod ores;
mod spot;
mod totals;

use eframe::egui::Ui;

use self::deposit::DepositMap;
use self::inputs::AssayInputs;
use self::instruments::InstrumentsTab;
use self::ores::OreTable;
use crate::app::kit::{self, Icon, Memo};
use crate::app::revision::sound_parts::Reads;
use crate::app::view::View;
use crate::app::widgets::browser::Browser;
use crate::app::widgets::{first_definition, stale};
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;
use crate::core::matter::block::Block;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::error::Blocked;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum AssayTab {
    Charge,
    Deposit,
    Ores,
    Instruments,
}

impl AssayTab {
    const ALL: [(Self, &str); 4] = [
        (Self::Charge, "Charge"),
        (Self::Deposit, "Deposit"),
        (Self::Ores, "All ores"),
        (Self::Instruments, "Instruments"),
    ];
}

pub(super) struct AssayLab {
    tab: AssayTab,
    deposit: DepositMap,
    ores: OreTable,
    instruments: InstrumentsTab,
    pub browser: Browser,
    inputs: AssayInputs,
    baked: Memo<BlockInRevision, Result<Block, Blocked>>,
    last_good: Option<GoodBlock>,
}

#[derive(PartialEq)]
struct BlockInRevision {
    revision: u64,
    at: DefinitionRef,
}

/// A block as it was when it had no errors.
struct GoodBlock {
    handle: Handle,
    block: Block,
}

impl Default for AssayLab {
    fn default() -> Self {
        Self {
            tab: AssayTab::Charge,
            deposit: DepositMap::default(),
            ores: OreTable::default(),
            instruments: InstrumentsTab::default(),
            browser: Browser::new(Kind::Block, may_have_composition),
            inputs: AssayInputs::default(),
            baked: Memo::default(),
            last_good: None,
        }
    }
}

/// A block that cannot be read may have one, so it stays in the list.
fn may_have_composition(definition: &Definition<'_>) -> bool {
    definition.as_block().is_none_or(|block| !block.composition.is_empty())
}

impl AssayLab {
    pub fn show_instruments(&mut self) {
        self.tab = AssayTab::Instruments;
    }

    pub fn select(&mut self, definition: Definition<'_>, handle: Handle) {
        if definition.at.kind == Kind::Block {
            self.browser.select(handle);
            self.tab = AssayTab::Charge;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        kit::tab_bar(ui, &mut self.tab, &AssayTab::ALL);
        match self.tab {
            AssayTab::Charge | AssayTab::Deposit => {
                kit::sidebar(ui, |ui| self.browser.show(ui, view));
            }
            AssayTab::Instruments => kit::scrolling_sidebar(ui, |ui| self.instruments.sidebar(ui, view)),
            AssayTab::Ores => {}
        }
        kit::page(ui, (self.tab, self.browser.selection), |ui| match self.tab {
            AssayTab::Charge => self.charge_page(ui, view),
            AssayTab::Deposit => self.deposit_page(ui, view),
            AssayTab::Ores => self.ores_page(ui, view),
            AssayTab::Instruments => self.instruments.page(ui, view),
        });
    }

    fn charge_page(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let Some(block) = self.block_to_show(ui, view) else { return };
        // If nothing could be read, the block's banner has said so already.
        let instruments =
            if view.snapshot.is_unread() { view.last_good.instruments } else { stale::instruments(ui, view) };
        let Some(instruments) = instruments else { return };
        let definition = self.browser.selected(view);
        charge::show(ui, view, &block, definition, &instruments, &mut self.inputs);
    }

    fn deposit_page(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        // The map belongs to the folder, and is worth seeing before there is any block.
        let block = if first_definition::is_needed(view, Kind::Block) { None } else { self.block_to_show(ui, view) };
        self.deposit.show(ui, view, block.as_ref(), &mut self.inputs.grade);
    }

    fn ores_page(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let Some(good) = stale::revision_for(ui, view, Reads::Ores) else { return };
        kit::title(ui, "All ores");
        kit::card(ui, "", |ui| self.inputs.grade_control(ui, ui.available_width()));
        self.ores.show(ui, view, good, self.inputs.grade);
    }

    /// The selected block. If it has errors now, that is its last good form, under a banner.
    fn block_to_show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<Block> {
        let snapshot = view.snapshot;
        let baked = if let Some(selected) = self.browser.selected(view) {
            let wanted = BlockInRevision { revision: view.revision, at: selected.at };
            self.baked.get(wanted, || snapshot.block_at(selected.at)).clone()
        } else if snapshot.is_unread() || snapshot.definitions(Kind::Block).is_incomplete {
            // The block may be in a file that cannot be read for now.
            let Err(blocked) = snapshot.blocks() else { return None };
            Err(blocked)
        } else if first_definition::is_needed(view, Kind::Block) {
            first_definition::offer(ui, view, Icon::BALANCE, Kind::Block);
            return None;
        } else {
            let advice = "Pick one from the list, or give a block a composition in the Library.";
            kit::empty_state(ui, Icon::BALANCE, "No block to assay", advice, |_| {});
            return None;
        };
        let handle = self.browser.selection?;
        match baked {
            Ok(block) => self.last_good = Some(GoodBlock { handle, block }),
            Err(blocked) => {
                let is_remembered = self.last_good.as_ref().is_some_and(|good| good.handle == handle);
                if !is_remembered {
                    self.last_good = from_last_good_revision(view, handle);
                }
                stale::banner(ui, view, &blocked, self.last_good.is_some());
            }
        }
        self.last_good.as_ref().map(|good| good.block.clone())
    }
}

fn from_last_good_revision(view: &View<'_>, handle: Handle) -> Option<GoodBlock> {
    let good = view.last_good.sound_parts.earlier_for(Reads::Definition(handle))?;
    let definition = good.definition(handle)?;
    let block = good.snapshot.block_at(definition.at).ok()?;
    Some(GoodBlock { handle, block })
}
