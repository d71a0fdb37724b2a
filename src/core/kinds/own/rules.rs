//! What makes a declaration unusable.

use std::sync::Arc;

use super::field::OwnField;
use super::syntax::{CHOICES, COLUMNS, DEFAULT, LIST, MAX, MIN, REQUIRED, TYPE, UNIT};
use super::types::OwnType;
use crate::core::schema::common::NAME;
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics, FixAction};
use crate::core::schema::identity::{is_key, key_from};
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::LARGEST_WHOLE;
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::schema::value::Value;
use crate::core::text::phrase::{capitalised, quoted};
use crate::core::text::word::is_variant_name;

/// The most own fields of one kind, and the most columns of one field.
pub(crate) const MOST_FIELDS: usize = 200;
/// The most choices of one field, and the most kinds of tool.
pub(crate) const MOST_CHOICES: usize = 1000;
/// In bytes.
const LONGEST_NAME: usize = 64;

pub(crate) static RULES: &[&RuleInfo] = &[&BAD_DECLARATION];

pub(crate) static BAD_DECLARATION: RuleInfo = error(
    "bad-declaration",
    "One of the game's own fields or kinds of tool is declared in `workshop.ron` in a way that cannot be used, such \
     as a `Choice` with no choices, or a name that is taken. Mend the declaration at the marked place. Until then its \
     values are left as they are and not checked, and the definitions that could have them are not baked.",
);

/// Why a declaration cannot be used, and the part of it that is at fault.
struct Fault {
    path: FieldPath,
    message: String,
    /// What was probably meant.
    meant: Option<Value>,
}

impl Fault {
    fn new(path: FieldPath, message: impl Into<String>) -> Self {
        Self { path, message: message.into(), meant: None }
    }

    fn suggesting(self, meant: &str) -> Self {
        Self { meant: Some(Value::text(meant)), ..self }
    }

    fn to_diagnostic(&self) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(&BAD_DECLARATION, self.path.clone(), &self.message);
        if let Some(meant) = &self.meant {
            diagnostic.suggest(meant.clone());
        }
        diagnostic
    }
}

impl From<Fault> for Box<Diagnostic> {
    fn from(fault: Fault) -> Self {
        Self::new(fault.to_diagnostic())
    }
}

/// Gives the first fault only, since the later ones mostly follow from it.
type Verdict = Result<(), Box<Diagnostic>>;

pub(crate) fn is_field_name(name: &str) -> bool {
    is_key(name) && name.len() <= LONGEST_NAME
}

/// `earlier` are the fields of the same kind, or the columns of the same field, that are declared before it.
pub(crate) fn check_field(own: &OwnField, earlier: &[&str], path: &FieldPath) -> Verdict {
    check_name(&own.name, earlier, path.join(NAME))?;
    check_parts_suit_type(own, path)?;
    check_limits(own, path)?;
    check_choices(&own.choices, &[], &path.join(CHOICES))?;
    let mut earlier_columns = Vec::new();
    for (row, column) in own.columns.iter().enumerate() {
        check_field(column, &earlier_columns, &path.join(COLUMNS).at_row(row))?;
        earlier_columns.push(&column.name);
    }
    check_default(own, path)
}

fn check_name(name: &str, earlier: &[&str], path: FieldPath) -> Result<(), Fault> {
    if name.trim().is_empty() {
        return Err(Fault::new(path, "it needs a name"));
    }
    if !is_key(name) {
        let message =
            format!("{} is not a field's name: it takes a to z, then also digits and underscores", quoted(name));
        return Err(Fault::new(path, message).suggesting(&key_from(name)));
    }
    if name.len() > LONGEST_NAME {
        return Err(Fault::new(path, format!("a field's name may have {LONGEST_NAME} characters at most")));
    }
    if earlier.len() >= MOST_FIELDS {
        return Err(Fault::new(path, format!("{MOST_FIELDS} fields are declared before this one, which is the limit")));
    }
    match earlier.iter().find(|other| are_alike(other, name)) {
        Some(other) => Err(Fault::new(path, clash(name, other))),
        None => Ok(()),
    }
}

/// Sheets read headings and choices in any letter case, with or without underscores.
fn are_alike(one: &str, other: &str) -> bool {
    let letters = |name| str::chars(name).filter(|&letter| letter != '_').flat_map(char::to_lowercase);
    letters(one).eq(letters(other))
}

fn clash(name: &str, other: &str) -> String {
    if name == other {
        format!("there is a {} already", quoted(name))
    } else {
        format!("{} is too like {} for a sheet to tell them apart", quoted(name), quoted(other))
    }
}

