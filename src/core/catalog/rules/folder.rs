//! Rules about whole files.

use std::sync::Arc;

use super::{RuleInfo, error, text, warning};
use crate::core::catalog::finding::{Action, Report};
use crate::core::catalog::issue::Issue;
use crate::core::catalog::kind::Kind;
use crate::core::catalog::sources::{Content, SETTINGS_FILE, Sources, Unreadable};
use crate::core::text::document::Document;
use crate::core::text::phrase::{listed, printable, quoted};
use crate::core::text::span::Span;
use crate::core::text::suggest::nearest;

pub(super) static RULES: &[&RuleInfo] = &[&UNREADABLE_FILE, &BAD_ENCODING, &NEWER_FORMAT, &STRAY_FILE];

static UNREADABLE_FILE: RuleInfo = error(
    "unreadable-file",
    "A file or a folder cannot be read. Until it can, no key of its catalog is reported as unknown, since it may be \
     defined there.",
);

static BAD_ENCODING: RuleInfo = error(
    "bad-encoding",
    "Files are UTF-8, or UTF-16 with a byte order mark. Other bytes are shown as Windows-1252, which is a guess: \
     look at the accented letters before you convert.",
);

pub(crate) static NEWER_FORMAT: RuleInfo = error(
    "newer-format",
    "`workshop.ron` names a later format than this Workshop knows. Nothing else is read or changed, since it could be \
     misread.",
);

static STRAY_FILE: RuleInfo = warning(
    "stray-file",
    "A `.ron` file is outside every catalog, so nothing in it reaches the game. A catalog is `blocks.ron` and the \
     files below `blocks/`, and likewise for the other kinds.",
);

/// The text of `content`, which is empty when there is none.
pub(crate) fn check_content(content: &Content, report: &mut Report) -> Arc<Document> {
    match content {
        Ok(document) => {
            if let Some((span, byte)) = document.first_bad_byte() {
                report
                    .add_at(
                        &BAD_ENCODING,
                        span,
                        format!("this file is not UTF-8: the byte 0x{byte:02X} cannot stand here"),
                    )
                    .help("save the file as UTF-8")
                    .fix("Convert from Windows-1252", false, Action::ConvertToUtf8);
            }
            document.clone()
        }
        Err(reason) => {
            let rule = match reason {
                Unreadable::TooLarge(_) => &text::OVER_LIMIT,
                Unreadable::Encoding(_) => &BAD_ENCODING,
                Unreadable::NotRegular | Unreadable::System(_) => &UNREADABLE_FILE,
            };
            report.add_at(rule, Span::default(), format!("this file cannot be read: {reason}"));
            Arc::default()
        }
    }
}

pub(crate) fn check_folder(sources: &Sources) -> Vec<Issue> {
    let mut report = Report::default();
    let known: Vec<_> =
        Kind::ALL.iter().map(|kind| format!("{}.ron", kind.plural())).chain([SETTINGS_FILE.to_owned()]).collect();
    for path in &sources.strays {
        let finding = report.add_at(
            &STRAY_FILE,
            Span::default(),
            format!("{} belongs to no catalog, and is not read", quoted(path)),
        );
        finding.help(match nearest(path, known.iter().map(String::as_str)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => {
                format!("move it below {}", listed(Kind::CATALOGS.map(|kind| format!("`{}/`", kind.plural())), "or"))
            }
        });
    }
    if let Some(failure) = &sources.failure {
        report.add_at(&UNREADABLE_FILE, Span::default(), printable(failure));
    }
    let paths = sources.strays.iter().cloned().chain([".".into()]);
    report
        .findings
        .into_iter()
        .zip(paths)
        .map(|(finding, path)| Issue::in_file(Arc::new(finding), &path, &Document::default(), None))
        .collect()
}
