//! `ids.lock`: the ids that have been released, one record to a line.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::file_rules::check_content;
use super::issue::Issue;
use super::sources::{Content, ID_LOCK_FILE};
use crate::core::chemistry::substance::Phase;
use crate::core::kinds::{has_phases, max_id};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::identity::{Identity, is_key};
use crate::core::schema::kind::Kind;
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::text::conflict::{find_conflicts, is_marker};
use crate::core::text::document::Document;
use crate::core::text::phrase::quoted;
use crate::core::text::span::Span;

/// More bad lines than this mean that the file is no `ids.lock` at all.
const MOST_BAD_LINES: usize = 1000;
/// An id has four lines at most, unless the file is damaged. Looking no further keeps such a file quick to check.
const MOST_LINES_OF_AN_ID: usize = 16;

pub(crate) static RULES: &[&RuleInfo] = &[&BAD_LINE];

pub(crate) static BAD_LINE: RuleInfo = error(
    "bad-ledger-line",
    "A line in the list of released ids, `ids.lock`, cannot be read, so it protects no id. Write it as a kind, an id \
     and a key, such as `block 10 malachite_ore`, with the phase after those for a substance. Start a comment with \
     `#`.",
);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Released {
    pub kind: Kind,
    pub id: u32,
    pub key: Arc<str>,
    pub phase: Option<Phase>,
    /// Without its line end.
    pub line: Span,
    pub key_span: Span,
}

impl Released {
    /// Reads a line that starts at the offset `start` in its file.
    fn parse(line: &str, start: usize) -> Option<Self> {
        let mut words = line.split_whitespace();
        let kind = Kind::from_name(words.next()?)?;
        let id = words.next()?.parse().ok()?;
        let key = words.next()?;
        let phase = if has_phases(kind) { Some(Phase::from_name(words.next()?)?) } else { None };
        if !(1..=max_id(kind)).contains(&id) || !is_key(key) || words.next().is_some() {
            return None;
        }
        let key_start = start + (key.as_ptr().addr() - line.as_ptr().addr());
        Some(Self {
            kind,
            id,
            key: key.into(),
            phase,
            line: Span::new(start, start + line.len()),
            key_span: Span::new(key_start, key_start + key.len()),
        })
    }
}

#[cfg(feature = "authoring")]
impl Released {
    /// The order of the file's lines.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.kind.name(), self.id, self.phase)
    }

    pub fn to_line(&self) -> String {
        let Self { kind, id, key, .. } = self;
        match self.phase {
            Some(phase) => format!("{kind} {id} {key} {phase}"),
            None => format!("{kind} {id} {key}"),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct IdLock {
    /// `None` where there is no such file.
    pub content: Option<Content>,
    pub document: Arc<Document>,
    pub lines: Vec<Released>,
    /// Faults of the file itself.
    pub issues: Vec<Issue>,
    by_id: FxHashMap<(Kind, u32), Vec<usize>>,
    by_key: [FxHashMap<Arc<str>, usize>; Kind::ALL.len()],
    /// Numbers on lines that cannot be read. Any of them may be a released id.
    doubtful_ids: FxHashSet<u32>,
}

impl IdLock {
    pub fn read(content: Option<&Content>) -> Self {
        let Some(content) = content else { return Self::default() };
        let mut diagnostics = Diagnostics::default();
        let document = check_content(content, &mut diagnostics);
        let text = document.text();
        let conflicts = find_conflicts(text);
        for conflict in &conflicts {
            diagnostics.add_syntax_error(conflict.to_error(text));
        }
        let mut id_lock = Self { content: Some(content.clone()), document: document.clone(), ..Self::default() };
        let mut start = 0;
        for whole_line in text.split_inclusive('\n') {
            let line = whole_line.split('#').next().unwrap_or_default().trim_end();
            let is_reported_marker = !conflicts.is_empty() && is_marker(line);
            if !line.is_empty() && !is_reported_marker {
                id_lock.read_line(line, start, &mut diagnostics);
            }
            start += whole_line.len();
        }
        let path = ID_LOCK_FILE.into();
        id_lock.issues =
            diagnostics.into_shared().map(|diagnostic| Issue::in_file(diagnostic, &path, &document, None)).collect();
        id_lock
    }

    fn read_line(&mut self, line: &str, start: usize, diagnostics: &mut Diagnostics) {
        if let Some(released) = Released::parse(line, start) {
            self.add(released);
        } else if diagnostics.list.len() < MOST_BAD_LINES {
            self.doubtful_ids.extend(line.split_whitespace().filter_map(|word| word.parse::<u32>().ok()));
            let message = format!("{} is not `kind id key`, with a phase for a substance", quoted(line));
            diagnostics.add_at(&BAD_LINE, Span::new(start, start + line.len()), message);
        }
    }

    fn add(&mut self, released: Released) {
        let index = self.lines.len();
        self.by_id.entry((released.kind, released.id)).or_default().push(index);
        self.by_key[released.kind as usize].entry(released.key.clone()).or_insert(index);
        self.lines.push(released);
    }

    pub fn with_id(&self, kind: Kind, id: u32) -> impl Iterator<Item = &Released> + Clone {
        let indices = self.by_id.get(&(kind, id)).map(Vec::as_slice).unwrap_or_default();
        indices.iter().take(MOST_LINES_OF_AN_ID).map(|&index| &self.lines[index])
    }

    /// The first line with this key.
    pub fn with_key(&self, kind: Kind, key: &str) -> Option<&Released> {
        self.by_key[kind as usize].get(key).map(|&index| &self.lines[index])
    }

    pub fn reserves(&self, kind: Kind, id: u32) -> bool {
        self.by_id.contains_key(&(kind, id)) || self.doubtful_ids.contains(&id)
    }

    /// Whether this very record has been released.
    pub fn holds(&self, kind: Kind, identity: &Identity) -> bool {
        let Identity { id: Some(id), key: Some(key), phase } = identity else { return false };
        self.with_id(kind, *id).any(|line| line.key == *key && (phase.is_none() || line.phase == *phase))
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.content, Some(Err(_)))
    }
}
