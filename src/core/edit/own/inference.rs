//! Works out a declaration from the values that are written for it.

use std::sync::Arc;

use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::decode::{has_named_fields, variant_named};
use crate::core::schema::kind::Kind;
use crate::core::schema::links::image_path;
use crate::core::schema::range::LARGEST_WHOLE;
use crate::core::snapshot::Snapshot;
use crate::core::text::literal::{real_number, whole_number};
use crate::core::text::tree::{Node, Shape};

/// A value that no type holds, or that does not go with those before it.
pub(super) struct Misfit;

/// The narrowest declaration that holds all the values that it has been shown.
pub(super) struct Inference<'a> {
    snapshot: &'a Snapshot,
    name: Arc<str>,
    /// `None` until a value is seen, and likewise the type.
    is_list: Option<bool>,
    ty: Option<OwnType>,
    choices: Vec<Arc<str>>,
    /// The references and images that every text so far could be.
    readings_of_text: Vec<OwnType>,
    columns: Vec<Self>,
}

impl<'a> Inference<'a> {
    pub fn new(snapshot: &'a Snapshot, name: &str) -> Self {
        let mut readings_of_text = Kind::WITH_IDS.map(OwnType::Reference).to_vec();
        readings_of_text.push(OwnType::Image);
        Self {
            snapshot,
            name: name.into(),
            is_list: None,
            ty: None,
            choices: Vec::new(),
            readings_of_text,
            columns: Vec::new(),
        }
    }

    pub fn see(&mut self, field: Node<'_>) -> Result<(), Misfit> {
        let value = field.without_some();
        if value.word() == Some("None") {
            return Ok(());
        }
        let is_list = value.shape() == Shape::List;
        if *self.is_list.get_or_insert(is_list) != is_list {
            return Err(Misfit);
        }
        if !is_list {
            return self.see_single(value);
        }
        for row in value.children() {
            if has_named_fields(row) { self.see_row(row)? } else { self.see_single(row)? }
        }
        Ok(())
    }

    fn see_row(&mut self, row: Node<'_>) -> Result<(), Misfit> {
        self.widen_to(OwnType::Rows)?;
        for cell in row.children() {
            let name = cell.label().ok_or(Misfit)?;
            let column = match self.columns.iter().position(|column| *column.name == *name) {
                Some(known) => &mut self.columns[known],
                None => self.columns.push_mut(Self::new(self.snapshot, name)),
            };
            column.see(cell)?;
            if column.ty == Some(OwnType::Rows) {
                return Err(Misfit);
            }
        }
        Ok(())
    }

    fn see_single(&mut self, value: Node<'_>) -> Result<(), Misfit> {
        if let Some(text) = value.text() {
            let snapshot = self.snapshot;
            self.readings_of_text.retain(|&reading| names_something(snapshot, reading, &text));
            return self.widen_to(OwnType::Text);
        }
        match value.word() {
            Some("true" | "false") => self.widen_to(OwnType::Bool),
            Some(word) => {
                if variant_named(word, &self.choices).is_none() {
                    self.choices.push(word.into());
                }
                self.widen_to(OwnType::Choice)
            }
            None if whole_number(value.written())
                .is_some_and(|whole| whole.unsigned_abs() <= LARGEST_WHOLE as u128) =>
            {
                self.widen_to(OwnType::Whole)
            }
            None if real_number(value.written()).is_some() => self.widen_to(OwnType::Real),
            None => Err(Misfit),
        }
    }

    fn widen_to(&mut self, seen: OwnType) -> Result<(), Misfit> {
        self.ty = match self.ty {
            Some(known) if known != seen && known.is_number() && seen.is_number() => Some(OwnType::Real),
            Some(known) if known != seen => return Err(Misfit),
            _ => Some(seen),
        };
        Ok(())
    }

    pub fn finish(self) -> OwnField {
        let ty = match self.ty {
            Some(OwnType::Text) => self.type_of_texts(),
            Some(known) => known,
            None => OwnType::Text,
        };
        OwnField {
            is_list: self.is_list == Some(true) && ty != OwnType::Rows,
            choices: self.choices,
            columns: self.columns.into_iter().map(Self::finish).collect(),
            ..OwnField::new(&self.name, ty)
        }
    }

    /// A key may be both a block's and an item's. The field's name can settle that, and otherwise it stays text.
    fn type_of_texts(&self) -> OwnType {
        let is_in_name = |reading: &&OwnType| self.name.contains(&reading.name().to_lowercase());
        match self.readings_of_text[..] {
            [only] => only,
            _ => self.readings_of_text.iter().find(is_in_name).copied().unwrap_or(OwnType::Text),
        }
    }
}

fn names_something(snapshot: &Snapshot, reading: OwnType, text: &str) -> bool {
    match reading {
        OwnType::Reference(kind) => snapshot.definitions(kind).find(text, None).is_some(),
        _ => image_path(text).is_some_and(|path| snapshot.index.images.headers.contains_key(path.as_str())),
    }
}
