//! A box that takes a filter, with its help and the line under it.

use eframe::egui::{Align, Grid, Label, Layout, Response, Sense, Ui, UiBuilder, Vec2, vec2};

use crate::app::kit::{self, Memo, Tone};
use crate::app::view::View;
use crate::core::query::filter::Filter;
use crate::core::query::typing::{Note, TypedFilter};
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::sentence;

const EXAMPLE_SPACING: Vec2 = vec2(18.0, 0.0);
const NOTE_HEIGHT: f32 = 14.0;

/// Each filter with what it picks.
type Examples = &'static [(&'static str, &'static str)];

const FOR_EVERY_KIND: Examples =
    &[("element=Fe", "Has iron in a formula"), ("notes~todo", "A text contains this"), ("notes=none", "Is not set")];

/// A search box that keeps its own text.
#[derive(Default)]
pub(in crate::app) struct SearchBox {
    pub text: String,
    has_focus: bool,
    typed: Memo<ReadFrom, TypedFilter>,
    /// As of the last call of [`Self::filter`].
    kind: Option<Kind>,
    note: Option<Note>,
    suggestion: Option<String>,
}

#[derive(PartialEq)]
struct ReadFrom {
    text: String,
    kind: Kind,
    revision: u64,
    is_being_typed: bool,
}

impl SearchBox {
    pub fn input(&mut self, ui: &mut Ui, label: &str, width: f32) -> Response {
        let response = input(ui, label, width, &mut self.text, self.kind);
        self.has_focus = response.has_focus();
        response
    }

    /// Whether a text is being typed that a box of this width would cut.
    pub fn needs_more_than(&self, ui: &Ui, width: f32) -> bool {
        self.has_focus && kit::text_box_width(ui, &self.text) + kit::ROOM_FOR_HELP > width
    }

    /// The words that are whole and good. The others are left out, so that the list stays while they are typed.
    /// Once the box has lost the focus, every word counts as whole.
    pub fn filter(&mut self, view: &View<'_>, kind: Kind) -> &Filter {
        let inputs =
            ReadFrom { text: self.text.clone(), kind, revision: view.revision, is_being_typed: self.has_focus };
        let read = if self.has_focus { TypedFilter::read } else { TypedFilter::read_finished };
        let typed = self.typed.get(inputs, || read(view.snapshot, kind, &self.text));
        self.kind = Some(kind);
        self.note.clone_from(&typed.note);
        self.suggestion.clone_from(&typed.suggestion);
        &typed.filter
    }

    /// Whether [`Self::filter`] leaves a word out. The same text picks other definitions when this changes.
    pub fn ignores_a_word(&mut self, view: &View<'_>, kind: Kind) -> bool {
        self.filter(view, kind);
        self.note.is_some()
    }

    /// Shows why [`Self::filter`] left a word out, or what to try instead of one. Says whether it did.
    pub fn note(&self, ui: &mut Ui) -> bool {
        match (&self.note, &self.suggestion) {
            (Some(note), _) => show_note(ui, note),
            (None, Some(comparison)) => kit::caption_line(ui, &format!("Did you mean {comparison}?")),
            (None, None) => return false,
        }
        true
    }

    /// As [`Self::note`], in a line that is there even when it is empty, so that nothing below it moves.
    pub fn note_in_its_own_line(&self, ui: &mut Ui) {
        let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), NOTE_HEIGHT), Sense::hover());
        let mut ui = ui.new_child(UiBuilder::new().max_rect(line).layout(Layout::left_to_right(Align::Center)));
        if let Some(Note::Bad(error)) = &self.note {
            kit::tone_mark(&mut ui, Tone::Error);
            let message = kit::prose_job(&ui, &sentence(&error.to_string()), kit::palette(&ui).text);
            ui.add(Label::new(message).truncate());
        } else {
            self.note(&mut ui);
        }
    }
}

/// An input with a mark that explains filters. The examples suit `kind`, or blocks if several kinds are searched.
pub(in crate::app) fn input(ui: &mut Ui, label: &str, width: f32, text: &mut String, kind: Option<Kind>) -> Response {
    kit::input_with_help(ui, label, width, text, "How to filter", |ui| help(ui, kind.unwrap_or(Kind::Block)))
}

pub(in crate::app) fn show_note(ui: &mut Ui, note: &Note) {
    match note {
        Note::Bad(error) => kit::remark(ui, Tone::Error, &sentence(&error.to_string())),
        Note::Unfinished { endings } if endings.is_empty() => {
            kit::caption_line(ui, "The last word does not count yet.");
        }
        Note::Unfinished { endings } => kit::caption_line(ui, &format!("Could be: {}", endings.join(", "))),
    }
}

fn help(ui: &mut Ui, kind: Kind) {
    ui.label(kit::strong("All the words must match"));
    Grid::new("examples of filters").spacing(EXAMPLE_SPACING).show(ui, |ui| {
        for (filter, meaning) in examples_for(kind).iter().chain(FOR_EVERY_KIND) {
            ui.label(kit::code(*filter));
            kit::weak(ui, *meaning);
            ui.end_row();
        }
    });
    kit::caption(ui, "Compare any field with =  !=  <  <=  >  >=. The manual's page Balancing has more.");
}

fn examples_for(kind: Kind) -> Examples {
    match kind {
        Kind::Block => &[
            ("copper ore", "In its name, or in what it holds"),
            ("pickaxe tool.tier>=2", "Takes a pickaxe of tier 2 or more"),
            ("composition.role=Gangue", "Has a row of gangue"),
        ],
        Kind::Item => &[
            ("pickaxe", "In its name, or its kind of tool"),
            ("max_stack>1", "Stacks"),
            ("tool.tier>=2", "Is a tool of tier 2 or more"),
        ],
        Kind::Substance => &[
            ("copper", "In its name, or an element of it"),
            ("phase=Gas molar_mass<30", "Is a light gas"),
            ("formula=CO", "Has exactly this formula"),
        ],
        Kind::Reaction => &[
            ("copper", "In its name, or in its substances"),
            ("terms.phase=Gas", "Takes or makes a gas"),
            ("arrhenius.ea_kj_per_mol>100", "Has a high activation energy"),
        ],
        Kind::Recipe => &[
            ("copper", "In its name, or in what it uses up"),
            ("heat>1200", "Needs more than 1200 K"),
            ("makes.count>1", "Makes several at a time"),
        ],
        Kind::Scenario => &[("copper", "In its name, or in its substances"), ("at>1200", "Is hotter than 1200 K")],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::STARTER;

    #[test]
    fn every_example_is_a_filter_for_its_kind() {
        for kind in Kind::ALL {
            for (filter, _) in examples_for(kind).iter().chain(FOR_EVERY_KIND) {
                assert!(Filter::parse(&STARTER, kind, filter).is_ok(), "{filter}");
            }
        }
    }
}
