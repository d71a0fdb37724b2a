//! Writes an equation: `2 CuO(s) + C(s) → 2 Cu(s) + CO₂(g)`.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EquationSide {
    Reactants,
    Products,
}

impl EquationSide {
    pub fn of_coefficient(coefficient: f64) -> Self {
        if coefficient > 0.0 { Self::Products } else { Self::Reactants }
    }
}

pub(crate) struct WrittenTerm {
    /// Negative for a reactant.
    pub coefficient: f64,
    pub symbol: String,
}

pub(crate) fn typeset_equation(terms: impl IntoIterator<Item = WrittenTerm>) -> String {
    let mut reactants = Vec::new();
    let mut products = Vec::new();
    for term in terms {
        let size = term.coefficient.abs();
        let text = if size == 1.0 { term.symbol } else { format!("{size} {}", term.symbol) };
        match EquationSide::of_coefficient(term.coefficient) {
            EquationSide::Reactants => reactants.push(text),
            EquationSide::Products => products.push(text),
        }
    }
    format!("{} → {}", reactants.join(" + "), products.join(" + "))
}
