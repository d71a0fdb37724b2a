//! Sets a field of `workshop.ron`.

use super::change::Change;
use super::entry_editor::EntryEditor;
use super::error::EditError;
use super::layout::Style;
use super::spelling::spread_definition;
use super::splicing::difference;
use crate::core::index::settings::FORMAT;
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::kinds::settings::{FORMAT_FIELD, SCHEMA};
use crate::core::schema::options::OptionStyle;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::{Document, Encoding};
use crate::core::text::parser::{extensions_of, parse_value};
use crate::core::text::span::Splice;

pub(crate) fn set_setting(
    snapshot: &Snapshot,
    path: &FieldPath,
    value: &Value,
    change: &mut Change,
) -> Result<(), EditError> {
    set_settings(snapshot, &[(path.clone(), value.clone())], change)
}

/// No other byte of the file changes. It is made if there is none.
pub(crate) fn set_settings(
    snapshot: &Snapshot,
    fields: &[(FieldPath, Value)],
    change: &mut Change,
) -> Result<(), EditError> {
    let has_file = snapshot.sources.texts.contains_key(SETTINGS_FILE) || change.files.contains_key(SETTINGS_FILE);
    if has_file {
        return edit_settings(snapshot, change, |editor| editor.set_all(fields));
    }
    if fields.iter().any(|(_, value)| !value.is_absent()) {
        change.splice(&SETTINGS_FILE.into(), [Splice::insert(0, new_file(fields))]);
    }
    Ok(())
}

/// Adds to `change` what `work` does to the settings. It goes on from what `change` already does to them.
pub(crate) fn edit_settings(
    snapshot: &Snapshot,
    change: &mut Change,
    work: impl FnOnce(&mut EntryEditor<'_>) -> Result<(), EditError>,
) -> Result<(), EditError> {
    let file = SETTINGS_FILE.into();
    let so_far = change.apply_to_file(&file, &snapshot.sources)?;
    let format = (FieldPath::of(FORMAT_FIELD), Value::Whole(FORMAT.into()));
    let least_file = || Document::new(new_file(&[format]), Encoding::Utf8);
    let document = so_far.unwrap_or_else(|| least_file().into());
    let options = options_in(document.text());
    let mut editor = EntryEditor::for_file(SETTINGS_FILE, &document, &SCHEMA, &options);
    work(&mut editor)?;

    let saved_text = snapshot.sources.document(SETTINGS_FILE).map_or("", |saved| saved.text());
    change.files.remove(&file);
    change.splice(&file, difference(saved_text, editor.text()));
    Ok(())
}

fn new_file(fields: &[(FieldPath, Value)]) -> String {
    let mut settings = Value::record(&SCHEMA, []);
    for (path, value) in fields {
        settings.put_at(path, value.clone());
    }
    let record = spread_definition(&OptionStyle::new(&SCHEMA), &settings);
    Style::default().dress(&format!("{record}\n"), "")
}

pub(crate) fn options_in(text: &str) -> OptionStyle {
    let mut options = OptionStyle::new(&SCHEMA);
    options.extensions = extensions_of(text);
    if let Ok((tree, _)) = parse_value(text)
        && let Some(root) = tree.root(text)
    {
        let forms = options.forms_in(root);
        options.add(&forms);
    }
    options
}

/// What an input shows for a setting: its value, its default, or else the text that cannot be used.
#[cfg(feature = "gui")]
pub(crate) fn shown_setting(snapshot: &Snapshot, path: &FieldPath) -> String {
    let written = || {
        let text = snapshot.sources.document(SETTINGS_FILE)?.text();
        let (tree, _) = parse_value(text).ok()?;
        let node = path.find(tree.root(text)?)?.without_some();
        Some(node.text().unwrap_or(node.written().into()).into_owned())
    };
    match snapshot.settings.value.at(path) {
        Value::Faulty => written().unwrap_or_default(),
        Value::Absent => {
            SCHEMA.field_at(path).and_then(|field| field.default()).map(Value::to_plain).unwrap_or_default()
        }
        value => value.to_plain(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::kinds::grade_field::GRADE_FIELD;
    use crate::tests::fixture::starter_with;

    fn with_seed_7(text: &str) -> Result<String, EditError> {
        let snapshot = starter_with(SETTINGS_FILE, text);
        let mut change = Change::default();
        set_setting(&snapshot, &FieldPath::of(GRADE_FIELD).join("seed"), &Value::Whole(7), &mut change)?;
        Ok(change.apply(&snapshot.sources)?.document(SETTINGS_FILE).unwrap().text().to_owned())
    }

    #[test]
    fn comments_and_line_ends_stay() {
        let text =
            "// Ours\r\n(\r\n  grade_field: (\r\n    seed: 1, // lucky\r\n    /* low */ min: 0.10,\r\n  ),\r\n)\r\n";
        assert_eq!(with_seed_7(text).unwrap(), text.replace("seed: 1", "seed: 7"));
    }

    #[test]
    fn a_missing_record_is_written_as_the_file_writes_options() {
        assert_eq!(with_seed_7("(format: 1)").unwrap(), "(format: 1, grade_field: (seed: 7))");
        assert_eq!(with_seed_7(r#"(name: Some("A"))"#).unwrap(), r#"(name: Some("A"), grade_field: Some((seed: 7)))"#);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_left_alone() {
        assert_eq!(with_seed_7("(name: \"A"), Err(EditError::BrokenFile { file: SETTINGS_FILE.into() }));
    }
}
