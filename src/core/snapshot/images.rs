//! The images that the game needs.

use std::collections::BTreeSet;

use super::Snapshot;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, image_path, links_in};

impl Snapshot {
    /// The path of each image that a definition or the default of an own field names, as an export spells it.
    pub(crate) fn images_in_use(&self) -> BTreeSet<String> {
        let mut paths = BTreeSet::new();
        for kind in Kind::WITH_IDS {
            for definition in self.definitions(kind).iter() {
                paths.extend(definition.links.iter().filter_map(path_of_image));
            }
        }
        for default in self.settings.declarations.defaults(&self.settings.value) {
            paths.extend(links_in(&default.value, &default.ty).iter().filter_map(path_of_image));
        }
        paths
    }
}

fn path_of_image(link: &Link) -> Option<String> {
    match link {
        Link::Image(written) => image_path(written),
        Link::Definition(_) | Link::Rule(_) => None,
    }
}
