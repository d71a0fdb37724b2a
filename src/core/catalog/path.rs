use crate::core::text::span::Span;
use crate::core::text::tree::{Node, Shape};

/// The way to a value in a definition: `name`, `tool.kind`, `allow.0` or `composition.0.moles`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct FieldPath {
    pub field: Option<&'static str>,
    pub row: Option<usize>,
    pub part: Option<&'static str>,
}

impl FieldPath {
    /// The definition as a whole.
    pub const ROOT: Self = Self { field: None, row: None, part: None };

    pub const fn of(field: &'static str) -> Self {
        Self { field: Some(field), ..Self::ROOT }
    }

    pub const fn cell(field: &'static str, row: usize, part: &'static str) -> Self {
        Self { field: Some(field), row: Some(row), part: Some(part) }
    }

    pub fn at_row(self, row: usize) -> Self {
        Self { row: Some(row), ..self }
    }

    pub fn join(self, name: &'static str) -> Self {
        if self.field.is_none() { Self::of(name) } else { Self { part: Some(name), ..self } }
    }

    pub fn parent(self) -> Self {
        match self {
            Self { part: Some(_), .. } => Self { part: None, ..self },
            Self { row: Some(_), .. } => Self { row: None, ..self },
            _ => Self::ROOT,
        }
    }

    /// The innermost field's name.
    pub fn name(self) -> &'static str {
        self.part.or(self.field).unwrap_or("definition")
    }

    /// The node at this path, with any `Some(…)` still around it.
    pub fn find(self, root: Node<'_>) -> Option<Node<'_>> {
        let mut node = root;
        if let Some(field) = self.field {
            node = node.field(field)?;
        }
        if let Some(row) = self.row {
            node = node.without_some().children().nth(row)?;
        }
        self.part.map_or(Some(node), |part| node.without_some().field(part))
    }

    /// Where an issue about this value points: at the value, or at what should have held it.
    pub fn locate(self, root: Node<'_>) -> Span {
        match self.find(root).map(Node::without_some) {
            Some(node) if self == Self::ROOT => head(node),
            Some(node) if node.shape() == Shape::List => node.label_span().unwrap_or(node.span()),
            Some(node) => node.span(),
            None => self.parent().locate(root),
        }
    }
}

/// A record's name, or else its opening bracket.
pub(crate) fn head(record: Node<'_>) -> Span {
    record.record_name().map_or(Span::new(record.span().start(), record.span().start() + 1), |(_, name)| name)
}

impl std::fmt::Display for FieldPath {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.field.unwrap_or_default())?;
        self.row.map_or(Ok(()), |row| write!(f, ".{row}"))?;
        self.part.map_or(Ok(()), |part| write!(f, ".{part}"))
    }
}
