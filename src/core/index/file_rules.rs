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
    "A file or a folder cannot be read. Until it can, no key of its catalog is reported as unknown, since it may be \
     defined there.",
);

static BAD_ENCODING: RuleInfo = error(
    "bad-encoding",
    "Files are UTF-8, or UTF-16 with a byte order mark. Other bytes are shown as Windows-1252, which is a guess: \
     look at the accented letters before you convert.",
);

pub(super) static NEWER_FORMAT: RuleInfo = error(
    "newer-format",
    "`workshop.ron` names a later format than this Workshop knows. Nothing else is read or changed, since it could be \
     misread.",
);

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
