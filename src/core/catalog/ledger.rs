//! `ids.lock`: the ids that have been released, one record to a line.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::Identity;
use super::finding::Report;
use super::issue::Issue;
use super::kind::Kind;
use super::rules::{self, identity::is_key};
use super::sources::{Content, LEDGER_FILE};
use crate::core::chemistry::substance::Phase;
use crate::core::text::conflict::{find_conflicts, is_marker};
use crate::core::text::document::Document;
use crate::core::text::phrase::quoted;
use crate::core::text::span::Span;

/// More bad lines than this mean that the file is not a ledger at all.
const MOST_BAD_LINES: usize = 1000;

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
    fn parse(line: &str, start: usize) -> Option<Self> {
        let mut words = line.split_whitespace();
        let kind = Kind::from_name(words.next()?).filter(|kind| Kind::CATALOGS.contains(kind))?;
        let id = words.next()?.parse().ok().filter(|id| (1..=kind.max_id()).contains(id))?;
        let key = words.next().filter(|key| is_key(key))?;
        let phase = if kind == Kind::Substance { Some(Phase::from_name(words.next()?)?) } else { None };
        let key_start = start + (key.as_ptr().addr() - line.as_ptr().addr());
        let (line, key_span) = (Span::new(start, start + line.len()), Span::new(key_start, key_start + key.len()));
        words.next().is_none().then(|| Self { kind, id, key: key.into(), phase, line, key_span })
    }

    /// The order of the file's lines.
    pub fn rank(&self) -> (&'static str, u32, Option<Phase>) {
        (self.kind.name(), self.id, self.phase)
    }

    pub fn to_line(&self) -> String {
        format!(
            "{} {} {}{}",
            self.kind,
            self.id,
            self.key,
            self.phase.map(|phase| format!(" {phase}")).unwrap_or_default()
        )
    }
}

#[derive(Debug, Default)]
pub(crate) struct Ledger {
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

impl Ledger {
    pub fn read(content: Option<&Content>) -> Self {
        let Some(content) = content else { return Self::default() };
        let mut report = Report::default();
        let document = rules::folder::check_content(content, &mut report);
        let mut ledger = Self { content: Some(content.clone()), document: document.clone(), ..Self::default() };
        let conflicts = find_conflicts(document.text());
        conflicts.iter().for_each(|conflict| report.add_fault(conflict.fault(document.text())));
        let mut start = 0;
        for whole_line in document.text().split_inclusive('\n') {
            let line = whole_line.split('#').next().unwrap_or_default().trim_end();
            match Released::parse(line, start) {
                Some(released) => ledger.add(released),
                None if line.is_empty()
                    || (is_marker(line) && !conflicts.is_empty())
                    || report.findings.len() >= MOST_BAD_LINES => {}
                None => {
                    ledger.doubtful_ids.extend(line.split_whitespace().filter_map(|word| word.parse::<u32>().ok()));
                    let message = format!("{} is not `kind id key`, with a phase for a substance", quoted(line));
                    report.add_at(&rules::released::BAD_LINE, Span::new(start, start + line.len()), message);
                }
            }
            start += whole_line.len();
        }
        let path = LEDGER_FILE.into();
        ledger.issues = report
            .findings
            .into_iter()
            .map(|finding| Issue::in_file(Arc::new(finding), &path, &document, None))
            .collect();
        ledger
    }

    fn add(&mut self, released: Released) {
        self.by_id.entry((released.kind, released.id)).or_default().push(self.lines.len());
        self.by_key[released.kind as usize].entry(released.key.clone()).or_insert(self.lines.len());
        self.lines.push(released);
    }

    /// The first few lines with this id. There are four at most, unless the file is damaged.
    pub fn with_id(&self, kind: Kind, id: u32) -> impl Iterator<Item = &Released> + Clone {
        self.by_id.get(&(kind, id)).into_iter().flatten().take(16).map(|&line| &self.lines[line])
    }

    pub fn with_key(&self, kind: Kind, key: &str) -> Option<&Released> {
        self.by_key[kind as usize].get(key).map(|&line| &self.lines[line])
    }

    pub fn reserves(&self, kind: Kind, id: u32) -> bool {
        self.by_id.contains_key(&(kind, id)) || self.doubtful_ids.contains(&id)
    }

    /// Whether this very record has been released.
    pub fn holds(&self, kind: Kind, identity: &Identity) -> bool {
        let mut lines = identity.id.into_iter().flat_map(|id| self.with_id(kind, id));
        lines.any(|line| {
            Some(&line.key) == identity.key.as_ref() && (identity.phase.is_none() || line.phase == identity.phase)
        })
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.content, Some(Err(_)))
    }
}
