//! Numbers as text.

pub(super) const THIN_SPACE: char = '\u{202F}';
pub(super) const MINUS: char = '−';
pub(super) const TIMES_TEN: &str = " × 10";
pub(super) const SUPERSCRIPT_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
pub(super) const SUPERSCRIPT_MINUS: char = '⁻';
/// It stands in a column of amounts where there is none.
pub(crate) const NONE_OF_IT: &str = "·";
/// It stands for what cannot be calculated.
pub(crate) const NO_NUMBER: &str = "—";

/// From this size on, a number is written with a power of ten.
const TOO_LARGE_FOR_FIXED: f64 = 1e12;
/// A number with no more whole digits than this is not split into thousands.
const MOST_UNGROUPED_DIGITS: usize = 4;

/// A number with `decimals` places, thin spaces between its thousands and a real minus.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    if value.abs() >= TOO_LARGE_FOR_FIXED || !value.is_finite() {
        return scientific(value);
    }
    let digits = format!("{:.*}", decimals, value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let rounds_to_zero = digits.chars().all(|digit| matches!(digit, '0' | '.'));
    let unsigned = in_thousands(whole) + fraction;
    if value < 0.0 && !rounds_to_zero { format!("{MINUS}{unsigned}") } else { unsigned }
}

fn in_thousands(digits: &str) -> String {
    if digits.len() <= MOST_UNGROUPED_DIGITS {
        return digits.to_owned();
    }
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        let digits_left = digits.len() - index;
        if index > 0 && digits_left.is_multiple_of(3) {
            grouped.push(THIN_SPACE);
        }
        grouped.push(digit);
    }
    grouped
}

/// What a 1 in the last of `decimals` places stands for.
pub(super) fn last_place(decimals: usize) -> f64 {
    0.1f64.powi(decimals as i32)
}

/// Like [`fixed`], but a value too small to show that way keeps its digits.
pub(crate) fn amount(value: f64, decimals: usize) -> String {
    let is_too_small = value != 0.0 && value.abs() < last_place(decimals);
    if is_too_small { scientific(value) } else { fixed(value, decimals) }
}

/// Three significant digits, with a power of ten where that is shorter.
pub(crate) fn scientific(value: f64) -> String {
    if !value.is_finite() {
        return NO_NUMBER.to_owned();
    }
    if value == 0.0 {
        return "0".to_owned();
    }
    let unsigned = power_of_ten(value.abs().log10());
    if value < 0.0 { format!("{MINUS}{unsigned}") } else { unsigned }
}

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
const YEAR: f64 = 365.25 * DAY;
/// The seconds in each larger unit of time, with its name. The shortest is first.
pub(crate) const TIME_UNITS: [(f64, &str); 4] = [(MINUTE, "min"), (HOUR, "h"), (DAY, "days"), (YEAR, "years")];

/// Seconds in the largest unit of which they make at least two.
pub(crate) fn duration(seconds: f64) -> String {
    if !seconds.is_finite() {
        return "for ever".to_owned();
    }
    for (length, unit) in TIME_UNITS.into_iter().rev() {
        if seconds >= 2.0 * length {
            return format!("{} {unit}", scientific(seconds / length));
        }
    }
    format!("{} s", scientific(seconds))
}

/// 10 to the power `exponent`, which may be far beyond what an `f64` holds.
pub(crate) fn power_of_ten(exponent: f64) -> String {
    /// Just over the logarithm of 10 / 9.995. Added to an exponent, it keeps 9.999 from printing as 10.00.
    const ROUNDING_NUDGE: f64 = 2.2e-4;
    /// From 0.01 to 9999, a number is shorter without a power of ten.
    const PLAIN_POWERS: std::ops::Range<f64> = -2.0..4.0;

    let power = (exponent + ROUNDING_NUDGE).floor();
    if PLAIN_POWERS.contains(&power) {
        let decimals = (2.0 - power).max(0.0) as usize;
        return format!("{:.*}", decimals, 10f64.powf(exponent));
    }
    let raised: String = power.to_string().chars().map(superscript).collect();
    format!("{:.2}{TIMES_TEN}{raised}", 10f64.powf(exponent - power))
}

fn superscript(digit_or_minus: char) -> char {
    match digit_or_minus.to_digit(10) {
        Some(digit) => SUPERSCRIPT_DIGITS[digit as usize],
        None => SUPERSCRIPT_MINUS,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fixed_number_has_grouped_thousands_and_no_negative_zero() {
        assert_eq!(fixed(-1053.9496, 2), "−1053.95");
        assert_eq!(fixed(68988.07, 1), "68\u{202F}988.1");
        assert_eq!(fixed(123_456.0, 0), "123\u{202F}456");
        assert_eq!(fixed(-0.0001, 2), "0.00");
    }

    #[test]
    fn a_scientific_number_has_three_digits_at_every_size() {
        assert_eq!(scientific(0.0123), "0.0123");
        assert_eq!(scientific(9.9999e-7), "1.00 × 10⁻⁶");
        assert_eq!(power_of_ten(400.5), "3.16 × 10⁴⁰⁰");
    }

    #[test]
    fn a_duration_takes_a_unit_of_which_it_has_two() {
        assert_eq!(duration(119.0), "119 s");
        assert_eq!(duration(7200.0), "2.00 h");
        assert_eq!(duration(f64::INFINITY), "for ever");
    }
}
