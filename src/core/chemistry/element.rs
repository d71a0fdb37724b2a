use std::sync::LazyLock;

use super::atomic_weights::ATOMIC_WEIGHTS;

/// One of the 118 elements, or deuterium or tritium. Elements sort by atomic number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element(u8);

/// A capital, then no letter or one of 26.
const SYMBOL_SLOTS: usize = 26 * 27;

fn symbol_slot(symbol: &str) -> Option<usize> {
    match *symbol.as_bytes() {
        [first @ b'A'..=b'Z'] => Some(usize::from(first - b'A') * 27),
        [first @ b'A'..=b'Z', second @ b'a'..=b'z'] => {
            Some(usize::from(first - b'A') * 27 + 1 + usize::from(second - b'a'))
        }
        _ => None,
    }
}

impl Element {
    /// The element with exactly this symbol: `Co` is cobalt, and `CO` is nothing.
    pub fn from_symbol(symbol: &str) -> Option<Self> {
        static BY_SYMBOL: LazyLock<[Option<Element>; SYMBOL_SLOTS]> = LazyLock::new(|| {
            let mut table = [None; SYMBOL_SLOTS];
            for element in Element::all() {
                if let Some(slot) = symbol_slot(element.symbol()) {
                    table[slot] = Some(element);
                }
            }
            table
        });
        BY_SYMBOL[symbol_slot(symbol)?]
    }

    pub(crate) fn from_symbol_in_any_case(symbol: &str) -> Option<Self> {
        Self::all().find(|element| element.symbol().eq_ignore_ascii_case(symbol))
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..ATOMIC_WEIGHTS.len() as u8).map(Self)
    }

    /// The symbol, such as `Cu`.
    pub fn symbol(self) -> &'static str {
        ATOMIC_WEIGHTS[usize::from(self.0)].0
    }

    /// The English name in lower case.
    pub fn name(self) -> &'static str {
        ATOMIC_WEIGHTS[usize::from(self.0)].1
    }

    /// Whether it is a metal. The metalloids are not.
    pub(crate) fn is_metal(self) -> bool {
        const OTHERS: &str = "H D T He B C N O F Ne Si P S Cl Ar Ge As Se Br Kr Sb Te I Xe At Rn Ts Og";
        !OTHERS.split(' ').any(|symbol| symbol == self.symbol())
    }

    /// The standard atomic weight, g/mol.
    pub fn atomic_weight(self) -> f64 {
        ATOMIC_WEIGHTS[usize::from(self.0)].2
    }
}

impl std::fmt::Display for Element {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.symbol())
    }
}
