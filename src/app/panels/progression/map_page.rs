//! The map, with its controls above it and its selection below it.

use eframe::egui::{Align, Frame, Label, Layout, Margin, Panel, Response, Role, Sense, Ui, WidgetInfo};

use super::camera::{Camera, ZOOM_STEP};
use super::finder::Finder;
use super::painting::MapPainter;
use super::played::Played;
use super::question::{self, Question, Tab};
use crate::app::kit::{self, ChartFile, Memo};
use crate::app::view::View;
use crate::app::widgets::picker;
use crate::core::edit::identity::handles::Handle;
use crate::core::lab::progression::map::{Card, Look, Map};
use crate::core::progression::graph::NodeIndex;
use crate::core::schema::identity::DefinitionRef;
use crate::core::workspace::map_file::map_as_svg;

const BAR_MARGIN: Margin = Margin::symmetric(14, 8);
const FINDER_WIDTH: f32 = 190.0;
const SELECTION_HEIGHT: f32 = 62.0;
const MOST_BAND_BUTTONS: usize = 8;

const HINT: &str = "Click a card to ask about it, or double-click it to open it in the Library. Drag to pan, and use the \
    wheel to zoom. Dashed cards come from another age, and blue ones open the next.";

#[derive(Default)]
pub(super) struct MapPage {
    pub selection: Option<Handle>,
    /// `None` for a game that is too large.
    whole: Memo<u64, Option<Map>>,
    neighbourhood: Memo<(u64, NodeIndex), Map>,
    /// For a revision and the selection.
    standing: Memo<(u64, NodeIndex), String>,
    viewport: Viewport,
}

#[derive(Default)]
struct Viewport {
    /// `None` until the map has been shown.
    camera: Option<Camera>,
    /// Whether the selection is still to be brought into view.
    wants_selection: bool,
    /// Where the selection stood in the last frame.
    last_seen: Option<Sighting>,
}

#[derive(Clone, Copy)]
struct Sighting {
    handle: Handle,
    age: Option<u32>,
}

impl Viewport {
    /// An edit that moves the selection to another band takes the view along.
    fn keep_track_of(&mut self, now: Option<Sighting>) {
        if let Some((before, now)) = self.last_seen.zip(now) {
            self.wants_selection |= before.handle == now.handle && before.age != now.age;
        }
        self.last_seen = now;
    }
}

impl MapPage {
    pub fn select(&mut self, handle: Handle) {
        self.selection = Some(handle);
        self.viewport.wants_selection = true;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, played: Played<'_>) -> Option<Question> {
        let number = played.revision.number;
        let reach = played.reach;
        let is_whole = self.whole.get(number, || Map::whole(reach)).is_some();
        if !is_whole && self.selection.and_then(|handle| played.node_of(handle)).is_none() {
            self.selection = reach.first_of_interest().and_then(|node| played.handle_of(node));
            self.viewport.wants_selection = true;
        }
        let selected = self.selection.and_then(|handle| played.node_of(handle));
        let sighting = self.selection.zip(selected).map(|(handle, node)| Sighting { handle, age: reach.age(node) });
        self.viewport.keep_track_of(sighting);
        let mut asked = None;
        let mut chosen = None;
        kit::filled_page(ui, |ui| {
            let standing = selected.map(|node| self.standing.get((number, node), || played.standing_of(node)).as_str());
            let map = match (self.whole.get(number, || Map::whole(reach)), selected) {
                (Some(whole), _) => whole,
                (None, Some(centre)) => self.neighbourhood.get((number, centre), || Map::around(reach, centre)),
                (None, None) => return,
            };
            let shown = Shown { map, played, selected, is_whole };
            chosen = bar(ui, Panel::top("controls"), |ui| shown.controls(ui, view, &mut self.viewport));
            let selection_bar = Panel::bottom("selection").exact_size(SELECTION_HEIGHT);
            asked = bar(ui, selection_bar, |ui| shown.selection(ui, view, standing));
            chosen = chosen.or(shown.canvas(ui, view, &mut self.viewport));
        });
        if let Some(choice) = chosen {
            self.choose(choice, played, is_whole);
            ui.ctx().request_repaint();
        }
        asked
    }

    fn choose(&mut self, choice: Choice, played: Played<'_>, is_whole: bool) {
        match choice {
            Choice::Found(node) => {
                self.selection = played.handle_of(node);
                self.viewport.wants_selection = true;
            }
            Choice::Clicked(at) => {
                self.selection = Some(played.revision.handles.of(at));
                // A neighbourhood is laid out anew around it.
                self.viewport.wants_selection = !is_whole;
            }
            Choice::Nothing if is_whole => self.selection = None,
            Choice::Nothing => {}
        }
    }
}

#[derive(Clone, Copy)]
enum Choice {
    Found(NodeIndex),
    Clicked(DefinitionRef),
    Nothing,
}

fn bar<R>(ui: &mut Ui, panel: Panel, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(kit::palette(ui).canvas).inner_margin(BAR_MARGIN);
    panel.frame(frame).resizable(false).show(ui, content).inner
}

struct Shown<'a> {
    map: &'a Map,
    played: Played<'a>,
    selected: Option<NodeIndex>,
    is_whole: bool,
}

