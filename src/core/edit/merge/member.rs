//! One definition, field or row, with the comma and the comments that travel with it.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::trivia::{add_remarks, indent_of, merge_trivia, remarks_in, remove_remark};
use super::versions::{Places, Side, Versions};
use crate::core::text::comments::{comments_inside, remarks};

/// The pieces follow each other in the text. A comment to the end of a line always has its line end with it, so
/// members can be joined in any order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Member<'a> {
    /// The lines above it, and its indentation.
    pub lead: &'a str,
    pub body: &'a str,
    /// What stands before its comma.
    pub gap: &'a str,
    /// Whether a comma that it needs is missing. The last member needs none.
    pub lacks_comma: bool,
    /// The rest of its line, if nothing but comments stand there.
    pub trail: &'a str,
}

impl<'a> Member<'a> {
    fn comments(&self) -> Vec<&'a str> {
        [remarks_in(self.lead), comments_inside(self.body), remarks_in(self.gap), remarks_in(self.trail)].concat()
    }
}

#[derive(Debug, Default)]
pub(super) struct MergedMember<'a> {
    pub lead: Cow<'a, str>,
    /// `None` for a member that is removed. Its lead holds the comments that outlive it.
    pub body: Option<Cow<'a, str>>,
    pub gap: Cow<'a, str>,
    pub lacks_comma: bool,
    pub trail: Cow<'a, str>,
    /// The one side that has it, if the other has not.
    pub only_in: Option<Side>,
    /// Whether it stands first on every side that has it, and so may have no space before it.
    pub was_first: bool,
}

impl<'a> MergedMember<'a> {
    fn new(member: Versions<Option<&Member<'a>>>, body: Option<Cow<'a, str>>) -> Self {
        let mut merged = Self::default();
        if body.is_some() {
            merged.lead = merge_trivia(member.part(|version| version.lead, ""));
            merged.gap = merge_trivia(member.part(|version| version.gap, ""));
            merged.trail = merge_trivia(member.part(|version| version.trail, ""));
            merged.lacks_comma = member.part(|version| version.lacks_comma, false).merged_or_resident();
            merged.body = body;
        }
        merged.only_in = match (member.resident, member.incoming) {
            (Some(_), None) => Some(Side::Resident),
            (None, Some(_)) => Some(Side::Incoming),
            _ => None,
        };
        if member.prevailing_side().is_none() {
            merged.keep_new_comments(member);
        }
        merged
    }

    /// A comment that a side wrote stays, even where the value beside it does not.
    fn keep_new_comments(&mut self, member: Versions<Option<&Member<'a>>>) {
        let mut seen: FxHashSet<String> = FxHashSet::default();
        if let Some(base) = member.base {
            seen.extend(base.comments().into_iter().map(str::to_owned));
        }
        seen.extend(self.as_member().comments().into_iter().map(str::to_owned));
        for version in [member.resident, member.incoming].into_iter().flatten() {
            let mut lost = Vec::new();
            for comment in version.comments() {
                let is_new = seen.insert(comment.to_owned());
                if is_new && !self.holds(comment) {
                    lost.push(comment);
                }
            }
            if lost.is_empty() {
                continue;
            }
            if self.body.is_some() {
                add_remarks(self.lead.to_mut(), &lost);
                continue;
            }
            // With no member to stand before, each comment takes a line of its own.
            let indent = indent_of(version.lead);
            for comment in lost {
                self.lead.to_mut().extend([indent, comment, "\n"]);
            }
        }
    }

    fn as_member(&self) -> Member<'_> {
        let body = self.body.as_deref().unwrap_or_default();
        Member { lead: &self.lead, body, gap: &self.gap, lacks_comma: self.lacks_comma, trail: &self.trail }
    }

    /// Two comments at the end of one line read as one, so a comment may be a part of another.
    fn holds(&self, comment: &str) -> bool {
        let pieces = [&*self.lead, self.body.as_deref().unwrap_or_default(), &self.gap, &self.trail];
        pieces.iter().any(|piece| piece.contains(comment))
    }

    pub fn has_comments(&self) -> bool {
        [&self.lead, &self.gap, &self.trail].iter().any(|trivia| !trivia.trim().is_empty())
    }
}

/// A member whose lead was changed by a side.
struct NewLead<'a> {
    /// Among the merged members.
    index: usize,
    leads: Versions<&'a str>,
}

/// Merges each of `aligned`. `merge_body` gives a member's own text, or `None` if it is removed.
pub(super) fn merge_members<'a>(
    lists: Versions<&[Member<'a>]>,
    aligned: &[Places],
    mut merge_body: impl FnMut(Places) -> Option<Cow<'a, str>>,
) -> Vec<MergedMember<'a>> {
    let mut merged = Vec::with_capacity(aligned.len());
    let mut with_new_lead = Vec::new();
    for &places in aligned {
        let member = places.in_lists(lists);
        let leads = member.map_present(|version| version.lead).map(Option::unwrap_or_default);
        if leads.resident != leads.base || leads.incoming != leads.base {
            with_new_lead.push(NewLead { index: merged.len(), leads });
        }
        let bodies = member.map_present(|version| version.body);
        let body = match bodies.prevailing_side() {
            Some(side) => bodies.of(side).map(Cow::Borrowed),
            None => merge_body(places),
        };
        let was_first = places.resident.into_iter().chain(places.incoming).all(|place| place == 0);
        merged.push(MergedMember { was_first, ..MergedMember::new(member, body) });
    }
    // Of the members that have the same comment above them, the one nearest the top keeps it. If two are equally near,
    // the one that a side added keeps it, because it was inserted above the one that both sides have.
    with_new_lead.sort_by_key(|new_lead| {
        let Places { resident, incoming, .. } = aligned[new_lead.index];
        let first_place = resident.into_iter().chain(incoming).min();
        let is_shared = resident.is_some() && incoming.is_some();
        (first_place, is_shared)
    });
    drop_doubled_headings(&mut merged, &with_new_lead);
    merged
}

/// A heading is a comment above a group of members, such as `// Ores`. It is part of the first member's lead, so a
/// side that inserts a member straight below it moves it to that member. If both sides do so, two merged members have
/// the heading, and only the first keeps it. If one side removed the heading, neither does.
fn drop_doubled_headings(merged: &mut [MergedMember<'_>], with_new_lead: &[NewLead<'_>]) {
    let mut counts = FxHashMap::<&str, Versions<usize>>::default();
    for NewLead { leads, .. } in with_new_lead {
        for heading in remarks_in(leads.base) {
            counts.entry(heading).or_default().base += 1;
        }
        for side in Side::BOTH {
            for heading in remarks_in(leads.of(side)) {
                *counts.entry(heading).or_default().of_mut(side) += 1;
            }
        }
    }
    // How many copies of each heading may stay. A heading of which a side added a copy has no limit.
    let mut allowed = FxHashMap::default();
    for (heading, count) in counts {
        if count.resident <= count.base && count.incoming <= count.base {
            allowed.insert(heading, count.resident.min(count.incoming));
        }
    }
    for new_lead in with_new_lead {
        let lead = &mut merged[new_lead.index].lead;
        for remark in remarks(lead).into_iter().rev() {
            match allowed.get_mut(remark.of(lead)) {
                Some(0) => remove_remark(lead.to_mut(), remark),
                Some(left) => *left -= 1,
                None => {}
            }
        }
    }
}
