//! Text in a cell that is too narrow for it. No number is ever shown in part, since that would be another number.

use std::borrow::Cow;

const ELLIPSIS: &str = "…";
/// No more of a text than this is measured, however long a file has made it.
const MOST_BYTES: usize = 240;

pub(super) fn measurable_start(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_BYTES)]
}

/// All of a number, or else an ellipsis alone.
pub(super) fn whole_or_nothing(number: &str, fits: impl Fn(&str) -> bool) -> &str {
    [number, ELLIPSIS].into_iter().find(|text| fits(text)).unwrap_or_default()
}

/// The longest start of `text` that fits with an ellipsis, and that does not end inside a number.
pub(super) fn shortened(text: &str, fits: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let start = measurable_start(text);
    if start.len() == text.len() && fits(text) {
        return Cow::Borrowed(text);
    }
    let cut_at = |end: usize| format!("{}{ELLIPSIS}", start[..end].trim_end());
    let ends: Vec<_> = start.char_indices().map(|(end, _)| end).filter(|&end| !splits_a_number(text, end)).collect();
    let fitting_count = ends.partition_point(|&end| fits(&cut_at(end)));
    match ends[..fitting_count].last() {
        Some(&end) => Cow::Owned(cut_at(end)),
        None => Cow::Borrowed(""),
    }
}

fn splits_a_number(text: &str, offset: usize) -> bool {
    /// What can stand between two digits of one number.
    const JOINTS: [char; 4] = ['.', ',', 'e', '-'];
    let is_digit = |character: char| character.is_ascii_digit();
    let (before, after) = text.split_at(offset);
    before.trim_end_matches(JOINTS).ends_with(is_digit) && after.trim_start_matches(JOINTS).starts_with(is_digit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn within(most: usize) -> impl Fn(&str) -> bool {
        move |text| text.chars().count() <= most
    }

    #[test]
    fn a_number_is_shown_whole_or_not_at_all() {
        assert_eq!(whole_or_nothing("1250", within(4)), "1250");
        assert_eq!(whole_or_nothing("1250", within(3)), "…");
        assert_eq!(whole_or_nothing("1250", within(0)), "");
    }

    #[test]
    fn text_is_never_cut_inside_a_number() {
        assert_eq!(shortened("Malachite", within(9)), "Malachite");
        assert_eq!(shortened("Malachite", within(5)), "Mala…");
        for most in 4..12 {
            assert_eq!(shortened("Ore 12.5e-3 mol", within(most)), "Ore…");
        }
        assert_eq!(shortened("Ore 12.5e-3 mol", within(12)), "Ore 12.5e-3…");
    }
}
