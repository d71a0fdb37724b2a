//! A declaration while it is being filled in. It holds text as it is typed, and what each part was called before.

use std::sync::Arc;

use super::declaring::check_declaration;
use super::revised::{ChoiceRename, ColumnOrigin, Revised};
use crate::core::edit::error::DeclarationError;
use crate::core::edit::typed::plain_value;
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::rules::word_from;
use crate::core::kinds::own::syntax::{COLUMNS, DEFAULT, MAX, MIN};
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::decode::variant_named;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::identity::{is_key, key_from};
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::Limit;
use crate::core::schema::types::Type;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::exact;
use crate::core::text::word::is_variant_name;

/// More different values than this are no set of choices.
const MOST_SUGGESTED_CHOICES: usize = 40;

/// A field or a column. The parts that its type does not take are kept, in case the type is changed back.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct FieldDraft {
    /// `None` for a new one.
    pub old: Option<OwnField>,
    pub name: String,
    pub ty: OwnType,
    pub is_list: bool,
    pub is_required: bool,
    pub min: String,
    pub max: String,
    pub unit: String,
    pub default: String,
    pub doc: String,
    pub choices: Vec<ChoiceDraft>,
    pub columns: Vec<FieldDraft>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct ChoiceDraft {
    pub old: Option<Arc<str>>,
    pub text: String,
}

/// What keeps a draft from being declared.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct DraftFault {
    /// The part that is at fault, counted from the declaration.
    pub path: FieldPath,
    pub message: String,
}

impl DraftFault {
    fn new(path: FieldPath, cause: impl ToString) -> Self {
        Self { path, message: cause.to_string() }
    }
}

impl FieldDraft {
    pub fn of(own: &OwnField) -> Self {
        let choice = |word: &Arc<str>| ChoiceDraft { old: Some(word.clone()), text: word.to_string() };
        Self {
            old: Some(own.clone()),
            name: own.name.to_string(),
            ty: own.ty,
            is_list: own.is_list,
            is_required: own.is_required,
            min: own.min.map(exact).unwrap_or_default(),
            max: own.max.map(exact).unwrap_or_default(),
            unit: own.unit.as_deref().unwrap_or_default().to_owned(),
            default: plain_default(own),
            doc: own.doc.as_deref().unwrap_or_default().to_owned(),
            choices: own.choices.iter().map(choice).collect(),
            columns: own.columns.iter().map(Self::of).collect(),
        }
    }

    /// `blast_resistance` for `Blast resistance`. A name in another script stays as it is, and is refused.
    pub fn written_name(&self) -> String {
        let name = self.name.trim();
        let can_be_respelled = name.is_ascii() && name.starts_with(char::is_alphabetic);
        if can_be_respelled && !is_key(name) { key_from(name) } else { name.to_owned() }
    }

    /// Offers the values that a field has now as its choices, unless it has some.
    pub fn suggest_choices(&mut self, snapshot: &Snapshot, kind: Kind) {
        if !self.choices.is_empty() {
            return;
        }
        let Some(old) = &self.old else { return };
        let mut words: Vec<Arc<str>> = Vec::new();
        for own_values in snapshot.definitions(kind).iter().filter_map(|definition| definition.entry.custom.as_deref())
        {
            let value = own_values.get(&old.name);
            for single in if old.is_list { value.rows() } else { std::slice::from_ref(value) } {
                let word = word_from(&single.to_plain());
                if is_variant_name(&word) && variant_named(&word, &words).is_none() {
                    words.push(word.into());
                }
            }
            if words.len() > MOST_SUGGESTED_CHOICES {
                return;
            }
        }
        self.choices = words.iter().map(|word| ChoiceDraft { old: None, text: word.to_string() }).collect();
    }

    /// The declaration that it makes for a field of `kind`.
    pub fn revised(&self, snapshot: &Snapshot, kind: Kind) -> Result<Revised, DraftFault> {
        let own = self.declaration(&FieldPath::root())?;
        match check_declaration(snapshot, kind, &own, self.old_name().as_deref()) {
            Ok(()) => {}
            Err(DeclarationError::Unusable(fault)) => return Err(DraftFault::new(fault.path.clone(), &fault.message)),
            Err(other) => return Err(DraftFault::new(FieldPath::root(), other)),
        }
        let origin =
            |column: &Self| ColumnOrigin { old_name: column.old_name(), renamed_choices: column.renamed_choices() };
        let columns = self.columns_in_use().iter().map(origin).collect();
        Ok(Revised { own, renamed_choices: self.renamed_choices(), columns })
    }

