//! The elements, and their look-up by symbol.

use std::fmt;
use std::sync::LazyLock;

use super::atomic_weights::{ATOMIC_WEIGHTS, ElementData};

/// One of the 118 elements, or deuterium or tritium. Elements sort by atomic number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element(u8);

/// The non-metals and the metalloids.
#[cfg(feature = "authoring")]
const NOT_METALS: [&str; 28] = [
    "H", "D", "T", "He", "B", "C", "N", "O", "F", "Ne", "Si", "P", "S", "Cl", "Ar", "Ge", "As", "Se", "Br", "Kr", "Sb",
    "Te", "I", "Xe", "At", "Rn", "Ts", "Og",
];

const LETTERS: usize = 26;
/// A capital stands alone, or before any small letter.
const SLOTS_PER_CAPITAL: usize = 1 + LETTERS;
const SYMBOL_SLOTS: usize = LETTERS * SLOTS_PER_CAPITAL;

/// Every possible symbol has a slot of its own, so that parsing a formula needs no search and no hash.
static BY_SYMBOL: LazyLock<[Option<Element>; SYMBOL_SLOTS]> = LazyLock::new(|| {
    let mut table = [None; SYMBOL_SLOTS];
    for element in Element::all() {
        if let Some(slot) = symbol_slot(element.symbol()) {
            table[slot] = Some(element);
        }
    }
    table
});

fn symbol_slot(symbol: &str) -> Option<usize> {
    let first_slot_of = |capital: u8| usize::from(capital - b'A') * SLOTS_PER_CAPITAL;
    match *symbol.as_bytes() {
        [capital @ b'A'..=b'Z'] => Some(first_slot_of(capital)),
        [capital @ b'A'..=b'Z', small @ b'a'..=b'z'] => Some(first_slot_of(capital) + 1 + usize::from(small - b'a')),
        _ => None,
    }
}

impl Element {
    pub(crate) const HYDROGEN: Self = Self(0);
    pub(crate) const OXYGEN: Self = Self(7);

    /// The element with exactly this symbol: `Co` is cobalt, and `CO` is nothing.
    pub fn from_symbol(symbol: &str) -> Option<Self> {
        BY_SYMBOL[symbol_slot(symbol)?]
    }

    pub(crate) fn from_symbol_in_any_case(symbol: &str) -> Option<Self> {
        Self::all().find(|element| element.symbol().eq_ignore_ascii_case(symbol))
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..ATOMIC_WEIGHTS.len() as u8).map(Self)
    }

    fn data(self) -> &'static ElementData {
        &ATOMIC_WEIGHTS[usize::from(self.0)]
    }

    /// The symbol, such as `Cu`.
    pub fn symbol(self) -> &'static str {
        self.data().symbol
    }

    /// The English name in lower case.
    pub fn name(self) -> &'static str {
        self.data().name
    }

    /// Whether it is a metal. The metalloids are not.
    #[cfg(feature = "authoring")]
    pub(crate) fn is_metal(self) -> bool {
        !NOT_METALS.contains(&self.symbol())
    }

    /// The standard atomic weight, g/mol.
    pub fn atomic_weight(self) -> f64 {
        self.data().weight
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}
