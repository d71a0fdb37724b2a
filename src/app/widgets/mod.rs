//! Widgets that know about catalogs, and that more than one panel uses.

pub(super) mod amount;
pub(super) mod browser;
pub(super) mod change_list;
pub(super) mod cube;
pub(super) mod definition_actions;
pub(super) mod definition_row;
pub(super) mod diff_rows;
pub(super) mod equation;
pub(super) mod excerpt;
pub(super) mod field;
pub(super) mod first_definition;
pub(super) mod fixes;
pub(super) mod lab_heading;
pub(super) mod links;
pub(super) mod meaning;
pub(super) mod pick_list;
pub(super) mod picker;
pub(super) mod record_switch;
pub(super) mod search_box;
pub(super) mod setting;
pub(super) mod stale;
pub(super) mod temperature;
