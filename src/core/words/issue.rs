//! An issue as the window tells it. A message is written for someone who has the file before them, and quotes the
//! file's spelling. Here each quotation that has a label or a name gives way to that.

use super::with_names_after_kinds;
use super::{name_of, row_name, with_quotations_replaced};
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::kinds::settings;
use crate::core::kinds::tuning::Tuning;
use crate::core::schema::common::{ID, KEY};
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::RuleInfo;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value_rules::MISSING_FIELD;
use crate::core::schema::value_rules::{REPEATED_FIELD, UNKNOWN_FIELD, WRONG_TYPE};
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, in_words, sentence};

/// These are about how the file is spelled, so their quotations stay.
static SPELLING_RULES: [&RuleInfo; 3] = [&UNKNOWN_FIELD, &REPEATED_FIELD, &WRONG_TYPE];

/// Its texts may still hold `backticks`, around what can only be given as it is written.
pub(crate) struct IssueWords<'a> {
    snapshot: &'a Snapshot,
    issue: &'a Issue,
    /// `None` if the quotations stay as they are.
    definition: Option<Definition<'a>>,
}

impl<'a> IssueWords<'a> {
    /// `issue` must be one of `snapshot`'s.
    pub fn new(snapshot: &'a Snapshot, issue: &'a Issue) -> Self {
        let is_about_spelling = SPELLING_RULES.contains(&issue.diagnostic.rule);
        let definition = match issue.subject.map(|at| snapshot.definition(at)) {
            Some(definition) if !definition.is_broken() && !is_about_spelling => Some(definition),
            _ => None,
        };
        Self { snapshot, issue, definition }
    }

    /// What is wrong, as a sentence.
    pub fn message(&self) -> String {
        sentence(&self.reworded(self.issue.message()))
    }

    /// What to do about it, as a sentence.
    pub fn help(&self) -> Option<String> {
        let help = without_example(self.issue.help()?);
        Some(sentence(&self.reworded(help)))
    }

    /// The words for the button of one of its fixes.
    pub fn fix_title(&self, title: &str) -> String {
        self.reworded(title).replace('`', "")
    }

    /// What the row at fault is known by, if the fault is in a row that the message does not name already.
    pub fn row(&self) -> Option<String> {
        let definition = self.snapshot.definition(self.issue.subject?);
        let mut row = self.issue.path().clone();
        let index = row.innermost_row()?;
        while !row.is_row() {
            row = row.parent();
        }
        let list = definition.schema().field_at(&row)?;
        let name = capitalised(&row_name(self.snapshot, list, definition.value().at(&row), index));
        if self.message().contains(&name) { None } else { Some(name) }
    }

    fn reworded(&self, text: &str) -> String {
        if self.is_about_a_setting() {
            let label_for = |quotation: &str| words_in_schemas(&settings::SCHEMA, self.issue.path(), quotation);
            return with_quotations_replaced(text, label_for);
        }
        let Some(definition) = self.definition else { return text.to_owned() };
        let text = &with_names_after_kinds(self.snapshot, text);
        with_quotations_replaced(text, |quotation| self.words_for(definition, quotation))
    }

    /// Whether it is about the value of a setting that has a label in a form.
    fn is_about_a_setting(&self) -> bool {
        let is_tuned = self.issue.path().top_field().and_then(Tuning::named).is_some();
        is_tuned && self.issue.file() == SETTINGS_FILE && !SPELLING_RULES.contains(&self.issue.diagnostic.rule)
    }

    fn words_for(&self, definition: Definition<'_>, quotation: &str) -> Option<String> {
        let path = self.issue.path();
        let field_at_fault = definition.schema().field_at(path);
        if let Some(field) = field_at_fault
            && *field.name == *quotation
        {
            // The kind of a tool is labelled as the tool itself, and "this tool has no tool" would say nothing.
            let is_labelled_as_its_record =
                path.parent().name() == field.label && *self.issue.rule_info() == MISSING_FIELD;
            let words = if is_labelled_as_its_record { in_words(&field.name) } else { label_in_quotes(field) };
            return Some(words);
        }
        // The other quotations are then of the very text that is at fault.
        if path.is(ID) || path.is(KEY) || field_at_fault.is_some_and(is_free_text) {
            return None;
        }
        self.name_for(definition, quotation).or_else(|| words_in_schemas(definition.schema(), path, quotation))
    }

    /// The name of a definition that takes part in the fault.
    fn name_for(&self, definition: Definition<'_>, key: &str) -> Option<String> {
        let related = self.issue.diagnostic.relation.as_ref().map(|relation| self.snapshot.definition(relation.to));
        if let Some(named) = [definition].into_iter().chain(related).find(|named| named.key() == key) {
            return Some(named.title().to_owned());
        }
        let kind = match definition.schema().type_at(self.issue.path()) {
            Some(Type::Text(TextKind::Reference(kind))) => *kind,
            _ => definition.references().find(|reference| *reference.key == *key)?.kind,
        };
        self.snapshot.definitions(kind).find(key, None)?;
        Some(name_of(self.snapshot, kind, key).to_owned())
    }
}

/// Help may end with the RON to write, in brackets. A form has controls for that.
fn without_example(help: &str) -> &str {
    match help.rsplit_once(" (`") {
        Some((advice, example)) if example.ends_with("`)") => advice,
        _ => help,
    }
}

fn is_free_text(field: &Field) -> bool {
    matches!(field.ty, Type::Text(kind) if !matches!(kind, TextKind::Reference(_)))
}

/// The quotation marks set a label such as "Up to" apart from the sentence around it.
fn label_in_quotes(field: &Field) -> String {
    format!("“{}”", capitalised(&field.label))
}

/// The words for a field or a variant of a record on `path`. The innermost record that has one counts.
fn words_in_schemas(outermost: &Schema, path: &FieldPath, name: &str) -> Option<String> {
    let mut holder = path.clone();
    while !holder.is_root() {
        let schema = outermost.type_at(&holder).and_then(Type::inner_schema);
        if let Some(words) = schema.and_then(|schema| words_in_schema(schema, name)) {
            return Some(words);
        }
        holder = holder.parent();
    }
    words_in_schema(outermost, name)
}

fn words_in_schema(schema: &Schema, name: &str) -> Option<String> {
    if let Some(field) = schema.field(name) {
        return Some(label_in_quotes(field));
    }
    let has_the_variant = |field: &Field| match &field.ty {
        Type::Variant(variants) => variants.iter().any(|variant| **variant == *name),
        _ => false,
    };
    if schema.fields.iter().any(has_the_variant) { Some(in_words(name)) } else { None }
}
