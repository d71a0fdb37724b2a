//! Recognises a file by its content.

use std::borrow::Cow;
use std::sync::Arc;

use super::catalogs::other_game::OtherGame;
use super::data::source::DataSource;
use super::encoding::{CodePage, DecodingError, TextEncoding, decode};
use super::error::ImportError;
use super::input::{Input, InputFile, InputFolder, MAX_IMPORT_MEBIBYTES};
use super::sheets::error::SheetFileError;
use super::sheets::passed_over::PassedOver;
use super::sheets::sheet::SheetSet;
use super::sheets::table::{SheetTable, all_tables};
use super::sheets::{read_text, read_workbook};
use crate::core::index::unreadable::Unreadable;
use crate::core::snapshot::Snapshot;

/// How a zip archive starts, and so an .xlsx workbook.
pub(super) const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// How an OLE compound file starts. Old and encrypted workbooks are such files.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(crate) enum Incoming {
    Data(DataSource),
    Sheets(SheetSet),
    Catalogs(Arc<OtherGame>),
}

/// What an input turned out to be.
pub(crate) struct Reading {
    pub incoming: Result<Incoming, ImportError>,
    /// They matter to a refusal too, which a wrong code page may have caused.
    pub code_pages: Vec<CodePage>,
}

impl Reading {
    /// With no `encoding`, that of each file is detected. The headings that a sheet may have are those of `game`.
    pub fn of(input: &Input, encoding: Option<TextEncoding>, game: &Snapshot) -> Self {
        let mut reader = InputReader { game, tables: all_tables(game), encoding, code_pages: Vec::new() };
        let incoming = match input {
            Input::File(file) => reader.read_file(file),
            Input::Folder(folder) => reader.read_folder(folder),
            Input::Catalogs(other) => Ok(Incoming::Catalogs(other.clone())),
        };
        Self { incoming, code_pages: reader.code_pages }
    }
}

struct InputReader<'game> {
    game: &'game Snapshot,
    tables: Vec<Arc<SheetTable>>,
    encoding: Option<TextEncoding>,
    code_pages: Vec<CodePage>,
}

impl InputReader<'_> {
    fn read_file(&mut self, file: &InputFile) -> Result<Incoming, ImportError> {
        if file.bytes.len() as u64 > MAX_IMPORT_MEBIBYTES << 20 {
            return Err(Unreadable::TooLarge(MAX_IMPORT_MEBIBYTES).into());
        }
        if file.bytes.starts_with(ZIP_SIGNATURE) {
            return Ok(Incoming::Sheets(read_workbook::read(&file.bytes, &self.tables)?));
        }
        if file.bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
            return Err(SheetFileError::OldWorkbook.into());
        }
        let text = self.text_of(file)?;
        if text.trim().is_empty() {
            return Err(ImportError::Empty);
        }
        if let Some(other) = OtherGame::of_export(&text, self.game)? {
            return Ok(Incoming::Catalogs(Arc::new(other)));
        }
        let set = read_text::read(&text, &file.name, &self.tables)?;
        if !set.sheets.is_empty() {
            return Ok(Incoming::Sheets(set));
        }
        match DataSource::read(&text) {
            Err(ImportError::Unrecognised) if set.has_near_miss() => {
                Err(SheetFileError::NoTable { passed_over: set.passed_over }.into())
            }
            source => Ok(Incoming::Data(source?)),
        }
    }

    fn read_folder(&mut self, folder: &InputFolder) -> Result<Incoming, ImportError> {
        let mut set = SheetSet::default();
        for file in &folder.tables {
            let text = self.text_of(file)?;
            set.extend(read_text::read(&text, &file.name, &self.tables)?);
        }
        for name in &folder.others {
            set.passed_over.push(PassedOver::OtherFile { name: name.clone() });
        }
        Ok(Incoming::Sheets(set.unless_empty()?))
    }

    fn text_of<'a>(&mut self, file: &'a InputFile) -> Result<Cow<'a, str>, DecodingError> {
        let decoded = decode(file, self.encoding)?;
        self.code_pages.extend(decoded.code_page);
        Ok(decoded.text)
    }
}
