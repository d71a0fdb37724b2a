use std::ops::Range;

/// A range of bytes in a text. Files are limited in size, so 32 bits hold any offset.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn empty(at: usize) -> Self {
        Self::new(at, at)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn shifted(self, by: u32) -> Self {
        Self { start: self.start + by, end: self.end + by }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }
}

/// New text for a span.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Splice {
    pub span: Span,
    pub text: String,
}

impl Splice {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(Span::empty(at), text)
    }

    pub fn shifted(mut self, by: u32) -> Self {
        self.span = self.span.shifted(by);
        self
    }
}

/// How many bytes two texts share at their start, and how many more at their end. Both fall between characters.
pub(crate) fn common_ends(old: &str, new: &str) -> (usize, usize) {
    // Whole chunks compare many times faster than single bytes.
    const CHUNK: usize = 512;
    let (a, b) = (old.as_bytes(), new.as_bytes());
    let whole = a.chunks_exact(CHUNK).zip(b.chunks_exact(CHUNK)).take_while(|(a, b)| a == b).count() * CHUNK;
    let prefix =
        old.floor_char_boundary(whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count());
    let (a, b) = (&a[prefix..], &b[prefix..]);
    let whole = a.rchunks_exact(CHUNK).zip(b.rchunks_exact(CHUNK)).take_while(|(a, b)| a == b).count() * CHUNK;
    let suffix = whole + a.iter().rev().skip(whole).zip(b.iter().rev().skip(whole)).take_while(|(a, b)| a == b).count();
    (prefix, old.len() - old.ceil_char_boundary(old.len() - suffix))
}