    fn old_name(&self) -> Option<Arc<str>> {
        self.old.as_ref().map(|old| old.name.clone())
    }

    fn columns_in_use(&self) -> &[Self] {
        if self.ty == OwnType::Rows { &self.columns } else { &[] }
    }

    /// A last input that is still blank is only the place for the next choice.
    fn choices_in_use(&self) -> &[ChoiceDraft] {
        match self.choices.split_last() {
            _ if self.ty != OwnType::Choice => &[],
            Some((last, earlier)) if *last == ChoiceDraft::default() => earlier,
            _ => &self.choices,
        }
    }

    fn renamed_choices(&self) -> Vec<ChoiceRename> {
        let mut renames = Vec::new();
        for choice in self.choices_in_use() {
            if let Some(old) = &choice.old
                && *old != choice.word()
            {
                renames.push(ChoiceRename { old: old.clone(), new: choice.word() });
            }
        }
        renames
    }

    fn declaration(&self, path: &FieldPath) -> Result<OwnField, DraftFault> {
        let mut own = OwnField::new(&self.written_name(), self.ty);
        own.is_list = self.is_list && self.ty != OwnType::Rows;
        own.is_required = self.is_required;
        own.doc = unless_blank(&self.doc).map(|_| self.doc.as_str().into());
        own.choices = self.choices_in_use().iter().map(ChoiceDraft::word).collect();
        if self.ty.is_number() {
            own.min = limit_in(&self.min, path.join(MIN))?;
            own.max = limit_in(&self.max, path.join(MAX))?;
            own.unit = unless_blank(&self.unit).map(Arc::from);
        }
        for (row, column) in self.columns_in_use().iter().enumerate() {
            own.columns.push(column.declaration(&path.join(COLUMNS).at_row(row))?);
        }
        if self.ty != OwnType::Rows {
            own.default = self.default_of(&own, path.join(DEFAULT))?;
        }
        Ok(own)
    }

    /// A default that was not touched keeps its spelling, even if it is an empty text or list.
    fn default_of(&self, own: &OwnField, path: FieldPath) -> Result<Option<Arc<str>>, DraftFault> {
        if let Some(old) = &self.old
            && self.default == plain_default(old)
            && (old.ty, old.is_list, &old.choices) == (own.ty, own.is_list, &own.choices)
        {
            return Ok(old.default.clone());
        }
        let Some(text) = unless_blank(&self.default) else { return Ok(None) };
        let text = if self.ty == OwnType::Choice { self.with_choices_renamed(text) } else { text.to_owned() };
        let value = plain_value(&own.field_type(), &text).map_err(|error| DraftFault::new(path, error))?;
        Ok(Some(value.to_ron().into()))
    }

    /// A default names a choice by its old name, and so follows it to a new one.
    fn with_choices_renamed(&self, default: &str) -> String {
        let renames = self.renamed_choices();
        let mut words = Vec::new();
        for word in default.split(',').map(str::trim) {
            let rename = renames.iter().find(|rename| *rename.old == *word);
            words.push(rename.map_or(word, |rename| &rename.new));
        }
        words.join(", ")
    }
}

impl ChoiceDraft {
    /// `WetSand` for `wet sand`. One that has not been touched keeps its spelling.
    pub fn word(&self) -> Arc<str> {
        match &self.old {
            Some(old) if **old == *self.text => old.clone(),
            _ => word_from(&self.text).into(),
        }
    }

    /// The text by which a draft's default means this choice.
    pub fn as_default(&self) -> String {
        self.old.clone().unwrap_or_else(|| self.word()).to_string()
    }
}

/// A default that cannot be used is shown as it is written.
fn plain_default(own: &OwnField) -> String {
    match own.default_value(&FieldPath::root(), &mut Diagnostics::default()) {
        value if value.has_fault() => own.default.as_deref().unwrap_or_default().to_owned(),
        value => value.to_plain(),
    }
}

fn unless_blank(typed: &str) -> Option<&str> {
    Some(typed.trim()).filter(|text| !text.is_empty())
}

fn limit_in(typed: &str, path: FieldPath) -> Result<Option<f64>, DraftFault> {
    let Some(text) = unless_blank(typed) else { return Ok(None) };
    let limit = plain_value(&Type::real(Limit::Unlimited), text);
    limit.map(|limit| limit.as_real()).map_err(|error| DraftFault::new(path, error))
}
