//! The way to a value in a definition.

use std::sync::Arc;

use crate::core::text::span::Span;
use crate::core::text::tree::{Node, Shape};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Step {
    Field(Arc<str>),
    /// From 0.
    Row(usize),
}

/// A path of any depth: `name`, `tool.kind`, `allow.0` or `composition.0.moles`. Clones are cheap.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct FieldPath(Arc<[Step]>);

impl FromIterator<Step> for FieldPath {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl FieldPath {
    /// The definition as a whole.
    pub fn root() -> Self {
        Self::default()
    }

    pub fn of(field: &str) -> Self {
        Self::root().join(field)
    }

    /// A field in one row of a list.
    pub fn cell(list: &str, row: usize, field: &str) -> Self {
        Self::of(list).at_row(row).join(field)
    }

    pub fn join(&self, field: &str) -> Self {
        self.followed_by(Step::Field(field.into()))
    }

    pub fn at_row(&self, row: usize) -> Self {
        self.followed_by(Step::Row(row))
    }

    pub fn followed_by(&self, step: Step) -> Self {
        self.0.iter().cloned().chain([step]).collect()
    }

    /// The path without its last step. The root is its own parent.
    pub fn parent(&self) -> Self {
        match self.0.split_last() {
            Some((_, earlier)) => Self(earlier.into()),
            None => Self::root(),
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The row's index, if the path leads to a whole row.
    pub fn row(&self) -> Option<usize> {
        match self.0.last() {
            Some(Step::Row(row)) => Some(*row),
            _ => None,
        }
    }

    /// The index of the last row that the path goes through.
    #[cfg(feature = "gui")]
    pub fn innermost_row(&self) -> Option<usize> {
        self.0.iter().rev().find_map(|step| match step {
            Step::Row(row) => Some(*row),
            Step::Field(_) => None,
        })
    }

    /// The index of the first row that the path goes through.
    pub fn outermost_row(&self) -> Option<usize> {
        self.0.iter().find_map(|step| match step {
            Step::Row(row) => Some(*row),
            Step::Field(_) => None,
        })
    }

    pub fn is_row(&self) -> bool {
        self.row().is_some()
    }

    /// Whether the path leads to this field of the definition itself.
    pub fn is(&self, field: &str) -> bool {
        self.0.len() == 1 && self.top_field() == Some(field)
    }

    /// Whether the path is `outer`, or leads to something inside that.
    #[cfg(feature = "authoring")]
    pub fn starts_with(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// The names on the path, outermost first.
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.iter().filter_map(|step| match step {
            Step::Field(name) => Some(&**name),
            Step::Row(_) => None,
        })
    }

    /// The definition's own field that the path goes through.
    pub fn top_field(&self) -> Option<&str> {
        self.fields().next()
    }

    /// The innermost field's name.
    pub fn name(&self) -> &str {
        self.fields().next_back().unwrap_or("definition")
    }

    /// The node at this path, with any `Some(…)` still around it.
    pub fn find<'a>(&self, root: Node<'a>) -> Option<Node<'a>> {
        let mut node = root;
        for step in self.steps() {
            let holder = node.without_some();
            node = match step {
                Step::Field(name) => holder.field(name)?,
                Step::Row(row) => holder.children().nth(*row)?,
            };
        }
        Some(node)
    }

    /// Where an issue about this value points: at the value, or at what should have held it.
    pub fn locate(&self, root: Node<'_>) -> Span {
        let Some(node) = self.find(root) else { return self.parent().locate(root) };
        let value = node.without_some();
        if self.is_root() {
            return head(value);
        }
        // A list may span many lines, so its name is the better place.
        match value.label_span() {
            Some(label) if value.shape() == Shape::List => label,
            _ => value.span(),
        }
    }
}

/// A record's name, or else its opening bracket.
pub(crate) fn head(record: Node<'_>) -> Span {
    let start = record.span().start();
    match record.record_name() {
        Some((_, name)) => name,
        None => Span::new(start, start + 1),
    }
}

impl std::fmt::Display for FieldPath {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (index, step) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str(".")?;
            }
            match step {
                Step::Field(name) => f.write_str(name)?,
                Step::Row(row) => write!(f, "{row}")?,
            }
        }
        Ok(())
    }
}

/// A path that lives on the stack while a value is walked. Few values need a [`FieldPath`], which allocates.
#[derive(Debug, Clone, Copy)]
pub(super) enum BorrowedPath<'a> {
    Root,
    Start(&'a FieldPath),
    Field { parent: &'a Self, name: &'a Arc<str> },
    Row { parent: &'a Self, row: usize },
}

impl BorrowedPath<'_> {
    pub fn to_path(self) -> FieldPath {
        match self {
            Self::Root => FieldPath::root(),
            Self::Start(path) => path.clone(),
            Self::Field { parent, name } => parent.to_path().followed_by(Step::Field(name.clone())),
            Self::Row { parent, row } => parent.to_path().at_row(row),
        }
    }
}
