//! A searchable list of the folder's images. It opens on the subfolder in which a field's images are kept.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use eframe::egui::{Align2, Popup, PopupCloseBehavior, Rect, Response, Ui, Vec2, vec2};

use crate::app::kit::{self, theme};
use crate::app::view::View;
use crate::app::widgets::definition_row;
use crate::app::widgets::picker::{self, Pickable};
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, image_path};
use crate::core::snapshot::Snapshot;

const WIDTH: f32 = 320.0;
const THUMBNAIL_SIDE: f32 = 32.0;
/// From a row's left edge to its thumbnail's centre.
const THUMBNAIL_INSET: Vec2 = vec2(20.0, 0.0);
const ROOM_FOR_THUMBNAIL: f32 = 44.0;
/// The images of any further folders are found by a search, or under "All".
const MOST_FOLDER_BUTTONS: usize = 8;

pub(super) enum Choice {
    Image(Arc<str>),
    CopyOneIn,
}

/// It is empty for an image at the top of the catalog folder.
fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The folder of the image that is `written`, or else the one that most images of this kind are in.
pub(super) fn home_folder(snapshot: &Snapshot, kind: Kind, field: &Field, written: &str) -> String {
    let folder_if_found = |written: &str| {
        let path = image_path(written)?;
        let is_found = snapshot.sources.images.headers.contains_key(path.as_str());
        if is_found { Some(folder_of(&path).to_owned()) } else { None }
    };
    if let Some(folder) = folder_if_found(written) {
        return folder;
    }
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for link in snapshot.definitions(kind).iter().flat_map(|definition| &definition.entry.links) {
        if let Link::Image(written) = link
            && let Some(folder) = folder_if_found(written)
        {
            *uses.entry(folder).or_default() += 1;
        }
    }
    match uses.into_iter().max_by_key(|(_, count)| *count) {
        Some((folder, _)) => folder,
        None => field.image_folder.to_owned(),
    }
}

/// The folder that is listed. `None` stands for all of them.
type OpenFolder = Option<String>;

struct ImagePaths<'a> {
    paths: Vec<&'a Arc<str>>,
    open_folder: OpenFolder,
}

impl ImagePaths<'_> {
    fn is_in_open_folder(&self, index: u32) -> bool {
        self.open_folder.as_ref().is_none_or(|open| folder_of(self.paths[index as usize]) == open)
    }
}

impl Pickable for ImagePaths<'_> {
    /// A search reaches into every folder, and lists the open one first.
    fn matching(&self, text: &str) -> picker::Matching {
        let query = text.trim().to_lowercase();
        let mut matching: Vec<_> = (0..self.paths.len() as u32).collect();
        if query.is_empty() {
            matching.retain(|&index| self.is_in_open_folder(index));
        } else {
            matching.retain(|&index| self.paths[index as usize].to_lowercase().contains(&query));
            matching.sort_by_key(|&index| !self.is_in_open_folder(index));
        }
        picker::Matching { choices: matching.into(), note: None }
    }

    fn label(&self, index: u32) -> String {
        self.paths[index as usize].to_string()
    }

    fn paint(&self, ui: &Ui, view: &mut View<'_>, index: u32, rect: Rect) {
        let path = self.paths[index as usize];
        definition_row::paint_image(ui, view, path, kit::square(rect.left_center() + THUMBNAIL_INSET, THUMBNAIL_SIDE));
        let text = rect.with_min_x(rect.left() + ROOM_FOR_THUMBNAIL);
        kit::paint_line(ui, text, Align2::LEFT_CENTER, path, theme::body_font(), kit::palette(ui).text);
    }
}

/// Opens below `button`, on the folder that `home` gives.
pub(super) fn popup(button: &Response, view: &mut View<'_>, home: impl FnOnce() -> String) -> Option<Choice> {
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.width(WIDTH).show(|ui| {
        ui.set_width(WIDTH);
        let slot = button.id.with("open folder");
        let paths: Vec<_> = view.snapshot.sources.images.headers.keys().collect();
        let mut open_folder: OpenFolder = ui.data(|data| data.get_temp(slot)).flatten();
        if button.clicked() {
            let home = home();
            let has_images = paths.iter().any(|path| folder_of(path) == home);
            open_folder = if has_images { Some(home) } else { None };
        }
        let is_new = folder_buttons(ui, &paths, &mut open_folder) || button.clicked();
        ui.data_mut(|data| data.insert_temp(slot, open_folder.clone()));

        let images = ImagePaths { paths, open_folder };
        let picked = picker::search_list(ui, view, "Search the choices", is_new, &images);
        ui.separator();
        let wants_copy = kit::button_unless(ui, "Copy an image in…", obstacle_to_copying(view)).clicked();
        let choice = match picked {
            Some(index) => Choice::Image(images.paths[index as usize].clone()),
            None if wants_copy => Choice::CopyOneIn,
            None => return None,
        };
        ui.close();
        if !wants_copy {
            button.request_focus();
        }
        Some(choice)
    });
    shown?.inner
}

pub(super) fn obstacle_to_copying(view: &View<'_>) -> Option<&'static str> {
    if view.folder.is_some() { None } else { Some("Save the catalogs to a folder first") }
}

/// Says whether another folder was opened.
fn folder_buttons(ui: &mut Ui, paths: &[&Arc<str>], open_folder: &mut OpenFolder) -> bool {
    let all_folders: BTreeSet<_> = paths.iter().map(|path| folder_of(path)).collect();
    if all_folders.len() < 2 {
        return false;
    }
    let before = open_folder.clone();
    let mut offered: BTreeSet<_> = all_folders.into_iter().take(MOST_FOLDER_BUTTONS).collect();
    offered.extend(before.as_deref());
    ui.horizontal_wrapped(|ui| {
        kit::caption(ui, "Folder");
        for folder in offered {
            let name = if folder.is_empty() { "Top folder" } else { folder };
            ui.selectable_value(open_folder, Some(folder.to_owned()), name);
        }
        ui.selectable_value(open_folder, None, "All");
    });
    *open_folder != before
}
