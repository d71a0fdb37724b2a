//! Draws the sections and blocks of a page of the manual.

use eframe::egui::text::LayoutJob;
use eframe::egui::{CursorIcon, Frame, Label, Rect, RichText, ScrollArea, TextFormat, Ui};

use super::picture::Pictures;
use super::{table, text};
use crate::app::kit::theme::{GAP, HEADING_SIZE, RADIUS, READING_SIZE, SMALL_GAP, TITLE_SIZE, code_font, strong_font};
use crate::app::kit::{self, Tone, palette};
use crate::app::manual::Target;
use crate::app::manual::blocks::{Block, Run, RunStyle, Section};

const SPACE_BETWEEN_BLOCKS: f32 = 9.0;
/// The width of the column that holds a list's bullets or numbers.
const MARKER_WIDTH: f32 = 24.0;
const INSET: i8 = 10;

/// What the user has asked for by a click.
pub(super) enum Click {
    Link(&'static Target),
    Picture,
}

pub(super) struct Typesetter<'a> {
    pub pictures: &'a mut Pictures,
    pub click: Option<Click>,
}

impl Typesetter<'_> {
    /// Gives the place of its heading.
    pub fn section(&mut self, ui: &mut Ui, section: &'static Section) -> Rect {
        let size = match section.level {
            1 => TITLE_SIZE,
            2 => HEADING_SIZE,
            _ => READING_SIZE,
        };
        ui.spacing_mut().item_spacing.y = SPACE_BETWEEN_BLOCKS;
        let heading = ui.add(Label::new(RichText::new(&section.title).font(strong_font(size))).wrap());
        ui.push_id(&section.anchor, |ui| self.blocks(ui, &section.blocks));
        ui.add_space(GAP);
        heading.rect
    }

    fn blocks(&mut self, ui: &mut Ui, blocks: &'static [Block]) {
        for (index, block) in blocks.iter().enumerate() {
            ui.push_id(index, |ui| self.block(ui, block));
        }
    }

    fn block(&mut self, ui: &mut Ui, block: &'static Block) {
        match block {
            Block::Paragraph(runs) => self.follow(text::paragraph(ui, runs)),
            Block::Table(table) => self.follow(table::show(ui, table)),
            Block::List { first_number, items } => self.list(ui, *first_number, items),
            Block::Quote(blocks) => inset(ui, |ui| self.blocks(ui, blocks)),
            Block::Code { text, is_diff } => inset(ui, |ui| code(ui, text, *is_diff)),
            Block::Picture { path, caption } => {
                if let Some(picture) = self.pictures.show(ui, path, caption)
                    && picture.on_hover_cursor(CursorIcon::ZoomIn).clicked()
                {
                    self.click = Some(Click::Picture);
                }
            }
        }
    }

    fn follow(&mut self, clicked: Option<&'static Target>) {
        if let Some(target) = clicked {
            self.click = Some(Click::Link(target));
        }
    }

    fn list(&mut self, ui: &mut Ui, first_number: Option<u64>, items: &'static [Vec<Block>]) {
        ui.spacing_mut().item_spacing.y = SMALL_GAP;
        for (index, item) in items.iter().enumerate() {
            let marker = match first_number {
                Some(first) => format!("{}.", first + index as u64),
                None => "•".to_owned(),
            };
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                kit::column(ui, MARKER_WIDTH, |ui| {
                    text::paragraph(ui, &[Run { text: marker, style: RunStyle::default() }]);
                });
                kit::column(ui, ui.available_width(), |ui| ui.push_id(index, |ui| self.blocks(ui, item)));
            });
        }
    }
}

fn inset(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    Frame::new().fill(palette(ui).card).corner_radius(RADIUS).inner_margin(INSET).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}

/// It can be selected, since it is there to be pasted.
fn code(ui: &mut Ui, text: &str, is_diff: bool) {
    let colours = palette(ui);
    let mut job = LayoutJob::default();
    for line in text.split_inclusive('\n') {
        let colour = match line.chars().next() {
            Some('-') if is_diff => colours.tone(Tone::Error),
            Some('+') if is_diff => colours.tone(Tone::Good),
            _ => colours.text,
        };
        job.append(line, 0.0, TextFormat::simple(code_font(), colour));
    }
    ScrollArea::horizontal().show(ui, |ui| ui.add(Label::new(job).extend().selectable(true)));
}
