//! Finds the library's substances by name or by formula.

use super::{ENTRIES, LibraryEntry};
use crate::core::chemistry::formula::{Formula, hydrate_spelling, recased};
use crate::core::text::phrase::{listed, quoted};
use crate::core::text::suggest::nearest;

/// Spellings that are taken for the library's own.
const OTHER_SPELLINGS: [(&str, &str); 3] = [("sulph", "sulf"), ("aluminum", "aluminium"), ("caesium", "cesium")];
/// How many substances a refusal names.
const MOST_NAMED: usize = 8;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LibraryError {
    #[error("the library has no {}{}", quoted(.wanted), suggestion(.similar))]
    Missing { wanted: String, similar: Vec<String> },
    #[error("{} could be {}: give its name", quoted(.wanted), quoted_list(.names))]
    Several { wanted: String, names: Vec<String> },
}

fn suggestion(similar: &[String]) -> String {
    if similar.is_empty() { String::new() } else { format!("; did you mean {}?", quoted_list(similar)) }
}

fn quoted_list(names: &[String]) -> String {
    listed(names.iter().map(|name| quoted(name)), "or")
}

/// How well a substance answers a search, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    /// Letter for letter, so that `CO` is not `Co`.
    FormulaOrName,
    NameInAnyCase,
    OtherName,
    /// The same atoms in another order, as with `OTi`.
    Atoms,
    FormulaInAnyCase,
    /// Each word starts a word of its names.
    WordsOfNames,
    /// Each word starts a word of its names, its formula or the name of one of its elements.
    WordsOfAll,
}

struct Query<'a> {
    typed: &'a str,
    folded: String,
    formula: Option<Formula>,
    recased_formulas: Vec<Formula>,
}

impl<'a> Query<'a> {
    fn new(text: &'a str) -> Self {
        let typed = text.trim();
        let formula = hydrate_spelling(typed).or_else(|| Formula::parse(typed).ok());
        Self { typed, folded: folded(typed), formula, recased_formulas: recased(typed) }
    }

    fn closeness(&self, entry: &LibraryEntry) -> Option<Closeness> {
        let by_formula = self.closeness_of_formula(entry);
        let by_names = self.closeness_of_names(entry);
        by_formula.into_iter().chain(by_names).min()
    }

    fn closeness_of_formula(&self, entry: &LibraryEntry) -> Option<Closeness> {
        // An ion's formula is written without its charge, and `Cu` means the metal. `CaCO3` means no ion pair.
        if entry.charge() != 0 || entry.is_only_a_solute() {
            return None;
        }
        let has_atoms = |formula: &Formula| formula.has_atoms_of(entry.formula());
        if entry.formula().as_str() == self.typed {
            Some(Closeness::FormulaOrName)
        } else if self.formula.as_ref().is_some_and(has_atoms) {
            Some(Closeness::Atoms)
        } else if self.recased_formulas.iter().any(has_atoms) {
            Some(Closeness::FormulaInAnyCase)
        } else {
            None
        }
    }

    fn closeness_of_names(&self, entry: &LibraryEntry) -> Option<Closeness> {
        if entry.name() == self.typed {
            return Some(Closeness::FormulaOrName);
        }
        let names: Vec<_> = entry.names().map(folded).collect();
        if names.contains(&self.folded) {
            let is_own_name = folded(entry.name()) == self.folded;
            return Some(if is_own_name { Closeness::NameInAnyCase } else { Closeness::OtherName });
        }
        let mut own_words: Vec<_> = names.iter().flat_map(|name| words_of(name)).collect();
        if self.starts_words_among(&own_words) {
            return Some(Closeness::WordsOfNames);
        }
        let formula = folded(entry.formula().as_str());
        let elements: Vec<_> = entry.formula().atoms().iter().map(|(element, _)| folded(element.name())).collect();
        own_words.push(&formula);
        own_words.extend(elements.iter().map(String::as_str));
        if self.starts_words_among(&own_words) { Some(Closeness::WordsOfAll) } else { None }
    }

    fn starts_words_among(&self, own_words: &[&str]) -> bool {
        let mut wanted = words_of(&self.folded).peekable();
        wanted.peek().is_some() && wanted.all(|word| own_words.iter().any(|own| own.starts_with(word)))
    }
}

impl LibraryEntry {
    /// Its formula is not among them, since in a formula the letter case matters: `tin` is not `TiN`.
    fn names(&self) -> impl Iterator<Item = &str> {
        let all = [self.name()].into_iter().chain(self.naming.aliases.iter().map(String::as_str));
        all.filter(|name| *name != self.formula().as_str())
    }
}

fn folded(text: &str) -> String {
    let mut text = text.to_lowercase().replace('_', " ");
    for (other, own) in OTHER_SPELLINGS {
        text = text.replace(other, own);
    }
    text
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn ranked(text: &str) -> Vec<(Closeness, &'static LibraryEntry)> {
    let query = Query::new(text);
    let mut found: Vec<_> = ENTRIES.iter().filter_map(|entry| Some((query.closeness(entry)?, entry))).collect();
    // Most of the gases are fragments that exist only in a flame, and a game wants its ores first.
    found.sort_by_key(|&(closeness, entry)| (closeness, entry.is_only_a_gas(), entry.formula().atoms().len()));
    found
}

/// The substances that answer to `text`, the likeliest first.
pub(crate) fn search(text: &str) -> Vec<&'static LibraryEntry> {
    ranked(text).into_iter().map(|(_, entry)| entry).collect()
}

/// The one substance whose whole name or formula is `text`.
pub(crate) fn find(text: &str) -> Result<&'static LibraryEntry, LibraryError> {
    let found = ranked(text);
    let wanted = text.to_owned();
    let names_of = |entries: &[(Closeness, &LibraryEntry)]| {
        entries.iter().take(MOST_NAMED).map(|(_, entry)| entry.name().to_owned()).collect()
    };
    match found.chunk_by(|(one, _), (other, _)| one == other).next() {
        None => Err(LibraryError::Missing { wanted, similar: Vec::from_iter(nearest_name(text)) }),
        Some([(closeness, _), ..]) if *closeness >= Closeness::WordsOfNames => {
            Err(LibraryError::Missing { wanted, similar: names_of(&found) })
        }
        Some([(_, only)]) => Ok(only),
        Some(equals) => Err(LibraryError::Several { wanted, names: names_of(equals) }),
    }
}

/// The name that a search with no result may have meant.
pub(crate) fn nearest_name(text: &str) -> Option<String> {
    nearest(text.trim(), ENTRIES.iter().flat_map(LibraryEntry::names)).map(str::to_owned)
}
