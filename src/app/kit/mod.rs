//! The look of the window: theme and widgets. Nothing here knows about catalogs or chemistry.

mod axes;
mod buttons;
mod chart;
mod chart_export;
mod dialog;
mod diff_view;
mod icons;
mod inputs;
mod job;
mod layout;
mod list;
mod memo;
mod numbers;
mod surfaces;
mod tab_bar;
mod table;
mod text;
pub(crate) mod theme;

pub(crate) use self::axes::*;
pub(crate) use self::buttons::*;
pub(crate) use self::chart::*;
pub(crate) use self::chart_export::*;
pub(crate) use self::dialog::*;
pub(crate) use self::diff_view::*;
pub(crate) use self::icons::*;
pub(crate) use self::inputs::*;
pub(crate) use self::job::*;
pub(crate) use self::layout::*;
pub(crate) use self::list::*;
pub(crate) use self::memo::*;
pub(crate) use self::numbers::*;
pub(crate) use self::surfaces::*;
pub(crate) use self::tab_bar::*;
pub(crate) use self::table::*;
pub(crate) use self::text::*;
pub(crate) use self::theme::{Tone, palette};
