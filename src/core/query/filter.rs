//! The filter language: words that must all match. `docs/balancing.md` describes it.

use rayon::prelude::*;

use super::comparison::{Comparison, require_value};
use super::error::{FilterError, LONGEST_FILTER, Problem};
use super::matter::{element_named, has_element, holds};
use super::pattern::{ELEMENT, FieldPattern, PatternStep};
use super::read::{OpenDefinition, Part, in_parallel};
use super::search_word::SearchWord;
use super::terms::{Compared, Sign, Term, Terms};
use crate::core::chemistry::element::Element;
use crate::core::index::definition::Definition;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::{FieldPath, Step};
use crate::core::snapshot::Snapshot;
use crate::core::text::span::Span;
use crate::core::text::suggest::nearest;

/// A filter for one catalog. It is read against one snapshot, and must be used on that one.
#[derive(Debug, Clone)]
pub(crate) struct Filter {
    kind: Kind,
    words: Vec<SearchWord>,
    elements: Vec<ElementTest>,
    comparisons: Vec<Comparison>,
}

#[derive(Debug, Clone, Copy)]
struct ElementTest {
    element: Element,
    is_wanted: bool,
}

impl Filter {
    /// The filter that picks everything.
    pub fn empty(kind: Kind) -> Self {
        Self { kind, words: Vec::new(), elements: Vec::new(), comparisons: Vec::new() }
    }

    pub fn parse(snapshot: &Snapshot, kind: Kind, text: &str) -> Result<Self, FilterError> {
        check_length(text)?;
        let mut filter = Self::empty(kind);
        for term in Terms::of(text) {
            filter.add(snapshot, &term?)?;
        }
        Ok(filter)
    }

    /// A term that is refused leaves the filter as it was.
    pub(super) fn add(&mut self, snapshot: &Snapshot, term: &Term) -> Result<(), FilterError> {
        match term {
            Term::Bare(word) => self.words.push(SearchWord::new(&word.text, snapshot.schema(self.kind))),
            Term::Compared(compared) if compared.field.text.eq_ignore_ascii_case(ELEMENT) => {
                self.elements.push(ElementTest::new(compared)?);
            }
            Term::Compared(compared) => self.comparisons.push(Comparison::new(snapshot, self.kind, compared)?),
        }
        Ok(())
    }

    /// How many words and comparisons it is made of.
    #[cfg(feature = "gui")]
    pub fn word_count(&self) -> usize {
        self.words.len() + self.elements.len() + self.comparisons.len()
    }

    /// Each comparison on a list may find a row of its own.
    pub fn matches(&self, snapshot: &Snapshot, definition: Definition<'_>) -> bool {
        if !self.matches_without_comparisons(snapshot, definition) {
            return false;
        }
        if self.comparisons.is_empty() {
            return true;
        }
        let open = OpenDefinition::of(definition);
        self.comparisons.iter().all(|comparison| comparison.holds(open.root(), 0))
    }

    /// Whether each bare word is in the definition's own name, key or formula, and not only in what it holds.
    #[cfg(feature = "gui")]
    pub fn names(&self, definition: Definition<'_>) -> bool {
        self.words.iter().all(|word| word.names(definition))
    }

    fn matches_without_comparisons(&self, snapshot: &Snapshot, definition: Definition<'_>) -> bool {
        self.words.iter().all(|word| word.matches(snapshot, definition))
            && self.elements.iter().all(|test| test.holds(snapshot, definition))
    }

    /// The records that match, in the catalog's order.
    pub fn definitions(&self, snapshot: &Snapshot) -> Vec<DefinitionRef> {
        let all = in_parallel(snapshot.definitions(self.kind));
        all.filter(|&definition| self.matches(snapshot, definition)).map(|definition| definition.at).collect()
    }

    /// The rows of `list` that match, each with its definition. All comparisons on the list must hold of the row itself.
    #[cfg(feature = "gui")]
    pub fn rows(&self, snapshot: &Snapshot, list: &FieldPath) -> Vec<(DefinitionRef, usize)> {
        let mut steps: Vec<_> = list.steps().iter().cloned().map(PatternStep::One).collect();
        steps.push(PatternStep::EveryRow);
        self.pick(snapshot, &steps, |path| match path.last() {
            Some(Step::Row(row)) => *row,
            _ => 0,
        })
    }

