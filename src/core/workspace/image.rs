//! Checks an image by its header and its end, without decoding it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::lfs::is_lfs_pointer;
use crate::core::index::images::{ImageError, MAX_IMAGE_SIDE};
use crate::core::index::unreadable::Unreadable;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
const PNG_CLOSING_CHUNK: &[u8] = b"IEND";
/// How many bytes at a PNG's end are searched for its closing chunk. Some tools append data after it.
const PNG_TAIL_LENGTH: u64 = 64 * 1024;

pub(super) fn check_image_file(path: &Path) -> Result<(), ImageError> {
    let file = File::open(path).map_err(Unreadable::from)?;
    check_image(BufReader::new(file))
}

pub(super) fn check_image(mut image: impl BufRead + Seek) -> Result<(), ImageError> {
    if image.fill_buf().is_ok_and(is_lfs_pointer) {
        return Err(Unreadable::LfsPointer.into());
    }
    let is_png = image.fill_buf().is_ok_and(|start| start.starts_with(PNG_SIGNATURE));
    let size = imagesize::reader_size(&mut image).map_err(|_| ImageError::BadHeader)?;
    if size.width.max(size.height) > MAX_IMAGE_SIDE {
        return Err(ImageError::TooLarge { width: size.width, height: size.height });
    }
    if is_png && !has_closing_chunk(image).map_err(Unreadable::from)? {
        return Err(ImageError::CutShort);
    }
    Ok(())
}

fn has_closing_chunk(mut png: impl Read + Seek) -> io::Result<bool> {
    let length = png.seek(SeekFrom::End(0))?;
    png.seek(SeekFrom::Start(length.saturating_sub(PNG_TAIL_LENGTH)))?;
    let mut tail = Vec::new();
    png.take(PNG_TAIL_LENGTH).read_to_end(&mut tail)?;
    Ok(tail.windows(PNG_CLOSING_CHUNK.len()).rev().any(|name| name == PNG_CLOSING_CHUNK))
}
