//! The text between two brackets: cut into members, and put together again.

use std::ops::Range;

use super::member::{Member, MergedMember};
use super::trivia::{close_line, indent_of, merge_trivia};
use super::versions::Versions;
use crate::core::text::document::line_end;
use crate::core::text::parser::{next_token, trailing_trivia_end};
use crate::core::text::span::Span;

/// What belongs to the brackets, and to no member.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Frame<'a> {
    /// The rest of the opening bracket's line, if no member stands there.
    head: &'a str,
    /// All between the last member's line and the closing bracket.
    foot: &'a str,
    /// `None` where there is no member to tell by.
    has_last_comma: Option<bool>,
}

impl Frame<'_> {
    fn is_spread_over_lines(&self) -> bool {
        self.head.ends_with('\n')
    }
}

pub(super) struct Sequence<'a> {
    pub frame: Frame<'a>,
    pub members: Vec<Member<'a>>,
}

/// The start of the next line, if only comments stand between `at` and there. Otherwise `at`.
fn past_rest_of_line(text: &str, at: usize) -> usize {
    if text[at..].starts_with('\n') {
        return at + 1;
    }
    trailing_trivia_end(text, at).map_or(at, |end| line_end(text, end) + 1)
}

impl<'a> Sequence<'a> {
    /// `bodies` are in order, and all of them lie `inside`.
    pub fn split(text: &'a str, inside: Range<usize>, bodies: &[Span]) -> Self {
        let start_of = |index: usize| bodies.get(index).map_or(inside.end, |body| body.start());
        let head_end = past_rest_of_line(&text[..start_of(0)], inside.start);
        let mut at = head_end;
        let mut has_last_comma = None;
        let mut members = Vec::with_capacity(bodies.len());
        for (index, body) in bodies.iter().enumerate() {
            let up_to_next = &text[..start_of(index + 1)];
            let is_comma_next = up_to_next[body.end()..].starts_with(',');
            let token = if is_comma_next { body.end() } else { next_token(up_to_next, body.end()) };
            let has_comma = up_to_next[token..].starts_with(',');
            let gap_end = if has_comma { token } else { body.end() };
            let trail_start = if has_comma { token + 1 } else { gap_end };
            let trail_end = past_rest_of_line(up_to_next, trail_start);
            members.push(Member {
                lead: &text[at..body.start()],
                body: body.of(text),
                gap: &text[body.end()..gap_end],
                lacks_comma: !has_comma && index + 1 < bodies.len(),
                trail: &text[trail_start..trail_end],
            });
            has_last_comma = Some(has_comma);
            at = trail_end;
        }
        let frame = Frame { head: &text[inside.start..head_end], foot: &text[at..inside.end], has_last_comma };
        Self { frame, members }
    }
}

/// What is written before a member, and after its comma.
struct Margins<'a> {
    lead: &'a str,
    trail: &'a str,
}

/// Writes the merged text between the brackets.
pub(super) fn join(out: &mut String, frames: Versions<Option<Frame<'_>>>, members: &[&MergedMember<'_>]) {
    let head = merge_trivia(frames.part(|frame| frame.head, ""));
    let foot = merge_trivia(frames.part(|frame| frame.foot, ""));
    let has_last_comma = frames.map(|frame| frame?.has_last_comma).or_base(false).merged_or_resident();
    let is_spread = head.ends_with('\n');
    // A side laid this member out for one line, and the other has spread the rest over many, or the reverse.
    let needs_new_layout = |member: &MergedMember<'_>| {
        let own_frame = member.only_in.and_then(|side| frames.of(side));
        own_frame.is_some_and(|frame| frame.is_spread_over_lines() != is_spread) && !member.has_comments()
    };
    let laid_out_right = members.iter().find(|member| member.body.is_some() && !needs_new_layout(member));
    let indent = laid_out_right.map_or("", |member| indent_of(&member.lead));
    let first = members.iter().position(|member| member.body.is_some());
    let last = members.iter().rposition(|member| member.body.is_some());

    *out += &head;
    for (index, member) in members.iter().enumerate() {
        let Some(body) = &member.body else {
            *out += &member.lead;
            continue;
        };
        let margins = if !needs_new_layout(member) {
            Margins { lead: &member.lead, trail: &member.trail }
        } else if is_spread {
            Margins { lead: indent, trail: "\n" }
        } else if Some(index) == first {
            Margins { lead: "", trail: "" }
        } else {
            Margins { lead: " ", trail: "" }
        };
        if member.was_first && margins.lead.is_empty() && out.ends_with(',') {
            out.push(' ');
        }
        let has_comma = if Some(index) == last { has_last_comma } else { !member.lacks_comma };
        let comma = if has_comma { "," } else { "" };
        out.extend([margins.lead, body, &member.gap, comma, margins.trail]);
    }
    let mut foot = foot.into_owned();
    close_line(&mut foot);
    *out += &foot;
}
