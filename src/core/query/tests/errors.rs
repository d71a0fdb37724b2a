//! Bad filters.

use proptest::prelude::*;
use proptest::sample::select;

use crate::core::query::error::Problem;
use crate::core::query::filter::Filter;
use crate::core::schema::kind::Kind;
use crate::tests::fixture::{STARTER, seeded};

/// `marked` has « and » around the place of the fault.
#[track_caller]
fn assert_refused(marked: &str, message: &str) {
    let text = marked.replace(['«', '»'], "");
    let error = Filter::parse(&STARTER, Kind::Block, &text).unwrap_err();
    let before = &text[..error.span.start()];
    let after = &text[error.span.end()..];
    assert_eq!(format!("{before}«{}»{after}", error.span.of(&text)), marked);
    assert_eq!(error.to_string(), message);
}

#[test]
fn an_unknown_field_gets_the_one_that_was_meant_at_any_depth() {
    assert_refused("é tool.«teir»=1", "`teir` is not a field of `tool`; did you mean `tier`?");
    assert_refused("«tier»>1", "`tier` is not a field of a block; did you mean `tool.tier`?");
    assert_refused("«mole»>1", "`mole` is not a field of a block; did you mean `composition.moles`?");
    assert_refused("«elemnt»=Cu", "`elemnt` is not a field of a block; did you mean `element`?");
    assert_refused("tool.«weight»=1", "`weight` is not a field of `tool`; its fields are kind and tier");
    assert_refused("name.«first»=1", "`name` has no parts");
    assert_refused("«tool»=Axe", "`tool` has parts, so name one: `tool.kind` or `tool.tier`");
}

#[test]
fn a_value_must_fit_its_field() {
    assert_refused("composition.role=«Gange»", "`Gange` is not PrimaryOre, Gangue or Fixed; did you mean `Gangue`?");
    assert_refused("composition.substance=«quarz»", "there is no substance `quarz`; did you mean `quartz`?");
    assert_refused("element=«coper»", "`coper` is not an element; did you mean `copper`?");
    assert_refused("tool.tier>«1,5»", "`1,5` is not a number with a full stop and no comma");
    assert_refused("tool.tier>«NaN»", "`NaN` is not a number");
    assert_refused("solid=«1»", "`1` is not true or false");
}

#[test]
fn a_sign_must_fit_its_field_and_have_both_sides() {
    assert_refused("name«>»a", "`name` is no number, so it takes = or != but not >");
    assert_refused("id«~»1", "`id` is no text, so ~ cannot look into it");
    assert_refused("id«=>»1", "`=>` is not a comparison: use =, !=, <, <=, >, >= or ~");
    assert_refused("id«<»none", "`none` takes = or !=, and nothing else");
    assert_refused("«>=»1", "`>=` needs a field before it, as in `id>=10`");
    assert_refused("name=«»", "`=` needs a value after it; write `none` for a field that is not set");
    assert_refused("ore «\"oak l»", "this quotation mark is never closed");
}

#[test]
fn a_filter_past_the_limit_is_refused() {
    let error = Filter::parse(&STARTER, Kind::Block, &"é ".repeat(1_000_000)).unwrap_err();
    assert_eq!(error.problem, Problem::TooLong);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_is_a_filter_or_has_a_fault_inside_it(
        pieces in prop::collection::vec(select(&[
            "tool", "tier", "composition", "moles", "allow", "element", "none", "Cu", "0", "1e999", ".", " ", "\u{A0}",
            "=", "!", "<", ">", "~", "\"", "“", "\\", "é", "İ",
        ][..]), 0..10),
    ) {
        let text = pieces.concat();
        #[cfg(feature = "gui")]
        crate::core::query::typing::TypedFilter::read(&STARTER, Kind::Block, &text);
        match Filter::parse(&STARTER, Kind::Block, &text) {
            Ok(filter) => prop_assert!(filter.definitions(&STARTER).len() <= STARTER.count(Kind::Block)),
            Err(error) => prop_assert!(text.get(error.span.range()).is_some()),
        }
    }
}
