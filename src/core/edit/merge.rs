//! Three-way merging of text, field by field.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::change::spliced;
use crate::core::text::document::{line_end, line_start};
use crate::core::text::span::{Span, Splice, common_ends};

/// Beyond this many pieces on both sides, texts are taken to differ as a whole. Comparing could take minutes.
const MOST_PIECES: usize = 2_000_000;

/// The splices that turn `old` into `new`. Each covers whole lines or, within a line, whole fields.
pub(crate) fn differences(old: &str, new: &str) -> Vec<Splice> {
    let (prefix, suffix) = common_ends(old, new);
    let start = line_start(old, prefix);
    let kept_end = old.len() - (line_end(old, old.len() - suffix) + 1).min(old.len());
    let by_line = compare(&old[start..old.len() - kept_end], &new[start..new.len() - kept_end], &['\n'], start);
    let by_field = |lines: Splice| match lines.span.of(old) {
        replaced if replaced.lines().count() == lines.text.lines().count() => {
            compare(replaced, &lines.text, &['\n', ','], lines.span.start())
        }
        _ => vec![lines],
    };
    by_line.into_iter().flat_map(by_field).collect()
}

fn compare(old: &str, new: &str, ends: &[char], offset: usize) -> Vec<Splice> {
    let [old_pieces, new_pieces] = [old, new].map(|text| text.split_inclusive(ends).collect::<Vec<_>>());
    if old_pieces.len().min(new_pieces.len()) > MOST_PIECES {
        return vec![Splice::new(Span::new(offset, offset + old.len()), new)];
    }
    let (mut at, mut splices) = (offset, Vec::<Splice>::new());
    for operation in capture_diff_slices(Algorithm::Patience, &old_pieces, &new_pieces) {
        let span = Span::new(at, at + old_pieces[operation.old_range()].iter().map(|piece| piece.len()).sum::<usize>());
        at = span.end();
        splices.extend(
            (operation.tag() != DiffTag::Equal).then(|| Splice::new(span, new_pieces[operation.new_range()].concat())),
        );
    }
    splices
}

/// Text that both sides changed, each in its own way.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Clash {
    /// In the text that both started from.
    pub span: Span,
    pub mine: String,
    pub theirs: String,
}

impl Clash {
    /// Mine and theirs as whole lines, for people to compare.
    pub fn in_context(&self, base: &str) -> [String; 2] {
        let (start, end) = (self.span.start(), self.span.end());
        let before = &base[line_start(base, start)..start];
        let after = if line_start(base, end) == end { "" } else { &base[end..line_end(base, end)] };
        [&self.mine, &self.theirs].map(|side| format!("{before}{side}{after}").trim_end().to_owned())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    Mine,
    Theirs,
    Both,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Merge {
    agreed: Vec<Splice>,
    pub clashes: Vec<Clash>,
}

impl Merge {
    pub fn new(base: &str, mine: &str, theirs: &str) -> Self {
        let sides = [(differences(base, mine), true), (differences(base, theirs), false)];
        let mut changes: Vec<_> = sides
            .into_iter()
            .flat_map(|(splices, is_mine)| splices.into_iter().map(move |splice| (splice, is_mine)))
            .collect();
        changes.sort_by_key(|(splice, _)| splice.span);
        let (mut merge, mut rest) = (Self::default(), &changes[..]);
        while let [(first, _), later @ ..] = rest {
            let mut span = first.span;
            let touching = later.iter().take_while(|(next, _)| {
                let touches = next.span.start < span.end || next.span == span;
                span.end = if touches { span.end.max(next.span.end) } else { span.end };
                touches
            });
            let group;
            (group, rest) = rest.split_at(1 + touching.count());
            let [mine, theirs] = [true, false].map(|side| {
                let own = group.iter().filter(|(_, is_mine)| *is_mine == side);
                let local: Vec<_> = own
                    .map(|(splice, _)| {
                        Splice::new(
                            Span { start: splice.span.start - span.start, end: splice.span.end - span.start },
                            &splice.text,
                        )
                    })
                    .collect();
                spliced(span.of(base), &local).map(|(text, _)| text).filter(|_| !local.is_empty())
            });
            match (mine, theirs) {
                (Some(mine), Some(theirs)) if mine != theirs => merge.clashes.push(Clash { span, mine, theirs }),
                (mine, theirs) => merge.agreed.extend(mine.or(theirs).map(|text| Splice::new(span, text))),
            }
        }
        merge
    }

    /// The merged text, given a choice for each clash.
    pub fn text(&self, base: &str, choices: &[Choice]) -> Option<String> {
        let chosen = self.clashes.iter().zip(choices).map(|(clash, choice)| {
            Splice::new(
                clash.span,
                match choice {
                    Choice::Mine => clash.mine.clone(),
                    Choice::Theirs => clash.theirs.clone(),
                    Choice::Both => [clash.theirs.as_str(), &clash.mine].concat(),
                },
            )
        });
        let splices: Vec<_> = self.agreed.iter().cloned().chain(chosen).collect();
        spliced(base, &splices).filter(|_| choices.len() == self.clashes.len()).map(|(text, _)| text)
    }
}

/// The changed lines with two of context, each behind `+`, `-` or a space. `@` lines give the line number.
pub(crate) fn line_diff(old: &str, new: &str) -> Vec<String> {
    let diff = similar::TextDiff::configure().algorithm(Algorithm::Patience).diff_lines(old, new);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(2) {
        lines.extend(group.first().map(|first| format!("@ line {}", first.new_range().start + 1)));
        lines.extend(
            group
                .iter()
                .flat_map(|operation| diff.iter_changes(operation))
                .map(|line| format!("{} {}", line.tag(), line.value().trim_end())),
        );
    }
    lines
}
