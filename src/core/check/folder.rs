//! Rules about files that belong to no catalog, and about the folder as a whole.

use std::sync::Arc;

use crate::core::index::file_rules::UNREADABLE_FILE;
use crate::core::index::issue::Issue;
use crate::core::index::leftover::{Interruption, KeptText, Leftover};
use crate::core::index::settings::Settings;
use crate::core::index::sources::{SETTINGS_FILE, Sources};
use crate::core::kinds::progression::PROGRESSION;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind;
use crate::core::schema::rule::{RuleInfo, warning};
use crate::core::text::document::Document;
use crate::core::text::phrase::listed_up_to;
use crate::core::text::phrase::{listed, printable, quoted};
use crate::core::text::span::Span;
use crate::core::text::suggest::nearest;

/// The file that an issue has when it is about the folder itself.
pub(crate) const WHOLE_FOLDER: &str = ".";

/// The most files that one notice names.
const NAMED_FILES: usize = 10;

pub(super) static RULES: &[&RuleInfo] = &[&STRAY_FILE, &INTERRUPTED_SAVE];

static STRAY_FILE: RuleInfo = warning(
    "stray-file",
    "This `.ron` file belongs to no catalog, so nothing in it reaches the game. Rename it or move it into one. Blocks \
     go in `blocks.ron` or in any file below the folder `blocks/`, and the other kinds likewise. Recipes are read \
     only where `workshop.ron` has `progression`.",
);

pub(crate) static INTERRUPTED_SAVE: RuleInfo = warning(
    "interrupted-save",
    "A save was cut off, and has left its record or a copy of a file behind. Such a save is undone, never finished. \
     If it had replaced only some of its files, they are read as they were before it, and the next save or the `fix` \
     command puts them back. If they were edited or restored since, no catalog file is touched. What the save was to \
     write is then kept as `NAME.interrupted`, and what it replaced as `NAME.interrupted-old`. Take what you need \
     from such a copy, and delete it.",
);

pub(crate) fn check_folder(sources: &Sources, settings: &Settings) -> Vec<Issue> {
    let mut issues = Vec::new();
    for path in &sources.strays {
        issues.extend(issues_at(path, |diagnostics| report_stray(path, diagnostics)));
    }
    if !settings.reads(Kind::Recipe) {
        for (path, _) in sources.files_of(Kind::Recipe) {
            issues.extend(issues_at(path, |diagnostics| report_unread_recipes(path, diagnostics)));
        }
    }
    for leftover in &sources.leftovers {
        issues.extend(issues_at(leftover.path(), |diagnostics| match leftover {
            Leftover::Record { path, files, state } => report_record(path, files, *state, diagnostics),
            Leftover::Copy { path, original, text } => report_copy(path, original, *text, diagnostics),
        }));
    }
    if let Some(failure) = &sources.failure {
        issues.extend(issues_at(&WHOLE_FOLDER.into(), |diagnostics| {
            diagnostics.add_at(&UNREADABLE_FILE, Span::default(), printable(failure));
        }));
    }
    issues
}

/// What `report` says, placed at the start of a file whose text is not read.
fn issues_at(path: &Arc<str>, report: impl FnOnce(&mut Diagnostics)) -> Vec<Issue> {
    let mut diagnostics = Diagnostics::default();
    report(&mut diagnostics);
    diagnostics.into_shared().map(|diagnostic| Issue::in_file(diagnostic, path, &Document::default(), None)).collect()
}

fn report_stray(path: &str, diagnostics: &mut Diagnostics) {
    let catalog_files = Kind::ALL.map(|kind| format!("{}.ron", kind.plural()));
    let known = catalog_files.iter().map(String::as_str).chain([SETTINGS_FILE]);
    let help = match nearest(path, known) {
        Some(name) => format!("did you mean `{name}`?"),
        None => {
            let folders = Kind::WITH_IDS.map(|kind| format!("`{}/`", kind.plural()));
            format!("move it below {}", listed(folders, "or"))
        }
    };
    let message = format!("{} belongs to no catalog, and is not read", quoted(path));
    diagnostics.add_at(&STRAY_FILE, Span::default(), message).help(help);
}

fn report_unread_recipes(path: &str, diagnostics: &mut Diagnostics) {
    let message = format!("{} is not read, since `{SETTINGS_FILE}` has no `{PROGRESSION}`", quoted(path));
    let help = format!("if it holds the Workshop's recipes, add `{PROGRESSION}: ()` to `{SETTINGS_FILE}`");
    diagnostics.add_at(&STRAY_FILE, Span::default(), message).help(help);
}

fn report_record(path: &str, files: &[String], state: Interruption, diagnostics: &mut Diagnostics) {
    let names = listed_up_to(NAMED_FILES, files.iter().map(|file| quoted(file)));
    let save = if files.is_empty() { "a save".to_owned() } else { format!("a save of {names}") };
    let outcome = match state {
        Interruption::AllOld => "every file is as it was before",
        Interruption::AllNew => "every file has its new text",
        Interruption::HalfWritten => "only some files have their new text, so all are read as they were before",
        Interruption::Unclear => "files were edited or restored since, so they may hold a part of it",
        Interruption::EarlierRelease => "an earlier release made it, and the files may hold a part of it",
        Interruption::Unreadable => "its record cannot be read, and the files may hold a part of it",
    };
    let help = match state {
        Interruption::AllOld | Interruption::AllNew => {
            "the next save, or `voxel-workshop fix`, clears what it left".to_owned()
        }
        Interruption::HalfWritten => {
            "the next save, or `voxel-workshop fix`, puts the old text back: do that before you commit".to_owned()
        }
        Interruption::Unclear | Interruption::EarlierRelease => {
            "the next save, or `voxel-workshop fix`, leaves the files as they are, and keeps its texts beside them to \
             compare"
                .to_owned()
        }
        Interruption::Unreadable => format!("nothing can be saved until {} is readable or deleted", quoted(path)),
    };
    diagnostics.add_at(&INTERRUPTED_SAVE, Span::default(), format!("{save} was interrupted: {outcome}")).help(help);
}

fn report_copy(path: &str, original: &str, text: KeptText, diagnostics: &mut Diagnostics) {
    let copy = quoted(path);
    let original = quoted(original);
    let message = match text {
        KeptText::Old => format!("{copy} is what {original} held before a save that was interrupted"),
        KeptText::New => format!("{copy} is what an interrupted save was to write to {original}"),
        KeptText::Outside => format!("{copy} is what another program wrote to {original} while a save was undone"),
    };
    diagnostics
        .add_at(&INTERRUPTED_SAVE, Span::default(), message)
        .help(format!("it is not read: compare it with {original}, take what you need, and delete it"));
}
