//! `‸` marks the cursor.

mod completion;
mod hover;
mod navigation;

use proptest::prelude::*;
use proptest::sample::select;

use super::completion::completions;
use super::hints::mass_hints;
use super::hover::hover;
use super::navigation::{Mention, origin};
use super::template::Layout;
use crate::core::snapshot::Snapshot;
use crate::core::text::span::Span;
use crate::tests::damage::{damaged, damages};
use crate::tests::fixture::{STARTER, put, seeded, text_of};

/// The starter with one file written or replaced, and a cursor in that.
struct Typing {
    snapshot: Snapshot,
    path: &'static str,
    offset: usize,
}

impl Typing {
    fn new(path: &'static str, marked: &str) -> Self {
        let mut sources = STARTER.sources.clone();
        put(&mut sources, path, &marked.replace('‸', ""));
        Self { snapshot: Snapshot::unchecked(sources, Some(&STARTER)), path, offset: marked.find('‸').unwrap() }
    }

    /// In the starter's own file, with the first `old` replaced.
    fn planted(path: &'static str, old: &str, marked: &str) -> Self {
        Self::new(path, &text_of(&STARTER, path).replacen(old, marked, 1))
    }

    fn in_starter(path: &'static str, marked: &str) -> Self {
        Self::planted(path, &marked.replace('‸', ""), marked)
    }

    fn text(&self) -> &str {
        text_of(&self.snapshot, self.path)
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_place_in_damaged_text_gets_answers_that_lie_in_it(
        path in select(vec!["blocks.ron", "scenarios.ron", "recipes.ron", "workshop.ron"]),
        damages in damages(),
    ) {
        let original = text_of(&STARTER, path);
        let text = damaged(original, &damages);
        let first_damage = text.bytes().zip(original.bytes()).take_while(|(one, other)| one == other).count();
        let Typing { snapshot, .. } = Typing::new(path, &format!("‸{text}"));
        let nearby = first_damage.saturating_sub(15)..text.len().min(first_damage + 25);
        for offset in nearby.chain([0, text.len()]).filter(|&offset| text.is_char_boundary(offset)) {
            if let Some(found) = completions(&snapshot, path, offset, Layout::Spread) {
                prop_assert!(found.replaces.touches(offset));
                prop_assert!(!found.replaces.of(&text).contains('\n'));
            }
            if let Some(found) = hover(&snapshot, path, offset, &[]) {
                prop_assert!(text.get(found.span.range()).is_some());
            }
            if let Some(mention) = Mention::at(&snapshot, path, offset) {
                prop_assert_eq!(origin(&snapshot, path, offset).is_some(), mention.definition(&snapshot).is_some());
            }
        }
        for hint in mass_hints(&snapshot, path, Span::new(0, text.len())) {
            prop_assert!(text.is_char_boundary(hint.offset));
        }
    }
}
