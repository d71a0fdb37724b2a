//! One route: what it costs, and then its steps.

use eframe::egui::{Sense, Ui, Vec2};

use super::played::Played;
use crate::app::command::Command;
use crate::app::kit::{self, Figure, Tone};
use crate::app::view::View;
use crate::app::widgets::{definition_row, links};
use crate::core::edit::identity::handles::Handle;
use crate::core::lab::progression::named::{Named, Quantity, shown};
use crate::core::lab::progression::route::Routes;
use crate::core::lab::progression::route::fuel::NoFuel;
use crate::core::lab::progression::route::result::{NOT_EXACT, Route, RouteStep};
use crate::core::lab::progression::route::trial::as_process;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{capitalised, exact, listed_up_to, sentence};
use crate::core::words::with_names;

const ICON_SIDE: f32 = 22.0;
const NUMBER_WIDTH: f32 = 22.0;
const MOST_STEPS_SHOWN: usize = 40;
const MOST_AMOUNTS_NAMED: usize = 6;

const ABOUT_AMOUNTS: &str =
    "The amounts assume complete reactions, and ore of a typical grade. A real smelt may give less.";
const ABOUT_ROCK: &str = "All the blocks that a player digs, on average, to find those that are needed.";
const ABOUT_FUEL: &str = "What is burnt apart to heat the steps, with no loss and without warming the gangue. It comes on \
    top of what the steps take.";

pub(super) struct RouteView<'a> {
    pub played: Played<'a>,
    pub routes: &'a Routes,
    /// The one that is on show.
    pub route: &'a Route,
    /// Whether it is of the catalogs as they are now.
    pub is_current: bool,
}

