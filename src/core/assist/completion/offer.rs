//! What a completion is made of.

use crate::core::assist::passage::Passage;
use crate::core::assist::template::{Layout, Template, TemplateWriter};
use crate::core::edit::layout::comma_after;
use crate::core::edit::settings::options_in;
use crate::core::schema::options::OptionStyle;
use crate::core::text::loose::{Form, LooseText, LooseValue};
use crate::core::text::span::{Span, Splice};

#[derive(Debug)]
pub(crate) struct Completions {
    /// What an offer takes the place of. It is on one line, and touches the cursor.
    pub replaces: Span,
    /// The likeliest first.
    pub offers: Vec<Offer>,
    /// Whether there are more, which another keystroke may bring up.
    pub are_partial: bool,
    /// A comma that the text before any offer lacks.
    pub missing_comma: Option<Splice>,
}

impl Completions {
    pub(super) fn new(replaces: Span, offers: Vec<Offer>) -> Self {
        Self { replaces, offers, are_partial: false, missing_comma: None }
    }

    /// As offers of a new field or row among these `items`. `None` straight after one, where there is no room.
    pub(super) fn among(self, cursor: &Cursor<'_>, items: &[LooseValue]) -> Option<Self> {
        let Some(earlier) = items.iter().rfind(|item| item.span.end <= self.replaces.start) else { return Some(self) };
        if earlier.span.end == self.replaces.start {
            return None;
        }
        let is_whole = !matches!(earlier.form, Form::Missing | Form::Text(LooseText { is_closed: false, .. }));
        let missing_comma = if is_whole { cursor.missing_comma_at(earlier.span.end()) } else { None };
        Some(Self { missing_comma, ..self })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OfferKind {
    Definition,
    Field,
    Row,
    Variant,
    Number,
    Key,
    Image,
    Rule,
}

#[derive(Debug)]
pub(crate) struct Offer {
    pub kind: OfferKind,
    pub label: String,
    pub template: Template,
    /// A few words, to stand beside the label.
    pub detail: Option<String>,
    pub help: Option<String>,
    pub is_deprecated: bool,
    /// Whether there is something to offer in its first blank.
    pub leads_to_offers: bool,
}

impl Offer {
    pub(super) fn new(kind: OfferKind, label: &str, template: Template) -> Self {
        Self {
            kind,
            label: label.to_owned(),
            template,
            detail: None,
            help: None,
            is_deprecated: false,
            leads_to_offers: false,
        }
    }
}

pub(super) struct Cursor<'a> {
    pub passage: &'a Passage<'a>,
    pub offset: usize,
    pub layout: Layout,
    /// Only the settings have none in their snapshot.
    options_of_settings: OptionStyle,
}

impl<'a> Cursor<'a> {
    pub fn new(passage: &'a Passage<'a>, offset: usize, layout: Layout) -> Self {
        let settings_text = if passage.catalog.is_none() { passage.text } else { "" };
        Self { passage, offset, layout, options_of_settings: options_in(settings_text) }
    }

    pub fn options(&self) -> &OptionStyle {
        match self.passage.catalog {
            Some((_, file)) => &file.options,
            None => &self.options_of_settings,
        }
    }

    pub fn writer(&self, layout: Layout) -> TemplateWriter<'_> {
        TemplateWriter::new(self.options(), layout)
    }

    /// The part of `word` that is before the cursor.
    pub fn typed(&self, word: Span) -> &'a str {
        &self.passage.text[word.start()..self.offset]
    }

    pub fn missing_comma_at(&self, end: usize) -> Option<Splice> {
        let has_comma = comma_after(self.passage.text, end).is_some();
        if has_comma { None } else { Some(Splice::insert(end, ",")) }
    }

    /// What must follow a new field, row or definition that ends at `end`.
    pub fn separator_after(&self, end: usize) -> &'static str {
        let rest = &self.passage.text[end..];
        if rest.trim_start_matches([' ', '\t']).starts_with([',', ')', ']']) {
            ""
        } else if rest.is_empty() || rest.starts_with(char::is_whitespace) {
            ","
        } else {
            ", "
        }
    }
}
