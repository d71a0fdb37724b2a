//! A file's text, the encoding that it came in, and its lines.

use std::sync::OnceLock;

use super::span::Span;

/// Bytes between the remembered positions. A look-up scans no further, however long the lines are.
const CHECKPOINT_SPACING: usize = 256;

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

/// A line and a column in characters, both from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    fn after(mut self, bytes: &[u8]) -> Self {
        for &byte in bytes {
            if byte == b'\n' {
                self = Self { line: self.line + 1, column: 1 };
            } else {
                // UTF-8 continuation bytes start with the bits 10.
                self.column += u32::from(byte & 0xC0 != 0x80);
            }
        }
        self
    }
}

#[derive(Debug, Default)]
pub(crate) struct Document {
    text: String,
    encoding: Encoding,
    checkpoints: OnceLock<Vec<Position>>,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.encoding == other.encoding && self.text == other.text
    }
}

impl Eq for Document {}

impl Document {
    pub fn new(text: impl Into<String>, encoding: Encoding) -> Self {
        Self { text: text.into(), encoding, checkpoints: OnceLock::new() }
    }

    pub fn decode(mut bytes: Vec<u8>) -> Result<Self, EncodingError> {
        let utf16 = |bytes: &[u8], codec: &'static encoding_rs::Encoding, encoding| {
            let text = codec.decode_without_bom_handling_and_without_replacement(bytes);
            Ok(Self::new(text.ok_or(EncodingError::DamagedUtf16)?, encoding))
        };
        match bytes.as_slice() {
            [0xFF, 0xFE, rest @ ..] => return utf16(rest, encoding_rs::UTF_16LE, Encoding::Utf16LittleEndian),
            [0xFE, 0xFF, rest @ ..] => return utf16(rest, encoding_rs::UTF_16BE, Encoding::Utf16BigEndian),
            [0, ..] | [_, 0, ..] => return Err(EncodingError::Binary),
            _ => {}
        }
        bytes = match String::from_utf8(bytes) {
            Ok(mut text) if text.starts_with('\u{FEFF}') => {
                text.remove(0);
                return Ok(Self::new(text, Encoding::Utf8WithBom));
            }
            Ok(text) => return Ok(Self::new(text, Encoding::Utf8)),
            Err(error) => error.into_bytes(),
        };
        Ok(Self::new(encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes).0, Encoding::Windows1252))
    }

    pub fn encode(&self) -> Result<Vec<u8>, EncodingError> {
        let utf16 = || std::iter::once(0xFEFF).chain(self.text.encode_utf16());
        Ok(match self.encoding {
            Encoding::Utf8 => self.text.as_bytes().to_vec(),
            Encoding::Utf8WithBom => ["\u{FEFF}", &self.text].concat().into_bytes(),
            Encoding::Utf16LittleEndian => utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16BigEndian => utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Windows1252 => match encoding_rs::WINDOWS_1252.encode(&self.text) {
                (bytes, _, false) => bytes.into_owned(),
                _ => return Err(EncodingError::Unencodable),
            },
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The character that stands for the file's first byte that is not UTF-8, and that byte.
    pub fn first_bad_byte(&self) -> Option<(Span, u8)> {
        let bytes = (self.encoding == Encoding::Windows1252).then(|| self.encode().ok())??;
        let index = std::str::from_utf8(&bytes).err()?.valid_up_to();
        let (offset, character) = self.text.char_indices().nth(index)?;
        Some((Span::new(offset, offset + character.len_utf8()), bytes[index]))
    }

    /// The line end that the file uses, going by its first.
    pub fn line_end(&self) -> &'static str {
        if self.text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
    }

    pub fn position(&self, offset: usize) -> Position {
        let bytes = self.text.as_bytes();
        let checkpoints = self.checkpoints.get_or_init(|| {
            let later = bytes.chunks(CHECKPOINT_SPACING).scan(Position::START, |position, chunk| {
                *position = position.after(chunk);
                Some(*position)
            });
            std::iter::once(Position::START).chain(later).collect()
        });
        let offset = offset.min(bytes.len());
        let index = offset / CHECKPOINT_SPACING;
        checkpoints[index].after(&bytes[index * CHECKPOINT_SPACING..offset])
    }

    /// The line that holds the start of `span` and `context` lines on each side, fit to show anywhere.
    pub fn excerpt(&self, span: Span, context: u32) -> Vec<ExcerptLine> {
        let text = self.text.as_str();
        let at = text.floor_char_boundary(span.start());
        let number = self.position(at).line;
        let mut lines = Vec::new();
        let (start, end) = (line_start(text, at), line_end(text, at));
        let mut before = start;
        for distance in 1..=context.min(number - 1) {
            let start = line_start(text, before - 1);
            lines.insert(0, ExcerptLine::new(number - distance, &text[start..before - 1], None));
            before = start;
        }
        let marked = at - start..text.floor_char_boundary(span.end()).clamp(at, end) - start;
        lines.push(ExcerptLine::new(number, &text[start..end], Some(marked)));
        let after = text.get(end + 1..).unwrap_or_default().lines();
        lines.extend(after.zip(1..=context).map(|(line, distance)| ExcerptLine::new(number + distance, line, None)));
        lines
    }
}

pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The offset of the next `\n`, or of the text's end.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |newline| offset + newline)
}

