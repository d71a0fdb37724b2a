//! A filter as it stands in a search box, where the last word may be half typed.

use std::sync::Arc;

use super::comparison::NONE;
use super::error::{FilterError, Problem};
use super::filter::{Filter, check_length};
use super::pattern::{ELEMENT, FieldPattern, paths_in};
use super::search_word::equals_in_any_case;
use super::terms::{Compared, Sign, Term, Terms, Word};
use crate::core::chemistry::element::Element;
use crate::core::schema::decode::variant_named;
use crate::core::schema::kind::Kind;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// No more are looked for than a line or two under a box can show.
pub(super) const MOST_ENDINGS: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct TypedFilter {
    /// All the terms but those that are bad or unfinished.
    pub filter: Filter,
    pub note: Option<Note>,
    /// A comparison to try for a plain word that finds nothing, but is a choice of some field.
    pub suggestion: Option<String>,
}

/// Why a term was left out.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Note {
    /// More typing can make the last term good. These are some of the words that it may become or take, if any are known.
    Unfinished {
        endings: Vec<String>,
    },
    Bad(FilterError),
}

impl TypedFilter {
    /// Once nobody types on, a filter means what it does on the command line, and no word of it is unfinished.
    pub fn read_finished(snapshot: &Snapshot, kind: Kind, text: &str) -> Self {
        match Filter::parse(snapshot, kind, text) {
            Ok(filter) => Self { filter, note: None, suggestion: suggestion(snapshot, kind, text) },
            Err(error) => Self { note: Some(Note::Bad(error)), ..Self::read(snapshot, kind, text) },
        }
    }

    pub fn read(snapshot: &Snapshot, kind: Kind, text: &str) -> Self {
        let mut typed = Self { filter: Filter::empty(kind), note: None, suggestion: None };
        if let Err(error) = check_length(text) {
            typed.note = Some(Note::Bad(error));
            return typed;
        }
        let mut terms: Vec<_> = Terms::of(text).collect();
        let mut typing = Typing { snapshot, kind, is_open: !text.ends_with(char::is_whitespace) };
        if terms.last().is_some_and(|last| last.as_ref().is_err_and(|error| error.problem == Problem::UnclosedQuote)) {
            terms = Terms::of(&format!("{text}\"")).collect();
            typing.is_open = true;
        }
        let last = terms.len().saturating_sub(1);
        for (position, term) in terms.into_iter().enumerate() {
            let note = match term {
                Ok(term) if position == last => typing.add_last(&mut typed.filter, &term),
                Ok(term) => typed.filter.add(snapshot, &term).err().map(Note::Bad),
                Err(error) => Some(Note::Bad(error)),
            };
            typed.note = typed.note.or(note);
        }
        typed.suggestion = suggestion(snapshot, kind, text);
        typed
    }
}

/// `composition.role=Gangue` for `gangue`.
fn suggestion(snapshot: &Snapshot, kind: Kind, text: &str) -> Option<String> {
    let schema = snapshot.schema(kind);
    let finds_something =
        |text: &str| Filter::parse(snapshot, kind, text).is_ok_and(|filter| !filter.definitions(snapshot).is_empty());
    for term in Terms::of(text).flatten() {
        let Term::Bare(word) = &term else { continue };
        let comparison_on = |path: &String| {
            let Type::Variant(names) = FieldPattern::parse(schema, path).ok()?.into_rows().ty else { return None };
            let Value::Variant(name) = variant_named(&word.text, &names)? else { return None };
            Some(format!("{path}={name}"))
        };
        let comparisons: Vec<_> = paths_in(schema).iter().filter_map(comparison_on).collect();
        if comparisons.is_empty() {
            continue;
        }
        let mut alone = Filter::empty(kind);
        alone.add(snapshot, &term).ok()?;
        if alone.definitions(snapshot).is_empty() {
            return comparisons.into_iter().find(|comparison| finds_something(comparison));
        }
    }
    None
}

struct Typing<'a> {
    snapshot: &'a Snapshot,
    kind: Kind,
    /// Whether the last word may still grow.
    is_open: bool,
}

