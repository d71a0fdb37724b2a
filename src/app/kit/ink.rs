//! Which colour and marker each series gets. A panel only says what a series is about, and so no two in a plot can
//! look alike.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{Color32, Id, Painter, Pos2, Sense, Ui, Vec2};

use super::icons::swatch;
use super::marker::{MARKER_REACH, Marker};
use super::theme::{Hue, Palette, palette};

/// What a series is about. Where two want one hue, the lesser ink has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Ink {
    /// A thing that has a colour in life, and a number that tells it from other things.
    Natural(Hue, u32),
    /// A thing whose usual hue follows from its number.
    Numbered(u32),
    /// It takes a hue that nothing else in the plot has. The number tells it from other spare inks.
    Spare(u32),
    /// The colour of text, for what the other series are measured against.
    Plain,
}

impl Ink {
    fn usual_hue(self) -> Option<Hue> {
        let [all_but_copper @ .., _] = Hue::ALL;
        match self {
            Self::Natural(hue, _) => Some(hue),
            Self::Numbered(number) => Some(all_but_copper[number as usize % all_but_copper.len()]),
            Self::Spare(_) | Self::Plain => None,
        }
    }

    /// Its colour in a plot on this page, or else its usual one.
    pub fn colour(self, ui: &Ui) -> Color32 {
        match plotted_look(ui, self) {
            Some(look) => look.colour(palette(ui)),
            None => self.usual_colour(palette(ui)),
        }
    }

    pub fn usual_colour(self, colours: &Palette) -> Color32 {
        self.usual_hue().map_or(colours.text, |hue| colours.hue(hue))
    }

    /// Ties a name to its line: the marker that it has in a plot on this page, or else a square of its colour.
    pub fn swatch(self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(2.0 * MARKER_REACH), Sense::hover());
        match plotted_look(ui, self) {
            Some(look) => look.paint(ui.painter(), rect.center(), palette(ui)),
            None => swatch(ui, rect.center(), self.usual_colour(palette(ui))),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Look {
    /// `None` for the colour of text.
    pub hue: Option<Hue>,
    pub marker: Marker,
}

impl Look {
    pub const PLAIN: Self = Self { hue: None, marker: Marker::Ring };

    /// Each hue has a marker of its own, and takes the next one each time that it has to be used again.
    fn of(hue: Hue, earlier_uses: usize) -> Self {
        Self { hue: Some(hue), marker: Marker::ALL[hue as usize].later(earlier_uses) }
    }

    pub fn colour(self, colours: &Palette) -> Color32 {
        self.hue.map_or(colours.text, |hue| colours.hue(hue))
    }

    pub fn paint(self, painter: &Painter, centre: Pos2, colours: &Palette) {
        self.marker.paint(painter, centre, self.colour(colours), colours.card);
    }
}

/// The inks that are also among `neighbours` choose first, so that they get the same looks in both plots.
pub(super) fn looks_of(inks: impl IntoIterator<Item = Ink>, neighbours: &[Ink]) -> BTreeMap<Ink, Look> {
    let (shared, own) = inks.into_iter().partition(|ink| neighbours.contains(ink));
    let mut uses = [0; Hue::ALL.len()];
    let mut looks = hand_out_looks(shared, &mut uses);
    looks.extend(hand_out_looks(own, &mut uses));
    looks
}

/// Each ink keeps its usual hue unless another has that, and then takes the one that is least used.
fn hand_out_looks(inks: BTreeSet<Ink>, uses: &mut [usize; Hue::ALL.len()]) -> BTreeMap<Ink, Look> {
    let mut looks = BTreeMap::new();
    let mut displaced = Vec::new();
    for ink in inks {
        if ink == Ink::Plain {
            looks.insert(ink, Look::PLAIN);
        } else if let Some(hue) = ink.usual_hue()
            && uses[hue as usize] == 0
        {
            looks.insert(ink, Look::of(hue, 0));
            uses[hue as usize] = 1;
        } else {
            displaced.push(ink);
        }
    }
    for ink in displaced {
        let hue = Hue::ALL.into_iter().min_by_key(|&hue| uses[hue as usize]).unwrap_or(Hue::Sky);
        looks.insert(ink, Look::of(hue, uses[hue as usize]));
        uses[hue as usize] += 1;
    }
    looks
}

/// How an ink was last plotted, as egui's memory keeps it.
#[derive(Clone, Copy)]
struct PlottedLook {
    look: Look,
    pass: u64,
}

fn slot(ink: Ink) -> Id {
    Id::unique(("plotted look", ink))
}

/// A table may stand above its plot, so the pass before this one counts too.
fn plotted_look(ui: &Ui, ink: Ink) -> Option<Look> {
    let plotted: PlottedLook = ui.data(|data| data.get_temp(slot(ink)))?;
    let is_recent = plotted.pass + 1 >= ui.ctx().cumulative_pass_nr();
    if is_recent { Some(plotted.look) } else { None }
}

/// Tells the page's swatches how `ink` is plotted. The first plot on the page decides.
pub(super) fn note_as_plotted(ui: &Ui, ink: Ink, look: Look) {
    let pass = ui.ctx().cumulative_pass_nr();
    let earlier: Option<PlottedLook> = ui.data(|data| data.get_temp(slot(ink)));
    if earlier.is_some_and(|earlier| earlier.pass == pass) {
        return;
    }
    if plotted_look(ui, ink) != Some(look) {
        ui.ctx().request_repaint();
    }
    ui.data_mut(|data| data.insert_temp(slot(ink), PlottedLook { look, pass }));
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Inks that all want the same hue.
    fn rivals(count: u32) -> impl Iterator<Item = Ink> {
        (0..count).map(|index| Ink::Numbered(7 * index))
    }

    #[test]
    fn eight_series_share_neither_a_hue_nor_a_marker() {
        let looks = looks_of(rivals(8), &[]);
        let hues: HashSet<_> = looks.values().map(|look| look.hue).collect();
        let markers: HashSet<_> = looks.values().map(|look| look.marker).collect();
        assert_eq!((hues.len(), markers.len()), (8, 8));
    }

    #[test]
    fn sixty_four_series_all_look_different() {
        let looks: HashSet<_> = looks_of(rivals(64), &[]).into_values().collect();
        assert_eq!(looks.len(), 64);
    }

    #[test]
    fn an_ink_that_must_give_way_displaces_no_other() {
        let bystander = Ink::Numbered(15);
        let looks = looks_of(rivals(2).chain([bystander]), &[]);
        assert_eq!(looks[&bystander].hue, bystander.usual_hue());
    }

    #[test]
    fn a_natural_colour_is_kept_against_any_number() {
        let gold = Ink::Natural(Hue::Gold, 99);
        let looks = looks_of((0..20).map(Ink::Numbered).chain([gold]), &[]);
        assert_eq!(looks[&gold], Look::of(Hue::Gold, 0));
    }

    #[test]
    fn nothing_else_looks_like_copper_while_another_hue_is_free() {
        for first in 0..8 {
            let looks = looks_of((first..first + 7).map(Ink::Numbered), &[]);
            assert!(looks.values().all(|look| look.hue != Some(Hue::Copper)));
        }
    }
}
