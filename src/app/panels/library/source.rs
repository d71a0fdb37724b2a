//! A definition's own text, to read or to mend.

use eframe::egui::{Color32, Ui};

use crate::app::command::Command;
use crate::app::draft::input_id;
use crate::app::kit::theme::Palette;
use crate::app::kit::{self, CodeEditor, CodeFault, CodeRun, CodeStyle, Tone};
use crate::app::view::View;
use crate::app::widgets::links::tone_of;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::schema::path::FieldPath;
use crate::core::text::document::{Document, Encoding};
use crate::core::text::parser::parse_value;
use crate::core::text::phrase::sentence;
use crate::core::text::syntax_error::SyntaxError;
use crate::core::text::tokens::{TokenKind, tokens};

const MOST_MARKED_ISSUES: usize = 24;
/// A longer text is shown in one colour, since it is coloured anew in every frame.
const MOST_COLOURED_BYTES: usize = 64 * 1024;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    let spot = view.handles.spot(definition.at, &FieldPath::root());
    let draft = view.draft_at(&spot);
    let original = with_bare_line_feeds(definition.text());
    let mut text = draft.map_or_else(|| original.clone(), with_bare_line_feeds);
    let issues = view.snapshot.issues_of(definition.at);
    let colours = kit::palette(ui);
    let style_of = |text: &str| {
        // The places of the issues hold only until a key changes the text.
        let faults = if text == original { faults_of_issues(definition, issues) } else { faults_of_draft(text) };
        CodeStyle { runs: coloured(text, colours), faults }
    };
    kit::card(ui, "", |ui| {
        let editor = CodeEditor { id: input_id(&spot), first_line: definition.line(), style_of: &style_of };
        if editor.show(ui, &mut text).accessible_name("Source text").changed() {
            view.send(Command::Type(spot.clone(), text));
        }
        let Some(draft) = draft else {
            kit::caption(ui, "What you type here is applied when you leave the text or save.");
            return;
        };
        if let Some(fault) = first_fault(draft) {
            let lines_down = Document::new(draft, Encoding::Utf8).position(fault.span.start()).line - 1;
            let line = definition.line() + lines_down;
            kit::remark(ui, Tone::Error, &format!("Line {line}: {}", sentence(&fault.message)));
        }
        // Leaving the text is what applies it.
        if kit::primary_button(ui, "Apply").clicked() {
            ui.memory_mut(|memory| memory.surrender_focus(input_id(&spot)));
        }
    });
}

fn with_bare_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n")
}

fn coloured(text: &str, colours: &Palette) -> Vec<CodeRun> {
    if text.len() > MOST_COLOURED_BYTES {
        return vec![CodeRun { range: 0..text.len(), colour: colours.text }];
    }
    let tokens = tokens(text).into_iter();
    tokens.map(|token| CodeRun { range: token.span.range(), colour: colour_of(token.kind, colours) }).collect()
}

fn colour_of(token: TokenKind, colours: &Palette) -> Color32 {
    match token {
        TokenKind::FieldName => colours.text,
        TokenKind::Comment | TokenKind::Other => colours.weak,
        TokenKind::Number => colours.accent,
        TokenKind::Text => colours.tone(Tone::Good),
        TokenKind::Word => colours.tone(Tone::Warning),
    }
}

/// Errors come first, so that they are the ones marked where faults overlap.
fn faults_of_issues(definition: Definition<'_>, issues: &[Issue]) -> Vec<CodeFault> {
    let text = definition.text();
    let in_editor = |in_file: usize| {
        let offset = text.floor_char_boundary(in_file.saturating_sub(definition.span.start()));
        offset - text[..offset].matches("\r\n").count()
    };
    let mut faults = Vec::new();
    for issue in issues.iter().take(MOST_MARKED_ISSUES) {
        let span = issue.place.span;
        faults.push(CodeFault { range: in_editor(span.start())..in_editor(span.end()), tone: tone_of(issue) });
    }
    faults.sort_by_key(|fault| fault.tone != Tone::Error);
    faults
}

fn faults_of_draft(text: &str) -> Vec<CodeFault> {
    let Some(fault) = first_fault(text) else { return Vec::new() };
    vec![CodeFault { range: fault.span.range(), tone: Tone::Error }]
}

/// What stops the parser, or else the first slip that it reads past.
fn first_fault(text: &str) -> Option<SyntaxError> {
    match parse_value(text) {
        Ok((_tree, slips)) => slips.into_iter().next(),
        Err(fault) => Some(*fault),
    }
}