impl RouteView<'_> {
    /// Gives the tool whose own route is asked for.
    pub fn show(&self, ui: &mut Ui, view: &mut View<'_>) -> Option<Handle> {
        let tool = kit::card(ui, &format!("For {}", self.routes.target.in_words()), |ui| {
            kit::figures(ui, &self.figures());
            self.remarks(ui, view);
            self.tools(ui)
        });
        if !self.route.blocks.is_empty() {
            kit::card(ui, "Blocks to mine", |ui| self.blocks(ui, view));
        }
        if !self.route.steps.is_empty() {
            kit::card(ui, "Steps", |ui| self.steps(ui, view));
        }
        tool
    }

    fn figures(&self) -> Vec<Figure> {
        let route = self.route;
        let mut figures = vec![
            Figure::new("From age", route.age.to_string()),
            Figure::new("Rock to dig", shown(route.rock)).measured_in("blocks").explained(ABOUT_ROCK),
            Figure::new("Heat", exact(route.heat_k)).measured_in("K"),
        ];
        if let Ok(fuel) = &route.fuel {
            let name = format!("{} to burn", fuel.name);
            figures.push(Figure::new(name, shown(fuel.kg)).measured_in("kg").explained(ABOUT_FUEL));
        }
        figures
    }

    fn remarks(&self, ui: &mut Ui, view: &View<'_>) {
        if !self.route.by_way_of.is_empty() {
            kit::remark(
                ui,
                Tone::Note,
                &format!("This is another route, by way of {}.", self.route.way_in_words(&self.routes.others)),
            );
        }
        if !self.route.is_exact {
            kit::remark(ui, Tone::Note, NOT_EXACT);
        }
        if let Err(reason) = &self.route.fuel
            && *reason != NoFuel::NotNeeded
        {
            let reason = with_names(view.snapshot, Kind::Substance, &reason.to_string());
            kit::remark(ui, Tone::Note, &sentence(&format!("The fuel is not known, since {reason}")));
        }
        if !self.route.given.is_empty() {
            kit::weak(ui, format!("It uses {}, which a player has from the start.", amounts(&self.route.given)));
        }
    }

    fn tools(&self, ui: &mut Ui) -> Option<Handle> {
        let mut asked_for = None;
        ui.horizontal_wrapped(|ui| {
            kit::weak(ui, if self.route.tools.is_empty() { "It needs no tools." } else { "Tools" });
            for tool in self.route.tools.iter().take(MOST_STEPS_SHOWN) {
                if ui.button(&tool.name).on_hover_text("How do I get this?").clicked() {
                    let node = self.played.reach.graph.find(tool.kind, &tool.key);
                    asked_for = node.and_then(|node| self.played.handle_of(node));
                }
            }
        });
        asked_for
    }

    fn blocks(&self, ui: &mut Ui, view: &mut View<'_>) {
        let columns = [
            kit::text_column("Block", 1.6),
            kit::text_column("Found", 1.7),
            kit::number_column("Grade", 0.7),
            kit::number_column("Blocks", 0.8).explained("How much of it the route uses. A player mines whole blocks."),
            kit::number_column("Rock to dig", 1.0).explained(ABOUT_ROCK),
        ];
        kit::table(ui, &columns, self.route.blocks.len(), |row| {
            let block = &self.route.blocks[row.index];
            row.cell_copied_as(&block.name, |ui| links::to_key(ui, view, &block.name, Kind::Block, &block.key, None));
            row.weak(capitalised(&block.depths));
            row.text(block.grade.map(|grade| kit::fixed(grade, 2)).unwrap_or_default());
            row.text(kit::amount(block.needed, 2));
            row.text(kit::amount(block.rock, 1));
        });
    }

    fn steps(&self, ui: &mut Ui, view: &mut View<'_>) {
        let steps = &self.route.steps;
        let mut loop_before = None;
        for (number, step) in (1..).zip(steps).take(MOST_STEPS_SHOWN) {
            if step.loop_number.is_some() && step.loop_number != loop_before {
                let last = number + steps.iter().filter(|other| other.loop_number == step.loop_number).count() - 1;
                let words =
                    format!("Steps {number} to {last} feed each other, and run together. These are their totals.");
                kit::remark(ui, Tone::Note, &words);
            }
            loop_before = step.loop_number;
            ui.push_id(number, |ui| show_step(ui, view, number, step));
        }
        if steps.len() > MOST_STEPS_SHOWN {
            kit::weak(ui, format!("and {} more, which the command `route` lists", steps.len() - MOST_STEPS_SHOWN));
        }
        if steps.iter().any(|step| step.step.kind == Kind::Reaction) {
            ui.separator();
            kit::weak(ui, ABOUT_AMOUNTS);
            self.offer_trial(ui, view);
        }
    }

    fn offer_trial(&self, ui: &mut Ui, view: &mut View<'_>) {
        let obstacle = if self.is_current { None } else { Some("This route is out of date") };
        if kit::button_unless(ui, "Try it in the Vessel Lab", obstacle).clicked() {
            view.send(match as_process(self.route, view.snapshot) {
                Some(process) => Command::TryInVessel(Box::new(process)),
                None => Command::Tell(
                    Tone::Warning,
                    "This route cannot be set up in a vessel. Try a smaller amount.".to_owned(),
                ),
            });
        }
    }
}

fn amounts(quantities: &[Quantity]) -> String {
    listed_up_to(MOST_AMOUNTS_NAMED, quantities.iter().map(Quantity::in_words))
}

fn show_step(ui: &mut Ui, view: &mut View<'_>, number: usize, step: &RouteStep) {
    ui.horizontal_top(|ui| {
        kit::fixed_label(ui, &number.to_string(), NUMBER_WIDTH);
        icon_of(ui, view, &step.step);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| {
                links::to_key(ui, view, &step.in_words(), step.step.kind, &step.step.key, None);
                ui.label(step.times_in_words());
                if let Some(kelvin) = step.heat_k {
                    kit::chip(ui, format!("{} K", exact(kelvin)));
                }
            });
            let sides = [amounts(&step.takes), amounts(&step.gives)];
            let flow = if step.takes.is_empty() { format!("Gives {}", sides[1]) } else { sides.join("  →  ") };
            kit::caption(ui, flow);
        });
    });
}

pub(super) fn icon_of(ui: &mut Ui, view: &mut View<'_>, named: &Named) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON_SIDE), Sense::hover());
    if let Some(definition) = view.snapshot.definitions(named.kind).find(&named.key, None) {
        definition_row::paint_icon(ui, view, definition, rect);
    }
}
