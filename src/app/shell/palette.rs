//! The command palette: every item of the menus, and every definition.

use eframe::egui::{Align2, Rect, Response, Ui, vec2};

use crate::app::command::Command;
use crate::app::kit::{self, DialogState, theme};
use crate::app::menus::{self, MenuItem};
use crate::app::view::View;
use crate::app::widgets::picker::{Matching, Pickable, search_list};
use crate::app::widgets::{definition_row, search_box};
use crate::core::index::definition::Definition;
use crate::core::query::search::{Found, Hit, search};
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
    PartOfName,
    OtherDefinition,
}

/// `query` is in lower case.
fn rank_of(definition: Definition<'_>, hit: Hit, query: &str) -> Rank {
    if definition.key() == query {
        Rank::ExactKey
    } else if is_named(definition, query) {
        Rank::ExactName
    } else if hit.is_named {
        Rank::PartOfName
    } else {
        Rank::OtherDefinition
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
    /// The number of each kind's first definition.
    fn first_indices(&self) -> [usize; Kind::ALL.len()] {
        let mut next = menus::items().count();
        Kind::ALL.map(|kind| {
            let first = next;
            next += self.snapshot.count(kind);
            first
        })
    }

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
    fn matching(&self, text: &str) -> Matching {
        let query = text.trim().to_lowercase();
        let mut ranked = Vec::new();
        for (index, item) in menus::items().enumerate() {
            let label = item.label.to_lowercase();
            if query.split_whitespace().all(|word| label.contains(word)) {
                ranked.push((Rank::MenuItem, index));
            }
        }
        let mut found = search(self.snapshot, &Kind::ALL, text);
        // The words name a command, so they are no filter that is bad or half typed.
        if !ranked.is_empty() && found.note.is_some() {
            found = Found::default();
        }
        let first_indices = self.first_indices();
        for hit in found.hits {
            let rank = rank_of(self.snapshot.definition(hit.at), hit, &query);
            ranked.push((rank, first_indices[hit.at.kind as usize] + hit.at.index as usize));
        }
        ranked.sort_unstable();
        Matching { choices: ranked.into_iter().map(|(_, index)| index as u32).collect(), note: found.note }
    }

    fn input(&self, ui: &mut Ui, label: &str, text: &mut String) -> Response {
        search_box::input(ui, label, ui.available_width(), text, None)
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