impl Shown<'_> {
    fn controls(&self, ui: &mut Ui, view: &mut View<'_>, viewport: &mut Viewport) -> Option<Choice> {
        let row = ui.horizontal(|ui| {
            let finder = picker::button(ui, "Find on the map", FINDER_WIDTH, "Find on the map…");
            let found = picker::popup(&finder, view, &Finder(self.played));
            if view.wants_search {
                finder.request_focus();
            }
            if let Some(camera) = &mut viewport.camera {
                self.band_buttons(ui, camera);
                kit::from_right(ui, |ui| self.view_buttons(ui, view, camera));
            }
            found.map(|index| Choice::Found(NodeIndex::from(index)))
        });
        row.inner
    }

    fn band_buttons(&self, ui: &mut Ui, camera: &mut Camera) {
        if !self.is_whole {
            kit::caption(ui, "The game is large, so this is the neighbourhood of the selection.");
            return;
        }
        kit::caption(ui, "Age");
        let in_reach = self.map.bands.iter().filter(|band| band.age.is_some()).take(MOST_BAND_BUTTONS);
        for band in in_reach.chain(self.map.bands.iter().filter(|band| band.age.is_none())) {
            let button = match band.age {
                Some(age) => ui.button(age.to_string()).accessible_name(format!("Go to age {age}")),
                None => ui.button("Out of reach"),
            };
            if button.clicked() {
                camera.show_top_of(band.area);
            }
        }
    }

    fn view_buttons(&self, ui: &mut Ui, view: &View<'_>, camera: &mut Camera) {
        if ui.button("Export SVG…").clicked() {
            let bytes = map_as_svg(self.map, &self.played.revision.snapshot, view.folder).into();
            kit::offer_export(ui.ctx(), Ok(ChartFile { noun: "map", file_name: "progression.svg".to_owned(), bytes }));
        }
        if ui.button("Fit").on_hover_text("Show the whole map").clicked() {
            camera.fit(self.map);
        }
        for (sign, label, factor) in [("+", "Zoom in", ZOOM_STEP), ("−", "Zoom out", 1.0 / ZOOM_STEP)] {
            if ui.button(sign).accessible_name(label).on_hover_text(label).clicked() {
                camera.zoom_by(factor, camera.canvas.center());
            }
        }
    }

    fn selection(&self, ui: &mut Ui, view: &mut View<'_>, standing: Option<&str>) -> Option<Question> {
        let definition = self.selected.and_then(|node| self.played.reach.graph.definition(node));
        let Some((definition, standing)) = definition.zip(standing) else {
            kit::weak(ui, HINT);
            return None;
        };
        let handle = self.played.revision.handles.of(definition.at);
        let row = ui.horizontal(|ui| {
            kit::from_right(ui, |ui| {
                let asked = question::buttons(ui, view, Tab::Map, handle);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(kit::strong(definition.title())).truncate());
                    kit::caption(ui, definition.at.kind.name());
                });
                asked
            })
        });
        kit::caption_line(ui, standing);
        row.inner
    }

    fn canvas(&self, ui: &mut Ui, view: &mut View<'_>, viewport: &mut Viewport) -> Option<Choice> {
        let (rect, canvas) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map of the game"));
        ui.set_clip_rect(rect);
        let selected = self.selected.and_then(|node| self.played.reach.graph.definition(node)).map(|found| found.at);
        let camera = viewport.camera.get_or_insert_with(|| Camera::opening(self.map, rect));
        camera.canvas = rect;
        let own_card = || self.map.cards.iter().find(|card| Some(card.at) == selected && card.look != Look::Echo);
        if std::mem::take(&mut viewport.wants_selection)
            && let Some(card) = own_card()
        {
            camera.show_card(card.area);
        }
        camera.follow(&canvas, self.map);
        let mut choice = if canvas.clicked() { Some(Choice::Nothing) } else { None };
        let mut pointed_at = None;
        for card in self.map.cards.iter().filter(|card| rect.intersects(camera.rect(card.area))) {
            let response = self.card_control(ui, &canvas, card, camera);
            if response.hovered() {
                pointed_at = Some(card.at);
            }
            if response.double_clicked() {
                self.open_in_library(view, card);
            } else if response.clicked() {
                choice = Some(Choice::Clicked(card.at));
            }
        }
        MapPainter { map: self.map, camera: *camera, played: self.played, marked: [selected, pointed_at] }
            .paint(ui, view);
        self.describe_bands(ui, &canvas, camera);
        kit::focus_ring(ui, &canvas, rect.shrink(2.0));
        choice
    }

    /// It takes no focus, since Tab would have to pass hundreds. The keyboard finds a card by its name.
    fn card_control(&self, ui: &Ui, canvas: &Response, card: &Card, camera: &Camera) -> Response {
        let id = canvas.id.with((self.played.revision.handles.of(card.at), card.age));
        let response = ui.interact(camera.rect(card.area), id, Sense::CLICK);
        response.widget_info(|| {
            let title = self.played.revision.snapshot.definition(card.at).entry.title();
            let place = card.age.map_or("out of reach".to_owned(), |age| format!("in age {age}"));
            let role = if card.look == Look::Echo { "again" } else { card.at.kind.name() };
            WidgetInfo::labeled(Role::Button, true, format!("{title}, {role}, {place}"))
        });
        response
    }

    fn describe_bands(&self, ui: &Ui, canvas: &Response, camera: &Camera) {
        for band in &self.map.bands {
            let heading = ui.interact(camera.rect(band.text.area), canvas.id.with(band.age), Sense::empty());
            heading.widget_info(|| {
                let lines: Vec<_> = band.text.lines.iter().map(|line| line.text.as_str()).collect();
                WidgetInfo::labeled(Role::Label, true, lines.join(" "))
            });
        }
    }

    fn open_in_library(&self, view: &mut View<'_>, card: &Card) {
        if let Some(current) = view.definition(self.played.revision.handles.of(card.at)) {
            view.reveal(current.at);
        }
    }
}
