//! What the scanner needs of its caller, and what it hands back.

use crate::core::text::preamble::Extensions;
use crate::core::text::span::Span;
use crate::core::text::syntax_error::SyntaxError;
use crate::core::text::tree::Node;

/// Takes the entries of a file. Spans inside an entry count from the entry's start.
pub(crate) trait EntrySink {
    /// The struct name that entries may carry, such as `Block`.
    fn entry_name(&self) -> &str;

    /// Whether only an entry, and nothing inside one, has a field of this name.
    fn is_entry_field(&self, name: &str) -> bool;

    /// The field that every entry has once, so that a second one belongs to the next entry.
    fn naming_field(&self) -> &str;

    /// Takes a whole chunk of entries from `start` on, if an earlier reading shows that they are unchanged and that
    /// nothing is amiss between them. It gives the start of the entry that follows, which is known to parse.
    fn keep_known_chunk(&mut self, start: usize) -> Option<usize>;

    /// The length of the entry at `start`, if it is known from an earlier reading to be unchanged and to parse.
    fn known_length(&mut self, start: usize) -> Option<usize>;

    /// Takes the entry whose length was just given.
    fn keep_known(&mut self, span: Span);

    /// Takes an entry that parses, with the errors that the parser could read past.
    fn parsed(&mut self, span: Span, root: Node<'_>, slips: Vec<SyntaxError>);

    /// Takes an entry that does not parse.
    fn broken(&mut self, span: Span, text: &str, error: SyntaxError);

    /// Whether the sink wants no more.
    fn is_full(&self) -> bool;
}

/// What a file holds besides its entries.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    /// The syntax errors that belong to no entry.
    pub errors: Vec<SyntaxError>,
    /// Whether there were more of them than are kept.
    pub has_more_errors: bool,
    /// The offset of the bracket that opens the list.
    pub list_start: Option<usize>,
    /// The offset of the bracket that closes the list.
    pub list_end: Option<usize>,
    /// Whether the file holds nothing but comments and attributes.
    pub is_blank: bool,
    /// Whether the file holds some other value than a list, whose content went unread.
    pub is_unread: bool,
    pub extensions: Extensions,
}