/// One line of an excerpt: cut around its mark when long, and free of control characters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ExcerptLine {
    pub number: u32,
    pub text: String,
    /// The bytes of `text` at fault.
    pub marked: Option<std::ops::Range<usize>>,
}

impl ExcerptLine {
    /// Bytes kept before, inside and after the mark.
    const KEPT: usize = 100;

    fn new(number: u32, line: &str, marked: Option<std::ops::Range<usize>>) -> Self {
        let line = line.strip_suffix('\r').unwrap_or(line);
        let mark = marked.clone().unwrap_or_default();
        let start = mark.start.min(line.len());
        let end = line.floor_char_boundary(mark.end.min(start + Self::KEPT));
        let from = line.floor_char_boundary(start.saturating_sub(Self::KEPT));
        let to = line.floor_char_boundary(end.max(Self::KEPT) + Self::KEPT);
        let shown = |part: &str| super::phrase::printable(&part.replace('\t', "    ")).into_owned();
        let mut text = format!("{}{}", if from > 0 { "…" } else { "" }, shown(&line[from..start]));
        let mark_start = text.len();
        text += &shown(&line[start..end]);
        let marked = marked.map(|_| mark_start..text.len());
        text += &shown(&line[end..to]);
        text += if to < line.len() { "…" } else { "" };
        Self { number, text, marked }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_comes_back_byte_for_byte() {
        let every_byte = (1..=255).collect();
        for bytes in
            [b"\xEF\xBB\xBF[\xC3\xA9]".to_vec(), b"\xFF\xFE[\0\xE9\0".to_vec(), b"\xFE\xFF\0[".to_vec(), every_byte]
        {
            assert_eq!(Document::decode(bytes.clone()).unwrap().encode().unwrap(), bytes);
        }
        assert_eq!(Document::decode(b"\xFF\xFE[".to_vec()), Err(EncodingError::DamagedUtf16));
    }

    #[test]
    fn columns_count_characters() {
        let document = Document::new(format!("a\n{}x", "é".repeat(500)), Encoding::Utf8);
        assert_eq!(document.position(1002), Position { line: 2, column: 501 });
    }

    #[test]
    fn a_long_line_is_cut_around_its_mark() {
        let document = Document::new(format!("{0}\u{1b}bad{0}", "x".repeat(5000)), Encoding::Utf8);
        let line = &document.excerpt(Span::new(5001, 5004), 0)[0];
        assert_eq!(&line.text[line.marked.clone().unwrap()], "bad");
        assert!(line.text.len() < 300 && !line.text.contains('\u{1b}'));
    }
}
