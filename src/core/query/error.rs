//! Why a text is no filter.

use std::sync::Arc;

use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{did_you_mean, listed, quoted};
use crate::core::text::span::Span;

/// In characters.
pub(super) const LONGEST_FILTER: usize = 1000;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{problem}")]
pub(crate) struct FilterError {
    /// The bytes of the text that are at fault. It is empty where something is missing.
    pub span: Span,
    pub problem: Problem,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("a filter may have {LONGEST_FILTER} characters, which is the limit")]
    TooLong,
    #[error("this quotation mark is never closed")]
    UnclosedQuote,
    #[error("{} needs a field before it, as in `id{sign}10`", quoted(.sign))]
    NoField { sign: &'static str },
    #[error("{} needs a value after it; write `none` for a field that is not set", quoted(.sign))]
    NoValue { sign: &'static str },
    #[error("{} is not a comparison: use =, !=, <, <=, >, >= or ~", quoted(.sign))]
    UnknownSign { sign: String },
    #[error("{} is not a field of {holder}{}", quoted(.word), advice_on_fields(.nearest.as_deref(), .fields))]
    UnknownField { word: String, holder: String, nearest: Option<String>, fields: Vec<Arc<str>> },
    #[error("the declaration of `{path}` has an error: mend that first")]
    BadDeclaration { path: String },
    #[error("`{path}` has no parts")]
    NoParts { path: String },
    #[error("`{path}` has parts, so name one: {}", listed(.parts.iter().map(|part| quoted(part)), "or"))]
    HasParts { path: String, parts: Vec<String> },
    #[error("`{path}` is no number, so it takes = or != but not {sign}")]
    NotOrdered { path: String, sign: &'static str },
    #[error("`{path}` is no text, so ~ cannot look into it")]
    NotText { path: String },
    #[error("`none` takes = or !=, and nothing else")]
    OrderedNone,
    #[error("{} is not a number{}", quoted(.word), if .word.contains(',') { " with a full stop and no comma" } else { "" })]
    NotANumber { word: String },
    #[error("{} is not {}{}", quoted(.word), listed(.choices, "or"), did_you_mean(.nearest.as_deref()))]
    UnknownChoice { word: String, choices: Vec<Arc<str>>, nearest: Option<String> },
    #[error("there is no {kind} {}{}", quoted(.word), did_you_mean(.nearest.as_deref()))]
    UnknownKey { word: String, kind: Kind, nearest: Option<String> },
    #[error("{} is not an element{}", quoted(.word), did_you_mean(.nearest.as_deref()))]
    UnknownElement { word: String, nearest: Option<String> },
}

impl FilterError {
    pub fn in_all_of(text: &str, problem: Problem) -> Self {
        problem.at(Span::new(0, text.len()))
    }
}

impl Problem {
    pub(super) fn at(self, span: Span) -> FilterError {
        FilterError { span, problem: self }
    }
}

fn advice_on_fields(nearest: Option<&str>, fields: &[Arc<str>]) -> String {
    if nearest.is_some() || fields.is_empty() {
        return did_you_mean(nearest);
    }
    format!("; its fields are {}", listed(fields, "and"))
}