    /// Each place that `field` stands for, in the definitions and the rows that match.
    pub fn cells(&self, snapshot: &Snapshot, field: &FieldPattern) -> Vec<(DefinitionRef, FieldPath)> {
        self.pick(snapshot, &field.steps, |path| path.iter().cloned().collect())
    }

    fn pick<T: Send>(
        &self,
        snapshot: &Snapshot,
        steps: &[PatternStep],
        describe: impl Fn(&[Step]) -> T + Sync,
    ) -> Vec<(DefinitionRef, T)> {
        let walk = Walk::new(steps, &self.comparisons);
        let all = in_parallel(snapshot.definitions(self.kind));
        let picked_by_each_thread = all.fold(Vec::new, |mut picked, definition| {
            if self.matches_without_comparisons(snapshot, definition) {
                let open = OpenDefinition::of(definition);
                let mut found = |path: &[Step]| picked.push((definition.at, describe(path)));
                walk.visit(open.root(), &mut Vec::new(), &mut found);
            }
            picked
        });
        picked_by_each_thread.flatten_iter().collect()
    }
}

pub(super) fn check_length(text: &str) -> Result<(), FilterError> {
    match text.char_indices().nth(LONGEST_FILTER) {
        Some((start, _)) => Err(Problem::TooLong.at(Span::new(start, text.len()))),
        None => Ok(()),
    }
}

impl ElementTest {
    fn new(term: &Compared) -> Result<Self, FilterError> {
        require_value(term)?;
        if !term.sign.is_equality() {
            let problem = Problem::NotOrdered { path: ELEMENT.to_owned(), sign: term.sign.spelling() };
            return Err(problem.at(term.sign_span));
        }
        let word = &term.value.text;
        let Some(element) = Element::from_symbol_in_any_case(word).or_else(|| element_named(word)) else {
            let nearest = nearest(word, Element::all().map(Element::name)).map(str::to_owned);
            return Err(Problem::UnknownElement { word: word.clone(), nearest }.at(term.value.span));
        };
        Ok(Self { element, is_wanted: term.sign == Sign::Equal })
    }

    fn holds(self, snapshot: &Snapshot, definition: Definition<'_>) -> bool {
        let has_it = |substance: Definition<'_>| has_element(substance, self.element);
        let is_found = has_it(definition) || holds(snapshot, definition, &has_it);
        is_found == self.is_wanted && !definition.is_broken()
    }
}

/// The way to the places that are picked, with the comparisons to make on that way.
struct Walk<'a> {
    steps: &'a [PatternStep],
    /// For each number of steps taken, from none to all. A comparison is made in the last row that it shares with the
    /// way, or else at the start.
    comparisons: Vec<Vec<&'a Comparison>>,
}

impl<'a> Walk<'a> {
    fn new(steps: &'a [PatternStep], all_comparisons: &'a [Comparison]) -> Self {
        let mut comparisons = vec![Vec::new(); steps.len() + 1];
        for comparison in all_comparisons {
            let shared = steps.iter().zip(&comparison.steps).take_while(|(own, other)| own == other).count();
            let last_shared_row = steps[..shared].iter().rposition(|step| *step == PatternStep::EveryRow);
            comparisons[last_shared_row.map_or(0, |position| position + 1)].push(comparison);
        }
        Self { steps, comparisons }
    }

    /// `path` has led to `part`.
    fn visit(&self, part: Part<'_>, path: &mut Vec<Step>, found: &mut dyn FnMut(&[Step])) {
        let taken = path.len();
        if !self.comparisons[taken].iter().all(|comparison| comparison.holds(part, taken)) {
            return;
        }
        let mut enter = |step: Step, inner: Part<'_>| {
            path.push(step);
            self.visit(inner, path, found);
            path.pop();
        };
        match self.steps.get(taken) {
            None => found(path),
            Some(PatternStep::One(step @ Step::Field(_))) => enter(step.clone(), part.step(step)),
            Some(PatternStep::One(Step::Row(index))) => {
                if let Some(row) = part.rows().nth(*index) {
                    enter(Step::Row(*index), row);
                }
            }
            Some(PatternStep::EveryRow) => {
                for (index, row) in part.rows().enumerate() {
                    enter(Step::Row(index), row);
                }
            }
        }
    }
}
