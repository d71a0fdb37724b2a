//! Where a link in the manual leads.

use crate::core::schema::rule::{RuleInfo, Severity};

pub(super) const RULES: &str = "docs/rules.md";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::app) struct Address {
    /// From the root of the repository.
    pub path: String,
    /// `None` for the top of the page.
    pub anchor: Option<String>,
}

impl Address {
    pub fn top_of(path: &str) -> Self {
        Self { path: path.to_owned(), anchor: None }
    }

    pub fn within(path: &str, anchor: &str) -> Self {
        Self { path: path.to_owned(), anchor: Some(anchor.to_owned()) }
    }

    pub fn of_rule(rule: &RuleInfo) -> Self {
        let severity = if rule.severity == Severity::Error { "error" } else { "warning" };
        Self::within(RULES, &format!("{}-{severity}", rule.name))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::app) enum Target {
    /// A page, or any other file of the repository.
    Local(Address),
    Web(String),
}

impl Target {
    /// What `link` means where it is written in the page at `path`.
    pub(super) fn of_link(path: &str, link: &str) -> Self {
        if link.starts_with("https://") || link.starts_with("http://") {
            return Self::Web(link.to_owned());
        }
        Self::Local(match link.split_once('#') {
            Some(("", anchor)) => Address::within(path, anchor),
            Some((relative, anchor)) => Address::within(&beside(path, relative), anchor),
            None => Address::top_of(&beside(path, link)),
        })
    }
}

/// The path that `relative` names, seen from the file at `path`.
pub(super) fn beside(path: &str, relative: &str) -> String {
    let mut parts: Vec<_> = path.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        if part == ".." {
            parts.pop();
        } else if part != "." {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// The anchor that GitHub gives a heading, so that one link serves both there and here.
pub(super) fn anchor_of(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || matches!(letter, ' ' | '-' | '_');
    let kept: String = heading.to_lowercase().chars().filter(is_kept).collect();
    kept.replace(' ', "-")
}
