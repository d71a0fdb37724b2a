//! The map of a game, laid out in points. The window and the SVG both draw it as it is.
//!
//! Each age is a band, read from left to right. No line leaves its band: what comes from an earlier age is repeated as an
//! echo, and what nearly everything takes, such as fuel and air, is named under the step in place of a line.

mod caption;
mod layers;
mod lettering;
mod neighbourhood;
mod packing;
mod sketch;

use self::layers::{Diagram, Layout};
pub(crate) use self::lettering::{Line, LineStyle};
use self::lettering::{height_of, lines_of, width_of};
use self::packing::pack;
use self::sketch::{Sketch, SketchedCard};
use crate::core::progression::graph::NodeIndex;
use crate::core::progression::reach::Reach;
use crate::core::progression::reasons::{Reasons, by_name};
use crate::core::schema::identity::DefinitionRef;
use crate::core::text::phrase::{capitalised, exact, listed_up_to};

/// A game with more definitions on its map shows only the neighbourhood of one.
pub(crate) const MOST_ON_A_WHOLE_MAP: usize = 400;

const ICON_SIDE: f32 = 26.0;
const CARD_PADDING: f32 = 6.0;
const WIDEST_CARD_TEXT: f32 = 128.0;
const MOST_LINES_OF_A_TITLE: usize = 2;
const MOST_LINES_OF_A_CAPTION: usize = 3;
const MOST_LINES_OF_A_NOTE: usize = 4;
const BAND_PADDING: f32 = 20.0;
const BAND_GAP: f32 = 16.0;
const LEAST_BAND_WIDTH: f32 = 1100.0;
const MOST_OPENERS_NAMED: usize = 4;
const MOST_CAUSES_TOLD: usize = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Map {
    pub width: f32,
    pub height: f32,
    pub bands: Vec<Band>,
    pub cards: Vec<Card>,
    pub wires: Vec<Wire>,
}

#[derive(Debug)]
pub(crate) struct Band {
    /// `None` for what is out of reach.
    pub age: Option<u32>,
    pub area: Area,
    pub text: Text,
}

/// Lines of text, one below the other.
#[derive(Debug)]
pub(crate) struct Text {
    pub area: Area,
    pub lines: Vec<Line>,
}

#[derive(Debug)]
pub(crate) struct Card {
    pub at: DefinitionRef,
    /// That of its band.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window reads it out"))]
    pub age: Option<u32>,
    pub look: Look,
    pub area: Area,
    pub icon: Area,
    pub text: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// A block, an item or a substance.
    Thing,
    /// A reaction or a recipe.
    Step,
    /// A thing that belongs to another band.
    Echo,
    /// An item that opens the next age.
    Opener,
    /// It keeps the rest of its band out of reach.
    Cause,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window marks the lines of a card"))]
pub(crate) struct Wire {
    /// Indices of cards.
    pub from: usize,
    pub to: usize,
    /// From left to right. It is level at each, and curves between them.
    pub points: Vec<Point>,
}

impl Map {
    /// `None` for a game that is too large for one map.
    pub fn whole(reach: &Reach) -> Option<Self> {
        let graph = &reach.graph;
        let shown = graph.definitions().map(|(node, _)| node).filter(|&node| !graph.is_unused_substance(node));
        let nodes: Vec<_> = shown.take(MOST_ON_A_WHOLE_MAP + 1).collect();
        if nodes.len() > MOST_ON_A_WHOLE_MAP { None } else { Some(Self::of(reach, nodes)) }
    }

    /// What leads to `centre`, and what it leads to, as far as fits.
    pub fn around(reach: &Reach, centre: NodeIndex) -> Self {
        Self::of(reach, neighbourhood::around(reach, centre))
    }

    fn of(reach: &Reach, mut nodes: Vec<NodeIndex>) -> Self {
        nodes.sort_by_key(|&node| (reach.age(node).unwrap_or(u32::MAX), node));
        let of_each_age = nodes.chunk_by(|&one, &next| reach.age(one) == reach.age(next));
        let drafts: Vec<_> = of_each_age.map(|members| Draft::new(reach, members)).collect();
        let widest = drafts.iter().flat_map(|draft| &draft.layouts).map(|layout| layout.width).fold(0.0, f32::max);
        let mut map = Self { width: LEAST_BAND_WIDTH.max(widest + 2.0 * BAND_PADDING), ..Self::default() };
        for draft in drafts {
            map.add_band(reach, draft);
        }
        map
    }

