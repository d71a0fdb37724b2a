//! Rules about whether a file can be read at all.

use std::sync::Arc;

use super::sources::Content;
use super::unreadable::Unreadable;
use crate::core::schema::diagnostic::{Diagnostics, Fix, FixAction};
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::schema::value_rules::OVER_LIMIT;
use crate::core::text::document::Document;
use crate::core::text::span::Span;

pub(crate) static RULES: &[&RuleInfo] = &[&UNREADABLE_FILE, &BAD_ENCODING, &NEWER_FORMAT];

pub(crate) static UNREADABLE_FILE: RuleInfo = error(
    "unreadable-file",
    "A file or a folder cannot be read, so its definitions are missing. Check that you may open it, and that it is \
     not a broken link. Until then, no key of its catalog is reported as unknown, since it may be defined there.",
);

static BAD_ENCODING: RuleInfo = error(
    "bad-encoding",
    "The file stores its letters in a way that the Workshop does not take: it must be UTF-8, or UTF-16 with a byte \
     order mark. For now it is shown as Western European text (Windows-1252), which is a guess. Check that its \
     accented letters look right, and then convert it to UTF-8.",
);

pub(super) static NEWER_FORMAT: RuleInfo = error(
    "newer-format",
    "The settings in `workshop.ron` say that this folder was made for a later version of the Workshop. This version \
     could misread it, so it reads and changes nothing else. Update the Workshop.",
);

/// What is wrong with the way that a file stores its text. An editor's buffer has only the text, and cannot show it.
#[cfg(feature = "cli")]
pub(crate) fn check_encoding(content: &Content) -> Option<crate::core::schema::diagnostic::Diagnostic> {
    let mut diagnostics = Diagnostics::default();
    check_content(content, &mut diagnostics);
    diagnostics.list.pop().filter(|diagnostic| *diagnostic.rule == BAD_ENCODING)
}

/// The text of `content`, which is empty when there is none.
pub(super) fn check_content(content: &Content, diagnostics: &mut Diagnostics) -> Arc<Document> {
    let document = match content {
        Ok(document) => document,
        Err(reason) => {
            let rule = match reason {
                Unreadable::TooLarge(_) => &OVER_LIMIT,
                Unreadable::Encoding(_) => &BAD_ENCODING,
                Unreadable::NotRegular | Unreadable::LfsPointer | Unreadable::System(_) => &UNREADABLE_FILE,
            };
            diagnostics.add_at(rule, Span::default(), format!("this file cannot be read: {reason}"));
            return Arc::default();
        }
    };
    if let Some(byte) = document.first_bad_byte() {
        let message = format!("this file is not UTF-8: the byte 0x{:02X} cannot stand here", byte.value);
        diagnostics
            .add_at(&BAD_ENCODING, byte.span, message)
            .help("save the file as UTF-8")
            .fix(Fix::guess("Convert from Windows-1252", FixAction::ConvertToUtf8));
    }
    document.clone()
}
