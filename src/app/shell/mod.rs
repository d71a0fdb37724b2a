//! What surrounds the panels: bars, banners, dialogs and notices.

pub(super) mod banners;
pub(super) mod conflicts;
pub(super) mod copy_image;
mod declaration;
mod delete;
pub(super) mod dialogs;
pub(super) mod export;
pub(super) mod help;
mod lab_work;
pub(super) mod loading;
pub(super) mod menu_bar;
pub(super) mod new_definition;
pub(super) mod new_folder;
pub(super) mod new_substance;
pub(super) mod notice;
pub(super) mod open_folder;
pub(super) mod palette;
mod preferences;
pub(super) mod rail;
pub(super) mod recovery;
mod release;
pub(super) mod rescue;
pub(super) mod save_plot;
pub(super) mod status_bar;
pub(super) mod table_edit;
pub(super) mod unsaved;
mod welcome;