    fn add_band(&mut self, reach: &Reach, draft: Draft) {
        let top = if self.bands.is_empty() { 0.0 } else { self.height + BAND_GAP };
        let width = self.width - 2.0 * BAND_PADDING;
        let lines = heading_of(reach, &draft, width);
        let heading = Area { left: BAND_PADDING, top: top + BAND_PADDING, width, height: height_of(&lines) };
        let inside = Point { x: BAND_PADDING, y: heading.top + heading.height + BAND_GAP };
        let first_card = self.cards.len();
        self.cards.extend(draft.cards);
        let mut bottom = inside.y;
        for (layout, corner) in draft.layouts.iter().zip(pack(&draft.layouts, width)) {
            let placed = |point: Point| Point { x: inside.x + corner.x + point.x, y: inside.y + corner.y + point.y };
            for placement in &layout.boxes {
                self.cards[first_card + placement.index].place(placed(placement.corner), placement.width);
            }
            for line in &layout.lines {
                let points = line.points.iter().copied().map(placed).collect();
                self.wires.push(Wire { from: first_card + line.from, to: first_card + line.to, points });
            }
            bottom = bottom.max(inside.y + corner.y + layout.height);
        }
        self.height = bottom + BAND_PADDING;
        let area = Area { left: 0.0, top, width: self.width, height: self.height - top };
        self.bands.push(Band { age: draft.age, area, text: Text { area: heading, lines } });
    }
}

/// One band, with each of its unconnected parts laid out by itself.
struct Draft {
    age: Option<u32>,
    cards: Vec<Card>,
    layouts: Vec<Layout>,
    causes: Vec<NodeIndex>,
}

impl Draft {
    fn new(reach: &Reach, members: &[NodeIndex]) -> Self {
        let age = members.first().and_then(|&first| reach.age(first));
        let sketch = Sketch::of(reach, members, age);
        let cards: Vec<_> = sketch.cards.iter().map(|card| Card::new(card, age)).collect();
        let sizes: Vec<_> = cards.iter().map(|card| card.area).collect();
        let causes = members.iter().copied().filter(|&node| reach.is_cause(node)).collect();
        Self { age, cards, layouts: Diagram { sizes: &sizes, edges: &sketch.edges }.lay_out(), causes }
    }
}

fn heading_of(reach: &Reach, draft: &Draft, width: f32) -> Vec<Line> {
    let reasons = Reasons { reach, naming: by_name };
    let mut notes = Vec::new();
    let title = match draft.age {
        Some(number) => {
            let age = &reach.ages[number as usize - 1];
            let openers = listed_up_to(MOST_OPENERS_NAMED, age.opened_by.iter().map(|&item| reasons.name(item)));
            notes.push(format!("Heat up to {} K", exact(age.heat.get())));
            if number == 1 { "Age 1 · The start".to_owned() } else { format!("Age {number} · {openers}") }
        }
        None => "Out of reach".to_owned(),
    };
    for &cause in draft.causes.iter().take(MOST_CAUSES_TOLD) {
        notes.push(format!("{}. {}.", reasons.name(cause), capitalised(&reasons.why_not(cause))));
    }
    if draft.causes.len() > MOST_CAUSES_TOLD {
        notes.push(format!("There are {} more causes.", draft.causes.len() - MOST_CAUSES_TOLD));
    }
    let mut lines = lines_of(&title, LineStyle::Heading, width, 1);
    lines.extend(notes.iter().flat_map(|note| lines_of(note, LineStyle::Note, width, MOST_LINES_OF_A_NOTE)));
    lines
}

impl Card {
    /// It is as large as its text needs, and has no place yet.
    fn new(sketched: &SketchedCard, age: Option<u32>) -> Self {
        let mut lines = lines_of(&sketched.title, LineStyle::Title, WIDEST_CARD_TEXT, MOST_LINES_OF_A_TITLE);
        lines.extend(lines_of(&sketched.caption, LineStyle::Caption, WIDEST_CARD_TEXT, MOST_LINES_OF_A_CAPTION));
        let width = ICON_SIDE + width_of(&lines) + 3.0 * CARD_PADDING;
        let height = height_of(&lines).max(ICON_SIDE) + 2.0 * CARD_PADDING;
        let area = Area { width, height, ..Area::default() };
        Self { at: sketched.at, age, look: sketched.look, area, icon: area, text: Text { area, lines } }
    }

    fn place(&mut self, corner: Point, width: f32) {
        self.area = Area { left: corner.x, top: corner.y, width, height: self.area.height };
        let middle = corner.y + self.area.height / 2.0;
        let icon_left = corner.x + CARD_PADDING;
        self.icon = Area { left: icon_left, top: middle - ICON_SIDE / 2.0, width: ICON_SIDE, height: ICON_SIDE };
        let left = icon_left + ICON_SIDE + CARD_PADDING;
        let height = height_of(&self.text.lines);
        self.text.area = Area { left, top: middle - height / 2.0, width: corner.x + width - left, height };
    }
}

impl Text {
    /// Each line, with the area that it fills.
    pub fn placed_lines(&self) -> impl Iterator<Item = (&Line, Area)> {
        let mut top = self.area.top;
        self.lines.iter().map(move |line| {
            let area = Area { top, height: line.style.height(), ..self.area };
            top += area.height;
            (line, area)
        })
    }
}
