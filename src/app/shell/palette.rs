//! The command palette: every item of the menus, and every definition.

use eframe::egui::{Align2, Rect, Ui, vec2};

use crate::app::command::Command;
use crate::app::kit::{self, DialogState, theme};
use crate::app::menus::{self, MenuItem};
use crate::app::view::View;
use crate::app::widgets::picker::{Pickable, search_list};
use crate::app::widgets::{browser, definition_row};
use crate::core::index::definition::Definition;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::words::with_phase;

const ICON_SIDE: f32 = 26.0;
const SPACE_AFTER_ICON: f32 = 8.0;
/// The room at the right of a definition's row, for the name of its kind.
const KIND_COLUMN_WIDTH: f32 = 74.0;

#[derive(Default)]
pub(in crate::app) struct PaletteDialog {
    /// In its first frame it clears the search of the last time.
    has_been_shown: bool,
}

impl PaletteDialog {
    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        let is_new = !self.has_been_shown;
        self.has_been_shown = true;
        let entries = PaletteEntries { snapshot: view.snapshot };
        kit::ask(ui, "Command palette", 520.0, |ui| {
            let picked = search_list(ui, view, "A command or a definition", is_new, &entries);
            let Some(entry) = picked.and_then(|index| entries.get(index)) else { return DialogState::Open };
            match entry {
                PaletteEntry::Item(item) => view.send(Command::Do(item.action)),
                PaletteEntry::Definition(definition) => view.reveal(definition.at),
            }
            DialogState::Closed
        })
    }
}

enum PaletteEntry<'a> {
    Item(&'static MenuItem),
    Definition(Definition<'a>),
}

/// How well an entry matches the search, the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    ExactKey,
    ExactName,
    MenuItem,
    OtherDefinition,
}

impl PaletteEntry<'_> {
    /// `None` if the entry does not match.
    fn rank(&self, query: &str) -> Option<Rank> {
        match *self {
            Self::Item(item) => {
                let label = item.label.to_lowercase();
                let has_every_word = query.split_whitespace().all(|word| label.contains(word));
                if has_every_word { Some(Rank::MenuItem) } else { None }
            }
            Self::Definition(definition) if !browser::matches(definition, query) => None,
            Self::Definition(definition) if definition.key() == query => Some(Rank::ExactKey),
            Self::Definition(definition) if is_named(definition, query) => Some(Rank::ExactName),
            Self::Definition(_) => Some(Rank::OtherDefinition),
        }
    }
}

/// `query` is in lower case.
fn is_named(definition: Definition<'_>, query: &str) -> bool {
    definition.title().chars().flat_map(char::to_lowercase).eq(query.chars())
}

fn name_of(definition: Definition<'_>) -> String {
    let name = with_phase(definition.title(), definition.identity.phase);
    if definition.is_deprecated { format!("{name}, deprecated") } else { name }
}

/// Numbers the menus' items first, and then each catalog's definitions.
struct PaletteEntries<'a> {
    snapshot: &'a Snapshot,
}

impl<'a> PaletteEntries<'a> {
    fn iter(&self) -> impl Iterator<Item = PaletteEntry<'a>> {
        let definitions = Kind::ALL.into_iter().flat_map(|kind| self.snapshot.definitions(kind).iter());
        menus::items().map(PaletteEntry::Item).chain(definitions.map(PaletteEntry::Definition))
    }

    /// The entry that [`Self::iter`] gives at `index`, found without walking through the definitions.
    fn get(&self, index: u32) -> Option<PaletteEntry<'a>> {
        let mut rest = index as usize;
        if let Some(item) = menus::items().nth(rest) {
            return Some(PaletteEntry::Item(item));
        }
        rest -= menus::items().count();
        for kind in Kind::ALL {
            let catalog = self.snapshot.definitions(kind);
            if rest < catalog.len() {
                return Some(PaletteEntry::Definition(catalog.get(rest as u32)));
            }
            rest -= catalog.len();
        }
        None
    }
}

impl Pickable for PaletteEntries<'_> {
    fn matching(&self, query: &str) -> Vec<u32> {
        let mut ranked = Vec::new();
        for (index, entry) in self.iter().enumerate() {
            if let Some(rank) = entry.rank(query) {
                ranked.push((rank, index as u32));
            }
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, index)| index).collect()
    }

    fn label(&self, index: u32) -> String {
        match self.get(index) {
            Some(PaletteEntry::Item(item)) => item.label.clone(),
            Some(PaletteEntry::Definition(definition)) => {
                format!("{}, {}", name_of(definition), definition.at.kind)
            }
            None => String::new(),
        }
    }

    fn paint(&self, ui: &Ui, view: &mut View<'_>, index: u32, rect: Rect) {
        let Some(entry) = self.get(index) else { return };
        let colours = kit::palette(ui);
        let inner = rect.shrink2(vec2(10.0, 0.0));
        let paint_aside =
            |text: &str| kit::paint_line(ui, inner, Align2::RIGHT_CENTER, text, theme::small_font(), colours.weak);
        match entry {
            PaletteEntry::Item(item) => {
                kit::paint_line(ui, inner, Align2::LEFT_CENTER, &item.label, theme::body_font(), colours.text);
                paint_aside(&item.shortcut_text(ui.ctx()));
            }
            PaletteEntry::Definition(definition) => {
                let icon = kit::square(inner.left_center() + vec2(ICON_SIDE / 2.0, 0.0), ICON_SIDE);
                definition_row::paint_icon(ui, view, definition, icon);
                let text =
                    inner.with_min_x(icon.right() + SPACE_AFTER_ICON).with_max_x(inner.right() - KIND_COLUMN_WIDTH);
                kit::paint_line(ui, text, Align2::LEFT_CENTER, &name_of(definition), theme::body_font(), colours.text);
                paint_aside(definition.at.kind.name());
            }
        }
    }
}