impl Typing<'_> {
    fn add_last(&self, filter: &mut Filter, term: &Term) -> Option<Note> {
        let mut with_term = filter.clone();
        let added = with_term.add(self.snapshot, term);
        let endings = match (term, &added) {
            (Term::Bare(word), _) => self.endings_of_word(word, &with_term),
            (Term::Compared(compared), Err(error)) => self.endings_of_bad_value(compared, &error.problem),
            (Term::Compared(compared), Ok(())) => self.endings_of_good_value(compared, filter, &with_term),
        };
        if let Some(mut endings) = endings {
            endings.truncate(MOST_ENDINGS);
            return Some(Note::Unfinished { endings });
        }
        *filter = with_term;
        added.err().map(Note::Bad)
    }

    fn finds_nothing(&self, filter: &Filter) -> bool {
        filter.definitions(self.snapshot).is_empty()
    }

    /// A word that finds nothing may be the start of a field's path, or of an element's name.
    fn endings_of_word(&self, word: &Word, with_word: &Filter) -> Option<Vec<String>> {
        if word.is_quoted {
            return None;
        }
        // The `!` may be the start of `!=`.
        let start = word.text.trim_end_matches('!').to_lowercase();
        let start = without_row_numbers(&start);
        let mut endings = paths_in(self.snapshot.schema(self.kind));
        endings.push(ELEMENT.to_owned());
        if !self.is_open {
            endings.retain(|path| equals_in_any_case(path, &start));
        } else {
            let longer_names = Element::all().map(Element::name).filter(|name| name.len() > start.len());
            endings.extend(longer_names.map(str::to_owned));
            endings.retain(|ending| ending.to_lowercase().starts_with(&start));
        }
        if endings.is_empty() || !self.finds_nothing(with_word) {
            return None;
        }
        endings.retain(|ending| !equals_in_any_case(ending, &start));
        Some(endings)
    }

    fn endings_of_bad_value(&self, term: &Compared, problem: &Problem) -> Option<Vec<String>> {
        let start = term.value.text.to_lowercase();
        let is_missing = matches!(problem, Problem::NoValue { .. });
        let is_of_value = matches!(
            problem,
            Problem::NotANumber { .. }
                | Problem::UnknownChoice { .. }
                | Problem::UnknownKey { .. }
                | Problem::UnknownElement { .. }
                | Problem::HasParts { .. }
        );
        let may_grow = is_of_value && self.is_open;
        if !is_missing && !may_grow {
            return None;
        }
        let endings = self.values_starting_with(term, &start);
        let is_start_of_number =
            matches!(problem, Problem::NotANumber { .. }) && format!("{start}1").parse::<f64>().is_ok();
        if is_missing || is_start_of_number || !endings.is_empty() { Some(endings) } else { None }
    }

    /// Any text is a good value, but one that finds nothing may be the start of one that does. So may `N` be of `Ni`.
    fn endings_of_good_value(&self, term: &Compared, without: &Filter, with_term: &Filter) -> Option<Vec<String>> {
        if !self.is_open || term.sign != Sign::Equal || !self.finds_nothing(with_term) {
            return None;
        }
        let start = term.value.text.to_lowercase();
        let mut endings = self.values_starting_with(term, &start);
        endings.retain(|ending| ending.len() > start.len());
        let finds_with = |sign: Sign, text: &str| {
            let value = Word { text: text.to_owned(), is_quoted: false, ..term.value.clone() };
            let mut other = without.clone();
            let added = other.add(self.snapshot, &Term::Compared(Compared { sign, value, ..term.clone() }));
            added.is_ok() && !self.finds_nothing(&other)
        };
        endings.retain(|ending| finds_with(Sign::Equal, ending));
        if !endings.is_empty() || finds_with(Sign::Contains, &term.value.text) { Some(endings) } else { None }
    }

    /// `start` is in lower case.
    fn values_starting_with(&self, term: &Compared, start: &str) -> Vec<String> {
        let fits = |value: &str| value.to_lowercase().starts_with(start);
        if term.field.text.eq_ignore_ascii_case(ELEMENT) {
            let mut elements = Element::all().filter(|element| !start.is_empty() && fits(element.symbol())).peekable();
            if elements.peek().is_some() {
                return elements.map(|element| element.symbol().to_owned()).collect();
            }
            let names = Element::all().map(Element::name).filter(|name| !start.is_empty() && fits(name));
            return names.map(str::to_owned).collect();
        }
        let Ok(pattern) = FieldPattern::parse(self.snapshot.schema(self.kind), &term.field.text) else {
            return Vec::new();
        };
        let mut values: Vec<String> = match pattern.into_rows().ty {
            Type::Variant(names) => names.iter().map(Arc::to_string).collect(),
            Type::Bool => ["true", "false", "yes", "no"].map(str::to_owned).into(),
            Type::Text(TextKind::Reference(kind)) => return self.keys_starting_with(kind, start),
            _ => Vec::new(),
        };
        if term.sign.is_equality() && !start.is_empty() {
            values.push(NONE.to_owned());
        }
        values.retain(|value| fits(value));
        values
    }

    fn keys_starting_with(&self, kind: Kind, start: &str) -> Vec<String> {
        let mut keys = Vec::new();
        for definition in self.snapshot.definitions(kind).iter() {
            let key = definition.key().to_owned();
            let fits = key.starts_with(start) || definition.title().to_lowercase().starts_with(start);
            if fits && !keys.contains(&key) {
                keys.push(key);
            }
            if keys.len() == MOST_ENDINGS {
                break;
            }
        }
        if !start.is_empty() && NONE.starts_with(start) {
            keys.push(NONE.to_owned());
        }
        keys
    }
}

/// `composition.mo` for `composition.0.mo`.
fn without_row_numbers(path: &str) -> String {
    let is_row_number = |(position, part): &(usize, &str)| *position > 0 && part.parse::<usize>().is_ok();
    let parts = path.split('.').enumerate().filter(|numbered| !is_row_number(numbered));
    parts.map(|(_, part)| part).collect::<Vec<_>>().join(".")
}
