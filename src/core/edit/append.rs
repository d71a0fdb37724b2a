//! Adds definitions to a file.

use std::sync::Arc;

use super::change::Change;
use super::error::EditError;
use super::layout::{Style, indent_at, indented_lines, starts_line};
use super::settings::set_setting;
use super::spelling::{RowLayout, content, is_table, spread_definition};
use crate::core::index::file::CatalogFile;
use crate::core::index::sources::FileRole;
use crate::core::kinds::progression::{self, PROGRESSION};
use crate::core::schema::kind::Kind;
use crate::core::schema::options::OptionStyle;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Schema;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::span::{Span, Splice};

/// With this, plain ron reads a bare value into an `Option` as well as into a plain field.
const IMPLICIT_SOME: &str = "#![enable(implicit_some)]\n";

/// How a file writes its definitions.
pub(crate) struct Manner<'a> {
    pub(super) options: &'a OptionStyle,
    /// Empty where it is left out.
    struct_name: &'a str,
    lines: Lines,
}

#[derive(Clone, Copy)]
enum Lines {
    /// Definitions share their lines.
    Shared,
    OneEach,
    OneForEachField,
}

/// What can be added to a file as a definition.
pub(crate) trait NewEntry {
    /// Lines are parted by `\n` and indented by `\t`.
    fn spelled(&self, manner: &Manner<'_>) -> String;
}

impl NewEntry for Value {
    fn spelled(&self, manner: &Manner<'_>) -> String {
        let is_inline = match manner.lines {
            Lines::Shared => true,
            Lines::OneEach => !self.written_fields().iter().any(|(_, field)| is_table(field)),
            Lines::OneForEachField => false,
        };
        let fields = if is_inline {
            content(manner.options, &FieldPath::root(), self, RowLayout::Inline)
        } else {
            spread_definition(manner.options, self)
        };
        format!("{}{fields}", manner.struct_name)
    }
}

/// Where new definitions go unless a file is chosen: the catalog's main file, else its last.
pub(crate) fn default_file(snapshot: &Snapshot, kind: Kind) -> Arc<str> {
    let main_path = format!("{}.ron", kind.plural());
    let catalog = snapshot.definitions(kind);
    match catalog.file(&main_path).or(catalog.files.last()) {
        Some(file) => file.path.clone(),
        None => main_path.into(),
    }
}

/// Adds definitions to the end of a file, in the manner of its last one. The file is made if there is none.
pub(crate) fn append(
    snapshot: &Snapshot,
    kind: Kind,
    path: &Arc<str>,
    values: &[impl NewEntry],
    change: &mut Change,
) -> Result<(), EditError> {
    let is_in_catalog = FileRole::of(path) == Some(FileRole::Catalog(kind));
    if !is_in_catalog || !path.split('/').all(is_plain_name) {
        return Err(EditError::WrongFile { file: path.clone(), kind });
    }
    if values.is_empty() {
        return Ok(());
    }
    if !snapshot.settings.reads(kind) {
        ask_for_progression(snapshot, change)?;
    }
    let splices = match snapshot.definitions(kind).file(path) {
        None => {
            let schema = snapshot.schema(kind);
            vec![new_list("", &Style::default(), schema, &OptionStyle::new(schema), values)]
        }
        Some(file) if file.is_blank => {
            vec![new_list(file.document.text(), &Style::of(file), &file.schema, &file.options, values)]
        }
        Some(file) => {
            let close = file.list_end.ok_or_else(|| EditError::BrokenFile { file: path.clone() })?;
            match file.entries.spans().next_back() {
                Some(last) => after_last(file, last, values),
                None => into_empty_list(file, close, values),
            }
        }
    };
    change.splice(path, splices);
    Ok(())
}

/// A game's first recipe would not be read without it.
fn ask_for_progression(snapshot: &Snapshot, change: &mut Change) -> Result<(), EditError> {
    if let Some(file) = snapshot.unread_file_of(Kind::Recipe) {
        return Err(EditError::UnreadRecipes { file: file.clone() });
    }
    set_setting(snapshot, &FieldPath::of(PROGRESSION), &progression::blank(), change)
}

/// Whether one part of a path is neither hidden nor a way out of the folder, on any system.
fn is_plain_name(name: &str) -> bool {
    let has_odd_character = name.contains(char::is_control) || name.contains(['\\', ':']);
    !name.is_empty() && !name.starts_with('.') && !has_odd_character
}

fn after_last(file: &CatalogFile, last: Span, values: &[impl NewEntry]) -> Vec<Splice> {
    let text = file.document.text();
    let style = Style::of(file);
    let omits_struct_name = last.of(text).starts_with('(');
    let struct_name = if omits_struct_name { "" } else { &file.schema.name };
    let lines = if !starts_line(text, last.start()) {
        Lines::Shared
    } else if last.of(text).contains('\n') {
        Lines::OneForEachField
    } else {
        Lines::OneEach
    };
    let manner = Manner { options: &file.options, struct_name, lines };
    let indent = indent_at(text, last.start());
    let items: Vec<_> = values.iter().map(|value| style.dress(&value.spelled(&manner), indent)).collect();
    style.insert_after(text, last, &items)
}

/// The first definitions of a file, which has no manner to follow yet. Their options are bare.
fn first_items(schema: &Schema, options: &OptionStyle, values: &[impl NewEntry]) -> Vec<String> {
    let manner = Manner { options, struct_name: &schema.name, lines: Lines::OneForEachField };
    values.iter().map(|value| value.spelled(&manner)).collect()
}

fn into_empty_list(file: &CatalogFile, close: usize, values: &[impl NewEntry]) -> Vec<Splice> {
    let style = Style::of(file);
    let mut splices = Vec::new();
    if let Some(open) = file.list_start
        && !file.options.extensions.implicit_some
    {
        splices.push(Splice::insert(open, style.dress(IMPLICIT_SOME, "")));
    }
    let items = first_items(&file.schema, &file.options, values);
    splices.push(style.fill(file.document.text(), close, &items));
    splices
}

/// Puts a list after `text`, which holds no more than comments and attributes.
fn new_list(text: &str, style: &Style, schema: &Schema, options: &OptionStyle, values: &[impl NewEntry]) -> Splice {
    let mut new = String::new();
    if !text.is_empty() && !text.ends_with('\n') {
        new += "\n";
    }
    if !options.extensions.implicit_some {
        new += IMPLICIT_SOME;
    }
    let items = first_items(schema, options, values);
    new += &format!("[\n{}]\n", indented_lines(&items));
    Splice::insert(text.len(), style.dress(&new, ""))
}
