//! How a file writes the fields that may be left out: bare, or as `Some(…)` and `None`.
//!
//! A game that reads the file with plain ron takes only one of the two for each field, so edits have to follow suit.

use std::sync::Arc;

use smallvec::SmallVec;

#[cfg(feature = "authoring")]
use super::path::FieldPath;
use super::types::{Schema, Type};
use crate::core::text::preamble::Extensions;
use crate::core::text::tree::{Node, Shape};
use crate::core::text::word::is_same_name;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum OptionForm {
    Some,
    None,
    Bare,
}

impl OptionForm {
    fn of(node: Node<'_>) -> Self {
        if matches!(node.record_name(), Some(("Some", _))) {
            Self::Some
        } else if node.written() == "None" {
            Self::None
        } else {
            Self::Bare
        }
    }
}

/// The forms that one field was seen in, with a bit for each.
#[derive(Debug, Clone, Copy, Default)]
struct Forms(u8);

impl Forms {
    #[cfg(feature = "authoring")]
    fn has(self, form: OptionForm) -> bool {
        self.0 & (1 << form as u8) != 0
    }

    fn add(&mut self, form: OptionForm) {
        self.0 |= 1 << form as u8;
    }

    fn remove(&mut self, form: OptionForm) {
        self.0 &= !(1 << form as u8);
    }

    fn add_all(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The forms of each omissible field, by its number. Every entry keeps its own, so that a file's are known without
/// parsing it again.
#[derive(Debug, Clone, Default)]
pub(crate) struct OptionForms(SmallVec<[Forms; 32]>);

impl OptionForms {
    pub fn add(&mut self, other: &Self) {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), Forms::default());
        }
        for (seen, forms) in self.0.iter_mut().zip(&other.0) {
            seen.add_all(*forms);
        }
    }

    /// Forgets the bare values, for an entry where one of them may be a mistake.
    pub fn forget_bare(&mut self) {
        for forms in &mut self.0 {
            forms.remove(OptionForm::Bare);
        }
    }
}

/// A field that may be left out. Those of all the rows of a list count as one.
#[derive(Debug)]
#[cfg_attr(not(feature = "authoring"), expect(dead_code, reason = "only edits ask how to write a field"))]
struct Omissible {
    has_default: bool,
    is_list: bool,
}

/// A field that is omissible, or that holds one.
#[derive(Debug)]
struct Branch {
    name: Arc<str>,
    /// Its number among the omissible fields, if it is one itself.
    number: Option<usize>,
    inner: Vec<Branch>,
}

/// Finds the branches of `schema`, and numbers its omissible fields by adding them to `omissibles`.
fn branches_of(schema: &Schema, omissibles: &mut Vec<Omissible>) -> Vec<Branch> {
    let mut branches = Vec::new();
    for field in &schema.fields {
        let mut branch = Branch { name: field.name.clone(), number: None, inner: Vec::new() };
        if !field.is_required() {
            branch.number = Some(omissibles.len());
            let is_list = matches!(field.ty, Type::List(_));
            omissibles.push(Omissible { has_default: field.default().is_some(), is_list });
        }
        if let Some(inner) = field.ty.inner_schema() {
            branch.inner = branches_of(inner, omissibles);
        }
        if branch.number.is_some() || !branch.inner.is_empty() {
            branches.push(branch);
        }
    }
    branches
}

fn branch_named<'a>(branches: &'a [Branch], name: &str) -> Option<&'a Branch> {
    branches.iter().find(|branch| is_same_name(&branch.name, name))
}

/// Notes the form of each field in `holder`, which is a record or a list of them.
fn note_forms(holder: Node<'_>, branches: &[Branch], seen: &mut OptionForms) {
    for child in holder.children() {
        if holder.shape() == Shape::List {
            note_forms(child, branches, seen);
            continue;
        }
        let Some(branch) = branch_named(branches, child.label().unwrap_or_default()) else { continue };
        if let Some(number) = branch.number {
            seen.0[number].add(OptionForm::of(child));
        }
        if !branch.inner.is_empty() {
            note_forms(child.without_some(), &branch.inner, seen);
        }
    }
}

/// One file's way of writing options.
#[derive(Debug)]
pub(crate) struct OptionStyle {
    pub extensions: Extensions,
    branches: Vec<Branch>,
    omissibles: Vec<Omissible>,
    seen: OptionForms,
}

impl OptionStyle {
    /// The style of a file that has no entries yet.
    pub fn new(schema: &Schema) -> Self {
        let mut omissibles = Vec::new();
        let branches = branches_of(schema, &mut omissibles);
        let seen = OptionForms(SmallVec::from_elem(Forms::default(), omissibles.len()));
        Self { extensions: Extensions::default(), branches, omissibles, seen }
    }

    pub fn forms_in(&self, entry: Node<'_>) -> OptionForms {
        let mut seen = OptionForms(SmallVec::from_elem(Forms::default(), self.omissibles.len()));
        note_forms(entry, &self.branches, &mut seen);
        seen
    }

    pub fn add(&mut self, forms: &OptionForms) {
        self.seen.add(forms);
    }
}

#[cfg(feature = "authoring")]
impl OptionStyle {
    /// Whether a new value at `path` is written as `Some(value)`. The manual's page on the format has this as a table.
    pub fn wraps(&self, path: &FieldPath) -> bool {
        let Some(number) = self.number_at(path) else { return false };
        let seen = self.seen.0[number];
        if self.extensions.implicit_some {
            return seen.has(OptionForm::Some) && !seen.has(OptionForm::Bare);
        }
        if seen.has(OptionForm::Some) {
            return true;
        }
        if !self.spells_options_out() {
            return false;
        }
        seen.has(OptionForm::None) || (!seen.has(OptionForm::Bare) && !self.omissibles[number].has_default)
    }

    fn number_at(&self, path: &FieldPath) -> Option<usize> {
        if path.is_row() {
            return None;
        }
        let mut names = path.fields();
        let mut branch = branch_named(&self.branches, names.next()?)?;
        for name in names {
            branch = branch_named(&branch.inner, name)?;
        }
        branch.number
    }

    /// Whether the file is written for a reader that needs `Some(…)`.
    fn spells_options_out(&self) -> bool {
        let has_any = |form: OptionForm| self.seen.0.iter().any(|seen| seen.has(form));
        if has_any(OptionForm::Some) {
            return true;
        }
        // A bare list may be a plain `Vec`, and a bare field with a default is no option at all.
        let mut fields = self.omissibles.iter().zip(&self.seen.0);
        let has_bare_option =
            fields.any(|(field, seen)| seen.has(OptionForm::Bare) && !field.is_list && !field.has_default);
        has_any(OptionForm::None) && !has_bare_option
    }
}
