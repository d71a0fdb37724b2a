//! The map of a game as a file, with the images that its folder has.

use std::path::Path;

use super::bytes::read_bytes;
use super::starter::STARTER;
use crate::core::exchange::map_svg::svg_of;
use crate::core::lab::progression::map::Map;
use crate::core::schema::links::image_path;
use crate::core::snapshot::Snapshot;

/// A larger image gives way to a line drawing, since a map holds hundreds.
const MOST_IMAGE_MEBIBYTES: u64 = 1;

/// With no `folder`, the images are the built-in starter's.
pub(crate) fn map_as_svg(map: &Map, snapshot: &Snapshot, folder: Option<&Path>) -> Vec<u8> {
    let read_image = |written: &str| {
        let path = image_path(written)?;
        if snapshot.sources.images.headers.get(path.as_str())?.fault.is_some() {
            return None;
        }
        match folder {
            Some(folder) => read_bytes(&folder.join(path), MOST_IMAGE_MEBIBYTES).ok(),
            None => Some(STARTER.get_file(path)?.contents().to_vec()),
        }
    };
    svg_of(map, snapshot, &read_image).into_bytes()
}