fn check_parts_suit_type(own: &OwnField, path: &FieldPath) -> Result<(), Fault> {
    let refuse = |part: &str, message: &str| Err(Fault::new(path.join(part), message));
    let number_parts = [(MIN, own.min.is_some()), (MAX, own.max.is_some()), (UNIT, own.unit.is_some())];
    for (part, is_given) in number_parts {
        if is_given && !own.ty.is_number() {
            return refuse(part, &format!("only the types `Real` and `Whole` take `{part}`"));
        }
    }
    match (own.ty == OwnType::Choice, own.choices.is_empty()) {
        (true, true) => return refuse(TYPE, "a choice needs `choices` to pick from"),
        (false, false) => return refuse(CHOICES, "only the type `Choice` takes `choices`"),
        _ => {}
    }
    match (own.ty == OwnType::Rows, own.columns.is_empty()) {
        (true, true) => refuse(TYPE, "rows need `columns`"),
        (false, false) => refuse(COLUMNS, "only the type `Rows` takes `columns`"),
        (true, false) if own.is_list => refuse(LIST, "rows are a list already"),
        (true, false) if own.default.is_some() => refuse(DEFAULT, "rows take no default, though their columns do"),
        _ => Ok(()),
    }
}

fn check_limits(own: &OwnField, path: &FieldPath) -> Result<(), Fault> {
    for (part, limit) in [(MIN, own.min), (MAX, own.max)] {
        let is_whole = |number: f64| number.fract() == 0.0 && number.abs() <= LARGEST_WHOLE as f64;
        if own.ty == OwnType::Whole && limit.is_some_and(|number| !is_whole(number)) {
            return Err(Fault::new(
                path.join(part),
                "the limit of a whole number must be whole, with 15 digits at most",
            ));
        }
    }
    if let Some(min) = own.min
        && let Some(max) = own.max
        && min > max
    {
        return Err(Fault::new(
            path.join(MIN),
            format!("the least is {min}, and must not be above the most, which is {max}"),
        ));
    }
    Ok(())
}

/// `built_in` are the choices that there are without these.
pub(crate) fn check_choices(choices: &[Arc<str>], built_in: &[Arc<str>], list: &FieldPath) -> Verdict {
    if choices.len() > MOST_CHOICES {
        return Err(Fault::new(list.clone(), format!("the list may have {MOST_CHOICES} words at most")).into());
    }
    for (row, choice) in choices.iter().enumerate() {
        check_word(choice, list.at_row(row))?;
        if let Some(other) = built_in.iter().chain(&choices[..row]).find(|other| are_alike(other, choice)) {
            return Err(Fault::new(list.at_row(row), clash(choice, other)).into());
        }
    }
    Ok(())
}

fn check_word(word: &str, path: FieldPath) -> Result<(), Fault> {
    if word.len() > LONGEST_NAME {
        return Err(Fault::new(path, format!("a word may have {LONGEST_NAME} characters at most")));
    }
    if is_variant_name(word) {
        return Ok(());
    }
    let meant = word_from(word);
    if meant == word && word.starts_with(char::is_alphabetic) {
        return Err(Fault::new(
            path,
            format!("{} has a meaning of its own in the files: choose another word", quoted(word)),
        ));
    }
    let fault = Fault::new(path, format!("{} must be one word that starts with a letter", quoted(word)));
    Err(if is_variant_name(&meant) { fault.suggesting(&meant) } else { fault })
}

/// `text` as one word, in the manner of the built-in choices: `WetSand` for `wet sand`.
pub(crate) fn word_from(text: &str) -> String {
    text.split(|next: char| !next.is_alphanumeric()).map(capitalised).collect()
}

fn check_default(own: &OwnField, path: &FieldPath) -> Verdict {
    if own.default.is_some() && own.is_required {
        return Err(Fault::new(
            path.join(REQUIRED),
            "a field with a default is never missing, so it cannot be required",
        )
        .into());
    }
    let mut diagnostics = Diagnostics::default();
    own.default_value(&path.join(DEFAULT), &mut diagnostics);
    let Some(mut diagnostic) = diagnostics.list.into_iter().next() else { return Ok(()) };
    // The default was parsed by itself, so these spans do not count from the start of the file.
    diagnostic.span = None;
    diagnostic.fixes.retain(|fix| !matches!(fix.action, FixAction::Splice(_)) && !diagnostic.path.is_row());
    Err(Box::new(diagnostic))
}
