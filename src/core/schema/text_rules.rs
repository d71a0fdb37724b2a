//! Rules about the text of a key, a name or an image's path.

use super::diagnostic::Diagnostics;
use super::identity::{is_key, key_from};
use super::kind::Kind::{Block, Item};
use super::links::image_path;
use super::path::BorrowedPath;
use super::rule::{RuleInfo, error};
use super::types::TextKind;
use super::value::Value;
use crate::core::text::phrase::quoted;

pub(crate) static RULES: &[&RuleInfo] = &[&CONTROL_CHARACTER, &EMPTY_NAME, &MALFORMED_KEY, &IMAGE_OUTSIDE_FOLDER];

static CONTROL_CHARACTER: RuleInfo = error(
    "control-character",
    "A name or a path holds an invisible character, such as a line break or a tab. Remove it. In a path the usual \
     cause is a single backslash, since `\\t` means a tab and `\\n` a line break, so write `/` between folders.",
)
.shown_by(Block, r#"Block(id: 900, key: "loam", name: "Dark«\t¦ »Loam"),"#);

static EMPTY_NAME: RuleInfo =
    error("empty-name", "The name is blank, so players would see nothing. Give the definition a name.")
        .shown_by(Block, r#"Block(id: 900, key: "loam", name: "«¦Loam»"),"#);

static MALFORMED_KEY: RuleInfo = error(
    "malformed-key",
    "A key must start with a lower-case letter from a to z, and go on with only such letters, digits and underscores. \
     Write an underscore for a space, and keep capitals and other characters for the name.",
)
.shown_by(Block, r#"Block(id: 900, key: "«Dark Loam¦dark_loam»", name: "Dark Loam"),"#);

pub(crate) static IMAGE_OUTSIDE_FOLDER: RuleInfo = error(
    "image-outside-folder",
    "The image's path leads outside the catalog folder, so it would not work on another machine. Copy the image into \
     the folder, and give its path from there.",
)
.shown_by(Item, r#"Item(id: 900, key: "pebble", name: "Pebble", max_stack: 64, icon: "«../¦textures/»stone.png"),"#);

enum TextFault {
    ControlCharacter(char),
    MalformedKey,
    EmptyName,
    ImageOutsideFolder,
}

fn fault_of(text: &str, kind: TextKind) -> Option<TextFault> {
    if matches!(kind, TextKind::Name | TextKind::Image)
        && let Some(control) = text.chars().find(|character| character.is_control())
    {
        return Some(TextFault::ControlCharacter(control));
    }
    match kind {
        TextKind::Key if !is_key(text) => Some(TextFault::MalformedKey),
        TextKind::Name if text.trim().is_empty() => Some(TextFault::EmptyName),
        TextKind::Image if image_path(text).is_none() => Some(TextFault::ImageOutsideFolder),
        _ => None,
    }
}

pub(super) fn is_sound_text(text: &str, kind: TextKind) -> bool {
    fault_of(text, kind).is_none()
}

/// `text` as a value, which is faulty if it is of no use as this kind of text.
pub(super) fn check_text(text: &str, kind: TextKind, path: BorrowedPath<'_>, diagnostics: &mut Diagnostics) -> Value {
    let Some(fault) = fault_of(text, kind) else { return Value::text(text) };
    let path = path.to_path();
    match fault {
        TextFault::ControlCharacter(control) => {
            let message = format!("`{}` holds the control character `{}`", path.name(), control.escape_default());
            let diagnostic = diagnostics.add(&CONTROL_CHARACTER, path, message);
            if kind == TextKind::Image {
                diagnostic.help("write `/` between the parts of a path");
            }
            Value::Faulty
        }
        TextFault::MalformedKey => {
            if text.is_empty() {
                diagnostics.add(&MALFORMED_KEY, path, "the key is empty");
            } else {
                let message =
                    format!("{} is not a key: it takes a to z, then also digits and underscores", quoted(text));
                diagnostics.add(&MALFORMED_KEY, path, message).suggest(Value::text(&key_from(text)));
            }
            // A malformed key still names its definition.
            Value::text(text)
        }
        TextFault::EmptyName => {
            diagnostics.add(&EMPTY_NAME, path, "the name is empty");
            Value::Faulty
        }
        TextFault::ImageOutsideFolder => {
            diagnostics
                .add(&IMAGE_OUTSIDE_FOLDER, path, format!("{} is outside the catalog folder", quoted(text)))
                .help("move the image into the folder, and write its path from there");
            Value::Faulty
        }
    }
}
