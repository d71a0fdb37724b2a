//! Reads `workshop.ron`.

use std::sync::Arc;

use super::file_rules::{NEWER_FORMAT, check_content};
use super::issue::Issue;
use super::sources::{SETTINGS_FILE, Sources};
use crate::core::kinds::own::declarations::Declarations;
use crate::core::kinds::progression::PROGRESSION;
use crate::core::kinds::settings::{self, FORMAT_FIELD};
use crate::core::schema::decode::decode_root;
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics};
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::text::document::Document;
use crate::core::text::literal::whole_number;
use crate::core::text::parser::parse_value;
use crate::core::text::salvage::salvage_word;
use crate::core::text::span::Span;

/// The newest format that this version reads.
pub(crate) const FORMAT: u32 = 1;

#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub value: Value,
    pub declarations: Arc<Declarations>,
    /// The kinds with an own field whose default names no definition.
    pub kinds_with_lost_default: Vec<Kind>,
    pub issues: Vec<Issue>,
    /// Whether the folder is in a later format, whose files this version would misread.
    pub is_too_new: bool,
    /// Whether it has `progression`. Settings that do not parse count as having it if their text mentions it.
    pub asks_for_progression: bool,
}

impl Settings {
    pub fn read(sources: &Sources) -> Self {
        let Some((path, content)) = sources.texts.get_key_value(SETTINGS_FILE) else { return Self::default() };
        let mut diagnostics = Diagnostics::default();
        let document = check_content(content, &mut diagnostics);
        // A later format may have other fields or syntax, and its number is then all that is worth saying.
        check_format(document.text(), &mut diagnostics);
        let is_too_new = diagnostics.has(&NEWER_FORMAT);
        let value = if is_too_new { Value::Faulty } else { decode(document.text(), &mut diagnostics) };
        let declarations = match value {
            Value::Record(..) => Declarations::read(&value, &mut diagnostics),
            _ if content.is_err() => Declarations::unknown(),
            _ if diagnostics.list.iter().any(Diagnostic::is_error) => Declarations::hidden_in(document.text()),
            _ => Declarations::default(),
        };
        let issues = placed(diagnostics, path, &document);
        let asks_for_progression = match value {
            Value::Record(..) => !value.get(PROGRESSION).is_absent(),
            _ => issues.iter().any(Issue::is_error) && document.text().contains(PROGRESSION),
        };
        let declarations = Arc::new(declarations);
        Self { value, declarations, kinds_with_lost_default: Vec::new(), issues, is_too_new, asks_for_progression }
    }

    /// A studio may have kept a `recipes.ron` of its own since before there were recipes.
    pub fn reads(&self, kind: Kind) -> bool {
        kind != Kind::Recipe || self.asks_for_progression
    }

    /// The issues that leave one setting in doubt. Settings that do not parse may hide whatever their text mentions.
    pub fn issues_bearing_on(&self, field: &str, sources: &Sources) -> Vec<&Issue> {
        let is_decoded = matches!(self.value, Value::Record(..));
        let may_be_hidden = match sources.texts.get(SETTINGS_FILE) {
            Some(Ok(document)) => document.text().contains(field) && (!is_decoded || self.value.get(field).has_fault()),
            Some(Err(_)) => true,
            None => false,
        };
        let is_under_it = |issue: &Issue| issue.diagnostic.path.top_field() == Some(field);
        self.issues
            .iter()
            .filter(|issue| is_under_it(issue) || (may_be_hidden && issue.diagnostic.path.is_root()))
            .collect()
    }

    /// Adds what the rules that read the catalogs say of the settings.
    pub fn add_issues(&mut self, diagnostics: Diagnostics, sources: &Sources) {
        if let Some((path, Ok(document))) = sources.texts.get_key_value(SETTINGS_FILE) {
            self.issues.extend(placed(diagnostics, path, document));
        }
    }
}

fn placed(mut diagnostics: Diagnostics, path: &Arc<str>, document: &Document) -> Vec<Issue> {
    if !diagnostics.list.is_empty()
        && let Ok((tree, _)) = parse_value(document.text())
        && let Some(root) = tree.root(document.text())
    {
        diagnostics.locate_in(root);
    }
    diagnostics.into_shared().map(|diagnostic| Issue::in_file(diagnostic, path, document, None)).collect()
}

fn check_format(text: &str, diagnostics: &mut Diagnostics) {
    if let Some((format, span)) = written_format(text)
        && format > FORMAT.into()
    {
        let message = format!("this folder is in format {format}, and this Workshop reads format {FORMAT}");
        diagnostics.add_at(&NEWER_FORMAT, span, message).help("install a newer Voxel Workshop");
    }
}

fn written_format(text: &str) -> Option<(i128, Span)> {
    let Ok((tree, _)) = parse_value(text) else {
        let salvaged = whole_number(salvage_word(text, FORMAT_FIELD)?)?;
        return Some((salvaged, Span::default()));
    };
    let node = tree.root(text)?.field(FORMAT_FIELD)?;
    let format = match node.byte() {
        Some(byte) => byte.into(),
        None => whole_number(node.written())?,
    };
    Some((format, node.span()))
}

fn decode(text: &str, diagnostics: &mut Diagnostics) -> Value {
    let (tree, slips) = match parse_value(text) {
        Ok(parsed) => parsed,
        Err(error) => {
            diagnostics.add_syntax_error(*error);
            return Value::Absent;
        }
    };
    for slip in slips {
        diagnostics.add_syntax_error(slip);
    }
    let Some(root) = tree.root(text) else { return Value::Absent };
    let value = decode_root(root, &settings::SCHEMA, diagnostics);
    settings::check(&value, diagnostics);
    value
}
