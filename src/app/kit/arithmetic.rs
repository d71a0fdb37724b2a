//! Arithmetic as it is typed into an input: `320*1.1`, `(40+2)/3`, `5*10^3`.
//!
//! It is worked in exact fractions, so that `320*1.1` is 352 and `100.1-100` is 0.1.

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::numbers::{MINUS, THIN_SPACE};

/// This also bounds how deep brackets can nest.
const MOST_CHARACTERS: usize = 200;
/// Far beyond what an `f64` holds. It keeps a power of a power from taking for ever.
const MOST_BITS_IN_A_POWER: u64 = 4096;
/// The digits between two spaces that part thousands.
const GROUP_LENGTH: usize = 3;
/// Books print it for a minus.
const EN_DASH: char = '–';

/// Why typed text is no number.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum NumberError {
    #[error("the number is not finished")]
    Unfinished,
    #[error("a bracket is not closed")]
    OpenBracket,
    #[error("a comma could mark decimals or thousands. Write decimals with a full stop, as in 12.5, and no comma")]
    Comma,
    #[error("`{0}` does not belong there. Type a number, or arithmetic such as 320*1.1")]
    Unexpected(char),
    #[error("nothing can be divided by zero")]
    DivisionByZero,
    #[error("a power must be a whole number")]
    FractionalPower,
    #[error("the number is too large or too small to be stored")]
    OutOfReach,
    #[error("a number can be at most {MOST_CHARACTERS} characters long")]
    TooLong,
    #[error("this takes a whole number, and {0} is not one")]
    NotWhole(f64),
    #[error("`{0}` is not a number, and this takes no unit")]
    NeedlessUnit(String),
    #[error("`{word}` is not one of the units that this takes: {known}")]
    UnknownUnit { word: String, known: String },
}

impl NumberError {
    pub fn sentence(&self) -> String {
        let mut sentence = format!("{self}.");
        if let Some(first) = sentence.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        sentence
    }

    /// Whether typing on may mend it.
    pub fn is_unfinished(&self) -> bool {
        matches!(self, Self::Unfinished | Self::OpenBracket)
    }
}

type Exact = Result<BigRational, NumberError>;

