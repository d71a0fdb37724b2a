//! Why typed text is no value or no path.

use std::sync::Arc;

use crate::core::schema::diagnostic::Diagnostic;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Schema;
use crate::core::text::phrase::{listed, quoted};
use crate::core::text::suggest::nearest;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum TypedError {
    #[error("{} is not a whole number", quoted(.word))]
    NotWhole { word: String },
    #[error("{} is not a number with a full stop and no comma", quoted(.word))]
    CommaInNumber { word: String },
    #[error("{} is not a finite number", quoted(.word))]
    NotFinite { word: String },
    #[error("{} is not true or false", quoted(.word))]
    NotBool { word: String },
    #[error("{} is not {}", quoted(.word), listed(.names, "or"))]
    UnknownVariant { word: String, names: Vec<Arc<str>> },
    #[error("{} is not RON", quoted(.word))]
    NotRon { word: String },
    #[error("{} opens a quotation that is not closed, or that has a stray backslash", quoted(.word))]
    BadQuotation { word: String },
    /// The text is RON, but a rule of its field refuses it.
    #[error("{}", .diagnostic.message)]
    BreaksRule { diagnostic: Box<Diagnostic> },
    #[error("`{list}` is a list: give a row's number from 0, as in `{list}.0`")]
    NotARow { list: FieldPath },
    #[error("`{path}` has no parts")]
    NoParts { path: FieldPath },
    #[error("{} is not a field of a {}; {}", quoted(.word), .schema.noun(), advice_on_fields(.word, .schema))]
    UnknownField { word: String, schema: Arc<Schema> },
}

fn advice_on_fields(word: &str, schema: &Schema) -> String {
    match nearest(word, schema.names()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => schema.fields_in_words(),
    }
}
