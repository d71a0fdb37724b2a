//! What a species' name says: `C8H18(L),n-octane` is a stem, a phase tag and an isomer.

use crate::core::chemistry::substance::Phase;

#[derive(Debug, PartialEq, Eq)]
pub(in crate::core::exchange::data) struct SpeciesName<'a> {
    pub stem: &'a str,
    /// What stands in the closing brackets, if there are any.
    tag: Option<&'a str>,
    /// Empty unless a comma follows the stem or its tag.
    pub isomer: &'a str,
}

impl<'a> SpeciesName<'a> {
    pub fn parse(name: &'a str) -> Self {
        let (tagged, isomer) = match comma_outside_brackets(name) {
            Some(comma) => (&name[..comma], &name[comma + 1..]),
            None => (name, ""),
        };
        match tagged.strip_suffix(')').and_then(|open| open.rsplit_once('(')) {
            Some((stem, tag)) if !stem.trim().is_empty() => Self { stem, tag: Some(tag), isomer },
            _ => Self { stem: tagged, tag: None, isomer },
        }
    }

    /// The phase that the tag means.
    pub fn phase(&self) -> Phase {
        let Some(tag) = self.tag else { return Phase::Gas };
        match tag.to_ascii_lowercase().as_str() {
            "g" | "gas" => Phase::Gas,
            "l" | "liq" | "liquid" => Phase::Liquid,
            "aq" => Phase::Aqueous,
            // Any other tag names a crystal form.
            _ => Phase::Solid,
        }
    }

    /// Whether the tag says so outright, and is not just one that means nothing else.
    pub fn is_tagged_as_solid(&self) -> bool {
        self.tag.is_some_and(|tag| ["s", "c", "cr", "solid"].contains(&tag.to_ascii_lowercase().as_str()))
    }

    /// The phase of a species that is known to be no gas.
    pub fn condensed_phase(&self) -> Phase {
        match self.phase() {
            Phase::Gas => Phase::Solid,
            phase => phase,
        }
    }
}

/// A comma in brackets is a part of the tag, as in `WO3(III,II)`.
fn comma_outside_brackets(name: &str) -> Option<usize> {
    let mut depth = 0usize;
    for (offset, character) in name.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => return Some(offset),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closing_tag_decides_the_phase() {
        let phase_of = |name| SpeciesName::parse(name).phase();
        for liquid in ["Ga(L)", "Ga(l)", "Ga(liq)", "C8H18(L),n-octa"] {
            assert_eq!(phase_of(liquid), Phase::Liquid, "{liquid}");
        }
        for gas in ["Ga", "Ga(g)", "Ga(G)", "Ba(OH)2", "C2H2,acetylene"] {
            assert_eq!(phase_of(gas), Phase::Gas, "{gas}");
        }
        for solid in ["SiO2(Lqz)", "Ba(OH)2(b)", "WO3(III,II)", "X(L)(cr)"] {
            assert_eq!(phase_of(solid), Phase::Solid, "{solid}");
        }
        assert_eq!(phase_of("K+(aq)"), Phase::Aqueous);
    }
}
