//! Makes text of an imported file. `chardetng` names its encoding, and `encoding_rs` decodes it.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::input::InputFile;
use crate::core::text::phrase::quoted;

/// The detector's hint of where a text is from, as a top-level domain. With a Western one it reads all Latin script as
/// Windows-1252, and still tells other scripts. With none, it takes `Maçã` for Romanian and `5 µm` for Chinese.
const WESTERN_DOMAIN: &[u8] = b"fr";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct TextEncoding(&'static Encoding);

impl TextEncoding {
    fn detected_in(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let is_whole_file = true;
        detector.feed(bytes, is_whole_file);
        Self(detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow))
    }

    fn is_unicode(self) -> bool {
        // The output encoding of UTF-16 is UTF-8 as well.
        self.0.output_encoding() == UTF_8
    }
}

impl fmt::Display for TextEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it is not the label of an encoding, such as utf-8, windows-1251 or shift_jis")]
pub(crate) struct UnknownEncoding;

impl FromStr for TextEncoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or(UnknownEncoding)
    }
}

/// How a file that is not Unicode was read. Nothing in such a file says whether that is right.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CodePage {
    pub file: String,
    pub encoding: TextEncoding,
}

impl fmt::Display for CodePage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} was read as {}, and not as Unicode", quoted(&self.file), self.encoding)
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DecodingError {
    #[error("{} has bytes in line {line} that are not {encoding}", quoted(.file))]
    BadBytes { file: String, line: usize, encoding: TextEncoding },
    #[error("{} holds zero bytes: it is no text, or it is UTF-16 with no byte order mark", quoted(.file))]
    ZeroBytes { file: String },
}

pub(super) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// `None` if the file is Unicode.
    pub code_page: Option<CodePage>,
}

/// A byte order mark counts for more than the `given` encoding.
pub(super) fn decode(file: &InputFile, given: Option<TextEncoding>) -> Result<Decoded<'_>, DecodingError> {
    let named = given.unwrap_or_else(|| TextEncoding::detected_in(&file.bytes));
    let (text, used, has_bad_bytes) = named.0.decode(&file.bytes);
    let encoding = TextEncoding(used);
    let file = file.name.clone();

    if text.lines().next().is_some_and(|first_line| first_line.contains('\0')) {
        return Err(DecodingError::ZeroBytes { file });
    }
    if has_bad_bytes {
        let sound_lines = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
        return Err(DecodingError::BadBytes { file, line: sound_lines.count() + 1, encoding });
    }
    let code_page = if encoding.is_unicode() { None } else { Some(CodePage { file, encoding }) };
    Ok(Decoded { text, code_page })
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn file_of(bytes: &[u8]) -> InputFile {
        InputFile { name: "items.csv".into(), bytes: bytes.into() }
    }

    #[track_caller]
    fn assert_is_detected(name: &str, encoding: &'static Encoding) {
        let sheet = format!("id;key;name\r\n1;stone;{name}\r\n");
        let file = file_of(&encoding.encode(&sheet).0);
        let decoded = decode(&file, None).unwrap();
        assert_eq!(decoded.text, sheet);
        assert!(decoded.code_page.is_some());
    }

    #[test]
    fn a_code_page_is_detected_and_reported() {
        assert_is_detected("Камень", WINDOWS_1251);
        assert_is_detected("石のつるはしで鉄鉱石を掘る", SHIFT_JIS);
        for name in ["Café", "Größe", "Señal", "Maçã", "Œuf", "5 µm", "£5"] {
            assert_is_detected(name, WINDOWS_1252);
        }
    }

    #[test]
    fn a_given_encoding_is_used() {
        let file = file_of(b"Caf\xE9");
        let decoded = decode(&file, "cp1251".parse().ok()).unwrap();
        assert_eq!(decoded.text, "Cafй");
        assert_eq!(decoded.code_page.unwrap().to_string(), "`items.csv` was read as windows-1251, and not as Unicode");
    }

    #[test]
    fn unicode_needs_no_report() {
        let files: [&[u8]; 4] = [b"\xC3\xA9", b"\xEF\xBB\xBF\xC3\xA9", b"\xFF\xFE\xE9\0", b"\xFE\xFF\0\xE9"];
        for file in files.map(file_of) {
            let decoded = decode(&file, None).unwrap();
            assert_eq!(decoded.text, "é");
            assert_eq!(decoded.code_page, None);
        }
    }

    #[test]
    fn bytes_that_cannot_be_decoded_are_refused_with_their_line() {
        let error = decode(&file_of(b"key,name\nstone,Caf\xE9\n"), "utf-8".parse().ok()).err().unwrap();
        assert_eq!(error.to_string(), "`items.csv` has bytes in line 2 that are not UTF-8");
    }

    #[test]
    fn utf16_with_no_mark_must_be_named() {
        let file = file_of(b"i\0d\0");
        assert!(matches!(decode(&file, None), Err(DecodingError::ZeroBytes { .. })));
        assert_eq!(decode(&file, "utf-16le".parse().ok()).unwrap().text, "id");
    }
}
