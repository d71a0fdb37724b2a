//! Reads what is typed for a number: arithmetic, with perhaps a unit after it.

use super::arithmetic::{NumberError, evaluate};

/// A number in another unit keeps this many significant digits, so that it is fit to stand in a file.
const CONVERTED_DIGITS: usize = 7;
/// An `f64` holds every whole number below this exactly.
const WHOLE_NUMBER_LIMIT: f64 = 1e15;

/// A unit that may follow a number, and how it converts to the input's own.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Unit {
    name: String,
    factor: f64,
    offset: f64,
}

impl Unit {
    /// The input's own unit.
    pub fn own(name: &str) -> Self {
        Self::worth(name, 1.0)
    }

    /// One of it is `factor` of the input's own.
    pub fn worth(name: &str, factor: f64) -> Self {
        Self { name: name.to_owned(), factor, offset: 0.0 }
    }

    /// Its zero lies at `offset` of the input's own.
    pub fn starting_at(name: &str, offset: f64) -> Self {
        Self { offset, ..Self::own(name) }
    }

    /// Few keyboards have a degree sign, so it may be left out. So may the `s` of a plural.
    fn is_spelled(&self, word: &str) -> bool {
        let letters = |text: &str| text.replace(['°', 'º'], "").trim().to_lowercase();
        let name = letters(&self.name);
        let word = letters(word);
        name == word || (word.len() > 1 && name.strip_suffix('s') == Some(&word))
    }

    fn convert(&self, number: f64) -> Result<f64, NumberError> {
        if self.factor == 1.0 && self.offset == 0.0 {
            return Ok(number);
        }
        let converted = number * self.factor + self.offset;
        let decimals = CONVERTED_DIGITS - 1;
        match format!("{converted:.decimals$e}").parse() {
            Ok(rounded) if f64::is_finite(rounded) => Ok(rounded),
            _ => Err(NumberError::OutOfReach),
        }
    }
}

/// The number that `text` comes to, in the input's own unit.
pub(crate) fn read_number(text: &str, units: &[Unit]) -> Result<f64, NumberError> {
    if text.contains(',') {
        return Err(NumberError::Comma);
    }
    let text = text.trim();
    for unit in units {
        // A unit such as kJ/mol has signs in it that could be arithmetic.
        if let Some(arithmetic) = text.strip_suffix(&unit.name)
            && !arithmetic.ends_with(char::is_alphabetic)
            && let Ok(number) = evaluate(arithmetic)
        {
            return unit.convert(number);
        }
    }
    let arithmetic = text.trim_end_matches(|last: char| last.is_alphabetic() || matches!(last, '°' | ' '));
    let word = text[arithmetic.len()..].trim();
    // The `e` starts a power of ten.
    if matches!(word, "" | "e" | "E") || arithmetic.is_empty() {
        return evaluate(text);
    }
    let number = evaluate(arithmetic)?;
    match units.iter().find(|unit| unit.is_spelled(word)) {
        Some(unit) => unit.convert(number),
        None => Err(unknown_unit(word, units)),
    }
}

fn unknown_unit(word: &str, units: &[Unit]) -> NumberError {
    let names: Vec<_> = units.iter().map(|unit| unit.name.as_str()).collect();
    if names.is_empty() {
        NumberError::NeedlessUnit(word.to_owned())
    } else if names.iter().any(|name| name.starts_with(word)) {
        NumberError::Unfinished
    } else {
        NumberError::UnknownUnit { word: word.to_owned(), known: names.join(", ") }
    }
}

/// Like [`read_number`]. A result with a fraction is refused, and never rounded.
pub(crate) fn read_whole_number(text: &str, units: &[Unit]) -> Result<i64, NumberError> {
    let number = read_number(text, units)?;
    if number.fract() != 0.0 {
        return Err(NumberError::NotWhole(number));
    }
    if number.abs() < WHOLE_NUMBER_LIMIT { Ok(number as i64) } else { Err(NumberError::OutOfReach) }
}

/// Whether `text` is a number as it stands, so that there is no need to say what it comes to.
pub(crate) fn is_plain_number(text: &str) -> bool {
    text.trim().parse().is_ok_and(f64::is_finite)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_converts_the_whole_of_the_arithmetic_before_it() {
        let units = [Unit::own("K"), Unit::starting_at("°C", 273.15)];
        for text in ["900 °C", "900C", "900 c", "900 ° C", "800+100 C", "1173.15 K", "1173.15"] {
            assert_eq!(read_number(text, &units), Ok(1173.15), "{text}");
        }
        assert_eq!(read_number("25 C", &units), Ok(298.15));
        assert_eq!(read_number("900 °", &units), Err(NumberError::Unfinished));
        let refusal = read_number("900 F", &units).unwrap_err();
        assert_eq!(refusal.to_string(), "`F` is not one of the units that this takes: K, °C");
    }

    #[test]
    fn a_unit_is_not_taken_for_the_end_of_another() {
        let units = [Unit::own("g"), Unit::worth("kg", 1000.0)];
        assert_eq!(read_number("2kg", &units), Ok(2000.0));
        assert!(read_number("2 mg", &units).is_err());
        assert!(read_number("1 kg + 500 g", &units).is_err());
        assert_eq!(read_number("2*55 kJ/mol", &[Unit::own("kJ/mol")]), Ok(110.0));
    }

    #[test]
    fn neither_a_comma_nor_a_fraction_is_guessed_at() {
        assert_eq!(read_number("1,500", &[]), Err(NumberError::Comma));
        assert_eq!(read_whole_number("7/2", &[]), Err(NumberError::NotWhole(3.5)));
        assert_eq!(read_whole_number("7/2*4", &[]), Ok(14));
    }
}
