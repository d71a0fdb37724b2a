//! Tells from its content which file of a catalog folder a text is.

use std::sync::Arc;

use super::Versions;
use super::one_file::snapshot_of_one_file;
use crate::core::index::id_lock::BAD_LINE;
use crate::core::index::issue::Issue;
use crate::core::index::sources::{ID_LOCK_FILE, SETTINGS_FILE};
use crate::core::kinds::tool;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::kind::Kind;
use crate::core::schema::rule::RuleInfo;
use crate::core::schema::value_rules::{MISSING_FIELD, SYNTAX_ERROR, UNKNOWN_FIELD, WRONG_TYPE};
use crate::core::text::document::Document;

/// The rules that text breaks when it is read as the wrong kind of file.
static SIGNS_OF_ANOTHER_KIND: [&RuleInfo; 5] = [&SYNTAX_ERROR, &WRONG_TYPE, &UNKNOWN_FIELD, &MISSING_FIELD, &BAD_LINE];

/// Reads each version as the file at `path` of a catalog folder. The fewer signs, the likelier it is that file.
pub(crate) fn count_signs_of_another_kind(path: &Arc<str>, documents: Versions<&Arc<Document>>) -> usize {
    let mut count = 0;
    for document in documents.into_array() {
        let snapshot = snapshot_of_one_file(path, document, None);
        count += snapshot.issues().iter().filter(|issue| is_sign_of_another_kind(issue)).count();
    }
    count
}

/// The file is read without its folder's declarations, so own fields and kinds of tool say nothing.
fn is_sign_of_another_kind(issue: &Issue) -> bool {
    let may_be_declared = issue.path().top_field() == Some(CUSTOM) || *issue.path() == tool::kind_path();
    SIGNS_OF_ANOTHER_KIND.contains(&issue.rule_info()) && !may_be_declared
}

/// Whether every version reads as the kind of file that stands at `path`.
fn fits(path: &Arc<str>, documents: Versions<&Arc<Document>>) -> bool {
    count_signs_of_another_kind(path, documents) == 0
}

/// The first of a catalog folder's usual files that the versions fit.
pub(crate) fn path_that_fits(documents: Versions<&Arc<Document>>) -> Option<Arc<str>> {
    let mut candidates: Vec<Arc<str>> = Vec::new();
    for kind in Kind::ALL {
        candidates.push(format!("{}.ron", kind.plural()).into());
    }
    candidates.push(SETTINGS_FILE.into());
    candidates.push(ID_LOCK_FILE.into());
    candidates.into_iter().find(|path| fits(path, documents))
}
