//! A file's text, the encoding that it came in, and its lines.

use std::sync::{Arc, OnceLock, Weak};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::lines::{ColumnUnit, LineColumn, Lines};
use super::span::{CommonEnds, Span, common_ends};

#[cfg(feature = "authoring")]
pub(crate) const BYTE_ORDER_MARK: &str = "\u{FEFF}";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16LittleEndian,
    Utf16BigEndian,
    /// The reading of bytes that are not UTF-8. Every byte maps to a character and back, so none is lost.
    Windows1252,
}

impl Encoding {
    /// The encoding of a file that starts with the byte order mark of `codec`.
    fn marked_as(codec: &encoding_rs::Encoding) -> Self {
        if codec == UTF_16LE {
            Self::Utf16LittleEndian
        } else if codec == UTF_16BE {
            Self::Utf16BigEndian
        } else {
            Self::Utf8WithBom
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EncodingError {
    #[error("it starts as UTF-16, but is cut short or damaged")]
    DamagedUtf16,
    #[error("it holds zero bytes, so it is not UTF-8 text (UTF-16 needs a byte order mark)")]
    Binary,
    #[error("its lines end in a carriage return alone, so a comment would hide the rest: save it with LF or CRLF")]
    CarriageReturns,
    #[error("it is not UTF-8, and its encoding cannot hold the new text")]
    Unencodable,
}

/// A byte that keeps a file from being UTF-8.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct BadByte {
    pub value: u8,
    /// The character that stands for it in the text.
    pub span: Span,
}

/// A line and a column in characters, both from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Document {
    text: String,
    encoding: Encoding,
    lines: OnceLock<Lines>,
    origin: Option<Origin>,
}

/// The document that an edit made this one from. Knowing it saves comparing the two, which may be megabytes long.
#[derive(Debug)]
struct Origin {
    document: Weak<Document>,
    ends: CommonEnds,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        if self.encoding != other.encoding || self.text.len() != other.text.len() {
            return false;
        }
        let known_ends = self.ends_known_of(other).or(other.ends_known_of(self));
        let start = known_ends.map_or(0, |ends| ends.prefix);
        self.text[start..] == other.text[start..]
    }
}

impl Eq for Document {}

impl Document {
    pub fn new(text: impl Into<String>, encoding: Encoding) -> Self {
        Self { text: text.into(), encoding, lines: OnceLock::new(), origin: None }
    }

    pub fn decode(bytes: Vec<u8>) -> Result<Self, EncodingError> {
        let Some((codec, mark_length)) = encoding_rs::Encoding::for_bom(&bytes) else {
            return Self::decode_unmarked(bytes);
        };
        let encoding = Encoding::marked_as(codec);
        match codec.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..]) {
            Some(text) => Ok(Self::new(text, encoding)),
            None if encoding == Encoding::Utf8WithBom => Ok(Self::decode_windows_1252(&bytes)),
            None => Err(EncodingError::DamagedUtf16),
        }
    }

    fn decode_unmarked(bytes: Vec<u8>) -> Result<Self, EncodingError> {
        // In UTF-16, one of the two bytes of an ASCII character is zero.
        if matches!(bytes.as_slice(), [0, ..] | [_, 0, ..]) {
            return Err(EncodingError::Binary);
        }
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Self::new(text, Encoding::Utf8)),
            Err(not_utf8) => Ok(Self::decode_windows_1252(not_utf8.as_bytes())),
        }
    }

    fn decode_windows_1252(bytes: &[u8]) -> Self {
        let (text, _has_errors) = WINDOWS_1252.decode_without_bom_handling(bytes);
        Self::new(text, Encoding::Windows1252)
    }

    fn encode_windows_1252(&self) -> Result<Vec<u8>, EncodingError> {
        let (bytes, _codec, has_lost_characters) = WINDOWS_1252.encode(&self.text);
        if has_lost_characters {
            return Err(EncodingError::Unencodable);
        }
        Ok(bytes.into_owned())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn first_bad_byte(&self) -> Option<BadByte> {
        if self.encoding != Encoding::Windows1252 {
            return None;
        }
        let bytes = self.encode_windows_1252().ok()?;
        let index = str::from_utf8(&bytes).err()?.valid_up_to();
        // Windows-1252 has one character for each byte.
        let (offset, character) = self.text.char_indices().nth(index)?;
        Some(BadByte { value: bytes[index], span: Span::new(offset, offset + character.len_utf8()) })
    }

    pub fn position(&self, offset: usize) -> Position {
        let LineColumn { line, column } = self.locate(offset, ColumnUnit::Characters);
        Position { line: line + 1, column: column + 1 }
    }

    pub fn locate(&self, offset: usize, unit: ColumnUnit) -> LineColumn {
        self.lines().locate(&self.text, offset, unit)
    }

    #[cfg(feature = "cli")]
    pub fn offset(&self, place: LineColumn, unit: ColumnUnit) -> usize {
        self.lines().offset(&self.text, place, unit)
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::of(&self.text))
    }

    fn ends_known_of(&self, earlier: &Self) -> Option<CommonEnds> {
        let origin = self.origin.as_ref()?;
        if std::ptr::eq(origin.document.as_ptr(), earlier) { Some(origin.ends) } else { None }
    }

    /// Finds what this text has in common with an `earlier` version, and takes over what is known of its lines.
    pub fn follow(&self, earlier: &Arc<Self>) -> CommonEnds {
        let ends = self.ends_known_of(earlier).unwrap_or_else(|| common_ends(&earlier.text, &self.text));
        if let Some(lines) = earlier.lines.get() {
            self.lines.get_or_init(|| lines.after_edit(&self.text, ends));
        }
        ends
    }
}

