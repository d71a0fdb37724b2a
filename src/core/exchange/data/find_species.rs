//! Finds the file of species that a text is, or that it holds in a code fence.

use super::account::PassedOverPart;
use super::species::file::SpeciesFile;
use super::{cantera, chemkin, nasa};
use crate::core::exchange::error::ImportError;
use crate::core::exchange::fences::FencedText;

/// `None` if there is none.
pub(super) fn read(text: &str) -> Result<Option<SpeciesFile>, ImportError> {
    let Some(fenced) = FencedText::find(text)? else { return read_bare(text) };
    let mut found = read_bare(&fenced.prose())?;
    let mut other_blocks = Vec::new();
    for block in &fenced.blocks {
        match read_bare(&block.in_place())? {
            Some(_) if found.is_some() => return Err(ImportError::SeveralFiles { line: block.line }),
            Some(file) => found = Some(file),
            None => other_blocks.push(PassedOverPart::CodeBlock { line: block.line }),
        }
    }
    if let Some(file) = &mut found {
        file.passed_over.extend(other_blocks);
    }
    Ok(found)
}

fn read_bare(text: &str) -> Result<Option<SpeciesFile>, ImportError> {
    if let Some(file) = cantera::file::read(text)? {
        return Ok(Some(file));
    }
    // A NASA Glenn file opens with CHEMKIN's keyword too, so it is tried first.
    if let Some(file) = nasa::read(text).map_err(ImportError::NasaGlenn)? {
        return Ok(Some(file));
    }
    chemkin::read(text).map_err(ImportError::Chemkin)
}
