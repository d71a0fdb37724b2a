//! One parsed value, as a flat list of nodes with spans.

use std::borrow::Cow;
use std::iter;

use super::literal::{byte_literal, unescape};
use super::span::Span;
use super::word::bare_name;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Number,
    /// A whole number that is written as `b'a'`.
    Byte,
    /// A string with nothing to resolve.
    Text,
    EscapedText,
    /// A bare identifier: a variant, a boolean, `None`, `inf`.
    Word,
    /// `(…)` or `Name(…)`, with named fields or without.
    Record,
    List,
    /// A map, a range, a character or a byte string. No catalog field takes one.
    Other,
}

/// What a value that has been read turned out to be.
pub(super) struct Makeup {
    pub shape: Shape,
    /// A string's content, or a record's name.
    pub inner: Span,
}

impl Makeup {
    pub fn plain(shape: Shape) -> Self {
        Self { shape, inner: Span::NONE }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct RawNode {
    pub shape: Shape,
    pub span: Span,
    /// The field name before the value; empty if there is none.
    pub label: Span,
    /// A string's content, or a record's name.
    pub inner: Span,
    /// The index after this node's last descendant.
    pub next: u32,
}

impl RawNode {
    pub const PLACEHOLDER: Self =
        Self { shape: Shape::Other, span: Span::NONE, label: Span::NONE, inner: Span::NONE, next: 0 };
}

/// Nodes in document order. One tree is reused for entry after entry, which saves allocating.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<RawNode>,
}

impl Tree {
    /// The outermost value, given the text that the spans count from.
    pub fn root<'a>(&'a self, text: &'a str) -> Option<Node<'a>> {
        if self.nodes.is_empty() {
            return None;
        }
        Some(Node { nodes: &self.nodes, text, index: 0 })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    nodes: &'a [RawNode],
    text: &'a str,
    index: u32,
}

impl<'a> Node<'a> {
    #[inline]
    fn raw(self) -> &'a RawNode {
        &self.nodes[self.index as usize]
    }

    #[inline]
    pub fn shape(self) -> Shape {
        self.raw().shape
    }

    #[inline]
    pub fn span(self) -> Span {
        self.raw().span
    }

    /// The value as it is written.
    #[inline]
    pub fn written(self) -> &'a str {
        self.span().of(self.text)
    }

    #[inline]
    pub fn label_span(self) -> Option<Span> {
        let label = self.raw().label;
        if label.is_empty() { None } else { Some(label) }
    }

    /// The field's name, without any `r#`.
    #[inline]
    pub fn label(self) -> Option<&'a str> {
        self.label_span().map(|label| bare_name(label.of(self.text)))
    }

    /// From the field's name, if it has one, to the end of the value.
    pub fn span_with_label(self) -> Span {
        let first = self.label_span().unwrap_or(self.span());
        Span { start: first.start, end: self.span().end }
    }

    /// The name before a record's bracket, without any `r#`, and where it is written.
    #[inline]
    pub fn record_name(self) -> Option<(&'a str, Span)> {
        let name = self.raw().inner;
        if self.shape() != Shape::Record || name.is_empty() {
            return None;
        }
        Some((bare_name(name.of(self.text)), name))
    }

    /// A word's name, without any `r#`.
    pub fn word(self) -> Option<&'a str> {
        if self.shape() == Shape::Word { Some(bare_name(self.written())) } else { None }
    }

    /// A byte's value.
    pub fn byte(self) -> Option<u8> {
        if self.shape() != Shape::Byte {
            return None;
        }
        byte_literal(self.written()).map(|byte| byte.value)
    }

    /// A string's value.
    #[inline]
    pub fn text(self) -> Option<Cow<'a, str>> {
        match self.shape() {
            Shape::Text => Some(Cow::Borrowed(self.raw().inner.of(self.text))),
            Shape::EscapedText => Some(Cow::Owned(unescape(self.raw().inner.of(self.text)))),
            _ => None,
        }
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.raw().next;
        let mut index = self.index + 1;
        iter::from_fn(move || {
            if index >= end {
                return None;
            }
            let child = Self { index, ..self };
            index = child.raw().next;
            Some(child)
        })
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.label() == Some(name))
    }

    /// The value inside `Some(…)`, or this value.
    #[inline]
    pub fn without_some(self) -> Self {
        if !matches!(self.record_name(), Some(("Some", _))) {
            return self;
        }
        let mut children = self.children();
        match (children.next(), children.next()) {
            (Some(only), None) if only.label().is_none() => only,
            _ => self,
        }
    }
}