#[cfg(feature = "authoring")]
impl Document {
    /// The next version, whose `text` differs only in place of the span that has `changed`.
    pub fn revised(self: &Arc<Self>, text: String, changed: Span) -> Self {
        let ends = CommonEnds { prefix: changed.start(), suffix: self.text.len() - changed.end() };
        let origin = Origin { document: Arc::downgrade(self), ends };
        let revised = Self { origin: Some(origin), ..Self::new(text, self.encoding) };
        revised.follow(self);
        revised
    }

    pub fn encode(&self) -> Result<Vec<u8>, EncodingError> {
        match self.encoding {
            Encoding::Utf8 => Ok(self.text.as_bytes().to_vec()),
            Encoding::Utf8WithBom => Ok([BYTE_ORDER_MARK, &self.text].concat().into_bytes()),
            Encoding::Utf16LittleEndian => Ok(self.marked_utf16().flat_map(u16::to_le_bytes).collect()),
            Encoding::Utf16BigEndian => Ok(self.marked_utf16().flat_map(u16::to_be_bytes).collect()),
            Encoding::Windows1252 => self.encode_windows_1252(),
        }
    }

    /// `encoding_rs` reads UTF-16, but does not write it.
    fn marked_utf16(&self) -> impl Iterator<Item = u16> {
        BYTE_ORDER_MARK.encode_utf16().chain(self.text.encode_utf16())
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Whether one has no line feed after it.
    pub fn has_stray_carriage_return(&self) -> bool {
        self.text.split('\r').skip(1).any(|after| !after.starts_with('\n'))
    }

    /// The line end that the file uses, going by its first.
    pub fn line_end(&self) -> &'static str {
        match self.text.split_once('\n') {
            Some((first_line, _)) if first_line.ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }
}

#[cfg(feature = "authoring")]
pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The offset of the next `\n`, or of the text's end.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |newline| offset + newline)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_comes_back(bytes: &[u8], encoding: Encoding) {
        let document = Document::decode(bytes.to_vec()).unwrap();
        assert_eq!(document.encoding(), encoding);
        assert_eq!(document.encode().unwrap(), bytes);
    }

    #[test]
    fn every_encoding_comes_back_byte_for_byte() {
        let every_byte: Vec<u8> = (1..=255).collect();
        assert_comes_back(b"[\xC3\xA9]", Encoding::Utf8);
        assert_comes_back(b"\xEF\xBB\xBF[\xC3\xA9]", Encoding::Utf8WithBom);
        assert_comes_back(b"\xFF\xFE[\0\xE9\0", Encoding::Utf16LittleEndian);
        assert_comes_back(b"\xFE\xFF\0[", Encoding::Utf16BigEndian);
        assert_comes_back(&every_byte, Encoding::Windows1252);
    }

    #[test]
    fn only_the_first_byte_order_mark_is_taken_off() {
        let document = Document::decode("\u{FEFF}\u{FEFF}[]".into()).unwrap();
        assert_eq!(document.text(), "\u{FEFF}[]");
    }

    #[test]
    fn a_marked_file_that_is_not_utf8_keeps_every_byte() {
        assert_comes_back(b"\xEF\xBB\xBF[\xE9]", Encoding::Windows1252);
    }

    #[test]
    fn utf16_must_be_whole_and_marked() {
        assert_eq!(Document::decode(b"\xFF\xFE[".to_vec()), Err(EncodingError::DamagedUtf16));
        assert_eq!(Document::decode(b"[\0]\0".to_vec()), Err(EncodingError::Binary));
        assert_eq!(Document::decode(b"\0[\0]".to_vec()), Err(EncodingError::Binary));
    }

    #[test]
    fn columns_count_characters() {
        let document = Document::new(format!("a\n{}x", "é".repeat(500)), Encoding::Utf8);
        assert_eq!(document.position(1002), Position { line: 2, column: 501 });
    }
}