/// The `f64` that is nearest to what `text` comes to.
pub(super) fn evaluate(text: &str) -> Result<f64, NumberError> {
    if text.chars().count() > MOST_CHARACTERS {
        return Err(NumberError::TooLong);
    }
    // A number that is copied from the window has thin spaces and a real minus.
    let plain = text.replace(THIN_SPACE, " ").replace([MINUS, EN_DASH], "-");
    let mut reader = Reader { rest: &plain };
    let exact = reader.sum()?;
    if !reader.rest.trim().is_empty() {
        return Err(reader.unexpected());
    }
    let nearest = exact.to_f64().ok_or(NumberError::OutOfReach)?;
    let has_vanished = nearest == 0.0 && !exact.is_zero();
    if nearest.is_finite() && !has_vanished { Ok(nearest) } else { Err(NumberError::OutOfReach) }
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    /// Moves past one of `signs` if it comes next, and says whether it did.
    fn skip(&mut self, signs: &[char]) -> bool {
        let Some(after) = self.rest.trim_start().strip_prefix(signs) else { return false };
        self.rest = after;
        true
    }

    fn unexpected(&self) -> NumberError {
        match self.rest.trim_start().chars().next() {
            Some(character) => NumberError::Unexpected(character),
            None => NumberError::Unfinished,
        }
    }

    fn sum(&mut self) -> Exact {
        let mut sum = self.product()?;
        loop {
            if self.skip(&['+']) {
                sum += self.product()?;
            } else if self.skip(&['-']) {
                sum -= self.product()?;
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(&mut self) -> Exact {
        let mut product = self.factor()?;
        loop {
            if self.skip(&['*', '×']) {
                product *= self.factor()?;
            } else if self.skip(&['/', '÷']) {
                product *= power(&self.factor()?, -1)?;
            } else {
                return Ok(product);
            }
        }
    }

    /// A power binds more tightly than a sign, so `-2^2` is −4.
    fn factor(&mut self) -> Exact {
        if self.skip(&['-']) {
            return Ok(-self.factor()?);
        }
        if self.skip(&['+']) {
            return self.factor();
        }
        let base = if self.skip(&['(']) { self.rest_of_bracket()? } else { self.number()? };
        if !self.skip(&['^']) {
            return Ok(base);
        }
        let exponent = self.factor()?;
        if !exponent.is_integer() {
            return Err(NumberError::FractionalPower);
        }
        power(&base, exponent.to_i32().ok_or(NumberError::OutOfReach)?)
    }

    fn rest_of_bracket(&mut self) -> Exact {
        let inside = self.sum()?;
        if self.skip(&[')']) {
            return Ok(inside);
        }
        if self.rest.trim().is_empty() { Err(NumberError::OpenBracket) } else { Err(self.unexpected()) }
    }

    fn number(&mut self) -> Exact {
        self.rest = self.rest.trim_start();
        let whole = self.grouped_digits();
        let fraction = if self.skip(&['.']) { self.digits() } else { String::new() };
        let Ok(all_digits) = format!("{whole}{fraction}").parse::<BigRational>() else {
            return Err(self.unexpected());
        };
        let shift = self.power_of_ten()?.saturating_sub(fraction.len() as i32);
        let ten = BigRational::from_integer(10.into());
        Ok(all_digits * power(&ten, shift)?)
    }

    /// The `e-3` that may end a number.
    fn power_of_ten(&mut self) -> Result<i32, NumberError> {
        if !self.skip(&['e', 'E']) {
            return Ok(0);
        }
        let is_negative = !self.skip(&['+']) && self.skip(&['-']);
        let digits = self.digits();
        if digits.is_empty() {
            return Err(self.unexpected());
        }
        let size: i32 = digits.parse().map_err(|_| NumberError::OutOfReach)?;
        Ok(if is_negative { -size } else { size })
    }

    /// `68 988` is one number, and `68 9` is not.
    fn grouped_digits(&mut self) -> String {
        let mut digits = self.digits();
        while let Some(after_space) = self.rest.strip_prefix(' ')
            && count_digits(after_space) == GROUP_LENGTH
        {
            self.rest = after_space;
            digits.push_str(&self.digits());
        }
        digits
    }

    fn digits(&mut self) -> String {
        let (digits, rest) = self.rest.split_at(count_digits(self.rest));
        self.rest = rest;
        digits.to_owned()
    }
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn power(base: &BigRational, exponent: i32) -> Exact {
    if base.is_zero() && exponent < 0 {
        return Err(NumberError::DivisionByZero);
    }
    let bits = base.numer().bits().max(base.denom().bits());
    if bits * u64::from(exponent.unsigned_abs()) > MOST_BITS_IN_A_POWER {
        return Err(NumberError::OutOfReach);
    }
    Ok(base.pow(exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_is_exact_and_follows_the_usual_order() {
        assert_eq!(evaluate("320*1.1"), Ok(352.0));
        assert_eq!(evaluate("100.1 - 100"), Ok(0.1));
        assert_eq!(evaluate("7/2"), Ok(3.5));
        assert_eq!(evaluate("1/3*3"), Ok(1.0));
        assert_eq!(evaluate("2+3*4-6/2/3"), Ok(13.0));
        assert_eq!(evaluate("-(2+3)*.5"), Ok(-2.5));
        assert_eq!(evaluate("-2^2 + 10^-1"), Ok(-3.9));
        assert_eq!(evaluate("−68\u{202F}988.1e-1"), Ok(-6898.81));
    }

    #[test]
    fn what_is_no_number_says_why() {
        for half_typed in ["", "320*", "-", "1e", "1e-", "2^", "."] {
            assert_eq!(evaluate(half_typed), Err(NumberError::Unfinished), "{half_typed}");
        }
        assert_eq!(evaluate("2*(3+4"), Err(NumberError::OpenBracket));
        assert_eq!(evaluate("12 5"), Err(NumberError::Unexpected('5')));
        assert_eq!(evaluate("1.2.3"), Err(NumberError::Unexpected('.')));
        assert_eq!(evaluate("1/(2-2)"), Err(NumberError::DivisionByZero));
        assert_eq!(evaluate("2^0.5"), Err(NumberError::FractionalPower));
    }

    #[test]
    fn huge_and_deep_arithmetic_is_refused_at_once() {
        for text in ["1e999", "1e-999", "9^9^9^9", "1e99999999999", "(9^999)^999"] {
            assert_eq!(evaluate(text), Err(NumberError::OutOfReach), "{text}");
        }
        assert_eq!(evaluate(&"(".repeat(100_000)), Err(NumberError::TooLong));
        assert_eq!(evaluate(&"(".repeat(MOST_CHARACTERS)), Err(NumberError::Unfinished));
    }

    #[test]
    fn a_plain_number_is_read_as_it_is_written() {
        for number in [0.1, 1.0254238e-5, -1053.9496, 0.1 + 0.2, f64::MAX, f64::MIN_POSITIVE] {
            assert_eq!(evaluate(&format!("{number:e}")), Ok(number));
        }
    }
}
