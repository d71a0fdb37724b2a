//! Numbers as people write them, with a point or a comma as the decimal mark and the other between thousands.

use crate::core::text::literal::MINUS_SIGNS;

const MARKS: [char; 2] = ['.', ','];
/// What stands between thousands in some countries, and is never a decimal mark.
const SPACERS: [char; 6] = [' ', '\u{A0}', '\u{2009}', '\u{202F}', '\'', '’'];
const DIGITS_IN_A_GROUP: usize = 3;

/// What a sheet shows of its decimal mark.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Decimals {
    has_comma: bool,
    has_point: bool,
    /// Sheets are saved with semicolons where the comma is the decimal mark.
    pub has_semicolons: bool,
}

/// A number with no mark but a decimal point.
pub(super) enum PlainNumber {
    Certain(String),
    Ambiguous { as_decimal: String, as_whole: String },
}

impl Decimals {
    /// Takes note of the decimal mark in `number`, if that is unmistakable.
    pub fn learn_from(&mut self, number: &str) {
        if shows_decimal_mark(number, ',') {
            self.has_comma = true;
        }
        if shows_decimal_mark(number, '.') {
            self.has_point = true;
        }
    }

    fn is_known_decimal_mark(self, mark: char) -> bool {
        if mark == ',' {
            return self.has_comma && !self.has_point;
        }
        !self.has_comma && (self.has_point || !self.has_semicolons)
    }

    /// Text that is no number keeps its marks, and is refused when it is parsed.
    pub fn plain_number(self, written: &str) -> PlainNumber {
        let text = without_spacers(&written.replace(MINUS_SIGNS, "-"));
        let Some(last_mark) = text.rfind(MARKS) else { return PlainNumber::Certain(text) };
        let mark = char::from(text.as_bytes()[last_mark]);
        let whole = &text[..last_mark];
        let fraction = &text[last_mark + 1..];

        // A number has one decimal mark at most.
        if whole.contains(mark) {
            let ungrouped = if is_grouped(&text, mark) { text.replace(mark, "") } else { text };
            return PlainNumber::Certain(ungrouped);
        }
        if is_ambiguous(&text, mark) && !self.is_known_decimal_mark(mark) {
            return PlainNumber::Ambiguous {
                as_decimal: format!("{whole}.{fraction}"),
                as_whole: format!("{whole}{fraction}"),
            };
        }
        let separator = if mark == ',' { '.' } else { ',' };
        if is_grouped(whole, separator) {
            return PlainNumber::Certain(format!("{}.{fraction}", whole.replace(separator, "")));
        }
        PlainNumber::Certain(text)
    }
}

/// Spacers go only where they part groups of three digits, so that `2 5` stays what it is: no number.
fn without_spacers(number: &str) -> String {
    let unsigned = number.trim_start_matches(['-', '+']).trim_start_matches(SPACERS);
    let (whole, fraction) = unsigned.split_once(MARKS).unwrap_or((unsigned, ""));
    let mut fraction_groups = fraction.rsplit(SPACERS).skip(1);
    let is_fraction_grouped = fraction_groups.all(|group| group.len() == DIGITS_IN_A_GROUP);
    if is_grouped(&whole.replace(SPACERS, " "), ' ') && is_fraction_grouped {
        return number.replace(SPACERS, "");
    }
    number.to_owned()
}

fn shows_decimal_mark(text: &str, mark: char) -> bool {
    let is_the_only_mark = text.contains(mark) && text.matches(MARKS).count() == 1;
    is_the_only_mark && !is_ambiguous(text, mark) && text.replace(',', ".").parse::<f64>().is_ok()
}

fn is_grouped(digits: &str, separator: char) -> bool {
    let Some((first_group, rest)) = digits.trim_start_matches(['-', '+']).split_once(separator) else { return true };
    let is_whole_group =
        |group: &str| group.len() == DIGITS_IN_A_GROUP && group.bytes().all(|byte| byte.is_ascii_digit());
    could_lead_thousands(first_group) && rest.split(separator).all(is_whole_group)
}

fn could_lead_thousands(digits: &str) -> bool {
    (1..=DIGITS_IN_A_GROUP).contains(&digits.len()) && !digits.starts_with('0')
}

/// Whether `mark` could be a decimal mark as well as a thousands separator, as in `1,200` and `1.200`.
fn is_ambiguous(text: &str, mark: char) -> bool {
    let unsigned = text.trim_start_matches(['-', '+']);
    let Some((before, after)) = unsigned.split_once(mark) else { return false };
    let are_digits = before.bytes().chain(after.bytes()).all(|byte| byte.is_ascii_digit());
    are_digits && could_lead_thousands(before) && after.len() == DIGITS_IN_A_GROUP
}
